"""What changed, in plain words."""

import pytest

from myc.anchors.core.document import Document, Span
from myc.anchors.differences.describing import cosmetic_changes, described, is_change
from myc.anchors.differences.pairing import difference


def between(path, before, after):
    old, new = Document(path, before), Document(path, after)
    return difference(Span(old, 1, len(old.lines)), Span(new, 1, len(new.lines)))


def changes(path, before, old, new):
    assert old in before
    found = between(path, before, before.replace(old, new))
    return [*map(described, filter(is_change, found.pairs)), *cosmetic_changes(found)]


CHARGE = """\
def charge(amount, fee=3):
    # Fees are in cents.
    if amount < 0:
        raise ValueError(f"{amount} is negative")
    lock()
    total = amount + fee
    send(total, "eur")
    return total
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("fee=3", "fee=4", [("default", "`fee` now defaults to 4, was 3")]),
        ("fee=3", "fee", [("default", "`fee` no longer has a default, was 3")]),
        ("fee=3", "fee=3, tip=0", [("signature", "the parameter `tip=0` is new")]),
        ("def ", "async def ", [("signature", "the definition is now `async def charge(…)`, was `def charge(…)`")]),
        ("def ", "@cache\ndef ", [("signature", "the decorator `@cache` is new")]),
        ('"eur"', '"usd"', [("literal", '"eur" is now "usd" in `send(total, "usd")`')]),
        ("< 0", "<= 0", [("condition", "the condition is now `if amount <= 0`, was `if amount < 0`")]),
        ("ValueError", "TypeError", [("error", "now raises `TypeError`, was `ValueError`")]),
        ("    lock()\n", "", [("call", "a call of `lock` is gone: `lock()`")]),
        ("    lock()\n", "    lock()\n    audit(fee)\n", [("call", "has a new call of `audit`: `audit(fee)`")]),
        ("send(", "queue(", [("call", "calls `queue` in place of `send`")]),
        ("return total", "return -total", [("return", "now `return -total`, was `return total`")]),
        (
            "    lock()\n",
            "    if fee:\n        lock()\n",
            [("condition", "`lock()` is now under `if fee`"), ("condition", "the condition `if fee` is new")],
        ),
        (
            '    lock()\n    total = amount + fee\n    send(total, "eur")\n',
            '    total = amount + fee\n    send(total, "eur")\n    lock()\n',
            [("order", '`lock()` now comes after `send(total, "eur")`')],
        ),
        ("amount", "cents", [("name", "`amount` is now called `cents`")]),
        ("fee=3):", "fee=3) -> int:", [("type", "types changed: `def charge(…) -> int`, was `def charge(…)`")]),
        ("in cents", "in euros", [("comment", "comments changed")]),
        ("amount + fee", "(\n        amount + fee\n    )", []),
        ('"eur"', "'eur'", []),
    ],
)
def test_each_kind_of_change_is_said(old, new, expected):
    assert changes("a.py", CHARGE, old, new) == expected


FUNCTIONS = {
    "a.ts": "function f(n: number) {\n  if (n > 3) { return g(n) }\n  return 0\n}\n",
    "a.js": "const f = (n) => {\n  if (n > 3) return g(n);\n  return 0;\n};\n",
    "a.go": "package a\nfunc f(n int) int {\n\tif n > 3 {\n\t\treturn g(n)\n\t}\n\treturn 0\n}\n",
    "A.java": "class A {\n  int f(int n) {\n    if (n > 3) { return g(n); }\n    return 0;\n  }\n}\n",
    "a.rs": "fn f(n: u8) -> u8 {\n    if n > 3 {\n        return g(n);\n    }\n    0\n}\n",
    "a.c": "int f(int n) {\n  if (n > 3)\n    return g(n);\n  return 0;\n}\n",
    "a.cpp": "int A::f(int n) {\n  if (n > 3) { return g(n); }\n  return 0;\n}\n",
    "a.cs": "class A {\n  int F(int n) {\n    if (n > 3) return g(n);\n    return 0;\n  }\n}\n",
    "a.rb": "def f(n)\n  if n > 3\n    return g(n)\n  end\n  0\nend\n",
    "a.php": "<?php\nfunction f($n) {\n  if ($n > 3) { return g($n); }\n  return 0;\n}\n",
    "a.kt": "fun f(n: Int): Int {\n  if (n > 3) { return g(n) }\n  return 0\n}\n",
    "a.swift": "func f(n: Int) -> Int {\n  if n > 3 { return g(n) }\n  return 0\n}\n",
    "a.scala": "def f(n: Int): Int = {\n  if (n > 3) { return g(n) }\n  0\n}\n",
    "a.lua": "function f(n)\n  if n > 3 then\n    return g(n)\n  end\n  return 0\nend\n",
    "a.dart": "int f(int n) {\n  if (n > 3) { return g(n); }\n  return 0;\n}\n",
    "a.zig": "fn f(n: u8) u8 {\n    if (n > 3) {\n        return g(n);\n    }\n    return 0;\n}\n",
    "a.ex": "def f(n) do\n  if n > 3 do\n    return g(n)\n  end\nend\n",
}


@pytest.mark.parametrize("path", FUNCTIONS)
def test_every_language_tells_a_condition_from_a_literal_and_a_return(path):
    kinds = [
        [change.kind for change in changes(path, FUNCTIONS[path], old, new)]
        for old, new in (("> 3", ">= 3"), ("> 3", "> 4"), ("return g(", "return 1 + g("))
    ]

    assert kinds == [["condition"], ["literal"], ["return"]]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.ts", "function f(fee: number = 3) {\n  return fee\n}\n"),
        ("a.kt", "fun f(fee: Int = 3): Int {\n  return fee\n}\n"),
        ("a.rb", "def f(fee = 3)\n  fee\nend\n"),
        ("a.cs", "class A {\n  int F(int fee = 3) { return fee; }\n}\n"),
        ("a.cpp", "int f(int fee = 3) { return fee; }\n"),
        ("a.php", "<?php\nfunction f(int $fee = 3) { return $fee; }\n"),
        ("a.swift", "func f(fee: Int = 3) -> Int {\n  return fee\n}\n"),
    ],
)
def test_a_default_is_known_in_every_language_that_has_them(path, code):
    assert changes(path, code, "3", "4") == [("default", "`fee` now defaults to 4, was 3")]


@pytest.mark.parametrize(
    ("path", "code", "old", "new"),
    [
        ("a.py", "def f(a):\n    b = a\n    return b\n", "(a):\n    b =", "(a: int) -> int:\n    b: int ="),
        ("a.ts", "function f(a) {\n  return a.b\n}\n", "a.b", "a!.b as B"),
        ("a.go", "package a\nfunc f(a interface{}) int {\n\treturn 1\n}\n", "interface{}", "any"),
        ("A.java", "class A {\n  void f(List<B> a) { g(a); }\n}\n", "List<B>", "Collection<B>"),
    ],
)
def test_types_alone_are_no_change_of_behaviour(path, code, old, new):
    assert [change.kind for change in changes(path, code, old, new)] == ["type"]


@pytest.mark.parametrize(
    ("path", "code", "old", "new"),
    [
        ("a.go", 'package a\ntype U struct {\n\tKey string `json:"-"`\n}\n', '"-"', '"key"'),
        ("a.cs", "class A {\n  public decimal Price;\n}\n", "decimal", "double"),
        ("A.java", "class A {\n  void f() { throw new B(); }\n}\n", "B()", "C()"),
        ("a.py", "def f(s):\n    s.write('')\n", "''", "b''"),
        ("a.py", "def f(a, b):\n    return (a + b) * 2\n", "(a + b)", "a + b"),
        ("a.sql", "create unique index i on t (a);\n", "unique ", ""),
        ("a.sh", "set -e\nmake\n", "set -e\n", ""),
    ],
)
def test_what_looks_like_a_type_or_style_may_be_behaviour(path, code, old, new):
    assert any(map(is_change, between(path, code, code.replace(old, new)).pairs))


def test_a_file_with_no_grammar_is_compared_by_lines():
    settings = "pool:\n  size: 10\n  lazy: true\n"

    assert changes("a.yaml", settings, "10", "20") == [("literal", "10 is now 20 in `size: 20`, under `pool`")]
    assert changes("a.conf", settings, "  lazy: true\n", "") == [
        ("lines", "the line `lazy: true` is gone, under `pool`")
    ]


def test_another_function_is_no_renaming():
    found = between("a.py", "def f(a, b):\n    return min(a, b)\n", "def f(a, b):\n    return max(a, b)\n")

    assert (found.renamed, found.replaced) == ((), (("min", "max"),))


def test_a_change_late_in_a_long_line_stays_in_view():
    call = f"def f():\n    g({'argument, ' * 30}old_one)\n"

    assert "new_one.x" in changes("a.py", call, "old_one", "new_one.x")[0].text


def test_strings_are_shown_where_they_differ():
    query = f'q = "SELECT {"column, " * 20}id FROM users WHERE active"\n'

    assert changes("a.py", query, " WHERE active", "")[0].text == (
        '"…olumn, id FROM users WHERE active" is now "…olumn, id FROM users"'
    )
    assert changes("a.py", "gap = ' '\n", "' '", "'  '")[0].text.startswith('" " is now "  "')


def test_code_that_nests_too_deeply_is_compared_by_lines():
    deep = f"x = {'[' * 400}1{']' * 400}\n"

    assert [change.kind for change in changes("a.py", deep, "1", "2")] == ["literal"]


def test_in_a_long_class_only_the_member_that_changed_is_taken_apart():
    methods = "".join(f"    def m{number}(self):\n        g({number})\n        return h()\n" for number in range(30))
    code = f"class A:\n{methods}"

    found = between("a.py", code, code.replace("g(7)", "g(70)"))

    assert sum(pair.old.kind == "member" for pair in found.pairs) == 29
    assert changes("a.py", code, "g(7)", "g(70)") == [("literal", "7 is now 70 in `g(70)`")]
