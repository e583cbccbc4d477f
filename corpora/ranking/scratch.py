"""The code that is searched: Flask's release, and a repository to hold a copy of it."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from myc.corpora.cases import Tree
from myc.corpora.ranking.scoring import DEPTH
from myc.corpora.releases import Release, default_cache, unpacked
from myc.corpora.scratch import Scratch
from myc.memory.service.paging import Paging
from myc.memory.service.request import Request

FLASK = Release(
    "pypi",
    "flask",
    "3.0.0",
    "flask-3.0.0-py3-none-any.whl",
    "21128f47e4e3b9d597a3e8521a329bf56909b690fcc3fa3e477725aa81367638",
)


def flask_sources(cache: Path | None = None) -> Tree:
    root = unpacked(FLASK, cache or default_cache())
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in sorted(root.glob("flask/**/*.py"))}


@contextmanager
def scratch_request(tree: Tree) -> Iterator[Request]:
    """The files never change, so one request serves for every query."""
    with tempfile.TemporaryDirectory(prefix="myc-eval-") as folder:
        Scratch.create(Path(folder)).commit_tree({}, tree)
        with Request.open(folder, paging=Paging(limit=DEPTH)) as request:
            yield request
