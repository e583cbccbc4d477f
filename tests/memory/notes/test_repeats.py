import json
import sqlite3
import subprocess
from contextlib import ExitStack, closing

import pytest
from support.repository import MYC

from myc.memory.api import Repository
from myc.memory.notes.repeats import plain
from myc.memory.notes.writing import Draft
from myc.memory.service import notes
from myc.memory.service.request import Request

TEXT = "Invoices are numbered per year"
CODE = "def number(year, width=3):\n    return f'{year}-{next_in(year):0{width}}'\n\n\ndef void(invoice):\n    pass\n"


@pytest.fixture
def shop(repo):
    repo.write("a.py", CODE)
    repo.commit()
    return repo


def ids(repo):
    return [note["id"] for note in repo.json("notes")["notes"]]


def batch(repo, *rows):
    (file := repo.root.with_name("batch.jsonl")).write_text("\n".join(map(json.dumps, rows)))
    return repo.json("remember", "--batch", str(file))


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Use a, b and c", " use A,b\n and\u00a0c!! ", True),
        ("Straße café", "STRASSE cafe\u0301.", True),
        ("按年编号。", "按年编号", True),
        ("Written in C++", "Written in C", False),
        ("Run rm -r /tmp", "Run rm -r / tmp", False),
        ("It is 1.5", "It is 15", False),
        ("?", "!", False),
        ("The field separator is ;", "The field separator is ,", False),
        ("The field separator is ;", "The field separator is", False),
        ("Run it from .", "Run it from ..", False),
        ("Run it from ../.", "Run it from ../..", False),
        ("Pass sep=;", "Pass sep=,", False),
        ("Call `total()`.", "Call `total()`", True),
        ("यह धीमा है।", "यह धीमा है", True),
    ],
)
def test_what_counts_as_the_same_text(one, other, is_same):
    assert (plain(one) == plain(other)) == is_same


def test_a_repeat_is_merged_and_writes_nothing(shop):
    first = shop.remember(TEXT, "a.py::number", "a.py")
    shop.json("sync")
    shop.write("a.py", CODE)
    again = shop.remember(" invoices are  numbered per year.", "a.py", "a.py:1-2")
    assert (first["merged"], again["merged"], again["id"], again["text"]) == (False, True, first["id"], TEXT)
    assert [anchor["id"] for anchor in again["anchors"]] == [anchor["id"] for anchor in first["anchors"]]
    assert again["warnings"] == [f"This repeats {first['id']}, and was merged into it."]
    assert shop.json("sync")["exported"] == 0


def test_other_anchors_reach_or_privacy_make_another_note(shop):
    ways = [
        (),
        ("--anchor=a.py::number",),
        ("--anchor=a.py::void",),
        ("--anchor=a.py::number", "--anchor=a.py::void"),
        ("--anchor=a.py",),
        ("--private",),
        ("--reach=session", "--session=one"),
        ("--reach=session", "--session=two"),
    ]
    first = [shop.json("remember", TEXT, *way)["id"] for way in ways]
    assert len(set(first)) == len(ways)
    assert [shop.json("remember", TEXT, *way)["id"] for way in ways] == first


def test_a_repeat_adds_its_labels_and_takes_none_away(shop):
    shop.json("remember", TEXT, "--tag=tax", "--priority=1")
    again = shop.json("remember", TEXT, "--tag=law", "--kind=decision")
    assert (again["tags"], again["kind"], again["priority"]) == (["law", "tax"], "decision", 1)
    assert "It now has kind decision and tags law, tax." in again["warnings"][0]
    last = shop.json("remember", TEXT, "--priority=0")
    assert (last["tags"], last["kind"], last["priority"]) == (["law", "tax"], "decision", 0)
    assert shop.error("remember", TEXT, *(f"--tag=t{n}" for n in range(31)))["code"] == "bad_tag"


