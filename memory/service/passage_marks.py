"""Mark the passages that name outdated code.

A check takes several times as long as a search. So a whole page is checked when it is first quoted, and again only if
the page changes, or the code loses a word that a quoted passage names.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.memory.docs.records import Reference
from myc.workspace import derived, state
from myc.workspace.errors import MycError

if TYPE_CHECKING:
    from myc.memory.ranking.passages import Passage
    from myc.memory.service.request import Request

# With more files than this, a first reading of the code and its history would keep a question waiting for seconds.
MOST_FILES_UNPREPARED = 800
# A verdict that rests on the latest commits alone is made again once this many more have been read.
_MORE_COMMITS = 50
# Code spans, calls, paths, names with a hump or an underscore, and indented examples.
_MAY_NAME_CODE = r"[`/]|\w[._(:]+\w|\w\(|[a-z][A-Z]|\n[ \t]"


class _Verdict(NamedTuple):
    """On one version of a page."""

    head: str
    # `PassageIndex.watched_since` at the time. While it and HEAD stay the same, so has the code.
    watch: float | None
    # How many commits had been read, if the check said that it lacked some.
    commits: int | None
    # Each `Reference` as JSON has it.
    references: list[Any]

    def within(self, passage: Passage) -> list[Any]:
        return [row for row in self.references if passage.start <= row[1] <= passage.end]


def marked(request: Request, passages: list[Passage]) -> list[Passage]:
    """Comments are not checked, and neither is what tells of the past."""
    sections = [each for each in passages if each.kind not in ("comment", "test comment", "changelog")]
    sections = [each for each in sections if re.search(_MAY_NAME_CODE, each.text)]
    if not sections or not request.workspace.head():
        return passages
    stored = {each.path: request.stores.passages.verdict(each.path) for each in sections}
    verdicts = {path: _Verdict(*row) for path, row in stored.items() if row}
    due = {
        each.path for each in sections if each.path not in verdicts or not _holds(request, verdicts[each.path], each)
    }
    verdicts = {path: verdict for path, verdict in verdicts.items() if path not in due}
    if due and _is_affordable(request):
        verdicts |= _check(request, due)
    return [_with_marks(each, verdicts[each.path]) if each.path in verdicts else each for each in passages]


def _check(request: Request, pages: Collection[str]) -> dict[str, _Verdict]:
    from myc.memory.service.docs import outdated_in

    passages, earlier = request.stores.passages, len(request.warnings)
    head, watch = request.workspace.head(), passages.watched_since()
    try:
        found = outdated_in(request, [(page, 1, sys.maxsize) for page in pages])
    except Exception as error:
        # The marks are an extra, and a history that cannot be read must not cost the answer.
        if os.environ.get("MYC_TRACEBACK"):
            raise
        cause = error.message if isinstance(error, MycError) else f"It met a bug in myc: {error!r}"
        request.warn(f"The passages could not be checked for outdated code. {cause}")
        return {}
    commits = _commits_read(request) if request.warnings[earlier:] else None
    verdicts = {page: _Verdict(head, watch, commits, [each for each in found if each.path == page]) for page in pages}
    return {page: _Verdict(*verdict) for page, verdict in passages.keep_verdicts(verdicts).items()}


def _holds(request: Request, verdict: _Verdict, passage: Passage) -> bool:
    passages = request.stores.passages
    if verdict.commits is not None and _commits_read(request) > verdict.commits + _MORE_COMMITS:
        return False
    watch = passages.watched_since()
    if watch and (verdict.watch, verdict.head) == (watch, request.workspace.head()):
        return True
    if verdict.within(passage):
        # The code may have moved on, or come back.
        return False
    from myc.memory.docs import screening

    find = partial(screening.words_lost_since, request.workspace.root, verdict.head)
    lost = (
        derived.remembered(passages.database, f"lost since {verdict.head}", {"watch": watch}, find) if watch else find()
    )
    return lost is not None and not screening.may_be_outdated(passage.text, lost)


def _with_marks(passage: Passage, verdict: _Verdict) -> Passage:
    return passage._replace(outdated=tuple(map(Reference.from_stored, verdict.within(passage))))


def _commits_read(request: Request) -> int:
    return int(request.stores.docs.value("SELECT count(*) FROM steps"))


def _is_affordable(request: Request) -> bool:
    index = request.current.index
    if index.would_wait():
        request.warn("The passages were not checked for outdated code, because another process is indexing.")
        return False
    is_large = request.stores.passages.count_wanted() > MOST_FILES_UNPREPARED
    if is_large and not (os.path.exists(request.workspace.local_file(state.DOCS)) and index.as_left().is_built()):
        request.warn("The passages were not checked for outdated code. They will be once `myc docs check` has run.")
        return False
    return True
