"""A diff in colour. What changed within a line is marked, and is never what gets cut."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from rapidfuzz.distance import Indel

from myc.cli.triage.rows import Fragment, Row, broken
from myc.workspace.text import one_item

_STYLES = {"+": "ansigreen", "-": "ansired", "@": "ansicyan"}
# Of a long stretch that did not change, this much is shown at each end.
_KEPT_AT_EACH_END = 80
# Lines with less in common are different lines, and marks within them would only be noise.
_ALIKE = 0.5
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)


def diff_rows(hunks: str, width: int) -> list[Row]:
    rows: list[Row] = []
    for is_change, run in groupby(hunks.split("\n"), lambda line: line.startswith(("+", "-"))):
        lines = list(run)
        if not is_change:
            rows += (_unchanged(line, width) for line in lines)
            continue
        removed, added = ([line[1:] for line in lines if line[0] == sign] for sign in "-+")
        for sign, own, others in (("-", removed, added), ("+", added, removed)):
            for number, line in enumerate(own):
                fragments = list(_marked(line, _counterpart(line, number, others), _STYLES[sign]))
                for count, row in enumerate(broken(fragments, max(width - 1, 2))):
                    rows.append(Row([(_STYLES[sign], "↪" if count else sign), *row], is_change=not count))
    return rows


def _unchanged(line: str, width: int) -> Row:
    style = _STYLES.get(line[:1], "")
    text = one_item(line[:1]) + _shown(line[1:])
    first, *rest = broken([(style, text[: 4 * width])], max(width - 1, 2))
    return Row([*first, ("dim", "…")] if rest else first)


def _counterpart(line: str, number: int, others: list[str]) -> str | None:
    """The most similar of the lines at about the same place on the other side."""
    near = others[max(number - 3, 0) : number + 4]
    best = max(near, key=lambda other: Indel.normalized_similarity(line, other), default=None)
    if best is None or best.split() == line.split():
        return best
    return best if Indel.normalized_similarity(line, best) >= _ALIKE else None


def _marked(line: str, other: str | None, style: str) -> Iterator[Fragment]:
    if other is None:
        yield style, _shown(line)
        return
    tokens = _TOKEN.findall(line)
    for kind, start, end, _, _ in Indel.opcodes(tokens, _TOKEN.findall(other)).as_list():
        text = "".join(tokens[start:end])
        if kind != "equal":
            yield f"{style} reverse", _shown(text.replace(" ", "·").replace("\t", "→\t") if text.isspace() else text)
        elif len(text) > 3 * _KEPT_AT_EACH_END:
            yield from ((style, _shown(text[:_KEPT_AT_EACH_END])), ("dim", " … "))
            yield style, _shown(text[-_KEPT_AT_EACH_END:])
        else:
            yield style, _shown(text)


def _shown(text: str) -> str:
    return one_item(text).replace("→\t", "→   ").replace("\t", "    ")