def test_a_batch_answers_one_row_for_each_line(shop):
    old = shop.remember("Old news")["id"]
    anchored = {"text": TEXT, "anchors": ["a.py::number"]}
    answer = batch(shop, anchored, {"text": "old news"}, {**anchored, "anchors": ["a.py:1-2"], "tags": ["tax"]})
    new, repeated, third = answer["notes"]
    assert [row["merged"] for row in answer["notes"]] == [False, True, True]
    assert (repeated["id"], third["id"], new["tags"], len(third["anchors"])) == (old, new["id"], ["tax"], 1)
    assert [warning[:7] for warning in answer["warnings"]] == ["line 2:", "line 3:"]
    assert ids(shop) == [old, new["id"]]


def test_many_notes_of_one_text_are_told_apart_by_their_files(repo):
    for number in range(25):
        repo.write(f"f{number}.txt", f"line {number}\n")
    rows = [{"text": "Generated", "anchors": [f"f{number}.txt"]} for number in range(25)]
    first = [note["id"] for note in batch(repo, *rows)["notes"]]
    again = batch(repo, *rows)
    assert [note["id"] for note in again["notes"]] == first and len(set(first)) == 25
    assert again["warnings"][-1].startswith("5 more repeat a note")


def test_a_note_that_is_out_of_use_is_not_brought_back(shop):
    retracted = shop.remember(TEXT)["id"]
    shop.json("retract", retracted)
    second = shop.remember(TEXT)
    assert f"{retracted} says the same, and was retracted" in second["warnings"][0]
    older, newer = shop.remember("Totals are cached")["id"], shop.remember("Nothing is kept")["id"]
    shop.json("link", newer, older, "--supersedes")
    third = shop.remember("Totals are cached")
    assert f"{older} says the same, and was superseded" in third["warnings"][0]
    assert ids(shop) == [second["id"], newer, third["id"]]


def test_a_candidate_is_left_for_review(shop):
    from myc.memory.records import Edit

    with Request.open(shop.root) as request:
        request.current.view.write([Edit("note", "n-abcdef", {"text": TEXT, "pending": True}, private=True)])
    stored = shop.remember(TEXT, "a.py::number")
    assert not stored["merged"] and "`myc review reject n-abcdef`" in stored["warnings"][0]


def test_a_repeat_on_changed_code_confirms_the_note(shop):
    first = shop.remember(TEXT, "a.py::number")
    shop.write("a.py", "import os\n\n\n" + CODE.replace("width=3", "width=4"))
    again = shop.remember(TEXT, "a.py::number")
    assert again["id"] == first["id"] and "now confirmed" in again["warnings"][0]
    assert (shop.anchor()["status"], shop.anchor()["id"]) == ("fresh", first["anchors"][0]["id"])


def test_two_writers_at_once_store_one_note(shop):
    shop.remember("Something else", "a.py::void")
    command = [MYC, "remember", TEXT, "--anchor=a.py::number", "--json"]
    writers = [subprocess.Popen(command, cwd=shop.root, stdout=subprocess.PIPE) for _ in range(3)]
    answers = [json.loads(writer.communicate()[0]) for writer in writers]
    assert sorted(answer["merged"] for answer in answers) == [False, True, True]
    assert len(ids(shop)) == 2


def test_a_note_that_arrives_while_the_code_is_captured_is_not_stored_again(shop, monkeypatch):
    from myc.memory.notes.attaching import Attacher

    write, rivals = Attacher.write, []

    def overtaken(*arguments, **options):
        monkeypatch.setattr(Attacher, "write", write)
        rivals.append(shop.remember(TEXT, "a.py::number")["id"])
        return write(*arguments, **options)

    monkeypatch.setattr(Attacher, "write", overtaken)
    with Request.open(shop.root) as request:
        (note,) = notes.remember(request, [Draft(TEXT, ["a.py::number"])])
    assert ids(shop) == rivals == [note.id]


