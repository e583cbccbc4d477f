"""Remember answers in a way that cannot be noticed: none depends on what was asked before it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast

Answer = TypeVar("Answer")

# Real chains of aliases, fields, results and bases stay far below this. Python's stack is the other bound.
LONGEST_CHAIN = 48


class _TooLong(Exception):
    pass


class Memo:
    def __init__(self) -> None:
        # Each answer is kept with the length of the longest chain behind it.
        self._lasting: dict[Hashable, tuple[Any, int]] = {}
        # An answer that a cycle shaped depends on where the cycle was entered, so it lasts for one question.
        self._passing: dict[Hashable, tuple[Any, int]] = {}
        self._open: set[Hashable] = set()
        self._cycles = 0
        self._deepest = 0

    def ask(self, question: Callable[[], Answer], if_too_long: Answer) -> Answer:
        """Every use of `once` happens inside one question. Questions do not nest."""
        try:
            return question()
        except (_TooLong, RecursionError):
            return if_too_long
        finally:
            self._passing.clear()
            self._open.clear()

    def once(self, key: Hashable, compute: Callable[[], Answer], in_cycle: Answer) -> Answer:
        depth = len(self._open)
        if (known := self._lasting.get(key)) is None:
            if key in self._open:
                self._cycles += 1
                return in_cycle
            if (known := self._passing.get(key)) is not None:
                self._cycles += 1
        if depth + (known[1] if known else 1) > LONGEST_CHAIN:
            raise _TooLong
        deepest = self._deepest
        if known is None:
            cycles, self._deepest = self._cycles, depth + 1
            self._open.add(key)
            known = (compute(), self._deepest - depth)
            self._open.remove(key)
            (self._lasting if cycles == self._cycles else self._passing)[key] = known
        self._deepest = max(deepest, depth + known[1])
        return cast(Answer, known[0])
