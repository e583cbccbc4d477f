"""Remember answers, and stop cycles and chains that are too long.

Invariant: remembering changes nothing but speed. No answer depends on what was asked before it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

Answer = TypeVar("Answer")

# Real chains of aliases, fields, results and bases stay far below this. The call stack is the other bound.
LONGEST_CHAIN = 48


class _TooLong(Exception):
    pass


class Memo:
    def __init__(self) -> None:
        # Each answer is kept with the length of the longest chain behind it.
        self._lasting: dict[Hashable, tuple[object, int]] = {}
        # An answer that a cycle shaped depends on where the cycle was entered, so it lasts for one question.
        self._for_this_question: dict[Hashable, tuple[object, int]] = {}
        self._in_progress: set[Hashable] = set()
        self._cycles_met = 0
        # The greatest depth that the computation in progress has reached.
        self._deepest = 0

    def ask(self, question: Callable[[], Answer], if_too_long: Answer) -> Answer:
        """Every use of `once` happens inside one question. Questions do not nest."""
        try:
            return question()
        except (_TooLong, RecursionError):
            return if_too_long
        finally:
            self._for_this_question.clear()
            self._in_progress.clear()

    def once(self, key: Hashable, compute: Callable[[], Answer], in_cycle: Answer) -> Answer:
        """Compute the answer for a key, or recall it. A computation that needs its own answer gets `in_cycle`."""
        depth = len(self._in_progress)
        known = self._lasting.get(key)
        if known is None:
            if key in self._in_progress:
                self._cycles_met += 1
                return in_cycle
            known = self._for_this_question.get(key)
            if known is not None:
                # Whatever is computed from an answer that a cycle shaped is shaped by that cycle too.
                self._cycles_met += 1
        if known is None:
            if depth + 1 > LONGEST_CHAIN:
                raise _TooLong
            cycles_before, deepest_before = self._cycles_met, self._deepest
            self._deepest = depth + 1
            self._in_progress.add(key)
            answer = compute()
            self._in_progress.remove(key)
            store = self._lasting if self._cycles_met == cycles_before else self._for_this_question
            store[key] = (answer, self._deepest - depth)
            self._deepest = max(deepest_before, self._deepest)
            return answer
        # A recalled answer counts with its whole chain, so that the limit is met just where computing it would meet it.
        recalled, chain_length = known
        if depth + chain_length > LONGEST_CHAIN:
            raise _TooLong
        self._deepest = max(self._deepest, depth + chain_length)
        return cast(Answer, recalled)
