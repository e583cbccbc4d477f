"""A progress bar for a terminal. It appears only once the work has proved slow."""

from __future__ import annotations

import sys
import time

from myc.workspace.text import counted

_QUIET_SECONDS = 0.2
_REDRAW_SECONDS = 0.1
_WIDTH = 30


class ProgressBar:
    def __init__(self, doing: str = "Indexing", noun: str = "file") -> None:
        self._doing = doing
        self._noun = noun
        self._next_draw: float | None = None
        self._is_shown = False

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        self._next_draw = self._next_draw or now + _QUIET_SECONDS
        if done == total:
            if self._is_shown:
                sys.stderr.write("\r\x1b[K")
            self._next_draw, self._is_shown = None, False
        elif now >= self._next_draw:
            bar = ("█" * (_WIDTH * done // total)).ljust(_WIDTH, "░")
            sys.stderr.write(f"\r{self._doing} {bar} {done:,} of {counted(total, self._noun)}")
            self._next_draw, self._is_shown = now + _REDRAW_SECONDS, True
        sys.stderr.flush()
