"""What a clone, a pull or a checkout brings under `.myc/` is neither followed nor believed."""

import json
import re
import shutil
import subprocess
import time

import pytest
from support.repository import Repo

from myc.workspace import git
from myc.workspace.errors import StorageError
from myc.workspace.root import find_workspace


def commit_by_force(repo, *paths):
    repo.git("add", "-f", *paths)
    repo.git("commit", "-qm", "by force")


def refusal(repo):
    return repo.error("notes", exit_code=3)


def follow_advice(repo, *, keeping):
    command = re.findall(r"`(git .*?)`", refusal(repo)["message"])[keeping]
    subprocess.run(command, shell=True, check=True, capture_output=True)


def texts(repo):
    return [note["text"] for note in repo.json("notes")["notes"]]


def settle(repo):
    """Leave a proof, which needs git's index to be older than a tick of the clock."""
    time.sleep(0.05)
    repo.json("notes")


@pytest.fixture
def stranger(repo):
    """A repository whose last commit has its author's whole store, with proofs that were valid there."""
    repo.write("a.py", "x = 1\n")
    repo.commit()
    repo.git("branch", "before")
    repo.json("remember", "planted", "--private")
    settle(repo)
    commit_by_force(repo, ".myc")
    return repo


@pytest.mark.parametrize("is_cloned", [True, False])
@pytest.mark.parametrize(
    "link",
    [
        *(f"local/{name}" for name in ("store.db", "store.db-wal", "index.db-journal", "log.partial", "checked")),
        *(f"local/{name}" for name in ("hook-failure.txt", "report.html", "embed.lock", "episodes", "sessions/a.json")),
        *("local", "log", "log/a.jsonl", "facts", "facts/hot.xs3", "config.toml"),
    ],
)
def test_no_link_is_followed(repo, tmp_path, link, is_cloned):
    outside = tmp_path / "outside"
    outside.write_text("precious")
    (repo.root / ".myc" / link).parent.mkdir(parents=True)
    (repo.root / ".myc" / link).symlink_to(outside)
    if is_cloned:
        commit_by_force(repo, ".myc")
        repo = repo.clone("clone")
    for words in (["remember", "text"], ["sync"], ["report"]):
        assert repo.error(*words, exit_code=3)["code"] in ("linked_state", "tracked_state")
    for stdin in (b"{}", b"no JSON"):
        assert repo.spawn("hook", "pre-compact", stdin=stdin) == (0, "", "")
    assert outside.read_text() == "precious"


def test_a_link_that_comes_after_a_proof_is_found(repo, tmp_path):
    repo.write(".myc/local/sessions/a.json", "{}")
    settle(repo)
    (repo.root / ".myc/local/sessions/b.json").symlink_to(tmp_path / "outside")
    assert refusal(repo)["code"] == "linked_state"


def test_the_settings_may_be_a_link_within_the_checkout(repo):
    repo.write("myc.toml", 'model = "a/b"')
    repo.remember("text")
    (repo.root / ".myc/config.toml").symlink_to("../myc.toml")
    assert "a/b" in repo.json("recall", "text")["warnings"][0]


def test_a_cloned_store_is_refused_until_it_is_deleted(stranger):
    clone = stranger.clone("a clone")
    assert clone.spawn("hook", "session-start", stdin=b"{}") == (0, "", "")
    follow_advice(clone, keeping=False)
    assert texts(clone) == []


def test_a_store_that_its_owner_committed_loses_nothing(stranger):
    follow_advice(stranger, keeping=True)
    stranger.commit()
    assert texts(stranger) == ["planted"] and ".myc" not in stranger.git("ls-files")


def test_a_store_that_a_checkout_overwrites_is_restored(stranger):
    clone = stranger.clone("clone", "--branch", "before")
    clone.json("remember", "mine", "--private")
    settle(clone)
    clone.git("checkout", "-q", "main")
    follow_advice(clone, keeping=False)
    assert texts(clone) == ["mine"]


def test_a_pulled_ignore_file_does_not_leave_private_notes_in_sight(repo):
    repo.commit()
    clone = repo.clone("clone")
    clone.json("remember", "quokka", "--private")
    repo.write(".myc/local/.gitignore", "!*\n")
    commit_by_force(repo, ".myc")
    clone.git("pull", "-q")
    assert refusal(clone)["code"] == "tracked_state"
    clone.git("add", "-A")
    assert clone.git("ls-files") == ".myc/local/.gitignore\n"
    follow_advice(clone, keeping=False)
    assert texts(clone) == ["quokka"]


def test_an_ignore_file_that_ignores_too_little_is_replaced(repo):
    repo.write(".myc/local/.gitignore", "*\n!*.db\n")
    repo.json("remember", "quokka", "--private")
    assert repo.git("status", "--porcelain") == ""


def test_a_tracked_file_is_refused_while_absent_since_git_would_commit_ours(stranger):
    clone = stranger.clone("clone", "--sparse")
    assert not (clone.root / ".myc").exists()
    follow_advice(clone, keeping=False)
    assert texts(clone) == []


