"""Weak matches, related words, the offer of the model, and passages beside the notes."""

import json

import pytest

from myc.memory.api import Repository, Result

NOTES = [
    "Uploads are retried three times, with a pause that doubles",
    "Prices are kept in whole cents to avoid floating point drift",
    "The login cookie expires after thirty minutes of inactivity",
]
WEAK = "which cookie banner does marketing want?"


@pytest.fixture
def noted(repo):
    repo.write("batch", "\n".join(json.dumps({"text": text}) for text in NOTES))
    repo.json("remember", "--batch", "batch")
    return repo


def recalled(repo, *arguments):
    return [(row["text"], row["weak"]) for row in repo.json("recall", *arguments)["results"]]


def test_a_match_is_sure_or_weak_or_none(noted):
    assert recalled(noted, "when does the cookie expire?") == [(NOTES[2], False)]
    assert recalled(noted, WEAK) == [(NOTES[2], True)]
    assert recalled(noted, "cookie banner") == [(NOTES[2], True)]
    assert recalled(noted, "where do we order lunch?") == []
    shown = noted.run("recall", WEAK).out
    assert "[weak match] The login" in shown and "Only weak matches" in shown
    assert "weak" not in noted.run("recall", "cookie").out


def test_a_name_that_no_note_has_makes_a_match_weak(noted):
    assert recalled(noted, "are uploads retried by idle workers?") == [(NOTES[0], False)]
    assert recalled(noted, "are uploads retried by Celery workers?") == [(NOTES[0], True)]
    assert recalled(noted, "ARE UPLOADS RETRIED BY IDLE WORKERS?") == [(NOTES[0], False)]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Drafts are deleted nightly", "removal"),
        ("Drafts are deleted nightly", "removing"),
        ("The config is read once", "configuration"),
        ("The configuration is read once", "config"),
        ("It was built by hand", "build"),
        ("Users sign in by mail", "login"),
    ],
)
def test_a_related_word_alone_is_a_weak_match(noted, text, query):
    noted.remember(text)
    assert (text, True) in recalled(noted, query)


def test_the_word_itself_beats_a_related_one(repo):
    for text in ("Drafts are removed nightly", "Drafts are deleted nightly", "Drafts are printed nightly"):
        repo.remember(text)
    assert [text.split()[2] for text, _ in recalled(repo, "remove drafts")] == ["removed", "deleted", "printed"]


def test_a_weak_match_brings_no_linked_note(noted):
    (cookie,) = noted.json("recall", "cookie")["results"]
    noted.json("link", cookie["id"], noted.remember("remark")["id"])
    assert recalled(noted, "cookie") == [(NOTES[2], False), ("remark", False)]
    assert recalled(noted, WEAK) == [(NOTES[2], True)]


def test_a_filter_finds_a_note_that_a_better_one_would_crowd_out(noted):
    noted.json("remember", "Nobody may read the cookie", "--kind", "decision")
    assert [text for text, _ in recalled(noted, "login cookie", "--kind", "decision")] == ["Nobody may read the cookie"]


def test_a_result_of_the_api_says_whether_it_is_weak_and_keeps_its_three_fields(noted):
    repository = Repository(noted.root)
    (weak,), (sure,) = repository.recall(WEAK), repository.recall("cookie")
    note, score, explanation = weak
    assert weak.weak and not sure.weak and Result(note, score, explanation).weak and not Result(note, score, {}).weak


def test_the_model_is_offered_once_where_it_might_have_helped(repo):
    def offers(*arguments):
        return "myc models fetch" in repo.run("recall", *arguments).out

    assert not offers("cookie")
    repo.remember(NOTES[2])
    assert not (offers("cookie") or offers(WEAK, "--lexical") or offers("где купить хлеб"))
    Repository(repo.root).recall(WEAK)
    assert offers(WEAK) and not offers(WEAK) and not offers("zebra")


def test_passages_follow_the_notes_in_what_they_leave_of_the_budget(repo):
    repo.write("docs/cookies.md", "# Cookies\n\nThe login cookie is signed, because browsers may change it.\n")
    assert repo.run("recall", "login cookie", "--lexical").out.startswith("No note matches.")
    repo.remember(NOTES[2])
    answer, shown = repo.json("recall", "login cookie"), repo.run("recall", "login cookie").out
    assert [row["text"] for row in answer["results"]] == [NOTES[2]]
    assert [passage["path"] for passage in answer["passages"]] == ["docs/cookies.md"]
    assert shown.index(NOTES[2]) < shown.index("docs and comments") < shown.index("is signed")
    cut = repo.run("recall", "login cookie", "--budget", "120").out
    assert NOTES[2] in cut and "is signed" not in cut and "1 passage left out" in cut
    tight = repo.json("recall", "login cookie", "--budget", str(len(json.dumps(answer["results"])) + 20))
    assert tight["results"] and not tight["passages"] and "1 passage left out" in tight["warnings"][0]
    for narrowed in (["--kind", "note"], ["--offset", "1"]):
        assert repo.json("recall", "login cookie", *narrowed)["passages"] == []


def test_the_model_is_not_offered_with_a_good_passage_nor_again_after_a_purge(repo):
    def offers(question):
        return "myc models fetch" in repo.run("recall", question).out

    repo.write("README.md", "# Flags\n\nA flag can be marked as required.\n")
    question = "mandatory flag in subcommands"
    Repository(repo.root).passages(question)
    assert not offers("required flags") and offers(question)
    repo.json("purge", repo.remember("remark")["id"])
    assert not offers(question)


def test_an_everyday_word_a_stop_word_or_a_keyword_alone_is_no_match(repo):
    repo.write("login.py", "def check(given):\n    return given\n")
    repo.json("remember", "Keep this constant time, as the auditor is strict", "--anchor", "check")
    for question in ("what time is the football match", "how do I keep my cat happy", "what is the", "def"):
        assert recalled(repo, question) == []
    assert recalled(repo, "time") and recalled(repo, "auditor complaints")


def test_stop_words_have_no_meaning_for_the_model_to_find(noted, model):
    assert recalled(noted, "what is the") == []
