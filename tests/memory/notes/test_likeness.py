from collections import Counter
from pathlib import Path

import pytest

from myc.memory.notes.likeness import relation

_LINES = Path(__file__).with_name("note_pairs.txt").read_text().splitlines()
PAIRS = [line.split(" | ") for line in _LINES if not line.startswith("#")]


@pytest.mark.parametrize(("half", "contradictions", "near_repeats", "false_alarms"), [(0, 13, 7, 0), (1, 14, 8, 0)])
def test_the_model_labelled_pairs(half, contradictions, near_repeats, false_alarms):
    outcomes = Counter((label, relation(one, other)) for label, one, other in PAIRS[half::2])
    assert outcomes["contradiction", "contradiction"] >= contradictions
    assert outcomes["near repeat", "near repeat"] >= near_repeats
    assert sum(count for (label, found), count in outcomes.items() if found not in (None, label)) <= false_alarms


def test_the_order_of_a_pair_does_not_matter():
    assert all(relation(one, other) == relation(other, one) for _, one, other in PAIRS)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Повторяем запрос 3 раза", "Повторяем запрос 5 раза", "contradiction"),
        ("The limit is 1,000 rows", "The limit is 1000 rows", "near repeat"),
        ("The cache is enabled", "The cache is not disabled", None),
        ("It checks the input", "It checks the put", None),
        ("See step 1", "See step 2", None),
        ("3", "4", None),
        ("?", "!", None),
    ],
)
def test_corners(one, other, expected):
    assert relation(one, other) == expected


def test_every_spelled_number_counts():
    assert relation("Retries stop after forty seconds", "Retries stop after fifty seconds") == "contradiction"
