"""Does `myc search` lead from a task, in its author's words, to the file that had to change?

    python -m benchmarks.search MIRRORS [--part PART] [--model] [--no-history] [--keep DIR]

A project's tree and history stop at its base commit. Each query is the subject of a later commit that changed one or
two source files of the product. The baseline is plain BM25 over whole files, with tests and examples taken out for it.
"""

from __future__ import annotations

import argparse
import re
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from myc.corpora.repositories import mirror_of
from myc.memory.service import definitions, models
from myc.memory.service.paging import Paging
from myc.memory.service.request import Request
from myc.workspace import git

TASKS_SCORED = 80
_ROWS = 30
_SOURCE = re.compile(r"\.(py|ts|tsx|js|go|rs|java|rb|php|cs|kt|c|cc|cpp)$")
_NOT_PRODUCT = re.compile(
    r"(^|/)(tests?|testing|__tests__|docs?|examples?|scripts|bench\w*)/|[._](test|spec)[.-]|(^|/)test_"
)
_CHORE = re.compile(
    r"(?i)^(merge|revert|release|bump|prepare|chore|docs?|style|types?|build|ci|tests?|\[)|typo|lint|mypy|pre-commit"
)


class Task(NamedTuple):
    commit: str
    subject: str
    paths: set[str]


class Checkout(NamedTuple):
    name: str
    folder: str
    sources: set[str]
    # The oldest first.
    tasks: list[Task]


def checkouts(mirrors: Path, part: str, scratch: Path, *, with_history: bool = True) -> Iterator[Checkout]:
    lines = Path(__file__).with_name("search_projects.txt").read_text().splitlines()
    bases = {name: base for own_part, name, base in map(str.split, lines[1:]) if own_part == part}
    for name, mirror in mirror_of(mirrors, bases).items():
        folder = str(scratch.absolute() / (name.replace("/", "+") + ("" if with_history else "+shallow")))
        if not Path(folder).exists():
            _check_out(mirror, bases[name], folder, with_history)
        sources = {path for path in git.tree(folder, bases[name]) or () if _SOURCE.search(path)}
        yield Checkout(name, folder, sources, _tasks(mirror, bases[name], sources))


def _check_out(mirror: str, base: str, folder: str, with_history: bool) -> None:
    Path(folder).mkdir(parents=True)
    git.run(folder, "init", "-q")
    objects = git.run(mirror, "rev-parse", "--path-format=absolute", "--git-path", "objects")
    Path(folder, ".git/objects/info/alternates").write_bytes(objects)
    if not with_history:
        Path(folder, ".git/shallow").write_text(f"{base}\n")
    git.run(folder, "checkout", "-q", "-b", "base", base)


def _tasks(mirror: str, base: str, sources: set[str]) -> list[Task]:
    log = git.run(mirror, "log", "--reverse", "--no-merges", "--name-only", "--format=%x00%H%n%s", f"{base}..HEAD")
    found: dict[str, Task] = {}
    for entry in log.decode(errors="replace").split("\0")[1:]:
        commit, subject, *changed = entry.split("\n")
        paths = {path for path in changed if _SOURCE.search(path) and not _NOT_PRODUCT.search(path)}
        subject = re.sub(r"\s*\(#\d+\)", "", subject)
        if 1 <= len(paths) <= 2 and paths <= sources and len(subject.split()) >= 6 and not _CHORE.search(subject):
            found.setdefault(subject, Task(commit, subject, paths))
    return list(found.values())


def _by_myc(checkout: Checkout, tasks: Sequence[Task], with_model: bool) -> Iterator[list[str]]:
    with Request.open(checkout.folder, paging=Paging(limit=_ROWS)) as request:
        if with_model:
            models.embed(request, code=True)
        for task in tasks:
            found = definitions.search(request, task.subject, lexical=not with_model)
            yield list(dict.fromkeys(hit.symbol.path for hit, _ in found.results))


def _by_bm25(checkout: Checkout, tasks: Sequence[Task]) -> Iterator[list[str]]:
    def words(text: str) -> list[str]:
        return re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)

    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE files USING fts5(path UNINDEXED, body, tokenize=porter)")
    for path in sorted(checkout.sources):
        if not _NOT_PRODUCT.search(path):
            text = Path(checkout.folder, path).read_text(errors="replace")
            database.execute("INSERT INTO files VALUES (?, ?)", (path, " ".join(words(f"{path} {text}"))))
    for task in tasks:
        match = " OR ".join(f'"{word}"' for word in words(task.subject))
        yield [path for (path,) in database.execute("SELECT path FROM files(?) ORDER BY rank LIMIT 5", (match,))]


def _shares(tasks: Sequence[Task], answers: Iterator[list[str]]) -> list[float]:
    pairs = list(zip(tasks, answers, strict=True))
    return [mean(not task.paths.isdisjoint(paths[:depth]) for task, paths in pairs) for depth in (1, 5)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mirrors", type=Path, help="a folder with each clone as OWNER+NAME/repo")
    parser.add_argument("--part", choices=("held-out", "studied", "tuning"), default="held-out")
    parser.add_argument("--model", action="store_true", help="search by meaning too")
    parser.add_argument("--no-history", action="store_true", help="as in a clone of depth 1")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the checkouts here for another run")
    options = parser.parse_args()
    rows = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        for checkout in checkouts(options.mirrors, options.part, folder, with_history=not options.no_history):
            tasks = checkout.tasks[:TASKS_SCORED]
            ours, plain = _by_myc(checkout, tasks, options.model), _by_bm25(checkout, tasks)
            rows[checkout.name] = [*_shares(tasks, ours), *_shares(tasks, plain)]
    rows["mean"] = [mean(column) for column in zip(*rows.values(), strict=True)]
    print(f"{'first / top five':22}{'myc':>16}{'BM25':>16}")
    for name, row in rows.items():
        print("{:22}{:9.1%} /{:5.1%}{:9.1%} /{:5.1%}".format(name, *row))


if __name__ == "__main__":
    main()
