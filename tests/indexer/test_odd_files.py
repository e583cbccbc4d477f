import os
import threading

import pytest
from support.damage import confined

from myc.grammars import parsing
from myc.indexer.extraction import extractor

BROKEN = {
    "bracket.py": "def before():\n    x = foo([1, 2\n    return x\n\ndef after():\n    return before()\n",
    "top.py": "x = foo(\n\ndef before():\n    pass\n\ndef after():\n    return before()\n",
    "header.py": "def half(a,\n\ndef before():\n    pass\n\n@cache\ndef after():\n    return before()\n",
    "brace.js": "function before() {\n  if (x) {\n}\n\nfunction after() {\n  return before()\n}\n",
    "call.ts": "function before() {\n  const a = foo([1,\n}\n\nexport function after(): void {\n  before()\n}\n",
}


@pytest.mark.parametrize("path", BROKEN)
def test_definitions_after_a_syntax_error_are_found_and_the_file_is_named(repo, path):
    repo.write(path, BROKEN[path])
    assert [problem["path"] for problem in repo.json("index")["partly_parsed"]] == [path]
    assert [symbol["qualified_name"] for symbol in repo.json("symbol", "after")["symbols"]] == ["after"]
    assert path in repo.run("doctor").out


def test_a_method_after_an_unclosed_bracket_stays_in_its_class(repo):
    repo.write("a.py", "class A:\n    def one(self):\n        x = foo(1,\n\n    def two(self):\n        self.one()\n")
    assert [call["caller"] for call in repo.json("callers", "A.one")["calls"]] == ["A.two"]


def test_a_western_code_page_or_a_byte_order_mark_gives_the_right_names(repo):
    repo.write("a.py", "# coding: latin-1\ndef café(): pass\n".encode("latin-1"))
    repo.write("b.py", "def имя(): pass\n".encode("utf-16"))
    assert repo.json("symbol", "café")["symbols"] and repo.json("symbol", "имя")["symbols"]


def test_a_file_whose_encoding_was_assumed_is_named_until_it_is_saved_as_utf8(repo):
    text = "# coding: koi8-r\ndef имя(): pass\n"
    repo.write("b.py", text.encode("koi8-r"))
    assert "b.py is not UTF-8, and was read as Windows-1252" in repo.json("index")["warnings"][0]
    assert "b.py: not UTF-8" in repo.run("doctor").out
    repo.write("b.py", text.encode())
    assert repo.json("index")["warnings"] == [] and repo.json("symbol", "имя")["symbols"]


@pytest.mark.parametrize("name", [b"caf\xe9.py", b"new\nline.py", b"-dash.py", b"a b*[x]'\".py", b"\x1b[31m.py"])
def test_any_file_name_is_indexed_and_takes_an_anchor(repo, name):
    path = os.fsdecode(name)
    try:
        repo.write(path, "def f():\n    return 1\n")
    except OSError:
        pytest.skip("this file system refuses the name")
    repo.commit()
    repo.remember("note", "f")
    repo.write(path, "def f():\n    return 2\n")
    assert (repo.anchor()["status"], repo.anchor()["path"]) == ("unverified", path)
    assert "\x1b" not in repo.run("symbol", "f").out


@pytest.mark.parametrize("kind", ["repo", "folder"])
def test_links_pipes_and_binaries_are_passed_over(request, kind, tmp_path):
    repo = request.getfixturevalue(kind)
    (tmp_path / "outside.py").write_text("def secret(): pass")
    repo.write_files("#- build/a.py\ndef f(): pass\n#- pipe.py")
    if kind == "repo":
        repo.commit()
    repo.remove("pipe.py")
    os.mkfifo(repo.root / "pipe.py")
    for link, target in (("loop.py", "loop.py"), ("out.py", "../outside.py"), ("round", "."), ("up", "..")):
        (repo.root / link).symlink_to(target)
    repo.write("data.py", bytes(range(256)))
    repo.write("one-line.js", "var a=function(){return 1};" * 35_000)
    summary = repo.json("index")
    assert (summary["files"], summary["symbols"]) == (1, 1)
    assert {problem["path"] for problem in summary["skipped"]} == {
        "data.py",
        "loop.py",
        "one-line.js",
        "out.py",
        "pipe.py",
    }


def test_a_tracked_folder_that_became_a_link_is_not_read_through(repo, tmp_path):
    repo.write("lib/a.py", "def mine(): pass")
    repo.commit()
    (repo.root / "lib").rename(tmp_path / "elsewhere")
    (repo.root / "lib").symlink_to(tmp_path / "elsewhere")
    assert repo.json("symbol", "mine")["symbols"] == []


