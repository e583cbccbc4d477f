from pathlib import Path

import pytest
from support.repository import split_fixture

from myc.anchors.core.rules import RULE_NAMES, Rule, Rules
from myc.corpora.ablation import APPLYING_METHODS, check_without_each_rule, recording_picks
from myc.corpora.refactors.generating import refactored
from myc.corpora.replay import staged
from myc.workspace.processes import forked_map


def answers(replay):
    return [(anchor.status, anchor.place, anchor.stage) for anchor in replay.anchors]


@pytest.mark.parametrize("mode", ["full", "shallow"])
def test_the_shortcuts_give_the_answers_of_fresh_checkouts(mode):
    sources = split_fixture((Path(__file__).with_name("sources") / "java.txt").read_text())
    tree = {path: text.encode() for path, text in sources.items()}
    pair = next(pair for pair in refactored("java", tree, count=2, rounds=1, kinds=["inlined"]) if pair.cases)
    with staged(pair, mode) as checkout:
        with_all, without = check_without_each_rule(checkout, frozenset(), RULE_NAMES)
        assert answers(checkout.check()) == answers(with_all)
    assert len(without) < len(RULE_NAMES)
    assert mode == "shallow" or any(answers(replay) != answers(with_all) for replay in without.values())
    expected = {frozenset({name}): replay for name, replay in without.items()}
    expected[frozenset(RULE_NAMES).difference(without)] = with_all
    for switched_off, replay in expected.items():
        with staged(pair, mode) as checkout:
            assert answers(checkout.check(switched_off)) == answers(replay)


def test_a_pick_in_a_forked_worker_is_recorded():
    idle, picking = RULE_NAMES[:2]
    rules = [Rule(idle, lambda subject, candidates: []), Rule(picking, lambda subject, candidates: [subject])]
    with recording_picks() as applied:
        survivors = list(forked_map(lambda subject: Rules().survivors(rules, subject, [1, 2]), [1, 2], str))
    assert (survivors, applied) == ([[2], [1]], [picking])


def test_every_way_to_apply_a_rule_is_recorded():
    """A rule that is applied in another way would be reported as worthless."""
    methods = {name for name, value in vars(Rules).items() if callable(value) and not name.startswith("_")}
    assert methods == set(APPLYING_METHODS)
