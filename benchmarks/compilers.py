"""Precision and recall of resolved calls, against the answers of compilers and other outside judges.

    python -m benchmarks.compilers [--faults] [--mirrors FOLDER] [PROJECT...]

A PROJECT is a name in `benchmarks/calls`, or a language for all of its projects. `docs/callers.md` explains the method.
"""

from __future__ import annotations

import argparse
import json
import lzma
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks import harness
from myc.corpora.releases import default_cache
from myc.indexer.index import Index
from myc.indexer.resolution.calls import CallGraph
from myc.indexer.targets import Targets
from myc.workspace.errors import InputError
from myc.workspace.root import find_workspace

LABELS = Path(__file__).with_name("calls")

# A path and a line.
Site = tuple[str, int]


class Project(NamedTuple):
    name: str
    language: str
    repository: str
    commit: str
    folders: list[str]
    # Whether its faults shaped the rules.
    tuned: bool


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", nargs="*", metavar="PROJECT")
    parser.add_argument("--faults", action="store_true", help="list every call that is not right")
    parser.add_argument("--mirrors", type=Path, default=default_cache() / "mirrors", help="holds OWNER+NAME/repo")
    options = parser.parse_args()
    print("| Language | Project | Tuned | Calls | Precision | Recall | Listed at all |", "|---" * 7 + "|", sep="\n")
    for project in projects():
        if options.projects and not {project.name, project.language} & set(options.projects):
            continue
        counts: Counter[str] = Counter()
        with checked_out(project, options.mirrors) as folder:
            for outcome, detail in _compare(project, folder):
                counts[outcome] += 1
                if options.faults and outcome != "right":
                    print(outcome, detail)
        right = counts["right"]
        calls = right + counts["possible"] + counts["missed"]
        shares = [(right, right + counts["wrong"]), (right, calls), (right + counts["possible"], calls)]
        figures = " | ".join(f"{part / max(whole, 1):.1%}" for part, whole in shares)
        tuned = "yes" if project.tuned else "no"
        print(f"| {project.language} | {project.name} | {tuned} | {calls:,} | {figures} |", flush=True)


def projects() -> list[Project]:
    found = [Project(path.stem, **json.loads(path.read_text())) for path in LABELS.glob("*.json")]
    return sorted(found, key=lambda project: (project.language, not project.tuned, project.name))


@contextmanager
def checked_out(project: Project, mirrors: Path) -> Iterator[Path]:
    """A scratch repository with the labelled folders. The project is cloned on first use."""
    mirror = mirrors / project.repository.replace("/", "+") / "repo"
    if not mirror.exists():
        address = f"https://github.com/{project.repository}"
        subprocess.run(["git", "clone", "--quiet", "--bare", address, mirror], check=True)
    archive = subprocess.check_output(["git", "archive", project.commit, *project.folders], cwd=mirror)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["tar", "x"], input=archive, cwd=scratch, check=True)
        harness.git(Path(scratch), "init", "-q")
        harness.git(Path(scratch), "add", "-Af")
        yield Path(scratch)


def _compare(project: Project, folder: Path) -> Iterator[tuple[str, str]]:
    """Ask for the callers of each called definition by its line, as `myc callers PATH:LINE` does."""
    true_calls: dict[tuple[str, int, str], set[Site]] = defaultdict(set)
    names_called: dict[Site, set[str]] = defaultdict(set)
    with lzma.open(LABELS / f"{project.name}.jsonl.xz", "rt") as labels:
        for path, line, name, definition in map(json.loads, labels):
            names_called[path, line].add(name)
            if definition:
                true_calls[tuple(definition)].add((path, line))
    index = Index(find_workspace(str(folder)))
    index.refresh()
    graph, targets = CallGraph(index), Targets(index.workspace, str(folder), lambda: index)
    for (path, line, name), sites in sorted(true_calls.items()):
        try:
            calls = graph.calls(targets.chosen(f"{path}:{line}", fields_at=graph.declared_at).symbol, one_overload=True)
        except InputError:
            calls = []
        resolved = {(call.path, call.line) for call in calls if call.confidence == "resolved"}
        reasons = {(call.path, call.line): call.reason for call in calls}
        for site in sorted(sites | resolved):
            detail = f"{path}:{line} {name} <- {site[0]}:{site[1]}"
            if site not in sites:
                # The judge leaves some calls out, so it can only refute one on a line where it saw that name called.
                if name in names_called[site]:
                    yield "wrong", detail
            elif site in resolved:
                yield "right", detail
            else:
                yield ("possible", f"{detail} ({reasons[site]})") if site in reasons else ("missed", detail)
    index.close()


if __name__ == "__main__":
    main()
