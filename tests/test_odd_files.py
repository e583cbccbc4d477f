import os

import pytest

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


def test_a_declared_encoding_gives_the_right_names(repo):
    repo.write("a.py", "# coding: latin-1\ndef café(): pass\n".encode("latin-1"))
    repo.write("b.py", "# coding: koi8-r\ndef имя(): pass\n".encode("koi8-r"))
    assert repo.json("symbol", "café")["symbols"] and repo.json("symbol", "имя")["symbols"]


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
