"""Answer a question about facts by filtering and walking. No match gives no answer."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from myc.memory.facts.files import Entry
from myc.memory.facts.index import FactIndex
from myc.memory.facts.store import FactStore
from myc.memory.facts.syntax import Fact, day
from myc.workspace.errors import InputError

# None matches anything.
Pattern = tuple[str | None, str | None, str | None]


class Answered(NamedTuple):
    # By distance from the question, and then by their text, so the order of writing never shows.
    entries: list[Entry]
    # Each is the facts about one triple that is both asserted and denied.
    conflicts: list[list[str]]
    dropped: int


def is_assertion(fact: Fact) -> bool:
    return not (fact.negated or fact.mentioned)


def ask(
    store: FactStore,
    pattern: Pattern,
    *,
    owner: str | None = None,
    at: str | None = None,
    hops: int = 1,
    budget: int | None = None,
) -> Answered:
    """`at` is today by default. Each further hop goes on from what was asserted, away from the terms given."""
    try:
        today = day(at.removeprefix("@")) if at is not None else date.today().isoformat()
    except ValueError as fault:
        raise InputError("bad_date", f"{fault}.") from None
    with store.locked() as index:
        groups = _walk(index, pattern, owner, today, hops)
    kept = list(_within(groups, budget))
    entries = [entry for part in kept for entry in part]
    conflicts = [[entry.fact.line for entry in part if not entry.fact.mentioned] for part in kept if len(part) > 1]
    return Answered(entries, conflicts, sum(map(len, groups)) - len(entries))


def rivals(index: FactIndex, fact: Fact, today: str) -> list[Fact]:
    """The facts that deny this one, or that it denies."""
    others = () if fact.mentioned else (entry.fact for entry in _matching(index, fact[:3], None, today))
    return sorted((other for other in others if not other.mentioned and other.negated != fact.negated), key=str)


def _walk(index: FactIndex, pattern: Pattern, owner: str | None, today: str, hops: int) -> list[list[Entry]]:
    """The entries about each triple that is reached, nearest first."""
    groups: dict[tuple[str, ...], list[Entry]] = {}
    backwards = pattern[0] is None and pattern[2] is not None
    patterns, asked = [pattern], {pattern}
    for _ in range(max(hops, 1)):
        found = _by_triple([entry for each in patterns for entry in _matching(index, each, owner, today)])
        patterns = []
        for triple, group in found.items():
            groups.setdefault(triple, group)
            onwards: Pattern = (None, None, triple[0]) if backwards else (triple[2], None, None)
            if onwards not in asked and any(is_assertion(entry.fact) for entry in group) and not _in_conflict(group):
                asked.add(onwards)
                patterns.append(onwards)
        if not patterns:
            break
    return list(groups.values())


def _within(groups: list[list[Entry]], budget: int | None) -> Iterator[list[Entry]]:
    """A conflict is kept or dropped whole, so that an assertion never outlives its denial."""
    used = 0
    for group in groups:
        for part in [group] if _in_conflict(group) else [[entry] for entry in group]:
            size = sum(len(entry.text.encode()) + 1 for entry in part)
            if budget is None or used + size <= budget:
                used += size
                yield part


def _matching(index: FactIndex, pattern: Pattern, owner: str | None, today: str) -> list[Entry]:
    given = {
        name: term
        for name, term in zip(("subject", "predicate", "object", "owner"), (*pattern, owner), strict=True)
        if term is not None
    }
    # The subject is by far the most selective column, but SQLite has no statistics to know that.
    # The plus sign keeps it from choosing the index on the object.
    conditions = ["+object = ?" if name == "object" and "subject" in given else f"{name} = ?" for name in given]
    conditions += ["coalesce(since, '') <= ?", "coalesce(until, '9') >= ?"]
    return index.entries(
        " AND ".join(conditions), *(term.encode(errors="replace").decode() for term in given.values()), today, today
    )


def _by_triple(entries: list[Entry]) -> dict[tuple[str, ...], list[Entry]]:
    groups: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in sorted(set(entries), key=lambda entry: (entry.fact[:3], entry.fact.line)):
        groups[entry.fact[:3]].append(entry)
    return groups


def _in_conflict(group: list[Entry]) -> bool:
    return len({entry.fact.negated for entry in group if not entry.fact.mentioned}) == 2
