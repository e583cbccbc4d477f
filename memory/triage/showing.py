"""Set a note beside the change to its code, and name what was shown."""

from __future__ import annotations

import json
import os
from hashlib import sha256

from myc.anchors.records import Capture, Place
from myc.anchors.snapshots import WorkingTree
from myc.indexer.index import Index
from myc.memory.doubt.mentions import rewritten
from myc.memory.notes.captures import captures_in
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor, author_of
from myc.memory.statuses.comparison import nearest
from myc.memory.triage.diffs import Code, between, changed_lines
from myc.memory.triage.owners import Owner
from myc.memory.triage.records import Candidate, Confirmed, Diff, Item


class Display:
    """Serves one state of the working tree."""

    def __init__(self, view: NoteView, index: Index, cwd: str) -> None:
        self._workspace = index.workspace
        self._cwd = cwd
        self._view = view
        self._tree = WorkingTree(index)

    def show(self, anchor: Anchor, owner: Owner, other_anchors: int) -> Item:
        today = self.code_at(anchor.place)
        candidates = list(filter(None, map(self.code_at, anchor.candidates)))
        capture, confirmed = self._confirmation(anchor, today or next(iter(candidates), None))
        old = Code(capture.place, capture.text)
        own = between(old, today)
        offered = rewritten(owner.text, anchor.renamed)
        return Item(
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
            diffs=(own,) if own.hunks else (),
            candidates=tuple(
                Candidate(each.place, self._target(each.place, capture), between(old, each)) for each in candidates
            ),
            confirmed=confirmed,
            group=_digest(_cause(anchor, old, today, own)),
            seen=self.seen(anchor, owner.text),
            marks=owner.marks,
            other_anchors=other_anchors,
        )

    def seen(self, anchor: Anchor, text: str) -> str:
        """Lines may shift without changing it. After a dash come the candidates, which are chosen by line."""
        today = self.code_at(anchor.place)
        own = _digest(
            [anchor.id, text, anchor.place and anchor.place.path, today and today.text, self._outside(anchor)]
        )
        return f"{own}-{_digest(list(map(self.code_at, anchor.candidates)))}" if anchor.candidates else own

    def code_at(self, place: Place | None) -> Code | None:
        if place is None or (document := self._tree.document(place.path)) is None:
            return None
        return Code(place, "\n".join(document.lines[place.start - 1 : place.end]))

    def _target(self, place: Place, capture: Capture) -> str:
        path = os.path.relpath(self._workspace.absolute(place.path), self._cwd)
        return f"./{path}" if capture.whole_file else str(place._replace(path=path))

    def _outside(self, anchor: Anchor) -> object:
        return sorted(anchor.changes)

    def _confirmation(self, anchor: Anchor, today: Code | None) -> tuple[Capture, Confirmed]:
        history = self._view.history(anchor.id)
        captures = captures_in(history)
        capture = captures.get(anchor.confirmation or "")
        capture = capture or nearest(list(captures.values()), today.text.split("\n") if today else [])
        operation = next(each for each in history if captures.get(each.id) is capture)
        had_edits = capture.baseline is not None
        return capture, Confirmed(author_of(operation), operation.time, capture.text, capture.commit, had_edits)


def is_as_seen(seen: str, now: str, *, with_candidates: bool) -> bool:
    return seen == now if with_candidates else seen.partition("-")[0] == now.partition("-")[0]


def _cause(anchor: Anchor, old: Code, today: Code | None, own: Diff) -> object:
    """Equal only for anchors whose notes can be judged from one look at the change."""
    if today is None:
        return ["lost", old.place.path, old.place.symbol or old.text, anchor.status]
    if anchor.renamed and rewritten(old.text, anchor.renamed).split() == today.text.split():
        return ["renamed", sorted(anchor.renamed)]
    if anchor.status == "unverified":
        return ["edited", today.place.path, changed_lines(own) or anchor.id]
    return ["outside", sorted(anchor.changes) or [old.place.path, today.place.path]]


def _digest(value: object) -> str:
    return sha256(json.dumps(value).encode()).hexdigest()[:12]
