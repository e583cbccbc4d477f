"""Facts as an agent is handed them. Whole lines are left out to fit, and counted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.memory.facts import tiers
from myc.memory.facts.files import Entry
from myc.workspace.text import printable

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

INVITATION = (
    "Lasting facts that you state in a fenced `xs3` block are stored exactly, one to a line:"
    " `subject predicate object`, with a leading ¬ to deny it and quotes around a term that has spaces."
    " `myc fact ask SUBJECT '?' '?'` reads them back.\n"
)
_FOR_THE_COUNT = 50


def pinned(checkout: Checkout, budget: int) -> str:
    return _within(tiers.pins(checkout), budget, "more pinned facts")


def recent(checkout: Checkout, budget: int) -> str:
    text = _within(tiers.hot(checkout), budget, "older facts")
    return text and f"Recent facts:\n{text}"


def _within(entries: list[Entry], budget: int, others: str) -> str:
    shown = tiers.newest_within(entries, budget - _FOR_THE_COUNT)
    lines = [entry.text for entry in shown] + [f"# and {len(entries) - len(shown)} {others}"] * (
        len(shown) < len(entries)
    )
    return printable("".join(f"{line}\n" for line in lines))
