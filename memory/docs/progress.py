"""How the stages of a long check tell of their progress."""

from collections.abc import Callable

# Given what a stage does and what it counts, it returns the function to call with the work done and the total.
Progress = Callable[[str, str], Callable[[int, int], None]]


def unreported(doing: str, noun: str) -> Callable[[int, int], None]:
    return lambda done, total: None
