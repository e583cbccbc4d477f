"""Measure what each of the relocator's rules is worth, and write that table into docs/evaluation.md."""

from __future__ import annotations

import sys
from collections.abc import Collection, Mapping
from functools import partial

from benchmarks.sources import TITLES, Source, chosen_sources, markdown, parser_of_sources, publish, scored
from myc.anchors.core.rules import RULE_NAMES
from myc.corpora.replay import Mode
from myc.corpora.scoring import Worth, score
from myc.workspace.errors import MycError

# The held-out histories must have no part in choosing which rules stay.
SOURCES = [name for name in TITLES if name != "held-out"]

Column = Mapping[str, Worth]


def column(title: str, source: Source, mode: Mode, rules: Collection[str]) -> Column:
    return scored(title, source.pairs, partial(score, mode=mode, measured_rules=rules, baselines=False)).worths


def table(columns: Mapping[str, Column]) -> str:
    rows = [["Rule", *columns, "False binds prevented"]]
    for name in RULE_NAMES:
        worths = [each.get(name) for each in columns.values()]
        prevented = sum(worth.false_binds_prevented for worth in worths if worth is not None)
        rows.append([f"`{name}`", *map(_cell, worths), str(prevented)])
    return markdown(rows)


def _cell(worth: Worth | None) -> str:
    if worth is None:
        return ""
    return f"{worth.mended} / {worth.broken}" if worth.mended or worth.broken else "0"


def main() -> None:
    parser = parser_of_sources(__doc__, SOURCES)
    parser.add_argument(
        "--shallow",
        nargs="*",
        choices=TITLES,
        default=[],
        help="the own sources that also get a column for a shallow clone, as the files of labels do",
    )
    options = parser.parse_args()
    sources = chosen_sources(options, for_tuning=True)
    columns = {source.title: column(source.title, source, "full", RULE_NAMES) for source in sources}
    # A shallow check is several times dearer, so it is kept for the rules that have not yet shown a gain.
    unproven = [
        name for name in RULE_NAMES if sum(each[name].mended - each[name].broken for each in columns.values()) <= 0
    ]
    for source in sources:
        if unproven and (source.is_outside or source.name in options.shallow):
            title = f"{source.title}, shallow"
            columns[title] = column(title, source, "shallow", unproven)
    publish("rules", table(columns), is_complete=bool(options.labels) and set(options.source) >= set(SOURCES))


if __name__ == "__main__":
    try:
        main()
    except MycError as error:
        sys.exit(error.message)
