"""Score and time `myc why`, beside `git log -L`.

    python -m benchmarks.why score ORACLE CLONES [--installed N] [--faults]
    python -m benchmarks.why speed CHECKOUT [--kind function|class|file] [--count N] [--seed N] [--target TARGET]...

ORACLE is `src/main/resources/oracle/method/training` or `.../test` in a checkout of jodavimehran/code-tracker, whose
authors labelled those histories. CLONES is a folder with a clone of each project, named as the oracle names it.
Projects that it lacks are passed over. Scoring reads git's objects and needs no checkout, except with `--installed`.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import statistics
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from benchmarks.harness import Cost, git, measure, myc
from myc.anchors.lineage import graph
from myc.anchors.lineage.edits import Located
from myc.anchors.lineage.records import MINOR_ACTIONS
from myc.anchors.lineage.steps import Stepper, position_of
from myc.grammars.detection import BY_DEFAULT
from myc.workspace import git as reading
from myc.workspace.root import Workspace


class Case(NamedTuple):
    name: str
    clone: Path
    commit: str
    path: str
    method: str
    line: int
    expected: set[str]


def cases(oracle: Path, clones: Path) -> list[Case]:
    found = []
    for file in sorted(oracle.glob("*.json")):
        labels = json.loads(file.read_bytes())
        clone = (clones / labels["repositoryName"]).absolute()
        start = [labels[key] for key in ("startCommitId", "filePath", "functionName", "functionStartLine")]
        if clone.is_dir() and reading.commit_named(str(clone), labels["startCommitId"]):
            found.append(Case(file.stem, clone, *start, {change["commitId"] for change in labels["expectedChanges"]}))
    return found


def by_myc(case: Case) -> tuple[set[str], set[str], tuple[int, int]]:
    """The commits that it lists, those that it only counts, and the method's lines."""
    root = str(case.clone)
    git_dir = reading.run(root, "rev-parse", "--absolute-git-dir").decode().strip()
    blob = reading.blobs_at(root, case.commit, [case.path])[case.path]
    with Stepper(Workspace(root, git_dir, git_dir, root), BY_DEFAULT) as stepper:
        units = stepper.document(case.path, blob, case.commit).units
        named = (unit for unit in units if unit.name == case.method and unit.is_function)
        unit = min(named, key=lambda unit: max(unit.start - case.line, case.line - unit.end, 0))
        steps, _ = graph.reach([position_of(Located.of(unit), case.commit, blob)], stepper.step, into_sources=False)
    commits = {position.commit for position, step in steps.items() if set(step.actions).difference(MINOR_ACTIONS)}
    return (
        commits,
        {position.commit for position, step in steps.items() if step.actions} - commits,
        (unit.start, unit.end),
    )


def by_git(case: Case, lines: tuple[int, int]) -> set[str]:
    log = reading.run(str(case.clone), "log", "--format=%x01%H", f"-L{lines[0]},{lines[1]}:{case.path}", case.commit)
    return set(re.findall(r"^\x01(\w+)", log.decode(errors="replace"), re.MULTILINE))


