"""How calls, uses and implementations look. A row ends in its source, so that it cannot pass for a mark of myc."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from myc.cli.answer import Answer
from myc.cli.views.code import notes_text, symbol_data, symbol_text
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.indexer.queries.call_tree import Branch
    from myc.memory.service.uses import Calls, Implementations, Ref, Refs
    from myc.memory.statuses.noted_code import NotedSymbol

# Deeper rows give their depth as a number, since more spaces would waste the budget and be hard to count.
DEEPEST_INDENT = 12


def calls(found: Calls, direction: str, depth: int | None) -> Answer:
    target, every_call, tree, overloads = found
    resolved = sum(call.confidence == "resolved" for call in every_call)
    footer = f"{resolved:,} resolved and {len(every_call) - resolved:,} possible: {_target_text(target, overloads)}"
    data = {
        "target": symbol_data(target),
        "calls": [{**branch.call._asdict(), "text": text, "notes": notes} for branch, text, notes in tree.rows],
    }
    rows = (
        f"{_call_text(branch, direction, depth != 1)}{notes_text(notes)}  | {text}" for branch, text, notes in tree.rows
    )
    return Answer(data, rows, footer, pages="calls", following=tree.following)


def refs(found: Refs) -> Answer:
    target, uses, page, overloads = found
    resolved = Counter(use.kind for use in uses if use.confidence == "resolved")
    kinds = f" ({', '.join(f'{kind} {count:,}' for kind, count in resolved.most_common())})" if resolved else ""
    possible = len(uses) - resolved.total()
    footer = f"{resolved.total():,} resolved{kinds} and {possible:,} possible: {_target_text(target, overloads)}"
    data = {"target": symbol_data(target), "refs": [ref._asdict() for ref in page.rows]}
    return Answer(data, map(_ref_text, page.rows), footer, pages="refs", following=page.following)


def implementations(found: Implementations) -> Answer:
    target, page = found
    data = {"target": symbol_data(target), "symbols": list(map(symbol_data, page.rows))}
    footer = f"{counted(page.total, 'implementation')}: {symbol_text(target)}"
    return Answer(data, map(symbol_text, page.rows), footer, pages="symbols", following=page.following)


def _target_text(target: NotedSymbol, overloads: int) -> str:
    others = f"  (with {counted(overloads - 1, 'other overload')}; path:LINE chooses one)" if overloads > 1 else ""
    return symbol_text(target) + others


def _call_text(branch: Branch, direction: str, is_tree: bool) -> str:
    call = branch.call
    callee = f"{call.callee} ({call.callee_path or 'many files'})"
    other = call.caller if direction == "in" else callee
    if call.confidence == "possible":
        # These stand apart from the tree, so each names both its ends.
        ends = f"{call.caller} → {callee}" if call.depth > 1 else other
        return f"? {call.path}:{call.line}  {ends}  [possible: {call.reason}]"
    repeats = "  ↺" if branch.repeats and is_tree else ""
    indent = "  " * min(call.depth - 1, DEEPEST_INDENT)
    if call.depth - 1 > DEEPEST_INDENT:
        indent += f"[depth {call.depth}] "
    return f"{indent}{call.path}:{call.line}  {other}{repeats}"


def _ref_text(ref: Ref) -> str:
    row = f"{ref.path}:{ref.line}:{ref.column}  {ref.kind}  {ref.holder}"
    if ref.confidence == "possible":
        row = f"? {row}  [possible: {ref.reason}]"
    return f"{row}{notes_text(ref.notes)}  | {ref.text}"
