import re
from collections import Counter
from datetime import UTC, datetime

import pytest

from myc.corpora.ranking import recalling, scoring, scratch
from myc.corpora.ranking.corpus import ANSWERABLE, UNANSWERABLE, CorpusNote, Query, read_notes, read_queries
from myc.corpora.ranking.docstrings import first_sentence, without_docstrings
from myc.memory.service import notes
from myc.memory.service.request import Request

NOTES = {note.id: note for note in read_notes()}
QUERIES = read_queries()


def test_the_corpus_is_large_enough_and_repeats_nothing():
    assert len(read_notes()) == len(NOTES) == len({note.text for note in NOTES.values()}) >= 300
    assert len(QUERIES) == len({query.id for query in QUERIES}) == len({query.text for query in QUERIES})
    assert sum(bool(query.relevant) for query in QUERIES) >= 100
    assert sum(not query.relevant for query in QUERIES) >= 30


def test_notes_are_well_formed():
    for note in NOTES.values():
        assert note.kind in ("note", "decision") and 0 <= note.priority <= 4 and note.age_days >= 0, note
        assert set(note.links) <= NOTES.keys() - {note.id}, note
        assert all(re.fullmatch(r"flask/[\w/]+\.py(::[\w.]+|:\d+-\d+)?", anchor) for anchor in note.anchors), note


def test_labels_name_notes_that_exist():
    for query in QUERIES:
        assert set(query.relevant) <= NOTES.keys(), query
        assert query.type in (ANSWERABLE if query.relevant else UNANSWERABLE), query


def test_the_held_back_part_has_the_mix_of_the_tuning_part():
    tuning, held_back = (Counter(query.type for query in read_queries(part)) for part in ("tuning", "held-back"))
    assert tuning == held_back + held_back and tuning.keys() == {*ANSWERABLE, *UNANSWERABLE}


def test_a_question_about_a_function_shares_no_telling_word_with_its_answer():
    def words(text):
        return set(re.findall("[a-z]+", text.lower())) - {"any", "in", "is", "to"}

    for query in QUERIES:
        if query.type == "code":
            for note in map(NOTES.get, query.relevant):
                assert not words(query.text) & words(note.text), query
                function = re.split("[:.]", note.anchors[0])[-1]
                assert (function in re.findall(r"\w+", query.text)) == (query.via == "own"), query


def outcome(type, relevant, found):
    return scoring.Outcome(Query("q-1", type, "", list(relevant)), list(found))


@pytest.mark.parametrize(
    ("relevant", "found", "score"),
    [("a", "ab", 1), ("cb", "abc", 0.5), ("a", "", 0), ("j", "abcdefghijk", 0.1), ("k", "abcdefghijk", 0)],
)
def test_only_the_first_right_answer_in_the_top_ten_counts(relevant, found, score):
    assert outcome("keyword", relevant, found).score == score


def test_silence_is_scored_apart_from_ranks():
    outcomes = [outcome("keyword", "a", "a"), outcome("keyword", "a", "ba"), outcome("code", "a", "")]
    outcomes += [outcome("unstored", "", ""), outcome("unstored", "", "a")]
    assert scoring.mean_reciprocal_ranks(outcomes) == {"keyword": (2, 0.75), "code": (1, 0), "all": (3, 0.5)}
    assert scoring.silences(outcomes) == {"unstored": (2, 0.5), "all": (2, 0.5)}
    assert scoring.misses(outcomes) == [outcomes[1], outcomes[2], outcomes[4]]
    assert scoring.silences(outcomes[:3]) == {}


@pytest.mark.parametrize(
    ("docstring", "sentence"),
    [
        ("Add up the\n    prices. Then round.", "Add up the prices"),
        ("Add up the :func:`prices <shop.price>`.", "Add up the prices"),
        ("Add up the prices\n\nThen round.", "Add up the prices"),
        ("Add a fee, e.g. for :class:`~shop.Cart`.", "Add a fee, e.g. for shop.Cart"),
        ("Add up the prices\n:param items: what was bought", "Add up the prices"),
    ],
)
def test_first_sentence(docstring, sentence):
    assert first_sentence(docstring) == sentence


