"""Draw the share of correct answers as an SVG bar chart, beside the baselines'."""

from __future__ import annotations

from collections.abc import Mapping
from html import escape

from myc.corpora.scoring import Tally

_SERIES = (("myc", "#1f6feb"), ("best fuzzy ratio", "#e08a00"), ("same path and name", "#8c959f"))
_WIDTH, _LEFT, _FULL_BAR = 760, 250, 450
_BAR, _ROW = 10, 42


def chart(sections: Mapping[str, Mapping[str, Tally]]) -> str:
    """Each section is a heading and its rows."""
    parts = [_text(12, 24, "Correct answers", 'font-size="15" font-weight="bold"')]
    for position, (name, colour) in enumerate(_SERIES):
        left = _LEFT + 150 * position
        parts += [_bar(left, 15, _BAR, colour), _text(left + 15, 24, name)]
    top = 40
    for heading, rows in sections.items():
        parts.append(_text(12, top + 16, heading, 'font-weight="bold"'))
        top += 26
        for name, tally in rows.items():
            parts.append(_text(_LEFT - 10, top + 20, f"{name} ({tally.cases:,})", 'text-anchor="end"'))
            counts = (tally.correct, tally.best_ratio_correct, tally.same_name_correct)
            for position, ((_, colour), count) in enumerate(zip(_SERIES, counts, strict=True)):
                share, level = count / tally.cases, top + (_BAR + 1) * position
                length = round(_FULL_BAR * share)
                parts.append(_bar(_LEFT, level, length, colour))
                parts.append(_text(_LEFT + length + 5, level + 9, f"{share:.1%}", 'font-size="10"'))
            top += _ROW
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {top}" width="{_WIDTH}" role="img"'
        ' font-family="sans-serif" font-size="12" fill="#1f2328">'
    )
    # Its own background keeps it readable on a dark page.
    background = f'<rect width="{_WIDTH}" height="{top}" fill="#ffffff"/>'
    return "\n".join(
        [opening, "<title>Correct answers of myc and two baselines</title>", background, *parts, "</svg>\n"]
    )


def _bar(left: int, top: int, length: int, colour: str) -> str:
    return f'<rect x="{left}" y="{top}" width="{length}" height="{_BAR}" fill="{colour}"/>'


def _text(left: int, baseline: int, words: str, style: str = "") -> str:
    return f'<text x="{left}" y="{baseline}" {style}>{escape(words)}</text>'
