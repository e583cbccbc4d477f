import json
import random
import subprocess
from contextlib import suppress

import pytest
from support.repository import Repo

from myc.memory.notes.writing import Draft
from myc.memory.records import Edit, Operation
from myc.memory.service import notes
from myc.memory.service import tasks as service
from myc.memory.service.request import Request
from myc.memory.storage.log import operation_from, operations_after
from myc.workspace.errors import InputError


def share(repo):
    synced = repo.json("sync")
    repo.commit()
    return synced


def act(request, chance):
    tasks = [task.id for task in service.listed(request, "all").rows] or ["none"]
    known = [note.id for note in notes.listed(request).rows] or ["none"]
    task, other, word = chance.choice(tasks), chance.choice(tasks), f"word {chance.random()}"
    actions = [
        lambda: service.add(request, word),
        lambda: service.update(request, task, title=word),
        lambda: service.update(request, task, priority=chance.randrange(5), comment=word),
        lambda: service.update(request, task, status=chance.choice(["open", "closed"])),
        lambda: service.update(request, task, parent=other),
        lambda: service.depend(request, task, other, remove=chance.random() < 0.2),
        lambda: service.claim_next(request, holder=word),
        lambda: notes.remember(request, [Draft(word)]),
        lambda: notes.update(request, chance.choice(known), word),
        lambda: notes.link(request, chance.choice(known), chance.choice(known), "supersedes"),
    ]
    with suppress(InputError):
        chance.choice(actions)()


def operations(request):
    return [operation_from(row) for batch in operations_after(request.current.log.database, 0, 1000) for row in batch]


