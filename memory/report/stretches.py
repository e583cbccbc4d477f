"""Line up two versions of some code. To fit a page it leaves out what is the same, and keeps what differs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import reduce
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from myc.memory.report.records import Stretch

# These keep a page of thousands of notes small enough to open at once. `myc anchor show` has no limits.
MOST_ROWS = 80
MOST_LINE_CHARACTERS = 300
# Few anchors have this much that differs, so the limits on changes can be far wider.
MOST_CHANGED_ROWS = 2_000
MOST_CHANGED_CHARACTERS = 5_000
# Kept on each side of a change: lines where others are folded away, and characters where a line is shortened.
_CONTEXT_LINES = 3
_CONTEXT_CHARACTERS = 60


class Version(NamedTuple):
    """Lines are compared as they are written and shown masked, so that a changed secret still counts as a change."""

    written: list[str]
    masked: list[str]


def line_up(old: Version, new: Version) -> tuple[list[Stretch], tuple[str, str] | None]:
    """The stretches, and the indentation of each side where that was set aside and differs."""
    margins = _margins(old.written, new.written)
    old, new = _without(margins[0], old), _without(margins[1], new)
    if old.written == new.written:
        shown = _masked_by_both(old, new, 0, 0, len(old.written))
        hidden = len(shown) - MOST_ROWS
        return [_same(shown[:MOST_ROWS]), *([Stretch("cut", hidden, hidden)] if hidden > 0 else [])], None
    whole = [
        _same(_masked_by_both(old, new, a, c, b - a)) if tag == "equal" else _changed(old.masked[a:b], new.masked[c:d])
        for tag, a, b, c, d in SequenceMatcher(None, old.written, new.written).get_opcodes()
    ]
    if sum(map(_rows, whole)) > MOST_ROWS:
        whole = list(_cut(list(_folded(whole))))
    return whole, margins if margins[0] != margins[1] else None


def _margins(old: list[str], new: list[str]) -> tuple[str, str]:
    """The indentation to take off each side.

    A method that became a function has not changed in every line, so each side may lose its own. That is done only
    where more lines then match and something still differs, since otherwise the indentation is the change.
    """
    own = _margin(old), _margin(new)
    if own[0] != own[1]:
        old_bare, new_bare = _stripped(own[0], old), _stripped(own[1], new)
        if old_bare != new_bare and len({*old_bare} & {*new_bare}) > len({*old} & {*new}):
            return own
    shared = _shared_start(*own)
    return shared, shared


def _margin(lines: list[str]) -> str:
    indents = {line[: len(line) - len(line.lstrip(" \t"))] for line in lines if line.strip()}
    return reduce(_shared_start, indents) if indents else ""


def _shared_start(text: str, other: str) -> str:
    return text[: Prefix.similarity(text, other)]


def _stripped(margin: str, lines: list[str]) -> list[str]:
    return [line.removeprefix(margin) for line in lines]


def _without(margin: str, version: Version) -> Version:
    return Version(_stripped(margin, version.written), _stripped(margin, version.masked))


def _masked_by_both(old: Version, new: Version, old_start: int, new_start: int, count: int) -> list[str]:
    """What gives a secret away may stand near only one of the two versions."""
    olds, news = old.masked[old_start : old_start + count], new.masked[new_start : new_start + count]
    written = new.written[new_start : new_start + count]
    return [was if now == line else now for was, now, line in zip(olds, news, written, strict=True)]


def _same(lines: Sequence[str]) -> Stretch:
    return Stretch("same", len(lines), len(lines), tuple(_shortened(line, MOST_LINE_CHARACTERS) for line in lines))


def _changed(old: list[str], new: list[str]) -> Stretch:
    def shown(lines: list[str], others: list[str]) -> tuple[str, ...]:
        return tuple(_around_change(line, others) for line in lines[:MOST_CHANGED_ROWS])

    return Stretch("changed", len(old), len(new), shown(old, new), shown(new, old))


def _rows(stretch: Stretch) -> int:
    return 0 if stretch.kind == "folded" else max(stretch.old_count, stretch.new_count)


def _folded(whole: list[Stretch]) -> Iterator[Stretch]:
    for stretch in whole:
        hidden = stretch.old_count - 2 * _CONTEXT_LINES
        if stretch.kind == "same" and hidden > 1:
            yield Stretch("same", _CONTEXT_LINES, _CONTEXT_LINES, stretch.old[:_CONTEXT_LINES])
            yield Stretch("folded", hidden, hidden)
            yield Stretch("same", _CONTEXT_LINES, _CONTEXT_LINES, stretch.old[-_CONTEXT_LINES:])
        else:
            yield stretch


def _cut(whole: list[Stretch]) -> Iterator[Stretch]:
    """Only changed rows use up the room."""
    room = MOST_CHANGED_ROWS
    old_left, new_left = sum(part.old_count for part in whole), sum(part.new_count for part in whole)
    for stretch in whole:
        is_too_long = stretch.kind == "changed" and _rows(stretch) > room
        if stretch.kind == "changed":
            old, new = stretch.old[:room], stretch.new[:room]
            stretch = Stretch("changed", len(old), len(new), old, new)
            room -= _rows(stretch)
        yield stretch
        old_left -= stretch.old_count
        new_left -= stretch.new_count
        if is_too_long:
            yield Stretch("cut changes", old_left, new_left)
            return


def _around_change(line: str, others: list[str]) -> str:
    """A long line loses only the start and the end that it shares with the likest line of the other side."""
    if len(line) <= MOST_LINE_CHARACTERS:
        return line
    long_others = [other for other in others if len(other) > _CONTEXT_CHARACTERS][:MOST_ROWS]
    head, tail = max((_shared_ends(line, other) for other in long_others), key=sum, default=(0, 0))
    head, tail = (count - _CONTEXT_CHARACTERS if count > 2 * _CONTEXT_CHARACTERS else 0 for count in (head, tail))
    middle = _shortened(line[head : len(line) - tail], MOST_CHANGED_CHARACTERS, ", which may differ")
    before = f"({head:,} unchanged characters) …" if head else ""
    return before + middle + (f"… ({tail:,} unchanged characters)" if tail else "")


def _shared_ends(line: str, other: str) -> tuple[int, int]:
    head = Prefix.similarity(line, other)
    return head, Postfix.similarity(line[head:], other[head:])


def _shortened(line: str, most: int, remark: str = "") -> str:
    over = len(line) - most
    return f"{line[:most]}… ({over:,} more characters{remark})" if over > 0 else line
