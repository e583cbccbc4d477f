"""A string or a comment that is left open must not cost its file, as it would if a pattern backtracked."""

import pytest

OPEN = {
    "A.kt": 'fun whole() {}\nval a = "' + "${a}" * 40 + "\n",
    "A.cs": "class A { void whole() {} }\n" + '"' * 3001 + "\n",
    "a.swift": "func whole() {}\nlet `a" + " " * 15000 + "\n",
    "a.sql": "CREATE TABLE whole (id int);" + "\n" * 40000,
}


@pytest.mark.parametrize("path", OPEN)
def test_the_file_is_still_indexed(repo, path):
    (repo.root / path).write_text(OPEN[path])
    assert repo.json("index")["skipped"] == []
    assert [symbol["path"] for symbol in repo.json("symbol", "whole")["symbols"]] == [path]