@pytest.mark.parametrize("seed", range(5))
def test_three_replicas_converge_in_any_order(tmp_path, seed):
    chance = random.Random(seed)
    replicas = [Request.open(Repo(tmp_path / name, git=False).root, or_here=True) for name in "abc"]
    for _ in range(120):
        one, other = chance.sample(replicas, 2)
        act(one, chance)
        if chance.random() < 0.4:
            other.current.log.take_in(chance.sample(known := operations(one), len(known) * 3 // 4))
    everything = [operation for replica in replicas for operation in operations(replica)]
    states = []
    for replica in replicas:
        for operation in chance.sample(everything, len(everything)):
            replica.current.log.take_in([operation])
        states.append((service.listed(replica, "all").rows, sorted(note[:4] for note in notes.listed(replica).rows)))
    assert states[0] == states[1] == states[2] and states[0][0]
    tasks = {task.id: task for task in states[0][0]}
    for task in tasks.values():
        chain = [task.id]
        while tasks[chain[-1]].parent not in (None, *chain):
            chain.append(tasks[chain[-1]].parent)
        blockers = [blocker for link in chain for blocker in service.show(replicas[0], link).blocked_by]
        assert task.blocked == any(tasks[blocker].status != "closed" for blocker in blockers)


def test_real_clones_merge_and_rebase(repo):
    repo.write("a.py", "def f():\n    return compute(1)\n")
    note = repo.remember("first", "f")["id"]
    task = repo.json("task", "add", "title")["id"]
    assert share(repo)["exported"] == 3 and share(repo)["exported"] == 0
    ann, bob = repo.clone("ann"), repo.clone("bob")
    bob.git("mv", "a.py", "b.py")
    assert bob.anchor()["status"] == "moved"
    for clone, edit in ((ann, ("--title", "new title")), (bob, ("--priority", "0"))):
        clone.json("update", task, *edit)
        clone.json("update", note, "--text", f"by {clone.root.name}")
        clone.json("ready", "--claim", "--as", clone.root.name)
        share(clone)
    repo.git("pull", "-q", "--no-rebase", str(ann.root))
    bob.git("pull", "-q", "--rebase")
    ann.git("pull", "-q", "--no-rebase", "--no-edit", str(bob.root))
    shown = [clone.json("show", task) for clone in (ann, bob)]
    assert [(row["title"], row["priority"], row["holder"]) for row in shown] == [
        ("new title", 0, shown[0]["holder"])
    ] * 2
    assert [any("lost to" in warning for warning in row["warnings"]) for row in shown] == [
        shown[0]["holder"] == "bob",
        shown[0]["holder"] == "ann",
    ]
    loser = ann if shown[0]["holder"] == "bob" else bob
    assert "lost to" in loser.json("sync")["warnings"][0]
    released = loser.json("task", "release", task, "--as", loser.root.name)
    assert (released["holder"], released["lost_claims"]) == (shown[0]["holder"], [])
    texts = bob.json("show", note)
    assert {texts["text"], *texts["earlier_texts"]} == {"first", "by ann", "by bob"}
    ann.git("checkout", "-q", "HEAD~2")
    assert ann.json("show", task)["priority"] == 0


def test_nothing_private_reaches_git(repo):
    repo.write_files("#- .gitignore\nlocal.py\n#- local.py\nIGNORED_TEXT = 1")
    hidden = repo.json("remember", "PRIVATE_TEXT", "--private")["id"]
    repo.json("remember", "SESSION_TEXT", "--reach", "session", "--session", "s")
    repo.json("link", repo.remember("shared", "local.py:1")["id"], hidden)
    share(repo)
    account, tracked = [path for path in repo.git("ls-files").split() if path.startswith(".myc")]
    assert "_TEXT" not in (repo.root / account).read_text()
    assert [json.loads(line)["fields"]["text"] for line in (repo.root / tracked).read_text().splitlines()] == ["shared"]


def test_purge_erases_every_byte_of_what_was_not_synced(repo):
    synced = repo.remember("kept")["id"]
    share(repo)
    repo.write("a.py", "x = 1")
    repo.json("purge", repo.remember("zebra mistake", "a.py:1")["id"])
    assert [file for file in repo.root.rglob("*") if file.is_file() and b"zebra" in file.read_bytes()] == []
    assert repo.error("purge", synced)["code"] == "already_synced"
    assert repo.json("anchor", "check")["anchors"] == [] and repo.json("prime")["hidden"]["over_budget"] == 0
    repo.git("clean", "-xfdq")
    assert [note["text"] for note in repo.json("notes")["notes"]] == ["kept"]


def test_a_damaged_or_hostile_log_costs_only_its_bad_lines(repo, tmp_path):
    repo.write("a.py", "x = 1")
    repo.remember("good", "a.py:1")
    share(repo)
    (file,) = repo.root.glob(".myc/log/*")
    note, anchor = file.read_text().splitlines()
    (tmp_path / "outside.py").write_text("x = 1")
    (repo.root / "link").symlink_to(tmp_path)
    newer = json.dumps({**json.loads(note), "id": "newer", "version": 99, "fields": {"text": 7}})
    lines = [
        "{cut",
        anchor.replace("a.py", "../outside.py"),
        note.replace('"good"', "7"),
        newer,
        note,
        anchor.replace("a.py", "link/outside.py"),
    ]
    file.write_text("\n".join(lines))
    repo.commit()
    clone = repo.clone("clone")
    answer = clone.json("notes")
    assert [row["text"] for row in answer["notes"]] == ["good"] and clone.anchor()["path"] is None
    assert len(answer["warnings"]) == 4 and "newer myc" in answer["warnings"][-1]


def published(repo):
    return "".join(file.read_text() for file in repo.root.glob(".myc/log/*"))


def test_what_became_private_before_the_sync_stays_here(repo):
    repo.write("local.py", "IGNORED_TEXT = 1")
    shared = repo.remember("shared", "local.py:1")["id"]
    own = repo.json("remember", "SESSION_TEXT", "--reach", "session", "--session", "s")["id"]
    repo.json("link", shared, own)
    repo.json("link", shared, own, "--remove")
    repo.write(".gitignore", "local.py\nlog/\n")
    warnings = " ".join(repo.json("sync")["warnings"])
    assert "now ignored" in warnings and "Git ignores" in warnings
    assert len(published(repo).splitlines()) == 1


def test_damage_that_keeps_a_files_size_is_mended_by_a_sync(repo):
    repo.remember("good")
    share(repo)
    (file,) = repo.root.glob(".myc/log/*")
    file.write_text(file.read_text().replace("{", "?", 1))
    assert repo.json("sync")["exported"] == 1 and "?" not in published(repo)
    assert repo.json("sync") == {"imported": 0, "exported": 0, "facts": 0, "accounts": [], "warnings": []}


@pytest.mark.parametrize(
    "change", [{"clock": 2**52}, {"fields": {"title": "t", "text:x": float("nan")}}, {"version": 9, "fields": "DEEP"}]
)
def test_a_line_cannot_spoil_what_comes_after_it(repo, change):
    repo.json("task", "add", "first")
    share(repo)
    line = json.dumps({**json.loads(published(repo)), "id": "odd", **change})
    repo.write(".myc/log/odd.jsonl", line.replace('"DEEP"', "[" * 500 + "]" * 500))
    assert "odd.jsonl:1 was not read" in repo.json("task", "add", "second")["warnings"][0]
    share(repo)
    assert len(repo.clone("clone").json("ready")["tasks"]) == 2


def test_a_candidate_confirmed_elsewhere_is_no_longer_pending(repo):
    with Request.open(repo.root) as request:
        candidate = {"text": "Use WAL", "pending": True, "source": [None, "user", "claude", "s", "e"]}
        request.current.log.write([Edit("note", "n-abcdef", candidate, private=True)])
        fields = {"text": "Use WAL", "pending": False}
        request.current.log.take_in([Operation("theirs", "other", 0, 1, "", "note", "n-abcdef", fields, False)])
    assert repo.json("review")["pending"] == [] and len(repo.json("notes")["notes"]) == 1


@pytest.mark.parametrize("is_synced_first", [True, False])
def test_a_capture_stays_back_from_every_worktree_and_without_its_file(repo, is_synced_first):
    repo.commit()
    repo.git("worktree", "add", "-q", "../side")
    side = Repo(repo.root.with_name("side"), git=False)
    repo.write("local.py", "IGNORED_TEXT = 1")
    repo.remember("shared", "local.py:1")
    repo.write(".gitignore", "local.py")
    assert "now ignored" in (repo if is_synced_first else side).json("sync")["warnings"][0]
    repo.git("clean", "-xfdq")
    for place in (side, repo):
        place.json("sync")
        assert "shared" in published(place) and "IGNORED_TEXT" not in published(place)
    assert repo.anchor()["status"] == "gone"


def test_two_lines_with_one_id_are_both_kept_and_named(repo):
    note = repo.remember("original")["id"]
    share(repo)
    first = repo.clone("first")
    first.json("notes")
    repo.write(".myc/log/copy.jsonl", published(repo).replace("original", "forged"))
    repo.commit()
    first.git("pull", "-q")
    answers = [clone.json("show", note) for clone in (first, repo.clone("second"))]
    assert answers[0]["text"] == answers[1]["text"] and all(note in answer["warnings"][0] for answer in answers)
    assert {answers[0]["text"], *answers[0]["earlier_texts"]} == {"original", "forged"}
    assert note in first.json("sync")["warnings"][0] and note in first.run("doctor").out


def test_a_line_that_was_edited_in_git_is_not_published_again(repo):
    repo.remember("regrettable")
    share(repo)
    (file,) = repo.root.glob(".myc/log/*")
    file.write_text(file.read_text().replace("regrettable", "removed"))
    repo.commit()
    assert "Both are kept" in repo.json("notes")["warnings"][0]
    assert repo.json("sync") == {"imported": 0, "exported": 0, "facts": 0, "accounts": [], "warnings": []}
    assert [note["text"] for note in repo.json("notes")["notes"]] == ["removed"]


def test_a_sync_warns_before_a_commit_would_delete_the_log(repo):
    repo.remember("note")
    share(repo)
    clone = repo.clone("clone")
    next(clone.root.glob(".myc/log/*")).unlink()
    assert "git restore" in clone.json("sync")["warnings"][0] and len(clone.json("notes")["notes"]) == 1


def test_a_project_that_was_moved_into_a_subfolder_is_named_with_the_way_out(repo, tmp_path):
    repo.write("net.py", "def fetch(client, url):\n    reply = client.get(url, timeout=5)\n    return reply.json()\n")
    repo.remember("slow at night", "fetch")
    share(repo)
    mono = Repo(tmp_path / "mono")
    mono.git("fetch", "-q", str(repo.root), "main")
    mono.git("read-tree", "--prefix=libs/my net/", "-u", "FETCH_HEAD")
    mono.commit()
    for command in (("recall", "night"), ("prime",), ("status",), ("sync",), ("notes",)):
        (warning,) = mono.json(*command)["warnings"]
        assert "libs/my net/.myc/log" in warning
    mono.write(".mycignore", "libs/*/.myc")
    assert mono.json("notes")["warnings"] == []
    mono.remove(".mycignore")
    subprocess.run(warning.split("`")[1], shell=True, cwd=mono.root, check=True)
    listed = mono.json("notes")
    assert [(note["text"], note["status"]) for note in listed["notes"]] == [("slow at night", "moved")]
    assert listed["warnings"] == []
