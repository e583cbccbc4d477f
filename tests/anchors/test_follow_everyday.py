"""The marked cases in `follow_cases.txt`, at a first check and with a query after each saved file."""

from pathlib import Path

import pytest
from support.marked import check, replay


def read_cases():
    for section in Path(__file__).with_name("follow_cases.txt").read_text(encoding="utf-8").split("\n=== ")[1:]:
        heading, _, sides = section.partition("\n")
        name, status = heading.split(" | ")
        yield pytest.param(*sides.split("\n---\n"), status, id=name)


@pytest.mark.parametrize(("before", "after", "status"), list(read_cases()))
def test_everyday_change(repo, before, after, status):
    first = check(repo, before, after, status)
    assert replay(repo, before, after) == first
