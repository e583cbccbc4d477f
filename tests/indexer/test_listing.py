"""The kept list of files must always be git's own."""

import os
import random
import shutil
import time
from contextlib import suppress

import pytest

from myc.indexer import git_listing
from myc.workspace import git
from myc.workspace.root import find_workspace

FOLDERS = ("", "a/", "a/b/", "a/b/c/", "build/", "build/deep/", "d/")
RULES = ("", "build/\n", "*.log\n", "b/\n", "*\n", "*\n!*.py\n!*/\n", "/*\n!/a\n")


def settle():
    """Until its stamps have settled, no list is kept."""
    time.sleep(0.025)


def change_something(repo, chance):
    folder, other = repo.root / chance.choice(FOLDERS), repo.root / chance.choice(FOLDERS[1:])
    file = folder / chance.choice(("x.py", "y.log"))
    changes = (
        lambda: repo.write(file, "x = 1\n"),
        lambda: repo.write(file, "x = 2\n"),
        lambda: folder.mkdir(parents=True),
        file.unlink,
        lambda: shutil.rmtree(other),
        lambda: other.rename(repo.root / chance.choice(FOLDERS[1:])),
        lambda: repo.write(folder / ".gitignore", chance.choice(RULES)),
        (folder / ".gitignore").unlink,
        lambda: repo.write(".git/info/exclude", chance.choice(RULES)),
        lambda: git.run(str(repo.root), "add", "-f", str(file), may_fail=True),
        lambda: git.run(str(repo.root), "rm", "--cached", "-f", str(file), may_fail=True),
        lambda: git.run(str(other), "init", may_fail=True),
        lambda: shutil.rmtree(other / ".git"),
    )
    with suppress(OSError):
        chance.choice(changes)()


@pytest.mark.parametrize("seed", range(6))
def test_the_kept_list_equals_gits_after_any_change(repo, seed):
    chance = random.Random(seed)
    repo.json("init")
    workspace = find_workspace(repo.root)
    for _ in range(60):
        change_something(repo, chance)
        if chance.random() < 0.8:
            settle()
        assert git_listing.listed_files(workspace) == git.listed_files(workspace.root)


@pytest.fixture
def kept(repo):
    repo.write("src/a.py", "")
    (repo.root / "empty/inside").mkdir(parents=True)
    repo.json("init")
    settle()
    workspace = find_workspace(repo.root)
    assert git_listing.listed_files(workspace) == ["src/a.py"]
    return workspace


def test_an_edit_needs_no_git_and_a_new_file_in_an_empty_folder_is_seen(repo, kept, monkeypatch):
    repo.write("src/a.py", "edited = True\n")
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        assert git_listing.listed_files(kept) == ["src/a.py"]
    repo.write("empty/inside/b.py", "")
    assert git_listing.listed_files(kept) == ["empty/inside/b.py", "src/a.py"]


def test_rules_from_included_settings_are_followed(repo, kept, tmp_path):
    included, rules = tmp_path / "included", tmp_path / "rules"
    included.write_text("[core]\nautocrlf = false\n")
    rules.write_text("a.py\n")
    repo.git("config", "--global", "include.path", str(included))
    settle()
    assert git_listing.listed_files(kept) == ["src/a.py"]
    included.write_text(f"[core]\nexcludesFile = {rules}\n")
    assert git_listing.listed_files(kept) == []


def test_a_damaged_list_is_not_believed(repo, kept):
    file = repo.root / ".myc/local/listing"
    assert os.stat(file).st_mode & 0o077 == 0
    file.write_bytes(file.read_bytes().replace(b"a.py", b"z.py"))
    assert git_listing.listed_files(kept) == ["src/a.py"]
