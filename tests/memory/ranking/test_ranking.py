"""Boosts, links, reach, the graph, and what prime puts first."""

import json
import time
from itertools import pairwise

import pytest

from myc.memory.notes.writing import Draft
from myc.memory.ranking import expansion, floor, lexical
from myc.memory.service.notes import remember
from myc.memory.service.priming import prime
from myc.memory.service.request import Request
from myc.memory.service.search import recall
from myc.workspace.database import Database


def found(repo, *arguments):
    return [row["text"] for row in repo.json("recall", *arguments)["results"]]


def everywhere(repo, *options):
    """The texts that each retrieval path gives, which must agree."""
    listed = {row["text"] for row in repo.json("notes", *options)["notes"]}
    assert (
        listed == set(found(repo, "cache", *options)) == {row["text"] for row in repo.json("prime", *options)["notes"]}
    )
    assert repo.json("prime", *options)["hidden"]["over_budget"] == 0
    return listed


@pytest.mark.parametrize("boost", [{"priority": 0}, {"kind": "decision"}, {"written": None}])
def test_each_boost_settles_a_tie(repo, boost):
    plain = Draft("cache rule two", written="2020-01-02T00:00:00Z")
    with Request.open(repo.root) as request:
        remember(
            request, [plain._replace(text="cache rule one", written="2020-01-01T00:00:00Z")._replace(**boost), plain]
        )
    assert found(repo, "cache") == ["cache rule one", "cache rule two"]


def test_the_explanation_multiplies_out_to_the_score(repo):
    repo.json("remember", "cache rule", "--kind", "decision", "--priority", "1", "--tag", "Speed,db")
    (row,) = repo.json("recall", "speed", "--explain", "--tag", "db")["results"]
    relevance, priority, freshness, kind, weight = row["explain"]["factors"].values()
    assert row["score"] == pytest.approx(relevance * priority * freshness * kind * weight) and row["tags"] == [
        "db",
        "speed",
    ]
    assert "× priority" in repo.run("recall", "cache", "--explain").out
    assert found(repo, "cache", "--kind", "note") == []


def test_a_superseded_note_leaves_every_path_until_that_is_undone(repo):
    old, new = (repo.remember(f"cache {age}")["id"] for age in ("old", "new"))
    repo.json("link", new, old, "--supersedes")
    assert everywhere(repo) == {"cache new"}
    assert repo.error("link", old, new, "--supersedes")["code"] == "cycle"
    repo.json("link", old, new, "--remove")
    assert everywhere(repo) == {"cache old", "cache new"}
    repo.json("link", new, old, "--supersedes")
    repo.json("retract", new)
    assert everywhere(repo) == {"cache old"}


def test_a_sessions_note_reaches_only_that_session(repo):
    repo.remember("cache for all")
    repo.json("remember", "cache for one", "--reach", "session", "--session", "s1")
    assert everywhere(repo) == everywhere(repo, "--session", "s2") == {"cache for all"}
    assert everywhere(repo, "--session", "\udcff") == {"cache for all"}
    assert everywhere(repo, "--session", "s1") == {"cache for all", "cache for one"}
    assert repo.error("remember", "x", "--reach", "session")["code"] == "no_session"


def test_links_are_followed_for_two_hops(repo):
    chain = [repo.remember(text)["id"] for text in ("cache", "first", "second", "third")]
    for near, far in pairwise(chain):
        repo.json("link", far, near)
    assert found(repo, "cache") == ["cache", "first", "second"]


def test_asking_about_a_function_finds_the_notes_on_its_callers_and_callees(repo):
    names = ["top", "upper", "caller", "send_mail", "callee", "apart"]
    repo.write(
        "a.py", "".join(f"def {a}():\n    {b}()\n" for a, b in zip(names, [*names[1:5], "print", "print"], strict=True))
    )
    for number, name in enumerate(names):
        repo.remember(f"remark {number}", name)
    for question in (["what if I change send_mail?"], ["--near", "a.py:8"]):
        first, *near, far = found(repo, *question)
        assert (first, set(near), far) == ("remark 3", {"remark 2", "remark 4"}, "remark 1")


def test_a_note_with_every_word_beats_one_that_is_only_on_the_named_function(repo):
    repo.write("a.py", "def send_mail(): pass")
    repo.json("remember", "send_mail is slow", "--anchor", "send_mail", "--priority", "1")
    repo.remember("send_mail keeps the order")
    assert found(repo, "send_mail order")[0] == "send_mail keeps the order"


def test_the_callers_of_a_neighbour_that_is_used_everywhere_are_left_out(repo, monkeypatch):
    repo.write("a.py", "def send_mail(): pass\ndef near(): send_mail()\ndef far(): near()\n")
    for number, name in enumerate(["send_mail", "near", "far"]):
        repo.remember(f"remark {number}", name)
    assert len(found(repo, "send_mail")) == 3
    monkeypatch.setattr(expansion, "MOST_USERS", 0)
    assert found(repo, "send_mail") == ["remark 0", "remark 1"]


def test_the_calls_of_an_inner_function_count_as_those_of_the_outer(repo):
    repo.write("a.py", "def store(): pass\ndef with_cache():\n    def inner():\n        store()\n    return inner\n")
    repo.remember("remark", "store")
    assert found(repo, "what about with_cache?") == ["remark"]


