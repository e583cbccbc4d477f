"""Mark the passages that name outdated code.

A check takes several times as long as a search. So a whole page is checked when it is first quoted, and its verdict is
a derived part of `docs.db`. When the code changes, a verdict with no warning is carried over for a passage that it
found sound, unless the code has lost a word which that passage names.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.indexer.listing import stamps
from myc.indexer.prose.freshness import settings_stamps
from myc.indexer.prose.index import stays_locked
from myc.memory.docs.memo import code_digests, commits_read
from myc.memory.docs.records import Reference
from myc.workspace import derived, state
from myc.workspace.errors import MycError
from myc.workspace.stamps import UNSETTLED

if TYPE_CHECKING:
    from myc.memory.ranking.passages import Passage
    from myc.memory.service.request import Request

# With more files than this, a first reading of the code and its history would keep a question waiting for seconds.
MOST_FILES_UNPREPARED = 800
# Comments are not checked, and neither is what tells of the past.
_UNCHECKED = ("comment", "test comment", "changelog", "upgrade guide", "old docs")
# Code spans, calls, paths, names with a hump or an underscore, and indented examples.
_MAY_NAME_CODE = r"[`/]|\w[._(:]+\w|\w\(|[a-z][A-Z]|\n[ \t]"
_LOST_WORDS = "passages' lost words"
_NOT_CHECKED = "The passages were not checked for outdated code"


class _Verdict(NamedTuple):
    """On one version of a page."""

    references: list[Reference]
    # What the check said that it could not know.
    warnings: list[str]

    def within(self, passage: Passage) -> tuple[Reference, ...]:
        return tuple(each for each in self.references if passage.start <= each.line <= passage.end)


def marked(request: Request, passages: list[Passage]) -> list[Passage]:
    """Call this after a search of the passages, which has looked at the tree."""
    sections = [each for each in passages if each.kind not in _UNCHECKED and re.search(_MAY_NAME_CODE, each.text)]
    if not sections or not request.workspace.head():
        return passages
    has_been_checked = os.path.exists(request.workspace.local_file(state.DOCS))
    if not has_been_checked and _is_large(request):
        _warn_of_size(request)
        return passages
    watch = request.stores.passages.watch
    verdicts = Verdicts(request, {each.path for each in sections}, watch.tree if watch else None)
    found = {each: verdicts.kept_for(each) for each in sections}
    due = {each.path for each, verdict in found.items() if verdict is None}
    checked = verdicts.check(due) if due and _is_affordable(request) else {}
    marks = {}
    for passage, kept in found.items():
        if verdict := kept or checked.get(passage.path):
            marks[passage] = verdict.within(passage)
            for warning in verdict.warnings:
                request.warn(warning)
    return [each._replace(outdated=marks.get(each, ())) for each in passages]


class Verdicts:
    """On some pages as they are now, so make this before a check of them. `tree` is `Watch.tree`, if that is known."""

    def __init__(self, request: Request, pages: Collection[str], tree: str | None = None) -> None:
        self._request = request
        self._database = request.stores.docs
        workspace = request.workspace
        self._stamps = stamps(workspace, pages)
        self._code: dict[str, Any] = {"head": workspace.head(), "tree": tree}
        self._checker = {
            "checker": code_digests()["answers"],
            "cut": workspace.history_cut(),
            "settings": list(settings_stamps(workspace).values()),
        }

    def kept_for(self, passage: Passage) -> _Verdict | None:
        part = _part(passage.path)
        with self._database.snapshot():
            made_from, stored = derived.made_from(self._database, part), derived.last_value(self._database, part)
        if stored is None:
            return None
        rows, warnings = stored
        verdict = _Verdict(list(map(Reference.from_stored, rows)), warnings)
        sources = self._sources(passage.path, verdict)
        if self._code["tree"] and made_from == sources:
            return verdict
        only_the_code_differs = {**made_from, **self._code} == sources
        # Where a passage was outdated, the code may have moved on, or come back.
        if not only_the_code_differs or warnings or verdict.within(passage):
            return None
        return None if self._may_have_outdated(passage, made_from["head"]) else verdict

    def check(self, pages: Collection[str]) -> dict[str, _Verdict]:
        from myc.memory.service.docs_history import outdated_in

        request = self._request
        # A warning that the request has already would not be added again, and the verdict would lack it.
        earlier, request.warnings = request.warnings, []
        try:
            found = outdated_in(request, [(page, 1, sys.maxsize) for page in pages])
        except Exception as error:
            # The marks are an extra, and a history that cannot be read must not cost the answer.
            if request.environment.variables.get("MYC_TRACEBACK"):
                raise
            cause = error.message if isinstance(error, MycError) else f"It met a bug in myc: {error!r}"
            earlier.append(f"The passages could not be checked for outdated code. {cause}")
            return {}
        finally:
            warnings, request.warnings = request.warnings, earlier
        return self.keep(pages, found, warnings)

    def keep(self, pages: Collection[str], found: list[Reference], warnings: list[str]) -> dict[str, _Verdict]:
        """`found` has all that is outdated on these pages."""
        verdicts = {page: _Verdict([], warnings) for page in pages}
        for reference in found:
            verdicts[reference.path].references.append(reference)
        with self._database.transaction(durable=False):
            for page, verdict in verdicts.items():
                if self._stamps.get(page, UNSETTLED) != UNSETTLED:
                    derived.keep(self._database, _part(page), self._sources(page, verdict), verdict)
        return verdicts

    def _sources(self, page: str, verdict: _Verdict) -> derived.Sources:
        # A verdict with a warning may lack only some commits, which `myc docs check` has read since.
        commits = commits_read(self._database) if verdict.warnings else None
        return {**self._code, **self._checker, "page": self._stamps.get(page), "commits": commits}

    def _may_have_outdated(self, passage: Passage, checked_at: str) -> bool:
        from myc.memory.docs import screening

        find = partial(screening.words_lost_since, self._request.workspace.root, checked_at)
        may_keep = self._code["tree"] and not self._database.is_locked()
        sources = {**self._code, "since": checked_at}
        lost = derived.remembered(self._database, _LOST_WORDS, sources, find) if may_keep else find()
        return lost is None or screening.may_be_outdated(passage.text, lost)


def _part(page: str) -> str:
    return f"passages of {page!a}"


def _is_affordable(request: Request) -> bool:
    index, database = request.current.index, request.stores.docs
    if index.would_wait() or stays_locked(database):
        request.warn(f"{_NOT_CHECKED}, because another process is indexing.")
        return False
    if _is_large(request) and not index.as_left().is_built():
        _warn_of_size(request)
        return False
    return True


def _is_large(request: Request) -> bool:
    return request.stores.passages.count_wanted() > MOST_FILES_UNPREPARED


def _warn_of_size(request: Request) -> None:
    request.warn(f"{_NOT_CHECKED}. They will be once `myc docs check` has run.")
