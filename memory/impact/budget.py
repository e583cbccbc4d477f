"""Share a budget among the lists of an answer, so that a long one does not crowd out the others."""

from collections.abc import Sequence


def rows_within(sizes: Sequence[Sequence[int]], budget: int | None) -> list[int]:
    """How many rows of each list fit, given the size of each row. The lists take turns."""
    if budget is None:
        return list(map(len, sizes))
    kept = [0] * len(sizes)
    for turn in range(max(map(len, sizes), default=0)):
        for number, rows in enumerate(sizes):
            if kept[number] == turn < len(rows) and rows[turn] <= budget:
                budget -= rows[turn]
                kept[number] += 1
    return kept
