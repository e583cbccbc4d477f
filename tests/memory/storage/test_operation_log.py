import itertools
from concurrent.futures import ThreadPoolExecutor

from support.repository import Repo

from myc.memory.service.request import Request
from myc.memory.storage import tables

CODE = "def total(items):\n    return sum(items)\n"


def operations(repo):
    with Request.open(repo.root) as request:
        items = request.current.log.database.rows("SELECT item FROM operations GROUP BY item ORDER BY min(sequence)")
        return [operation for (item,) in items for operation in request.current.log.history(item)]


def deliver(repo, arrivals):
    with Request.open(repo.root) as request:
        return request.current.log.take_in(arrivals)


def test_replicas_agree_in_whatever_order_operations_arrive(repo):
    repo.write("cart.py", CODE)
    repo.commit()
    note = repo.remember("first", "total")["id"]
    repo.json("update", note, "--text", "second")
    for number, order in enumerate(itertools.permutations(operations(repo))):
        clone = repo.clone(f"clone{number}")
        for operation in order:
            deliver(clone, [operation])
            for row in clone.json("notes")["notes"]:
                assert len(row["anchors"]) == sum(known.entity == "anchor" for known in operations(clone))
        assert deliver(clone, list(order)) == 0
        assert clone.json("show", note) == repo.json("show", note)


def test_concurrent_edits_settle_alike_and_lose_no_text(repo):
    note = repo.remember("base")["id"]
    other = Repo(repo.root.with_name("other"))
    deliver(other, operations(repo))
    repo.json("update", note, "--text", "ours")
    other.json("update", note, "--text", "theirs")
    deliver(other, operations(repo))
    deliver(repo, operations(other))
    shown = repo.json("show", note)
    assert shown == other.json("show", note)
    assert {shown["text"], *shown["earlier_texts"]} == {"base", "ours", "theirs"}


def test_an_operation_from_a_later_myc_is_kept_and_read_after_an_upgrade(repo, monkeypatch):
    note = repo.remember("old")["id"]
    deliver(repo, [operations(repo)[0]._replace(id="later", clock=9, version=2, fields={"text": "new"})])
    assert repo.json("show", note)["text"] == "old"
    monkeypatch.setattr("myc.memory.storage.log.OPERATION_VERSION", 2)
    monkeypatch.setattr(tables, "VERSION", tables.VERSION + 1)
    assert repo.json("recall", "new")["results"][0]["id"] == note


def test_tables_derived_again_give_the_same_answers(repo, monkeypatch):
    repo.write("cart.py", CODE)
    notes = [repo.remember(f"rule {number}", "total") for number in range(4)]
    repo.json("update", notes[0]["id"], "--text", "rule changed")
    repo.json("retract", notes[1]["id"])
    repo.json("anchor", "rm", notes[2]["anchors"][0]["id"])
    before = repo.json("notes"), repo.json("recall", "rule")
    monkeypatch.setattr(tables, "VERSION", tables.VERSION + 1)
    assert (repo.json("notes"), repo.json("recall", "rule")) == before


def test_a_newer_or_damaged_store_is_refused_and_left_alone(repo):
    with Request.open(repo.root) as request:
        request.current.log.database.run("PRAGMA user_version = 999")
    assert repo.error("notes", exit_code=3)["code"] == "store_too_new"
    repo.write(".myc/local/store.db", b"ruined" * 999)
    assert repo.error("notes", exit_code=3)["code"] == "store_damaged"
    assert (repo.root / ".myc/local/store.db").read_bytes() == b"ruined" * 999


def test_first_writers_at_once_all_succeed(repo):
    repo.write("cart.py", CODE)
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda number: repo.spawn("remember", f"{number}", "--anchor", "total"), range(6)))
    assert [result.err for result in results] == [""] * 6
    assert [note["status"] for note in repo.json("notes")["notes"]] == ["fresh"] * 6


def test_worktrees_share_notes_but_not_statuses(repo):
    repo.write("cart.py", CODE)
    repo.commit()
    repo.git("worktree", "add", "-q", "../side")
    side = Repo(repo.root.with_name("side"), git=False)
    side.remember("shared", "total")
    side.remove("cart.py")
    assert (repo.anchor()["status"], side.anchor()["status"]) == ("fresh", "gone")
