"""A definition's identity holds its signature, so that overloads are distinct definitions in the index."""

import pytest

from myc.indexer.index import Index
from myc.indexer.records import DefinitionId
from myc.workspace.root import find_workspace

# For each file: its text, in which every overload of `f` is followed by a comment that gives its signature.
OVERLOADS = {
    "A.java": """
        class A {
            void f() {}  // ()
            void f(final int a) {}  // (int)
            void f(int a[]) {}  // (int[])
            void f(@Nullable Map<String, ? extends A> a, int b) {}  // (Map<String,?extends A>,int)
            void f(final String... rest) {}  // (String...)
        }
    """,
    "A.cs": """
        class A : I {
            void f(int a = 1) {}  // (int)
            void f(ref int a) {}  // (ref int)
            void f<T>(int a) {}  // <T>(int)
            void I.f(int a) {}  // I.(int)
            void f(List<A> a, params string[] rest) {}  // (List<A>,string[])
        }
    """,
    "a.cpp": """
        struct A {
            int f(void) { return 0; }  // ()
            int f() const { return 0; }  // ()const
            int *f(const A &a, unsigned int *b = 0) { return b; }  // (const A&,unsigned int*)
            void f(void (*callback)(int), ...) {}  // (void(*)(int),...)
            template <class T> void f(T a) {}  // <class T>(T)
            virtual void f(char) = 0;  // (char)
        };
    """,
    "A.kt": """
        class A {
            fun f(a: Int = 1) {}  // (Int)
            fun f(vararg a: Int) {}  // (Int...)
            fun f(a: A?, done: (Int) -> Unit) {}  // (A?,(Int)->Unit)
            fun String.f(a: Int) {}  // String.(Int)
        }
    """,
    "A.swift": """
        class A {
            func f(_ a: Int = 1) {}  // (_:Int)
            func f(to a: Int) {}  // (to:Int)
            func f(to a: Int) -> [A] { [] }  // (to:Int)->[A]
            func f(to a: Int) async {}  // (to:Int)async
            static func f(to a: Int) {}  // static(to:Int)
            func f(a: inout Int, b: A...) {}  // (a:inout Int,b:A...)
        }
    """,
    "a.ts": """
        class A {
            static f(a: string) {}  // static(string)
            f(a: string): void;  // (string)
            f(a: number, b?: A): void;  // (number,A?)
            f(this: A, ...rest: A[]): void;  // (this:A,...A[])
            f(a, b = 1) {}  // (_,_)
        }
    """,
}


def definitions(repo, path):
    index = Index(find_workspace(repo.root))
    index.refresh()
    found = index.definitions_in(path)
    assert list(found.values()) == index.symbols_in(path)
    index.close()
    return found


@pytest.mark.parametrize("path", OVERLOADS)
def test_each_overload_is_stored_with_its_own_signature(repo, path):
    repo.write(path, OVERLOADS[path])
    lines = enumerate((repo.root / path).read_text().split("\n"), 1)
    expected = {DefinitionId(path, "A.f", line.partition("// ")[2]): number for number, line in lines if "// " in line}
    found = definitions(repo, path)
    assert {identity: symbol.start for identity, symbol in found.items() if symbol.name == "f"} == expected


def test_an_identity_outlasts_a_new_overload_new_layout_and_renamed_parameters(repo):
    identity = DefinitionId("A.java", "A.f", "(List<A>,int)")
    repo.write("A.java", "class A {\n void f(List<A> a, int b) {}\n}\n")
    assert definitions(repo, "A.java")[identity].start == 2
    repo.write("A.java", "class A {\n void f() {}\n void f(\n List< A > all, // Why.\n int count) { go(); }\n}\n")
    assert definitions(repo, "A.java")[identity].start == 3
    repo.write("A.java", "class A {\n void f(List<A> a, long b) {}\n}\n")
    assert identity not in definitions(repo, "A.java")


@pytest.mark.parametrize(
    ("path", "text", "signature"),
    [
        ("a.c", "#if A\nvoid f(int a) {}\n#else\nvoid f(int b) {}\n#endif\n", "(int)"),
        ("a.py", "def f(a): ...\ndef f(a, b): ...\n", ""),
    ],
)
def test_definitions_with_one_name_and_signature_are_counted(repo, path, text, signature):
    repo.write(path, text)
    assert list(definitions(repo, path)) == [DefinitionId(path, "f", signature, count) for count in (0, 1)]
