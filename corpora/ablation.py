"""Measure what each of the relocator's rules is worth, by checking the same cases with it and without it."""

from __future__ import annotations

import mmap
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any
from unittest.mock import patch

from myc.anchors.core.rules import RULE_NAMES, Rules
from myc.corpora.replay import Replay, StagedCheckout

# The methods through which the relocator applies a list of rules.
APPLYING_METHODS = ("first_pick", "survivors")


def check_without_each_rule(
    checkout: StagedCheckout, without_rules: frozenset[str], measured: Collection[str]
) -> tuple[Replay, dict[str, Replay]]:
    """The check with all the other rules, and one without each `measured` rule that picked anything in it.

    A rule that picked nothing cannot have changed an answer, so it needs no check of its own.
    """
    with recording_picks() as applied:
        with_all = checkout.check(without_rules)
    return with_all, {name: checkout.check(without_rules | {name}) for name in applied if name in measured}


@contextmanager
def recording_picks() -> Iterator[list[str]]:
    """Once the block has ended, the list names the rules that picked a candidate in it."""
    applied: list[str] = []
    # The relocator forks workers, and they share this memory.
    with mmap.mmap(-1, len(RULE_NAMES)) as flags, ExitStack() as patches:
        for method in APPLYING_METHODS:
            patches.enter_context(patch.object(Rules, method, _recording(getattr(Rules, method), flags)))
        yield applied
        applied += [name for position, name in enumerate(RULE_NAMES) if flags[position]]


def _recording(apply: Callable[..., Any], flags: mmap.mmap) -> Callable[..., Any]:
    def recorded(rule: Any) -> Any:
        def pick(*arguments: Any) -> Any:
            picked = rule.pick(*arguments)
            if picked:
                flags[RULE_NAMES.index(rule.name)] = 1
            return picked

        return rule._replace(pick=pick)

    def apply_recorded(self: Rules, rules: Sequence[Any], *arguments: Any) -> Any:
        return apply(self, [recorded(rule) for rule in rules], *arguments)

    return apply_recorded
