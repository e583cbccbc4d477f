"""What is committed travels with its branch."""

import json
import subprocess
from pathlib import Path

import pytest
from support.repository import Repo

from myc.memory.notes import deriving

CODE = "def fetch(client, url):\n    reply = client.get(url, timeout=30)\n    return reply.json()\n"


def share(repo):
    synced = repo.json("sync")
    repo.commit()
    return synced


def texts(repo):
    return sorted(note["text"] for note in repo.json("notes")["notes"])


def away(repo):
    listed = repo.json("notes", "--all-branches")["notes"]
    return {note["text"]: note["branches"] for note in listed if note["branches"] is not None}


@pytest.fixture
def ours(repo):
    """A clone, whose origin has a colleague's unmerged branch that adds, edits and retracts a note."""
    repo.write("net.py", CODE)
    edited, retracted = (repo.remember(text, "fetch")["id"] for text in ("edited", "retracted"))
    share(repo)
    repo.git("checkout", "-qb", "theirs")
    repo.json("link", repo.remember("added at night", "fetch")["id"], edited)
    repo.json("update", edited, "--text", "edited by them")
    repo.json("retract", retracted)
    repo.json("task", "add", "their task")
    share(repo)
    repo.git("checkout", "-q", "main")
    return repo.clone("ours")


ON_MAIN = ["edited", "retracted"]
ON_THEIRS = ["added at night", "edited by them"]


def added(repo):
    return next(
        note["id"] for note in repo.json("notes", "--all-branches")["notes"] if note["text"] == "added at night"
    )


def test_checking_out_a_colleague_s_branch_leaves_main_as_it_was(ours):
    assert texts(ours) == ON_MAIN and ours.json("ready")["tasks"] == []
    ours.git("checkout", "-q", "theirs")
    assert texts(ours) == ON_THEIRS
    ours.git("checkout", "-q", "main")
    assert texts(ours) == ON_MAIN and ours.json("sync")["exported"] == 0
    assert len(ours.json("anchor", "check")["anchors"]) == 2
    assert [task["title"] for task in ours.json("ready")["tasks"]] == ["their task"]


def test_recall_and_prime_say_what_is_on_other_branches(ours):
    assert away(ours) == {"added at night": ["origin/theirs"]}
    recalled = ours.json("recall", "night")
    assert recalled["results"] == [] and added(ours) in recalled["warnings"][0]
    assert ours.json("recall", "edited")["warnings"] == []
    assert "1 on other branches" in ours.run("prime").out
    assert "[on origin/theirs]" in ours.run("show", added(ours)).out
    assert ours.error("retract", added(ours))["code"] == "other_branch"


def test_restore_adopts_a_note_with_its_anchors_and_links(ours):
    adopted = ours.json("restore", added(ours))
    assert (adopted["status"], len(adopted["links"])) == ("fresh", 1)
    share(ours)
    assert texts(ours.clone("third")) == texts(ours) == ["added at night", *ON_MAIN]
    ours.git("merge", "-q", "--no-edit", "origin/theirs")
    assert texts(ours) == ON_THEIRS and len(ours.json("anchor", "check")["anchors"]) == 2


def test_a_colleague_s_deleted_branch_is_not_lost_and_not_published(ours, repo):
    assert away(ours)
    repo.git("branch", "-qD", "theirs")
    ours.git("fetch", "-q", "--prune")
    assert away(ours) == {"added at night": []} and ours.json("sync")["exported"] == 0
    ours.json("restore", added(ours))
    assert "added at night" in texts(ours)


def test_an_edit_of_another_branch_s_note_waits_for_that_branch(ours):
    ours.git("checkout", "-q", "theirs")
    ours.json("update", added(ours), "--text", "mended")
    ours.git("checkout", "-q", "main")
    synced = ours.json("sync")
    assert texts(ours) == ON_MAIN and synced["exported"] == 0 and "other branches" in synced["warnings"][0]
    ours.git("checkout", "-q", "theirs")
    assert "mended" in texts(ours) and ours.json("sync")["exported"] == 1


