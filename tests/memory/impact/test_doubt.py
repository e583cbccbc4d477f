"""How `impact` tells a suspect note from one whose code merely changed, and how such a note is settled."""

import pytest

CODE = """\
def label(name):
    return name.title()


def total(items, fee=3):
    return sum(items) + fee
"""


@pytest.fixture
def notes(repo):
    repo.write("cart.py", CODE)
    repo.commit()
    calm = repo.remember("Shown on the receipt", "cart.py::label")["id"]
    suspect = repo.remember("`fee` defaults to 3, and there is no discount", "cart.py::total")["id"]
    repo.write(
        "cart.py", CODE.replace("fee=3", "fee=4").replace("+ fee", "- discount(fee)").replace("(name)", "(name: str)")
    )
    return suspect, calm


def test_suspects_come_first_with_their_change(repo, notes):
    rows = repo.json("impact")["notes"]
    assert [(row["id"], row["suspect"]) for row in rows] == list(zip(notes, (True, False), strict=True))
    assert rows[0]["change"].startswith(rows[0]["anchors"][0]["changes"][0]["text"])
    for form in ("text", "markdown"):
        out = repo.run("impact", "--format", form).out
        assert out.index("suspect: ") < out.index("changed, not ") and "2 notes at risk, 1 suspect." in out
    assert [note["id"] for note in repo.json("notes", "--status=suspect")["notes"]] == [notes[0]]


def test_an_update_can_confirm(repo, notes):
    updated = repo.json("update", notes[0], "--text", "`fee` defaults to 4", "--confirm")
    assert (updated["text"], updated["status"]) == ("`fee` defaults to 4", "fresh")
    assert repo.json("update", notes[1], "--confirm")["status"] == "fresh"
    assert not any(row["suspect"] for row in repo.json("impact")["notes"])
    task = repo.json("task", "add", "Later")["id"]
    assert repo.error("update", task, "--title=Now", "--confirm")["code"] == "usage"


def test_a_fresh_note_is_listed_when_a_constant_that_it_reads_changes(repo):
    repo.write("limits.py", "RETRIES = 3\n")
    repo.write("net.py", "from limits import RETRIES\n\n\ndef fetch(url):\n    return get(url, tries=RETRIES)\n")
    repo.commit()
    note = repo.remember("It tries `RETRIES` times, which is 3", "net.py::fetch")["id"]
    repo.write("limits.py", "RETRIES = 5\n")
    (row,) = repo.json("impact")["notes"]
    assert (row["id"], row["status"], row["suspect"], row["via"]) == (note, "fresh", True, "callee")
    assert "RETRIES" in row["change"]
    repo.write("other.py", "x = 1\n")
    repo.git("add", "other.py")
    assert repo.json("impact", "--staged")["notes"] == []
    repo.commit()
    repo.write("limits.py", "RETRIES = 5\n\n\nPAUSE = 1\n")
    assert repo.json("impact")["notes"] == []


def test_a_fresh_note_is_listed_when_only_its_text_names_what_changed(repo):
    repo.write("limits.py", "MAX_ROWS = 300\n")
    repo.write("net.py", "def fetch(rows):\n    return get(rows)\n")
    repo.commit()
    note = repo.remember("Callers pass at most `MAX_ROWS`, 300", "net.py::fetch")["id"]
    repo.write("limits.py", "MAX_ROWS = 500\n")
    assert [(row["id"], row["suspect"]) for row in repo.json("impact")["notes"]] == [(note, True)]
