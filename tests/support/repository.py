"""A scratch repository that tests drive through the command line."""

import io
import json
import subprocess
import sys
import textwrap
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from myc.cli.main import main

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
