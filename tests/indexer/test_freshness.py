"""An updated index equals a rebuilt one, whatever happened to the files."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.repository import Repo

import myc.indexer
from myc.indexer.index import Index
from myc.workspace.root import find_workspace

PATHS = ["a.py", "b.py", "pkg/__init__.py", "pkg/c.py", "gen/d.py", "web/e.ts", "web/f.js", "notes.md"]
LINES = [
    *("def f():\n    g()", "def g():\n    pass", "from a import f", "from pkg import g as f", "from .c import *"),
    *("class A:\n    def m(self):\n        self.n()", "class B(A):\n    def n(self):\n        f()", "x = f(["),
    *("export function f() { g() }", "import { f as g } from './e'", "f()"),
]


def contents(repo, *, full):
    index = Index(find_workspace(repo.root))
    index.refresh(full=full)
    tables = (
        "SELECT path, family, content, problem FROM files",
        "SELECT path, data FROM summaries LEFT JOIN files ON id = file",
        "SELECT path, name FROM mentions LEFT JOIN files ON id = file",
        "SELECT path, position, qualified_name, kind, start, end FROM symbols LEFT JOIN files ON id = file",
    )
    rows = [set(index.database.rows(sql)) for sql in tables]
    index.close()
    return rows


def disturb(repo, chance):
    path, other = chance.sample(PATHS, 2)
    file = repo.root / path
    match chance.choice(["write"] * 4 + ["append", "rename", "delete", "switch", "ignore", "binary", "link"]):
        case "append" if file.is_file():
            repo.write(path, file.read_bytes() + chance.choice(LINES).encode() + b"\n")
        case "rename" if file.exists():
            os.renames(file, repo.root / other)
        case "delete":
            file.unlink(missing_ok=True)
        case "switch":
            repo.commit()
            repo.git("switch", "-q", chance.choice(["main", "one", "two"]))
        case "ignore":
            repo.write(chance.choice([".gitignore", ".mycignore"]), chance.choice(["", "gen/\n", "*.js\n"]))
        case "link" if not os.path.lexists(repo.root / "link.py"):
            (repo.root / "link.py").symlink_to(path)
        case action:
            text = "\n".join(chance.choices(LINES, k=chance.randint(0, 4))) + "\n"
            repo.write(path, b"\0\1\2" if action == "binary" else text)


@pytest.mark.parametrize("seed", range(4))
def test_an_updated_index_equals_a_rebuilt_one(repo, seed):
    chance = random.Random(seed)
    repo.commit()
    repo.git("branch", "one")
    repo.git("branch", "two")
    for _ in range(5):
        for _ in range(8):
            disturb(repo, chance)
            updated = contents(repo, full=False)
        assert updated == contents(repo, full=True)


def callers(repo, target):
    return [(call["path"], call["confidence"]) for call in repo.json("callers", target)["calls"]]


def test_repointing_a_re_export_moves_callers_in_untouched_files(repo):
    repo.write_files("#- p/a.py\ndef f(): pass\n#- p/b.py\ndef f(): pass\n#- use.py\nfrom p import f\nf()")
    for module, other in ("ab", "ba", "ab"):
        repo.write("p/__init__.py", f"from .{module} import f")
        assert (callers(repo, f"p/{module}.py::f"), callers(repo, f"p/{other}.py::f")) == ([("use.py", "resolved")], [])


def test_a_new_override_takes_callers_in_untouched_files(repo):
    repo.write_files("#- a.py\nclass A:\n    def m(self): pass\n#- use.py\nfrom b import B\nB().m()")
    repo.write("b.py", "from a import A\nclass B(A): pass")
    assert callers(repo, "A.m") == [("use.py", "resolved")]
    repo.write("b.py", "from a import A\nclass B(A):\n    def m(self): pass")
    assert (callers(repo, "A.m"), callers(repo, "B.m")) == ([], [("use.py", "resolved")])


def test_an_edit_that_keeps_size_and_time_is_seen(repo):
    repo.write("a.py", "def one(): pass")
    before = (repo.root / "a.py").stat()
    repo.json("index")
    repo.write("a.py", "def two(): pass")
    os.utime(repo.root / "a.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert repo.json("symbol", "two")["symbols"]


def test_the_repository_can_be_renamed(repo):
    repo.write("a.py", "def f(): pass")
    repo.remember("note", "f")
    renamed = Repo(repo.root.rename(repo.root.with_name("renamed")), git=False)
    assert renamed.json("index")["parsed"] == 0 and renamed.anchor()["status"] == "fresh"


def test_other_extraction_code_rebuilds_the_index(repo):
    repo.write("a.py", "def f(): pass")
    repo.json("index")
    index = Index(find_workspace(repo.root))
    index.database.run("UPDATE made_from SET sources = json_set(sources, '$.code', 'other')")
    index.close()
    assert repo.json("index")["parsed"] == 1


def test_nested_checkouts_have_their_own_index_and_say_so(repo, tmp_path):
    library = Repo(tmp_path / "library")
    library.write("lib.py", "def inner(): pass")
    library.commit()
    repo.write("a.py", "def outer(): pass")
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(library.root), "sub")
    repo.commit()
    repo.git("worktree", "add", "-q", "--detach", "trees/side")
    side, sub = Repo(repo.root / "trees/side", git=False), Repo(repo.root / "sub", git=False)
    side.write("a.py", "def only_there(): pass")
    assert [problem["path"] for problem in repo.json("index")["skipped"]] == ["sub/", "trees/side/"]
    assert repo.json("symbol", "only_there")["symbols"] == side.json("symbol", "outer")["symbols"] == []
    note = sub.remember("in the submodule", "inner")["id"]
    sub.git("worktree", "add", "-q", "--detach", str(tmp_path / "sub-side"))
    assert Repo(tmp_path / "sub-side", git=False).anchor()["note"] == note
    assert repo.json("notes")["notes"] == []


def test_a_worktrees_notes_outlive_it_even_in_a_bare_repository(repo, tmp_path):
    repo.write("a.py", "def f(): pass")
    repo.commit()
    bare = repo.clone("bare.git", "--bare", "--depth=1")
    for name in ("one", "two"):
        bare.git("worktree", "add", "-q", "--detach", str(tmp_path / name))
    note = Repo(tmp_path / "one", git=False).remember("note", "f")["id"]
    bare.git("worktree", "remove", str(tmp_path / "one"))
    assert Repo(tmp_path / "two", git=False).anchor()["note"] == note


def test_a_repository_in_the_home_folder_does_not_claim_the_projects_below(monkeypatch, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert Repo(tmp_path / "project", git=False).error("notes", exit_code=3)["code"] == "no_workspace"


def test_two_installs_of_one_version_share_the_index_and_the_statuses(repo, tmp_path):
    repo.write("a.py", "def f():\n    return 1\n")
    repo.remember("note", "f")
    repo.anchor()
    # The copies have the same content, but other paths, times and inodes.
    shutil.copytree(Path(myc.indexer.__file__).parents[1], tmp_path / "other/myc", copy_function=shutil.copyfile)
    script = """if True:
        import myc.indexer
        from myc.memory.service import code
        from myc.memory.service.request import Request
        with Request.open() as request:
            print(myc.indexer.__file__, code.index(request).parsed, len(request.current.statuses.catch_up()))
    """

    def in_the_other_install():
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "other")}
        path, *work = subprocess.check_output([sys.executable, "-c", script], cwd=repo.root, env=environment).split()
        assert path.startswith(bytes(tmp_path / "other"))
        return tuple(map(int, work))

    assert in_the_other_install() == (0, 0) and repo.json("index")["parsed"] == 0
    with open(tmp_path / "other/myc/grammars/python/definitions.scm", "a") as query:
        query.write("; Another version.\n")
    assert in_the_other_install() == (1, 1)
