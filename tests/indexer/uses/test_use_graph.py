"""What holds for uses in any language: columns, overloads, aliases, odd files, and implementations."""

import json

import pytest
from support.use_cases import check_uses, indexed, target

from myc.indexer.overlay import OverlayIndex
from myc.indexer.uses import parses
from myc.indexer.uses.graph import UseGraph

LIMITS = "#- limits.py\nMOST = 3\ndef clamp(n): return n\n"
OVERLOADS = """
    #- Till.java
    class Till {
        Till(int cents) {}
        Till(String text) {}
        static int ring(int cents) { return 0; }
        static int ring(String text) { return 0; }
        void day() {
            ring(1); ring("a"); Till.ring(Till.ring(2));
            new Till(1); new Till("a");
        }
    }
"""


def places(repo, fixture, name, line=None, **options):
    with indexed(repo, fixture) as index:
        graph = UseGraph(index)
        symbol = next((each for each in index.symbols_named(name) if each.start == line), None)
        uses = graph.uses(symbol or target(index, graph, name), one_overload=bool(line), **options)
        assert graph.problems() == []
        return [(use.path, use.line, use.column, use.kind) for use in uses]


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("Till.ring", None, [(7, 9), (7, 18), (7, 34), (7, 44)]),
        ("Till.ring", 4, [(7, 9), (7, 34), (7, 44)]),
        ("Till.ring", 5, [(7, 18)]),
        ("Till.Till", 2, [(8, 13)]),
        ("Till.Till", 3, [(8, 26)]),
    ],
)
def test_each_call_on_a_line_has_its_own_column_and_overload(repo, name, line, expected):
    assert places(repo, OVERLOADS, name, line) == [("Till.java", *place, "call") for place in expected]


def test_a_class_on_its_line_is_used_by_every_construction(repo):
    fixture = '#- a.kt\nclass Till(n: Int) {\nconstructor(a: String, b: Int)\n}\nval a = Till(1)\nval b = Till("", 1)\n'
    assert places(repo, fixture, "Till", line=1) == [("a.kt", 4, 9, "call"), ("a.kt", 5, 9, "call")]


@pytest.mark.parametrize(
    ("path", "text", "encoding"),
    [
        ("a.py", "from limits import *\r\nprint('é', MOST, clamp(1))\r\n", "utf-8-sig"),
        ("a.py", "from limits import *\nprint('é', MOST, clamp(1))\n", "utf-16"),
        ("a.py", "from limits import *\nprint('é', MOST, clamp(1))\n", "windows-1252"),
        ("tool", "#!/usr/bin/python3\nfrom limits import *; print('é', MOST, clamp(1))\n", "utf-8"),
        ("a.py", "from limits import *\ndef broken(:\n    pass\ndef f():\n    print('é', MOST, clamp(1))\n", "utf-8"),
        (
            "a.ipynb",
            json.dumps(
                {"cells": [{"cell_type": "code", "source": ["from limits import *\n", 'print("é")\nMOST, clamp(1)']}]},
                indent=1,
            ),
            "utf-8",
        ),
    ],
)
def test_a_place_counts_the_characters_of_the_files_own_line(repo, path, text, encoding):
    repo.write(path, text.encode(encoding))
    for name, kind in (("MOST", "read"), ("clamp", "call")):
        ((number, line),) = [each for each in enumerate(text.splitlines(), 1) if name in each[1]]
        assert places(repo, LIMITS, name) == [(path, number, line.index(name) + 1, kind)]


def test_a_component_has_the_columns_of_its_file(repo):
    page = '<template><p title="é">{{ half(MOST) }}</p></template><script>import { MOST, half } from "./a"</script>'
    fixture = f"#- a.js\nexport const MOST = 3;\nexport function half() {{}}\n#- Page.vue\n{page}"
    for name, kind in (("MOST", "read"), ("half", "call")):
        expected = [("Page.vue", 1, page.index(name) + 1, kind), ("Page.vue", 1, page.rindex(name) + 1, "import")]
        assert places(repo, fixture, name) == expected


def test_a_setting_decides_which_files_are_searched(repo):
    repo.write(".myc/config.toml", '[languages]\n"*.task" = "python"\n')
    assert places(repo, f"{LIMITS}#- a.task\nimport limits\nlimits.MOST\n", "MOST") == [("a.task", 2, 8, "read")]


def test_some_uses_count_as_two_kinds(repo):
    fixture = """
        #- a.py
        class Order:
            @property
            def euros(self): return 1
        def rank(order): return 0
        print(Order().euros, key=rank)
    """
    for name, column, usual in (("Order.euros", 15, "call"), ("rank", 26, "read")):
        for kind in (None, "call", "read"):
            assert places(repo, fixture, name, kind=kind) == [("a.py", 5, column, kind or usual)]
        assert places(repo, fixture, name, kind="type") == []


def test_a_function_that_a_library_calls_through_a_member_is_also_read(repo):
    check_uses(repo, "#- a.py\nsaved = make()\nsaved.send(1)  # => read saved\nsaved.delay()  # => read saved\n")


