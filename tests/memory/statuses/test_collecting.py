"""Evidence is kept while an anchor needs it, and a purge reaches all of it."""

import json
import os
import zlib
from contextlib import closing

import apsw
import pytest
from support.damage import chmod, confined
from support.repository import Repo
from support.samples import OTHER, SUBTOTAL, TOTAL

from myc.indexer.sources import content_id
from myc.memory.notes import captures

PRIVATE_CODE = "def unlock(door):\n    return door.open('zebra-crossing-code')\n"


def kept_bytes(repo):
    """Every byte under `.myc/local` but the index, which is made from the files. Compressed values are unpacked."""
    found = []
    for file in (repo.root / ".myc/local").iterdir():
        if file.is_file() and not file.name.startswith("index.db"):
            data = file.read_bytes()
            found.append(data)
            # Deleted rows count too, so every possible start of a compressed value is tried.
            for start in (at for at in range(len(data)) if data[at : at + 2] == b"\x78\x01"):
                found.append(unpacked(data[start : start + 4_000]))
    return b"".join(found)


def unpacked(data):
    try:
        return zlib.decompressobj().decompress(data)
    except zlib.error:
        return b""


def versions(repo):
    with closing(apsw.Connection(str(repo.root / ".myc/local/evidence.db"))) as evidence:
        return {zlib.decompress(data).decode() for (data,) in evidence.execute("SELECT data FROM contents")}


@pytest.fixture
def shop(repo):
    repo.write("a.py", TOTAL)
    repo.commit()
    return repo


def test_a_purge_erases_the_code_from_everything_that_was_kept_for_any_anchor(shop):
    shop.write("door.py", f"{PRIVATE_CODE}\n{OTHER}")
    mistake = shop.remember("A mistake", "unlock")["id"]
    # One of these shares the file, and the other has it in its record of what was uncommitted.
    shop.remember("A neighbour", "describe")
    shop.remember("A bystander", "total")
    shop.write("door.py", f"{PRIVATE_CODE.replace('door', 'gate')}\n{OTHER}")
    shop.json("anchor", "check")
    shop.write("door.py", OTHER)
    shop.json("anchor", "check")
    assert b"zebra" in kept_bytes(shop)
    shop.json("purge", mistake)
    assert b"zebra" not in kept_bytes(shop)
    assert [anchor["status"] for anchor in shop.json("anchor", "check")["anchors"]] == ["fresh", "fresh"]


@pytest.mark.parametrize(("path", "edit"), [("renamed.py", "17"), ("door.py", "18")])
def test_a_purge_finds_the_code_under_another_path_or_after_an_edit(shop, path, edit):
    code = "def unlock(door):\n    code = 'zebra-crossing'\n    door.wait(17)\n    return door.open(code)\n"
    shop.write("door.py", code)
    mistake = shop.remember("A mistake", "unlock")["id"]
    shop.remove("door.py")
    shop.write(path, code.replace("17", edit))
    shop.remember("A bystander", "total")
    shop.remove(path)
    shop.json("purge", mistake)
    assert b"zebra" not in kept_bytes(shop)


@pytest.fixture
def twins(shop):
    """Only the record of what was uncommitted shows that the twin is not where the code went."""
    shop.write_files(f"#- s.py\n{OTHER}\n#- twin.py\n{OTHER}\n#- door.py\n{PRIVATE_CODE}")
    return shop


def test_a_purge_leaves_other_anchors_their_evidence(twins):
    twins.remember("A note", "s.py::describe")
    mistake = twins.remember("A mistake", "unlock")["id"]
    twins.remove("s.py")
    twins.json("purge", mistake)
    assert twins.anchor()["status"] == "gone"


def test_a_closed_task_keeps_its_evidence_for_when_it_is_opened_again(twins):
    task = twins.json("task", "add", "Fix it", "--anchor=s.py::describe")["id"]
    twins.remove("s.py")
    twins.json("close", task)
    assert twins.json("anchor", "check")["anchors"] == []
    twins.json("update", task, "--status=open")
    assert twins.anchor()["status"] == "gone"


def test_purged_code_is_saved_whole_if_it_is_anchored_again(shop):
    shop.write("door.py", f"{PRIVATE_CODE}\n{OTHER}")
    shop.remember("A neighbour", "describe")
    shop.json("purge", shop.remember("A mistake", "unlock")["id"])
    assert versions(shop) == {f"\n\n\n{OTHER}"}
    shop.remember("The right note", "unlock")
    assert versions(shop) == {f"{PRIVATE_CODE}\n{OTHER}"}


