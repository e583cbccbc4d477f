"""Add, pin, forget and restore facts, and move them between tiers.

A move writes the fact to its new place before it leaves the old, so a kill can only leave it in both.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from myc.memory.facts import has_facts
from myc.memory.facts.files import Entry
from myc.memory.facts.shelf import COLD, HOT, LOCAL_COLD, LOCAL_HOT, PINS, Shelf
from myc.memory.facts.syntax import SHAPE, Fact, parse
from myc.workspace.errors import InputError
from myc.workspace.secrets import Secret, find_secret

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

# What a compaction leaves in the hot tier, which is also about what a session starts with.
HOT_BYTES = 2_500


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
    facts = list(dict.fromkeys(map(checked, lines)))
    with opened(checkout) as shelf:
        forgotten = {fact: turn for fact in facts if (turn := shelf.turn(fact)) % 2}
        if by_agent:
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
            shelf.append(PINS if pinned else HOT, [entry])
            shelf.drop(HOT if pinned else PINS, lambda other: other.fact == fact)
    return fact.line


def forget(checkout: Checkout, line: str) -> str:
    """The mark in the cold tier outlasts any merge that brings the line back, and keeps its text."""
    fact = _parsed(line)
    with opened(checkout) as shelf:
        _remembered(shelf, fact)
        # A secret that someone typed into a file is removed without being copied into a mark.
        shelf.append(COLD, [] if _secret_in(fact) else [Entry(fact, turn=shelf.turn(fact) + 1)])
        for file in shelf.files_with(fact) - {COLD}:
            shelf.drop(file, lambda other: other.fact == fact)
    return fact.line


def restore(checkout: Checkout, line: str) -> str:
    """Bring an evicted or forgotten fact back to the hot tier."""
    fact = _parsed(line)
    with opened(checkout) as shelf:
        turn = shelf.turn(fact)
        entry = Entry(fact) if turn % 2 else _remembered(shelf, fact)
        places = shelf.files_with(fact)
        shelf.append(HOT, [entry] * places.isdisjoint({PINS, HOT}))
        shelf.append(LOCAL_HOT, [entry] * (LOCAL_COLD in places and LOCAL_HOT not in places))
        shelf.append(COLD, [Entry(fact, turn=turn + 1)] * (turn % 2))
    return fact.line


def compact(checkout: Checkout) -> int:
    """Evict all but the newest hot facts, in the local copy alone. Return how many that was."""
    if not has_facts(checkout.workspace):
        return 0
    with opened(checkout) as shelf:
        hot = shelf.hot()
        overflow = hot[: len(hot) - len(newest_within(hot, HOT_BYTES))]
        shelf.append(LOCAL_COLD, [entry for entry in overflow if LOCAL_COLD not in shelf.files_with(entry.fact)])
        evicted = {entry.fact for entry in overflow}
        shelf.drop(LOCAL_HOT, lambda entry: entry.fact in evicted)
    return len(overflow)


def publish(checkout: Checkout) -> int:
    """Move the local copy into this checkout's tracked files. Return how many facts were new to them."""
    if not has_facts(checkout.workspace):
        return 0
    with opened(checkout) as shelf:
        hot, cold = (shelf.entries("file = ?", file) for file in (LOCAL_HOT, LOCAL_COLD))
        # The local copy can be edited too.
        if held := {entry.fact for entry in hot + cold if _secret_in(entry.fact)}:
            checkout.warn(f"{len(held)} local facts seem to hold secrets, and were not published.")
        hot, cold = ([entry for entry in tier if entry.fact not in held] for tier in (hot, cold))
        new = {entry.fact for entry in hot + cold if shelf.files_with(entry.fact).isdisjoint({PINS, HOT, COLD})}
        shelf.append(COLD, [entry for entry in cold if COLD not in shelf.files_with(entry.fact)])
        shelf.append(HOT, [entry for entry in hot if shelf.files_with(entry.fact).isdisjoint({PINS, HOT})])
        evicted = {entry.fact for entry in cold} - {entry.fact for entry in hot}
        shelf.drop(HOT, lambda entry: entry.fact in evicted)
        for file in (LOCAL_COLD, LOCAL_HOT):
            shelf.drop(file, lambda entry: entry.fact not in held)
    return len(new)


def pins(checkout: Checkout) -> list[Entry]:
    if not has_facts(checkout.workspace):
        return []
    with opened(checkout) as shelf:
        return shelf.entries("file = ?", PINS)


def hot(checkout: Checkout) -> list[Entry]:
    if not has_facts(checkout.workspace):
        return []
    with opened(checkout) as shelf:
        return shelf.hot()


def newest_within(entries: list[Entry], budget: int) -> list[Entry]:
    for count, entry in enumerate(reversed(entries)):
        if (budget := budget - len(entry.text.encode()) - 1) < 0:
            return entries[len(entries) - count :]
    return entries


def stated_in(text: str) -> Iterator[str]:
    """The lines of each closed `xs3` block. One that is quoted inside another block is only an example."""
    fence, is_ours = "", False
    lines: list[str] = []
    for line in text.replace("\r\n", "\n").split("\n"):
        found = re.fullmatch(r"\s*(`{3,}|~{3,})\s*([^`]*)", line)
        if found and not fence:
            fence, is_ours, lines = found[1], found[2].strip().lower() == "xs3", []
        elif found and found[1].startswith(fence) and not found[2].strip():
            yield from lines if is_ours else ()
            fence = ""
        elif line.strip() and not line.lstrip().startswith("#"):
            lines.append(line.strip())


def _adds_something(shelf: Shelf, fact: Fact, pin: bool) -> bool:
    """A person's word adds to the agent's, and a pin to a plain fact."""
    known = shelf.entries("line = ?", fact.line)
    return not known or known[0].by_agent or (pin and PINS not in shelf.files_with(fact))


def _parsed(line: str) -> Fact:
    try:
        return parse(line)
    except ValueError as fault:
        raise InputError("bad_fact", f"That is not a fact: {fault}. {SHAPE}") from None


def _secret_in(fact: Fact) -> Secret | None:
    """`db password hunter2` gives a value as surely as `db_password = hunter2` does."""
    name = fact.subject if fact.predicate in ("is", "=", "equals", "value") else f"{fact.subject}_{fact.predicate}"
    return find_secret(fact.line) or find_secret(f"{name} = {fact.object}")


def _remembered(shelf: Shelf, fact: Fact) -> Entry:
    for entry in shelf.entries("line = ?", fact.line):
        return entry
    fate = "was forgotten" if shelf.turn(fact) else "is not stored"
    raise InputError("not_found", f"`{fact.line}` {fate}. Give the whole line, as `myc fact ask` prints it.")
