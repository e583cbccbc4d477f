"""Tell without a parser that an edit missed an anchor's lines, and those of the constants and callees that it uses."""

from __future__ import annotations

import re
import zlib
from typing import Any

from myc.memory.records import Anchor
from myc.memory.statuses.places import Places

_ANY_LINE = (0, 0)


class TouchedFile:
    """A file that an agent has just read or edited. The session's state keeps fingerprints of the lines that matter."""

    def __init__(self, root: str, path: str, places: Places, state: dict[str, Any]) -> None:
        self._root = root
        self.path = path
        self._places = places
        self._all_prints = state.setdefault("fingerprints", {})
        self._prints: dict[str, Any] = self._all_prints.get(path, {})
        self._lines: list[bytes] = []
        self._numbers: dict[int, list[int]] = {}
        self.catch_up()

    def catch_up(self) -> None:
        """Read again which anchors the stored verdicts tie to this file."""
        self._leaned_on = self._places.doubt_sources.lines_depended_on(self.path)
        self.watchers = self._places.watching([self.path]) | self._places.covering([self.path])
        self.anchors = self._places.named(self.watchers | self._leaned_on.keys())

    def lacks_fingerprints(self, anchor: Anchor) -> bool:
        """False too if none could be taken."""
        return anchor.id not in self._prints and bool(self._spans(anchor))

    def is_untouched(self, anchor: Anchor) -> bool:
        confirmation, prints = self._prints.get(anchor.id, (None, []))
        # A new confirmation may depend on other code than the fingerprints were taken of.
        is_same_verdict = confirmation == anchor.confirmation and len(prints) == len(self._spans(anchor))
        return bool(prints) and is_same_verdict and all(map(self._holds, prints))

    def take_fingerprints(self, anchor: Anchor) -> None:
        """Its verdict must be current."""
        if spans := self._spans(anchor):
            self._prints[anchor.id] = (anchor.confirmation, [self._fingerprint(*span) for span in spans])
            self._all_prints[self.path] = self._prints
        else:
            self._prints.pop(anchor.id, None)

    def _spans(self, anchor: Anchor) -> list[tuple[int, int]]:
        """Empty if any edit of the file may matter."""
        spans = self._leaned_on.get(anchor.id, [])
        if anchor.place and anchor.place.path == self.path:
            spans = [*spans, (anchor.place.start, anchor.place.end)]
        elif anchor.id in self.watchers:
            return []
        return [] if _ANY_LINE in spans else spans

    def _fingerprint(self, start: int, end: int) -> list[int]:
        """Of a span and its neighbours, since a line added just above or below may belong to the same definition."""
        lines = self._read()
        following = next((n for n in range(end + 1, len(lines)) if re.match(rb"\s*[^\s#/]", lines[n])), end)
        block = lines[start - 1 : following + 1]
        return [len(block), zlib.crc32(b"".join(block[-1:])), zlib.crc32(b"\n".join(block))]

    def _holds(self, fingerprint: list[int]) -> bool:
        length, last, whole = fingerprint
        lines = self._read()
        if not self._numbers:
            for number, line in enumerate(lines, 1):
                self._numbers.setdefault(zlib.crc32(line), []).append(number)
        ends = (end for end in self._numbers.get(last, ()) if end >= length)
        return any(zlib.crc32(b"\n".join(lines[end - length : end])) == whole for end in ends)

    def _read(self) -> list[bytes]:
        """With a mark at each end, so that the file's edges count as neighbours."""
        if not self._lines:
            try:
                with open(f"{self._root}/{self.path}", "rb") as file:
                    self._lines = [b"start", *file.read().splitlines(), b"end"]
            except OSError:
                return []
        return self._lines
