"""Pair the clauses of two versions, and say what became of each."""

from __future__ import annotations

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, Levenshtein

from myc.anchors.core.document import Span
from myc.anchors.core.similarity import of_names
from myc.anchors.differences.clauses import clauses_of_both
from myc.anchors.differences.records import Clause, Difference, Fate, Pair
from myc.anchors.records import Renaming

# Clauses that are less alike than this count as one removed and one added.
_ALIKE = 0.55
# With more unpaired clauses than this multiplied together, none is looked at for edits.
_MOST_COMPARISONS = 40_000
_SIMILAR_NAME = 0.5
_MOST_HELPER_LINES = 150
_GUARDS = ("condition", "loop", "handler", "line")
# The order of these means nothing, or is no order of events.
_UNORDERED = ("signature", "decorator", "assertion", "log", "line", "member")
_OF_A_HEADING = ("parameter", "signature", "decorator")
_PUNCTUATION = frozenset("():")

# Where each old clause is among the new ones.
Partners = dict[int, int]


def difference(old: Span, new: Span) -> Difference:
    before, after = clauses_of_both(old, new)
    partners = _partners(before, after, {})
    swaps = _swapped_names(before, after, partners)
    renamed = {was: now for was, now in swaps.items() if _is_renaming(was, now, before, old, new)}
    if renamed:
        partners = _partners(before, after, renamed)
    replaced = (Renaming(was, now) for was, now in swaps.items() if was not in renamed)
    found = Difference(
        _pairs(before, after, partners, renamed), tuple(map(Renaming._make, renamed.items())), tuple(replaced)
    )
    return found._replace(helpers=_helpers(found.new_names, new))


def words_of(clause: Clause, renamed: Mapping[str, str] | None = None) -> list[str]:
    """What a clause says, without its types."""
    names = renamed or {}
    return [f'"{text}' if role == "string" else names.get(text, text) for role, text in clause.tokens if role != "type"]


def _partners(before: list[Clause], after: list[Clause], renamed: Mapping[str, str]) -> Partners:
    """Equal clauses in order first, then equal ones anywhere, then similar ones."""
    old_words, new_words = [words_of(each, renamed) for each in before], list(map(words_of, after))
    old_keys, new_keys = ([hash(tuple(words)) for words in side] for side in (old_words, new_words))
    blocks = Indel.opcodes(old_keys, new_keys).as_matching_blocks()
    partners = {block.a + step: block.b + step for block in blocks for step in range(block.size)}
    taken = set(partners.values())
    free = defaultdict(list)
    for position, key in enumerate(new_keys):
        if position not in taken:
            free[key].append(position)
    for position, key in enumerate(old_keys):
        if position not in partners and free[key]:
            partners[position] = free[key].pop(0)
    taken = set(partners.values())
    old_left = {at: _telling(words) for at, words in enumerate(old_words) if at not in partners}
    new_left = {at: _telling(words) for at, words in enumerate(new_words) if at not in taken}
    if not 0 < len(old_left) * len(new_left) <= _MOST_COMPARISONS:
        return partners
    gaps = _gaps(len(before), len(after), partners)
    ranked = [
        (-alike, abs(was - now), was, now)
        for was in old_left
        for now in new_left
        if (alike := _likeness(before[was], old_left[was], after[now], new_left[now], gaps[was], now)) >= _ALIKE
    ]
    for *_, was, now in sorted(ranked):
        if was not in partners and now not in taken:
            partners[was] = now
            taken.add(now)
    return partners


def _telling(words: list[str]) -> list[str]:
    return [word for word in words if word not in _PUNCTUATION]


def _gaps(old_count: int, new_count: int, partners: Partners) -> list[range]:
    """For each old clause, the new positions between the partners of its paired neighbours."""
    starts, start = [], 0
    for position in range(old_count):
        starts.append(start)
        start = partners.get(position, start - 1) + 1
    gaps, end = [], new_count
    for position in reversed(range(old_count)):
        gaps.append(range(starts[position], end))
        end = partners.get(position, end)
    return gaps[::-1]


def _likeness(old: Clause, old_words: list[str], new: Clause, new_words: list[str], gap: range, position: int) -> float:
    if old.kind != new.kind and (old.kind in _OF_A_HEADING or new.kind in _OF_A_HEADING):
        return 0.0
    if old.kind == "signature" or (old.kind == "parameter" and old_words[:1] == new_words[:1]):
        return 1.0 if old_words[:2] == new_words[:2] else 0.6
    by_tokens = Indel.normalized_similarity(old_words, new_words)
    by_letters = fuzz.ratio(old.text[:200], new.text[:200]) / 100
    in_place = 0.0 if position not in gap or old.kind != new.kind else 0.25 if len(gap) == 1 else 0.1
    return (by_tokens + by_letters) / 2 + in_place - (0.15 if old.kind != new.kind else 0.0)


