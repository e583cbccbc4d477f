"""The public Python API. Whatever `__all__` does not name is internal, and may change in any release."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Sequence
from typing import TypeVar

from myc.anchors.records import Place, Status
from myc.anchors.symbol_diff import ChangedSymbol
from myc.indexer.records import Call, Direction, IndexSummary, Problem, Symbol
from myc.memory import anchoring, code, impact, notes
from myc.memory.checkout import Checkout
from myc.memory.impact import Impact
from myc.memory.impact.reach import Caller
from myc.memory.impact.risks import Risk
from myc.memory.impact.tests import Test
from myc.memory.ranking import prime, recall
from myc.memory.ranking.recall import Result
from myc.memory.records import DEFAULT_PRIORITY, Anchor, Note
from myc.memory.storage.mending import with_mending
from myc.workspace.errors import InputError, MycError, StorageError
from myc.workspace.root import find_workspace

__all__ = [
    "Anchor", "Call", "Caller", "ChangedSymbol", "Impact", "IndexSummary", "InputError", "MycError", "MycWarning",
    "Note", "Place", "Problem", "Repository", "Result", "Risk", "Status", "StorageError", "Symbol", "Test",
]  # fmt: skip

_Answer = TypeVar("_Answer")


class MycWarning(UserWarning):
    """Something was skipped, stale, cut or degraded."""


class Repository:
    """A git checkout, or a folder in which `myc init` was run.

    Each call looks at the files afresh and holds nothing open, so it may be kept for long and shared by threads.
    """

    def __init__(self, path: str | os.PathLike[str] = ".", *, on_warning: Callable[[str], None] | None = None) -> None:
        """Paths in targets start at `path`. Without `on_warning`, each warning is issued as a `MycWarning`."""
        self._folder = os.path.abspath(path)
        self._on_warning = on_warning
        self.root: str = find_workspace(self._folder).root

    def index(self) -> IndexSummary:
        """Bring the index up to date, as every query does by itself, and say what was skipped."""
        return self._ask(lambda checkout: checkout.index.summary(checkout.index.refresh()))

    def symbols(self, name: str) -> list[Symbol]:
        """The definitions of a name, which may be qualified."""
        return self._ask(lambda checkout: [found.symbol for found in code.symbols(checkout, name)])

    def callers(self, target: str, *, direction: Direction = "in", depth: int | None = 1) -> list[Call]:
        """The calls of a definition, or with direction "out" those that it makes. A depth of None has no end."""
        if direction not in ("in", "out"):
            raise InputError("usage", f'A direction is "in" or "out", not {direction!r}.')
        if depth is not None and depth < 1:
            raise InputError("usage", f"A depth is 1 or more, or None for no end, not {depth}.")
        return self._ask(lambda checkout: code.calls(checkout, target, direction, depth).calls)

    def remember(
        self,
        text: str,
        anchors: str | Sequence[str] = (),
        *,
        private: bool = False,
        kind: str = "note",
        priority: int = DEFAULT_PRIORITY,
        tags: str | Sequence[str] = (),
    ) -> Note:
        """Store a note, anchored to each of the targets."""
        draft = notes.Draft(text, _several(anchors), private, kind=kind, priority=priority, tags=_several(tags))
        return self._ask(lambda checkout: notes.remember(checkout, [draft])[0])

    def recall(self, query: str = "", *, near: str | None = None, limit: int = 10) -> list[Result]:
        """The notes that answer a question, best first. `near` asks from a place in the code."""
        if limit < 1:
            raise InputError("usage", f"A limit is 1 or more, not {limit}.")
        return self._ask(lambda checkout: recall.recall(checkout, query, limit, near=near).results)

    def prime(self, budget: int = prime.DEFAULT_BUDGET) -> str:
        """The text that an agent should start with, within a budget of bytes."""
        return self._ask(lambda checkout: prime.prime(checkout, budget).text)

    def notes(self) -> list[Note]:
        """Every note that a search could return, oldest first."""
        return self._ask(notes.list_notes)

    def update(self, note: str, text: str) -> Note:
        """Replace a note's text. The earlier text is kept."""
        return self._ask(lambda checkout: notes.update(checkout, note, text))

    def retract(self, note: str) -> Note:
        """Withdraw a note from every search."""
        return self._ask(lambda checkout: notes.retract(checkout, note))

    def anchors(self, target: str | None = None) -> list[Anchor]:
        """Every anchor as it stands now, or those that overlap a target."""
        return self._ask(
            lambda checkout: anchoring.check(checkout) if target is None else anchoring.at(checkout, target)
        )

    def confirm(self, anchor: str, target: str | None = None) -> Anchor:
        """Vouch that a note holds for today's code: where it was found, or at `target`."""
        return self._ask(lambda checkout: anchoring.confirm(checkout, anchor, target))

    def impact(self, revision: str | None = None) -> Impact:
        """What the uncommitted change, or all since a revision, puts at risk."""
        return self._ask(lambda checkout: impact.impact(checkout, revision))

    def _ask(self, request: Callable[[Checkout], _Answer]) -> _Answer:
        checkout = Checkout(self._folder)
        answer = with_mending(lambda: request(checkout), checkout)
        for warning in checkout.warnings:
            if self._on_warning:
                self._on_warning(warning)
            else:
                warnings.warn(warning, MycWarning, stacklevel=3)
        return answer


def _several(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given
