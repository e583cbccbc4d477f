"""Score the relocator on pairs of trees, and add the results up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from operator import add
from typing import Literal, NamedTuple

from myc.anchors.core.rules import RULE_NAMES
from myc.anchors.records import Place
from myc.corpora.ablation import check_without_each_rule
from myc.corpora.cases import Case, Pair
from myc.corpora.naive import NaiveRelocators
from myc.corpora.reading import kind_of_file
from myc.corpora.replay import Mode, staged
from myc.memory.records import Anchor
from myc.workspace.errors import InputError

Outcome = Literal["correct", "missed", "false_bind"]

# Intersection over union of the lines. Where a span ends is a matter of taste; which code it is, is not.
ENOUGH_OVERLAP = 0.5
NOT_SHARED = "kept from the clone as private"


class Result(NamedTuple):
    case: Case
    language: str
    anchor: Anchor
    # How the two naive relocators fared, if they were run.
    same_name: Outcome | None = None
    best_ratio: Outcome | None = None

    @property
    def outcome(self) -> Outcome:
        return outcome(self.case.after, self.anchor.place)

    @property
    def is_confidently_wrong(self) -> bool:
        return self.outcome == "false_bind" and self.anchor.status in ("fresh", "moved")

    @property
    def has_wrong_status(self) -> bool:
        """The place is right, but the status is not."""
        return self.outcome == "correct" and not self.case.allows(self.anchor.status)

    @property
    def is_right(self) -> bool:
        return self.outcome == "correct" and not self.has_wrong_status

    @property
    def fault(self) -> str | None:
        """The gravest thing that is wrong with the answer, or that a person should read."""
        if self.is_confidently_wrong:
            return "confidently_wrong"
        if self.outcome != "correct":
            return self.outcome
        if self.has_wrong_status:
            return "wrong_status"
        # A label calls any change of tokens an edit, while myc ignores some. Only reading tells who is right.
        return "edited_but_fresh" if (self.case.kind, self.anchor.status) == ("edited", "fresh") else None


class Tally(NamedTuple):
    """Counts of cases. The first three outcomes add up to `cases`."""

    cases: int
    correct: int
    missed: int
    false_bind: int
    confidently_wrong: int
    wrong_status: int
    fresh: int
    same_name_correct: int
    same_name_false_bind: int
    best_ratio_correct: int
    best_ratio_false_bind: int


class Worth(NamedTuple):
    """What a rule is worth, in counts of cases. An answer is right if both its place and its status are."""

    # Right with the rule and wrong without it, and the other way round.
    mended: int = 0
    broken: int = 0
    # How many more false binds there are without the rule. It is negative for a rule that adds some.
    false_binds_prevented: int = 0


class Report(NamedTuple):
    results: list[Result]
    # The time that checking took, by pair.
    seconds: dict[str, float]
    dropped: Counter[str]
    # By rule. Empty unless it was asked for.
    worths: dict[str, Worth]

    @property
    def total(self) -> Tally:
        return tally(self.results)

    @property
    def faults(self) -> list[Result]:
        return [result for result in self.results if result.fault]

    @property
    def milliseconds_per_anchor(self) -> float:
        return 1000 * sum(self.seconds.values()) / max(len(self.results), 1)

    def by(self, grouping: str) -> dict[str, Tally]:
        groups = defaultdict(list)
        for result in self.results:
            groups[GROUPINGS[grouping](result)].append(result)
        return {name: tally(groups[name]) for name in sorted(groups)}


GROUPINGS: dict[str, Callable[[Result], str]] = {
    "unit": lambda result: result.case.unit,
    "kind": lambda result: f"{result.case.unit} {result.case.kind}".rstrip(),
    "language": lambda result: result.language,
    "pair": lambda result: result.case.pair,
    "stage": lambda result: result.anchor.stage,
}


def rules_named(names: Iterable[str]) -> frozenset[str]:
    """The names as a set, if each is that of one of the relocator's rules."""
    chosen = frozenset(names)
    if unknown := chosen.difference(RULE_NAMES):
        raise InputError("no_such_rule", f"There is no rule {min(unknown)!r}. Choose from: {', '.join(RULE_NAMES)}.")
    return chosen


