"""Find what some code was before a change, with the relocator's core. Nothing here does I/O.

Definitions are matched from old to new, which is the way that the core's weights and rules were made for, and the
match is then read backwards. Lines are searched for with the two sides exchanged.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from myc.anchors.core import search
from myc.anchors.core.change import Change, ChangedFiles
from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.features import MARGIN, MATCH_SCORE, SURE_SCORE
from myc.anchors.core.files import pair_files
from myc.anchors.core.mapping import UnitMapping
from myc.anchors.core.matching import STILL_ITSELF, Matching
from myc.anchors.core.rules import ALL_RULES
from myc.anchors.core.similarity import in_order
from myc.anchors.core.tokens import words_of
from myc.anchors.core.verdicts import with_margins
from myc.anchors.lineage.edits import Located, units_within
from myc.anchors.lineage.namesakes import by_name, changed_overload, forwarding_overload
from myc.anchors.lineage.narrowing import alike, matched, narrowed_change
from myc.anchors.records import Place

# New code was taken from other code if that lost this share of its lines.
TAKEN = 0.5
# A file that was put together from others is followed by this many of its definitions at most, the longest first.
MOST_PARTS = 30


class Origin(NamedTuple):
    """If all three are empty, the code is new."""

    # What it was. There are several if it was put together from definitions that stood apart.
    earlier: tuple[Located, ...] = ()
    # Other code, which is still there, from which it was taken.
    source: Located | None = None
    # Places between which the evidence cannot decide.
    tied: tuple[Place, ...] = ()


class _OneFile(NamedTuple):
    document: Document
    path: str

    def documents(self, paths: Iterable[str]) -> dict[str, Document]:
        return {self.path: self.document}


def in_own_file(new: Located, older: Document) -> tuple[Located, ...]:
    """Empty unless the answer is certain. `older` may have another path."""
    if new.scope == "file":
        return (Located.whole(older),)
    if unit := new.definition:
        return tuple(map(Located.of, _definitions_in_own_file(unit, older)))
    [found] = search.search_own_files([search.Sought(new.span)], _OneFile(older, new.path))
    return (_lines(new, found.span),) if found.span and found.certain else ()


def in_change(new: Located, backwards: Change) -> Origin:
    """For code that `in_own_file` did not find. `backwards` has the newer tree as its `before`."""
    if new.scope == "file":
        return _of_file(new, backwards)
    if unit := new.definition:
        narrowed = narrowed_change(unit.span, backwards)
        if narrowed is None:
            return Origin()
        news, olds = ChangedFiles(narrowed, [new.span]).related()
        return _of_definition(unit, matched(olds, news, unit), olds)
    own_file_alone = backwards._replace(paths=lambda _: ())
    return _of_lines(new, narrowed_change(new.span, backwards) or own_file_alone)


def _of_file(new: Located, backwards: Change) -> Origin:
    news, olds = ChangedFiles(backwards, [new.span]).related()
    successors, copies = pair_files(olds, news)
    renamed = [old for old, successor in successors.items() if successor is new.span.document]
    # A file that was copied to several places is the past of each.
    copied = [old for old in copies if new.span.document in copies[old]]
    if whole := renamed or copied:
        return Origin((Located.whole(whole[0]),))
    return Origin(_of_parts(new.span, olds, news))


def _of_lines(new: Located, backwards: Change) -> Origin:
    [batch] = search.plan([search.Sought(new.span)], backwards)
    [found] = batch.search((), ALL_RULES)
    if found.span:
        return Origin((_lines(new, found.span),))
    if found.tied:
        return Origin(tied=tuple(span.place for span in found.candidates))
    news, olds = batch.files.related()
    parts = _of_parts(new.span, olds, news)
    return Origin(parts) if parts else _by_surviving_lines(new, backwards)


def _of_parts(span: Span, olds: list[Document], news: list[Document]) -> tuple[Located, ...]:
    """What the outermost definitions within the span were."""
    inside = units_within(span)
    outermost = [unit for unit in inside if unit.parent not in inside and unit.kind != "variable"]
    if not outermost:
        return ()
    matching = matched(olds, news, None)
    longest = sorted(outermost, key=lambda unit: -unit.line_count)[:MOST_PARTS]
    return tuple(old for part in longest for old in _of_definition(part, matching, olds).earlier)


def _by_surviving_lines(new: Located, backwards: Change) -> Origin:
    """A range that is mostly new still has a past if it holds old lines. Only lines that occur once can show that."""
    document, start, end = new.span
    older = backwards.after.documents([new.path]).get(new.path)
    if older is None:
        return Origin()
    own = (number for number in range(start, end + 1) if document.copies_of(number) == 1)
    telling = {line for number in own if len(words_of(line := document.lines[number - 1].strip())) > 1}
    found = [n for n, line in enumerate(older.lines, 1) if line.strip() in telling and older.copies_of(n) == 1]
    if not found or found[-1] - found[0] > 2 * new.span.line_count:
        return Origin()
    old = Span(older, found[0], found[-1])
    return Origin((Located(old, "lines", old.place.symbol),))


def _definitions_in_own_file(new: Unit, older: Document) -> list[Unit]:
    namesake = by_name(new, older)
    kept_name = [namesake] if namesake else []
    if namesake and in_order(namesake.body, new.body) >= STILL_ITSELF:
        return kept_name
    if all(old is namesake for old in alike(new, [older])):
        return kept_name
    mapping = matched([older], [new.document], new).mapping
    old = mapping.backward.get(new)
    if old in (None, namesake) or (old in mapping.scored and mapping.scored[old].score < SURE_SCORE):
        return kept_name
    assert old
    stayed = by_name(old, new.document) or forwarding_overload(old, new)
    if stayed not in (None, new) and stayed not in mapping.backward:
        # The other definition is still there, so code was only taken from it.
        return kept_name
    # A function that has taken in another has the past of both. Otherwise its name has gone to other code.
    has_taken_it_in = namesake and (namesake not in mapping.forward or old.name_token in namesake.body)
    return [*kept_name, old] if has_taken_it_in else [old]


def _of_definition(new: Unit, matching: Matching, olds: list[Document]) -> Origin:
    mapping = matching.mapping
    if old := mapping.backward.get(new) or _namesake_in_own_file(new, mapping):
        is_still_there = _has_stayed(old, new, mapping)
        return Origin(source=Located.of(old)) if is_still_there else Origin((Located.of(old),))
    if merged := [unit for unit in mapping.merged if mapping.forward[unit] is new]:
        return Origin(tuple(map(Located.of, sorted(merged, key=lambda unit: unit.place[:3]))))
    claimants = _best_claimants(new, matching, olds)
    if len(claimants) > 1:
        return Origin(tied=tuple(old.place for old in claimants))
    # The old code had several successors. That leaves no doubt about where this one came from.
    if spread := claimants or [old for old in mapping.scored if _went_to_several(old, new, matching)]:
        return Origin((Located.of(spread[0]),))
    source = _extracted_from(new, matching, olds)
    return Origin(source=Located.of(source) if source else None)


def _namesake_in_own_file(new: Unit, mapping: UnitMapping) -> Unit | None:
    old_file = mapping.backward.get(new.document.root)
    if old_file is None:
        return None
    return by_name(new, old_file.document) or changed_overload(new, old_file.document, mapping)


def _has_stayed(old: Unit, new: Unit, mapping: UnitMapping) -> bool:
    """Whether the old definition lives on beside the new one, which then only took code from it."""
    its_file_now = mapping.forward.get(old.document.root)
    namesake = by_name(old, its_file_now.document) if its_file_now else None
    stayed = namesake or forwarding_overload(old, new)
    if stayed is None or stayed is new:
        return False
    # What keeps its name in another container has moved, though it may have left a stub behind.
    return old.name != new.name or stayed.parent is new.parent


def _best_claimants(new: Unit, matching: Matching, olds: list[Document]) -> list[Unit]:
    """The unmatched old definitions that fit the new one best, and about equally well."""
    unmatched = [unit for document in olds for unit in document.units if unit not in matching.mapping.forward]
    claims = ((old, each) for old in unmatched for each in matching.candidates(old))
    scores = {old: each.score for old, each in claims if each.unit is new and each.score >= MATCH_SCORE}
    ranked = sorted(scores, key=lambda old: -scores[old])
    return [old for old in ranked if scores[ranked[0]] - scores[old] < MARGIN]


def _went_to_several(old: Unit, new: Unit, matching: Matching) -> bool:
    """A method that is pushed down to several subclasses is the past of each, though the core names only one."""
    if old.name != new.name or matching.mapping.scored[old].surroundings.same_container:
        return False
    return any(each.unit is new and each.score >= SURE_SCORE for each in matching.candidates(old))


def _extracted_from(new: Unit, matching: Matching, olds: list[Document]) -> Unit | None:
    """The function that lost most of the new one's lines, and now names it."""
    own = _telling_lines(new.document.source[new.bytes[1] : new.bytes[2]])
    taken = {}
    for old in (unit for document in olds for unit in document.units if unit.is_function):
        successor = matching.mapping.forward.get(old)
        if successor and successor.bag[new.name_token] > old.bag[new.name_token]:
            taken[old] = (own & (_telling_lines(old.source) - _telling_lines(successor.source))).total()
    best = max(taken, key=taken.__getitem__, default=None)
    return best if best and taken[best] >= max(TAKEN * own.total(), 1) else None


def _telling_lines(source: bytes) -> Counter[frozenset[str]]:
    return Counter(filter(None, map(words_of, source.decode(errors="replace").split("\n"))))


def _lines(new: Located, old: Span) -> Located:
    old = with_margins(new.span, old)
    return Located(old, "lines", old.place.symbol)
