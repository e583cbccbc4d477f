"""What counts as the same code, and the one-token twins that do not."""

import pytest

from myc.anchors.core.document import Document, Span
from myc.anchors.core.equivalence import is_same_code

SAME = [
    ("py", "def f(a):\n    return g(a, 1)", "def f(a):\n  # why\n  return g(\n    a,\n    1,\n  )"),
    ("py", "def f():\n    'Old.'\n    return 1", 'def f():\n    """New\n    words."""\n    return 1'),
    ("py", "def f():\n    return 'it\\'s', u'x'", 'def f():\n    return ("it\'s", "x")'),
    ("py", "def f(a, b):\n    return (a * b) + (1)", "def f(a, b):\n    return a * b + 1;"),
    ("py", "def f(a):\n    if (a and\n        b): return", "def f(a):\n    if a and \\\n  b:\n        return"),
    ("py", "def f(a):\n    x = a.x\n    return g(x=x), f'{x}'", "def f(a):\n    y = a.x\n    return g(x=y), f'{y}'"),
    ("py", "def f(a):\n    for i, j in a:\n        g(i, j)", "def f(a):\n    for (k, v) in a:\n        g(k, v)"),
    ("py", "def f(a):\n    return [i for i in a]", "def f(a):\n    return [item for item in a]"),
    ("py", "def f():\n    with g() as h:\n        h.x()", "def f():\n    with (g() as out):\n        out.x()"),
    ("py", "def f(n):\n    return f(n - 1)", "def g(n):\n    return g(n - 1)"),
    ("py", "class A():\n    x = 1", "class A:\n    x = 1"),
    ("py", "def f():\n    from a import b, c", "def f():\n    from a import (\n        b,\n        c,\n    )"),
    ("js", "function f(a) { return g('x', a); }", 'export function f(a) {\n  return g("x", a,)\n}'),
    ("js", "function f() { return 1 }", "export default function f() { return (1); };"),
    ("js", "const f = a => ({ 'k': a })", "const f = (a) => ({ k: a, });"),
    ("js", "function f() { const a = g(); return { a } }", "function f() { const b = g(); return { a: b } }"),
    ("js", "function f(o) { const { a } = o; return a }", "function f(o) { const { a: b } = o; return b }"),
    ("js", "function f() { try { g() } catch (e) { h(e) } }", "function f() { try { g() } catch (x) { h(x) } }"),
    ("tsx", "const A = () => <p a='b'>x y</p>", 'const A = () => (\n  <p a="b">\n    x y\n  </p>\n)'),
    ("ts", "interface A { a: 1, b: 2 }", "export interface A {\n  a: 1;\n  b: 2;\n}"),
    ("ts", "type A = 'a' | 'b'", "type A =\n  | 'a'\n  | 'b';"),
    (
        "java",
        "class A { int f() { int a = 1; return a; } }",
        "class A {\n int f() { /* c */ int b = (1); return b; } }",
    ),
    ("md", "Some words\nhere.", "Some\nwords here."),
    ("yaml", "a:\n  b: 1", "  a:\n    b: 1  "),
]
DIFFERENT = [
    ("py", "def f(a):\n    return a", "def f(b):\n    return b"),
    ("py", "def f(a):\n    a = 1\n    return a", "def f(b):\n    b = 1\n    return b"),
    ("py", "def f(a: int):\n    pass", "def f(a: str):\n    pass"),
    ("py", "def f():\n    return 1", "def f():\n    return 2"),
    ("py", "def f():\n    return 'a b'", "def f():\n    return 'a  b'"),
    ("py", "def f():\n    return 'a'", "def f():\n    return b'a'"),
    ("py", "def f():\n    return '\\n'", "def f():\n    return r'\\n'"),
    ("py", "def f():\n    return '{a}'", "def f():\n    return f'{a}'"),
    ("py", "def f():\n    return f'{a:>3}'", "def f():\n    return f'{a:>4}'"),
    ("py", "def f():\n    return f'{a=}'", "def f():\n    return f'{a}'"),
    ("py", "def f():\n    return '# a'", "def f():\n    return '# b'"),
    ("py", "def f(a):\n    return a < 1", "def f(a):\n    return a <= 1"),
    ("py", "def f(a):\n    return (a + 1) * 2", "def f(a):\n    return a + 1 * 2"),
    ("py", "def f(a):\n    return (a,)", "def f(a):\n    return (a)"),
    ("py", "def f(a):\n    return b[a,]", "def f(a):\n    return b[a]"),
    ("py", "def f(a):\n    return g((a, b))", "def f(a):\n    return g(a, b)"),
    ("py", "def f(a):\n    return g(a)", "def f(a):\n    return h(a)"),
    ("py", "def f(a):\n    if a:\n        g()\n    h()", "def f(a):\n    if a:\n        g()\n        h()"),
    ("py", "def f():\n    a = 1\n    b = 2\n    return a", "def f():\n    a = 1\n    b = 2\n    return b"),
    ("py", "def f():\n    a = 1\n    return a + b", "def f():\n    b = 1\n    return b + b"),
    ("py", "def f():\n    global a, b\n    a = 1", "def f():\n    global a, b\n    b = 1"),
    ("py", "def f():\n    a = 1\n    return g(a=a)", "def f():\n    b = 1\n    return g(b=b)"),
    ("py", "def f(s):\n    s.a = 1", "def f(s):\n    s.b = 1"),
    ("py", "class A:\n    a = 1", "class A:\n    b = 1"),
    ("py", "def get(x):\n    return x.get()", "def put(x):\n    return x.put()"),
    ("py", "@a\ndef f():\n    pass", "@b\ndef f():\n    pass"),
    ("py", "def f():\n    pass", "async def f():\n    pass"),
    ("js", "function f() { const a = 1; return { a } }", "function f() { const b = 1; return { b } }"),
    ("js", "function f() { let a = 1 }", "function f() { const a = 1 }"),
    ("js", "function f() { return g() }", "function f() { return\n g() }"),
    ("js", "function f() { if (a) g() }", "function f() { if (a); g() }"),
    ("js", "function f() { for (;a;) {} }", "function f() { for (a;;) {} }"),
    ("js", "function f() { return a?.b }", "function f() { return a.b }"),
    ("js", "function f() { return /a/g }", "function f() { return /a/i }"),
    ("js", "function f() { return `${a}` }", "function f() { return '${a}' }"),
    ("js", "function f() { return a.default }", "function f() { return a.export }"),
    ("js", "function f() { return [a,,] }", "function f() { return [a] }"),
    ("java", "class A { char f() { return 'a'; } }", 'class A { char f() { return "a"; } }'),
    ("java", "class A { int a; int f() { return a; } }", "class A { int b; int f() { return b; } }"),
    ("yaml", "a:\n  b: 1\n  c: 2", "a:\n  b: 1\nc: 2"),
]


def whole(extension, text):
    document = Document(f"sample.{extension}", text + "\n")
    return Span(document, 1, len(document.lines))


@pytest.mark.parametrize(("extension", "old", "new"), SAME)
def test_style_is_no_change(extension, old, new):
    assert is_same_code(whole(extension, old), whole(extension, new))
    assert is_same_code(whole(extension, new), whole(extension, old))


@pytest.mark.parametrize(("extension", "old", "new"), DIFFERENT)
def test_meaning_is_a_change(extension, old, new):
    assert not is_same_code(whole(extension, old), whole(extension, new))
    assert not is_same_code(whole(extension, new), whole(extension, old))
