"""Which passages a short question gets in a small project."""

import pytest

PROJECT = """
#- README.md
# Shop

## Caching

Prices are cached for five minutes.

## Retries

We retry uploads three times with exponential backoff.

## Authentication

Customers get a magic link, and it was renewed last week.
#- docs/adr/0001-sqlite.md
# 1. Use SQLite

Date: 2024-03-01

## Status

Accepted

## Context

There is one box, and no operator.

## Decision

One file holds everything.
#- cart.py
# Amounts are integer cents, because floats drift.
CENTS = 100
"""


@pytest.fixture
def shop(repo):
    repo.write_files(PROJECT)
    return repo


def starts(repo, question, *options):
    found = repo.json("recall", "--lexical", question, *options)["passages"]
    return [f"{each['path']}:{each['start']}{' weak' * each['weak']}" for each in found]


def test_a_short_question_finds_the_section_on_its_subject(shop):
    expected = {
        "retry policy": ["README.md:7"],
        "how long is the cache": ["README.md:3"],
        "what happens when an upload fails": ["README.md:7"],
        "why not use floats for prices": ["cart.py:1"],
        "cache expiry": ["README.md:3 weak"],
        "how does auth work": ["README.md:11 weak"],
        "what is the price of bitcoin": [],
        "three little pigs": [],
        "who won the world cup last week": [],
        "how do I upload a video to youtube": [],
        "where is the nearest coffee shop": [],
        "what is the": [],
    }
    assert {question: starts(shop, question) for question in expected} == expected
    assert "Caching  [weak match]" in shop.run("recall", "--lexical", "cache expiry").out


def test_a_weak_passage_does_not_follow_a_note_that_answers(shop):
    shop.remember("Cache expiry is set by the proxy.")
    assert starts(shop, "cache expiry") == []


def test_a_records_status_and_date_are_quoted_only_if_asked_for(shop):
    assert sorted(starts(shop, "why sqlite")) == ["docs/adr/0001-sqlite.md:13", "docs/adr/0001-sqlite.md:9"]
    assert starts(shop, "sqlite status")[0] == "docs/adr/0001-sqlite.md:5"


def test_a_near_copy_is_quoted_once_but_a_short_contradiction_is_not_hidden(repo):
    text = "# Testing\n\n" + " ".join(f"step{number}" for number in range(50))
    repo.write("a.md", f"{text} at once.\n\n# Ports\n\nThe server listens for its clients on port 80.\n")
    repo.write("b.md", f"{text} in turn.\n\n# Ports\n\nThe server listens for its clients on port 81.\n")
    assert (len(starts(repo, "testing")), len(starts(repo, "server port"))) == (1, 2)


def test_limit_and_explain_apply_to_passages(shop):
    assert len(starts(shop, "sqlite", "--limit", "1")) == 1
    (explained,) = shop.json("recall", "--lexical", "retry policy", "--explain")["explain_passages"]
    assert (explained["held"], explained["missing"], explained["quoted_for"]) == (["retry"], ["policy"], "subject")
    assert "not quoted: evidence" in shop.run("recall", "--lexical", "three little pigs", "--explain").out
