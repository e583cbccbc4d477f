"""Measure what each of the relocator's rules is worth, by scoring the same cases with it and without it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from myc.anchors.core.rules import RULE_NAMES
from myc.corpora.cases import Pair
from myc.corpora.replay import replay
from myc.corpora.scoring import Report, Result


class Worth(NamedTuple):
    """Counts of cases. An answer is right if both its place and its status are."""

    # Right with the rule and wrong without it, and the other way round.
    mended: int
    broken: int
    # How many more false binds there are without the rule. It is negative for a rule that adds some.
    false_binds_prevented: int


def worth_of_each_rule(
    pairs: Sequence[Pair],
    report: Report,
    *,
    shallow: bool = False,
    without_rules: frozenset[str] = frozenset(),
    on_rule: Callable[[str], None] = lambda name: None,
) -> dict[str, Worth]:
    """`report` is the score of these pairs under the same settings. All are replayed once more for each rule."""
    worths = {}
    for name in RULE_NAMES:
        if name in without_rules:
            continue
        on_rule(name)
        anchors = []
        for pair in pairs:
            if pair.cases:
                anchors += replay(pair, shallow=shallow, without_rules=without_rules | {name}).anchors
        without = [result._replace(anchor=anchor) for result, anchor in zip(report.results, anchors, strict=True)]
        worths[name] = _worth(report.results, without)
    return worths


def _worth(with_rule: list[Result], without_rule: list[Result]) -> Worth:
    counts: Counter[str] = Counter()
    for on, off in zip(with_rule, without_rule, strict=True):
        counts["mended"] += on.is_right and not off.is_right
        counts["broken"] += off.is_right and not on.is_right
        counts["false_binds_prevented"] += (off.outcome == "false_bind") - (on.outcome == "false_bind")
    return Worth(*(counts[field] for field in Worth._fields))
