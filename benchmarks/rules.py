"""Measure what each of the relocator's rules is worth, and write that table into docs/evaluation.md."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from functools import partial

from benchmarks.sources import TITLES, chosen_sources, markdown, parser_of_sources, publish, scored
from myc.anchors.core.rules import RULE_NAMES
from myc.corpora.replay import Mode
from myc.corpora.scoring import Worth, score
from myc.workspace.errors import MycError

# Some rules apply only without the older tree, so these own sources get a second column, as other people's labels do.
ALSO_SHALLOW = ("corpus",)


def table(columns: Mapping[str, Mapping[str, Worth]]) -> str:
    rows = [["Rule", *columns, "False binds prevented"]]
    for name in RULE_NAMES:
        worths = [column[name] for column in columns.values()]
        cells = [f"{worth.mended} / {worth.broken}" if worth.mended or worth.broken else "0" for worth in worths]
        rows.append([f"`{name}`", *cells, str(sum(worth.false_binds_prevented for worth in worths))])
    return markdown(rows)


def main() -> None:
    parser = parser_of_sources(__doc__)
    parser.add_argument("--no-shallow", action="store_true", help="leave out the columns for shallow clones")
    parser.add_argument(
        "--whole-trees",
        action="store_true",
        help="check the model-labelled spans with all files and commits, which takes many times as long",
    )
    options = parser.parse_args()
    columns = {}
    for source in chosen_sources(options, slim_own_spans=not options.whole_trees):
        titles: dict[Mode, str] = {"full": source.title}
        if (source.is_outside or source.name in ALSO_SHALLOW) and not options.no_shallow:
            titles["shallow"] = f"{source.title}, shallow"
        for mode, title in titles.items():
            columns[title] = scored(
                title, source.pairs, partial(score, mode=mode, each_rule=True, baselines=False)
            ).worths
    publish("rules", table(columns), is_complete=bool(options.labels) and set(options.source) == set(TITLES))


if __name__ == "__main__":
    try:
        main()
    except MycError as error:
        sys.exit(error.message)
