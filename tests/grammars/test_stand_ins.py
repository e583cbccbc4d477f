"""Valid syntax that a grammar lacks is parsed in disguise."""

import pytest
from support.language_cases import definitions, same_code

from myc.anchors.core.document import Document, Span
from myc.anchors.core.equivalence import is_same_code

# Each member stands at the start of a class, before a method that must still be found.
CLASSES = {
    "a.kt": "class A {\n  …\n  fun last() {}\n}\n",
    "a.swift": "struct A {\n  …\n  func last() {}\n}\n",
    "a.php": "<?php class A {\n  …\n  function last() {}\n}\n",
    "a.rb": "class A\n  …\n  def last; end\nend\n",
}
MEMBERS = {
    "a.kt": [
        "fun suspend(days: Int) {}",
        "fun f() {\n open = true\n annotation.emit()\n suspend { g() }\n in1.close()\n }",
        "fun f() = when (x) {\n is B if g(x) -> 1\n is C if (h { it }) -> 2\n else if i() -> 3\n else -> 4\n }",
        "fun f() = when (x) {\n 1,\n 2,\n -> a\n in 3..4 -> b\n (c) -> d\n !isE -> f\n }",
        "fun f() = g()\n as List<T>",
        "fun <T> f(): T\n where T : B,\n T : C {}",
        "companion object { fun f() {} }",
        "val a = b.map(Set<*>::size)",
        "val a = object : B by this {\n fun f() {}\n }",
        "context(log: Log<Map<B, C>>, _: D)\n fun f(block: suspend context(D) () -> Unit) {}",
        'val a = $$"""{ "${": "$${b()}" }"""',
        "class B(@all:C val d: E)",
        "val a: List<B>\n field = mutableListOf()",
        "fun f() {\n val (a, b,) = c[1,]\n }",
    ],
    "a.swift": [
        '#if os(iOS) ||\n os(tvOS)\n func f() {}\n #elseif DEBUG\n var a = 1\n #else\n #error("no")\n #endif',
        "func f() { switch a {\n #if DEBUG\n case 1: g()\n #endif\n default: h() } }",
        "func f() async { if let a = try await g() { h() }\n while let b = try? await i() { j() } }",
        "func f() { g(()) }",
        "func f() -> Bool {\n a.g(to: b)\n < c\n }",
        "func f(a: sending B, c: isolated (any Actor)? = #isolation) {\n let d = consume a\n discard self\n }",
        "nonisolated(unsafe) static var a = 1",
        "func f() throws(B<C>) { do throws(D) { } catch E.f, E.g { } }",
        "var a: Int { _read { yield b }\n _modify { yield &b } }",
        "@Test func `adds two numbers`() { a._$b() }",
        "struct B<let n: Int> { var c: [3 of Int] }",
        "func f() { g(\\.[id: 0], /B.c) }",
    ],
    "a.php": [
        "function f() { (void) g(); return clone($this, ['a' => 1]); }",
        "function __construct(final public int $a) {}",
    ],
    "a.rb": ['def f = raise B, "c, d"', "def f(a,\n b,\n ); end", "F = ->(a; b) { a }"],
}


@pytest.mark.parametrize(("path", "member"), [(path, member) for path in MEMBERS for member in MEMBERS[path]])
def test_the_class_around_it_is_whole(path, member):
    text = CLASSES[path].replace("…", member)
    assert not Document(path, text).broken
    assert ("A.last", "method") in definitions(path, text)


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.swift", "#if DEBUG\n func f() {}\n #endif", "#if TESTING\n func f() {}\n #endif"),
        ("a.swift", "#if A\n var a = 1\n #else\n var a = 2\n #endif", "#if A\n var a = 1\n #else\n var a = 3\n #endif"),
        ("a.swift", "func f() { g(consume a) }", "func f() { g(copy a) }"),
        ("a.kt", "fun f() = g()\n as B", "fun f() = g()\n as C"),
        ("a.kt", "context(a: B)\n fun f() {}", "context(a: C)\n fun f() {}"),
        ("a.kt", 'val a = $$"$$b"', 'val a = $$"$b"'),
        ("a.php", "function f() { (void) g(); }", "function f() { (bool) g(); }"),
        ("a.rb", "def f = g a, b", "def f = g a + b"),
    ],
)
def test_an_edit_to_what_is_disguised_is_a_change(path, old, new):
    assert not same_code(path, CLASSES[path], old, new)


def test_a_directive_counts_in_a_span_that_is_only_part_of_its_class():
    texts = (CLASSES["a.swift"].replace("…", f"#if {name}\n func f() {{}}\n #endif") for name in ("DEBUG", "TESTING"))
    assert not is_same_code(*(Span(Document("a.swift", text), 2, 4) for text in texts))


def test_a_real_comment_beside_a_disguise_is_no_change():
    old = "#if DEBUG\n func f() { g(1) }\n #endif"
    assert same_code("a.swift", CLASSES["a.swift"], old, "#if DEBUG // Why.\n func f() {\n g(/* a */ 1) }\n #endif")


def test_kotlin_that_parses_as_something_else():
    previews = "".join(f"@Preview\n@Composable\nprivate fun {name}() {{\n  g()\n}}\n\n" for name in "AB")
    assert definitions("a.kt", previews) == [("A", "function"), ("B", "function")]
    delegating = "class A(b: B) : B by b {\n  val c = 1\n}\n"
    assert definitions("a.kt", delegating) == [("A", "class"), ("A.c", "variable")]


def test_syntax_without_a_disguise_costs_its_statement(repo):
    repo.write("a.swift", "struct A {\n  #custom(1)\n  func first() {}\n}\n")
    repo.write("b.kt", "class B {\n  fun f() {\n    (val a, val b) = c\n  }\n\n  fun second() {}\n}\n")
    assert len(repo.json("index")["partly_parsed"]) == 2
    for path, method in (("a.swift", "A.first"), ("b.kt", "B.second")):
        assert method in {symbol["qualified_name"] for symbol in repo.json("skeleton", path)["symbols"]}
