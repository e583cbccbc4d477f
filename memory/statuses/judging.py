"""Hand anchors to the relocator, and turn its verdicts into entries."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from typing import cast

from myc.anchors.evidence import Evidence
from myc.anchors.records import Capture, Place, Stage, Verdict
from myc.anchors.relocator import Relocator, TrackedAnchor
from myc.anchors.rescan_filter import Clues, clues_of
from myc.indexer import listing
from myc.indexer.index import Index
from myc.memory.notes.captures import Followed, captures_of
from myc.memory.records import Anchor
from myc.memory.statuses.collecting import collect
from myc.memory.statuses.places import MISSING, Entry
from myc.memory.storage.local_log import LocalLog

_LIGHTLY_EDITED = 0.7


class Judge:
    def __init__(self, log: LocalLog, index: Index, evidence: Evidence, without_rules: frozenset[str]) -> None:
        self._log = log
        self._index = index
        self._evidence = evidence
        self._relocator = Relocator(index, evidence, without_rules)

    def judge_afresh(self, anchors: list[Followed]) -> list[Entry]:
        return self._judge(anchors, [], ())[0]

    def judge_again(self, anchors: list[Followed], earlier: list[Anchor], may_stand: Collection[str]) -> list[Entry]:
        entries, seen = self._judge(anchors, earlier, may_stand)
        if seen:
            self._evidence.record_sightings(seen)
        return entries

    def collect_evidence(self) -> None:
        collect(self._log, self._evidence)

    def _judge(
        self, anchors: list[Followed], earlier: list[Anchor], may_stand: Collection[str]
    ) -> tuple[list[Entry], dict[str, tuple[Place, bytes] | None]]:
        seen = self._evidence.sightings([anchor.id for anchor in anchors])
        last = {
            a.id: Verdict(a.status, a.place, a.similarity, a.reason, cast("Stage", a.stage), a.candidates)
            for a in earlier
        }
        requests = [
            TrackedAnchor(
                captures_of(self._log, anchor),
                seen.get(anchor),
                standing=last.get(anchor) if anchor in may_stand and _may_stand(last.get(anchor)) else None,
                was_gone=anchor in last and last[anchor].status == "gone",
            )
            for anchor, _, _ in anchors
        ]
        is_listed = cache(lambda path: bool(self._index.among([path])))
        unlisted = {capture.path for request in requests for capture in request.captures if not is_listed(capture.path)}
        stamps = listing.stamps(self._index.workspace, unlisted)
        relocator = self._relocator
        entries = []
        sightings: dict[str, tuple[Place, bytes] | None] = {}
        for (anchor, number, note), request, verdict in zip(
            anchors, requests, relocator.relocate(requests), strict=True
        ):
            status, place, similarity, reason, stage, candidates, suspects, took_a_search = verdict
            paths = {capture.path for capture in request.captures} | {
                spot.path for spot in (place, *candidates) if spot
            }
            if place and (status != "fresh" or took_a_search) and relocator.tree.document(place.path):
                sightings[anchor] = (place, relocator.tree.data[place.path])
            elif status == "fresh" and request.sighting:
                sightings[anchor] = None
            record = Anchor(
                anchor, note, status, place, similarity, reason, request.captures[-1].place, stage, candidates
            )
            watches = {path: None if is_listed(path) else stamps.get(path, MISSING) for path in paths | set(suspects)}
            entries.append(Entry(number, record, watches, _clues(verdict, request.captures)))
        return entries, sightings


def _clues(verdict: Verdict, captures: list[Capture]) -> list[Clues] | None:
    if verdict.status == "fresh":
        return None
    at_home = verdict.place is not None and any(verdict.place.identity == c.place.identity for c in captures)
    return [] if at_home and (verdict.similarity or 0) >= _LIGHTLY_EDITED else clues_of(captures)


def _may_stand(verdict: Verdict | None) -> bool:
    return verdict is not None and (verdict.status == "gone" or verdict.place is not None)
