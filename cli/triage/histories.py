"""Look up items' commits in the background, so that no key waits for git."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from threading import Thread

from myc.memory.service import triage
from myc.memory.service.request import Request
from myc.memory.triage.records import TriageItem
from myc.workspace.errors import MycError


class Histories:
    def __init__(self, request: Request, when_found: Callable[[], None]) -> None:
        self._request = request
        self._when_found = when_found
        self._found: dict[str, TriageItem] = {}
        self._is_busy = False

    def with_commits(self, item: TriageItem) -> TriageItem:
        """As far as they are known."""
        found = self._found.get(item.seen)
        if found is None:
            return item._replace(remarks=(*item.remarks, "Looking for its commits…"))
        return item._replace(commits=found.commits, uncommitted=found.uncommitted, remarks=found.remarks)

    def look_up(self, items: Sequence[TriageItem]) -> None:
        """Start on the first that is not known yet, unless one is under way."""
        wanted = next((item for item in items if item.seen not in self._found), None)
        if wanted and not self._is_busy:
            self._is_busy = True
            Thread(target=self._find, args=(wanted,), daemon=True).start()

    def _find(self, item: TriageItem) -> None:
        try:
            (self._found[item.seen],) = triage.with_commits(self._request, [item])
        except MycError as error:
            self._found[item.seen] = item._replace(
                remarks=(*item.remarks, f"Its commits are not known. {error.message}")
            )
        self._is_busy = False
        self._when_found()
