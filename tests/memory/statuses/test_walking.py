"""The commits in between settle what the two ends leave in doubt, within a budget, and only once."""

import pytest
from support.samples import OTHER

from myc.anchors import history
from myc.memory.statuses import tracking
from myc.workspace import git_history

UNFINISHED = "no time to follow it"


def stage(step, name="run"):
    lines = [f"    stage_{line}_{int(line < step)}(arg_{line}_{int(line < step)})" for line in range(10)]
    return "\n".join([f"def {name}():", *lines, ""])


def rewrite_slowly(repo):
    """Nothing of the code is left in the end: no line, and neither its name nor its file."""
    for step in range(1, 11):
        repo.write("a.py", OTHER)
        repo.write("a.py" if step < 8 else "b.py", f"{OTHER}\n{stage(step, 'run' if step < 5 else 'launch')}")
        repo.commit()


@pytest.fixture
def anchored(repo):
    repo.write("a.py", f"{OTHER}\n{stage(0)}")
    repo.commit()
    repo.remember("note", "run")
    return repo


def test_a_tie_is_settled_by_which_candidate_came_first(anchored):
    anchored.write_files(f"#- a.py\n{OTHER}\n#- b.py\n{stage(1)}")
    anchored.commit()
    anchored.write("c.py", stage(1))
    anchored.commit()
    anchor = anchored.anchor()
    assert (anchor["path"], anchor["stage"]) == ("b.py", "history")


def test_a_weak_match_gives_way_to_the_code_that_history_shows(anchored):
    rewrite_slowly(anchored)
    anchored.write("c.py", stage(4, "begin"))
    anchored.commit()
    assert anchored.anchor()["symbol"] == "launch"


def test_a_commit_on_a_merged_branch_is_followed_along_that_branch(repo):
    repo.write("a.py", OTHER)
    repo.commit()
    repo.git("checkout", "-qb", "topic")
    repo.write("a.py", f"{OTHER}\n{stage(0)}")
    repo.commit()
    repo.remember("note", "run")
    rewrite_slowly(repo)
    repo.git("checkout", "-q", "main")
    repo.write("README", "Meanwhile.")
    repo.git("add", "README")
    repo.git("commit", "-qm", "meanwhile")
    repo.git("merge", "-q", "--no-ff", "-m", "merge", "topic")
    assert repo.anchor()["symbol"] == "launch"


def test_a_file_is_followed_through_a_rename(anchored):
    anchored.git("mv", "a.py", "moved.py")
    anchored.commit()
    for step in range(1, 11):
        anchored.write("moved.py", stage(step, "run" if step < 5 else "launch"))
        anchored.commit()
    assert anchored.anchor()["symbol"] == "launch"


def test_a_walk_that_runs_out_of_time_says_so_and_goes_on_next_time(anchored, monkeypatch):
    rewrite_slowly(anchored)
    monkeypatch.setattr(tracking, "SECONDS_FOR_HISTORY_IN_A_CHECK", 0)
    first = anchored.anchor()
    assert first["status"] == "unverified" and UNFINISHED in first["reason"]
    last = next(anchor for _ in range(10) if UNFINISHED not in (anchor := anchored.anchor())["reason"])
    assert last["symbol"] == "launch"


def test_a_check_finishes_what_another_command_had_no_time_for(anchored, monkeypatch):
    rewrite_slowly(anchored)
    monkeypatch.setattr(tracking, "SECONDS_FOR_HISTORY", 0)
    assert UNFINISHED in anchored.run("recall", "note", "--json").out
    assert anchored.anchor()["symbol"] == "launch"


def test_lost_code_is_not_walked_again_until_its_file_changes(anchored, monkeypatch):
    for text in (stage(3), stage(6), stage(9), ""):
        anchored.write("a.py", f"{OTHER}\n{text}")
        anchored.commit()
    assert anchored.anchor()["status"] == "gone"
    with monkeypatch.context() as patch:
        patch.setattr(history, "search_own_files", None)
        # A change to an ignore file has every search repeated.
        anchored.write(".gitignore", "build\n")
        anchored.commit()
        assert anchored.anchor()["status"] == "gone"
    for text in (stage(9), stage(10, "launch")):
        anchored.write("a.py", f"{OTHER}\n{text}")
        anchored.commit()
    assert anchored.anchor()["symbol"] == "launch"


def test_a_walk_on_one_branch_does_not_count_on_another(anchored):
    anchored.json("sync")
    anchored.commit()
    anchored.git("checkout", "-qb", "deleting")
    for text in (stage(1), ""):
        anchored.write("a.py", f"{OTHER}\n{text}")
        anchored.commit()
    assert anchored.anchor()["status"] == "gone"
    anchored.git("checkout", "-q", "main")
    rewrite_slowly(anchored)
    assert anchored.anchor()["symbol"] == "launch"


def test_only_new_commits_are_read_when_a_search_is_repeated(anchored, monkeypatch):
    rewrite_slowly(anchored)
    assert anchored.anchor()["symbol"] == "launch"
    read, changes = [], git_history.changes
    monkeypatch.setattr(git_history, "changes", lambda root, pairs: read.extend(pairs) or changes(root, pairs))
    anchored.write("b.py", f"{OTHER}\n{stage(10, 'start')}")
    anchored.write(".gitignore", "build\n")
    anchored.commit()
    for database in anchored.root.glob(".myc/local/evidence.db*"):
        database.unlink()
    anchor = anchored.anchor()
    assert (anchor["symbol"], anchor["stage"], len(read)) == ("start", "history", 1)


def test_a_walk_that_lacks_a_version_says_so_and_goes_on_once_that_is_fetched(anchored):
    anchored.json("sync")
    anchored.commit()
    confirmed = anchored.git("rev-parse", "HEAD:a.py").strip()
    rewrite_slowly(anchored)
    anchored.git("config", "uploadpack.allowFilter", "true")
    clone = anchored.clone("partial", "--filter=blob:none")
    clone.git("cat-file", "-p", confirmed)
    assert "a.py is not in this clone" in clone.anchor()["reason"]
    # Showing the patches fetches every version.
    clone.git("log", "--patch")
    # A change to an ignore file has every search repeated.
    clone.write(".gitignore", "build\n")
    assert clone.anchor()["symbol"] == "launch"