def test_a_check_passes_over_an_anchor_that_is_purged_while_it_runs(shop, monkeypatch):
    mistake = shop.remember("A mistake", "total")["id"]
    followed = captures.followed

    def purged_just_after(log, anchors):
        found = followed(log, anchors)
        assert shop.spawn("purge", mistake).code == 0
        return found

    monkeypatch.setattr(captures, "followed", purged_just_after)
    assert shop.json("anchor", "check")["anchors"] == []


@pytest.mark.parametrize("damage", ["header", "value"])
def test_damaged_evidence_starts_afresh_and_the_answer_says_so(shop, damage):
    shop.remember("A note", "total")
    file = shop.root / ".myc/local/evidence.db"
    if damage == "header":
        file.write_bytes(b"ruined" * 999)
    else:
        with closing(apsw.Connection(str(file))) as evidence:
            evidence.execute("UPDATE contents SET data = substr(data, 1, 20)")
    shop.write("a.py", TOTAL.replace(", 2)", ", 3)"))
    answer = shop.json("anchor", "check")
    assert answer["anchors"][0]["status"] == "unverified"
    assert answer["warnings"][0].startswith("evidence.db was damaged, and starts afresh")


def test_a_purge_keeps_a_version_that_another_anchor_holds_the_same_code_of(shop):
    shop.write("door.py", PRIVATE_CODE)
    mistake = shop.remember("A mistake", "unlock")["id"]
    shop.remember("The right note", "unlock")
    shop.json("purge", mistake)
    assert versions(shop) == {PRIVATE_CODE}


def test_a_purge_reaches_every_worktree_or_nothing(shop, tmp_path):
    shop.git("worktree", "add", "-q", str(tmp_path / "side"))
    side = Repo(tmp_path / "side", git=False)
    side.write("door.py", PRIVATE_CODE)
    mistake = side.remember("A mistake", "unlock")["id"]
    side.remove("door.py")
    assert side.anchor()["status"] == "gone"
    chmod("a-w", side.root)
    code, answer = confined(shop, "purge", mistake)
    chmod("u+w", side.root)
    assert (code, answer["error"]["code"]) == (3, "cannot_purge") and shop.json("show", mistake)
    shop.json("purge", mistake)
    assert b"zebra" not in kept_bytes(side) + kept_bytes(shop)


@pytest.mark.parametrize("ending", [("retract",), ("anchor", "rm")])
def test_evidence_is_collected_once_no_anchor_needs_it(shop, ending):
    shop.remember("Stays", "total")
    shop.write("door.py", PRIVATE_CODE)
    shop.write("big.txt", os.urandom(200_000).hex())
    note = shop.remember("Goes", "unlock")["id"]
    shop.json("anchor", "check")
    assert len(versions(shop)) == 3
    shop.json(*ending, note)
    shop.json("anchor", "check")
    assert versions(shop) == {TOTAL} and (shop.root / ".myc/local/evidence.db").stat().st_size < 100_000


def test_a_note_that_is_refused_leaves_no_evidence(shop):
    shop.write("door.py", PRIVATE_CODE)
    shop.error("remember", "A note", "--anchor=unlock", "--anchor=no_such_name")
    assert not (shop.root / ".myc/local/evidence.db").exists() or versions(shop) == set()


def test_the_evidence_that_0_1_0_kept_is_taken_over(shop):
    """Only the sighting can lead from the confirmed code to today's, and only the baseline rules out the copy."""
    shop.write("copy.py", SUBTOTAL)
    anchor = shop.remember("A note", "total")["anchors"][0]["id"]
    local = shop.root / ".myc/local"
    (local / "evidence.db").rename(local / "archive.db")
    seen = OTHER.encode()
    with closing(apsw.Connection(str(local / "archive.db"))) as archive:
        archive.execute("DROP TABLE sightings; ALTER TABLE contents RENAME is_only_sighted TO for_now")
        archive.execute("ALTER TABLE contents DROP is_redacted")
        archive.execute("INSERT INTO contents VALUES (?, TRUE, ?)", (content_id(seen), zlib.compress(seen)))
    for file in local.glob("places.db*"):
        file.unlink()
    with closing(apsw.Connection(str(local / "places.db"))) as places:
        places.execute("CREATE TABLE state (cut); INSERT INTO state VALUES (''); PRAGMA user_version = 6")
        sighting = json.dumps([["b.py", 1, 2, "describe"], content_id(seen)])
        places.execute("CREATE TABLE places AS SELECT ? AS anchor, ? AS sighting", (anchor, sighting))
    shop.remove("a.py")
    shop.write("b.py", f"import os\n{OTHER}")
    assert (shop.anchor()["path"], shop.anchor()["start"]) == ("b.py", 2)
    assert not list(local.glob("archive.db*"))