@pytest.mark.parametrize(
    "steps",
    [
        [("merge", "--no-ff", "--no-edit", "theirs")],
        [("merge", "--squash", "theirs"), ("commit", "-m", "squashed")],
        [("cherry-pick", "theirs")],
        [("rebase", "main", "theirs"), ("checkout", "main"), ("merge", "--ff-only", "theirs")],
    ],
)
def test_every_way_of_merging_ends_with_the_same_notes(ours, repo, steps):
    repo.remember("meanwhile")
    share(repo)
    for step in steps:
        repo.git(*step)
    repo.git("branch", "-qD", "theirs")
    ours.git("pull", "-q", "--prune")
    assert texts(ours) == texts(repo) == [*ON_THEIRS, "meanwhile"]
    assert repo.json("sync")["exported"] == 0 and away(repo) == {}


def test_own_work_counts_everywhere_until_a_branch_carries_it(repo):
    repo.commit()
    repo.git("checkout", "-qb", "mine")
    repo.remember("mine")
    repo.git("checkout", "-q", "main")
    assert texts(repo) == ["mine"]
    repo.git("checkout", "-q", "mine")
    share(repo)
    repo.git("checkout", "-q", "main")
    assert texts(repo) == [] and repo.json("sync")["exported"] == 0
    repo.git("branch", "-qD", "mine")
    assert texts(repo) == ["mine"] and repo.json("sync")["exported"] == 1


def test_authorship_outlasts_a_purge_and_a_clean(ours, repo):
    ours.git("checkout", "-qb", "mine", "origin/theirs")
    ours.remember("mine")
    share(ours)
    ours.json("purge", ours.remember("a mistake")["id"])
    ours.git("checkout", "-q", "main")
    ours.git("clean", "-xfdq")
    ours.git("branch", "-qD", "mine")
    ours.git("branch", "-qrD", "origin/theirs")
    assert texts(ours) == ["edited", "mine", "retracted"] and ours.json("sync")["exported"] == 1


def test_an_old_commit_sees_the_default_branch_s_notes_local_and_fetched(repo):
    repo.commit()
    clone = repo.clone("clone")
    for place in (repo, clone):
        place.remember(place.root.name)
        share(place)
    clone.git("fetch", "-q")
    clone.git("checkout", "-q", "HEAD~1")
    assert texts(clone) == ["clone", "repo"] and clone.json("sync")["exported"] == 0


def test_which_branch_is_the_default(ours, monkeypatch):
    ours.git("checkout", "-q", "--detach")
    ours.git("remote", "set-head", "origin", "theirs")
    assert texts(ours) == ON_THEIRS
    ours.write(".myc/config.toml", 'default_branch = "main"')
    assert texts(ours) == ON_MAIN
    monkeypatch.setenv("MYC_DEFAULT_BRANCH", "mian")
    assert "mian" in ours.json("notes")["warnings"][0]


def test_with_no_default_branch_all_that_was_seen_counts(ours):
    ours.git("branch", "-m", "trunk")
    ours.git("branch", "-q", "theirs", "origin/theirs")
    ours.git("remote", "remove", "origin")
    assert texts(ours) == ON_MAIN
    for branch in ("theirs", "trunk"):
        ours.git("checkout", "-q", branch)
        assert texts(ours) == ON_THEIRS
    assert ours.json("sync")["exported"] == 0


def test_two_worktrees_show_their_own_branches_at_once(ours):
    assert texts(ours) == ON_MAIN
    ours.git("worktree", "add", "-q", "../side", "theirs")
    side = Repo(ours.root.with_name("side"), git=False)
    side.remember("everywhere")
    assert (texts(ours), texts(side)) == (sorted([*ON_MAIN, "everywhere"]), [*ON_THEIRS, "everywhere"])


