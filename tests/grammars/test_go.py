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
        func use(a *A, unknown func() C, rest ...C) {
            b, c := pair() // calls pair
            b.Do() // calls B.Do
            c.Do() // calls C.Do
            for _, item := range a.items { item.Do() } // calls B.Do
            if found, ok := a.byName["x"]; ok { found.Do() } // calls B.Do
            a.Do() // calls B.Do
            a.B.Do() // calls B.Do
            rest[0].Do() // calls C.Do
            new(C).Do() // calls C.Do
            unknown().Do() // may call B.Do; may call C.Do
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


def test_build_tags_leave_a_choice(repo):
    check_all_calls(
        repo,
        """
        #- a_linux.go
        package a
        func open() {}
        #- a_windows.go
        package a
        func open() {}
        #- a.go
        package a
        func use() { open() } // may call a_linux.go::open; may call a_windows.go::open
        """,
    )
