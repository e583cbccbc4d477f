"""How often `recall` quotes the passage that answers a question, and how often it is silent when none does.

    python -m benchmarks.passages FOLDER [--set tuning|held-out] [--speed NAME] [--misses]
    python -m benchmarks.passages --small [--set tuning|held-out] [--misses]

FOLDER holds a checkout of each project in `passage_questions.txt`, under its name and at its commit. With the default
model fetched, the figures are also given with it. `--small` asks short questions of the model-written projects in
`small_projects.txt`, which have a few sections each.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchmarks import harness
from myc.indexer.prose.index import Entry
from myc.memory.ranking.passages import MOST_QUOTED, Passage
from myc.memory.service import passages
from myc.memory.service.request import Request
from myc.workspace.environment import Environment
from myc.workspace.search import models
from myc.workspace.search.embedding import Embedder, embedder
from myc.workspace.search.terms import query_terms

Method = Callable[[Request, str], list[Passage] | list[Entry]]


class Project(NamedTuple):
    name: str
    repository: str
    commit: str
    set: str
    # Each with the places that answer it.
    questions: dict[str, list[str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--small", action="store_true", help="score the small projects, which need no FOLDER")
    parser.add_argument("--set", choices=("tuning", "held-out"), default="tuning")
    parser.add_argument("--speed", metavar="NAME", help="time questions in this checkout, which may be of any project")
    parser.add_argument("--misses", action="store_true", help="print each question that went wrong")
    options = parser.parse_args()
    if options.small:
        with tempfile.TemporaryDirectory() as folder:
            report(Path(folder), small_projects(Path(folder)), options)
    elif options.folder is None:
        parser.error("give FOLDER or --small")
    elif options.speed:
        time_questions(options.folder / options.speed)
    else:
        report(options.folder, projects(Path(__file__).with_name("passage_questions.txt").read_text()), options)


def report(folder: Path, every_project: list[Project], options: argparse.Namespace) -> None:
    chosen = [project for project in every_project if project.set == options.set]
    for label, method in methods().items():
        total: Counter[str] = Counter()
        print(label)
        for project in chosen:
            counts = score(folder, project, method, options.misses)
            print(row(project.name, counts))
            total += counts
        print(row("all", total))


def small_projects(folder: Path) -> list[Project]:
    """Write each one into the folder. They have no commits."""
    found = []
    for written in re.split(r"(?m)^@ ", Path(__file__).with_name("small_projects.txt").read_text())[1:]:
        heading, *parts = re.split(r"(?m)^#- (.+)\n", written)
        name, chosen_set = heading.split()
        files = dict(zip(parts[::2], parts[1::2], strict=True))
        (project,) = projects(f"@ {name} - - {chosen_set}\n{files.pop('questions')}")
        found.append(project._replace(commit=""))
        subprocess.run(["git", "init", "-q", folder / name], check=True)
        for path, text in files.items():
            (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / name / path).write_text(text)
    return found


def projects(questions: str) -> list[Project]:
    found: list[Project] = []
    for line in questions.splitlines():
        if line.startswith("@"):
            name, repository, commit, chosen_set = line.split()[1:]
            found.append(Project(name, repository, commit, chosen_set, {}))
        elif line and not line.startswith("#"):
            question, _, places = line.partition(" | ")
            found[-1].questions[question] = [place for place in places.split() if place != "-"]
    return found


def methods() -> dict[str, Method]:
    found: dict[str, Method] = {"plain BM25": plain_bm25, "words alone": quoted}
    model = models.chosen_model(Environment.of_this_process(), None)
    if model.weights:
        loaded = embedder(model, model.identity)
        found["with the model"] = partial(quoted, embedder=loaded)
    return found


def quoted(request: Request, question: str, embedder: Embedder | None = None) -> list[Passage]:
    return passages.for_question(request, question, embedder=embedder).passages


def plain_bm25(request: Request, question: str) -> list[Entry]:
    """Over the same passages, with no weights and no floor."""
    index = request.stores.passages
    sql = "SELECT rowid FROM words(?) ORDER BY rank LIMIT ?"
    rows = index.database.rows(sql, " OR ".join(query_terms(question)), MOST_QUOTED)
    return [entry for row in rows for entry in index.entries(row)]


def score(folder: Path, project: Project, method: Method, print_misses: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    with Request.open(folder / project.name) as request:
        if request.workspace.head() != project.commit:
            raise SystemExit(f"{folder / project.name} must be {project.repository} at {project.commit}.")
        passages.read_all(request)
        for question, places in project.questions.items():
            shown = method(request, question)
            right = [any(is_at(passage, place) for place in places) for passage in shown]
            if places:
                counts.update(answerable=1, first=any(right[:1]), shown=any(right), unanswered=not shown)
            else:
                counts.update(strangers=1, silent=not shown)
            if print_misses and (not any(right) if places else shown):
                print(f"    {question} | {' '.join(places) or '-'} | {[(p.path, p.start) for p in shown]}")
    return counts


def is_at(passage: Passage | Entry, place: str) -> bool:
    path, _, lines = place.partition(":")
    start, _, end = lines.partition("-")
    return passage.path == path and (not lines or (int(start) <= passage.end and passage.start <= int(end or start)))


def row(label: str, counts: Counter[str]) -> str:
    shares = (f"{name} {counts[name] / counts['answerable']:4.0%}" for name in ("first", "shown", "unanswered"))
    strangers = f"{counts['strangers']:3} strangers: silent {counts['silent'] / counts['strangers']:4.0%}"
    return f"  {label:10} {counts['answerable']:3} answerable: {', '.join(shares)}. {strangers}"


def time_questions(checkout: Path) -> None:
    question = ("recall", "--lexical", "why is the connection closed after each request")

    def first() -> harness.Cost:
        for file in checkout.glob(".myc/local/passages.db*"):
            file.unlink()
        return harness.myc(checkout, *question)

    harness.report("the first question", harness.median(first, 3), harness.bare_python(checkout))
    runs = {
        "bare Python": lambda: harness.bare_python(checkout),
        # A search for one kind of note quotes no passages.
        "notes alone": lambda: harness.myc(checkout, *question, "--kind", "note"),
        "notes and passages": lambda: harness.myc(checkout, *question),
    }
    harness.compare(runs, 21)


if __name__ == "__main__":
    main()
