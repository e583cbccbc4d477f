"""Each of the relocator's rules, on its example and its twin in `rule_cases.txt`."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest
from support.marked import unmark

from myc.anchors.core.rules import RULE_NAMES
from myc.anchors.records import Place
from myc.corpora.cases import Case, Pair
from myc.corpora.replay import staged

ROOT = Path(__file__).parents[3]


class Marked(NamedTuple):
    before: str
    after: str
    status: str
    shallow: bool

    @property
    def expected(self):
        return self.status, unmark(self.after)[1]

    def answer(self, without=()):
        (old, span), (new, _) = unmark(self.before), unmark(self.after)
        trees = ({path: text.encode() for path, text in files.items()} for files in (old, new))
        pair = Pair("marked", *trees, [Case("marked", "marked", "block", Place(*span), None)])
        with staged(pair, "shallow" if self.shallow else "full") as checkout:
            (anchor,) = checkout.check(frozenset(without)).anchors
        return anchor.status, anchor.place and anchor.place[:3]


def read_cases():
    cases = {}
    for section in Path(__file__).with_name("rule_cases.txt").read_text(encoding="utf-8").split("\n=== ")[1:]:
        heading, _, sides = section.partition("\n")
        name, _description, status, *flags = heading.split(" | ")
        assert name not in cases
        cases[name] = Marked(*sides.split("\n---\n"), status, "shallow" in flags)
    return cases


CASES = read_cases()


@pytest.mark.parametrize("rule", RULE_NAMES)
def test_the_example_is_right_only_with_its_rule(rule):
    example = CASES[f"{rule} example"]
    assert example.answer() == example.expected
    assert example.answer(without=[rule]) != example.expected


@pytest.mark.parametrize("rule", RULE_NAMES)
def test_the_twin_is_right_either_way(rule):
    twin = CASES[f"{rule} twin"]
    assert twin.answer() == twin.answer(without=[rule]) == twin.expected


def test_the_cases_are_those_of_the_rules():
    assert list(CASES) == [f"{rule} {role}" for rule in RULE_NAMES for role in ("example", "twin")]


def test_every_rule_of_every_step_is_listed_once():
    declared = re.findall(r'Rule\("([^"]+)"', (ROOT / "anchors/core/rules.py").read_text(encoding="utf-8"))
    assert declared == list(RULE_NAMES) == list(dict.fromkeys(RULE_NAMES))


@pytest.mark.parametrize("page", ["anchors.md", "evaluation.md"])
def test_the_docs_have_a_row_for_every_rule(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    assert [rule for rule in RULE_NAMES if f"\n| `{rule}` |" not in text] == []