def test_the_api_merges_and_says_so(shop):
    warnings = []
    api = Repository(shop.root, on_warning=warnings.append)
    assert api.remember(TEXT).id == api.remember(TEXT.upper()).id
    assert len(warnings) == 1


def test_a_contradiction_on_the_same_code_is_stored_and_pointed_out(shop):
    old = shop.remember("Numbers have three digits", "a.py::number")["id"]
    shop.write("a.py", f"import os\n\n\n{CODE}")
    assert shop.remember("Numbers have 5 digits", "a.py::void")["similar"] == []
    new = shop.remember("Numbers have 4 digits", "a.py:5")
    assert new["similar"] == [{"id": old, "relation": "contradiction", "text": "Numbers have three digits"}]
    assert f"`myc link {new['id']} {old} --supersedes`" in new["warnings"][0]
    assert len(ids(shop)) == 3


def test_contradictions_are_found_between_folders_globs_and_files(repo):
    repo.write_files("#- db/old/a.sql\nSELECT 1;\n#- db/b.py\nx = 1\n#- web/c.py\ny = 2")
    stored = {}
    overlapping = {
        "db/old/a.sql:1": [],
        "db/": ["db/old/a.sql:1"],
        "**/*.sql": ["db/old/a.sql:1", "db/"],
        "db/b.py": ["db/"],
        "web/": [],
        "db/old/a.sql": ["db/old/a.sql:1", "db/", "**/*.sql"],
    }
    for seconds, (target, others) in enumerate(overlapping.items(), 2):
        note = repo.remember(f"Queries time out after {seconds} seconds", target)
        stored[target] = note["id"]
        assert {each["id"] for each in note["similar"]} == {stored[other] for other in others}, target


def test_notes_without_anchors_are_compared_with_each_other(shop):
    shop.json("remember", "Invoices are not numbered per year", "--reach=session", "--session=other")
    shop.remember("Invoices are never numbered per year", "a.py::number")
    first, second = batch(shop, {"text": TEXT}, {"text": "All invoices get numbered per year"})["notes"]
    assert first["similar"] == []
    assert second["similar"] == [{"id": first["id"], "relation": "near repeat", "text": TEXT}]


def test_a_note_that_two_clones_stored_is_primed_once(shop):
    clone = shop.clone("clone")
    ours, theirs = (repo.remember(TEXT, "a.py::number")["id"] for repo in (shop, clone))
    for repo in (shop, clone):
        repo.json("sync")
        repo.commit()
    clone.git("pull", "-q", "--no-rebase", "--no-edit")
    assert len(clone.json("prime")["notes"]) == 1
    assert clone.remember(TEXT, "a.py::number")["merged"]
    assert clone.json("retract", theirs)["warnings"][0].startswith(f"{ours} says the same")


def test_an_agent_cannot_confirm_by_repeating_where_that_is_reserved(shop):
    shop.remember(TEXT, "a.py::number")
    shop.write(".myc/config.toml", 'confirmations = "people"\n')
    shop.write("a.py", CODE.replace("width=3", "width=4"))
    again = shop.json("remember", TEXT, "--anchor=a.py::number", "--session=agent")
    assert again["merged"] and "until a person confirms it" in again["warnings"][0]
    assert again["status"] == shop.anchor()["status"] == "unverified"


def test_comparing_does_not_wait_for_another_process_that_indexes(shop):
    first = shop.remember("Numbers have 3 digits", "a.py::number")["id"]
    shop.json("anchor", "check")
    shop.write("a.py", f"import os\n{CODE}")
    with ExitStack() as stack:
        for name in ("index.db", "places.db"):
            stack.enter_context(closing(sqlite3.connect(shop.root / ".myc/local" / name))).execute("BEGIN IMMEDIATE")
        assert shop.remember("numbers have 3 digits", "a.py:2-3")["id"] == first
        assert shop.remember("Numbers have 4 digits", "a.py:2-3")["similar"][0]["id"] == first
