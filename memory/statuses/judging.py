"""Hand anchors to the relocator, and turn its verdicts into entries."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple, cast

from myc.anchors.evidence import Evidence
from myc.anchors.records import Place, Stage, Verdict
from myc.anchors.relocator import Relocator, TrackedAnchor
from myc.indexer import listing
from myc.indexer.index import Index
from myc.memory.notes.captures import Followed, captures_in
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor, Author, author_of
from myc.memory.statuses import texts
from myc.memory.statuses.collecting import collect
from myc.memory.statuses.doubt.undisturbed import grounds_if_undisturbed
from myc.memory.statuses.grounds import ANY_FILE, Grounds
from myc.memory.statuses.lookouts import Lookout, Surveyor
from myc.memory.statuses.places import MISSING, Entry
from myc.workspace import git

_SAME_CODE = ("fresh", "moved")
_MOST_NAMESAKES = 20
_NOT_SOUGHT = Verdict("gone", None, None, "not in its own file", "not found")


class _Judged(NamedTuple):
    anchor: Followed
    tracked: TrackedAnchor
    verdict: Verdict
    # The confirmation whose code was found as it was.
    confirmation: str | None
    # The ids of all its confirmations, oldest first.
    confirmations: list[str]
    author: Author | None


class Judge:
    """Serves one state of the working tree."""

    def __init__(
        self, view: NoteView, index: Index, evidence: Evidence, relocator: Relocator, *, is_indexed: bool
    ) -> None:
        self._view = view
        self._index = index
        self._evidence = evidence
        self._relocator = relocator
        self._tree = self._relocator.tree
        # Whether the index is known to have caught up with the files.
        self._is_indexed = is_indexed

    def judge_afresh(self, anchors: list[Followed]) -> list[Entry]:
        """This uses no earlier verdict, and stores nothing."""
        anchors, asleep = self._wake(anchors)
        return self._entries(self._relocate(anchors, []) + asleep, {})

    def judge_again(
        self, anchors: list[Followed], standing: list[tuple[Anchor, Lookout]], earlier: Mapping[str, Grounds]
    ) -> list[Entry]:
        """`standing` has the earlier verdicts that still hold if their own code is untouched."""
        anchors, asleep = self._wake(anchors)
        judged = {each.anchor: each for each in self._relocate(anchors, standing)}
        self._record_sightings(list(judged.values()))
        # The place that one capture found is a new sighting, from which another capture may now do better.
        if several := [each.anchor for each in judged.values() if self._may_gain_from_sighting(each)]:
            again = self._relocate(several, [])
            self._record_sightings(again)
            judged.update((each.anchor, each) for each in again)
        return self._entries([*judged.values(), *asleep], earlier)

    def look_out_again(self, anchors: list[Anchor], grounds: dict[str, Grounds]) -> list[tuple[Anchor, Grounds]]:
        """For anchors whose verdicts hold, while a file that their code depends on has changed."""
        from myc.memory.statuses.doubt.assessment import Doubter, Subject

        subjects = [Subject(anchor, captures_in(self._view.history(anchor.id)), "") for anchor in anchors]
        subjects = [each for each in subjects if each.captures.keys() >= set(grounds[each.anchor.id].confirmations)]
        doubter = Doubter(self._view, self._index, self._relocator, {})
        return doubter.look_out_again(subjects, [grounds[each.anchor.id] for each in subjects])

    def collect_evidence(self) -> None:
        collect(self._view, self._evidence)

    def _wake(self, anchors: list[Followed]) -> tuple[list[Followed], list[_Judged]]:
        """Return the anchors to judge in full, and the verdicts on those whose notes stay retracted.

        Retracted notes pile up, and most of their code is gone. So it is looked for in its own files, and searched
        for only if the index has a copy of it under the same name.
        """
        dormant = [anchor for anchor in anchors if anchor.is_dormant]
        if not dormant:
            return anchors, []
        looked_at = self._judge(dormant, {}, self._in_own_files)
        awake = set(texts.awake(self._view, dormant, {each.anchor.id: each.confirmation for each in looked_at}))
        copied = {each.anchor.note for each in looked_at if not each.confirmation and self._has_a_copy(each)}
        awake.update(anchor for anchor in dormant if anchor.note in copied)
        asleep = [each for each in looked_at if each.anchor not in awake]
        return [anchor for anchor in anchors if anchor in awake or not anchor.is_dormant], asleep

    def _has_a_copy(self, judged: _Judged) -> bool:
        for capture in judged.tracked.captures:
            namesakes = self._index.symbols_named(capture.symbol) if capture.symbol else []
            paths = sorted({symbol.path for symbol in namesakes} - {capture.path})[:_MOST_NAMESAKES]
            if any(capture.text in self._text_of(path) for path in paths):
                return True
        return False

    def _in_own_files(self, tracked: list[TrackedAnchor]) -> list[Verdict]:
        return [verdict or _NOT_SOUGHT for verdict in self._relocator.relocate_in_own_files(tracked)]

    def _relocate(self, anchors: list[Followed], standing: list[tuple[Anchor, Lookout]]) -> list[_Judged]:
        # A tie or a broken file has to be looked at again.
        earlier = {
            anchor.id: _verdict(anchor, lookout)
            for anchor, lookout in standing
            if anchor.place or anchor.status == "gone"
        }
        return self._judge(anchors, earlier, self._relocator.relocate)

    def _judge(
        self,
        anchors: list[Followed],
        earlier: dict[str, Verdict],
        relocate: Callable[[list[TrackedAnchor]], list[Verdict]],
    ) -> list[_Judged]:
        sightings = self._evidence.sightings([anchor.id for anchor in anchors])
        # An anchor has no captures if another process has purged it just now.
        histories = {anchor: self._view.history(anchor.id) for anchor in anchors}
        captures = {anchor: own for anchor in anchors if (own := captures_in(histories[anchor]))}
        tracked = [
            TrackedAnchor(list(own.values()), sightings.get(anchor.id), earlier.get(anchor.id))
            for anchor, own in captures.items()
        ]
        judged = []
        for (anchor, own), each, verdict in zip(captures.items(), tracked, relocate(tracked), strict=True):
            matched = list(own)[-1 - verdict.age]
            author = next(author_of(operation) for operation in histories[anchor] if operation.id == matched)
            present = matched if verdict.status in _SAME_CODE else None
            judged.append(_Judged(anchor, each, verdict, present, list(own), author))
        return judged

    def _record_sightings(self, judged: list[_Judged]) -> None:
        seen: dict[str, tuple[Place, bytes] | None] = {}
        for anchor, tracked, verdict, *_ in judged:
            if place := self._place_to_remember(verdict):
                seen[anchor.id] = (place, self._tree.data[place.path])
            elif verdict.status == "fresh" and tracked.sighting:
                seen[anchor.id] = None
        if seen:
            self._evidence.record_sightings(seen)

    def _place_to_remember(self, verdict: Verdict) -> Place | None:
        """Fresh code is found again from its capture, unless that took a search."""
        is_worth_it = verdict.stage != "area" and (verdict.status != "fresh" or verdict.took_a_search)
        return verdict.place if verdict.place and is_worth_it and self._tree.document(verdict.place.path) else None

    def _may_gain_from_sighting(self, judged: _Judged) -> bool:
        _, tracked, verdict, *_ = judged
        place = self._place_to_remember(verdict)
        if place is None or len(tracked.captures) == 1 or not verdict.took_a_search:
            return False
        return tracked.standing is None and tracked.sighting != (place, self._tree.content(place.path))

    def _entries(self, judged: list[_Judged], earlier: Mapping[str, Grounds]) -> list[Entry]:
        workspace = self._index.workspace
        is_listed = cache(lambda path: bool(self._index.among([path])))
        own_paths = {capture.path for each in judged for capture in each.tracked.captures if not capture.area}
        stamps = listing.stamps(workspace, [path for path in own_paths if not is_listed(path)])
        lookouts = self._lookouts([each for each in judged if each.verdict.took_a_search])
        entries = []
        for anchor, tracked, verdict, confirmation, _, author in judged:
            places = [place for place in (*tracked.captures, verdict.place, *verdict.candidates) if place]
            paths = {*(place.path for place in places), *verdict.suspects}
            watches = {path: None if is_listed(path) else stamps.get(path, MISSING) for path in paths}
            if tracked.captures[-1].area:
                watches = {self._witness(verdict, is_listed): None}
            status, place, similarity, reason, stage, candidates, *_ = verdict
            origin = tracked.captures[-1].place
            record = Anchor(
                anchor.id, anchor.note, status, place, similarity, reason, origin, stage, candidates, confirmation
            )
            record = record._replace(confirmed_by=author)
            entry = Entry(anchor.number, record, watches, lookouts.get(anchor.id), anchor.chooses_text)
            entries.append(entry._replace(is_unfinished=verdict.is_unfinished))
        entries, chosen_texts = texts.settled(self._view, entries)
        return self._with_doubt(entries, judged, chosen_texts, earlier)

    def _witness(self, verdict: Verdict, is_listed: Callable[[str], bool]) -> str:
        """An area stays fresh for as long as one file in it does not change. Any other verdict rests on all files."""
        if verdict.place is None or verdict.status != "fresh" or verdict.age:
            return ANY_FILE
        first = self._relocator.areas.files.first_in(verdict.place.path)
        return first if first and is_listed(first) else ANY_FILE

    def _with_doubt(
        self, entries: list[Entry], judged: list[_Judged], chosen_texts: dict[str, str], earlier: Mapping[str, Grounds]
    ) -> list[Entry]:
        content_of = cache(self._index.content if self._is_indexed else self._tree.content)
        done, waiting = {}, []
        for entry, each in zip(entries, judged, strict=True):
            if entry.is_asleep or (entry.anchor.origin.is_area and entry.anchor.status == "fresh"):
                done[entry.anchor.id] = entry
            elif entry.anchor.origin.is_area:
                done[entry.anchor.id] = entry._replace(anchor=self._area_in_doubt(entry.anchor, each, chosen_texts))
            elif grounds := grounds_if_undisturbed(entry.anchor, each.tracked.captures, content_of):
                done[entry.anchor.id] = entry._replace(grounds=grounds)
            else:
                waiting.append((entry, each))
        if waiting:
            from myc.memory.statuses.doubt.assessment import Doubter, Subject

            subjects = [
                Subject(
                    entry.anchor,
                    dict(zip(ids, tracked.captures, strict=True)),
                    ids[-1 - verdict.age],
                    verdict.difference,
                )
                for entry, (_, tracked, verdict, _, ids, _) in waiting
            ]
            assessed = Doubter(self._view, self._index, self._relocator, chosen_texts).assess(subjects, earlier)
            for (entry, _), (anchor, grounds) in zip(waiting, assessed, strict=True):
                done[anchor.id] = entry._replace(anchor=anchor, grounds=grounds)
        return [done[entry.anchor.id] for entry in entries]

    def _area_in_doubt(self, anchor: Anchor, judged: _Judged, chosen_texts: dict[str, str]) -> Anchor:
        from myc.memory.statuses.areas import with_doubt
        from myc.memory.statuses.doubt.assessment import Doubter

        text = Doubter(self._view, self._index, self._relocator, chosen_texts).text_of(anchor.note)
        return with_doubt(anchor, judged.tracked.captures[-1 - judged.verdict.age], text, self._relocator.areas.files)

    def _lookouts(self, judged: list[_Judged]) -> dict[str, Lookout]:
        if not judged:
            return {}
        workspace = self._index.workspace
        commits = {capture.commit for each in judged for capture in each.tracked.captures if capture.commit}
        missing = git.missing_objects(workspace.root, commits) if workspace.git_dir else set()
        surveyor = Surveyor(self._index, self._text_of)
        return {
            each.anchor.id: surveyor.lookout(each.tracked.captures, each.verdict, self._last_seen(each), missing)
            for each in judged
        }

    def _last_seen(self, judged: _Judged) -> tuple[Place, str] | None:
        """Where the code is, or else where it last was, with its text there."""
        if place := judged.verdict.place:
            return place, "\n".join(self._text_of(place.path).split("\n")[place.start - 1 : place.end])
        sighting = judged.tracked.sighting
        return (sighting.place, self._evidence.text_at(sighting)) if sighting else None

    def _text_of(self, path: str) -> str:
        document = self._tree.document(path)
        return document.text if document else ""


def _verdict(anchor: Anchor, lookout: Lookout) -> Verdict:
    stage = cast("Stage", anchor.stage)
    return Verdict(
        anchor.status, anchor.place, anchor.similarity, anchor.reason, stage, anchor.candidates, trail=lookout.trail
    )
