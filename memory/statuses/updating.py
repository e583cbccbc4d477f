"""Work out which verdicts a change could have touched, and replace those."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from myc.indexer import sources
from myc.indexer.index import Index, Moment
from myc.memory.notes import captures
from myc.memory.statuses.arrivals import Arrivals
from myc.memory.statuses.places import Places
from myc.memory.storage.local_log import LocalLog
from myc.workspace.derived import Sources

if TYPE_CHECKING:
    from myc.memory.statuses.judging import Judge

MOST_FILES_SCANNED = 200


def update(places: Places, now: Sources, log: LocalLog, index: Index, open_judge: Callable[[], Judge]) -> list[str]:
    then = places.made_from()
    changed = _changed_files(index, then, now)
    if changed is None:
        places.clear()
    stale = dict.fromkeys(places.watching(changed or ()), True)
    stale.update(dict.fromkeys(places.watching(places.changed_unlisted(index.workspace)), False))
    stale.update(dict.fromkeys(captures.written_after(log, 0 if changed is None else then["sequence"]), False))
    arrivals = Arrivals(places.database, index.workspace)
    is_scanned = changed is not None and len(changed) <= MOST_FILES_SCANNED and places.has_clues()
    stale.update(
        dict.fromkeys(
            _with_new_clues(places, arrivals, index, changed or set()) if is_scanned else places.clues(), False
        )
    )
    followed = captures.followed(log, stale)
    dropped = stale.keys() - {anchor.id for anchor in followed}
    places.drop(dropped)
    if stale or changed is None:
        judge = open_judge()
        places.put(judge.judge_again(followed, places.named(stale), {a for a in stale if stale[a]}))
        if dropped or changed is None:
            judge.collect_evidence()
    if not is_scanned:
        arrivals.forget()
        if places.has_clues():
            arrivals.start_from_head()
    places.record(now)
    return sorted(stale)


def _changed_files(index: Index, then: Sources, now: Sources) -> set[str] | None:
    if (
        not then
        or any(then[name] != now[name] for name in ("replica", "code", "history_cut"))
        or then["sequence"] > now["sequence"]
    ):
        return None
    return index.changed_since(Moment(then["epoch"], then["generation"]))


def _with_new_clues(places: Places, arrivals: Arrivals, index: Index, changed: set[str]) -> set[str]:
    from myc.anchors.rescan_filter import Clues, Haystack

    in_doubt = places.clues()
    listed = index.among(changed)
    stale: set[str] = set()
    for path in changed:
        try:
            text = sources.read_text(index.workspace.root, path) if path in listed else ""
        except (FileNotFoundError, sources.Unreadable):
            text = ""
        haystack = Haystack(text, index.symbols_in(path), arrivals.new_lines(path, text))
        stale.update(
            anchor
            for anchor, (own_path, clues) in in_doubt.items()
            if path != own_path and any(haystack.may_hold(Clues(*clue)) for clue in clues)
        )
    return stale
