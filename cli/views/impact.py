"""How the impact of a change looks, as JSON, as text and as Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import filterfalse
from typing import NamedTuple

from myc.anchors.symbol_diff import ChangedSymbol
from myc.cli.answer import Answer
from myc.cli.views.notes import note_data
from myc.indexer.records import FUNCTION_KINDS, is_test
from myc.memory.impact import Impact
from myc.memory.impact.reach import Caller
from myc.memory.impact.risks import Risk
from myc.memory.impact.tests import Test
from myc.memory.records import whereabouts
from myc.workspace.text import counted

DEFAULT_ROWS = 20
_NOTE_CHARACTERS = 240
_NOTES_HEADING = "Notes at risk"
# A code span that stands by itself, or else one word. Either may be followed by punctuation.
_WORD = re.compile(r"(?:`(?P<span>[^`]*[^`\s][^`]*)`|(?P<word>\S+?))(?P<punctuation>[.,;:]*)(?=\s|$)")
# What a forge could take for markup, a mention, a reference, a link or an emoji.
_ACTIVE = re.compile(r"[^\w.,;:'\"()?!%/…-]|_|://|^www\.|^GH-|:\w+:")


class _Row(NamedTuple):
    place: str
    # Names from the code, or what a person wrote.
    subject: str
    remark: str = ""


def as_data(impact: Impact, limit: int | None) -> Answer:
    lists = {
        "symbols": [
            {**s._asdict(), "change": change, "was": was and was._asdict()} for s, change, was in impact.symbols
        ],
        "callers": [{**call._asdict(), "change": change} for call, change in impact.callers],
        "tests": [test._asdict() for test in impact.tests],
        "notes": [{**note_data(note), "via": via, "reason": reason} for note, via, reason, _ in impact.notes],
    }
    cuts = [
        f"{len(rows) - limit:,} more {name} left out by --limit."
        for name, rows in lists.items()
        if limit and len(rows) > limit
    ]
    return Answer({"base": impact.base, **{name: rows[:limit] for name, rows in lists.items()}}, json_warnings=cuts)


def as_text(impact: Impact, limit: int | None) -> Answer:
    return Answer({}, _text(impact, limit or DEFAULT_ROWS), _summary(impact))


def as_markdown(impact: Impact, limit: int | None, warnings: list[str]) -> Answer:
    return Answer({}, _markdown(impact, limit or DEFAULT_ROWS, warnings), style="verbatim")


def _text(impact: Impact, limit: int) -> Iterator[str]:
    for heading, rows in _sections(impact):
        yield heading
        for place, subject, remark in rows[:limit]:
            yield f"  {place}  {subject}  ({remark})" if remark else f"  {place}  {subject}"
        if len(rows) > limit:
            yield f"  … {len(rows) - limit:,} more left out. Raise --limit."


def _markdown(impact: Impact, limit: int, warnings: list[str]) -> Iterator[str]:
    """The notes stand open, and the rest is folded. Warnings are in it, since no reader of a comment sees stderr."""
    shared = [risk for risk in impact.notes if not (risk.note.private or risk.note.session)]
    if withheld := len(impact.notes) - len(shared):
        warnings = [*warnings, f"Left out of this comment: {counted(withheld, 'private note')}."]
    impact = impact._replace(notes=shared)
    yield f"### What this change puts at risk\n\n{_summary(impact)}"
    for heading, rows in _sections(impact):
        opening, quoted = ("<details open>", _escaped) if heading.startswith(_NOTES_HEADING) else ("<details>", _code)
        yield f"\n{opening}<summary>{heading}</summary>\n"
        for place, subject, remark in rows[:limit]:
            yield f"- {_code(place)} {quoted(subject)}" + (f" ({_escaped(remark)})" if remark else "")
        if len(rows) > limit:
            yield f"- … and {len(rows) - limit:,} more"
        yield "\n</details>"
    yield from (f"\n> {_escaped(warning)}" for warning in warnings)


def _summary(impact: Impact) -> str:
    if not (impact.symbols or impact.notes):
        return "No symbol has changed, and no note is at risk."
    changed = (
        f"{counted(len(_noteworthy(impact.symbols)), 'symbol')} changed, with {counted(len(impact.callers), 'call')}"
    )
    return f"{changed} and {counted(len(impact.tests), 'test')}; {counted(len(impact.notes), 'note')} at risk."


def _sections(impact: Impact) -> list[tuple[str, list[_Row]]]:
    sections = {
        _NOTES_HEADING: list(map(_risk_row, impact.notes)),
        "Changed symbols": list(map(_symbol_row, _noteworthy(impact.symbols))),
        "Callers": list(map(_caller_row, impact.callers)),
        "Tests that reach them": list(map(_test_row, impact.tests)),
    }
    return [(f"{heading} ({len(rows):,})", rows) for heading, rows in sections.items() if rows]


def _noteworthy(symbols: list[ChangedSymbol]) -> list[ChangedSymbol]:
    """Members that came, went or moved with their holder say nothing new, nor do a function's new locals."""
    holders = {(symbol.path, symbol.qualified_name): (symbol.kind, change) for symbol, change, _ in symbols}

    def is_implied(changed: ChangedSymbol) -> bool:
        kind, change = holders.get((changed.symbol.path, changed.symbol.qualified_name.rpartition(".")[0]), ("", ""))
        return change == changed.change != "edited" or (kind in FUNCTION_KINDS and changed.change == "added")

    return sorted(
        filterfalse(is_implied, symbols), key=lambda each: (is_test(each.symbol.path), each.change == "added")
    )


def _risk_row(risk: Risk) -> _Row:
    text = " ".join(risk.note.text.split())
    text = text if len(text) <= _NOTE_CHARACTERS else f"{text[:_NOTE_CHARACTERS]}…"
    return _Row(risk.note.id, text, f"{whereabouts(risk.anchor)}: {risk.reason}")


def _symbol_row(changed: ChangedSymbol) -> _Row:
    symbol, change, was = changed
    remark: str = change
    if was:
        former = was.qualified_name if was.path == symbol.path else f"{was.path} {was.qualified_name}"
        remark = f"{change}, was {former}"
    return _Row(f"{symbol.path}:{symbol.start}", symbol.qualified_name, remark)


def _caller_row(caller: Caller) -> _Row:
    call, change = caller
    remark = f"possible: {call.reason}" if call.reason else "no longer defined there" if change == "removed" else ""
    return _Row(f"{call.path}:{call.line}", f"{call.caller} → {call.callee}", remark)


def _test_row(test: Test) -> _Row:
    distance = f"{counted(test.depth, 'call')} away" if test.depth else "changed itself"
    return _Row(f"{test.path}:{test.line}", test.name, "possible" if test.confidence == "possible" else distance)


def _code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if len(fence) > 1 else ""
    return f"{fence}{padding}{' '.join(text.split())}{padding}{fence}"


def _escaped(text: str) -> str:
    """No markup but code spans, which also hold every word that a forge would act on."""

    def inert(found: re.Match[str]) -> str:
        if found["span"] or _ACTIVE.search(found[0]):
            return _code(found["span"] or found["word"]) + found["punctuation"]
        return found[0]

    return _WORD.sub(inert, " ".join(text.split()))
