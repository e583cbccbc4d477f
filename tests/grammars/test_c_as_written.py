"""C and C++ with the macros and extensions that real projects use."""

import pytest
from support.language_cases import check_all_calls, definitions, same_code

from myc.anchors.core.document import Document
from myc.grammars.c.preprocessing import preprocessed

# Each with the symbols that it defines. All are read as both languages, since a header may be either.
IN_BOTH = [
    ("int f(void) { IF_SOME(a, g()) { return a; } else IF_SOME(b, h()) { return b; } else { return 0; } }", "f"),
    ("struct bus { int virtual:1; struct kind *class; long __aligned(8) n; };\nint add(struct bus *template);", "bus"),
    (
        'void f(void) { asm goto("1:" TABLE(1b) :::: out); g("%" PRIu64 "a", of(uint8_t, p)); once_only {\n g(); } }',
        "f",
    ),
    ("lib_decl_export void *grab(size_t n) lib_attr_malloc lib_attr_size(1) { return 0; }", "grab"),
    ("#define A 1 /* One. */  \n#if 0\n** not code\n#endif\nint b;", "A b"),
    ("LIB_FUNC Proto *make (State *s) { return 0; }", "make"),
    ("static DWORD WINAPI worker(void *arg) { return 0; }", "worker"),
    ("static int __init setup(char __user *text, int UNUSED(n)) __releases(lock) { return 0; }", "setup"),
    ("static void __printf(1, 2) __cold __say(const char *format, ...) {}", "__say"),
    ("JSON_PUBLIC(char *) print(const Json *item) { return 0; }", "print"),
    ("UNUSED(static int smallest(int a, int b)) { return a; }", "smallest"),
    ("int squeeze OF((char *from));\nvoid *grab(n, m)\n  int n, m;\n{ return 0; }", "grab"),
    ("typedef int (WINAPI *Hook)(int);\nstatic int count __read_mostly = 1;", "Hook count"),
    ("BEGIN_DECLS\nREGISTER(a)\nregister_b(b)\nint f(void) { return 0; }\nEND_DECLS", "f"),
    ("static DEFINE_LOCK(a);\nstatic DEFINE_PER_CPU(struct area, areas) = { 1 };", "areas"),
    ("struct __packed Head { BITMAP(bits, 8); int n GUARDED_BY(m); } __aligned(8);", "Head"),
    ("#define JOB(n) void job_##n(void)\nJOB(sweep) {}", "JOB job_sweep"),
    ("SYSCALL_DEFINE2(read, unsigned int, fd, char __user *, to) { return 0; }", "SYSCALL_DEFINE2.read"),
    ('#define SAY(f, rest...) \\\n  say("/*" f, /* why\n  and how */ \\\n  rest)\nint after;', "SAY after"),
    ("void f(void) { x = cast(Node *, p) + op(+, a, b) + of(p, struct node, next[1]); }", "f"),
    ("void f(void) { each(a, b) g(a); each(a, b){ g(b); } do {} while_each(a, b); LOCKED\n g(); }", "f"),
    ('void f(void) { g("a" NAME(x) "b", PREFIX SUFFIX, (z_const Byte *)p); typeof(*p) new = *p; }', "f"),
    ("void f(int n) { switch (n) { case 1 ... 3: goto *next; CASES(X)\n default: break; } }", "f"),
    ('struct ops ops = {\n  SLEEP_OPS(a, b)\n  IDLE_OPS(c)\n#include "more.h"\n};', "ops"),
    ("#if A\nint f(int a) {\n#else\nint f(long a) {\n#endif\n  return a;\n}\nint g;", "f g"),
    ("#if A\nint f(int a)\n#else\nint f(long a)\n#endif\n{ return g(\n#if B\n1\n#else\n2\n#endif\n); }", "f"),
    ('#ifdef __cplusplus\nextern "C" {\n#endif\nint a;\n#if __has_include(<b.h>)\n}\n#endif', "a"),
]
IN_CPP = [
    ("template <class T> concept Sized = requires(T t) { t.size(); } && Small<T>;\nint after;", "after"),
    (
        "struct A { template <class T> requires requires { T::n; } && (N > 1) A(T) {} ~A() requires B<T> {} };",
        "A A.A A.~A",
    ),
    ("struct Type FINAL_CLASS : private ::lib::Table { int size() { return 1; } };", "Type Type.size"),
    ('class API OLD("no") Report : public Base { void print() {} };', "Report Report.print"),
    ("template <class T, enable_if_t<is<T>>* = nullptr> void f(T) {}\nvoid f(int) = delete;", "f"),
    ("class A { Q_OBJECT\n Q_PROPERTY(int n READ n)\n signals: void a(); public Q_SLOTS: void b() {} };", "A A.a A.b"),
    ("void f() { emit done(); Q_EMIT done(); foreach (Item *item, items) { g(item); } }", "f"),
    ('class DEPRECATED("no") A final : B { NORETURN ~A() NOEXCEPT {} NO_COPY(A); };', "A A.~A"),
    ("NS_BEGIN\nFN A::A(int n) : n_(n) {}\nFN void A::f() const OVERRIDE {}\nNS_END", "A.A A.f"),
    ("template <class T, ENABLE_IF(!is<T>::value)> CONSTEXPR auto f(T t, Options o = {}) -> T {}", "f"),
    ("inline A::operator bool() const { return (this->*test)(new const char*[2]); }", "A.operator bool"),
    ("__global__ void k(float *v) { __shared__ float s[4]; }\nvoid f() { k<<<1, n()>>>(v); }", "k f"),
]