def test_a_note_near_the_named_function_beats_one_on_a_similar_name(repo):
    repo.write("a.py", "def get_user_agent(): pass\ndef greet():\n    get_user_agent()\n")
    repo.remember("remark", "greet")
    repo.remember("An agent may get a user")
    repo.remember("Bots fool get_user_agent")
    assert found(repo, "get_user_agent pitfalls") == ["Bots fool get_user_agent", "remark", "An agent may get a user"]


def test_the_floor_rises_with_the_store_and_with_words_that_no_note_has():
    rising = [(5, 4, 0, False), (300, 4, 0, False), (300, 4, 0.5, False), (300, 4, 0.5, True)]
    for kind in (floor.HYBRID, floor.LEXICAL):
        heights = [kind.height(floor.Circumstances(*given)) for given in rising]
        assert heights == sorted(set(heights))


def test_a_contraction_leaves_no_rare_word_behind(repo):
    repo.remember("Pickle is unsafe")
    assert found(repo, "why isn't pickle what we'd like?") == ["Pickle is unsafe"]


def test_a_question_about_something_never_stored_finds_nothing(repo):
    repo.remember("The cache is flushed on deploy")
    assert found(repo, "which colour is the deploy button on mobile phones") == []


def test_a_note_with_every_word_is_a_result_whatever_its_weight(repo):
    repo.write("a.py", "def f(): pass")
    repo.remember("red cache " + "and much else besides " * 20, "f")
    repo.write("a.py", "")
    for number in range(15):
        repo.remember(f"red {number}")
        repo.remember(f"cache {number}")
    assert any(text.startswith("red cache") for text in found(repo, "red cache"))
    pages = [text for offset in range(0, 40, 10) for text in found(repo, "red cache", f"--offset={offset}")]
    assert sorted(pages) == sorted(found(repo, "red cache", "--limit=40"))


def test_common_words_in_a_large_store_still_find_the_right_note(repo, monkeypatch):
    monkeypatch.setattr(lexical, "MOST_SCORED", 0)
    rows = [{"text": "cache user zebra"}, *({"text": f"cache user {number}"} for number in range(300))]
    repo.write("batch", "\n".join(map(json.dumps, rows)))
    repo.json("remember", "--batch", "batch")
    assert found(repo, "user zebra cache")[0] == "cache user zebra"
    answer = repo.json("recall", "user cache")
    assert len(answer["results"]) == 10 and "only the newest" in answer["warnings"][0]


def test_prime_puts_the_code_being_changed_first_and_then_priority(repo):
    repo.write_files("#- a.py\ndef f():\n    return 1\n#- b.py\ndef g(): pass")
    repo.commit()
    repo.remember("on a", "f")
    repo.json("remember", "urgent", "--priority", "0")
    repo.remember("on b", "g")
    assert [note["text"] for note in repo.json("prime")["notes"]] == ["urgent", "on b", "on a"]
    repo.write("a.py", "def f():\n    return 2\n")
    assert [note["text"] for note in repo.json("prime")["notes"]] == ["on a", "urgent", "on b"]
    repo.commit()
    assert [note["text"] for note in repo.json("prime")["notes"]] == ["urgent", "on b", "on a"]


def test_only_an_anchor_that_could_be_anywhere_costs_a_scan(repo):
    body = "def total(items):\n    kept = [item for item in items if item.price]\n    return sum(kept) + {}\n"
    repo.write("a.py", body.format(1))
    repo.remember("cache", "total")

    def ask():
        time.sleep(0.05)  # A file younger than a tick of the clock is read again.
        repo.json("prime")
        with Request.open(repo.root) as request:
            (note,) = prime(request).notes
            assert recall(request, "cache").results[0].note == note
            return note.status, request.current.index.is_current

    assert ask() == ("fresh", False)
    repo.write("a.py", body.format(2))
    assert ask() == ("unverified", False)
    repo.remove("a.py")
    repo.write("b.py", body.format(1))
    assert ask() == ("moved", True)


def test_a_plain_word_names_a_function_unless_the_notes_use_it_as_prose(repo, monkeypatch):
    repo.write("a.py", "def flush(): pass")
    repo.remember("remark", "flush")
    repo.remember("We flush hourly")

    def is_named(query):
        return any(row["explain"]["via"] for row in repo.json("recall", query, "--explain")["results"])

    assert is_named("flush")
    monkeypatch.setattr(expansion, "MOST_MENTIONS", 0)
    assert not is_named("flush")
    assert all(is_named(marked) for marked in ("`flush`", "flush()", "the flush function"))


def test_no_fast_path_reads_a_whole_table_of_notes(repo, monkeypatch):
    repo.write("a.py", "def f(): pass")
    repo.remember("cache", "f")
    repo.anchor()
    plans = []
    rows = Database.rows

    def spy(database, sql, *parameters):
        if sql.startswith("SELECT"):
            plans.extend(step[3] for step in rows(database, f"EXPLAIN QUERY PLAN {sql}", *parameters))
        return rows(database, sql, *parameters)

    monkeypatch.setattr(Database, "rows", spy)
    with Request.open(repo.root) as request:
        assert recall(request, "cache").results and prime(request).notes and remember(request, [Draft("more")])
    assert any("notes_by_importance" in step for step in plans)
    assert [step for step in plans if step in ("SCAN notes", "SCAN operations", "SCAN links", "SCAN places")] == []
