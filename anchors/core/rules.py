"""The named rules that overrule the relocator's scores, and the means to switch them off.

A score is a sum of weights, and some patterns cannot be written as a sum. Each of those is a rule.
Every rule has the same signature: it is given what is being looked for and the candidates for it, and
returns the candidates that it picks, or none if it does not apply. What a veto picks is refused, and
what a rescue picks is accepted.

Each list below belongs to one step of the search, and is tried in its order. A rule needs an example
and a twin in `tests/anchors/core/rule_cases.txt`. `myc eval --each-rule` says what it is worth.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from myc.anchors.core import rescues, vetoes

Subject = TypeVar("Subject")
Choice = TypeVar("Choice")


class Rule(NamedTuple, Generic[Subject, Choice]):
    name: str
    pick: Callable[[Subject, list[Choice]], list[Choice]]


# For each candidate of an old definition. One that is refused may still be shown to a person.
LOOKALIKE_VETOES = (
    Rule("mock", vetoes.mock),
    Rule("skeleton", vetoes.skeleton),
    Rule("no-shared-words", vetoes.no_shared_words),
    Rule("sibling-copy", vetoes.sibling_copy),
)
# Where the function that kept the old name now calls another candidate.
FORWARDING_VETOES = (Rule("extracted-helper", vetoes.extracted_helper),)
# For a definition that the scores left unmatched: a successor to share, one of its own, or a place in a caller.
MERGE_RESCUES = (Rule("merged-copies", rescues.merged_copies),)
SUCCESSOR_RESCUES = (
    Rule("kept-name", rescues.kept_name),
    Rule("uses-followed", rescues.uses_followed),
    Rule("requalified-name", rescues.requalified_name),
    Rule("whole-body", rescues.whole_body),
)
STATEMENT_RESCUES = (Rule("inlined", rescues.inlined), Rule("became-a-statement", rescues.became_a_statement))
# For a block, once the lines of its host are matched.
BLOCK_VETOES = (Rule("own-words-lost", vetoes.own_words_lost), Rule("other-name", vetoes.other_name))
BLOCK_RESCUES = (Rule("rewrapped", rescues.rewrapped), Rule("rewritten-in-place", rescues.rewritten_in_place))
# For a verdict that was reached without the old tree, as in a shallow clone.
NO_BASELINE_VETOES = (
    Rule("maybe-old-code", vetoes.maybe_old_code),
    Rule("maybe-old-comment", vetoes.maybe_old_comment),
)
# For a span whose file no longer parses.
BROKEN_FILE_RESCUES = (Rule("same-lines", rescues.same_lines),)

RULE_NAMES = tuple(
    rule.name
    for rule in (
        *LOOKALIKE_VETOES,
        *FORWARDING_VETOES,
        *MERGE_RESCUES,
        *SUCCESSOR_RESCUES,
        *STATEMENT_RESCUES,
        *BLOCK_VETOES,
        *BLOCK_RESCUES,
        *NO_BASELINE_VETOES,
        *BROKEN_FILE_RESCUES,
    )
)


class Rules(NamedTuple):
    """Applies the rules that are switched on. Only an evaluation switches any off."""

    without: frozenset[str] = frozenset()

    def first_pick(
        self, rules: Sequence[Rule[Subject, Choice]], subject: Subject, candidates: list[Choice]
    ) -> list[Choice]:
        """What the first rule that applies picks. Empty if none applies."""
        for name, pick in rules:
            if name not in self.without and (picked := pick(subject, candidates)):
                return picked
        return []

    def survivors(
        self, rules: Sequence[Rule[Subject, Choice]], subject: Subject, candidates: list[Choice]
    ) -> list[Choice]:
        """The candidates that no veto picks. Each veto sees only what the earlier ones left, so dear ones go last."""
        for name, pick in rules:
            if candidates and name not in self.without and (refused := pick(subject, candidates)):
                candidates = [candidate for candidate in candidates if candidate not in refused]
        return candidates


ALL_RULES = Rules()
