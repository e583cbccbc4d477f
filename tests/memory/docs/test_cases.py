"""The marked cases in `cases.txt`, as one change that is committed or not."""

import re
from pathlib import Path

import pytest
from support.repository import split_fixture

MARK = re.compile(r"«([^»]*?)(?: → ([^»]*)| (~))?»")


def trees():
    before, after = {}, {}
    for case in Path(__file__).with_name("cases.txt").read_text().split("\n=== ")[1:]:
        old, _, new = case.partition("\n--- after")
        before |= split_fixture(old)
        after |= split_fixture(new)
    return before, after


def expected(files):
    return {
        (path, number, mark[1], "moved" if mark[2] or mark[3] else "gone", mark[2])
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        for mark in MARK.finditer(line)
    }


def found(references):
    return {tuple(each[key] for key in ("path", "line", "text", "status", "replacement")) for each in references}


@pytest.mark.parametrize("is_committed", [False, True])
def test_the_marked_references_are_found_and_fixed(repo, is_committed):
    before, after = trees()
    repo.git("remote", "add", "origin", "git@github.com:acme/shop.git")
    for path, text in before.items():
        repo.write(path, MARK.sub(r"\1", text).encode())
    repo.commit()
    assert repo.json("docs", "check")["references"] == []
    for path, text in after.items():
        repo.write(path, text.encode()) if text else repo.remove(path)
    if is_committed:
        repo.commit()
    else:
        assert found(repo.json("impact")["docs"]) == expected(before)

    assert found(repo.json("docs", "check")["references"]) == expected(before)

    answer = repo.json("docs", "check", "--fix")
    left = {each for each in expected(before) if not each[-1]}
    assert (found(answer["references"]), found(answer["fixed"])) == (left, expected(before) - left)
    for path in before.keys() - after.keys():
        assert (repo.root / path).read_text() == MARK.sub(lambda mark: mark[2] or mark[1], before[path])
    assert found(repo.json("docs", "check")["references"]) == left
