"""What only a person at a terminal meets: colour and completion."""

import os
import pty
import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from support.repository import MYC


@pytest.fixture
def shop(repo):
    repo.write("cart.py", "class Cart:\n    def total(self):\n        return sum(self.prices)\n")
    return repo


def on_a_terminal(repo, *words, **variables):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    subprocess.run([MYC, *words], cwd=repo.root, stdout=theirs, stderr=theirs, env=environment, timeout=60)
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    return shown.decode().replace("\r\n", "\n")


def test_colour_is_for_terminals_and_changes_no_word(shop):
    note = shop.remember("In cents \x1b[5m", "total")["id"]
    shop.write("cart.py", "class Cart:\n    def total(self):\n        return sum(self.prices) + 1\n")
    plain, coloured = shop.spawn("notes").out, on_a_terminal(shop, "notes")
    assert "\x1b" not in plain and "\x1b[33m[code unverified ×0.5]\x1b[0m" in coloured and "\x1b[5m" not in coloured
    assert re.sub(r"\x1b\[\d+m", "", coloured) == plain
    assert on_a_terminal(shop, "notes", NO_COLOR="1") == on_a_terminal(shop, "notes", TERM="dumb") == plain
    assert "\x1b" not in on_a_terminal(shop, "notes", "--json")
    assert "\x1b[32m+        return" in on_a_terminal(shop, "anchor", "show", note)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("s", ["search", "show", "skeleton", "status", "symbol", "sync"]),
        ("anchor c", ["check", "confirm"]),
        ("-C . anchor check --st", ["--strict"]),
        ("review ", ["confirm", "reject"]),
        ("callers --direction ", ["in", "out"]),
        ("callers --depth 2 tot", ["total"]),
        ("remember text --anchor Cart.t", ["Cart.total"]),
        ("callers cart.py::Cart.", ["cart.py::Cart.total"]),
        ("callers car", []),
        ("impl", ["implementations"]),
        ("refs total --kind ", ["call", "extends", "import", "read", "type", "write"]),
        ("read total Cart.t", ["Cart.total"]),
        ("nonsense --", []),
    ],
)
def test_completion_offers_what_may_come_next(shop, line, expected):
    shop.json("index")
    assert shop.spawn("completion", "--for", "--", *line.split(" ")).out.split() == expected


def test_completion_offers_ids_and_sets_nothing_up(shop, monkeypatch):
    monkeypatch.chdir(shop.root)
    assert shop.run("completion", "--for", "--", "show", "").out == "" and not (shop.root / ".myc").exists()
    note = shop.remember("In cents")["id"]
    assert shop.run("completion", "--for", "--", "show", "n").out.split() == [note]


@pytest.mark.parametrize(
    ("shell", "script"),
    [
        ("bash", 'eval "$(myc completion bash)"; COMP_LINE=$1 COMP_POINT=${#1} _myc; echo "${COMPREPLY[@]}"'),
        ("fish", 'myc completion fish | source; complete -C "$argv[2]" | string replace -r ".*::" ""'),
    ],
)
def test_a_real_shell_completes_a_name_in_a_file(shop, shell, script):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    shop.json("index")
    environment = {**os.environ, "PATH": f"{Path(MYC).parent}{os.pathsep}{os.environ['PATH']}"}
    command = [shell, "-c", script, "-", "myc callers cart.py::Cart.t"]
    assert subprocess.run(command, cwd=shop.root, env=environment, capture_output=True).stdout.split() == [
        b"Cart.total"
    ]


@pytest.mark.parametrize(
    "words", ["anchor check --format=sarif", "anchor check --format=github", "impact --format=markdown"]
)
def test_what_another_program_reads_is_never_coloured(shop, words):
    note = shop.remember("In cents", "total")["id"]
    shop.commit()
    shop.write("cart.py", "class Cart:\n    def total(self):\n        return sum(self.prices) + 1\n")
    shown = on_a_terminal(shop, *words.split())
    assert note in shown and "\x1b" not in shown


def test_completion_offers_only_the_kinds_that_a_command_takes(shop, monkeypatch):
    shop.commit()
    note, task = shop.remember("In cents", "total"), shop.json("task", "add", "Round")["id"]
    monkeypatch.chdir(shop.root)

    def offered(*words):
        return shop.run("completion", "--for", "--", *words, "").out.split()

    assert offered("close") == [task] and offered("retract") == [note["id"]] and offered("review", "reject") == []
    assert offered("show") == [note["anchors"][0]["id"], note["id"], task]
    assert offered("impact") == ["HEAD", "main"]
