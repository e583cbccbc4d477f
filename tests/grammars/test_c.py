import pytest
from support.language_cases import check_all_calls, definitions, same_code

SAME = [
    ("int f(int a) { return g(a, 1); }", "int\nf (int a)\n{\n  /* Why. */\n  return (g ((a), 1));\n}"),
    ("int f() { int a = 1, *b = &a; return b->a; }", "int f() { int c = 1, *d = &c; return d->a; }"),
    ("int a[] = {1, 2};", "int a[] = {\n  1,\n  2,\n};"),
]
DIFFERENT = [
    ("int f(int a) { return a; }", "int f(int b) { return b; }"),
    ("void f() { g('a'); }", 'void f() { g("a"); }'),
    ("void f() { if (a) g(); }", "void f() { if (a); g(); }"),
    ("void f() { (*p)++; }", "void f() { *p++; }"),
    ("void f() { g((a, b)); }", "void f() { g(a, b); }"),
    ("void f() { int *a[2]; }", "void f() { int (*a)[2]; }"),
    ("void f() { extern int a; g(a); }", "void f() { extern int b; g(b); }"),
    ("static void f() {}", "void f() {}"),
    ("#define F(a) (a) * 2", "#define F(a) a * 2"),
    ("int f() { return 1\n#if A\n+ 1\n#endif\n; }", "int f() { return 1\n#if B\n+ 1\n#endif\n; }"),
]


@pytest.mark.parametrize(("old", "new"), SAME)
def test_style_is_no_change(old, new):
    assert same_code("a.c", "…", old, new)


@pytest.mark.parametrize(("old", "new"), DIFFERENT)
def test_meaning_is_a_change(old, new):
    assert not same_code("a.c", "…", old, new)


def test_what_only_declares_is_no_definition():
    source = """
        #define GUARD
        #define MAX(a, b) a
        int prototype(int), *counter;
        extern int elsewhere;
        typedef struct same same;
        typedef struct tag { int x; } tag_t;
        typedef struct { int x; } plain;
        typedef void (*callback)(int);
        void (*hook)(void);
        API char **(*pick(int a))(void) { int local; each(a) { } }
    """
    assert definitions("a.c", source) == [
        *(("MAX", "function"), ("counter", "variable"), ("tag", "struct"), ("tag_t", "type"), ("plain", "struct")),
        *(("callback", "type"), ("hook", "variable"), ("pick", "function")),
    ]


def test_a_conditional_may_split_a_statement(repo):
    check_all_calls(
        repo,
        """
        #- a.c
        int old(void) { return 1; }
        int split(void) {
        #ifdef A /* { */
            if (old()) { // calls old
        #else
            if (later()) { // calls later
        #endif
                return 1;
            }
        }
        int later(void) { return 1; }
        """,
    )
    assert repo.json("index")["partly_parsed"] == []


def test_static_is_private_unless_it_is_included(repo):
    check_all_calls(
        repo,
        """
        #- include/lib/inner.h
        static inline int small(void) { return 1; }
        #- include/lib/api.h
        #include "inner.h"
        int shared(int hidden);
        #- a.c
        #define free(p) 0
        static int hidden(void) { return 1; }
        int shared(int a) { return hidden(); } // calls hidden
        int twice(void) { return small(); }
        #- b.c
        int twice(void) { return 2; }
        #- src/main.c
        #include <lib/api.h>
        int run(int (*twice)(void)) { return twice(); }
        int main(void) {
            hidden();
            free(0);
            small(); // calls small
            shared(1); // calls shared
            twice(); // may call a.c::twice; may call b.c::twice
        }
        """,
    )
