"""How the impact of a change looks, as JSON, as text and as Markdown."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse, zip_longest
from typing import Any, NamedTuple, get_args

from myc.anchors.records import Place
from myc.anchors.symbol_diff import ChangedSymbol
from myc.cli.answer import Answer
from myc.cli.views.docs import fate, reference_data
from myc.cli.views.notes import note_data
from myc.indexer.records import FUNCTION_KINDS
from myc.memory.impact import Action, Impact, NoteChange
from myc.memory.impact.budget import rows_within
from myc.memory.impact.reach import Caller
from myc.memory.impact.risks import Risk
from myc.memory.impact.tests import Test
from myc.memory.records import Anchor, whereabouts
from myc.workspace.text import counted, one_item, shortened, stacked

DEFAULT_ROWS = 20
_NOTE_CHARACTERS = 240
_NOTES_HEADING = "Notes at risk"
_CHANGES_HEADING = "Changes to notes"
_APPLYING_HEADING = "Notes that apply"
_DOCS_HEADING = "Outdated docs"
_OF_NOTES = (_NOTES_HEADING, _APPLYING_HEADING, _CHANGES_HEADING)
# When two long texts are set side by side, this many characters before their first difference are shown.
_LEAD_IN = 60
_MOST_PLACES = 3
# A code span that stands by itself, or else one word. Either may be followed by punctuation.
_WORD = re.compile(r"(?:`(?P<span>[^`]*[^`\s][^`]*)`|(?P<word>\S+?))(?P<punctuation>[.,;:]*)(?=\s|$)")
# What a forge could take for markup, a mention, a reference, a link or an emoji.
_ACTIVE = re.compile(r"[^\w.,;:'\"()?!%/…-]|_|://|^www\.|^GH-|:\w+:")


class _Row(NamedTuple):
    place: str
    # Names from the code, or what a person wrote.
    subject: str
    remark: str = ""
    # Lines beneath the row. Each starts with myc's own words.
    details: tuple[str, ...] = ()


class _Section(NamedTuple):
    heading: str
    rows: list[str]
    # How many rows were cut, and the flag that would let them through.
    left_out: int
    flag: str


def as_data(impact: Impact, limit: int | None, budget: int | None = None) -> Answer:
    lists = {
        "notes": list(map(_risk_data, impact.notes)),
        "symbols": [
            {**s._asdict(), "change": change, "was": was and was._asdict()} for s, change, was in impact.symbols
        ],
        "callers": [{**call._asdict(), "change": change, "kind": kind} for call, change, kind in impact.callers],
        "tests": [test._asdict() for test in impact.tests],
        "note_changes": list(map(_change_data, impact.note_changes)),
        "applying": list(map(_risk_data, impact.applying)),
        "docs": list(map(reference_data, impact.docs)),
    }
    sizes = [[len(json.dumps(row)) + 2 for row in rows[:limit]] for rows in lists.values()]
    kept = dict(zip(lists, rows_within(sizes, budget), strict=True))
    cuts = [
        f"{len(rows) - kept[name]:,} more {name} left out by {'--limit' if kept[name] == limit else 'the budget'}."
        for name, rows in lists.items()
        if kept[name] < len(rows)
    ]
    return Answer(
        {"base": impact.base, **{name: rows[: kept[name]] for name, rows in lists.items()}}, json_warnings=cuts
    )


def _risk_data(risk: Risk) -> dict[str, Any]:
    why = {"via": risk.via, "reason": risk.reason, "suspect": risk.anchor.suspect, "change": risk.change}
    return note_data(risk.note) | why


def _change_data(change: NoteChange) -> dict[str, Any]:
    data = change._asdict()
    author = data.pop("author")
    code = {name: [place.as_data() for place in data[name]] for name in ("code", "old_code")}
    return data | code | {"by": author and author.name, "agent": bool(author and author.is_agent)}


def as_text(impact: Impact, limit: int | None, budget: int | None = None) -> Answer:
    def render(sections: list[_Section]) -> Iterator[str]:
        for heading, rows, left_out, flag in sections:
            yield heading
            yield from rows
            if left_out:
                yield f"  … {left_out:,} more left out. Raise {flag}."
        yield _summary(impact)

    *rows, summary = _fitted(impact, limit, budget, _text_row, render)
    return Answer({}, rows, summary)


def as_markdown(impact: Impact, limit: int | None, warnings: list[str], budget: int | None = None) -> Answer:
    """The notes stand open, and the rest is folded. Warnings are in it, since no reader of a comment sees stderr."""
    shared, applying = (list(filter(_is_shared, risks)) for risks in (impact.notes, impact.applying))
    if withheld := len(impact.notes) + len(impact.applying) - len(shared) - len(applying):
        warnings = [*warnings, f"Left out of this comment: {counted(withheld, 'private note')}."]
    impact = impact._replace(notes=shared, applying=applying)

    def render(sections: list[_Section]) -> Iterator[str]:
        yield f"### What this change puts at risk\n\n{_summary(impact)}"
        for heading, rows, left_out, _ in sections:
            is_open = heading.startswith((*_OF_NOTES, _DOCS_HEADING))
            yield f"\n<details{' open' * is_open}><summary>{heading}</summary>\n"
            yield from rows
            if left_out:
                yield f"- … and {left_out:,} more"
            yield "\n</details>"
        yield from (f"\n> {_escaped(warning)}" for warning in warnings)

    return Answer({}, _fitted(impact, limit, budget, _markdown_row, render), style="verbatim")


def _is_shared(risk: Risk) -> bool:
    return not (risk.note.private or risk.note.private_edit or risk.note.session or risk.has_private_anchor)


def _fitted(
    impact: Impact,
    limit: int | None,
    budget: int | None,
    write_row: Callable[[str, _Row], str],
    render: Callable[[list[_Section]], Iterator[str]],
) -> list[str]:
    """The rows get what is left of the budget after the headings and the remarks, which always show."""
    limit = limit or (None if budget else DEFAULT_ROWS)
    whole = _sections(impact)
    written = [[write_row(heading, row) for row in rows[:limit]] for heading, rows in whole]
    if budget:
        frame = render([_Section(heading, [], len(rows), "--budget") for heading, rows in whole])
        budget -= sum(map(_size, frame))
    kept = rows_within([list(map(_size, rows)) for rows in written], budget)
    sections = [
        _Section(heading, shown[:count], len(rows) - count, "--limit" if count == limit else "--budget")
        for (heading, rows), shown, count in zip(whole, written, kept, strict=True)
    ]
    return list(render(sections))


def _size(row: str) -> int:
    return len(one_item(row).encode()) + 1


def _text_row(heading: str, row: _Row) -> str:
    first = f"  {row.place}  {row.subject}" + (f"  ({row.remark})" if row.remark else "")
    return stacked(first, *(f"      {detail}" for detail in row.details))


def _markdown_row(heading: str, row: _Row) -> str:
    subject = _escaped(row.subject) if heading.startswith(_OF_NOTES) else _code(row.subject)
    first = f"- {_code(row.place)} {subject}" + (f" ({_escaped(row.remark)})" if row.remark else "")
    return stacked(first, *(f"  - {_escaped(detail)}" for detail in row.details))


def _summary(impact: Impact) -> str:
    actions = Counter(action for _, action in {(each.note, each.action) for each in impact.note_changes})
    counts = ", ".join(f"{actions[action]:,} {action}" for action in get_args(Action) if actions[action])
    docs = f" Docs: {counted(len(impact.docs), 'reference')} outdated." if impact.docs else ""
    return _summary_of_risks(impact) + (f" Notes: {counts}." if counts else "") + docs


def _summary_of_risks(impact: Impact) -> str:
    if not (impact.symbols or impact.callers or impact.notes):
        return "No symbol has changed, and no note is at risk."
    uses = counted(len(impact.callers), "call" if _only_calls(impact) else "use")
    changed = f"{counted(len(_noteworthy(impact)), 'symbol')} changed, with {uses}"
    suspects = sum(risk.anchor.suspect for risk in impact.notes)
    at_risk = f"{counted(len(impact.notes), 'note')} at risk" + (f", {suspects:,} suspect" if suspects else "")
    return f"{changed} and {counted(len(impact.tests), 'test')}; {at_risk}."


def _sections(impact: Impact) -> list[tuple[str, list[_Row]]]:
    sections = {
        _NOTES_HEADING: list(map(_risk_row, impact.notes)),
        _APPLYING_HEADING: list(map(_risk_row, impact.applying)),
        _CHANGES_HEADING: list(map(_change_row, sorted(impact.note_changes, key=_is_routine))),
        _DOCS_HEADING: [_Row(f"{each.path}:{each.line}", each.text, fate(each)) for each in impact.docs],
        "Changed symbols": list(map(_symbol_row, _noteworthy(impact))),
        "Callers" if _only_calls(impact) else "Callers and other uses": list(map(_caller_row, impact.callers)),
        "Tests that reach them": list(map(_test_row, impact.tests)),
    }
    return [(f"{heading} ({len(rows):,})", rows) for heading, rows in sections.items() if rows]


def _only_calls(impact: Impact) -> bool:
    return all(caller.kind == "call" for caller in impact.callers)


def _noteworthy(impact: Impact) -> list[ChangedSymbol]:
    """Members that came, went or moved with their holder say nothing new, nor do a function's new locals."""
    holders = {(symbol.path, symbol.qualified_name): (symbol.kind, change) for symbol, change, _ in impact.symbols}

    def is_implied(changed: ChangedSymbol) -> bool:
        kind, change = holders.get((changed.symbol.path, changed.symbol.qualified_name.rpartition(".")[0]), ("", ""))
        return change == changed.change != "edited" or (kind in FUNCTION_KINDS and changed.change == "added")

    noteworthy = filterfalse(is_implied, impact.symbols)
    return sorted(noteworthy, key=lambda each: (each.symbol.path in impact.test_files, each.change == "added"))