def score(
    pairs: Iterable[Pair],
    *,
    mode: Mode = "full",
    without_rules: frozenset[str] = frozenset(),
    measured_rules: Collection[str] = (),
    baselines: bool = True,
) -> Report:
    """The report has the worth of each of `measured_rules` that is on. `baselines` also runs the naive relocators."""
    return merged(_score_pair(pair, mode, without_rules, measured_rules, baselines) for pair in pairs)


def merged(reports: Iterable[Report]) -> Report:
    """Pairs that share an id are reported as one."""
    whole = Report([], {}, Counter(), {})
    for report in reports:
        whole.results.extend(report.results)
        whole.dropped.update(report.dropped)
        for pair, seconds in report.seconds.items():
            whole.seconds[pair] = whole.seconds.get(pair, 0) + seconds
        for name, worth in report.worths.items():
            whole.worths[name] = Worth(*map(add, whole.worths.get(name, Worth()), worth))
    return whole


def _score_pair(
    pair: Pair, mode: Mode, without_rules: frozenset[str], measured: Collection[str], baselines: bool
) -> Report:
    worths = {name: Worth() for name in RULE_NAMES if name in measured and name not in without_rules}
    report = Report([], {}, Counter(pair.dropped), worths)
    if not pair.cases:
        return report
    with staged(pair, mode) as checkout:
        if worths:
            replay, replays_without = check_without_each_rule(checkout, without_rules, worths)
        else:
            replay, replays_without = checkout.check(without_rules), {}
    report.seconds[pair.id] = replay.seconds
    naive = NaiveRelocators(pair) if baselines else None
    for case, anchor in zip(pair.cases, replay.anchors, strict=True):
        if anchor is None:
            report.dropped[NOT_SHARED] += 1
            continue
        result = Result(case, pair.language or kind_of_file(case.before.path), anchor)
        if naive:
            same_name, best_ratio = naive.same_name(case), naive.best_ratio(case)
            result = result._replace(
                same_name=outcome(case.after, same_name), best_ratio=outcome(case.after, best_ratio)
            )
        report.results.append(result)
    for name, without in replays_without.items():
        worths[name] = _worth(report.results, [anchor for anchor in without.anchors if anchor])
    return report


def _worth(with_rule: list[Result], without_rule: list[Anchor]) -> Worth:
    counts: Counter[str] = Counter()
    for on, anchor in zip(with_rule, without_rule, strict=True):
        off = on._replace(anchor=anchor)
        counts["mended"] += on.is_right and not off.is_right
        counts["broken"] += off.is_right and not on.is_right
        counts["false_binds_prevented"] += (off.outcome == "false_bind") - (on.outcome == "false_bind")
    return Worth(**counts)


def outcome(truth: Place | None, found: Place | None) -> Outcome:
    if found is None:
        return "missed" if truth else "correct"
    if truth is None or truth.path != found.path:
        return "false_bind"
    overlap = min(truth.end, found.end) - max(truth.start, found.start) + 1
    union = max(truth.end, found.end) - min(truth.start, found.start) + 1
    return "correct" if overlap / union >= ENOUGH_OVERLAP else "false_bind"


def tally(results: Sequence[Result]) -> Tally:
    counts: Counter[str] = Counter(cases=len(results))
    for result in results:
        counts.update((result.outcome, f"same_name_{result.same_name}", f"best_ratio_{result.best_ratio}"))
        counts["confidently_wrong"] += result.is_confidently_wrong
        counts["wrong_status"] += result.has_wrong_status
        counts["fresh"] += result.anchor.status == "fresh"
    return Tally(*(counts[field] for field in Tally._fields))
