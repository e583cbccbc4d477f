import json
import os
import shlex
import subprocess
import sys

import pytest
from support.repository import MYC

from myc.cli import arguments


@pytest.mark.parametrize("name", arguments.COMMANDS)
def test_every_command_has_help_with_an_example_that_parses(repo, name):
    shown = repo.run(*name.split(), "--help")
    assert shown.code == 0 and f"\n  myc {name}" in shown.out
    assert repo.run("help", *name.split()) == shown
    assert name in repo.run("--help").out
    command = arguments.load(name)
    assert all(argument.settings.get("help") for argument in command.arguments)
    for example in command.example.splitlines():
        found, rest = arguments.split_command(shlex.split(example)[1:])
        arguments.parser_for(found, arguments.load(found)).read(rest)


@pytest.mark.parametrize(
    "words", ["--version", "--help", "notes --help", "init", "index", "notes", "prime", "recall x"]
)
def test_json_is_one_object_with_warnings(repo, words):
    assert repo.json(*words.split())["warnings"] == []


@pytest.mark.parametrize("words", ["recal x", "anchor", "anchor chek", "show", "notes --limit 0", "notes --nope"])
def test_bad_usage_exits_with_2_in_both_forms(repo, words):
    assert repo.error(*words.split())["code"] == "usage"
    result = repo.run(*words.split())
    assert (result.code, result.out) == (2, "") and result.err.startswith("myc: ")


@pytest.mark.parametrize("text", ["-x", "--json", "--help", "--version", "--"])
def test_what_follows_two_dashes_is_text(repo, text):
    assert repo.run("remember", "--private", "--", text).out.startswith("Remembered")
    assert json.loads(repo.run("recall", "--json", "--", text).out)["results"][0]["text"] == text


def test_a_dash_reads_the_text_from_standard_input(repo):
    note = json.loads(repo.spawn("remember", "-", "--json", stdin="it's `café`\r\ntwo\n".encode()).out)
    assert note["text"] == "it's `café`\ntwo"
    repo.spawn("update", note["id"], "--text", "-", stdin=b"new")
    assert repo.json("show", note["id"])["text"] == "new"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("remember --batch - <&-", 0),
        ("notes >&-", 0),
        ("show nothing 2>&-", 2),
        pytest.param(
            "notes >/dev/full", 3, marks=pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
        ),
    ],
)
def test_unusable_streams_give_no_traceback(repo, line, code):
    done = subprocess.run(f"{shlex.quote(MYC)} {line}", shell=True, cwd=repo.root, capture_output=True, text=True)
    assert done.returncode == code and "Traceback" not in done.stderr


def test_a_closed_pipe_ends_the_command_quietly(repo):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([MYC, "notes"], cwd=repo.root, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_bug_is_reported_as_one_and_not_as_a_failed_check(repo, monkeypatch):
    monkeypatch.setattr("myc.memory.service.notes.listed", lambda *_: 1 / 0)
    assert repo.error("notes", exit_code=3)["code"] == "internal"


def test_an_id_may_be_cut_short_and_a_note_s_stands_for_its_only_anchor(repo):
    repo.write("a.txt", "one\ntwo\n")
    note = repo.remember("On one", "a.txt:1")
    (anchor,) = note["anchors"]
    assert repo.json("show", anchor["id"][:6]) == repo.json("anchor", "show", note["id"][:6])
    assert repo.json("anchor", "show", note["id"][2:]) == repo.json("show", anchor["id"][2:])
    assert "belong to anchors" in repo.error("retract", anchor["id"])["message"]
    repo.json("anchor", "add", note["id"][:6], "a.txt:2")
    assert anchor["id"] in repo.error("anchor", "confirm", note["id"])["message"]


def test_a_note_cannot_steer_the_terminal(repo):
    note = repo.remember("red \x1b[31m alert")["id"]
    for words in (["notes"], ["prime"], ["recall", "alert"], ["show", note]):
        assert "red \\x1b[31m alert" in repo.run(*words).out


def test_text_is_cut_to_a_budget_and_json_is_whole(repo):
    for number in range(20):
        repo.remember(f"{number} " + "word " * 110)
    assert "left out by the budget. Go on with --offset 14" in repo.run("notes").out
    assert "the first alone is over the budget" in repo.run("notes", "--budget", "100").out
    assert len(repo.json("notes")["notes"]) == 20
    page = repo.json("notes", "--offset", "3", "--limit", "2")
    assert [note["text"][0] for note in page["notes"]] == ["3", "4"] and "--offset 5" in page["warnings"][0]


def test_outside_a_workspace_a_query_creates_nothing(tmp_path):
    done = subprocess.run([MYC, "notes"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 3 and "myc init" in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_query_without_anchors_loads_nothing_heavy(repo):
    repo.remember("light")
    script = "import sys; from myc.cli.main import main; main(['recall', 'light']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=repo.root, capture_output=True, text=True).stdout
    assert "apsw" in loaded.split()
    assert not {"tree_sitter", "rapidfuzz", "pathspec", "multiprocessing", "dataclasses"} & set(loaded.split())


def test_a_cut_list_names_one_offset_to_go_on_from(repo):
    for number in range(5):
        repo.remember(f"{number} is a note long enough to use up the budget")
    limited = repo.run("notes", "--limit=2")
    assert "… 3 more left out by --limit. Go on with --offset 2." in limited.out and limited.err == ""
    both = repo.run("notes", "--limit=3", "--budget=100")
    assert (
        "4 more left out by the budget. Go on with --offset 1" in both.out
        and (both.out + both.err).count("--offset") == 1
    )


def test_a_mistyped_group_still_finds_its_command(repo):
    assert "`myc anchor check`" in repo.error("anchr", "check")["message"]


def test_show_finds_an_anchor_without_its_prefix(repo):
    repo.write("cart.py", "def total(): pass")
    anchor = repo.remember("In cents", "total")["anchors"][0]["id"]
    assert (
        repo.json("show", anchor[2:10])["anchors"][0]["id"]
        == repo.json("show", anchor.upper())["anchors"][0]["id"]
        == anchor
    )
