"""Share one budget among the parts of an answer, and cut texts to fit."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from myc.cli.answer import count_within
from myc.workspace.text import Lines, printable

# A shorter piece of a text says nothing.
_SHORTEST_PIECE = 200
# No character takes more bytes than this, even as a pair of escapes in JSON.
_LONGEST_CHARACTER = 12


def size_of(rows: Sequence[str]) -> int:
    """In bytes, as they are printed."""
    return sum(len(printable(row).encode()) + 1 for row in rows)


def shares(wanted: Sequence[int], budget: int) -> list[int]:
    """Equal shares, except that what one does not need goes to the others."""
    given = [0] * len(wanted)
    for done, number in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        given[number] = min(wanted[number], max(budget, 0) // (len(wanted) - done))
        budget -= given[number]
    return given


def fitted(texts: Sequence[str], room: int, size: Callable[[str], int]) -> list[str]:
    """The longest are cut first. If that would leave mere scraps, the last ones become empty."""
    wanted = list(map(size, texts))
    while wanted and sum(min(each, _SHORTEST_PIECE) for each in wanted) > room:
        wanted.pop()
    kept = [_cut_to(text, share, size) for text, share in zip(texts, shares(wanted, room), strict=False)]
    return kept + [""] * (len(texts) - len(kept))


def first_rows(rows: list[str], budget: int) -> list[str]:
    """A part that has anything to say is never left empty, so a first row that is too long is cut."""
    for_first = max(budget, _SHORTEST_PIECE)
    if size_of(rows[:1]) <= for_first:
        return rows[: max(count_within(rows, budget), 1)]
    start = printable(rows[0]).encode()[:for_first].decode(errors="ignore")
    return [Lines(f"{start.rstrip()} …")]


def _cut_to(text: str, room: int, size: Callable[[str], int]) -> str:
    """At the end of a word."""
    if size(text) <= room:
        return text
    text = text[:room]
    while text and (excess := size(f"{text} …") - room) > 0:
        text = text[: -max(excess // _LONGEST_CHARACTER, 1)]
    whole_words = text.rsplit(maxsplit=1)[0] if text.strip() else ""
    return f"{whole_words} …"
