"""The public Python API. Whatever `__all__` does not name is internal, and may change in any release."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from myc.anchors.records import ChangedDependency, CodeChange, Place, Renaming, Status
from myc.anchors.symbol_diff import ChangedSymbol
from myc.indexer.queries.grep import GrepLine
from myc.indexer.records import Call, Direction, IndexSummary, Problem, Symbol, UseKind
from myc.memory.docs.records import Cause, Reference
from myc.memory.impact import Impact, NoteChange
from myc.memory.impact.reach import Caller
from myc.memory.impact.risks import Risk
from myc.memory.impact.tests import Test
from myc.memory.notes.writing import Draft
from myc.memory.ranking.code_search import Hit
from myc.memory.ranking.passages import Passage
from myc.memory.ranking.prime import DEFAULT_BUDGET
from myc.memory.ranking.recall import Result
from myc.memory.records import DEFAULT_PRIORITY, Anchor, Author, Note
from myc.memory.service import anchors as anchor_service
from myc.memory.service import changes, code, definitions, docs, notes, priming, search, spans, triage, uses, why
from myc.memory.service.docs import DocsCheck
from myc.memory.service.paging import Paging
from myc.memory.service.request import Request
from myc.memory.service.spans import Span
from myc.memory.service.uses import Ref
from myc.memory.service.why import HistoryGap, ShapingCommit, Why
from myc.memory.triage.records import (
    CandidatePlace,
    Commit,
    Confirmation,
    Diff,
    Outcome,
    Settled,
    TriageAnswer,
    TriageItem,
)
from myc.workspace.errors import InputError, MycError, StorageError
from myc.workspace.root import find_workspace

__all__ = [
    "Anchor",
    "Author",
    "Call",
    "Caller",
    "CandidatePlace",
    "Cause",
    "ChangedDependency",
    "ChangedSymbol",
    "CodeChange",
    "Commit",
    "Confirmation",
    "Diff",
    "DocsCheck",
    "GrepLine",
    "HistoryGap",
    "Hit",
    "Impact",
    "IndexSummary",
    "InputError",
    "MycError",
    "MycWarning",
    "Note",
    "NoteChange",
    "Outcome",
    "Passage",
    "Place",
    "Problem",
    "Ref",
    "Reference",
    "Renaming",
    "Repository",
    "Result",
    "Risk",
    "Settled",
    "ShapingCommit",
    "Span",
    "Status",
    "StorageError",
    "Symbol",
    "Test",
    "TriageAnswer",
    "TriageItem",
    "Why",
]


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
        with self._request() as request:
            return code.index(request)

    def symbols(self, name: str) -> list[Symbol]:
        """The definitions of a name, which may be qualified."""
        with self._request() as request:
            return [found.symbol for found in code.symbols(request, name, suggest=False).rows]

    def search(self, query: str, *, limit: int = 10) -> list[Hit]:
        """The definitions that fit a name, a description or a task, best first."""
        with self._request(limit) as request:
            return [hit for hit, _ in definitions.search(request, query).results]

    def callers(self, target: str, *, direction: Direction = "in", depth: int | None = 1) -> list[Call]:
        """The calls of a definition, or with direction "out" those that it makes. A depth of None has no end."""
        with self._request() as request:
            return uses.calls(request, target, direction, depth).calls

    def refs(self, target: str, *, kind: UseKind | None = None) -> list[Ref]:
        """Every use of a definition or a field, or those of one kind. The possible ones come last."""
        with self._request() as request:
            return uses.refs(request, target, kind).page.rows

    def implementations(self, target: str) -> list[Symbol]:
        """A type's subclasses and implementers, or a member's overrides, to any depth."""
        with self._request() as request:
            return [found.symbol for found in uses.implementations(request, target).page.rows]

    def read(self, targets: str | Sequence[str]) -> list[Span]:
        """The code at each of the targets, with the notes on it. A name gives all its overloads."""
        with self._request() as request:
            return spans.read(request, _several(targets)).spans

    def why(
        self,
        target: str | os.PathLike[str],
        *,
        everything: bool = False,
        deep: bool = False,
        seconds: int = why.DEFAULT_SECONDS,
    ) -> Why:
        """The notes on some code, the passages that speak of it, and the commits that shaped it."""
        if not isinstance(target, str | os.PathLike):
            raise InputError("bad_target", f"The target is {target!r}. Give text such as `Cart.total`, or a path.")
        with self._request() as request:
            return why.why(request, os.fsdecode(target), everything=everything, deep=deep, seconds=seconds).why

    def grep(
        self, text: str, path: str | None = None, *, regex: bool = False, ignore_case: bool = False
    ) -> list[GrepLine]:
        """Every line that holds the text, or with `regex` matches it, in the workspace or under `path`."""
        with self._request() as request:
            found = code.grep(request, text, path, ignore_case=ignore_case, regex=regex)
            return [occurrence for occurrence, _ in found.lines.rows]

    def remember(
        self,
        text: str = "",
        anchors: str | Sequence[str] = (),
        *,
        private: bool = False,
        kind: str = "note",
        priority: int = DEFAULT_PRIORITY,
        tags: str | Sequence[str] = (),
        not_secret: bool = False,
        passage: str | None = None,
    ) -> Note:
        """Store a note, anchored to each of the targets. A repeat returns the stored note, with a warning.

        `passage` is the place of one, as `path:START-END`. It gives the text and the anchors, unless those are given.
        """
        draft = Draft(
            text, _several(anchors), private, kind=kind, priority=priority, tags=_several(tags), not_secret=not_secret
        )
        with self._request() as request:
            return notes.remember(request, [draft._replace(passage=passage)])[0]

    def recall(self, query: str = "", *, near: str | None = None, limit: int = 10) -> list[Result]:
        """The notes that answer a question, best first. `near` asks from a place in the code."""
        with self._request(limit) as request:
            return search.recall(request, query, near=near).results

    def passages(self, query: str = "", *, near: str | None = None) -> list[Passage]:
        """The few parts of the project's docs and comments that answer a question, best first. Often there are none."""
        with self._request() as request:
            return search.passages(request, query, near=near)

    def prime(self, budget: int = DEFAULT_BUDGET) -> str:
        """The text that an agent should start with, within a budget of bytes."""
        with self._request() as request:
            return priming.prime(request, budget).text

    def notes(self, *, all_branches: bool = False) -> list[Note]:
        """Every note that a search could return, oldest first. `all_branches` adds those that do not count here."""
        with self._request() as request:
            return notes.listed(request, all_branches=all_branches).rows

    def update(self, note: str, text: str, *, not_secret: bool = False, confirm: bool = False) -> Note:
        """Replace a note's text. The earlier text is kept. `confirm` also vouches that it holds for today's code."""
        update = triage.update_and_confirm if confirm else notes.update
        with self._request() as request:
            return update(request, note, text, not_secret=not_secret).note

    def retract(self, note: str) -> Note:
        """Withdraw a note from every search."""
        with self._request() as request:
            return notes.retract(request, note).note

    def restore(self, note: str) -> Note:
        """Undo a retraction, or adopt a note from another branch."""
        with self._request() as request:
            return notes.restore(request, note).note

    def anchors(self, target: str | None = None) -> list[Anchor]:
        """Every anchor as it stands now, or those that overlap a target."""
        with self._request() as request:
            if target is None:
                return anchor_service.check(request).anchors.rows
            return [anchor for anchor, _ in anchor_service.at(request, target).rows]

    def confirm(self, anchor: str, target: str | None = None) -> Anchor:
        """Vouch that a note holds for today's code: where it was found, or at `target`."""
        with self._request() as request:
            return anchor_service.confirm(request, anchor, target)

    def triage(self, *, everything: bool = False, since: str | None = None) -> list[TriageItem]:
        """The suspect notes, most doubtful first. `everything` adds all whose code has changed or moved."""
        with self._request() as request:
            return triage.items(request, everything=everything, since=since).rows

    def settle(self, replies: Sequence[TriageAnswer]) -> Settled:
        """Keep, edit, drop, re-anchor or detach notes: all of these, or none."""
        with self._request() as request:
            return triage.settle(request, replies)

    def undo(self, settled: Settled) -> None:
        """Take back what `settle` did, unless that has been synced."""
        with self._request() as request:
            triage.undo(request, settled.receipt)

    def impact(
        self,
        revision: str | None = None,
        *,
        staged: bool = False,
        depth: int | None = changes.DEFAULT_DEPTH,
        budget: int | None = None,
    ) -> Impact:
        """What the uncommitted change, or all since a revision, puts at risk. `budget` is in bytes of JSON."""
        with self._request(budget=budget) as request:
            return changes.within_budget(request, changes.impact(request, revision, depth, staged=staged))

    def check_docs(self, *paths: str, since: str | None = None, fix: bool = False) -> DocsCheck:
        """The names, paths and line links in the docs that are outdated. `fix` rewrites those that are certain."""
        with self._request() as request:
            return docs.check(request, paths, since=since, fix=fix)

    @contextmanager
    def _request(self, limit: int | None = None, budget: int | None = None) -> Iterator[Request]:
        with Request.open(self._folder, paging=Paging(limit=limit, budget=budget)) as request:
            yield request
        for warning in request.warnings:
            if self._on_warning:
                self._on_warning(warning)
            else:
                # The frames to skip are this one, `contextlib`'s and the public method's.
                warnings.warn(warning, MycWarning, stacklevel=4)


def _several(given: str | Sequence[str]) -> Sequence[str]:
    return [given] if isinstance(given, str) else given
