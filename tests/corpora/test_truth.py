import json

import pytest
from support.repository import Repo

CHARGE = "def charge(amount, fee=3):\n    audit(amount)\n    check(amount)\n    lock()\n    return amount + fee\n"


@pytest.fixture
def labels(tmp_path):
    """A default changes, and then a type is added."""
    shop = Repo(tmp_path / "mirrors" / "acme+shop" / "repo")
    for text in (CHARGE, CHARGE.replace("3", "4"), CHARGE.replace("fee=3", "fee: int = 4")):
        shop.write("pay.py", text)
        shop.commit()
    first, second, third = shop.git("rev-parse", "HEAD~2", "HEAD~", "HEAD").split()
    span = {"repo": "acme/shop", "path": "pay.py", "start": 1, "end": 5}
    return [
        {**span, "before": first, "after": second, "text": "The fee is 3.", "label": "false", "blind": True},
        {**span, "before": second, "after": third, "text": "The fee is 4.", "label": "holds"},
        {**span, "before": second, "after": third, "text": "Amounts are audited.", "label": "false"},
        {**span, "before": second, "after": third, "text": "Who knows.", "label": "unclear"},
    ]


def command(tmp_path, labels):
    outside = Repo(tmp_path, git=False)
    outside.write("labels.jsonl", "\n".join(map(json.dumps, labels)))
    return outside, ("eval", "truth", "labels.jsonl", "--mirrors", "mirrors")


def test_doubt_is_scored_against_the_labels_and_misses_are_listed(tmp_path, labels):
    outside, arguments = command(tmp_path, labels)

    scores = outside.json(*arguments, "--misses")

    assert (scores["all"]["notes"], scores["all"]["caught"], scores["all"]["spared"]) == (3, 0.5, 1.0)
    assert scores["blind"] == {"notes": 1, "auc": None, "caught": 1.0, "spared": None}
    assert [miss["origin"] for miss in scores["misses"]] == ["labels.jsonl, line 3"]


@pytest.mark.parametrize(
    ("fault", "words"),
    [({"label": "true"}, "Choose from: holds"), ({"end": 99}, "no line 99"), ({"start": 0}, "whole numbers")],
)
def test_a_faulty_label_is_named_by_its_line(tmp_path, labels, fault, words):
    outside, arguments = command(tmp_path, [labels[0], labels[1] | fault])

    message = outside.error(*arguments)["message"]

    assert "labels.jsonl, line 2" in message
    assert words in message
