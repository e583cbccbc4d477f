"""Measure the figures of docs/evaluation.md again, write them into it, and draw its chart."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from functools import partial

from benchmarks.sources import PAGE, TITLES, Source, chosen_sources, markdown, parser_of_sources, publish, scored
from myc.cli.views import scores as score_views
from myc.corpora.chart import chart
from myc.corpora.replay import Mode
from myc.corpora.scoring import Report, Tally, merged, score
from myc.workspace.errors import MycError

CLONES: dict[Mode, str] = {"full": "full", "squash": "squashed", "shallow": "shallow"}
# The own sources that are checked in every clone, as other people's labels are. The others would take too long.
IN_EVERY_CLONE = ("corpus",)
# The sources of real changes whose cases are broken down together, by unit and by language.
BROKEN_DOWN = ("histories", "held-out")
# Smaller groups are too noisy to show.
FEWEST_CASES = 30


def reports_of(source: Source) -> dict[Mode, Report]:
    """The baselines use no history, so they run once."""
    modes = CLONES if source.is_outside or source.name in IN_EVERY_CLONE else ["full"]
    return {
        mode: scored(f"{source.title}, {clone}", source.pairs, partial(score, mode=mode, baselines=mode == "full"))
        for mode, clone in CLONES.items()
        if mode in modes
    }


def table_of_clones(reports: Mapping[str, Mapping[Mode, Report]]) -> str:
    rows = [["source", "clone", *score_views.HEADINGS]]
    for title, by_mode in reports.items():
        for mode, report in by_mode.items():
            *cells, by_name, by_ratio = score_views.cells(report.total)
            rows.append(
                [title, "full", *cells, by_name, by_ratio] if mode == "full" else ["", CLONES[mode], *cells, "", ""]
            )
    return markdown(rows, names=2)


def breakdown(report: Report) -> str:
    """Each unit with its edited and deleted cases, which are the hard ones, and then each language."""
    kinds = {name: tally for name, tally in report.by("kind").items() if name.endswith((" edited", " deleted"))}
    units = dict(sorted((report.by("unit") | kinds).items()))
    tables = (
        score_views.table("span", _sizeable(units)),
        score_views.table("language", _sizeable(report.by("language"))),
    )
    return "\n\n".join(map(markdown, tables))


def chart_rows(report: Report) -> dict[str, Tally]:
    return {"all": report.total, **_sizeable(report.by("unit"))}


def _sizeable(tallies: Mapping[str, Tally]) -> dict[str, Tally]:
    return {name: tally for name, tally in tallies.items() if tally.cases >= FEWEST_CASES}


def publish_own(reports: Mapping[str, Mapping[Mode, Report]]) -> None:
    """`reports` are by the source's name."""
    is_complete = reports.keys() == TITLES.keys()
    parts = [table_of_clones({TITLES[name]: by_mode for name, by_mode in reports.items()})]
    parts.append("![Correct answers of myc and two baselines](evaluation.svg)")
    histories = merged(reports[name]["full"] for name in BROKEN_DOWN if name in reports)
    if histories.results:
        dropped = f"The labeller dropped {histories.dropped.total():,} other spans as doubtful."
        parts += [f"These two tables break down all the histories. {dropped}", breakdown(histories)]
    publish("figures", "\n\n".join(parts), is_complete=is_complete)
    if is_complete:
        drawing = chart({TITLES[name]: chart_rows(reports[name]["full"]) for name in ("corpus", "spans", "held-out")})
        PAGE.with_suffix(".svg").write_text(drawing, encoding="utf-8")


def main() -> None:
    sources = chosen_sources(parser_of_sources(__doc__, list(TITLES)).parse_args())
    if outside := {source.title: reports_of(source) for source in sources if source.is_outside}:
        publish("outside labels", table_of_clones(outside), is_complete=True)
    if own := {source.name: reports_of(source) for source in sources if not source.is_outside}:
        publish_own(own)


if __name__ == "__main__":
    try:
        main()
    except MycError as error:
        sys.exit(error.message)
