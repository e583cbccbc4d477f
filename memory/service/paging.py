"""Which rows of a long answer the caller wants."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from myc.workspace.errors import InputError

Row = TypeVar("Row")
Shown = TypeVar("Shown")

SMALLEST_BUDGET = 100
# Sums of offsets and limits then stay within SQLite's integers.
_LARGEST_NUMBER = 10**15


class Page(NamedTuple, Generic[Row]):
    rows: list[Row]
    # How many rows the whole answer has, and how many of them come after this page.
    total: int
    following: int = 0

    def map(self, convert: Callable[[Row], Shown]) -> Page[Shown]:
        """For work that is worth doing only on the rows that are shown."""
        return Page([convert(row) for row in self.rows], self.total, self.following)


class Paging(NamedTuple):
    offset: int = 0
    limit: int | None = None
    # In bytes. A front end applies it, since only that knows how long a row is.
    budget: int | None = None

    def check(self) -> None:
        check_at_least("An offset", self.offset, 0)
        check_at_least("A limit", self.limit, 1)
        check_at_least("A budget", self.budget, SMALLEST_BUDGET)

    def page(self, rows: Sequence[Row]) -> Page[Row]:
        last = len(rows) if self.limit is None else self.offset + self.limit
        return Page(list(rows[self.offset : last]), len(rows), max(len(rows) - last, 0))


def check_at_least(what: str, number: int | None, smallest: int) -> None:
    """None stands for a number that was not given."""
    if number is not None and number < smallest:
        raise InputError("usage", f"{what} is {smallest} or more, not {number}.")
    if number is not None and number >= _LARGEST_NUMBER:
        raise InputError("usage", f"{what} is less than {_LARGEST_NUMBER:,}, not {number:,}.")