def _risk_row(risk: Risk) -> _Row:
    anchor, details = risk.anchor, []
    if anchor.suspect:
        details.append(f"suspect: {risk.change or _why_without_a_change(anchor)}")
    elif risk.change:
        details.append(f"changed, not suspect: {risk.change}")
    return _Row(risk.note.id, _short(risk.note.text), f"{whereabouts(anchor)}: {risk.reason}", tuple(details))


def _why_without_a_change(anchor: Anchor) -> str:
    if anchor.place:
        return "`myc triage` shows why"
    return "re-anchor the note or drop it, with `myc triage`"


def _is_routine(change: NoteChange) -> bool:
    """Those that rewrite or withdraw what the team knew come first, so that a limit does not cut them."""
    return change.action not in ("changed", "changed and confirmed", "retracted", "superseded", "restored")


def _change_row(change: NoteChange) -> _Row:
    text, old_text = (" ".join((each or "").split()) for each in (change.text, change.old_text))
    # Cutting the ends of two long texts could hide their only difference.
    same = next((at for at, (new, old) in enumerate(zip_longest(text, old_text)) if new != old), 0)
    start = same - _LEAD_IN if same > _NOTE_CHARACTERS - _LEAD_IN else 0
    details = [f"was: {_short(old_text, start)}"] if old_text else []
    details += [f"after a concurrent change, it reads: {_short(change.text_now, start)}"] if change.text_now else []
    details += [f"was on {_some_places(change.old_code)}"] if change.old_code else []
    details += [f"labels: {', '.join(change.labels)}"] if change.labels else []
    details += [f"other note: {change.other} {_short(change.other_text or '')}"] if change.other else []
    remark = f"{change.action} by {change.author or 'an unknown author'}"
    remark += f", on {_some_places(change.code)}" if change.code else ""
    return _Row(change.note, _short(text, start) or "(its text is not shown)", remark, tuple(details))


