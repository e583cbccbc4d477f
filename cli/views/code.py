"""How the index's answers look."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from myc.cli.answer import Answer
from myc.workspace.text import counted, stacked

if TYPE_CHECKING:
    from myc.indexer.queries.centrality import CentralFile
    from myc.indexer.queries.skeleton import Signature
    from myc.indexer.records import IndexSummary
    from myc.memory.service.code import Grepped, NoteIds
    from myc.memory.service.paging import Page
    from myc.memory.statuses.noted_code import NotedSymbol

_MOST_PROBLEMS_SHOWN = 10


def indexed(summary: IndexSummary) -> Answer:
    data = summary._asdict()
    rows = []
    for key, problems in (("skipped", summary.skipped), ("partly_parsed", summary.partly_parsed)):
        data[key] = [problem._asdict() for problem in problems]
        fate = key.replace("_", " ")
        rows += [f"{fate} {path}: {reason}" for path, reason in problems[:_MOST_PROBLEMS_SHOWN]]
        if len(problems) > _MOST_PROBLEMS_SHOWN:
            rows.append(f"… and {len(problems) - _MOST_PROBLEMS_SHOWN:,} more {fate}, which --json lists")
    footer = (
        f"Indexed {counted(summary.files, 'file')} ({summary.parsed:,} parsed now), "
        f"{counted(summary.symbols, 'symbol')}; {len(summary.skipped):,} skipped, "
        f"{len(summary.partly_parsed):,} partly parsed, {summary.other_files:,} in no known language."
    )
    return Answer(data, rows, footer)


def symbols(page: Page[NotedSymbol], name: str) -> Answer:
    data = {"symbols": list(map(symbol_data, page.rows))}
    footer = "" if page.total else f"No symbol is named {name}."
    return Answer(data, map(symbol_text, page.rows), footer, pages="symbols", following=page.following)


def skeleton(page: Page[tuple[Signature, NoteIds]], file: str) -> Answer:
    data = [
        {**signature.symbol._asdict(), "signature": signature.text, "notes": notes} for signature, notes in page.rows
    ]
    rows = (_signature_text(signature) + notes_text(notes) for signature, notes in page.rows)
    footer = "" if page.total else f"{file} defines nothing."
    return Answer({"symbols": data}, rows, footer, pages="symbols", following=page.following)


def central_files(page: Page[tuple[CentralFile, list[NoteIds]]]) -> Answer:
    data = []
    rows: list[str] = []
    for file, notes_by_symbol in page.rows:
        entries, names = [], []
        for (symbol, callers, users), notes in zip(file.symbols, notes_by_symbol, strict=True):
            entries.append({**symbol._asdict(), "callers": callers, "users": users, "notes": notes})
            names.append(f"{symbol.qualified_name}:{symbol.start} ×{users}{notes_text(notes)}")
        data.append({**file._asdict(), "symbols": entries})
        rows.append(stacked(f"{file.path}  (used by {counted(file.dependents, 'file')})", f"    {', '.join(names)}"))
    footer = "Symbols are NAME:LINE ×USERS." if page.total else "No resolved use leads there."
    return Answer({"files": data}, rows, footer, pages="files", following=page.following)


def grepped(found: Grepped) -> Answer:
    page = found.lines
    data = {"matches": [{**hit._asdict(), "notes": notes} for hit, notes in page.rows]}
    rows = (
        f"{hit.path}:{hit.line}  {f'[{hit.symbol}]  ' if hit.symbol else ''}{hit.text}{notes_text(notes)}"
        for hit, notes in page.rows
    )
    footer = f"{counted(page.total, 'line')} in {counted(found.files, 'file')}."
    return Answer(data, rows, footer, pages="matches", following=page.following)


def symbol_data(noted: NotedSymbol) -> dict[str, Any]:
    return {**noted.symbol._asdict(), "notes": noted.notes}


def symbol_text(noted: NotedSymbol) -> str:
    _, qualified_name, kind, path, start, end = noted.symbol
    return f"{path}:{start}-{end}  {kind} {qualified_name}{notes_text(noted.notes)}"


def _signature_text(signature: Signature) -> str:
    symbol, depth, text, owner, _ = signature
    lines = f"{symbol.start}-{symbol.end}"
    return f"{lines:>9}  {'  ' * depth}{text}" + (f"  (of {owner})" if owner else "")


def notes_text(notes: list[str]) -> str:
    return f"  [notes: {' '.join(notes)}]" if notes else ""
