"""Ask the TypeScript checker at each call site, or each other name. This needs Node and npm."""

from __future__ import annotations

import json
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.oracles import Answer, Declaration, Named
from myc.corpora.releases import default_cache

TYPESCRIPT_VERSION = "5.6.3"


def answers(tree: Path) -> Iterator[Answer]:
    for path, line, _, name, declarations in _ask(tree, "calls"):
        yield Answer(path, line, name, declarations)


def names(tree: Path) -> Iterator[Named]:
    return _ask(tree, "names")


def _ask(tree: Path, sites: str) -> Iterator[Named]:
    script = Path(__file__).with_name("checker.cjs")
    checker = npm_package("typescript", TYPESCRIPT_VERSION)
    with tempfile.TemporaryDirectory() as scratch:
        # In a copy, the checker sees the same files as myc, and none of the declarations that lie beside them.
        copy = shutil.copytree(tree, Path(scratch, "tree"))
        output = subprocess.check_output(["node", script, checker, copy, sites])
    for path, line, column, name, declarations in json.loads(output):
        yield Named(path, line, column, name, [Declaration(*declaration) for declaration in declarations])


def npm_package(package: str, version: str) -> Path:
    """A release's unpacked files, downloaded on first use. None of its scripts are run."""
    tree = default_cache() / "npm" / f"{package.replace('/', '+')}-{version}"
    if not tree.is_dir():
        tree.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=tree.parent) as scratch:
            command = ["npm", "pack", "--silent", "--ignore-scripts", f"{package}@{version}"]
            subprocess.run(command, cwd=scratch, check=True, stdout=subprocess.DEVNULL)
            with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
                archive.extractall(f"{scratch}/tree", filter="data")
            next(Path(scratch, "tree").iterdir()).rename(tree)
    return tree
