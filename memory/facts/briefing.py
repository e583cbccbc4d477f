"""Facts as an agent is handed them. Whole lines are left out to fit, and counted."""

from __future__ import annotations

from datetime import date
from typing import TYPE_CHECKING

from myc.memory.facts import asking, has_facts, tiers
from myc.memory.facts.store import PINS
from myc.workspace.text import printable

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

INVITATION = (
    "Lasting facts that you state in a fenced `xs3` block are stored exactly, one to a line:"
    " `subject predicate object`, with a leading ¬ to deny it and quotes around a term that has spaces."
    " `myc fact ask SUBJECT '?' '?'` reads them back.\n"
)
_FOR_THE_COUNT = 50
_LONG_LINE = 200


def pinned(checkout: Checkout, budget: int) -> str:
    return _within(checkout, budget, pins=True)


def recent(checkout: Checkout, budget: int) -> str:
    text = _within(checkout, budget, pins=False)
    return text and f"Recent facts:\n{text}"


def _within(checkout: Checkout, budget: int, *, pins: bool) -> str:
    """The newest that hold today. A conflict is told on the fact's own line, so that no budget parts the two."""
    if not has_facts(checkout.workspace):
        return ""
    today = date.today().isoformat()
    budget -= _FOR_THE_COUNT
    lines: list[str] = []
    with tiers.opened(checkout) as shelf:
        tier = shelf.entries("file = ?", PINS) if pins else shelf.hot()
        entries = [entry for entry in tier if entry.fact.holds_on(today)]
        for entry in reversed(entries):
            rivals = asking.rivals(shelf, entry.fact, today)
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
