"""Give anchors their doubt. It has two parts, which go out of date at different times.

The *own* doubt comes from the anchored code, and is worked out with the verdict. The *outer* doubt comes from what that
code depends on. It is worked out again when one of those files changes, and the verdict then stays as it is.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

from myc.anchors.core import verdicts
from myc.anchors.core.document import Span
from myc.anchors.dependencies.extents import bare
from myc.anchors.dependencies.following import Follower, Recorded, recorded_in
from myc.anchors.dependencies.naming import names_in
from myc.anchors.dependencies.other_versions import OtherVersions
from myc.anchors.dependencies.states import Today
from myc.anchors.differences.pairing import difference
from myc.anchors.differences.records import Difference
from myc.anchors.records import Capture, CodeChange, Place, Renaming
from myc.anchors.relocator import Relocator
from myc.indexer.index import Index
from myc.memory.doubt.dependencies import LIKELY, UNLIKELY, Reliance, combined
from myc.memory.doubt.mentions import Mentions
from myc.memory.doubt.weighing import Doubt, weigh
from myc.memory.notes import reading
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor, folded, is_task_id
from myc.memory.statuses import texts
from myc.memory.statuses.comparison import nearest
from myc.memory.statuses.doubt import placement
from myc.memory.statuses.doubt.confirmed_text import vouched_for
from myc.memory.statuses.doubt.dependency_changes import Finding, Outlook, Trace
from myc.memory.statuses.doubt.helper_lookup import Consultant, names_of_helpers, with_renamings
from myc.memory.statuses.doubt.masking import without_secrets
from myc.memory.statuses.doubt.new_constants import (
    constant_named,
    names_in_place_of_literals,
    naming_values,
    with_values,
)
from myc.memory.statuses.grounds import HISTORY, Grounds, all_of
from myc.memory.statuses.hunks import Code, code_of_span, confirmed_code

if TYPE_CHECKING:
    from myc.anchors.dependencies.from_history import FromHistory

NO_DOUBT = Doubt(0.0, False)
_UNTOLD = CodeChange(
    "unknown", "cannot tell whether what it uses has changed: it has no fingerprints, and this clone lacks the old tree"
)


class Subject(NamedTuple):
    """An anchor with its verdict, and as yet without its doubt."""

    anchor: Anchor
    # By the id of the confirmation, oldest first.
    captures: Mapping[str, Capture]
    # The confirmation that the verdict is about, and the difference from it if the relocator has worked that out.
    matched: str
    difference: Difference | None = None


class Doubter:
    """Serves one state of the working tree."""

    def __init__(
        self, view: NoteView, index: Index, relocator: Relocator, text_of: Mapping[str, str], base: str | None = None
    ) -> None:
        """`text_of` has the notes whose texts are about to change with the code.

        `base` is the commit that a change is taken from. It stands in for old versions that this clone lacks.
        """
        self._base = base
        self._view = view
        self._index = index
        self._relocator = relocator
        self._today = Today(index, relocator.tree)
        self.consultant = Consultant(index)
        self._other_versions = OtherVersions(index.workspace, relocator.baselines.versions, base)
        self.outlook = self.outlook_on(self._today)
        self.text_of = cache(lambda note: text_of.get(note) or self._read_text(note))

    def outlook_on(self, state: Today) -> Outlook:
        return Outlook(Follower(state, self._relocator.baselines.versions, self._other_versions))

    def assess(self, subjects: list[Subject], earlier: Mapping[str, Grounds]) -> list[tuple[Anchor, Grounds]]:
        self._prepare(subjects, earlier.values())
        return [self._with_outer_doubt(subject, self._own_grounds(subject)) for subject in subjects]

    def look_out_again(self, subjects: list[Subject], grounds: list[Grounds]) -> list[tuple[Anchor, Grounds]]:
        """For anchors whose own doubt still holds."""
        self._prepare(subjects, grounds)
        return list(map(self._with_outer_doubt, subjects, grounds))

    def of_code(
        self,
        subject: Subject,
        capture: Capture,
        span: Span,
        found: Difference | None = None,
        consultant: Consultant | None = None,
    ) -> Grounds:
        """The own doubt, if the code that a capture holds now reads as `span` does."""
        found = found or difference(self._relocator.confirmed_span(capture), span)
        successors = {**dict(found.replaced), **dict(found.renamed)}
        proven = self._renamed_definitions(found.replaced, capture, span, subject.anchor.note) if found.replaced else []
        consultant = consultant or self.consultant
        doubt, asked = self.of_difference(
            subject.anchor.note, with_renamings(found, proven), confirmed_code(capture), span, consultant
        )
        asked.update(name for names in (*found.replaced, *proven) for name in names)
        answers = {
            name: (answer.paths, answer.digest) for name in sorted(asked) for answer in [consultant.answer(name)]
        }
        return Grounds(doubt, (), successors, answers=answers)

    def of_difference(
        self, note: str, found: Difference, old: Code, span: Span, consultant: Consultant
    ) -> tuple[Doubt, set[str]]:
        """Weigh it with the helpers and constants that `span` has begun to use. Also return the names looked up."""
        path, helpers, names = span.document.path, names_of_helpers(found), names_in_place_of_literals(found)
        looked_up = {name: constant_named(name, span, consultant.definitions_outside(path, name)) for name in names}
        constants = {name: constant for name, constant in looked_up.items() if constant}
        found, constants = with_values(consultant.with_helpers(found, helpers, path), constants)
        doubt = weigh(self.text_of(note), without_secrets(found, old, code_of_span(span)))
        return naming_values(doubt, constants), {*helpers, *names}

    def findings(
        self, subject: Subject, grounds: Grounds, outlook: Outlook, trace: Trace
    ) -> dict[Recorded, Finding] | None:
        """None if it cannot be told."""
        capture, span = subject.captures[grounds.confirmations[-1]], self.span_at(subject.anchor.place)
        assert span
        recorded = self._recorded(capture, span, subject.anchor.note, grounds.successors)
        if recorded is None:
            trace.places.add(all_of(HISTORY))
            return None
        follower = outlook.follower
        fates = {each: follower.in_place(each) for each in recorded}
        trace.places.update(fate.place for fate in fates.values() if fate and fate.place)
        changed = [each for each, fate in fates.items() if fate is None or fate.what != "same"]
        trace.places.update(all_of(each.path) for each in changed)
        if not changed:
            return {}
        if any(each.dependency.name and not follower.has_old_version(each) for each in changed):
            trace.places.add(all_of(HISTORY))
        note = Reliance(self.text_of(subject.anchor.note), span.text)
        is_as_confirmed = subject.anchor.similarity == 1.0
        found = {each: outlook.look(each, note, grounds.successors, trace, is_as_confirmed) for each in changed}
        if not any(found.values()):
            return {}
        # The same code and text may have been confirmed beside several values of a constant, and hold for each.
        twins = (subject.captures[each] for each in grounds.confirmations[:-1])
        others = [one for twin in twins for one in self._recorded(twin, span, subject.anchor.note, ()) or ()]
        vouched = {(each.path, each.dependency.name) for each in others if follower.is_unchanged(each)}
        return {each: one for each, one in found.items() if one and (each.path, each.dependency.name) not in vouched}

    def _prepare(self, subjects: list[Subject], earlier: Iterable[Grounds]) -> None:
        for grounds in earlier:
            self.outlook.weighed.update(grounds.weighed)
        uses = (capture.uses for each in subjects if each.anchor.place for capture in each.captures.values())
        self.outlook.follower.load_old_versions({one for each in uses if each for one in recorded_in(each.files)})

    def _own_grounds(self, subject: Subject) -> Grounds:
        anchor, span = subject.anchor, self.span_at(subject.anchor.place)
        if anchor.place is None:
            return Grounds(_of_lost_code(anchor))
        if span is None:
            # It is outside a sparse checkout, and unchanged.
            return Grounds(NO_DOUBT)
        compared = self._compared(subject, span)
        capture = subject.captures[compared[-1]]
        if anchor.status == "fresh":
            return Grounds(self.of_renamed_variables(subject, capture, span), compared)
        text = self.text_of(anchor.note)
        grounds, doubts = Grounds(NO_DOUBT), []
        is_as_judged = compared[-1] == subject.matched
        if anchor.similarity != 1.0 or not (is_as_judged or capture.text == subject.captures[subject.matched].text):
            grounds = self.of_code(subject, capture, span, subject.difference if is_as_judged else None)
            doubts.append(Doubt(*grounds.own))
        else:
            doubts.append(self.of_renamed_variables(subject, capture, span))
        if anchor.reason.startswith(verdicts.UNDER_SOMETHING_ELSE):
            doubts.append(placement.of_new_surroundings(text, self._relocator.confirmed_span(capture), span))
        elif anchor.reason == texts.UNCONFIRMED:
            doubts.append(
                Doubt(LIKELY, True, (CodeChange("text", "this text was written for other code than is here"),))
            )
        elif anchor.stage == "merged":
            doubts.append(Doubt(UNLIKELY, False, (CodeChange("merge", "it was merged with a copy of itself"),)))
        if anchor.place.identity != capture.place.identity:
            doubts.append(placement.of_old_names(text, capture.place, anchor.place))
        doubt = combined(doubts)
        if anchor.status == "unverified" and not doubt.changes:
            doubt = doubt._replace(
                changes=(CodeChange("other", "the code differs only in its punctuation or keywords"),)
            )
        return grounds._replace(own=doubt, confirmations=compared)

    def of_renamed_variables(self, subject: Subject, capture: Capture, span: Span) -> Doubt:
        """Code counts as the same when its variables are renamed, but a note that names one is out of date."""
        if capture.text == span.text:
            return NO_DOUBT
        text = self.text_of(subject.anchor.note)
        named = Mentions(text).names.union(names_in(text)) & Mentions(capture.text).words
        lost = named and named - placement.words_in_code(span) - {bare(capture.symbol or "")}
        if not lost:
            return NO_DOUBT
        found = difference(self._relocator.confirmed_span(capture), span)
        # In the same code, a name that has given way to another can only have been renamed.
        is_same_code = capture.text == subject.captures[subject.matched].text
        swaps = (*found.renamed, *found.replaced) if is_same_code else found.renamed
        return placement.of_renamings(each for each in swaps if each.old in lost)

    def _compared(self, subject: Subject, span: Span) -> tuple[str, ...]:
        """The confirmations to compare with: the nearest for which the text was vouched, after others of that code."""
        anchor, captures, matched, _ = subject
        if len(captures) == 1:
            return (matched,)
        note_history = [] if is_task_id(anchor.note) else self._view.history(anchor.note)
        vouched, is_exact = vouched_for(self.text_of(anchor.note), note_history, self._view.history(anchor.id))
        vouched = [each for each in vouched if each in captures] or [matched]
        if matched not in vouched:
            closest = nearest([captures[each] for each in vouched], span.text.split("\n"))
            matched = next(each for each in reversed(vouched) if captures[each] is closest)
        twins = [each for each in vouched if each != matched and captures[each].text == captures[matched].text]
        return (*twins, matched) if is_exact else (matched,)

    def _with_outer_doubt(self, subject: Subject, grounds: Grounds) -> tuple[Anchor, Grounds]:
        trace = Trace(set(), {})
        found = self.findings(subject, grounds, self.outlook, trace) if grounds.confirmations else {}
        findings = sorted((found or {}).values(), key=lambda each: -each.doubt.level)
        doubt = Doubt(0.0, False, (_UNTOLD,)) if found is None else combined(each.doubt for each in findings)
        own = Doubt(*grounds.own)
        level, suspect, changes, renamed = combined([own, doubt]) if doubt != NO_DOUBT else own
        anchor = subject.anchor._replace(
            doubt=level,
            suspect=suspect,
            changes=changes,
            renamed=renamed,
            dependencies=tuple(each.dependency for each in findings if each.doubt.level),
        )
        return anchor, grounds._replace(places=frozenset(trace.places), weighed=trace.weighed)

    def _recorded(self, capture: Capture, span: Span, note: str, old_names: Iterable[str]) -> list[Recorded] | None:
        uses = capture.uses
        if uses is None:
            text = " ".join([self.text_of(note), *(f"`{name}`" for name in old_names)])
            uses = self._from_history.dependencies(capture, span, text)
        return None if uses is None else list(recorded_in(uses.files))

    def _renamed_definitions(
        self, replaced: tuple[Renaming, ...], capture: Capture, span: Span, note: str
    ) -> list[Renaming]:
        """`min` to `max` is no renaming. It is one only if the old definition is gone, and has become the new one."""
        follower, successors = self.outlook.follower, dict(replaced)
        proven = []
        for each in self._recorded(capture, span, note, successors) or ():
            old = bare(each.dependency.name)
            if old in successors and follower.in_place(each) is None:
                fate = follower.elsewhere(each, successors[old], False)
                if fate.span and bare(fate.name) == successors[old]:
                    proven.append(Renaming(old, successors[old]))
        return list(dict.fromkeys(proven))

    @cached_property
    def _from_history(self) -> FromHistory:
        # The resolver is slow to load, and only older captures need it here.
        from myc.anchors.dependencies.from_history import FromHistory

        return FromHistory(self._index, self._today, self._relocator.baselines, self._base)

    def span_at(self, place: Place | None) -> Span | None:
        document = place and self._relocator.tree.document(place.path)
        return Span(document, place.start, place.end) if place and document else None

    def _read_text(self, owner: str) -> str:
        if is_task_id(owner):
            return str(folded(self._view.log.history(owner)).get("title", ""))
        return "".join(note.text for note in reading.with_ids(self._view, [owner]))


def _of_lost_code(anchor: Anchor) -> Doubt:
    if anchor.status == "gone":
        what = f"`{anchor.origin.symbol}`" if anchor.origin.symbol else anchor.origin.path
        return Doubt(1.0, True, (CodeChange("removed", f"the code is gone (it was in {what})"),))
    is_a_tie = anchor.stage == "tie"
    words = f"cannot tell where the code went: {anchor.reason}" if is_a_tie else anchor.reason
    return Doubt(1.0, True, (CodeChange("unknown", words),))
