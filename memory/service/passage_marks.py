"""Mark the passages that name outdated code.

The check compares the index of code with the whole tree, so its verdicts are kept for as long as the index of passages
has no cause to look at the tree again.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from myc.indexer.listing import stamp_of
from myc.workspace import derived, state

if TYPE_CHECKING:
    from myc.memory.ranking.passages import Passage
    from myc.memory.service.request import Request

# With more files than this, a first index of the code would keep a question waiting for several seconds.
MOST_FILES_INDEXED = 800
_MOST_KEPT = 50
_PART = "outdated"
# Code spans, calls, paths, names with a hump or an underscore, and indented examples.
_MAY_NAME_CODE = r"[`/]|\w[._(:]+\w|\w\(|[a-z][A-Z]|\n[ \t]"


def marked(request: Request, passages: list[Passage]) -> list[Passage]:
    """Comments are not checked, and neither is what tells of the past."""
    checked = [each for each in passages if each.kind not in ("comment", "test comment", "changelog")]
    spans = [(each.path, each.start, each.end) for each in checked if re.search(_MAY_NAME_CODE, each.text)]
    rows = _verdicts(request, spans) if spans else []
    if not rows:
        return passages
    from myc.memory.docs.records import Reference

    references = list(map(Reference.from_stored, rows))

    def within(passage: Passage) -> tuple[Reference, ...]:
        return tuple(
            each for each in references if each.path == passage.path and passage.start <= each.line <= passage.end
        )

    return [passage._replace(outdated=within(passage)) for passage in passages]


def _verdicts(request: Request, spans: list[tuple[str, int, int]]) -> list[Any]:
    passages = request.stores.passages
    sources = {"watch": passages.watched_since(), "head": request.workspace.head()}
    is_trusted = sources["watch"] and not request.current.index.is_current
    kept = derived.last_value(passages.database, _PART) if derived.is_current(passages.database, _PART, sources) else {}
    # A verdict with a gap in it stands until `myc docs check` has read more.
    history = stamp_of(request.workspace.local_file(state.DOCS))
    rows, warnings, read = kept.get(repr(spans), (None, [], None))
    if rows is not None and is_trusted and (not warnings or read == history):
        for warning in warnings:
            request.warn(warning)
        return list(rows)
    if not sources["head"] or not _is_affordable(request):
        return []
    from myc.memory.service.docs import outdated_in

    earlier = len(request.warnings)
    found = outdated_in(request, spans)
    kept = dict(list(kept.items())[-_MOST_KEPT:]) | {repr(spans): (found, request.warnings[earlier:], history)}
    with passages.database.transaction(durable=False):
        derived.forget(passages.database, _PART)
        return list(derived.remembered(passages.database, _PART, sources, lambda: kept)[repr(spans)][0])


def _is_affordable(request: Request) -> bool:
    index = request.current.index
    if index.is_current:
        return True
    if index.would_wait():
        request.warn("The passages were not checked for outdated code, because another process is indexing.")
        return False
    if request.stores.passages.count_files() > MOST_FILES_INDEXED and not index.as_left().is_built():
        request.warn("The passages were not checked for outdated code. They will be once `myc index` has run.")
        return False
    return True
