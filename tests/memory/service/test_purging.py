"""After a purge, a search of every byte that myc keeps finds nothing of the item."""

import errno
import json
import shlex
import shutil
import zlib
from contextlib import closing

import apsw
import pytest
from support.repository import Repo
from support.samples import OTHER, TOTAL

from myc.memory.service import search
from myc.memory.service.purged_copies import refusing_on_failure
from myc.memory.service.request import Request
from myc.workspace.errors import StorageError
from myc.workspace.root import find_workspace

# Each marker stands in one part of the item, and nowhere else.
MARKERS = ("quokka", "wombat", "numbat", "bilby", "dingo", "galah", "ехидна")
FIRST = 'We decided to use the "quokka" gate because it\'s cheap.\nSee C:\\new\\wombat, или ехидна.'
SECOND = "The numbat door opens at night"
CODE = (
    'def open_dingo(door, pin="galah-4711"):\n    """Feed the dingo first."""\n    return door.open(pin, dingo=True)\n'
)


def kept_bytes(path):
    """With whatever can be decompressed, in deleted rows too."""
    data = path.read_bytes()
    yield data
    for header in (b"\x78\x01", b"\x78\x5e", b"\x78\x9c", b"\x78\xda"):
        start = -1
        while (start := data.find(header, start + 1)) >= 0:
            try:
                yield zlib.decompressobj().decompress(data[start : start + 4_000])
            except zlib.error:
                continue


def holding(*repos, markers=MARKERS):
    """The files, by their path within myc's folders, in which a marker stands in any spelling."""
    needles = [form.encode() for marker in markers for form in (marker, json.dumps(marker)[1:-1])]
    folders = [repo.root / name for repo in repos for name in (".myc", ".git/myc")]
    return {
        path.relative_to(folder).as_posix().removeprefix("local/")
        for folder in folders
        for path in (folder.rglob("*") if folder.is_dir() else ())
        if path.is_file() and any(needle in data.lower() for data in kept_bytes(path) for needle in needles)
    }


def said(text):
    return {"type": "user", "message": {"role": "user", "content": text}}


def ran(command, output):
    """A call's arguments are JSON inside JSON, as some hosts keep them."""
    return {"type": "function_call", "arguments": json.dumps({"command": command}), "output": output}


def hook(repo, event, **payload):
    given = json.dumps({"session_id": "s", "cwd": str(repo.root), **payload})
    return repo.spawn("hook", event, stdin=given.encode()).out


def compact(repo, records):
    transcript = repo.root.with_name("transcript.jsonl")
    transcript.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    hook(repo, "pre-compact", transcript_path=str(transcript))


def episodes(repo):
    """The records of each, shortest first."""
    names = [path.stem for path in (repo.root / ".myc/local/episodes").glob("*.jsonl")]
    return sorted(([*map(json.loads, repo.json("show", name)["text"].splitlines())] for name in names), key=len)


@pytest.fixture
def shop(repo):
    repo.write("a.py", TOTAL)
    repo.commit()
    return repo


def test_nothing_of_a_note_is_left_in_any_worktree(shop, tmp_path, model):
    shop.git("worktree", "add", "-q", str(tmp_path / "side"))
    side = Repo(tmp_path / "side", git=False)
    for repo in (shop, side):
        repo.write("door.py", f"{CODE}\n\n{OTHER}")
    shop.write("scratch.md", f"{SECOND}\n")
    kept = shop.remember("Totals are rounded", "total")["id"]
    note = shop.json("remember", FIRST, "--anchor=open_dingo", "--tag=bilby")["id"]
    first_shown = shop.run("show", note).out
    shop.json("update", note, "--text", SECOND)
    numbered = "".join(f"{number:6}→{line}\n" for number, line in enumerate(CODE.splitlines(), 1))
    records = [
        said("Hello, and the rest stays."),
        said(FIRST),
        ran(f"myc remember {shlex.quote(FIRST)} --tag bilby", first_shown),
        ran("cat -n door.py", numbered),
        ran("myc prime", shop.run("prime").out),
        ran(f"myc show {note} --json", shop.run("show", note, "--json").out),
        said("We decided to keep SQLite because it needs no server."),
    ]
    compact(shop, records[:3])
    for repo in (shop, side):
        compact(repo, records)
        repo.json("map")
        repo.json("models", "embed", "--code")
        repo.json("report")
    local = shop.root / ".myc/local"
    # What a crash, a failure or myc 0.1.0 left behind.
    for name in ("log.partial", "episodes/partial-1", ".myc-report-x", "map.db", "hook-failure.txt", "watch.log"):
        (local / name).write_text(f"ValueError: {FIRST!r}\n")
    with Request.open(shop.root) as server:
        assert search.recall(server, "numbat")
        server.current.words.count('"dingo"')
        side.json("watch", "--detach")
        try:
            for repo in (shop, side):
                repo.write("door.py", OTHER)
            before = {name.split("/")[0].removesuffix("-wal") for name in holding(shop, side)}
            assert before >= {"sessions", "episodes", "report.html", "recovery.jsonl", "log.partial", "watch.log"}
            assert before >= {"store.db", "evidence.db", "index.db", "search.db"}
            answer = json.loads(shop.spawn("purge", note, "--json").out)
            assert holding(shop, side) == set()
        finally:
            side.json("watch", "--stop")
    assert not list(local.glob("vectors-*")) and "report.html was deleted" in " ".join(answer["warnings"])
    short, whole = episodes(shop)
    assert short == whole[:3] and len(whole) == len(records) and (whole[0], whole[-1]) == (records[0], records[-1])
    assert json.loads(whole[2]["arguments"])["command"].startswith("myc remember '**")
    assert "Totals are rounded" in whole[4]["output"] and json.loads(whole[5]["output"])["id"] == note
    assert [row["text"] for row in shop.json("review")["pending"]] == [records[-1]["message"]["content"]]
    for repo in (shop, side):
        packet = hook(repo, "session-start")
        assert all(part in packet for part in ("before compaction", kept, "keep SQLite"))
        assert "***" not in packet and not any(item in packet for item in answer["purged"])
    assert side.json("symbol", "describe") and holding(shop, side) == set()


