import pytest
from support.language_cases import check_all_calls, definitions, same_code
from support.overload_cases import check_overloads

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
                self.all.iter().for_each(|b| b.run()); // calls B.run
                elsewhere().for_each(|b| b.run()); // may call B.run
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


def test_types_are_followed_through_patterns_closures_and_generics(repo):
    check_all_calls(
        repo,
        """
        #- src/lib.rs
        use std::{cell::RefCell, collections::HashMap, rc::Rc, sync::{Arc, Mutex}};
        struct A;
        struct B;
        impl A { const ONLY: B = B; fn go(&self) -> bool {} }
        impl B { fn go(&self) -> bool {} }
        enum Tree { A(Box<A>), Pair { left: A, right: B }, Leaf }
        impl Tree { fn go(&self) {} }
        struct Holder<T>(T);
        impl<U> std::ops::Deref for Holder<U> { type Target = U; fn deref(&self) -> &U { &self.0 } }
        struct Each;
        impl Iterator for Each { type Item = B; fn next(&mut self) -> Option<Self::Item> {} }
        type Outcome<T> = Result<T, A>;
        fn load<T>() -> Outcome<T> {}
        fn visit<F>(f: F) where F: FnMut(u8, &B) {}
        fn patterns(tree: &Tree, all: &[B], map: HashMap<A, Vec<B>>) {
            match tree {
                Tree::A(a) if a.go() => {} // calls A.go
                Tree::Pair { right, .. } => right.go(), // calls B.go
            }
            let [first, ..] = all else { return };
            first.go(); // calls B.go
            for (_, list) in &map { list[0].go(); } // calls B.go
            let chosen = match load::<B>() { // calls load
                Ok(b) => b,
                Err(a) => return a.go(), // calls A.go
            };
            chosen.go(); // calls B.go
            if let Some(all) = all.first() { all.go() } // calls B.go
            else { all.go() } // may call A.go; may call B.go; may call Tree.go
            Tree::Leaf.go(); // calls Tree.go
            A::ONLY.go(); // calls B.go
        }
        fn wrappers(cell: Rc<RefCell<A>>, lock: Arc<Mutex<B>>, held: Holder<B>, each: Each, all: Vec<A>) {
            cell.borrow_mut().go(); // calls A.go
            Arc::clone(&lock).lock().unwrap().go(); // calls B.go
            held.go(); // calls B.go
            held.0.go(); // calls B.go
            visit(|_, b| b.go()); // calls visit; calls B.go
            let pairs: Vec<_> = each.zip(all).filter(|(b, _)| b.go()).collect(); // calls B.go
            pairs.last().map(|pair| &pair.1).is_some_and(|a| a.go()); // calls A.go
            assert!(load::<A>()?.go(), "{}", all[0].go()); // calls load; calls A.go
            all.get(1..).unwrap().iter().any(|a| a.go()); // calls A.go
        }
        """,
    )


def test_traits_that_are_implemented_elsewhere(repo):
    check_all_calls(
        repo,
        """
        #- src/lib.rs
        mod shapes;
        mod all { pub use crate::shapes::*; }
        trait Draw { fn union(&self); fn twice(&self) {} }
        trait Show { fn show(&self) {} }
        impl<T: Draw> Show for T {}
        impl Draw for all::Dot { fn union(&self) {} }
        impl Draw for char { fn union(&self) {} }
        impl<T> Draw for [T] { fn union(&self) {} }
        struct Frame<T> { inner: T }
        impl<T> Frame<T> where T: Draw {
            fn run(&self) { let this = self; this.inner.twice() } // calls Draw.twice
        }
        fn f(dot: all::Dot, list: Vec<u8>) {
            dot.twice(); // calls Draw.twice
            dot.show(); // calls Show.show
            list.union(); // calls slice.union
            assert!('a'.union()); // calls char.union
        }
        #- src/shapes.rs
        pub struct Dot;
        impl Dot { fn new() {} }
        #- src/shapes/round.rs
        use super::*;
        enum Kind { Dot }
        impl Kind { fn new() {} }
        fn g() { Dot::new() } // calls Dot.new
        fn h() {
            use Kind::*;
        }
        """,
    )


def test_methods_of_one_name_are_told_apart(repo):
    check_overloads(
        repo,
        """
        #- src/lib.rs
        struct A;
        impl From<&str> for A { fn from(x: &str) -> A {} } // is text
        impl From<Vec<u8>> for A { fn from(x: Vec<u8>) -> A {} } // is bytes
        impl Display for A { fn fmt(&self, f: &mut Formatter) {} } // is display
        impl Debug for A { fn fmt(&self, f: &mut Formatter) { Display::fmt(self, f) } } // is debug; runs display
        impl A { fn len(&self) {} } // is own
        impl Sized for A { fn len(&self) { self.len() } } // is implemented; runs own
        #[cfg(unix)]
        mod system { pub fn open() {} } // is unix
        #[cfg(windows)]
        mod system { pub fn open() {} } // is windows
        fn f(a: A) {
            A::from("a"); // runs text
            assert_eq!(A::from(vec![1]), a); // runs bytes
            A::from(other()); // may run text; may run bytes
            system::open(); // runs unix; runs windows
        }
        """,
    )


def test_items_inside_a_macro_are_items(repo):
    check_all_calls(
        repo,
        """
        #- src/lib.rs
        macro_rules! when { ($($item:item)*) => {} }
        when! { // calls when!
            pub struct A;
            impl A {
                when! { fn go(&self) {} } // calls when!
            }
        }
        cfg_if::cfg_if! {
            if #[cfg(unix)] { fn open() {} } else { fn close() {} }
        }
        flags! { struct B: u8 { const C = 1; } }
        fn f(a: A) { a.go(); open(); close() } // calls A.go; calls open; calls close
        """,
    )


@pytest.mark.parametrize(
    ("template", "old", "new"),
    [
        ('unsafe extern "C" { pub … fn f(); safe static A: u8; }', "safe", "unsafe"),
        ("fn f() { str![[…]]; m!(a ~ b) }", "1", "2"),
        ("fn f() { let A { #[cfg(…)] a, .. } = b; A { a, .. } = c; }", "unix", "windows"),
        ("struct A<T> where T: …;", "B", "C"),
        ("fn f(a: Box<dyn '… + B>) where (): C {}", "static", "a"),
        ("…! { fn f() {} }", "cfg_a", "cfg_b"),
        ("cfg_if! { if #[cfg(…)] { fn f() {} } }", "a", "b"),
    ],
)
def test_syntax_that_the_grammar_lacks_is_parsed_and_compared(template, old, new):
    assert not same_code("a.rs", template, old, new)
