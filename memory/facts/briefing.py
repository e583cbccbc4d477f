"""Facts as an agent is handed them. Whole lines are left out to fit, and counted."""

from __future__ import annotations

from datetime import date

from myc.memory.facts import asking
from myc.memory.facts.index import PINS
from myc.memory.facts.store import FactStore
from myc.workspace.text import printable

_FOR_THE_COUNT = 50
_LONG_LINE = 200


def pinned(store: FactStore, budget: int) -> str:
    return _within(store, budget, pins=True)


def recent(store: FactStore, budget: int) -> str:
    text = _within(store, budget, pins=False)
    return text and f"Recent facts:\n{text}"


def _within(store: FactStore, budget: int, *, pins: bool) -> str:
    """The newest facts that hold today. A conflict is named on the fact's own line, so no budget separates them."""
    today = date.today().isoformat()
    budget -= _FOR_THE_COUNT
    lines: list[str] = []
    with store.locked() as index:
        tier = index.in_tier(PINS) if pins else index.hot()
        entries = [entry for entry in tier if entry.fact.holds_on(today)]
        for entry in reversed(entries):
            rivals = asking.rivals(index, entry.fact, today)
            line = entry.text + "".join(f"  # in conflict with: {rival.line}" for rival in rivals[:1])
            # One long line must not push out all that are older.
            if (size := len(line.encode()) + 1) <= budget:
                budget -= size
                lines.insert(0, line)
            elif size < _LONG_LINE or budget < _FOR_THE_COUNT:
                break
    if left_out := len(entries) - len(lines):
        lines.append(f"# and {left_out} more {'pinned facts' if pins else 'facts'}")
    return printable("".join(f"{line}\n" for line in lines))
