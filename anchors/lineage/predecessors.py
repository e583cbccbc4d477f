"""Find what some code was before a change, with the relocator's core. Nothing here does I/O.

Definitions are matched from old to new, which is the way that the core's weights and rules were made for, and the
match is then read backwards. Lines are searched for with the two sides exchanged.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import nlargest
from typing import NamedTuple

from myc.anchors.core import search
from myc.anchors.core.change import Change, ChangedFiles
from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.features import MARGIN, MATCH_SCORE, SURE_SCORE
from myc.anchors.core.files import pair_files
from myc.anchors.core.mapping import UnitMapping
from myc.anchors.core.matching import STILL_ITSELF, Matching
from myc.anchors.core.rules import ALL_RULES
from myc.anchors.core.similarity import in_order, overlap, specificity
from myc.anchors.core.tokens import tokenize, words_of
from myc.anchors.core.verdicts import with_margins
from myc.anchors.lineage.edits import Located
from myc.anchors.records import Place

# A definition may have been in a file only if the lines that the file lost have this share of its words.
LEAST_SHARE = 0.25
# This many such files are parsed at most, and only those whose share is near the largest.
MOST_FILES = 4
NEAR_THE_BEST = 0.6
# Code with this many different words can be told from all other code by them.
TELLING_WORDS = 20
# An overload that was rewritten is still itself if its parameters are this alike.
SIMILAR_PARAMETERS = 0.6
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
    """`backwards` has the newer tree as its `before`."""
    if new.definition:
        narrowed = _narrowed(new.definition.span, backwards)
        if narrowed is None:
            return Origin()
        backwards = narrowed
    elif new.scope != "file":
        [found] = search.search([search.Sought(new.span)], backwards)
        if found.span:
            return Origin((_lines(new, found.span),))
        if found.tied:
            return Origin(tied=tuple(span.place for span in found.candidates))
        if not _parts(new.span):
            return _by_surviving_lines(new, backwards)
    news, olds = ChangedFiles(backwards, [new.span]).related()
    if new.scope == "file":
        successors, tied = pair_files(olds, news)
        if renamed := next((old for old, successor in successors.items() if successor is new.span.document), None):
            return Origin((Located.whole(renamed),))
        # A file that was copied to several places is the past of each.
        if copied := next((old for old, copies in tied.items() if new.span.document in copies), None):
            return Origin((Located.whole(copied),))
    matching = _matched(olds, news, new.definition)
    if unit := new.definition:
        return _of_definition(unit, matching, olds)
    origins = (_of_definition(part, matching, olds) for part in _parts(new.span))
    earlier = tuple(old for origin in origins for old in origin.earlier)
    return Origin(earlier) if earlier or new.scope == "file" else _by_surviving_lines(new, backwards)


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
    namesake = _by_name(new, older)
    by_name = [namesake] if namesake else []
    if namesake and in_order(namesake.body, new.body) >= STILL_ITSELF:
        return by_name
    if all(old is namesake for old in _alike(new, [older])):
        return by_name
    mapping = _matched([older], [new.document], new).mapping
    old = mapping.backward.get(new)
    if old in (None, namesake) or (old in mapping.scored and mapping.scored[old].score < SURE_SCORE):
        return by_name
    assert old
    stayed = _by_name(old, new.document) or _forwarding_overload(old, new)
    if stayed not in (None, new) and stayed not in mapping.backward:
        # The other definition is still there, so code was only taken from it.
        return by_name
    # A function that has taken in another has the past of both. Otherwise its name has gone to other code.
    has_taken_it_in = namesake and (namesake not in mapping.forward or old.name_token in namesake.body)
    return [*by_name, old] if has_taken_it_in else [old]


def _alike(new: Unit, olds: list[Document]) -> Iterator[Unit]:
    """A quick test that lets through far more than the core would match."""
    words = _words(new)
    for old in (unit for document in olds for unit in document.units):
        if old.name == new.name or (old.is_function == new.is_function and overlap(_words(old), words) >= LEAST_SHARE):
            yield old


def _words(unit: Unit) -> frozenset[str]:
    return words_of(unit.source.decode(errors="replace"))


def _without(span: Span) -> Document:
    """The rest of its file. Compared with that, the older file has lost the lines that only moved into the span."""
    document, start, end = span
    return Document(document.path, "\n".join(document.lines[: start - 1] + document.lines[end:]), as_prose=True)


def _narrowed(span: Span, backwards: Change) -> Change | None:
    """Only the few files that lost or gained much of the code. None if no file lost enough to have had it."""
    paths = set(backwards.paths([span]))
    olds = backwards.after.documents(paths)
    words = {word: specificity(word) for word in sorted(words_of(span.text))}
    name = (span.definition or span.host).name_token
    own = span.document.path
    news = backwards.before.documents(paths - {own}) | {own: span.document}

    def share_among(others: frozenset[str]) -> float:
        """Its name alone is enough."""
        shared = sum(weight for word, weight in words.items() if word in others)
        return shared / (sum(words.values()) or 1) + LEAST_SHARE * (name in others)

    def leaders(side: dict[str, Document], other: dict[str, Document]) -> list[str]:
        shares = {path: share_among(side[path].words_not_in(other.get(path))) for path in sorted(side)}
        needed = max(LEAST_SHARE, NEAR_THE_BEST * max(shares.values(), default=0))
        return [path for path in nlargest(MOST_FILES, shares, key=shares.__getitem__) if shares[path] >= needed]

    losers = leaders(olds, news | {own: _without(span)})
    if not losers:
        return None
    # What else gained these words may have a better claim to the old code.
    chosen = {*losers, *leaders(news, olds)}
    if own not in olds:
        # Short code may stand in many files. Then the one that its own file was renamed from must be among them.
        gone = [path for path in sorted(olds) if path not in news]
        chosen.update(nlargest(1, gone, key=lambda path: overlap(olds[path].words, span.document.words)))
    return backwards._replace(paths=lambda _: chosen)


def _matched(olds: list[Document], news: list[Document], sought: Unit | None) -> Matching:
    """Short code is told by where its neighbours went. Longer code speaks for itself, and they need not be matched."""
    matching = Matching(olds, news, ALL_RULES)
    if sought is None or len(_words(sought)) < TELLING_WORDS:
        matching.match_the_rest()
    else:
        matching.match_the_rest({each for unit in _alike(sought, olds) for each in unit.with_ancestors()})
    return matching


def _parts(span: Span) -> list[Unit]:
    """The outermost definitions that lie within the span."""
    inside = [unit for unit in span.document.units if span.start <= unit.start and unit.end <= span.end]
    outermost = [unit for unit in inside if unit.parent not in inside and unit.kind != "variable"]
    return sorted(outermost, key=lambda unit: -unit.line_count)[:MOST_PARTS]


def _of_definition(new: Unit, matching: Matching, olds: list[Document]) -> Origin:
    mapping = matching.mapping
    old = mapping.backward.get(new)
    if old is None:
        own_file = mapping.backward.get(new.document.root)
        if own_file:
            old = _by_name(new, own_file.document) or _changed_overload(new, own_file.document, mapping)
    if old:
        old_file = mapping.forward.get(old.document.root)
        stayed = (_by_name(old, old_file.document) if old_file else None) or _forwarding_overload(old, new)
        # What keeps its name in another container has moved, though it may have left a stub behind.
        if stayed in (None, new) or (old.name == new.name and stayed and stayed.parent is not new.parent):
            return Origin((Located.of(old),))
        return Origin(source=Located.of(old))
    if merged := [unit for unit in mapping.merged if mapping.forward[unit] is new]:
        return Origin(tuple(map(Located.of, sorted(merged, key=lambda unit: unit.place[:3]))))
    unmatched = [unit for document in olds for unit in document.units if unit not in mapping.forward]
    claims = [(each.score, old) for old in unmatched for each in matching.candidates(old) if each.unit is new]
    claims = sorted((claim for claim in claims if claim[0] >= MATCH_SCORE), key=lambda claim: -claim[0])
    rivals = [old for score, old in claims if claims[0][0] - score < MARGIN]
    if len(rivals) > 1:
        return Origin(tied=tuple(old.place for old in rivals))
    if rivals:
        # The old code had several successors. That leaves no doubt about where this one came from.
        return Origin((Located.of(rivals[0]),))
    if spread := [old for old in mapping.scored if _went_to_several(old, new, matching)]:
        return Origin((Located.of(spread[0]),))
    source = _extracted_from(new, matching, olds)
    return Origin(source=Located.of(source) if source else None)


def _went_to_several(old: Unit, new: Unit, matching: Matching) -> bool:
    """A method that is pushed down to several subclasses is the past of each, though the core names only one."""
    if old.name != new.name or matching.mapping.scored[old].surroundings.same_container:
        return False
    return any(each.unit is new and each.score >= SURE_SCORE for each in matching.candidates(old))


def _by_name(unit: Unit, other: Document) -> Unit | None:
    """The definition in another version of the file that has the same name, and the same parameters if need be."""
    here, there = (
        [each for each in document.units if each.qualified_name == unit.qualified_name]
        for document in (unit.document, other)
    )
    if len(here) == len(there) == 1:
        return there[0] if there[0].is_function == unit.is_function else None
    here, there = ([each for each in units if _parameters(each) == _parameters(unit)] for units in (here, there))
    return there[0] if len(here) == len(there) == 1 else None


def _forwarding_overload(old: Unit, new: Unit) -> Unit | None:
    """A new overload that calls its namesake, and whose parameters are nearer to the old one's than the new one's."""
    if old.qualified_name != new.qualified_name:
        return None
    to_beat = in_order(_parameters(old), _parameters(new))
    for other in new.document.units_by_name()[new.qualified_name]:
        is_nearer = in_order(_parameters(old), _parameters(other)) > to_beat
        if is_nearer and new.name_token in other.body and not _by_name(other, old.document):
            return other
    return None


def _changed_overload(new: Unit, older: Document, mapping: UnitMapping) -> Unit | None:
    """Among the overloads that no other one continues, the one whose parameters are most like the new one's."""
    olds, news = (document.units_by_name().get(new.qualified_name, []) for document in (older, new.document))

    def is_free(old: Unit) -> bool:
        successor = mapping.forward.get(old)
        return not successor or successor not in news or _forwarding_overload(old, successor) is new

    free = [old for old in olds if is_free(old) and not _by_name(old, new.document)]
    likeness = {old: in_order(_parameters(old), _parameters(new)) for old in free if old.is_function == new.is_function}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and likeness[best] >= SIMILAR_PARAMETERS else None


def _parameters(unit: Unit) -> list[str]:
    assert unit.name_node and unit.document.syntax
    return tokenize(unit.document.syntax.code[unit.name_node.end_byte : unit.bytes[1]].decode(errors="replace"))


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
