"""Cycles, long chains, great numbers and odd settings."""

import random

import pytest
from support.language_cases import check_both_directions

from myc.indexer.resolution.calls import CallGraph
from myc.memory.service.request import Request

CYCLES = """
    #- a.py
    from b import *
    from b import ring
    class A(B):
        def up(self):
            self.link = self.link.next()  # may call B.next
            self.next()  # calls B.next
    def ping():
        return pong()  # calls pong
    def use():
        ring()
        ping().next()  # calls ping; may call B.next
    #- b.py
    from a import *
    from a import ring
    class B(A):
        def next(self):
            self.up()  # calls A.up
    def pong():
        return ping()  # calls ping
    #- a.ts
    export * from './b'
    export type Grow<T> = Grow<[T, T]>
    export interface Loop<T extends Loop<T>> extends Loop<T[]> { next(): Loop<[T, T]> }
    #- b.ts
    export * from './a'
    import { missing, Grow, Loop } from './a'
    function use(grow: Grow<string>, loop: Loop<any>) {
      missing()
      grow.next() // may call Loop.next
      loop.next().next().next().next().next().next() // calls Loop.next
    }
    #- tsconfig.json
    {"extends": "./tsconfig.json"}
"""


def callers(repo, target, *options):
    return [
        (call["path"], call["line"], call["confidence"]) for call in repo.json("callers", target, *options)["calls"]
    ]


def write_chains(repo, length):
    """Of re-exports, of bases and of results. Each step is called from `use.py`, a line apiece."""
    repo.write("m0.py", "def f(): ...\nclass C0:\n    def m(self): ...\ndef r0(): return C0()\n")
    for n in range(1, length):
        code = f"from m{n - 1} import f, C{n - 1}, r{n - 1}\nclass C{n}(C{n - 1}): ...\ndef r{n}(): return r{n - 1}()\n"
        repo.write(f"m{n}.py", code)
    repo.write("use.py", "".join(f"import m{n}; m{n}.f(); m{n}.C{n}().m(); m{n}.r{n}().m()\n" for n in range(length)))


def test_cycles(repo):
    check_both_directions(repo, CYCLES)
    assert len(callers(repo, "ping", "--depth", "all")) == 3


def test_a_chain_too_long_to_follow_leaves_a_possible_call(repo):
    write_chains(repo, 300)
    for target in ("f", "C0.m"):
        found = callers(repo, target)
        assert {line for _, line, _ in found} == set(range(1, 301))
        assert ("use.py", 10, "resolved") in found
        assert ("use.py", 300, "possible") in found


def test_answers_do_not_depend_on_earlier_questions(repo):
    repo.write_files(CYCLES)
    write_chains(repo, 40)
    index = Request.open(repo.root).current.index.current()
    symbols = [symbol for path in sorted(index.paths()) for symbol in index.symbols_in(path)]
    questions = [(symbol, direction) for symbol in symbols for direction in ("in", "out")]
    alone = {question: CallGraph(index).calls(*question) for question in questions}
    for seed in range(3):
        random.Random(seed).shuffle(questions)
        graph = CallGraph(index)
        assert {question: graph.calls(*question) for question in questions} == alone
    index.close()


@pytest.mark.parametrize("name", ["a.py", "a.js", "a.ts"])
def test_a_very_long_expression(repo, name):
    start = (
        "class A:\n  def m(self): return self\nA()" if name == "a.py" else "class A {\nm() { return this } }\nnew A()"
    )
    repo.write(name, f"{start}.m()\n" + "x = (y()\n" + ".m()\n" * 600 + ")\n")
    assert len(callers(repo, "A.m")) == 601


def test_three_thousand_references_come_in_pages(repo):
    repo.write("busy.py", "def busy(): ...\n")
    for n in range(30):
        repo.write(f"user{n}.py", "from busy import busy\n" + "busy()\n" * 100)
    whole = callers(repo, "busy")
    assert len(set(whole)) == 3000
    pages = [callers(repo, "busy", "--limit", "1000", "--offset", str(offset)) for offset in (0, 1000, 2000)]
    assert [call for page in pages for call in page] == whole
    shown = repo.run("callers", "busy").out
    assert "--offset" in shown
    assert len(shown.splitlines()) < 1000


def test_a_symbolic_link_makes_no_duplicate(repo):
    repo.write("real.py", "def f(): ...\nf()\n")
    (repo.root / "link.py").symlink_to("real.py")
    assert callers(repo, "f") == [("real.py", 2, "resolved")]


def test_the_callers_of_a_required_name_are_those_of_what_it_names(repo):
    repo.write("f.js", "module.exports = function f() {}\n")
    repo.write("use.js", "const g = require('./f')\ng()\n")
    assert callers(repo, "g") == callers(repo, "f") == [("use.js", 2, "resolved")]


@pytest.mark.parametrize("config", ["", "{", "[]", '{"compilerOptions": {"paths": {"lib/*": 3}}, "extends": {}}'])
def test_an_unreadable_tsconfig_leaves_a_possible_call(repo, config):
    repo.write("tsconfig.json", config)
    repo.write("src/a.ts", "export function f() {}\n")
    repo.write("src/b.ts", "import { f } from 'lib/a'\nf()\n")
    assert callers(repo, "f") == [("src/b.ts", 2, "possible")]


@pytest.mark.parametrize(
    ("manifest", "confidence"),
    [
        ('{"name": "@shop/ui"}'.encode("utf-8-sig"), "resolved"),
        ('{"name": "@shop/ui"}'.encode("utf-16"), "resolved"),
        (b'{"name": "@shop/ui"', "possible"),
    ],
)
def test_manifests_as_editors_leave_them(repo, manifest, confidence):
    repo.write("ui/package.json", manifest)
    repo.write("ui/index.ts", "export function f() {}\n")
    repo.write("b.ts", "import { f } from '@shop/ui'\nf()\n")
    assert callers(repo, "f") == [("b.ts", 2, confidence)]