@pytest.fixture
def frail_parser(monkeypatch):
    """It dies on any text that holds FATAL. Workers are forked, so they have it too."""
    for thread in set(threading.enumerate()) - {threading.current_thread()}:
        thread.join(timeout=10)
        assert not thread.is_alive(), f"an earlier test left {thread.name} running, so myc would not fork"
    parse, ourselves = parsing.parse_as_shown, os.getpid()

    def parse_or_die(language, source, *ranges):
        if b"FATAL" in source:
            assert os.getpid() != ourselves, "parsed outside a worker"
            os._exit(1)
        return parse(language, source, *ranges)

    monkeypatch.setattr(parsing, "parse_as_shown", parse_or_die)


@pytest.mark.parametrize("ignored", ["", "bad.py"])
def test_a_file_that_kills_the_parser_is_read_as_text_everywhere(repo, frail_parser, ignored):
    code = "def total(items):\n    return sum(item.price for item in items)\n"
    repo.write_files(f"#- .gitignore\n{ignored}\n#- good.py\n{code}#- bad.py\n{code}FATAL = 1")
    repo.commit()
    assert [problem["path"] for problem in repo.json("index")["skipped"]] == ([] if ignored else ["bad.py"])
    assert repo.error("skeleton", "bad.py")["code"] == "unreadable_file"
    repo.remember("note", "bad.py:1-2", "good.py::total")
    # Once the file parses, text is compared with code, which gives the place but cannot prove it unchanged.
    for text, status in ((f"\n{code}FATAL = 2\n", "fresh"), (f"\n{code}", "unverified")):
        repo.write("bad.py", text.encode())
        anchors = repo.json("anchor", "check")["anchors"]
        assert [(anchor["status"], anchor["start"]) for anchor in anchors] == [(status, 2), ("fresh", 1)]


def test_an_old_version_that_kills_the_parser_is_read_as_text_though_the_index_never_met_it(repo, frail_parser):
    repo.write("a.py", "def total(items):\n    return sum(items)\nFATAL = 1\n")
    repo.commit()
    repo.remember("note", "a.py:1-2")
    repo.write("a.py", "def total(items):\n    return sum(items)\n")
    repo.git("clean", "-xfdq")
    assert (repo.anchor()["start"], repo.anchor()["end"]) == (1, 2)


def test_an_excerpt_that_kills_the_parser_is_read_as_text(repo, request):
    text = "function total(items)\n  sum(items) * FATAL\nend\nrate = 2\n"
    repo.write("a.jl", text)
    repo.remember("note", "total")
    for archive in repo.root.glob(".myc/local/evidence.db*"):
        archive.unlink()
    request.getfixturevalue("frail_parser")
    repo.write("a.jl", text.replace("FATAL", "2"))
    assert (repo.anchor()["status"], repo.anchor()["start"]) == ("unverified", 1)


def test_text_that_a_general_grammar_fails_on_costs_only_its_file(repo):
    repo.write("bad.pl", '"${' * 400)
    repo.write("good.pl", "sub total { 2 }\n")
    # In a process of its own, since pytest would print the stack of the worker that dies.
    assert repo.spawn("remember", "note", "--anchor=bad.pl:1", "--anchor=total").code == 0
    assert [anchor["status"] for anchor in repo.json("anchor", "check")["anchors"]] == ["fresh", "fresh"]


def test_a_bug_in_extraction_costs_one_file(repo, monkeypatch):
    extract = extractor.extract
    monkeypatch.setattr(extractor, "extract", lambda *given: {}["odd"] if b"odd" in given[1] else extract(*given))
    repo.write_files("#- a.py\ndef plain(): pass\n#- b.py\ndef odd(): pass")
    summary = repo.json("index")
    assert summary["symbols"] == 1 and "KeyError" in summary["skipped"][0]["reason"]


@pytest.mark.parametrize("depth", [60, 100])
def test_definitions_past_the_nesting_limit_are_not_dropped_silently(repo, depth):
    repo.write("a.js", "".join(f"function f{level}() {{\n" for level in range(depth)) + "}\n" * depth)
    reasons = [problem["reason"] for problem in repo.json("index")["partly_parsed"]]
    assert reasons == ["definition nested over 60 deep at line 61"] * (depth > 60)


@pytest.mark.parametrize("kind", ["repo", "folder"])
def test_a_folder_that_cannot_be_read_is_named(request, kind):
    repo = request.getfixturevalue(kind)
    repo.write("shut/a.py", "def f(): pass")
    (repo.root / "shut").chmod(0)
    skipped = confined(repo, "index")[1]["skipped"]
    warnings = confined(repo, "symbol", "f")[1]["warnings"]
    (repo.root / "shut").chmod(0o755)
    assert skipped == [{"path": "shut/", "reason": "a folder that cannot be read"}] and "shut/" in warnings[0]
    assert repo.json("index")["skipped"] == []
