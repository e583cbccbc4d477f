import pytest
from support.language_cases import check_all_calls, definitions, same_code

SAME = [
    ("func f(a int) int { return g(a, 1) }", "func f(a int) (int) {\n\t// Why.\n\treturn g(\n(a),\n1,\n);\n}"),
    ("func f() { a, err := g(); h(a.a, err) }", "func f() {\n\tb, e := g()\n\th(b.a, e)\n}"),
    ("func f() { for i, v := range xs { g(i, v) } }", "func f() { for n, x := range xs { g(n, x) } }"),
    ("func f() { var a, b int; g(T{a, b}) }", "func f() { var c, d int; g(T{\nc,\nd,\n}) }"),
    ("type T struct { a int; b int }", "type T struct {\n\ta int\n\tb int\n}"),
]
DIFFERENT = [
    ("func f(a int) { g(a) }", "func f(b int) { g(b) }"),
    ("func f() { a := 1 }", "func f() { a = 1 }"),
    ("func f() { g('a') }", 'func f() { g("a") }'),
    ('func f() { g("\\n") }', "func f() { g(`\\n`) }"),
    ("func f() { for ; a(); {} }", "func f() { for a(); ; {} }"),
    ("func f() { g((a + b) * c) }", "func f() { g(a + b*c) }"),
    ("func (t T) f() {}", "func (t *T) f() {}"),
    ("func f() { a := 1; g(T{a: a}) }", "func f() { b := 1; g(T{b: b}) }"),
    ("func f(int) {}", "func f() int {}"),
    ('type T struct { A int `json:"a"` }', 'type T struct { A int `json:"b"` }'),
]


@pytest.mark.parametrize(("old", "new"), SAME)
def test_style_is_no_change(old, new):
    assert same_code("a.go", "…", old, new)


@pytest.mark.parametrize(("old", "new"), DIFFERENT)
def test_meaning_is_a_change(old, new):
    assert not same_code("a.go", "…", old, new)


def test_definitions():
    source = "package a\nvar _ I = nil\nvar (\n\tX = 1\n)\ntype I interface{ M() }\nfunc (s *S[T]) M() { var y int }\n"
    assert definitions("a.go", source) == [("X", "variable"), ("I", "interface"), ("I.M", "method"), ("S.M", "method")]


def test_packages_are_found_by_module_path_and_folder(repo):
    check_all_calls(
        repo,
        """
        #- go.mod
        module example.com/app/v2
        #- app.go
        package app
        func Run() {}
        #- app_test.go
        package app_test
        import "example.com/app/v2"
        func Run() {}
        func check() {
            app.Run() // calls app.go::Run
            Run() // calls app_test.go::Run
        }
        #- tools/go.mod
        module example.com/tools
        #- tools/go-log/log.go
        package log
        func Print() {}
        #- cmd/a.go
        package main
        import "log"
        func a() { log.Print() }
        #- cmd/b.go
        package main
        import ("example.com/tools/go-log"; . "example.com/app/v2"; other "example.com/tools/go-log")
        func b() {
            log.Print() // calls Print
            other.Print() // calls Print
            Run() // calls app.go::Run
            a() // calls a
        }
        """,
    )


def test_receivers_follow_from_types(repo):
    check_all_calls(
        repo,
        """
        #- a.go
        package a
        type A struct { items []*B; byName map[string]B; *B }
        type B struct{}
        type C struct{}
        func (B) Do() {}
        func (C) Do() {}
        func pair() (b B, c C) { return }
        func same[T any](x T) {}
        func use(a *A, made func() C, rest ...C) {
            b, c := pair() // calls pair
            b.Do() // calls B.Do
            c.Do() // calls C.Do
            for _, item := range a.items { item.Do() } // calls B.Do
            if found, ok := a.byName["x"]; ok { found.Do() } // calls B.Do
            a.Do() // calls B.Do
            a.B.Do() // calls B.Do
            rest[0].Do() // calls C.Do
            new(C).Do() // calls C.Do
            made().Do() // calls C.Do
            other.Get().Do() // may call B.Do; may call C.Do
            same[int](1) // calls same
            same(b.Do) // calls same; may call B.Do
        }
        """,
    )