def test_a_new_worktree_embeds_only_what_differs(repo, model):
    repo.write("notes.jsonl", "\n".join(json.dumps({"text": f"Rule number {number}"}) for number in range(60)))
    repo.json("remember", "--batch", "notes.jsonl")
    share(repo)
    repo.json("models", "embed")
    repo.git("worktree", "add", "-q", "../side")
    side = Repo(repo.root.with_name("side"), git=False)
    side.remember("One more")
    assert side.json("models", "embed")["notes"] == 1


def test_a_switch_derives_only_the_notes_that_differ(ours, monkeypatch):
    for number in range(20):
        ours.remember(f"rule {number}")
    share(ours)
    assert len(texts(ours)) == 22
    derived, derive = [], deriving.derive_note
    monkeypatch.setattr(deriving, "derive_note", lambda *given: derived.append(given) or derive(*given))
    ours.git("checkout", "-q", "theirs")
    assert len(texts(ours)) == 22 and len(derived) == 3


def test_the_same_lines_from_two_worktrees_do_not_stop_a_merge(repo):
    repo.commit()
    repo.git("worktree", "add", "-q", "../side")
    side = Repo(repo.root.with_name("side"), git=False)
    repo.remember("note")
    repo.json("sync")
    share(side)
    repo.git("merge", "-q", "side")
    assert texts(repo) == ["note"]


def test_notes_outside_a_sparse_checkout_are_read_from_git(ours):
    sparse = ours.clone("sparse", "--sparse")
    assert not (sparse.root / ".myc/log").exists() and texts(sparse) == ON_MAIN
    assert sparse.json("sync")["warnings"] == []


@pytest.mark.parametrize("kind", ["blob:none", "tree:0"])
def test_a_partial_clone_says_which_notes_it_lacks_and_fetches_nothing(ours, repo, kind):
    repo.git("config", "uploadpack.allowFilter", "true")
    partial = repo.clone("partial", f"--filter={kind}")
    repo.remember("later")
    share(repo)
    partial.git("fetch", "-q")
    before = partial.git("count-objects", "-v")
    listed = partial.json("notes", "--all-branches")
    assert sorted(note["text"] for note in listed["notes"]) == ON_MAIN and partial.git("count-objects", "-v") == before
    assert len(listed["warnings"]) == 2 and "origin/theirs" in listed["warnings"][1]
    partial.git("pull", "-q")
    assert partial.json("notes")["warnings"] == [] and "later" in texts(partial)


def test_all_that_an_earlier_format_showed_stays_visible(tmp_path):
    repo = Repo(tmp_path / "repo", git=False)
    subprocess.run(["tar", "-xzof", Path(__file__).parents[2] / "stores/0.1.0.tar.gz", "-C", repo.root], check=True)
    repo.git("branch", "other")
    repo.git("rm", "-rq", ".myc/log")
    repo.commit()
    shown = texts(repo)
    assert len(shown) == 4 and repo.json("sync")["exported"] == 0
    repo.git("clean", "-xfdq")
    assert texts(repo) == shown


def test_facts_outside_a_sparse_checkout_are_missed_aloud_and_never_replaced(repo):
    repo.json("fact", "add", "api retries 3")
    repo.commit()
    sparse = repo.clone("sparse", "--sparse")
    assert "sparse" in sparse.json("prime")["warnings"][0]
    assert sparse.error("fact", "add", "api port 80")["code"] == "outside_checkout"
    sparse.json("fact", "add", "api port 80", "--by-agent")
    assert sparse.json("sync")["facts"] == 0
    sparse.git("sparse-checkout", "add", ".myc")
    assert sparse.json("sync")["facts"] == 1 and "retries" in sparse.run("fact", "ask", "api", "?", "?").out


