"""Measure every figure of docs/evaluation.md again, write them into it, and draw its chart."""

from __future__ import annotations

import argparse
import os
import platform
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from myc.cli.views import scores as score_views
from myc.corpora.cases import Pair
from myc.corpora.chart import chart
from myc.corpora.history.mining import mine
from myc.corpora.labelled import labelled_pairs
from myc.corpora.refactors.generating import refactored
from myc.corpora.scoring import Report, Tally, score
from myc.workspace.errors import MycError

PAGE = Path(__file__).parent.parent / "docs" / "evaluation.md"
OPENING, CLOSING = "<!-- figures: start -->\n", "<!-- figures: end -->\n"
# The upstream repository, the two ends, and the folder of its sources.
HISTORIES = (
    ("andialbrecht/sqlparse", "0.1.10", "0.2.4", "sqlparse"),
    ("python-websockets/websockets", "7.0", "10.0", "src"),
    ("encode/starlette", "0.8.0", "0.20.0", "starlette"),
    ("immutable-js/immutable-js", "v3.8.1", "v4.0.0", "src"),
    ("mobxjs/mobx-state-tree", "0.6.3", "1.0.0", "src"),
    ("immerjs/immer", "v3.0.0", "v7.0.0", "src"),
    ("square/retrofit", "parent-2.0.0", "parent-2.6.0", "retrofit/src/main"),
    ("brettwooldridge/HikariCP", "HikariCP-2.4.0", "HikariCP-2.7.0", "src/main"),
)
# Nothing was tuned on these. Once something is, move them above and choose others.
HELD_OUT = (
    ("pallets/jinja", "2.8", "3.0.0", ""),
    ("sindresorhus/got", "v9.6.0", "v11.8.0", "source"),
    ("google/gson", "gson-parent-2.5", "gson-parent-2.10", "gson/src/main"),
)
# The corpus pairs whose later release is refactored.
REFACTORED = ("click", "reduxjs-toolkit", "axios", "react-native-svg")
ROUNDS = 3
# The sources that get a section, and its tables beside the one by kind. `myc eval` prints them all.
GROUPINGS = {"Labelled corpus": ("language", "stage"), "Histories": ("pair",), "Refactors": ()}


def histories(clones: Path, chosen: Iterable[tuple[str, str, str, str]] = HISTORIES) -> Iterator[Pair]:
    for upstream, start, end, folder in chosen:
        name = upstream.partition("/")[2]
        yield mine(str(clones / name), start, end, folders=[folder] if folder else [], name=name)


def refactors() -> Iterator[Pair]:
    for pair in labelled_pairs(REFACTORED):
        yield from refactored(next(filter(pair.id.startswith, REFACTORED)), pair.after, rounds=ROUNDS)


def markdown(heading: str, tallies: Mapping[str, Tally]) -> str:
    headings, *rows = score_views.table(heading, tallies)
    rule = ["---", *["--:"] * (len(headings) - 1)]
    return "\n".join(f"| {' | '.join(' '.join(cell.split()) for cell in row)} |" for row in (headings, rule, *rows))


def figures(reports: Mapping[str, Report]) -> str:
    parts = [markdown("source", {title: report.total for title, report in reports.items()})]
    parts.append("![Correct answers of myc and two baselines](evaluation.svg)")
    machine = f"{os.cpu_count()} {platform.machine()} cores, {platform.system()}, Python {platform.python_version()}"
    parts.append(f"Times were measured on {machine}.")
    for title, groupings in GROUPINGS.items():
        report = reports[title]
        parts += [f"### {title}", score_views.summary(report), markdown("kind", report.by("unit") | report.by("kind"))]
        parts += [markdown(grouping, report.by(grouping)) for grouping in groupings]
    return "\n\n".join(parts) + "\n"


def chart_rows(report: Report) -> dict[str, Tally]:
    """All cases, then the kinds on which myc and the fuzzy baseline do worst."""
    kinds = {name: tally for name, tally in report.by("kind").items() if tally.cases >= 30}
    chosen = sorted(kinds, key=lambda name: kinds[name].correct / kinds[name].cases)[:2]
    by_baseline = sorted(kinds, key=lambda name: kinds[name].best_ratio_correct / kinds[name].cases)
    chosen += [name for name in by_baseline if name not in chosen][:2]
    return {"all": report.total, **{name: kinds[name] for name in sorted(chosen)}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder with a full clone of each history, under its own name")
    clones = parser.parse_args().clones
    upstreams = [upstream for upstream, *_ in HISTORIES + HELD_OUT]
    if missing := [upstream for upstream in upstreams if not (clones / upstream.partition("/")[2]).is_dir()]:
        parser.error(f"clone these from GitHub into {clones} first: {', '.join(missing)}")
    sources = {"Labelled corpus": labelled_pairs(), "Histories": histories(clones), "Refactors": refactors()}
    reports = {title: score(pairs) for title, pairs in sources.items()}
    reports["Held-out histories"] = score(histories(clones, HELD_OUT))
    reports["Labelled corpus, in a shallow clone"] = score(labelled_pairs(), shallow=True)
    head, _, rest = PAGE.read_text(encoding="utf-8").partition(OPENING)
    PAGE.write_text(head + OPENING + figures(reports) + CLOSING + rest.partition(CLOSING)[2], encoding="utf-8")
    drawing = chart({title: chart_rows(reports[title]) for title in GROUPINGS})
    PAGE.with_suffix(".svg").write_text(drawing, encoding="utf-8")
    print(markdown("source", {title: report.total for title, report in reports.items()}))


if __name__ == "__main__":
    try:
        main()
    except MycError as error:
        sys.exit(error.message)