def test_workers_find_what_one_process_finds(repo, monkeypatch):
    readers = "".join(f"#- r{n}.py\nfrom limits import MOST as M\nprint(M, M.real)\n" for n in range(3))
    alone = places(repo, LIMITS + readers, "MOST")
    monkeypatch.setattr(parses, "FEWEST_FILES_FOR_WORKERS", 2)
    assert places(repo, LIMITS + readers, "MOST") == alone and len(alone) == 9


def test_a_file_that_changed_after_it_was_indexed_is_reported(repo):
    with indexed(repo, f"{LIMITS}#- a.py\nfrom limits import MOST\n") as index:
        repo.write("a.py", "import os\nfrom limits import MOST\n")
        graph = UseGraph(index)
        assert graph.uses(target(index, graph, "MOST")) == []
        assert graph.problems() == [("a.py", parses.CHANGED)]


def test_the_uses_of_removed_code_are_found_in_the_index_as_it_was(repo):
    with indexed(repo, "#- a.py\nimport limits\nlimits.MOST\n") as index:
        before = OverlayIndex(index, {"limits.py": "MOST = 3\nprint(MOST)\n"})
        uses = UseGraph(before).reaching(before.symbols_named("MOST"))
        assert [use[:2] for use in uses] == [("a.py", 2), ("limits.py", 2)]


def test_what_a_definition_uses_leaves_out_its_locals(repo):
    fixture = f"{LIMITS}class Box: ...\ndef pack(box: Box, n):\n    return clamp(n) + MOST + len(box)\n"
    with indexed(repo, fixture) as index:
        uses = UseGraph(index).made_by(index.symbols_named("pack")[0])
        assert [(use.kind, use.used) for use in uses] == [("type", "Box"), ("call", "clamp"), ("read", "MOST")]


@pytest.mark.parametrize(
    ("path", "code", "expected"),
    [
        (
            "a.py",
            "class A:\n def f(s): ...\nclass B(A): ...\nclass C(B):\n def f(s): ...\nclass D:\n def f(s): ...",
            {"A": ["B", "C"], "A.f": ["C.f"], "C": []},
        ),
        (
            "a.ts",
            "interface A { f(): void }\ninterface B extends A {}\nclass Base { f() {} }\n"
            "class C extends Base implements B {}",
            {"A": ["B", "C"], "A.f": ["Base.f"]},
        ),
        (
            "A.java",
            "interface A { void f(int n); }\nclass B implements A {\npublic void f(int n) {}\nvoid f() {} }",
            {"A": ["B"], "A.f": ["B.f"]},
        ),
        (
            "a.go",
            "package a\ntype A interface { F(); G() }\ntype B struct{}\nfunc (B) F() {}\nfunc (B) G() {}\n"
            "type C struct{}\nfunc (C) F() {}",
            {"A": ["B"], "A.F": ["B.F"]},
        ),
        (
            "lib.rs",
            "trait A { fn f(&self); }\nstruct B;\nimpl A for B { fn f(&self) {} }\nstruct C;\nimpl C { fn f() {} }",
            {"A": ["B"], "A.f": ["B.f"]},
        ),
        (
            "src/lib.rs",
            "mod b;\nuse b::B;\ntrait A { fn f(&self); }\nimpl A for B { fn f(&self) {} }\n#- src/b.rs\npub struct B;",
            {"A": ["B"], "A.f": ["B.f"]},
        ),
        (
            "a.cs",
            "interface A { int N { get; } }\nclass B : A { public int N => 1; }\nclass C : B {}",
            {"A": ["B", "C"], "A.N": ["B.N"]},
        ),
        (
            "a.cpp",
            "struct A { virtual void f() {} };\nstruct B : A { void f() override; };\nvoid B::f() {}",
            {"A": ["B"], "A.f": ["B.f"]},
        ),
        ("a.kt", "interface A {\nfun f()\n}\nobject B : A {\noverride fun f() {}\n}", {"A": ["B"], "A.f": ["B.f"]}),
        ("a.rb", "module A\ndef f; end\nend\nclass B\ninclude A\ndef f; end\nend", {"A": ["B"], "A.f": ["B.f"]}),
        (
            "a.php",
            "<?php\ninterface A { function f(); }\nclass B implements A { function f() {} }",
            {"A": ["B"], "A.f": ["B.f"]},
        ),
        (
            "a.swift",
            "protocol A { func f() }\nstruct B {}\n#- b.swift\nextension B: A { func f() {} }",
            {"A": ["B"], "A.f": ["B.f"]},
        ),
    ],
)
def test_implementations_are_found_to_any_depth(repo, path, code, expected):
    with indexed(repo, f"#- {path}\n{code}\n") as index:
        graph = UseGraph(index)
        found = {name: graph.implementations(target(index, graph, name)) for name in expected}
        assert {name: [each.qualified_name for each in symbols] for name, symbols in found.items()} == expected


def test_an_overload_is_implemented_only_by_its_like(repo):
    methods = "\nvoid f(int n) {}\nvoid f(String s) {} }\n"
    code = f"class A {{{methods}class B extends A {{{methods}"
    with indexed(repo, f"#- A.java\n{code}\n") as index:
        graph, second = UseGraph(index), index.symbols_named("A.f")[1]
        assert [each.start for each in graph.implementations(second, one_overload=True)] == [6]
        assert [each.start for each in graph.implementations(second)] == [5, 6]
