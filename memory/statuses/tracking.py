"""Keep anchors' statuses current, judging again only those that a change could have touched."""

from __future__ import annotations

import json
import os
from functools import cache
from typing import TYPE_CHECKING, cast

from myc import anchors
from myc.anchors.records import Capture, Sighting, Stage, Verdict, capture_from
from myc.indexer import listing, sources
from myc.indexer.index import Moment
from myc.memory.records import Anchor
from myc.memory.statuses.places import Entry, State
from myc.workspace.stamps import UNSETTLED, code_stamp

if TYPE_CHECKING:
    from myc.anchors.rescan_filter import Clues
    from myc.memory.checkout import Checkout
    from myc.memory.storage.log import Log

# After a change of more files than this, every anchor in doubt is judged again without a look for clues.
MOST_FILES_SCANNED = 200
# The stamp of a watched file that does not exist.
_MISSING = -1
_LIGHTLY_EDITED = 0.7

# An anchor belongs to a note or to a task.
_LIVE_ANCHORS = (
    "SELECT anchors.id, anchors.number, note FROM anchors WHERE NOT removed AND ("
    " EXISTS (SELECT 1 FROM notes WHERE notes.id = note AND NOT retracted)"
    " OR EXISTS (SELECT 1 FROM tasks WHERE tasks.id = note AND status != 'closed'))"
)


def catch_up(checkout: Checkout) -> list[str]:
    """Return the anchors that were judged again."""
    log, places = checkout.log, checkout.places
    if not log.database.value("SELECT 1 FROM anchors LIMIT 1") and places.state().sequence == 0:
        return []
    checkout.current_index()
    toolchain = code_stamp(os.path.dirname(anchors.__file__))

    def now() -> State:
        return State(*log.position(), *checkout.index.moment(), toolchain, checkout.workspace.history_cut())

    if places.state() == now() and not _changed_unlisted(checkout):
        return []
    with places.database.transaction():
        state = now()
        then = places.state()
        changed = checkout.index.changed_since(Moment(then.epoch, then.generation))
        stale = _stale_anchors(checkout, then, state, changed)
        is_scanned = changed is not None and len(changed) <= MOST_FILES_SCANNED and places.has_clues()
        stale.update(
            dict.fromkeys(_with_new_clues(checkout, changed or set()) if is_scanned else places.clues(), False)
        )
        if stale:
            _judge(checkout, stale)
        if not is_scanned:
            _restart_scanning(checkout)
        places.set_state(state)
    return sorted(stale)


def captures_of(log: Log, anchor: str) -> list[Capture]:
    return [
        capture_from(operation.fields["capture"]) for operation in log.history(anchor) if "capture" in operation.fields
    ]


def _stale_anchors(checkout: Checkout, then: State, now: State, changed: set[str] | None) -> dict[str, bool]:
    """Each anchor to judge again, and whether its last verdict may stand if its own code is untouched."""
    places = checkout.places
    # What was made out without the old trees must not outlive their arrival, even as a sighting.
    may_be_deeper = then.history_cut not in ("", now.history_cut)
    if then.replica != now.replica or then.sequence > now.sequence or may_be_deeper:
        places.clear()
        then = then._replace(sequence=0)
    since = 0 if changed is None or then.toolchain != now.toolchain else then.sequence
    stale = dict.fromkeys(places.watching(changed or ()), True)
    stale.update(dict.fromkeys(places.watching(_changed_unlisted(checkout)), False))
    stale.update(checkout.log.database.rows("SELECT id, FALSE FROM anchors WHERE revision > ?", since))
    return stale


def _changed_unlisted(checkout: Checkout) -> set[str]:
    known = checkout.places.unlisted_stamps()
    stamps = listing.stamps(checkout.workspace, [path for path, _ in known])
    return {path for path, stamp in known if stamps.get(path, _MISSING) != stamp or stamp == UNSETTLED}


