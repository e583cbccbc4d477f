"""An index that is brought up to date at most once in a request, and only if the answer needs it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from myc.indexer.index import Index
    from myc.indexer.refresh import Progress


class OnDemandIndex:
    def __init__(self, open_index: Callable[[], Index], progress: Progress | None = None) -> None:
        self._open = open_index
        self._progress = progress
        # Whether the files have been compared with the index during this request.
        self.is_current = False

    def current(self) -> Index:
        if not self.is_current:
            self.refresh()
        return self._open()

    def as_left(self) -> Index:
        """It may be stale, but costs no look at the files."""
        return self._open()

    def would_wait(self) -> bool:
        """Whether `current` would have to wait for another process that is indexing."""
        return not self.is_current and self._open().database.is_locked()

    def refresh(self, *, full: bool = False) -> int:
        """Return how many files were parsed."""
        parsed = self._open().refresh(full=full, progress=self._progress)
        self.is_current = True
        return parsed
