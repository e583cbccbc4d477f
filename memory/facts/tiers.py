"""Add, pin, forget and restore facts, and move them between tiers.

A move writes the fact to its new place before it leaves the old, so a kill can only leave it in both.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from myc.memory.facts import has_facts
from myc.memory.facts.files import EVICTED, Entry
from myc.memory.facts.store import COLD, HOT, LOCAL_COLD, LOCAL_HOT, PINS, Shelf
from myc.memory.facts.syntax import SHAPE, Fact, parse
from myc.workspace.errors import InputError
from myc.workspace.secrets.detection import Secret, find_secret
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

# What a compaction leaves in the hot tier, which is also about what a session starts with.
HOT_BYTES = 2_500
# Enough of a bad line to find it among many.
_MOST_QUOTED = 60


@contextmanager
def opened(checkout: Checkout) -> Iterator[Shelf]:
    with checkout.shelf.current():
        for problem in checkout.shelf.problems():
            checkout.warn(problem)
        yield checkout.shelf


def checked(line: str) -> Fact:
    """A fact that may be stored."""
    fact = _parsed(line)
    if secret := _secret_in(fact):
        advice = "Use `myc remember --private`."
        raise InputError("secret", f"The fact seems to hold {secret.kind}, and facts travel in git. {advice}")
    return fact


def add(checkout: Checkout, lines: Sequence[str], *, pin: bool = False, by_agent: bool = False) -> list[str]:
    """Return the lines that were new. What an agent states goes to the local copy, and revives nothing forgotten."""
    if pin and by_agent:
        raise InputError("usage", "Only a person pins a fact. Add it first, then run `myc fact pin`.")
    facts = list(dict.fromkeys(map(checked, lines)))
    with opened(checkout) as shelf:
        forgotten = {fact: turn for fact in facts if (turn := shelf.turn(fact)) % 2}
        if by_agent:
            for fact in forgotten:
                checkout.warn(f"`{fact.line}` was forgotten on purpose. A person can restore it.")
            new = [fact for fact in facts if fact not in forgotten and not shelf.files_with(fact)]
            shelf.append(LOCAL_HOT, [Entry(fact, by_agent=True) for fact in new])
            return [fact.line for fact in new]
        new = [fact for fact in facts if fact in forgotten or _adds_something(shelf, fact, pin)]
        shelf.append(PINS if pin else HOT, [Entry(fact) for fact in new])
        shelf.append(COLD, [Entry(fact, turn=turn + 1) for fact, turn in forgotten.items()])
    return [fact.line for fact in new]


def pin(checkout: Checkout, line: str, *, pinned: bool = True) -> str:
    fact = _parsed(line)
    with opened(checkout) as shelf:
        entry = _remembered(shelf, fact)
        if (PINS in shelf.files_with(fact)) != pinned:
            if pinned:
                shelf.copy([entry], PINS)
                shelf.drop(HOT, lambda other: other.fact == fact)
            else:
                _warm(shelf, entry)
                shelf.drop(PINS, lambda other: other.fact == fact)
    return fact.line


def forget(checkout: Checkout, line: str) -> str:
    """The mark in the cold tier outlasts any merge that brings the line back, and keeps its text."""
    fact = _parsed(line)
    with opened(checkout) as shelf:
        entry = _remembered(shelf, fact)
        places = shelf.files_with(fact)
        # A secret that someone typed into a file is removed, even from the cold tier, and is not copied into a mark.
        if not _secret_in(fact):
            shelf.append(COLD, [entry._replace(turn=shelf.turn(fact) + 1)])
            places.discard(COLD)
        for file in places | {LOCAL_COLD}:
            shelf.drop(file, lambda other: other.fact == fact)
    return fact.line


def restore(checkout: Checkout, line: str) -> str:
    """Bring an evicted or forgotten fact back to the hot tier."""
    fact = _parsed(line)
    with opened(checkout) as shelf:
        if (turn := shelf.turn(fact)) % 2:
            entry = Entry(fact, shelf.is_marked_as_agents(fact))
            if not shelf.files_with(fact):
                shelf.append(HOT, [entry])
            shelf.append(COLD, [entry._replace(turn=turn + 1)])
        if PINS not in shelf.files_with(fact):
            _warm(shelf, _remembered(shelf, fact))
    return fact.line


def compact(checkout: Checkout) -> int:
    """Evict all but the newest hot facts, in the local copy alone. Return how many that was."""
    if not has_facts(checkout.workspace):
        return 0
    with opened(checkout) as shelf:
        overflow = _overflow(shelf.hot())
        places = {entry.fact: shelf.files_with(entry.fact) for entry in overflow}
        shelf.copy((entry for entry in overflow if LOCAL_HOT in places[entry.fact]), LOCAL_COLD)
        shelf.append(LOCAL_COLD, (Entry(fact, turn=EVICTED) for fact in places if HOT in places[fact]))
        shelf.drop(LOCAL_HOT, lambda entry: entry.fact in places)
    return len(overflow)


def publish(checkout: Checkout) -> int:
    """Move the local copy into this checkout's tracked files. Return how many facts were new to them."""
    if not has_facts(checkout.workspace):
        return 0
    with opened(checkout) as shelf:
        hot, cold = (shelf.entries("file = ?", file) for file in (LOCAL_HOT, LOCAL_COLD))
        # The local copy can be edited too.
        local = {entry.fact for entry in hot + cold}
        if held := {fact for fact in local if _secret_in(fact) or any(map(find_secret, shelf.as_written(fact)))}:
            checkout.warn(f"Left unpublished: {counted(len(held), 'local fact')} that may hold a secret.")
        new = [fact for fact in local - held if shelf.files_with(fact).isdisjoint({PINS, HOT, COLD})]
        evicted = shelf.evicted()
        shelf.copy((entry for entry in evicted + cold if entry.fact not in held), COLD)
        shelf.copy((entry for entry in hot if entry.fact not in held and PINS not in shelf.files_with(entry.fact)), HOT)
        if moved := {entry.fact for entry in evicted} - held:
            shelf.drop(HOT, lambda entry: entry.fact in moved)
        for file in (LOCAL_COLD, LOCAL_HOT):
            shelf.drop(file, lambda entry: entry.fact not in held)
    return len(new)