def _with_new_clues(checkout: Checkout, changed: set[str]) -> set[str]:
    """The anchors in doubt whose code may have turned up in a changed file other than their own."""
    from myc.anchors.rescan_filter import Clues, Haystack
    from myc.memory.statuses.arrivals import Arrivals

    in_doubt = checkout.places.clues()
    arrivals = Arrivals(checkout.places.database, checkout.workspace)
    listed = checkout.index.among(changed)
    stale: set[str] = set()
    for path in changed:
        try:
            text = sources.read_text(checkout.workspace.root, path) if path in listed else ""
        except (FileNotFoundError, sources.Unreadable):
            text = ""
        haystack = Haystack(text, checkout.index.symbols_in(path), arrivals.new_lines(path, text))
        stale.update(
            anchor
            for anchor, (own_path, clues) in in_doubt.items()
            if path != own_path and any(haystack.may_hold(Clues(*clue)) for clue in clues)
        )
    return stale


def _restart_scanning(checkout: Checkout) -> None:
    from myc.memory.statuses.arrivals import Arrivals

    arrivals = Arrivals(checkout.places.database, checkout.workspace)
    arrivals.forget()
    if checkout.places.has_clues():
        arrivals.start_from_head()


def _judge(checkout: Checkout, stale: dict[str, bool]) -> None:
    from myc.anchors.relocator import Relocator, TrackedAnchor

    places, log = checkout.places, checkout.log
    sql = f"{_LIVE_ANCHORS} AND anchors.id IN (SELECT value FROM json_each(?)) ORDER BY anchors.number"
    live = log.database.rows(sql, json.dumps(list(stale)))
    places.drop(set(stale).difference(row[0] for row in live))
    seen = {anchor: Sighting(*sighting) for anchor, sighting in places.sightings().items()}
    last = {
        a.id: Verdict(a.status, a.place, a.similarity, a.reason, cast("Stage", a.stage), a.candidates)
        for a in places.named(stale)
    }
    requests = [
        TrackedAnchor(
            captures_of(log, anchor),
            seen.get(anchor),
            standing=last.get(anchor) if stale[anchor] and _may_stand(last.get(anchor)) else None,
            was_gone=anchor in last and last[anchor].status == "gone",
        )
        for anchor, _, _ in live
    ]
    is_listed = cache(lambda path: bool(checkout.index.among([path])))
    unlisted = {capture.path for request in requests for capture in request.captures if not is_listed(capture.path)}
    stamps = listing.stamps(checkout.workspace, unlisted)
    relocator = Relocator(checkout.index, checkout.archive, checkout.without_rules)
    save = cache(lambda path: checkout.archive.save(relocator.tree.data[path], for_now=True))
    entries = []
    for (anchor, number, note), request, verdict in zip(live, requests, relocator.relocate(requests), strict=True):
        status, place, similarity, reason, stage, candidates, suspects, took_a_search = verdict
        paths = {capture.path for capture in request.captures} | {spot.path for spot in (place, *candidates) if spot}
        sighting = None if status == "fresh" else request.sighting
        if place and (status != "fresh" or took_a_search) and relocator.tree.document(place.path):
            sighting = Sighting(place, save(place.path))
        record = Anchor(anchor, note, status, place, similarity, reason, request.captures[-1].place, stage, candidates)
        watches = {path: None if is_listed(path) else stamps.get(path, _MISSING) for path in paths | set(suspects)}
        entries.append(Entry(number, record, watches, _clues(verdict, request.captures), sighting))
    places.put(entries)
    checkout.archive.keep_only({content for _, content in places.sightings().values()})


def _clues(verdict: Verdict, captures: list[Capture]) -> list[Clues] | None:
    """Code that was only edited where it stands is not looked for in other files."""
    from myc.anchors.rescan_filter import clues_of

    if verdict.status == "fresh":
        return None
    at_home = verdict.place is not None and any(verdict.place.identity == c.place.identity for c in captures)
    return [] if at_home and (verdict.similarity or 0) >= _LIGHTLY_EDITED else clues_of(captures)


def _may_stand(verdict: Verdict | None) -> bool:
    """A tie or a broken file has to be looked at again."""
    return verdict is not None and (verdict.status == "gone" or verdict.place is not None)
