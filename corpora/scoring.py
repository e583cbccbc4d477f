"""Score the relocator on pairs of trees, and add the results up."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from myc.anchors.core.rules import RULE_NAMES
from myc.anchors.records import Place
from myc.corpora.cases import Case, Pair
from myc.corpora.naive import NaiveRelocators
from myc.corpora.replay import replay
from myc.grammars import language_of
from myc.memory.records import Anchor
from myc.workspace.errors import InputError

Outcome = Literal["correct", "missed", "false_bind"]

# Intersection over union of the lines. Where a span ends is a matter of taste; which code it is, is not.
ENOUGH_OVERLAP = 0.5


class Result(NamedTuple):
    case: Case
    language: str
    anchor: Anchor
    # How the two naive relocators fared.
    same_name: Outcome
    best_ratio: Outcome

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


class Report(NamedTuple):
    results: list[Result]
    # The time that checking took, by pair.
    seconds: dict[str, float]
    dropped: Counter[str]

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
    "kind": lambda result: f"{result.case.unit} {result.case.kind}",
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


def score(pairs: Iterable[Pair], *, shallow: bool = False, without_rules: frozenset[str] = frozenset()) -> Report:
    """Pairs that share an id are reported as one."""
    report = Report([], {}, Counter())
    for pair in pairs:
        report.dropped.update(pair.dropped)
        if not pair.cases:
            continue
        anchors, seconds = replay(pair, shallow=shallow, without_rules=without_rules)
        report.seconds[pair.id] = report.seconds.get(pair.id, 0) + seconds
        naive = NaiveRelocators(pair)
        for case, anchor in zip(pair.cases, anchors, strict=True):
            same_name = outcome(case.after, naive.same_name(case))
            best_ratio = outcome(case.after, naive.best_ratio(case))
            language = pair.language or _language(case.before.path)
            report.results.append(Result(case, language, anchor, same_name, best_ratio))
    return report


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


def _language(path: str) -> str:
    language = language_of(path)
    return language.name if language else "text"
