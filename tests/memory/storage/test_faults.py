"""Kills, full disks, read-only folders, rival writers and damage, with real processes."""

import json
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.damage import chmod, confined, scribble
from support.repository import MYC, Repo
from support.samples import TOTAL

from myc.memory.service.request import Request

WRITER = """
import os, sys
from myc.memory.service.request import Request
from myc.memory.notes.writing import Draft
from myc.memory.service.notes import remember
for count in range(int(sys.argv[1])):
    with Request.open() as request:
        print(remember(request, [Draft(f"note {os.getpid()}_{count}", ["a.py:2"] * (count % 2))])[0].id, flush=True)
"""


@pytest.fixture
def shop(repo):
    repo.write("a.py", TOTAL)
    repo.commit()
    return repo


def note_ids(repo):
    return {note["id"] for note in repo.json("notes")["notes"]}


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGINT])
def test_every_acknowledged_note_survives_a_kill(shop, blow):
    chance = random.Random(blow)
    acknowledged = set()
    for _ in range(5):
        command = [sys.executable, "-c", WRITER, "10000"]
        writer = subprocess.Popen(command, cwd=shop.root, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        acknowledged.update(writer.stdout.readline().strip() for _ in range(3))
        time.sleep(chance.random() / 20)
        writer.send_signal(blow)
        acknowledged.update(writer.communicate()[0].split())
    assert acknowledged <= note_ids(shop)
    assert shop.json("doctor")["healthy"]
    shop.git("clean", "-xfdq")
    assert acknowledged <= note_ids(shop)


def test_no_answer_comes_from_an_index_that_was_killed_half_way(repo):
    for number in range(400):
        repo.write(f"m{number}.py", f"def shared(): pass\n{TOTAL}\n" * 3)
    for pause in (0, 0.1, 0.3):
        indexing = subprocess.Popen([MYC, "index", "--full"], cwd=repo.root, stdout=subprocess.DEVNULL)
        while indexing.poll() is None and not list(repo.root.glob(".myc/local/index.db-wal")):
            time.sleep(0.002)
        time.sleep(pause)
        indexing.kill()
        indexing.wait()
        assert len(repo.json("symbol", "shared")["symbols"]) == 1200


def test_eight_writers_a_watcher_and_readers_at_once(shop):
    def read(count):
        shop.write("b.py", f"def edit_{count}(): pass")
        return shop.spawn(*[("recall", "note"), ("callers", "total"), ("prime",), ("anchor", "check")][count % 4])

    shop.spawn("watch", "--detach")
    try:
        command = [sys.executable, "-c", WRITER, "12"]
        writers = [subprocess.Popen(command, cwd=shop.root, stdout=subprocess.PIPE, text=True) for _ in range(8)]
        with ThreadPoolExecutor(2) as pool:
            assert [result for result in pool.map(read, range(12)) if result.code] == []
        written = {note for writer in writers for note in writer.communicate()[0].split()}
        assert shop.json("watch", "--status")["running"]
    finally:
        shop.spawn("watch", "--stop")
    assert len(written) == 96 and written == note_ids(shop)
    assert len(shop.json("anchor", "check")["anchors"]) == 48


@pytest.mark.parametrize("target", ["a.py:1-5", "a.py::total"])
def test_a_long_index_does_not_hold_up_a_note(shop, target):
    with Request.open(shop.root) as busy, busy.stores.index.database.transaction():
        result = shop.spawn("remember", "note", "--anchor", target)
    assert result.code == 0 and "a.py:1-5 total" in result.out


@pytest.mark.parametrize("busy_store", ["index", "places"])
def test_no_other_write_waits_for_a_long_index_or_a_long_check(shop, busy_store):
    note = shop.remember("note", "total")
    anchor = note["anchors"][0]["id"]
    task = shop.json("task", "add", "task", "--anchor=total")["id"]
    shop.write("a.py", f"{TOTAL.replace(', 2)', ', 3)')}\n\ndef later():\n    return 1\n")
    writes = [
        ("anchor", "add", note["id"], "a.py::later"),
        ("anchor", "confirm", anchor),
        ("update", note["id"], "--text=new"),
        ("anchor", "rm", anchor),
        ("close", task),
    ]
    with Request.open(shop.root) as busy, getattr(busy.stores, busy_store).database.transaction():
        results = [shop.spawn(*words) for words in writes]
    assert [(result.code, result.err) for result in results] == [(0, "")] * len(writes)
    assert (shop.anchor()["symbol"], shop.anchor()["status"]) == ("later", "fresh")


def test_a_full_disk_gives_an_error_and_damages_nothing(shop):
    kept = shop.remember("kept")["id"]
    code, answer = confined(shop, "remember", "word " * 19_000, most_bytes=70_000)
    assert code == 3 and "disk space" in answer["error"]["message"]
    assert note_ids(shop) == {kept} and shop.json("doctor")["healthy"]


def test_a_read_only_checkout_gives_an_error_and_damages_nothing(shop):
    kept = shop.remember("kept")["id"]
    chmod("a-w", shop.root)
    code, answer = confined(shop, "remember", "refused")
    chmod("u+w", shop.root)
    assert code == 3 and "permissions" in answer["error"]["message"]
    assert note_ids(shop) == {kept}


def test_git_clean_loses_no_note(shop):
    notes = {shop.remember("shared", "total")["id"], shop.json("remember", "mine", "--private")["id"]}
    shop.git("clean", "-xfdq")
    restored = shop.json("notes")
    assert {note["id"] for note in restored["notes"]} == notes and "came back" in restored["warnings"][0]
    assert [note["private"] for note in restored["notes"]] == [False, True]
    assert shop.anchor()["status"] == "fresh"


def test_with_git_read_only_the_copy_catches_up_later(shop):
    chmod("a-w", shop.root / ".git")
    code, note = confined(shop, "remember", "note", "--anchor", "total")
    chmod("u+w", shop.root / ".git")
    assert code == 0 and "no recovery copy yet" in note["warnings"][0]
    shop.json("notes")
    shop.git("clean", "-xfdq")
    assert note_ids(shop) == {note["id"]}


def test_a_worktree_that_cannot_reach_the_store_spools_its_notes(shop, tmp_path):
    earlier = shop.remember("from the main checkout")["id"]
    shop.git("worktree", "add", "-q", str(tmp_path / "side"))
    side = Repo(tmp_path / "side", git=False)
    chmod("a-w", shop.root)
    code, note = confined(side, "remember", "from the sandbox", "--anchor", "total")
    _, listed = confined(side, "notes")
    chmod("u+w", shop.root)
    assert code == 0 and "waits in the worktree" in note["warnings"][0]
    assert {row["id"] for row in listed["notes"]} == {earlier, note["id"]} == note_ids(shop)
    shop.git("worktree", "remove", "--force", str(side.root))
    assert note["id"] in note_ids(shop)


def test_purge_reaches_a_sandboxed_worktrees_copy(shop, tmp_path):
    mistake = shop.remember("zebra mistake")["id"]
    shop.git("worktree", "add", "-q", str(tmp_path / "side"))
    side = Repo(tmp_path / "side", git=False)
    chmod("a-w", shop.root)
    _, kept = confined(side, "remember", "from the sandbox")
    chmod("u+w", shop.root)
    spool = side.root / ".myc/local/spool.db"
    sound = spool.read_bytes()
    spool.write_bytes(b"damaged" * 1000)
    assert str(spool) in shop.error("purge", mistake, exit_code=3)["message"] and mistake in note_ids(shop)
    spool.write_bytes(sound)
    shop.json("purge", mistake)
    assert [file for file in side.root.rglob("*") if file.is_file() and b"zebra" in file.read_bytes()] == []
    chmod("a-w", shop.root)
    _, listed = confined(side, "notes")
    chmod("u+w", shop.root)
    assert {row["id"] for row in listed["notes"]} == {kept["id"]} == note_ids(shop)


@pytest.mark.parametrize("name", ["index.db", "places.db"])
def test_a_cache_that_is_damaged_past_its_header_rebuilds_itself(shop, name):
    shop.remember("note", "total")
    shop.anchor()
    scribble(shop.root / ".myc/local" / name)
    answer = shop.json("anchor", "check")
    assert answer["anchors"][0]["status"] == "fresh" and name in answer["warnings"][0]


def test_a_damaged_store_is_never_overwritten_and_the_doctor_shows_the_way_back(shop):
    note = shop.remember("note")["id"]
    store = shop.root / ".myc/local/store.db"
    damaged = scribble(store)
    assert shop.error("remember", "another", exit_code=3)["code"] == "store_damaged"
    diagnosis = shop.run("doctor")
    assert diagnosis.code == 1 and "Move it aside" in diagnosis.out
    assert store.read_bytes() == damaged
    store.rename(store.with_name("old.db"))
    assert note_ids(shop) == {note}


DYING_WRITER = """
import apsw, os, sys
(connection := apsw.Connection(sys.argv[1])).execute(sys.argv[2]).fetchall()
os._exit(0)
"""


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_newer_store_is_left_byte_for_byte(shop, journal):
    shop.remember("note")
    store = shop.root / ".myc/local/store.db"
    upgrade = f"PRAGMA journal_mode = {journal}; PRAGMA user_version = 999"
    subprocess.run([sys.executable, "-c", DYING_WRITER, store, upgrade], check=True)
    before = store.read_bytes()
    for command in (["remember", "another"], ["status"], ["watch"]):
        assert json.loads(shop.spawn(*command, "--json").out)["error"]["code"] == "store_too_new"
    assert shop.run("doctor").code == 1 and store.read_bytes() == before


def test_a_damaged_store_is_left_as_it_is_even_with_writes_waiting_in_its_log(shop):
    shop.remember("note")
    store = shop.root / ".myc/local/store.db"
    subprocess.run([sys.executable, "-c", DYING_WRITER, store, "UPDATE replica SET clock = 9"], check=True)
    damaged = scribble(store)
    assert shop.error("remember", "another", exit_code=3)["code"] == "store_damaged"
    assert store.read_bytes() == damaged


def test_garbage_in_the_recovery_copy_costs_only_its_own_lines(shop):
    note = shop.remember("note")["id"]
    with open(shop.root / ".git/myc/recovery.jsonl", "ab") as copy:
        copy.write(b'\n7\n[[1]]\n{"a": 1}\n\xff[["unfinished')
    shop.git("clean", "-xfdq")
    assert note_ids(shop) == {note}


def test_a_worker_that_crashes_or_hangs_costs_one_item():
    script = """
import os
from myc.workspace.processes import cpu_limit, forked_map
def work(item):
    if item == 3:
        os.abort()
    with cpu_limit(0.05):
        while item == 7:
            pass
    return item
print(list(forked_map(work, range(10), lambda item: None)))
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert printed == "[0, 1, 2, None, 4, 5, 6, None, 8, 9]\n"
