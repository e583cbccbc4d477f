import pytest
from support.language_cases import check_all_calls, definitions, same_code

SAME = [
    ("fn f(a: u8) -> u8 { g(a, 1) }", "/// Why.\nfn f(\n    a: u8,\n) -> u8 {\n    g((a), 1,) /* c */\n}"),
    ("fn f() { let new = A::new(); m!(new, 1) }", "fn f() { let made = A::new(); m!(made, 1,) }"),
    ("fn f() { let (a, mut b) = g(); h(a.a, b) }", "fn f() { let (c, mut d) = g(); h(c.a, d) }"),
    ("fn f() { match g() { Some(a) => a, None => 0 } }", "fn f() { match g() { Some(b) => b, None => 0, } }"),
    ("fn f() { let Some(a) = g() else { return }; }", "fn f() { let Some(a) = g() else {\n return;\n }; }"),
    ("fn f() { match a { A => g(|x| x.y), } }", "fn f() { match a { A => {\n g(|x| {\n x.y\n })\n } } }"),
    ("struct A { a: u8 }", "struct A {\n    a: u8,\n}"),
]
DIFFERENT = [
    ("fn f() { g() }", "fn f() { g(); }"),
    ("fn f() { h(|| g()) }", "fn f() { h(|| { g(); }) }"),
    ("fn f() { g((a,)) }", "fn f() { g((a)) }"),
    ("fn f() { m!((a,)) }", "fn f() { m!((a)) }"),
    ("fn f(a: &A) {}", "fn f(a: &mut A) {}"),
    ("fn f() { let (x, y) = g(); A { x, y } }", "fn f() { let (y, x) = g(); A { y, x } }"),
    ("fn f() { g()? }", "fn f() { g() }"),
    ("fn f() { match g() { A => 1 } }", "fn f() { match g() { B => 1 } }"),
    ("fn f() { g('a') }", 'fn f() { g("a") }'),
    ("#[cfg(a)]\nfn f() {}", "#[cfg(b)]\nfn f() {}"),
]


@pytest.mark.parametrize(("old", "new"), SAME)
def test_style_is_no_change(old, new):
    assert same_code("a.rs", "…", old, new)


@pytest.mark.parametrize(("old", "new"), DIFFERENT)
def test_meaning_is_a_change(old, new):
    assert not same_code("a.rs", "…", old, new)


def test_definitions():
    source = (
        "impl<'a, T> Tr for &'a mut A<T> { type X = u8; fn f() {} }\nmod m { fn g() {} }\nmacro_rules! h { () => {} }"
    )
    assert definitions("a.rs", source) == [
        *(("A.f", "method"), ("m", "namespace")),
        *(("m.g", "function"), ("h!", "function")),
    ]


def test_modules_and_crates(repo):
    check_all_calls(
        repo,
        """
        #- core/Cargo.toml
        [package]
        name = "my-core"
        #- core/src/lib.rs
        mod net;
        #[path = "other.rs"]
        mod renamed;
        pub use net::*;
        pub use crate::net::open as exported;
        pub fn top() { renamed::odd() } // calls odd
        #- core/src/other.rs
        pub fn odd() {}
        #- core/src/net.rs
        pub mod tcp;
        pub fn open() {}
        #- core/src/net/tcp.rs
        use crate::{net::{self, open as start}};
        pub fn send(net: u8) {
            super::open(); // calls open
            super::super::top(); // calls top
            net::open(); // calls open
            start(); // calls open
            std::fs::open();
        }
        mod tests {
            use super::*;
            fn top() {}
            fn check() {
                send(1); // calls send
                super::send(1); // calls send
                self::top(); // calls tests.top
                crate::top(); // calls top
            }
        }
        #- broken/Cargo.toml
        [package
        #- app/src/main.rs
        fn main() { my_core::tcp::send(1) } // calls send
        fn other() { my_core::exported() } // calls open
        """,
    )


def test_receivers_follow_from_types(repo):
    check_all_calls(
        repo,
        """
        #- src/lib.rs
        mod more;
        pub struct A { b: Box<B>, all: Vec<B> }
        pub struct B;
        impl B { fn run(&self) {} }
        impl A {
            fn b(&self) -> Result<&B, E> { todo!() }
            fn run(&self, pair: (A, B)) {
                self.b.run(); // calls B.run
                self.b()?.run(); // calls A.b; calls B.run
                if let Ok(b) = self.b() { b.run() } // calls A.b; calls B.run
                for b in &self.all { b.run() } // calls B.run
                self.all.first().unwrap().run(); // calls B.run
                pair.1.run(); // calls B.run
                let (_, second) = pair;
                second.run(); // calls B.run
                second.elsewhere(); // calls B.elsewhere
                self.all.iter().for_each(|b| b.run()); // may call A.run; may call B.run
            }
        }
        #- src/more.rs
        use crate::B;
        impl B { fn elsewhere(&self) { self.run() } } // calls B.run
        """,
    )


def test_macros_and_their_arguments(repo):
    check_all_calls(
        repo,
        """
        #- src/macros.rs
        macro_rules! check { ($x:expr) => { $crate::all() } } // calls all
        #- src/lib.rs
        mod macros;
        struct A;
        impl A { fn new() -> Self { A } fn len(&self) {} }
        fn format() {}
        fn all() {}
        #[cfg(all(unix))]
        fn f(a: A) {
            format!("{}", a.len()); // calls A.len
            check!(A::new().len()); // calls check!; calls A.new; calls A.len
            other!(|b: A| b.len()); // calls A.len
            other!(|a| a.len()); // may call A.len
        }
        """,
    )


def test_a_variable_shadows_only_what_follows_it(repo):
    check_all_calls(
        repo,
        """
        #- src/lib.rs
        struct A;
        struct B;
        impl A { fn go(self) -> B { B } }
        impl B { fn go(self) {} }
        fn total() {}
        fn f(x: A) {
            let total = total(); // calls total
            let x: A = x;
            let x = x.go(); // calls A.go
            x.go(); // calls B.go
        }
        """,
    )


def test_traits(repo):
    check_all_calls(
        repo,
        """
        #- src/lib.rs
        trait Shape { fn area(&self); fn show(&self) {} }
        struct Square;
        impl Shape for Square { fn area(&self) {} }
        fn f<T: Shape + Send + 'static>(a: &dyn Shape, b: T, c: Square) {
            a.area(); // calls Shape.area; may call Square.area
            b.area(); // calls Shape.area; may call Square.area
            c.area(); // calls Square.area
            c.show(); // calls Shape.show
        }
        """,
    )
