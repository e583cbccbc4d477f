"""Tell the doubt that a change caused from that which was there before it.

The doubt at the base is worked out from the base's files, so a fresh clone with no local state will do.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from myc.anchors.areas.files import CommittedFiles
from myc.anchors.areas.following import AreaFollower
from myc.anchors.core.document import Document, Span
from myc.anchors.dependencies.states import Earlier
from myc.anchors.differences.pairing import difference
from myc.anchors.records import Capture
from myc.anchors.relocator import Relocator
from myc.anchors.symbol_diff import SymbolDiff, fate_of
from myc.indexer import sources
from myc.indexer.index import Index
from myc.memory.doubt.dependencies import combined
from myc.memory.doubt.weighing import Doubt
from myc.memory.notes.captures import captures_in
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor
from myc.memory.statuses.doubt import placement
from myc.memory.statuses.doubt.assessment import NO_DOUBT, Doubter, Subject
from myc.memory.statuses.doubt.dependency_changes import Trace
from myc.memory.statuses.doubt.helper_lookup import Consultant
from myc.memory.statuses.grounds import Grounds
from myc.memory.statuses.hunks import code_of_span
from myc.memory.statuses.places import Places
from myc.workspace import git
from myc.workspace.root import STATE_FOLDER


class Causes:
    """Serves the change from one commit to the working tree."""

    def __init__(
        self, view: NoteView, index: Index, places: Places, relocator: Relocator, change: SymbolDiff, base: str
    ) -> None:
        self._view = view
        self._root = index.workspace.root
        self._places = places
        self._relocator = relocator
        self._change = change
        self._base = base
        self._doubter = Doubter(view, index, relocator, {}, base)
        before = Earlier(index, relocator.tree, change.earlier_versions())
        self._outlook_before = self._doubter.outlook_on(before)
        self._consultant_before = Consultant(index, before)

    def reassessed(self, anchors: Sequence[Anchor]) -> list[Anchor]:
        """The same anchors. Where this clone lacks the old version of a dependency, the base may have it."""
        waiting = self._places.doubt_sources.awaiting_history()
        subjects, grounds = self._subjects([anchor for anchor in anchors if anchor.id in waiting])
        again = self._doubter.look_out_again(subjects, [grounds[each.anchor.id] for each in subjects])
        by_id = {anchor.id: anchor for anchor, _ in again}
        return [by_id.get(anchor.id, anchor) for anchor in anchors]

    def among(self, anchors: Sequence[Anchor]) -> list[Anchor]:
        subjects, grounds = self._subjects([anchor for anchor in anchors if anchor.status != "fresh" or anchor.doubt])
        touched = [each for each in subjects if each.anchor.place and each.anchor.place.path in self._change.files]
        sought = [(each.anchor.place, each.captures[each.matched].whole_file) for each in touched if each.anchor.place]
        earlier = dict(zip((each.anchor.id for each in touched), self._change.earlier(sought), strict=True))
        return [each.anchor for each in subjects if self._is_caused(each, grounds[each.anchor.id], earlier)]

    def _subjects(self, anchors: list[Anchor]) -> tuple[list[Subject], dict[str, Grounds]]:
        grounds = self._places.grounds([anchor.id for anchor in anchors])
        subjects = [self._subject(anchor, grounds[anchor.id]) for anchor in anchors if anchor.id in grounds]
        # Another process may have purged or replaced a capture just now.
        whole = [
            each for each in subjects if each.captures.keys() >= {each.matched, *grounds[each.anchor.id].confirmations}
        ]
        return whole, grounds

    def _subject(self, anchor: Anchor, grounds: Grounds) -> Subject:
        captures = captures_in(self._view.history(anchor.id))
        return Subject(anchor, captures, ["", *(grounds.confirmations or captures)][-1])

    def _is_caused(self, subject: Subject, grounds: Grounds, earlier: dict[str, Span | None]) -> bool:
        anchor = subject.anchor
        if anchor.origin.is_area:
            return self._by_its_area(subject)
        paths = {place.path for place in (anchor.origin, anchor.place) if place}
        if paths & {*self._change.uncompared, *self._change.unreadable}:
            # It cannot be told, and a gate that lets through what it cannot see is no gate.
            return True
        if self._was_confirmed_in_the_change(subject.matched, subject.captures[subject.matched]):
            return True
        if anchor.place is None:
            return self._was_lost(subject)
        if anchor.id in earlier and self._by_its_code(subject, grounds, earlier[anchor.id]):
            return True
        if self._by_its_helpers(subject, grounds, earlier.get(anchor.id)):
            return True
        return bool(anchor.dependencies) and self._by_its_dependencies(subject, grounds)

    def _by_its_area(self, subject: Subject) -> bool:
        if self._was_confirmed_in_the_change(subject.matched, subject.captures[subject.matched]):
            return True
        then = self._areas_before.judge(list(subject.captures.values()))
        # One that was lost already is no worse off.
        return then.place is not None and then.place != subject.anchor.place

    @cached_property
    def _areas_before(self) -> AreaFollower:
        return AreaFollower(self._root, CommittedFiles(self._root, git.tree(self._root, self._base) or {}), self._base)

    def _by_its_code(self, subject: Subject, grounds: Grounds, then: Span | None) -> bool:
        anchor, own = subject.anchor, Doubt(*grounds.own)
        assert anchor.place
        if (anchor.status == "fresh" or anchor.suspect) and not own.suspect:
            return False
        if then is None:
            return True
        now = Span(self._change.files[anchor.place.path].new, anchor.place.start, anchor.place.end)
        capture = subject.captures[subject.matched]
        if own.renamed and dict(own.renamed).keys() & placement.words_in_code(then) - placement.words_in_code(now):
            return True
        is_rehomed = anchor.similarity == 1.0 and placement.headers_of(then) != placement.headers_of(now)
        if not (fate_of(then, now) or is_rehomed):
            return False
        if not own.suspect or is_rehomed:
            return True
        was = self._own_doubt_at(subject, capture, then)
        if not was.suspect or not set(own.renamed) <= set(was.renamed):
            return True
        # The note was suspect already. The change makes that worse if it would have raised the doubt by itself.
        alone, _ = self._doubter.of_difference(
            anchor.note, difference(then, now), code_of_span(then), now, self._doubter.consultant
        )
        return own.level >= was.level and alone.suspect

    def _by_its_helpers(self, subject: Subject, grounds: Grounds, then: Span | None) -> bool:
        """For code that had come to use a constant or a helper before the change, which then edited that.

        `then` is the code at the base, if the change touched its file.
        """
        anchor, own = subject.anchor, Doubt(*grounds.own)
        now = self._doubter.span_at(anchor.place)
        if not (own.suspect and now) or anchor.similarity == 1.0 or (then and fate_of(then, now)):
            return False
        today, before = self._doubter.consultant, self._consultant_before
        asked = self._places.doubt_sources.names_asked(anchor.id)
        if not then and all(today.answer(name).definitions == before.answer(name).definitions for name in asked):
            return False
        capture = subject.captures[subject.matched]
        was = Doubt(*self._doubter.of_code(subject, capture, then or now, consultant=before).own)
        has = Doubt(*self._doubter.of_code(subject, capture, now).own)
        return has.suspect and (not was.suspect or not _of_values(has) <= _of_values(was))

    def _own_doubt_at(self, subject: Subject, capture: Capture, span: Span) -> Doubt:
        confirmed, text = self._relocator.confirmed_span(capture), self._doubter.text_of(subject.anchor.note)
        is_edited = fate_of(confirmed, span) == "edited"
        if is_edited:
            of_code = Doubt(*self._doubter.of_code(subject, capture, span, consultant=self._consultant_before).own)
        else:
            of_code = self._doubter.of_renamed_variables(subject, capture, span)
        return combined([of_code, placement.of_old_names(text, capture.place, span.place)])

    def _by_its_dependencies(self, subject: Subject, grounds: Grounds) -> bool:
        doubter = self._doubter
        now, then = (
            doubter.findings(subject, grounds, outlook, Trace(set(), {})) or {}
            for outlook in (doubter.outlook, self._outlook_before)
        )
        for recorded, (doubt, _) in now.items():
            was = then[recorded].doubt if recorded in then else NO_DOUBT
            is_worse = doubt.level > was.level or (doubt.level == was.level and doubt.changes != was.changes)
            if doubt.level and is_worse and doubt.suspect == subject.anchor.suspect:
                return True
        return False

    def _was_lost(self, subject: Subject) -> bool:
        anchor, files = subject.anchor, self._change.files
        if anchor.stage == "broken file":
            paths = {place.path for place in (anchor.origin, *anchor.candidates)} & files.keys()
            return any(len(files[path].new.broken) > len(files[path].old.broken) for path in paths)
        if any(self._change.had(list(subject.captures.values()))):
            return True
        # Code that had drifted far from its capture is not found from that, but it still had its name or its file.
        own = files.get(anchor.origin.path)
        if (
            own
            and _has(own.old, subject.captures[subject.matched])
            and not _has(own.new, subject.captures[subject.matched])
        ):
            return True
        rivals = [(place, False) for place in anchor.candidates if place.path in files] if anchor.stage == "tie" else []
        return "added" in self._change.fates(rivals)

    def _was_confirmed_in_the_change(self, confirmation: str, capture: Capture) -> bool:
        """Whatever has happened to the code since then is the change's own doing."""
        if capture.commit in self._commits:
            return True
        is_unknown = capture.commit is not None and capture.commit in self._missing([capture.commit])
        before, after = self._changed_logs if is_unknown else (b"", b"")
        return confirmation.encode() in after and confirmation.encode() not in before

    def _missing(self, commits: list[str]) -> set[str]:
        return git.missing_objects(self._root, commits) if self._changed_logs[1] else set()

    @cached_property
    def _commits(self) -> set[str]:
        return {
            self._base,
            *git.run(self._root, "rev-list", f"{self._base}..HEAD", "--", may_fail=True).decode().split(),
        }

    @cached_property
    def _changed_logs(self) -> tuple[bytes, bytes]:
        """The files of the log that the change touched, before and after it."""
        root = self._root
        paths = [path for path in git.files_changed_since(root, self._base) if path.startswith(f"{STATE_FOLDER}/log/")]
        committed = (git.tree(root, self._base) or {}) if paths else {}
        before = git.blobs(root, [committed[path] for path in paths if path in committed])
        return b"".join(before.values()), b"".join(_read(root, path) for path in paths)


def _of_values(doubt: Doubt) -> set[str]:
    """Its changes of values. Spaces are left out, since a formatter may have touched the code that they quote."""
    return {"".join(text.split()) for kind, text in doubt.changes if kind in ("literal", "default", "constant")}


def _has(document: Document, capture: Capture) -> bool:
    return capture.symbol in document.units_by_name() if capture.symbol else bool(document.text)


def _read(root: str, path: str) -> bytes:
    try:
        return sources.read_bytes(root, path)
    except (FileNotFoundError, sources.Unreadable):
        return b""
