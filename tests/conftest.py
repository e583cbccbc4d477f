import fcntl
import io
import json
import os
import subprocess
import sys
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from myc.cli.main import main
from myc.workspace import models

MODELS = Path(__file__).parent.parent / ".models_cache"
MYC = str(Path(sys.executable).with_name("myc"))


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Repo:
    """A real folder, driven through the command line."""

    def __init__(self, root, git=True):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        if git:
            self.git("init", "-q", "-b", "main")

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())

    def write_files(self, fixture):
        for path, text in split_fixture(fixture).items():
            self.write(path, text.encode())

    def remove(self, path):
        (self.root / path).unlink()

    def git(self, *arguments):
        return subprocess.run(["git", *arguments], cwd=self.root, check=True, capture_output=True, text=True).stdout

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "step")

    def clone(self, name, *options):
        self.git("clone", "-q", *options, self.root.as_uri(), str(self.root.with_name(name)))
        return Repo(self.root.with_name(name), git=False)

    def run(self, *arguments):
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            try:
                code = main(["-C", str(self.root), *arguments])
            except SystemExit as stop:
                code = stop.code
        return Result(code, out.getvalue(), err.getvalue())

    def spawn(self, *arguments, stdin=b""):
        """Run the installed command in a process of its own."""
        done = subprocess.run([MYC, *arguments], cwd=self.root, input=stdin, capture_output=True, timeout=120)
        return Result(done.returncode, done.stdout.decode(), done.stderr.decode())

    def json(self, *arguments):
        result = self.run(*arguments, "--json")
        assert result.code == 0, result
        return json.loads(result.out)

    def error(self, *arguments, exit_code=2):
        result = self.run(*arguments, "--json")
        assert result.code == exit_code, result
        return json.loads(result.out)["error"]

    def remember(self, text, *targets):
        return self.json("remember", text, *(f"--anchor={target}" for target in targets))

    def anchor(self):
        (only,) = self.json("anchor", "check")["anchors"]
        return only


def split_fixture(fixture):
    """Read several files from one text, in which a line `#- path` starts each."""
    files = {}
    for section in f"\n{textwrap.dedent(fixture)}".split("\n#- ")[1:]:
        path, _, text = section.partition("\n")
        files[path.strip()] = text.rstrip(" \n") + "\n" if text.strip() else ""
    return files


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test reads or changes the settings of whoever runs it."""
    for name in [name for name in os.environ if name.startswith(("GIT_", "XDG_", "MYC_", "CLAUDE_", "CODEX_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("MYC_BACKGROUND", "0")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


@pytest.fixture
def folder(tmp_path):
    """A workspace with no git."""
    plain = Repo(tmp_path / "folder", git=False)
    plain.json("init")
    return plain


@pytest.fixture
def model(monkeypatch):
    """Turn semantic search on, with the real model. It is downloaded once, into the checkout."""
    MODELS.mkdir(parents=True, exist_ok=True)
    monkeypatch.setenv("MYC_MODELS", str(MODELS))
    chosen = models.chosen_model(None)
    with open(MODELS / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if chosen.weights is None:
            # The download leaves a thread behind, and myc starts no workers in a process that has one.
            subprocess.run([MYC, "models", "fetch"], cwd=os.environ["HOME"], check=True)
    return chosen
