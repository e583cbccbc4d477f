import pytest

from myc.indexer.queries import regex_search
from myc.memory.api import Repository


def test_a_pattern_is_matched_line_by_line(repo):
    repo.write("cart.py", b"def get_a():\r\n    return set_b(GET_c)\r\n")
    found = repo.json("grep", "--regex", "-i", r"[gs]et_\w(?=[()])")["matches"]
    assert [(hit["line"], hit["columns"], hit["symbol"]) for hit in found] == [
        (1, [5], "get_a"),
        (2, [12, 18], "get_a"),
    ]
    repository = Repository(repo.root)
    assert [hit.line for hit in repository.grep(r"\)$|:\s+return", regex=True)] == [2]
    assert repository.grep("g.t") == []


@pytest.mark.parametrize("pattern", ["(a", "[[:alpha:]]", "a{99999999999}", "(" * 900 + ")" * 900], ids=range(4))
def test_a_bad_pattern_is_refused_even_with_nothing_to_search(repo, pattern):
    assert repo.error("grep", "--regex", pattern)["code"] == "bad_pattern"


def test_time_is_bounded(repo, monkeypatch):
    monkeypatch.setattr(regex_search, "SECONDS_PER_FILE", 0.1)
    repo.write("a.min.txt", "a" * 30_000 + "!")
    repo.write("b.txt", "aa")
    answer = repo.json("grep", "--regex", "(a+)+$")
    assert [hit["path"] for hit in answer["matches"]] == ["b.txt"] and "a.min.txt (minified" in answer["warnings"][0]
    repo.write("c.txt", "a" * 60 + "!")
    error = repo.error("grep", "--regex", "(a+)+$")
    assert error["code"] == "slow_pattern" and "c.txt" in error["message"]
    monkeypatch.setattr(regex_search, "SECONDS_IN_ALL", 0.15)
    assert "Give a PATH" in repo.error("grep", "--regex", "(a+)+$")["message"]