def by_the_command(case: Case, lines: tuple[int, int]) -> set[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        git(folder, "clone", "-q", "--shared", "--no-checkout", str(case.clone), ".")
        git(folder, "checkout", "-q", "--detach", case.commit)
        return {commit["id"] for commit in myc(folder, "why", f"{case.path}:{lines[0]}-{lines[1]}").json["commits"]}


def score(options: argparse.Namespace) -> None:
    every = cases(options.oracle, options.clones)
    sample = random.Random(0).sample([case.name for case in every], min(options.installed, len(every)))
    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    misses: Counter[str] = Counter()
    for case in every:
        commits, minor, lines = by_myc(case)
        for commit in case.expected - commits:
            is_merge = reading.commit_named(str(case.clone), f"{commit}^2")
            misses["only counted" if commit in minor else "merges" if is_merge else "others"] += 1
        for tool, found in (("myc why", commits), ("git log -L", by_git(case, lines))):
            counts = Counter(right=len(found & case.expected), found=len(found), expected=len(case.expected))
            for project in (case.clone.name, "all"):
                tallies[project, tool].update(counts, methods=1, exact=found == case.expected)
        if options.faults and commits != case.expected:
            print(case.name, "extra:", *_short(commits - case.expected), "missed:", *_short(case.expected - commits))
        if case.name in sample:
            print(case.name, "installed:", "the same" if by_the_command(case, lines) == commits else "DIFFERENT")
    for (project, tool), tally in sorted(tallies.items(), key=lambda row: row[0][0] == "all"):
        precision, recall = tally["right"] / max(tally["found"], 1), tally["right"] / tally["expected"]
        print(
            f"{project:18} {tool:11} precision {precision:6.1%}  recall {recall:6.1%}"
            f"  of {tally['expected']:5,} commits; {tally['exact']} of {tally['methods']} histories exact"
        )
    print("Missed by myc:", ", ".join(f"{count} {kind}" for kind, count in misses.most_common()))


def _short(commits: set[str]) -> list[str]:
    return sorted(commit[:8] for commit in commits)


def speed(options: argparse.Namespace) -> None:
    folder = options.checkout.absolute()
    myc(folder, "index", "--passages")
    rows = []
    for target in options.target or random.Random(options.seed).sample(_targets(folder, options.kind), options.count):
        for file in folder.glob(".myc/local/lineage.db*"):
            file.unlink()
        first, again = myc(folder, "why", target), myc(folder, "why", target)
        place = first.json["places"][0]
        lines = f"-L{place['start'] or 1},{place['end'] or ''}:{place['path']}"
        log = measure(["git", "log", "--format=%H", "-s", lines], folder)
        rows.append((log, first, again))
        costs = "  ".join(f"{cost.cpu:5.2f}" for cost in rows[-1])
        print(f"{costs} CPU s  {first.cpu / log.cpu:5.1f}×  {first.json['total']:3} commits  {target}")
    for column, label in enumerate(("git log -L", "myc why, at first", "myc why, again")):
        print(f"{label:18}", *(_summary(rows, column, clock) for clock in ("cpu", "wall")))


def _targets(folder: Path, kind: str) -> list[str]:
    """Outside the tests: the definitions of ten lines or more, or the files that have one."""
    from myc.indexer.index import Index
    from myc.indexer.layouts import is_test
    from myc.indexer.records import CLASS_KINDS, FUNCTION_KINDS
    from myc.workspace.root import find_workspace

    index = Index(find_workspace(str(folder)))
    paths = [path for path in sorted(index.source_paths()) if not is_test(path, index.language_of(path))]
    symbols = [symbol for path in paths for symbol in index.symbols_in(path) if symbol.end - symbol.start >= 9]
    index.close()
    if kind == "file":
        return sorted({symbol.path for symbol in symbols})
    kinds = FUNCTION_KINDS if kind == "function" else CLASS_KINDS
    return [f"{symbol.path}:{symbol.start}-{symbol.end}" for symbol in symbols if symbol.kind in kinds]


def _summary(rows: list[tuple[Cost, Cost, Cost]], column: int, clock: str) -> str:
    seconds = [getattr(row[column], clock) for row in rows]
    ratios = [each / getattr(row[0], clock) for each, row in zip(seconds, rows, strict=True)]
    middle = f"median {statistics.median(seconds):.2f} s, {statistics.median(ratios):.1f}×"
    return f" {clock}: {middle}, worst {max(ratios):.1f}×, {sum(ratio >= 5 for ratio in ratios)} at 5× or more."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    scoring, timing = commands.add_parser("score"), commands.add_parser("speed")
    scoring.add_argument("oracle", type=Path)
    scoring.add_argument("clones", type=Path)
    scoring.add_argument("--installed", type=int, default=0, metavar="N", help="also ask the command about N methods")
    scoring.add_argument("--faults", action="store_true", help="list the commits on which myc and the oracle differ")
    scoring.set_defaults(run=score)
    timing.add_argument("checkout", type=Path)
    timing.add_argument("--kind", choices=("function", "class", "file"), default="function")
    timing.add_argument("--target", action="append", help="time this instead of a random sample")
    timing.add_argument("--count", type=int, default=30, metavar="N")
    timing.add_argument("--seed", type=int, default=0, metavar="N")
    timing.set_defaults(run=speed)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