def _swapped_names(before: list[Clause], after: list[Clause], partners: Partners) -> dict[str, str]:
    """Each name that is gone, with the new one that stands where it stood."""
    edited = [(before[was], after[now]) for was, now in partners.items() if before[was].tokens != after[now].tokens]
    if not edited:
        return {}
    old_names, new_names = _names(before), _names(after)
    gone, come = old_names - new_names, new_names - old_names
    votes: Counter[tuple[str, str]] = Counter()
    for old, new in edited if gone and come else ():
        old_words, new_words = words_of(old), words_of(new)
        for edit in Levenshtein.opcodes(old_words, new_words):
            if edit.tag == "replace":
                swaps = zip(old_words[edit.src_start : edit.src_end], new_words[edit.dest_start :], strict=False)
                is_alone = edit.src_end - edit.src_start == 1
                votes.update(
                    (one, other)
                    for one, other in swaps
                    if one in gone and other in come and (is_alone or of_names(one, other) >= _SIMILAR_NAME)
                )
    swapped: dict[str, str] = {}
    for (one, other), _ in votes.most_common():
        if one not in swapped and other not in swapped.values():
            swapped[one] = other
    return swapped


def _names(clauses: list[Clause]) -> set[str]:
    return {text for clause in clauses for role, text in clause.tokens if role == "name"}


def _is_renaming(was: str, now: str, before: list[Clause], old: Span, new: Span) -> bool:
    """The span's own names can be renamed. Any other only if its file shows that, since `min` to `max` is none."""
    if any(_declares(clause, was) for clause in before):
        return True
    old_units, new_units = ({unit.name for unit in span.document.units} for span in (old, new))
    return was in old_units - new_units and now in new_units - old_units


def _declares(clause: Clause, name: str) -> bool:
    words = words_of(clause)
    if name not in words:
        return False
    position = words.index(name)
    if position and words[position - 1] in (".", "->", "::"):
        return False
    marks = {"signature": ("(",), "parameter": ("=",), "loop": ("in", "of", ":=", ":", "=")}.get(
        clause.kind, ("=", ":=")
    )
    end = next((at for at, word in enumerate(words) if word in marks), len(words) if clause.kind == "parameter" else 0)
    is_named_after_as = position > 0 and words[position - 1] == "as"
    return is_named_after_as or (position < end and (clause.kind != "statement" or "(" not in words[:end]))


def _pairs(
    before: list[Clause], after: list[Clause], partners: Partners, renamed: Mapping[str, str]
) -> tuple[Pair, ...]:
    reordered = _reordered(before, partners)
    origins = {now: was for was, now in partners.items()}
    pairs = []
    for position, old in enumerate(before):
        if position not in partners:
            pairs.append(Pair("removed", old, None, is_part=_is_in_a_lone_function(old, before, partners)))
            continue
        new = after[partners[position]]
        entered, left = _guards_only_over(new, old, after, origins), _guards_only_over(old, new, before, partners)
        passed = _passed(position, before, partners) if position in reordered else None
        pairs.append(Pair(_fate(old, new, renamed, passed is not None), old, new, entered, left, passed))
    return (*pairs, *_added(after, origins))


def _guards_only_over(one: Clause, other: Clause, clauses: list[Clause], partners: Partners) -> tuple[Clause, ...]:
    """`clauses` are those of the version that has `one`, and `partners` lead from them to the other version."""
    return tuple(
        [clauses[at] for at in one.under if clauses[at].kind in _GUARDS and partners.get(at) not in other.under]
    )


def _added(after: list[Clause], origins: dict[int, int]) -> Iterator[Pair]:
    paired = sorted(origins)
    for position, new in enumerate(after):
        if position not in origins:
            following = bisect(paired, position)
            beside = tuple(origins[at] for at in paired[max(following - 1, 0) : following + 1])
            inside = tuple(origins[at] for at in new.under if at in origins)
            is_part = _is_in_a_lone_function(new, after, origins)
            yield Pair("added", None, new, inside=inside, beside=beside, is_part=is_part)


def _is_in_a_lone_function(clause: Clause, clauses: list[Clause], partners: Partners) -> bool:
    return any(clauses[at].kind == "signature" and at not in partners for at in clause.under)


def _fate(old: Clause, new: Clause, renamed: Mapping[str, str], is_reordered: bool) -> Fate:
    if old.tokens == new.tokens:
        return "reordered" if is_reordered else "kept"
    if words_of(old, renamed) != words_of(new):
        return "edited"
    if is_reordered:
        return "reordered"
    return "retyped" if words_of(old) == words_of(new) else "renamed"


def _reordered(before: list[Clause], partners: Partners) -> set[int]:
    """The fewest clauses that must have moved for the others to be in order."""
    ordered = [position for position in sorted(partners) if before[position].kind not in _UNORDERED]
    now = [partners[position] for position in ordered]
    return {ordered[edit.src_pos] for edit in Indel.editops(now, sorted(now)) if edit.tag == "delete"}


def _passed(moved: int, before: list[Clause], partners: Partners) -> tuple[Clause, bool] | None:
    """The clause that a moved one has passed last."""
    now = partners[moved]
    crossed = [other for other, theirs in partners.items() if (other > moved) != (theirs > now)]
    nearest = min(crossed, key=lambda other: abs(partners[other] - now), default=None)
    return None if nearest is None else (before[nearest], partners[nearest] < now)


def _helpers(names: set[str], new: Span) -> tuple[str, ...]:
    document = new.document
    units = (unit for unit in document.units if unit.name in names and not unit.span.overlaps(new))
    return tuple(document.code_of(unit.start, unit.end) for unit in units if unit.line_count <= _MOST_HELPER_LINES)