def test_a_variable_shadows_only_what_follows_it(repo):
    check_all_calls(
        repo,
        """
        #- a.go
        package a
        type node struct{}
        func (n *node) walk() {}
        func size() int { return 1 }
        func use() {
            node := &node{} // calls node
            node.walk() // calls node.walk
            size() // calls size
            size := func() {}
            size()
        }
        """,
    )


def test_an_interface_may_lead_to_any_method_of_the_name(repo):
    check_all_calls(
        repo,
        """
        #- a.go
        package a
        type Failure interface { Error() string }
        type Error struct{}
        func (e Error) Error() string { return "" }
        func use(f Failure, e Error) {
            f.Error() // calls Failure.Error; may call Error.Error
            e.Error() // calls Error.Error
        }
        """,
    )


def test_each_build_calls_its_own_variant(repo):
    check_all_calls(
        repo,
        """
        #- a_linux.go
        package a
        func open() {}
        #- other.go
        //go:build !linux && (windows || plan9)
        package a
        func open() {}
        #- a.go
        package a
        func use() { open() } // calls a_linux.go::open; calls other.go::open
        #- b.go
        //go:build unix && !tiny
        package a
        func unix() { open() } // calls a_linux.go::open
        #- b_windows_amd64.go
        package a
        func windows() { open() } // calls other.go::open
        """,
    )


def test_types_are_followed_through_collections_generics_and_switches(repo):
    check_all_calls(
        repo,
        """
        #- go.mod
        module m
        #- odd-folder/odd.go
        package named
        func Get() {}
        #- a.go
        package a
        import ("iter"; "slices"; "sync/atomic"; "m/odd-folder")
        type A int
        type B struct{}
        func (A) Do() {}
        func (B) Do() {}
        type Row []B
        type Sorted Row
        type Index map[A]B
        type Maker func() B
        type Stack[T any] struct{ all []T }
        func (s *Stack[E]) Top() E { return s.all[0] }
        func first[S ~[]E, E any](all S) E { return all[0] }
        func zero[T any]() (T, error)
        func two() (A, B)
        const (
            One A = iota
            Two
        )
        func use(row Row, sorted Sorted, index Index, maker Maker, stack *Stack[B], x any, from chan B) {
            sorted[0].Do() // calls B.Do
            for key := range index { key.Do() } // calls A.Do
            for _, value := range index { value.Do() } // calls B.Do
            for b := range from { b.Do() } // calls B.Do
            (<-from).Do() // calls B.Do
            maker().Do() // calls B.Do
            stack.Top().Do() // calls Stack.Top; calls B.Do
            first(row).Do() // calls first; calls B.Do
            made, _ := zero[B]() // calls zero
            made.Do() // calls B.Do
            var a, b = two() // calls two
            a.Do() // calls A.Do
            b.Do() // calls B.Do
            (Two + 1).Do() // calls A.Do
            switch v := x.(type) {
            case A: v.Do() // calls A.Do
            case *B: v.Do() // calls B.Do
            }
            for _, test := range []struct{ b B }{} { test.b.Do() } // calls B.Do
            x.(interface{ Close() }).Close() // calls use.Close
            named.Get() // calls Get
        }
        func library(all iter.Seq[B], pointer atomic.Pointer[A]) {
            slices.Collect(all)[0].Do() // calls B.Do
            pointer.Load().Do() // calls A.Do
        }
        func shadow(B *B) *B { return shadow(nil) } // calls shadow
        func after() { shadow(nil).Do() } // calls shadow; calls B.Do
        """,
    )


def test_a_closure_in_a_variable_has_its_name(repo):
    repo.write("a.go", "package a\nfunc open() {}\nvar (\n\tstart, stop = 1, 2\n\thook = wrap(func() { open() })\n)\n")
    assert [call["caller"] for call in repo.json("callers", "open")["calls"]] == ["hook"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("func f() { g(new(h(1)), new([]int), new(a.B)) }", "func f() { g(new(h(2)), new([]int), new(a.B)) }"),
        ("func (s S) Map[T any](x T) {}", "func (s S) Map[T comparable](x T) {}"),
        ("const (a = 1)", "const (a = 2)"),
    ],
)
def test_syntax_that_the_grammar_lacks_is_parsed_and_compared(old, new):
    assert not same_code("a.go", "…", old, new)
