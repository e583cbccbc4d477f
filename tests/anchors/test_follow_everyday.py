"""The marked cases in the text files here, at a first check and with a query after each saved file."""

from pathlib import Path

import pytest
from support.marked import check, replay


def read_cases(file):
    for section in Path(__file__).with_name(file).read_text(encoding="utf-8").split("\n=== ")[1:]:
        heading, _, sides = section.partition("\n")
        name, status = heading.split(" | ")
        yield pytest.param(*sides.split("\n---\n"), status, id=name)


@pytest.mark.parametrize(
    ("before", "after", "status"), [*read_cases("follow_cases.txt"), *read_cases("line_cases.txt")]
)
def test_everyday_change(repo, before, after, status):
    first = check(repo, before, after, status)
    assert replay(repo, before, after) == first
