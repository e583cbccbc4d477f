"""A scratch git repository, into which trees and real commits are checked out."""

from __future__ import annotations

import os
import shutil
import subprocess
from pathlib import Path

from myc.corpora.cases import Tree
from myc.workspace import git
from myc.workspace.errors import InputError, StorageError
from myc.workspace.root import LOCAL_FOLDER, STATE_FOLDER


class Scratch:
    def __init__(self, root: Path) -> None:
        self.root = root

    @classmethod
    def create(cls, root: Path) -> Scratch:
        root.mkdir(exist_ok=True)
        scratch = cls(root)
        scratch.git("init", "--quiet", "--template=")
        return scratch

    def borrow_from(self, repository: str) -> None:
        """Make that repository's commits readable here, without copying them."""
        asked = git.run(repository, "rev-parse", "--git-path", "objects", "--git-path", "shallow")
        objects, cut = (Path(repository, line).absolute() for line in os.fsdecode(asked).splitlines())
        (self.root / ".git/objects/info").mkdir(exist_ok=True)
        (self.root / ".git/objects/info/alternates").write_bytes(os.fsencode(objects) + b"\n")
        if cut.exists():
            shutil.copyfile(cut, self.root / ".git/shallow")

    def check_out(self, commit: str) -> None:
        """Move the branch to a borrowed commit."""
        self.git("reset", "--quiet", "--hard", commit)

    def commit_tree(self, old: Tree, new: Tree) -> None:
        """Replace the files of `old` with those of `new`, in one commit."""
        for path in old.keys() - new.keys():
            (self.root / path).unlink(missing_ok=True)
        for path, data in new.items():
            if not is_inside(path):
                raise InputError("bad_path", f"Cannot check out {path}, which would lie outside the working tree.")
            if old.get(path) != data:
                (self.root / path).parent.mkdir(parents=True, exist_ok=True)
                (self.root / path).write_bytes(data)
        self.git("add", "--all", "--force", "--", ".", f":!{STATE_FOLDER}")
        self.commit("Step")

    def commit_notes(self) -> None:
        self.git("add", "--force", "--", STATE_FOLDER, f":!{LOCAL_FOLDER}")
        self.commit("Notes")

    def commit(self, message: str) -> None:
        self.git("commit", "--quiet", "--allow-empty", "--message", message)

    def clone(self, root: Path, *options: str) -> Scratch:
        """Given a URL, git sends only what the branch reaches. Given a path, it would copy every object."""
        self.git("clone", "--quiet", "--template=", "--single-branch", *options, self.root.as_uri(), str(root))
        return Scratch(root)

    def git(self, *arguments: str) -> None:
        """The user's hooks, signing, filters and `GIT_DIR` must not reach the scratch repository."""
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        environment.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
        settings = ("user.name=myc", "user.email=myc@example.com", "gc.auto=0", "maintenance.auto=false")
        command = ["git", *(word for setting in settings for word in ("-c", setting)), *arguments]
        try:
            done = subprocess.run(command, cwd=self.root, env=environment, capture_output=True)
        except OSError as error:
            raise StorageError("no_git", f"Cannot run git: {error.strerror}. Install it, or mend PATH.") from error
        if done.returncode:
            raise StorageError("git_failed", f"git {arguments[0]} failed: {os.fsdecode(done.stderr).strip()}")


def is_inside(path: str) -> bool:
    """Whether a checkout can hold the path. Git's trees can hold names that none does."""
    return not {"", "..", ".git"} & set(path.lower().split("/"))
