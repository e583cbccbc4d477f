import json
import time

import pytest

from myc.memory.notes.writing import Draft
from myc.memory.service import notes
from myc.memory.service.request import Request


def signatures(repo):
    with Request.open(repo.root) as request:
        rows = request.current.log.database.rows("SELECT entity, fields FROM operations ORDER BY sequence")
    return [(entity, json.loads(fields).get("by"), json.loads(fields).get("agent")) for entity, fields in rows]


def test_notes_anchors_and_links_name_their_author(repo, monkeypatch):
    repo.git("config", "user.name", "Ann Lee")
    repo.write("cart.py", "def total():\n    return 3\n")
    first = repo.remember("The total is 3", "total")["id"]
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "one")
    repo.json("link", first, repo.remember("Another")["id"])
    repo.json("task", "add", "A task")
    assert signatures(repo) == [
        ("note", "Ann Lee", None),
        ("anchor", "Ann Lee", None),
        ("note", "Ann Lee", True),
        ("link", "Ann Lee", True),
        ("task", None, None),
    ]


@pytest.mark.parametrize(
    ("configured", "expected"),
    [(None, "login"), ("ann@example.com", "ann"), ("Ann <ann@example.com>", "Ann"), ("Zoë\x1b\nLee", "Zoë Lee")],
)
def test_a_name_is_one_line_and_never_an_address(repo, monkeypatch, configured, expected):
    monkeypatch.setenv("USER", "login")
    if configured:
        repo.git("config", "user.name", configured)
    with Request.open(repo.root, by_agent=True) as request:
        notes.remember(request, [Draft("A note")])
    assert signatures(repo) == [("note", expected, True)]


def test_the_kept_name_follows_gits_settings(repo, monkeypatch, tmp_path):
    included, names = tmp_path / "included", ["Ann", "Bob", "Cy", "Di"]
    repo.git("config", "user.name", "Ann")
    repo.remember("One")
    included.write_text("[user]\nname = Bob\n")
    repo.git("config", "include.path", str(included))
    repo.remember("Two")
    included.write_text("[user]\nname = Cy\n")
    later = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    repo.remember("Three")
    monkeypatch.setenv("GIT_CONFIG_PARAMETERS", "'user.name=Di'")
    repo.remember("Four")
    assert [name for _, name, _ in signatures(repo)] == names
