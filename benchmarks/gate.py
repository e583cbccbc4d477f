"""Replay real commits, and count how often `anchor check --since HEAD~1 --fail-on suspect` fails, against `--strict`.

Each project of `gate_notes.txt` is replayed three times: with its notes never settled, and with the failures of either
gate settled after each commit. Settling keeps a note whose code has a place, and drops any other.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import harness
from myc.corpora.repositories import mirror_of
from myc.memory.api import Repository
from myc.memory.records import Anchor
from myc.memory.service import anchors
from myc.memory.service.request import Request

NOTES = Path(__file__).with_name("gate_notes.txt")


class Project(NamedTuple):
    name: str
    first: str
    last: str
    # Each note's target and text.
    notes: list[tuple[str, str]]


class Step(NamedTuple):
    commit: str
    every: list[Anchor]
    # Those that this commit affected.
    caused: list[Anchor]

    @property
    def fail_strict(self) -> list[Anchor]:
        return [anchor for anchor in self.every if anchor.status in ("unverified", "gone")]

    @property
    def fail_gate(self) -> list[Anchor]:
        return [anchor for anchor in self.caused if anchor.suspect]


def projects() -> Iterator[Project]:
    for section in NOTES.read_text().split("\n== ")[1:]:
        heading, *files = section.split("\n#- ")
        notes = [
            (f"{file.split()[0]}::{symbol}", text)
            for file in files
            for symbol, text in re.findall(r"^(\S+): (.*)", file, re.MULTILINE)
        ]
        name, first, last = heading.split()
        yield Project(name, first, last, notes)


@contextmanager
def checkout(project: Project, mirror: str) -> Iterator[tuple[Path, dict[str, str]]]:
    """A clone at the first commit, and the texts of its notes by their ids."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        harness.git(folder, "clone", "-qsn", mirror, ".")
        harness.git(folder, "checkout", "-qB", "work", project.first)
        myc = Repository(folder)
        yield folder, {myc.remember(text, target).id: text for target, text in project.notes}


def replay(folder: Path, project: Project) -> Iterator[Step]:
    log = ["git", "log", "--first-parent", "--reverse", "--format=%h %s", f"{project.first}..{project.last}"]
    for commit in subprocess.run(log, cwd=folder, check=True, capture_output=True, text=True).stdout.splitlines():
        harness.git(folder, "checkout", "-qB", "work", commit.split()[0])
        with Request.open(folder) as request:
            every = anchors.check(request).anchors.rows
            caused = anchors.caused_since(request, "HEAD~1", every)
        yield Step(commit, every, caused)


def settle(folder: Path, failing: list[Anchor]) -> None:
    myc = Repository(folder, on_warning=lambda _: None)
    for anchor in failing:
        if anchor.place:
            myc.confirm(anchor.id)
        else:
            myc.retract(anchor.note)


def show(step: Step, texts: dict[str, str]) -> None:
    """Code that only moved is left out."""
    changed = [anchor for anchor in step.caused if anchor.changes]
    if changed:
        print(f"\n  {step.commit}")
    for anchor in changed:
        verdict = "FLAGGED" if anchor.suspect else "let through"
        print(
            f"    {verdict}  {anchor.doubt:.2f}  {anchor.status}  {anchor.origin.symbol}\n      > {texts[anchor.note]}"
        )
        for change in anchor.changes[:4]:
            print(f"      - {change.text}")


def measure(project: Project, mirror: str, *, is_quiet: bool) -> None:
    print(f"\n{project.name}, {len(project.notes)} notes")
    with checkout(project, mirror) as (folder, _):
        unsettled = list(replay(folder, project))
    strict_failures = 0
    with checkout(project, mirror) as (folder, _):
        for step in replay(folder, project):
            strict_failures += bool(step.fail_strict)
            settle(folder, step.fail_strict)
    gated = []
    with checkout(project, mirror) as (folder, texts):
        for step in replay(folder, project):
            gated.append(step)
            if not is_quiet:
                show(step, texts)
            settle(folder, step.fail_gate)
    caused = [anchor for step in gated for anchor in step.caused]
    flagged = [anchor for anchor in caused if anchor.suspect]
    print(f"\n{project.name}: of {len(gated)} commits, these many fail")
    for label, strict, gate in (
        ("never settled", sum(bool(step.fail_strict) for step in unsettled), unsettled),
        ("settled after each", strict_failures, gated),
    ):
        print(f"  {label:20} --strict {strict:3}   the gate {sum(bool(step.fail_gate) for step in gate):3}")
    gone, fresh = sum(not each.place for each in flagged), sum(each.status == "fresh" for each in flagged)
    print(f"  Settled, it flagged {len(flagged)} ({gone} with no place) and let {len(caused) - len(flagged)} through.")
    looks = sum(anchor.status == "fresh" for step in gated for anchor in step.every)
    print(f"  {fresh} of {looks:,} verdicts of `fresh` were suspect. Read those above to tell the false ones.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirrors", type=Path, help="a folder with each repository's clone as owner+name/repo")
    parser.add_argument("--only", metavar="OWNER/NAME", help="one project")
    parser.add_argument("--quiet", action="store_true", help="only the counts")
    options = parser.parse_args()
    chosen = [project for project in projects() if options.only in (None, project.name)]
    mirrors = mirror_of(options.mirrors, [project.name for project in chosen])
    for project in chosen:
        measure(project, mirrors[project.name], is_quiet=options.quiet)


if __name__ == "__main__":
    main()