def _overflow(hot: list[Entry]) -> list[Entry]:
    """All but the newest that fit."""
    room = HOT_BYTES
    for position in reversed(range(len(hot))):
        room -= len(hot[position].text.encode()) + 1
        if room < 0:
            return hot[: position + 1]
    return []


def _warm(shelf: Shelf, entry: Entry) -> None:
    shelf.put_last(entry, HOT)
    # Local facts count as newer than tracked ones, so one of them has to lead there too.
    if not shelf.files_with(entry.fact).isdisjoint({LOCAL_HOT, LOCAL_COLD}):
        shelf.put_last(entry, LOCAL_HOT)
    shelf.drop(LOCAL_COLD, lambda other: other.fact == entry.fact)


def _adds_something(shelf: Shelf, fact: Fact, pin: bool) -> bool:
    """A person's word adds to the agent's, and a pin to a plain fact."""
    known = shelf.entries("line = ?", fact.line)
    return not known or known[0].by_agent or (pin and PINS not in shelf.files_with(fact))


def _parsed(line: str) -> Fact:
    try:
        return parse(line)
    except ValueError as fault:
        from myc.workspace.secrets.masking import mask

        raise InputError("bad_fact", f"`{mask(line)[:_MOST_QUOTED]}` is not a fact: {fault}. {SHAPE}") from None


def _secret_in(fact: Fact) -> Secret | None:
    """`db password hunter2` gives a value as surely as `db_password = hunter2` does."""
    name = fact.subject if fact.predicate in ("is", "=", "equals", "value") else f"{fact.subject}_{fact.predicate}"
    return find_secret(fact.line) or find_secret(f"{name}={fact.object}")


def _remembered(shelf: Shelf, fact: Fact) -> Entry:
    if entries := shelf.entries("line = ?", fact.line):
        return entries[0]
    fate = "was forgotten" if shelf.turn(fact) else "is not stored"
    raise InputError("not_found", f"`{fact.line}` {fate}. Give the whole line, as `myc fact ask` prints it.")
