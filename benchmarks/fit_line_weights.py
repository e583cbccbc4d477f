"""Fit the weights in `anchors/core/lines/features.py` to `tuning_spans.jsonl`, and confirm them on held-out projects.

A line's position depends on the weights in force, so after pasting new weights run this again until they settle.
"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.logit import Choice, print_fit
from benchmarks.sources import TUNING_SPANS
from myc.anchors.core.document import Document, Span
from myc.anchors.core.host_lines import HostLines
from myc.anchors.core.lines.features import Likeness, Position
from myc.anchors.core.lines.mapping import LineMapping
from myc.anchors.core.lines.matching import LineMatching
from myc.anchors.core.lines.tree import Line
from myc.anchors.core.matching import Matching
from myc.anchors.core.rules import ALL_RULES
from myc.anchors.records import Place
from myc.corpora.cases import Pair
from myc.corpora.spans import span_pairs
from myc.workspace.text import decode

JUDGED = np.array(
    [-6, *Likeness(3.5, 2.5, 1, 2, 0.8, -0.7, -0.5, 1.5, -1), *Position(2.5, 1.5, 0.7, -1, -1.5, 3.5, 2.5, 1)]
)
STIFFNESS = 2.5


def choices(pair: Pair) -> Iterator[Choice]:
    """One or two for each labelled line or statement in a file that kept its path."""
    for path in sorted({case.before.path for case in pair.cases}.intersection(pair.after)):
        old, new = (Document(path, decode(tree[path]) or "") for tree in (pair.before, pair.after))
        units = Matching([old], [new], ALL_RULES)
        units.match_the_rest()
        hosts = HostLines(units.mapping)
        for case in pair.cases:
            span = Span(old, case.before.start, case.before.end)
            if case.before.path == path and not span.definition and span.host in units.mapping.forward:
                yield from _choices_in_host(pair.id, span, case.after, hosts.with_successor(span.host, span))


def _choices_in_host(group: str, span: Span, truth: Place | None, matching: LineMatching) -> Iterator[Choice]:
    mapping = matching.mapping
    lines = mapping.old.content_of(span)
    host = mapping.new.host
    if truth is None or truth.path != host.document.path or not host.start <= truth.start <= host.end:
        true_lines = range(0)
    elif span.line_count == 1:
        true_lines = range(truth.start, truth.end + 1)
    elif lines and lines[0].end == span.end:
        true_lines = range(truth.start, truth.start + 1)
    else:
        return
    # At the start only unchanged lines are matched, so there are more rivals and the text has to tell them apart.
    at_the_start = LineMatching(LineMapping(mapping.old, mapping.new, is_successor=True), (), range(0))
    for line in lines[:1]:
        if line not in at_the_start.mapping.forward:
            choice = _choice(group, line, true_lines, at_the_start)
            if choice.is_true.any():
                yield choice._replace(may_pick_none=False)
        with mapping.without(line):
            choice = _choice(group, line, true_lines, matching)
        if len(choice.rows) and (choice.is_true.any() or not true_lines):
            yield choice


def _choice(group: str, line: Line, true_lines: range, matching: LineMatching) -> Choice:
    evidence = dict(matching.evidence(line, matching.mapping.context(line)))
    rows = [[1, *likeness, *position] for likeness, position in evidence.values()]
    return Choice(group, np.array(rows, float), np.array([new.number in true_lines for new in evidence], bool))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirrors", type=Path, help="a folder with each repository's clone as owner+name/repo")
    data = [choice for pair in span_pairs(TUNING_SPANS, parser.parse_args().mirrors) for choice in choices(pair)]
    print_fit(data, (*Likeness._fields, *Position._fields), JUDGED, STIFFNESS)


if __name__ == "__main__":
    main()