@pytest.mark.parametrize(
    ("path", "source", "names"),
    [(path, *case) for path in ("a.c", "a.h") for case in IN_BOTH] + [("a.cc", *case) for case in IN_CPP],
)
def test_it_parses_whole(path, source, names):
    assert Document(path, source + "\n").broken == []
    assert " ".join(name for name, _ in definitions(path, source + "\n")) == names


@pytest.mark.parametrize("path", ["a.c", "a.cc"])
def test_what_does_not_parse_costs_only_itself(path):
    source = "int a(void) {\n  do {\n    g();\n  } UNTIL;\n  CHECK(0, a[);\n}\nint b(void) { return 1; }\n"
    assert [name for name, _ in definitions(path, source)] == ["a", "b"]
    assert all(1 <= first <= last < 7 for first, last in Document(path, source).broken)


@pytest.mark.parametrize("source", ["int f(void) { return (1; }", "int f(void) { if (a) {\n}", "int = 3;"])
def test_a_real_error_is_still_one(source):
    assert Document("a.c", source + "\n").broken


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LIB_API int f(void) { return 1; }", "OWN_API int f(void) { return 1; }"),
        ("int f(char __user *a) { return 1; }", "int f(char __iomem *a) { return 1; }"),
        ("REGISTER(a, 1)\nint b;", "REGISTER(a, 2)\nint b;"),
        ("void f(void) { g(Node *, a); }", "void f(void) { g(Node **, a); }"),
        ("#define F(a) /* Why. */ a / 2", "#define F(a) /* Why. */ a % 2"),
    ],
)
def test_an_edit_to_hidden_text_is_a_change(old, new):
    assert not same_code("a.c", "int before;\n…\nint after;", old, new)


def test_calls_in_and_around_macros(repo):
    check_all_calls(
        repo,
        """
        #- m.h
        #define each(item) for (item = first(); item; item = later(item)) // calls first; calls later
        #define GUARDED_BY(lock)
        #define COMMAND(name) int name(void)
        struct list { int size GUARDED_BY(lock); }; // calls GUARDED_BY
        int first(void) { return 1; }
        #- m.c
        #include "m.h"
        static int later(int item) { return item; }
        COMMAND(uptime) { return 1; } // calls COMMAND
        void run(int item) {
            each(item) later(item); // calls each; calls later
            each(item){ first(); } // calls each; calls first
            uptime(); // may call COMMAND.uptime
        }
        """,
    )


@pytest.mark.parametrize(
    "source", ["void f(T* " + "a" * 80 + ", int b);", "f( " * 20_000, "A(x) " * 20_000, "case " * 20_000], ids=len
)
def test_odd_input_is_not_searched_without_end(source):
    assert len(preprocessed(source.encode()).shown) == len(source)


@pytest.mark.parametrize("path", ["a.c", "a.cpp", "a.m"])
@pytest.mark.parametrize("spaces", [" ", " \t "])
def test_spaces_after_an_include_are_no_error_and_no_change(path, spaces):
    assert same_code(path, '#include "a.h"…\n#include <b.h>…\nint f(void) { return 1; }', "", spaces)