def test_nothing_of_a_task_is_left(shop):
    task = shop.json("task", "add", "Feed the quokka", "--text", "The wombat has to wait its turn")["id"]
    shop.json("update", task, "--title", "numbat42", "--comment", "Ask the bilby about it")
    shop.json("task", "claim", task)
    compact(shop, [ran(f"myc show {task}", shop.run("show", task).out), said("What about numbat42?")])
    assert any(name.startswith("sessions/") for name in holding(shop))
    shop.json("purge", task)
    assert holding(shop) == set() and episodes(shop)[0][1] == said("What about ********?")
    assert "important notes" not in hook(shop, "session-start")


@pytest.mark.parametrize("word", ["the", "user", "because", "total"])
def test_a_common_word_is_blanked_only_where_it_was_the_note(shop, word):
    note = shop.remember(word)["id"]
    others = [said(f"I like {word} and say so."), ran(f"myc recall 'why {word} is so'", f'No "{word} is".')]
    if word == "because":
        shop.write("README.md", "It is so because it is.\n")
        shop.commit()
    compact(shop, [*others, ran(f'myc remember "{word}"', ""), ran(f"myc remember {word}", f"- {note} [P1] {word}")])
    assert "short or common" in " ".join(shop.json("purge", note)["warnings"])
    stars = "*" * len(word)
    assert episodes(shop) == [
        [*others, ran(f'myc remember "{stars}"', ""), ran(f"myc remember {stars}", f"- {note} [P1] {stars}")]
    ]


def test_what_cannot_be_erased_is_named(shop, tmp_path):
    note, twin = shop.remember(SECOND)["id"], shop.remember(f"{SECOND}, they say")["id"]
    aside = shop.root / ".myc/local/store.db.aside"
    shutil.copy(shop.root / ".myc/local/store.db", aside)
    shop.git("worktree", "add", "-q", str(tmp_path / "side"))
    (tmp_path / "side").rename(tmp_path / "moved")
    outside = tmp_path / "outside.txt"
    outside.write_text(SECOND)
    (shop.root / ".myc/local/watch.log").symlink_to(outside)
    assert shop.error("purge", note, exit_code=3)["code"] == "linked_state"
    (shop.root / ".myc/local/watch.log").unlink()
    warnings = " ".join(shop.json("purge", note)["warnings"])
    assert all(named in warnings for named in (twin, str(aside), str(tmp_path / "side"), "--output"))
    assert outside.read_text() == SECOND and b"numbat" in aside.read_bytes()
    assert shop.json("show", twin)["text"] == f"{SECOND}, they say"


def test_the_first_releases_evidence_is_reached(shop):
    note = shop.remember(SECOND)["id"]
    with closing(apsw.Connection(str(shop.root / ".myc/local/archive.db"))) as archive:
        archive.execute("CREATE TABLE contents (id, for_now, data); CREATE TABLE baselines (id, files)")
        archive.execute("PRAGMA user_version = 1")
        archive.execute("INSERT INTO contents VALUES ('a', FALSE, ?)", [zlib.compress(SECOND.encode())])
    assert "archive.db" in holding(shop)
    shop.json("purge", note)
    assert holding(shop) == set()


# It is put together here, so that no scanner takes this file for a leak.
VALUE = "Xk9mP2vLq8zR" + "4tYw7bNc3dFg"