def test_docstrings_become_queries_and_leave_the_code():
    source = '''"""A shop."""
class Cart:
    """Holds what was bought."""
    async def total(self):
        """Add up the prices.

        Tax is extra."""  # Kept.
        return "kept"
    size = 0
    "How many items."
if True:
    def café(): "Add up the prices."
def old(): "Deprecated."
'''
    tree, queries = without_docstrings({"shop.py": source.encode(), "broken.py": b"def (", "shop.js": b"f()"})
    assert list(tree) == ["shop.py"]
    assert tree["shop.py"].decode().splitlines() == [
        *("...", "class Cart:", "    ...", "    async def total(self):", "        ...  # Kept."),
        *('        return "kept"', "    size = 0", "    ...", "if True:", "    def café(): ...", "def old(): ..."),
    ]
    assert [(query.text, query.relevant) for query in queries] == [
        ("Add up the prices", ["shop.py::Cart.total", "shop.py::café"])
    ]


SHOP = {"shop.py": b'def total(items):\n    """Add up the prices of the items."""\n    return sum(items)\n'}
SHOP_NOTES = [
    CorpusNote("cents", "Prices are whole cents.", ["shop.py::total"], "decision", 0, 3, ["money"], ["tax"]),
    CorpusNote("tax", "Tax is rounded once.", [], "note", 3, 400, [], []),
]


def test_notes_are_stored_oldest_first_with_all_that_ranks_them(repo):
    repo.write("shop.py", SHOP["shop.py"])
    with Request.open(repo.root) as request:
        names = recalling.store(request, SHOP_NOTES)
        tax, cents = notes.listed(request).rows
    assert names == {tax.id: "tax", cents.id: "cents"}
    assert (cents.kind, cents.priority, list(cents.tags), cents.status) == ("decision", 0, ["money"], "fresh")
    assert (datetime.now(UTC) - datetime.fromisoformat(tax.created)).days == 400
    assert tax.id in repo.run("show", cents.id, "--json").out


@pytest.fixture
def small_corpus(monkeypatch):
    queries = [Query("keyword-1", "keyword", "whole cents", ["cents"]), Query("off-1", "off_topic", "penguins", [])]
    queries.append(Query("code-1", "code", "shop.py::total", ["absent"]))
    monkeypatch.setattr(scratch, "flask_sources", lambda cache: SHOP)
    monkeypatch.setattr("myc.corpora.ranking.corpus.read_notes", lambda: SHOP_NOTES)
    monkeypatch.setattr("myc.corpora.ranking.corpus.read_queries", lambda part: queries)


def test_eval_ranking_reports_every_system_and_leaves_the_repository_alone(repo, small_corpus, model):
    answer = repo.json("eval", "ranking", "--misses")
    assert list(answer["mrr"]) == list(answer["returned_nothing"]) == list(recalling.SYSTEMS)
    assert answer["mrr"]["expansion"]["all"] == {"queries": 2, "score": 0.5}
    assert answer["returned_nothing"]["expansion"]["all"] == {"queries": 1, "score": 1}
    assert [miss["id"] for miss in answer["misses"]] == ["code-1"]
    text = repo.run("eval", "ranking", "--misses").out
    assert "+ expansion" in text and "code-1 (not found)" in text
    assert not (repo.root / ".myc").exists()


def test_eval_search_finds_a_function_in_a_folder(repo, model):
    repo.write("shop.py", SHOP["shop.py"])
    repo.write("broken.py", "def (")
    answer = repo.json("eval", "search", ".")
    assert [answer["mrr"][system]["all"]["score"] for system in ("lexical", "hybrid")] == [1, 1]
    assert "Left out 1 source file" in answer["warnings"][0]
    assert not (repo.root / ".myc").exists()


@pytest.mark.parametrize("name", ["ranking", "search"])
def test_a_missing_model_is_an_error_and_no_lexical_score(repo, small_corpus, name):
    assert "myc models fetch" in repo.error("eval", name)["message"]


def test_eval_search_needs_docstrings(repo):
    repo.write("shop.py", "def total(): pass")
    assert repo.error("eval", "search", ".")["code"] == "no_cases"
    assert repo.error("eval", "search", "absent")["code"] == "no_such_folder"
