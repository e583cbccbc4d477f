"""What the benchmarks share: real source trees, whole-process measurements, and the yardstick for ratios."""

from __future__ import annotations

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from myc.corpora.releases import default_cache

MYC = str(Path(sys.executable).with_name("myc"))

_BARE_PARSE = """
import pathlib, tree_sitter_language_pack
parser = tree_sitter_language_pack.get_parser("python")
for path in pathlib.Path().rglob("*.py"):
    parser.parse(path.read_bytes())
"""


class Cost(NamedTuple):
    wall: float
    # Of the process and its children together.
    cpu: float
    # Of the largest single process.
    peak_mb: float
    output: str

    @property
    def json(self) -> Any:
        return json.loads(self.output)


def measure(command: Sequence[str], folder: Path, stdin: str = "") -> Cost:
    # Users' installs have compiled bytecode, so ours must too.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as output:
        given.write(stdin)
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdin=given, stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
        process.returncode = status
        output.seek(0)
        if status:
            raise SystemExit(f"{' '.join(command)} failed: {output.read()[-500:]}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Cost(wall, usage.ru_utime + usage.ru_stime, megabytes, output.read())


def myc(folder: Path, *arguments: str, stdin: str = "") -> Cost:
    return measure([MYC, *arguments, "--json"], folder, stdin)


def median(run: Callable[[], Cost], times: int = 5) -> Cost:
    return _median_of([run() for _ in range(times)])


def compare(runs: Mapping[str, Callable[[], Cost]], times: int = 5) -> dict[str, Cost]:
    """Report each against the first. They take turns, so that a slow spell of the machine weighs on all alike."""
    rounds = [[run() for run in runs.values()] for _ in range(times)]
    costs = dict(zip(runs, map(_median_of, zip(*rounds, strict=True)), strict=True))
    for label, cost in costs.items():
        report(label, cost, next(iter(costs.values())))
    return costs


def _median_of(costs: Sequence[Cost]) -> Cost:
    walls, cpus, peaks, outputs = zip(*costs, strict=True)
    return Cost(statistics.median(walls), statistics.median(cpus), max(peaks), outputs[-1])


def bare_parse(folder: Path) -> Cost:
    """One core parsing the folder's Python files and doing nothing else."""
    return measure([sys.executable, "-c", _BARE_PARSE], folder)


def bare_python(folder: Path) -> Cost:
    return measure([sys.executable, "-c", "import apsw, argparse, json"], folder)


def cold_index(folder: Path) -> Cost:
    for file in folder.glob(".myc/local/index.db*"):
        file.unlink()
    return myc(folder, "index")


def wheel(package: str, version: str) -> Path:
    """A release's unpacked wheel, downloaded on first use."""
    tree = default_cache() / "wheels" / f"{package}-{version}"
    if not tree.is_dir():
        tree.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=tree.parent) as scratch:
            options = ["--quiet", "--no-deps", "--only-binary=:all:", "--ignore-requires-python", "--dest", scratch]
            subprocess.run([sys.executable, "-m", "pip", "download", *options, f"{package}=={version}"], check=True)
            with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as archive:
                archive.extractall(f"{scratch}/tree")
            os.rename(f"{scratch}/tree", tree)
    return tree


@contextmanager
def repository(tree: Path) -> Iterator[Path]:
    """A scratch git repository that holds a copy of the tree."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        git(folder, "init", "-q")
        commit_tree(folder, tree)
        yield folder


def commit_tree(folder: Path, tree: Path) -> None:
    git(folder, "rm", "-rq", "--ignore-unmatch", ".")
    shutil.copytree(tree, folder, dirs_exist_ok=True)
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", tree.name)


def git(folder: Path, *arguments: str) -> None:
    settings = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com", "-c", "gc.auto=0"]
    subprocess.run(["git", *settings, *arguments], cwd=folder, check=True)


def report(label: str, cost: Cost, yardstick: Cost) -> None:
    ratios = f"{cost.wall / yardstick.wall:5.2f}× wall {cost.cpu / yardstick.cpu:5.2f}× CPU"
    print(f"{label:34} {cost.wall:7.3f} s {cost.cpu:7.3f} CPU s {cost.peak_mb:5.0f} MB  {ratios}")