def _some_places(places: Sequence[Place]) -> str:
    named = ", ".join(f"{place} {place.symbol or ''}".strip() for place in places[:_MOST_PLACES])
    return named + (f" and {len(places) - _MOST_PLACES:,} more" if places[_MOST_PLACES:] else "")


def _short(text: str, start: int = 0) -> str:
    text = " ".join(text.split())
    return ("…" if start else "") + shortened(text[start:], _NOTE_CHARACTERS)


def _symbol_row(changed: ChangedSymbol) -> _Row:
    symbol, change, was = changed
    remark: str = change
    if was:
        former = was.qualified_name if was.path == symbol.path else f"{was.path} {was.qualified_name}"
        remark = f"{change}, was {former}"
    return _Row(f"{symbol.path}:{symbol.start}", symbol.qualified_name, remark)


def _caller_row(caller: Caller) -> _Row:
    call, change, kind = caller
    remark = f"possible: {call.reason}" if call.reason else "no longer defined there" if change == "removed" else ""
    remarks = filter(None, ("" if kind == "call" else kind, remark))
    return _Row(f"{call.path}:{call.line}", f"{call.caller} → {call.callee}", ", ".join(remarks))


def _test_row(test: Test) -> _Row:
    distance = f"{counted(test.depth, 'call')} away" if test.depth else "changed itself"
    remark = "possible" if test.confidence == "possible" else distance
    return _Row(f"{test.path}:{test.line}", test.name, f"{remark}, through {test.through}" if test.through else remark)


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