@pytest.mark.parametrize(
    ("text", "value"),
    [("The staging password is {}", VALUE), ("Paste {} into the box", VALUE), ("Log in with password={}", "swordfish")],
)
def test_the_secret_is_sought_by_itself(shop, text, value):
    other = shop.remember("Totals are rounded")["id"]
    note = shop.json("remember", "--private", f"{text.format(value)} as {other} says")["id"]
    compact(shop, [said(f"here you go: {value}"), said(f"Read {other}")])
    assert holding(shop, markers=[value.lower()]) > {"recovery.jsonl"}
    shop.json("purge", note)
    assert holding(shop, markers=[value.lower()]) == set()
    assert episodes(shop) == [[said(f"here you go: {'*' * len(value)}"), said(f"Read {other}")]]


def test_a_synced_note_loses_only_its_private_edit(shop):
    shared = "Totals are rounded once, at the very end of the checkout."
    note = shop.remember(shared, "total")["id"]
    shop.json("sync")
    shop.commit()
    assert shop.error("purge", note)["code"] == "already_synced"
    shop.json("update", note, "--text", f"{shared} Use password=quokka", "--priority", "1")
    compact(shop, [said(shared), said("It is quokka")])
    assert "[private edit]" in shop.run("show", note).out
    assert f"Erased 1 private operation of {note}" in shop.run("purge", note).out
    assert holding(shop) == set() and episodes(shop) == [[said(shared), said("It is ******")]]
    shown = shop.json("show", note)
    assert (shown["text"], shown["priority"], shown["anchors"][0]["status"]) == (shared, 1, "fresh")
    assert shop.error("purge", note)["code"] == "already_synced" and shop.json("sync")["exported"] == 1


def test_a_synced_task_loses_only_its_private_comment(shop):
    task = shop.json("task", "add", "Open the gate")["id"]
    shop.json("sync")
    shop.json("update", task, "--comment", "Use password=quokka")
    shop.json("update", task, "--comment", "Thanks")
    assert "[private edit]" in shop.run("task", "list").out
    answer = shop.json("purge", task)
    assert (answer["purged"], answer["kept"], answer["operations"]) == ([], task, 1) and holding(shop) == set()
    shown = shop.json("show", task)
    assert [comment["text"] for comment in shown["comments"]] == ["Thanks"] and not shown["private_edit"]


def test_a_synced_note_loses_the_capture_that_was_held_back(shop):
    shop.write("door.py", CODE)
    note = shop.remember("Both matter", "total", "open_dingo")["id"]
    shop.write(".gitignore", "door.py\n")
    assert "stays on this machine" in shop.json("sync")["warnings"][0]
    shop.remove("door.py")
    assert len(shop.json("purge", note)["purged"]) == 1 and holding(shop) == set()
    assert shop.anchor()["status"] == "fresh" and shop.json("sync")["exported"] == 0


def test_an_anchor_keeps_its_shared_capture(shop):
    shop.write("settings.py", "def login():\n    return connect(user, timeout=30)\n")
    shop.commit()
    note = shop.remember("It logs in", "login")["id"]
    shop.json("sync")
    shop.write("settings.py", f'def login():\n    return connect(user, timeout=30, password="{VALUE}")\n')
    shop.json("anchor", "confirm", shop.anchor()["id"])
    compact(shop, [said(f"here you go: {VALUE}")])
    shop.git("checkout", "settings.py")
    assert shop.json("purge", note)["purged"] == [] and holding(shop, markers=[VALUE.lower()]) == set()
    assert shop.anchor()["status"] == "fresh"


def test_a_confirmed_candidate_has_nothing_private_to_lose(shop):
    shop.remember("Totals are rounded")
    compact(shop, [said("We decided to keep SQLite because it needs no server.")])
    (candidate,) = shop.json("review")["pending"]
    shop.json("review", "confirm", candidate["id"], "--yes")
    shop.json("sync")
    assert shop.error("purge", candidate["id"])["code"] == "already_synced"


@pytest.mark.parametrize(
    ("error", "remedy"),
    [
        (apsw.BusyError("database is locked"), "Wait for"),
        (OSError(errno.ENOSPC, "No space left on device"), "Free some"),
        (PermissionError(errno.EACCES, "Permission denied"), "Make it writable"),
    ],
)
def test_a_purge_that_stops_names_the_cause_and_what_is_left(shop, error, remedy):
    with pytest.raises(StorageError) as raised, refusing_on_failure(find_workspace(str(shop.root))):
        raise error
    assert all(part in raised.value.message for part in (str(error), remedy, "still stored", "erased already"))


def test_a_note_made_from_a_passage_leaves_nothing_among_the_passages(repo):
    repo.write("cart.py", "def line_total(): pass\n")
    repo.commit()
    repo.write("README.md", "We keep `line_total()` because Zanzibar Quokka threatened a lawsuit.\n")
    note = repo.json("remember", "--private", "--passage", "README.md:1")["id"]
    repo.json("recall", "who threatened a lawsuit")
    repo.remove("README.md")
    repo.json("purge", note)
    files = [file for file in (repo.root / ".myc").rglob("*") if file.is_file()]
    assert [file.name for file in files if b"quokka" in file.read_bytes().lower()] == []