def test_an_edit_outlives_the_colleague_s_branch_that_had_its_note(ours):
    ours.git("checkout", "-q", "--detach", "origin/theirs")
    ours.json("update", added(ours), "--text", "mended")
    ours.git("checkout", "-q", "main")
    ours.git("branch", "-qrD", "origin/theirs")
    assert "mended" in texts(ours) and ours.json("sync")["warnings"] == []


def test_adopting_a_note_leaves_its_links_to_other_absent_notes(ours, repo):
    repo.git("checkout", "-q", "theirs")
    repo.json("link", added(repo), repo.remember("its neighbour")["id"])
    share(repo)
    ours.git("fetch", "-q")
    assert len(ours.json("restore", added(ours))["links"]) == 1 and ours.json("sync")["warnings"] == []


def test_a_candidate_that_was_confirmed_on_a_branch_is_not_pending_on_main(repo, tmp_path):
    repo.commit()
    repo.git("checkout", "-qb", "mine")
    said = {"type": "user", "message": {"content": "We decided to keep cents because floats drift."}}
    (tmp_path / "said.jsonl").write_text(json.dumps(said))
    absorb = ("absorb-session", "--transcript", str(tmp_path / "said.jsonl"), "--agent=claude")
    repo.json("review", "confirm", *repo.json(*absorb)["candidates"], "--yes")
    share(repo)
    repo.git("checkout", "-q", "main")
    assert repo.json(*absorb)["candidates"] == [] and repo.json("review")["pending"] == []
    assert list(away(repo).values()) == [["mine"]]
    assert len(repo.clone("colleague").json(*absorb)["candidates"]) == 1


def test_an_import_brings_the_notes_that_only_another_branch_has(repo):
    repo.write("export.jsonl", json.dumps({"_type": "memory", "key": "cents", "value": "Prices are in cents"}))
    repo.commit()
    for branch in (("-b", "mine"), ("main",)):
        repo.git("checkout", "-q", *branch)
        assert repo.json("import-beads", "export.jsonl")["created"] == 1
        share(repo)
    repo.git("merge", "-q", "--no-edit", "mine")
    assert len(texts(repo)) == 1


def test_a_filter_on_the_log_keeps_the_branches_apart(repo):
    repo.git("config", "filter.coded.clean", "base64")
    repo.git("config", "filter.coded.smudge", "base64 -d")
    repo.write(".gitattributes", ".myc/log/* filter=coded")
    for branch in ("main", "mine"):
        repo.git("checkout", "-qB", branch)
        repo.remember(branch)
        share(repo)
    repo.git("checkout", "-q", "main")
    assert (texts(repo), away(repo)) == (["main"], {"mine": ["mine"]})
    assert repo.json("sync") == {"imported": 0, "exported": 0, "facts": 0, "accounts": [], "warnings": []}


def test_a_sparse_partial_clone_names_the_way_to_its_notes(ours, repo):
    repo.git("config", "uploadpack.allowFilter", "true")
    partial = repo.clone("partial", "--sparse", "--filter=blob:none")
    assert "git sparse-checkout add .myc" in partial.json("notes")["warnings"][0]
    partial.git("sparse-checkout", "add", ".myc")
    assert texts(partial) == ON_MAIN and partial.json("notes")["warnings"] == []


def test_what_an_old_recovery_copy_held_of_a_colleague_s_branch_is_not_published(ours):
    ours.git("checkout", "-q", "--detach", "origin/theirs")
    ours.remember("mine")
    ours.git("checkout", "-q", "main")
    copy = ours.root / ".git/myc/recovery.jsonl"
    batches = map(json.loads, copy.read_text().split("\n")[1:])
    copy.write_text("\n".join(json.dumps([row[:9] for row in batch]) for batch in batches))
    for step in (("clean", "-xfdq"), ("branch", "-qrD", "origin/theirs"), ("clean", "-xfdq")):
        ours.git(*step)
        assert texts(ours) == [*ON_THEIRS, "mine"]
    assert ours.json("sync")["exported"] == 1
