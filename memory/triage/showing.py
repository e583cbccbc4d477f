"""Set a note beside the change to its code, and name what was shown."""

from __future__ import annotations

import json
import os
from hashlib import sha256

from myc.anchors.evidence import Evidence
from myc.anchors.records import Capture, ChangedDependency, Place
from myc.anchors.snapshots import OldVersions, WorkingTree
from myc.indexer.index import Index
from myc.memory.doubt.mentions import rewritten
from myc.memory.notes.captures import captures_in
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor, author_of
from myc.memory.statuses.comparison import nearest
from myc.memory.statuses.hunks import Code, code_in, confirmed_code
from myc.memory.triage.diffs import between, changed_lines
from myc.memory.triage.owners import Owner
from myc.memory.triage.records import CandidatePlace, Confirmation, Diff, TriageItem


class Display:
    """Serves one state of the working tree."""

    def __init__(self, view: NoteView, index: Index, evidence: Evidence, cwd: str) -> None:
        self._old_versions = OldVersions(index, evidence)
        self._workspace = index.workspace
        self._cwd = cwd
        self._view = view
        self._tree = WorkingTree(index)

    def show(self, anchor: Anchor, owner: Owner, other_anchors: int) -> TriageItem:
        today = self.code_at(anchor.place)
        candidates = self._candidates(anchor)
        capture, confirmed = self._confirmation(anchor, today or next(iter(candidates), None))
        old = confirmed_code(capture)
        # A place may have no text to read, as outside a sparse checkout. That is no reason to show it as removed.
        own = between(old, today or (old if anchor.place or capture.area else None))
        outer = [diff for each in anchor.dependencies if (diff := self._diff_of(each))]
        offered = rewritten(owner.text, anchor.renamed)
        return TriageItem(
            note=anchor.note,
            text=owner.text,
            anchor=anchor.id,
            status=anchor.status,
            doubt=anchor.doubt,
            suspect=anchor.suspect,
            reason=anchor.reason,
            changes=anchor.changes,
            renamed=anchor.renamed,
            offered=offered if offered != owner.text else None,
            place=anchor.place,
            origin=capture.place,
            code=today.text if today else "",
            diffs=tuple(diff for diff in (own, *outer) if diff.hunks),
            candidates=tuple(
                CandidatePlace(each.place, self._target(each.place, capture), between(old, each)) for each in candidates
            ),
            confirmed=confirmed,
            group=_digest(_cause(anchor, old, today, own, outer)),
            seen=self.seen(anchor, owner.text),
            marks=owner.marks,
            other_anchors=other_anchors,
            lost_files=tuple(each.origin.path for each in anchor.dependencies if not each.origin.symbol),
        )

    def seen(self, anchor: Anchor, text: str) -> str:
        """Lines may shift without changing it. After a dash come the candidates, which are chosen by line."""
        today = self.code_at(anchor.place)
        own = _digest(
            [anchor.id, text, anchor.place and anchor.place.path, today and today.text, self._outside(anchor)]
        )
        return (
            f"{own}-{_digest([(each.place, each.text) for each in self._candidates(anchor)])}"
            if anchor.candidates
            else own
        )

    def code_at(self, place: Place | None) -> Code | None:
        if place is None or place.is_area or (document := self._tree.document(place.path)) is None:
            return None
        return code_in(document, place)

    def _candidates(self, anchor: Anchor) -> list[Code]:
        found = (Code(place, "") if place.is_area else self.code_at(place) for place in anchor.candidates)
        return list(filter(None, found))

    def _target(self, place: Place, capture: Capture) -> str:
        path = os.path.relpath(self._workspace.absolute(place.path), self._cwd)
        if place.is_area:
            return f"./{path}{'/' * place.path.endswith('/')}"
        return f"./{path}" if capture.whole_file else str(place._replace(path=path))

    def _outside(self, anchor: Anchor) -> object:
        places = (each.place for each in anchor.dependencies if each.origin.symbol)
        return [sorted(anchor.changes), [code.text for code in map(self.code_at, places) if code]]

    def _diff_of(self, dependency: ChangedDependency) -> Diff | None:
        """None for a whole file, of which only the name matters."""
        origin, content, place = dependency
        if not origin.symbol:
            return None
        document = self._old_versions.get(origin.path, content)
        old = code_in(document, origin) if document else None
        return between(old, self.code_at(place))

    def _confirmation(self, anchor: Anchor, today: Code | None) -> tuple[Capture, Confirmation]:
        history = self._view.history(anchor.id)
        captures = captures_in(history)
        capture = captures.get(anchor.confirmation or "")
        capture = capture or nearest(list(captures.values()), today.text.split("\n") if today else [])
        operation = next(each for each in history if captures.get(each.id) is capture)
        had_edits = capture.baseline is not None
        return capture, Confirmation(author_of(operation), operation.time, capture.text, capture.commit, had_edits)


def is_as_seen(seen: str, now: str, *, with_candidates: bool) -> bool:
    return seen == now if with_candidates else seen.partition("-")[0] == now.partition("-")[0]


def _cause(anchor: Anchor, old: Code, today: Code | None, own: Diff, outer: list[Diff]) -> object:
    """Equal only for anchors whose notes can be judged from one look at the change."""
    if old.place.is_area:
        return ["area", old.place.path, anchor.place, anchor.status, sorted(anchor.changes)]
    if today is None:
        return anchor.id if anchor.place else ["lost", old.place.path, old.place.symbol or old.text, anchor.status]
    outside = sorted([each.origin.path, each.origin.symbol or ""] for each in anchor.dependencies)
    is_only_renamed = rewritten(old.text, anchor.renamed).split() == today.text.split()
    if anchor.renamed and is_only_renamed:
        return ["renamed", sorted(anchor.renamed), outside]
    if anchor.status == "unverified":
        return ["edited", today.place.path, changed_lines(own) or anchor.id, outside]
    if outside:
        return ["outside", outside, sorted(map(changed_lines, outer))]
    return ["moved", old.place.path, today.place.path, sorted(anchor.changes)]


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:12]
