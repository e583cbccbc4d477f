"""How symbols and calls look, as JSON and as text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from myc.cli.views.call_tree import Branch
    from myc.indexer.queries.skeleton import Signature
    from myc.memory.code import NotedSymbol

# Past this, a tree's budget would go on spaces that nobody can count.
DEEPEST_INDENT = 12


def symbol_data(noted: NotedSymbol) -> dict[str, Any]:
    return {**noted.symbol._asdict(), "notes": noted.notes}


def symbol_text(noted: NotedSymbol) -> str:
    _, qualified_name, kind, path, start, end = noted.symbol
    return f"{path}:{start}-{end}  {kind} {qualified_name}{notes_text(noted.notes)}"


def signature_text(signature: Signature) -> str:
    symbol, depth, text, owner, _ = signature
    lines = f"{symbol.start}-{symbol.end}"
    return f"{lines:>9}  {'  ' * depth}{text}" + (f"  (of {owner})" if owner else "")


def notes_text(notes: list[str]) -> str:
    return f"  [notes: {' '.join(notes)}]" if notes else ""


def call_text(branch: Branch, direction: str, is_tree: bool, notes: list[str]) -> str:
    call = branch.call
    callee = f"{call.callee} ({call.callee_path or 'many files'})"
    other = call.caller if direction == "in" else callee
    if call.confidence == "possible":
        # These stand apart from the tree, so each names both its ends.
        ends = f"{call.caller} → {callee}" if call.depth > 1 else other
        return f"? {call.path}:{call.line}  {ends}  [possible: {call.reason}]{notes_text(notes)}"
    repeats = "  ↺" if branch.repeats and is_tree else ""
    indent = "  " * min(call.depth - 1, DEEPEST_INDENT)
    if call.depth - 1 > DEEPEST_INDENT:
        indent += f"[depth {call.depth}] "
    return f"{indent}{call.path}:{call.line}  {other}{repeats}{notes_text(notes)}"
