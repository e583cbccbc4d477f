"""A string or a comment that is left open must not cost its file, as it would if a pattern backtracked."""

import pytest

from myc.grammars import folder_names, language_named, parsing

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


@pytest.mark.parametrize("name", folder_names())
def test_each_language_takes_text_that_is_no_code(name):
    """This also runs each disguise, which is named by a string that mypy cannot check."""
    source = b"} ) ] @ ( { '\n"
    assert len(parsing.parse_as_shown(language_named(name), source)[1]) == len(source)