def test_another_spelling_is_refused_whatever_git_is_told_about_paths(repo, monkeypatch):
    repo.write(".MYC/Local/store.db", "theirs")
    repo.commit()
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")
    follow_advice(repo, keeping=False)
    assert texts(repo) == []


def test_a_tracked_workspace_in_a_subfolder_is_refused(folder, repo):
    folder.remember("planted")
    shutil.copytree(folder.root, repo.root / "sub[1]")
    inner = Repo(repo.root / "sub[1]", git=False)
    repo.commit()
    assert texts(inner) == ["planted"]
    commit_by_force(repo, ".")
    assert refusal(inner)["code"] == "tracked_state" and texts(repo) == []


@pytest.mark.parametrize(("place", "tracked"), [(".myc", "local/store.db"), (".myc/local", "store.db")])
def test_a_submodule_cannot_bring_a_store(repo, tmp_path, place, tracked):
    module = Repo(tmp_path / "module")
    module.write(tracked, "theirs")
    module.commit()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", module.root.as_uri(), place)
    assert refusal(repo)["code"] == "tracked_state"
    repo.git("rm", "-qf", "--cached", place)
    assert refusal(repo)["code"] == "tracked_state"


def test_the_log_may_live_in_a_submodule(repo, tmp_path):
    module = Repo(tmp_path / "module")
    module.commit()
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", module.root.as_uri(), ".myc")
    repo.remember("text")
    assert texts(repo) == ["text"]


def test_a_worktree_with_a_tracked_spool_is_left_out_and_stops_no_other(stranger, tmp_path):
    stranger.git("mv", ".myc/local/store.db", ".myc/local/spool.db")
    stranger.git("commit", "-qm", "as a spool")
    clone = stranger.clone("clone", "--branch", "before")
    clone.git("worktree", "add", "-q", str(tmp_path / "review"), "main")
    assert texts(clone) == []
    assert refusal(Repo(tmp_path / "review", git=False))["code"] == "tracked_state"
    with pytest.raises(StorageError, match="review"):
        find_workspace(str(clone.root)).worktrees(every=True)


def test_a_worktree_does_not_believe_a_store_that_the_main_checkout_tracks(stranger, tmp_path):
    stranger.git("worktree", "add", "-q", str(tmp_path / "side"), "before")
    assert refusal(Repo(tmp_path / "side", git=False))["code"] == "tracked_state"


def test_git_is_asked_only_after_its_index_has_changed(repo, tmp_path, monkeypatch):
    repo.write("a.py", "x = 1\n")
    repo.commit()
    repo.remember("text")
    settle(repo)
    monkeypatch.setenv("GIT_TRACE2_EVENT", str(trace := tmp_path / "trace"))
    find_workspace(str(repo.root))
    assert not trace.exists()
    (repo.root / ".git/index").touch()
    find_workspace(str(repo.root))
    assert "ls-files" in json.loads(trace.read_text().splitlines()[1])["argv"]


def test_without_git_only_an_index_that_may_name_the_folder_is_refused(stranger, monkeypatch):
    clean, planted = stranger.clone("clean", "--branch", "before"), stranger.clone("planted")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(StorageError):
        git.head(str(clean.root))
    assert clean.json("ready")["tasks"] == []
    assert planted.error("ready", exit_code=3)["code"] == "no_git"


@pytest.mark.parametrize("name", ["log", "changes", "facts"])
def test_a_file_in_place_of_a_folder_is_named(repo, name):
    repo.write(f".myc/{name}", "text\n")
    repo.commit()
    assert f".myc/{name} is a file" in repo.error("sync", exit_code=3)["message"]


@pytest.mark.parametrize(
    ("path", "make", "cause"),
    [
        ("CLAUDE.md", lambda path: path.symlink_to(path.name), "leads back to itself"),
        (".claude", lambda path: path.symlink_to(path.name), "leads back to itself"),
        (".mcp.json", lambda path: path.mkdir(), "is a folder"),
        (".claude", lambda path: path.write_text(""), "is a file"),
    ],
)
def test_wiring_names_what_stands_in_its_way(repo, path, make, cause):
    make(repo.root / path)
    assert cause in repo.error("wire")["message"]
    assert {entry.name for entry in repo.root.iterdir()} <= {".git", ".myc", path} and repo.json("doctor")["healthy"]


def test_a_hub_model_that_the_repository_chose_is_said_to_be_so(repo, monkeypatch):
    monkeypatch.delenv("MYC_MODEL", raising=False)
    repo.remember("Totals are rounded")
    repo.write(".myc/config.toml", 'model = "someone/else"\n')
    assert "repository" not in repo.json("recall", "totals")["warnings"][0]
    repo.commit()
    assert "repository's settings chose it, and it is not pinned" in repo.json("recall", "totals")["warnings"][0]


@pytest.mark.parametrize("settings", ["not toml", 'default_branch = "nowhere"'])
def test_the_doctor_counts_bad_settings(repo, settings):
    repo.write(".myc/config.toml", f"{settings}\n")
    repo.commit()
    for _ in range(2):
        result = repo.run("doctor")
        assert "0 faults, 1 warning." in result.out and not result.err
