"""One process answers for many callers, from stores that stay open."""

import ast
import re
from pathlib import Path

import pytest
from support.damage import scribble
from support.samples import OTHER, TOTAL

from myc.memory.notes.writing import Draft
from myc.memory.service import anchors, code, notes, search, tasks
from myc.memory.service.paging import Paging
from myc.memory.service.request import Request
from myc.memory.service.stores import Stores
from myc.workspace.environment import Environment
from myc.workspace.errors import InputError
from myc.workspace.root import find_workspace

PROJECT = Path(__file__).parents[3]


@pytest.fixture
def stores(repo):
    repo.write_files(f"#- a.py\n{TOTAL}\n#- sub/a.py\n{OTHER}")
    repo.commit()
    with Stores(find_workspace(str(repo.root))) as opened:
        yield opened


def test_each_request_has_its_own_folder_session_author_and_settings(stores, monkeypatch):
    monkeypatch.setenv("MYC_SESSION", "the process's own")
    root = stores.workspace.root
    ann = Request(stores, f"{root}/sub", environment=Environment({"MYC_SESSION": "ann", "MYC_MODEL": "./none"}, root))
    bob = Request(stores, environment=Environment({"USER": "bob"}, root))
    (note,) = notes.remember(ann, [Draft("Titles are joined", ["a.py:1"], reach="session")])
    assert note.anchors[0].place.path == "sub/a.py"
    assert [len(search.recall(request, "titles").results) for request in (ann, bob)] == [1, 0]
    assert f"{root}/none is not here" in ann.warnings[0] and bob.warnings == []
    assert tasks.claim(bob, tasks.add(ann, "Tidy up").task.id).task.holder == "bob"


def test_a_new_request_sees_what_has_changed_since_the_last(repo, stores):
    notes.remember(Request(stores), [Draft("A note", ["total"])])
    assert anchors.check(Request(stores)).counts["fresh"] == 1
    repo.git("clean", "-xfdq")
    repo.git("mv", "a.py", "b.py")
    later = Request(stores)
    assert anchors.check(later).counts["moved"] == 1 and "came back" in later.warnings[0]
    assert code.symbols(later, "total").rows[0].symbol.path == "b.py"


@pytest.mark.parametrize("paging", [Paging(offset=-1), Paging(limit=0), Paging(budget=99), Paging(offset=10**30)])
def test_bad_paging_is_refused_for_every_front_end(stores, paging):
    with pytest.raises(InputError, match=r"^An? \w+ is "):
        Request(stores, paging=paging)


def test_a_repair_does_not_repeat_the_write_before_it(repo, stores):
    repo.remember("A note", "total")
    repo.anchor()
    scribble(repo.root / ".myc/local/places.db")
    added = repo.json("task", "add", "Once only", "--anchor=total")
    assert "places.db was damaged" in added["warnings"][0] and len(repo.json("task", "list")["tasks"]) == 1


def sources(*folders):
    return [file for folder in folders for file in sorted((PROJECT / folder).rglob("*.py"))]


def test_only_the_service_holds_a_request_or_its_stores():
    """import-linter sees imports. It cannot see a front end reach through a request that it was handed."""
    reaching = [
        f"{file}:{node.lineno}"
        for file in [*sources("cli"), PROJECT / "memory/api.py"]
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Attribute) and node.attr in ("current", "stores")
    ]
    assert reaching == []


def test_nothing_in_memory_or_anchors_reads_the_environment_or_the_current_folder():
    assert [
        file for file in sources("memory", "anchors") if re.search(r"os\.(environ|getenv|getcwd)", file.read_text())
    ] == []
