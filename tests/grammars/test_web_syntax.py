"""Valid JavaScript, TypeScript, Python and Bash that the grammars lack costs nothing, or only its own statement."""

import pytest
from support.language_cases import check_calls, definitions, same_code

from myc.anchors.core.document import Document

# Each piece stands before a definition that must still be found, and in the same class or interface if it has one.
CLASS = "class A {\n  …\n  last() {}\n}\n"
INTERFACE = "interface A {\n  …\n  last(): void\n}\n"
BODY = "class A {\n  async f() {\n    …\n  }\n  last() {}\n}\n"
MODULE = "…\nclass A {\n  last() {}\n}\n"
PYTHON_CLASS = "class A:\n    …\n    def last(self): ...\n"
PYTHON_MODULE = "…\nclass A:\n    def last(self): ...\n"
SCRIPT = "f() {\n…\n}\nA.last() { :; }\n"
PIECES = {
    ("a.ts", INTERFACE): [
        "<T>(a: T): T\n  // Why.\n  <T extends B<C>>(a: T, b: B): T",
        "a: B\n  in_stock: C\n  instanceof?: D\n  abstract: E",
        "a: import('a').B<C>[]\n  b: keyof import('b').C",
        "a: [symbol: B, type?: C]",
        "f(asserts: B): asserts is C",
    ],
    ("a.ts", CLASS): [
        "static accessor #a = 1",
        "a = 1\n  *b() {}\n  c: D\n  *[Symbol.iterator]() {}",
        "abstract = 1\n  accessor?: B",
    ],
    ("a.ts", BODY): ["for (await using a of b) {}", "g<B>?.()", "sql<{ a: B }[]>`select`", "using(a)"],
    ("a.ts", MODULE): [
        "interface B<in out T, out U = V> {}",
        "export type * as b from 'b'",
        "import defer * as b from 'b'",
        "abstract class B { protected abstract override a(): C }",
        "declare module 'b' {\n  global {\n    interface B {}\n  }\n}",
    ],
    ("a.tsx", BODY): ['return <a href="?b=1&c=2">R&D {d && e} &nbsp;</a>'],
    ("a.js", BODY): ['return <label class="a" for="b">Q&A</label>', "String.raw`\\unicode`"],
    ("a.js", MODULE): [
        "export { b as class }",
        "export { default } from 'b' with { type: 'json' }",
        "import b from 'b' assert { type: 'json' }",
    ],
    ("a.py", PYTHON_CLASS): [
        "def f[T: (int, str) = int, *Ts = *tuple[int]](self): ...",
        "def f(self): return *a, *[1]",
        "a = f'{b:=^10}'",
        "def f(self):\n        a = (b +\n# Why.\n  c.\n  d)\n        return a",
    ],
    ("a.py", PYTHON_MODULE): ["type B[T = int] = list[T]", "lazy from b import c"],
    ("a.sh", SCRIPT): [
        'echo "${a//\\//_} ${b:-{c}}"',
        "case $a in @(b|c)) d ;& *) e ;;& esac",
        "echo $((10#$a + 1))",
        "exec {fd}<>a 3<>b",
        "for a do b; done",
        "a=${ b; }",
        "rm !(a|b)",
    ],
}


@pytest.mark.parametrize(
    ("path", "frame", "piece"), [(path, frame, piece) for (path, frame), pieces in PIECES.items() for piece in pieces]
)
def test_what_follows_is_whole(path, frame, piece):
    text = frame.replace("…", piece)
    assert not Document(path, text).broken
    assert "A.last" in dict(definitions(path, text))


@pytest.mark.parametrize(
    ("path", "frame", "old", "new"),
    [
        ("a.ts", MODULE, "interface B<in T> {}", "interface B<out T> {}"),
        ("a.ts", MODULE, "export type * from 'b'", "export * from 'b'"),
        ("a.ts", INTERFACE, "a: import('b').C[]", "a: import('d').C[]"),
        ("a.tsx", BODY, "return <a>R&D</a>", "return <a>R|D</a>"),
        ("a.js", CLASS, "accessor a = 1", "a = 1"),
        ("a.py", PYTHON_MODULE, "type B[T = int] = T", "type B[T: int] = T"),
        ("a.sh", SCRIPT, "rm !(a|b)", "rm !(a|c)"),
    ],
)
def test_an_edit_to_what_is_disguised_is_a_change(path, frame, old, new):
    assert not same_code(path, frame, old, new)


def test_calls_in_and_around_a_disguise(repo):
    fixture = """
        #- load.ts
        export function load<T>(...names: unknown[]) {}
        #- a.tsx
        import { load } from './load'
        load<typeof import('./b')>('b') // calls load
        load<{ id: number }[]>`select` // calls load
        const a = <p>Q&A {b && load()}</p> // calls load
    """
    check_calls(repo, fixture, "load")


def test_syntax_without_a_disguise_costs_its_statement(repo):
    repo.write("a.ts", "class A {\n  first() {}\n  @b!.c d\n  last() {}\n}\n")
    assert repo.json("index")["partly_parsed"] == [{"path": "a.ts", "reason": "syntax error at line 3"}]
    assert {"A.first", "A.last"} <= {symbol["qualified_name"] for symbol in repo.json("skeleton", "a.ts")["symbols"]}
