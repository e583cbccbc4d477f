"""Drive the `myc` command in a scratch folder, and note what comes back.

`support.repository` is of no use here: it imports myc's internals, which differ between releases.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import textwrap
import threading
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

MYC = str(Path(sys.executable).with_name("myc"))
# The keys of these objects are data, such as the name of a refactor.
MAPS = re.compile(r"\.(remarks|seconds|dropped|by_(unit|kind|tag|language|pair|stage)|(mrr|returned_nothing)\.\w+)$")
TYPES = {dict: "object", list: "array", str: "string", int: "integer", float: "number", bool: "boolean"}
_PATIENCE = 120
_OUTSIDE = ("GIT_", "XDG_", "MYC_", "CLAUDE", "CODEX_", "KIMI_", "OPENCODE", "PYTHONPATH", "FORCE_COLOR")


class Player:
    """A line may name a saved id as {name}. The record keeps the line as written, so it holds no id."""

    def __init__(self, scratch):
        self.scratch = scratch
        self.ids = {}
        self.parts = defaultdict(lambda: defaultdict(list))
        (scratch / "home").mkdir(parents=True)
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(_OUTSIDE)},
            **{f"GIT_{role}_{part}": "test" for role in ("AUTHOR", "COMMITTER") for part in ("NAME", "EMAIL")},
            "HOME": str(scratch / "home"),
            "USER": "alice",
            "GIT_CONFIG_NOSYSTEM": "1",
            "MYC_BACKGROUND": "0",
            "PATH": f"{Path(MYC).parent}{os.pathsep}{os.environ['PATH']}",
            "HF_HUB_OFFLINE": "1",
        }
        # Compiling myc afresh for each of some 300 commands would double the time.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self.enter("shop")

    def enter(self, name, git=True):
        self.root = self.scratch / name
        self.root.mkdir()
        if git:
            self.git("init", "-q", "-b", "main")

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def write_files(self, fixture):
        for section in textwrap.dedent(fixture).split("\n#- ")[1:]:
            path, _, text = section.partition("\n")
            self.write(path, f"{text.rstrip()}\n")

    def read(self, path):
        return (self.root / path).read_text()

    def remove(self, path):
        (self.root / path).unlink()

    def git(self, *words):
        subprocess.run(["git", *words], cwd=self.root, env=self.environment, check=True, capture_output=True)

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "step")

    def spawn(self, line, stdin="", **variables):
        words = [MYC, *shlex.split(line.format(**self.ids))]
        where = {"cwd": self.root, "env": self.environment | variables}
        return subprocess.run(words, input=stdin, capture_output=True, encoding="utf-8", timeout=_PATIENCE, **where)

    @contextmanager
    def started(self, line):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        words = [MYC, *shlex.split(line)]
        with subprocess.Popen(words, cwd=self.root, env=self.environment, encoding="utf-8", **pipes) as process:
            # A process that never answers would hang whoever reads from it.
            timer = threading.Timer(_PATIENCE, process.kill)
            timer.start()
            try:
                yield process
            finally:
                timer.cancel()
                process.kill()

    def ask(self, command, rest="", save=None):
        """Run a command that must succeed, and note its keys."""
        done = self.spawn(f"--json {command} {rest}")
        assert done.returncode == 0, f"`myc {command} {rest}` ended with {done.returncode}: {done.stdout}{done.stderr}"
        self.note_keys(command, answer := json.loads(done.stdout))
        if save:
            self.ids[save] = answer["id"]
        return answer

    def attempt(self, *lines, when="", **variables):
        """Note how each line ends."""
        for line in lines:
            done = self.spawn(f"--json {line}", **variables)
            said = self.parts["exits"][f"{line} ({when})" if when else line]
            said.append(f"exit {done.returncode}")
            if "error" in (answer := json.loads(done.stdout or "{}")):
                said.append(f"error {answer['error']['code']}")
                self.note_keys("any error", answer)

    def hook(self, event, agent, **payload):
        given = {"session_id": agent, "cwd": str(self.root), **payload}
        done = self.spawn(f"hook {event} --agent {agent}", json.dumps(given))
        said = self.parts["hooks"][f"{event} from {agent}"]
        said.append(f"exit {done.returncode}")
        if done.stdout.startswith("{"):
            self.note_keys(f"hook {event}", answer := json.loads(done.stdout))
            said.append(f"answers as {answer.get('hookSpecificOutput', {}).get('hookEventName')}")
        else:
            said.append("answers in text" if done.stdout else "prints nothing")
        return said

    def note_keys(self, command, value, path=""):
        is_map = MAPS.search(path)
        for key, item in value.items():
            self._note_type(command, path, "*" if is_map else key, item)

    def _note_type(self, command, path, key, value):
        self.parts["json"][f"{command} {path}".strip()].append(f"{key}: {TYPES.get(type(value), 'null')}")
        if isinstance(value, dict):
            self.note_keys(command, value, f"{path}.{key}")
        elif isinstance(value, list):
            # Which commands happen to warn is no part of the interface.
            command = "any answer" if key == "warnings" else command
            for item in value:
                self._note_type(command, path, f"{key}[]", item)
