"""Keep anchors' statuses current, judging again only those that a change could have touched."""

from __future__ import annotations

import json
import os
import re
from typing import TYPE_CHECKING

from myc import anchors
from myc.anchors.records import Capture, capture_from
from myc.indexer import listing, sources
from myc.indexer.index import Moment
from myc.memory.places import Places, State
from myc.memory.records import Anchor
from myc.workspace.stamps import code_stamp

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout
    from myc.memory.log import Log

# Code that is lost or changed is looked for again when a changed file holds this share of its clues.
CLUES_PRESENT = 0.5
MOST_CLUES = 12
# After a change of more files than this, every anchor in doubt is judged again without a look for clues.
MOST_FILES_SCANNED = 200
# The stamp of a watched file that does not exist.
_MISSING = -1

_LIVE_ANCHORS = (
    "SELECT anchors.id, anchors.number, note FROM anchors JOIN notes ON notes.id = note"
    " WHERE NOT removed AND NOT retracted"
)


def catch_up(checkout: Checkout) -> list[str]:
    """Return the anchors that were judged again."""
    log, places = checkout.log, checkout.places
    if not log.database.value("SELECT 1 FROM anchors LIMIT 1") and places.state().sequence == 0:
        return []
    checkout.current_index()
    toolchain = code_stamp(os.path.dirname(anchors.__file__))

    def now() -> State:
        return State(*log.position(), *checkout.index.moment(), toolchain)

    if places.state() == now() and not _changed_unlisted(checkout):
        return []
    with places.database.transaction():
        state = now()
        stale = _stale_anchors(checkout, places.state(), state)
        if stale:
            _judge(checkout, stale)
        places.set_state(state)
    return stale


def captures_of(log: Log, anchor: str) -> list[Capture]:
    return [
        capture_from(operation.fields["capture"]) for operation in log.history(anchor) if "capture" in operation.fields
    ]


def _stale_anchors(checkout: Checkout, then: State, now: State) -> list[str]:
    places = checkout.places
    if then.replica != now.replica or then.sequence > now.sequence:
        places.clear()
        then = then._replace(sequence=0)
    changed = checkout.index.changed_since(Moment(then.epoch, then.generation))
    since = 0 if changed is None or then.toolchain != now.toolchain else then.sequence
    stale = {anchor for (anchor,) in checkout.log.database.rows("SELECT id FROM anchors WHERE revision > ?", since)}
    stale |= places.watching({*(changed or ()), *_changed_unlisted(checkout)})
    if changed:
        stale |= _with_new_clues(checkout.workspace.root, places, changed)
    return sorted(stale)


def _changed_unlisted(checkout: Checkout) -> set[str]:
    known = checkout.places.unlisted_stamps()
    stamps = listing.stamps(checkout.workspace, [path for path, _ in known])
    return {path for path, stamp in known if stamps.get(path, _MISSING) != stamp or stamp == listing.UNSETTLED}


def _with_new_clues(root: str, places: Places, changed: set[str]) -> set[str]:
    in_doubt = places.clues()
    if not in_doubt or len(changed) > MOST_FILES_SCANNED:
        return set(in_doubt)
    stale: set[str] = set()
    for path in changed:
        try:
            words = set(re.findall(r"\w+", sources.read_text(root, path)))
        except (FileNotFoundError, sources.Unreadable):
            words = set()
        stale.update(
            anchor
            for anchor, clues in in_doubt.items()
            if not clues or clues[0] in words or len(words.intersection(clues)) >= CLUES_PRESENT * len(clues)
        )
    return stale


def _judge(checkout: Checkout, stale: list[str]) -> None:
    from myc.anchors.relocator import Relocator, Request, Sighting

    places, log = checkout.places, checkout.log
    sql = f"{_LIVE_ANCHORS} AND anchors.id IN (SELECT value FROM json_each(?)) ORDER BY anchors.number"
    live = log.database.rows(sql, json.dumps(stale))
    for anchor in set(stale).difference(row[0] for row in live):
        places.drop(anchor)
    seen = {anchor: Sighting(*sighting) for anchor, sighting in places.sightings().items()}
    requests = [Request(captures_of(log, anchor), seen.get(anchor)) for anchor, _, _ in live]
    listed = checkout.index.paths()
    unlisted = list({capture.path for request in requests for capture in request.captures} - listed)
    stamps = listing.stamps(checkout.workspace, unlisted)
    relocator = Relocator(checkout.index, checkout.archive)
    for (anchor, number, note), request, verdict in zip(live, requests, relocator.relocate(requests), strict=True):
        status, place, similarity, reason, stage, candidates = verdict
        paths = {capture.path for capture in request.captures} | {spot.path for spot in (place, *candidates) if spot}
        sighting = None if status == "fresh" else request.sighting
        if place and status != "fresh":
            sighting = Sighting(place, checkout.archive.save(relocator.tree.data[place.path], for_now=True))
        places.put(
            number,
            Anchor(anchor, note, status, place, similarity, reason, request.captures[-1].place, stage, candidates),
            {path: None if path in listed else stamps.get(path, _MISSING) for path in paths},
            None if status == "fresh" else [] if stage == "broken file" else _clues(request.captures[-1]),
            sighting,
        )
    checkout.archive.keep_only({content for _, content in places.sightings().values()})


def _clues(capture: Capture) -> list[str]:
    """The symbol's name, then the span's longest words."""
    name = re.findall(r"\w+", capture.symbol or "")[-1:]
    longest = sorted(set(re.findall(r"\w+", capture.text)), key=lambda word: (-len(word), word))
    return list(dict.fromkeys(name + longest[:MOST_CLUES]))
