"""What `prime` says while there are no notes."""

import json

import pytest

from myc.memory.service import orienting

PROJECT = """
#- README.md
# Shop

[![Build](https://example.com/badge.svg)](https://example.com)

Shop adds up carts for **small** stores.
#- AGENTS.md
Always run the linter.
#- docs/adr/0001-cents.md
We store cents.
#- docs/guide.md
Add items.
#- src/money.py
def cents(amount):
    return amount
#- src/cart.py
from money import cents

def total(items):
    return cents(items)
#- tests/test_cart.py
def test_total():
    pass
"""


@pytest.fixture
def shop(repo):
    repo.write_files(PROJECT)
    repo.commit()
    return repo


def test_the_orientation_gives_way_to_the_first_note(shop):
    assert shop.json("prime")["orientation"][1:-1] == [
        "- About: Shop adds up carts for small stores. (README.md)",
        "- Code: 3 files (python 3). Mostly in src/. Tests in tests/.",
        "- Docs: README.md, docs/ (1 page)",
        "- Decision records: docs/adr/ (1 page)",
        "- Most used: src/money.py",
    ]
    shop.remember("Round per line.")
    assert shop.json("prime")["orientation"] == []


@pytest.mark.parametrize("budget", [100, 200, 600])
def test_it_keeps_to_the_budget_and_says_what_was_cut(shop, budget):
    text = shop.run("prime", "--budget", str(budget)).out
    assert len(text.encode()) <= budget
    assert "myc recall" in text
    assert "Most used" in text or "over budget" in text


@pytest.mark.parametrize("instructions", ["See @README.md", "Shop adds up carts\nfor small stores."])
def test_what_the_host_loads_is_not_repeated(shop, instructions):
    shop.write("CLAUDE.md", instructions)
    text = shop.run("prime").out
    assert not any(loaded in text for loaded in ("small stores", "linter", "CLAUDE.md", "AGENTS.md"))


def test_a_large_project_is_not_indexed_for_it_but_a_map_is_used(shop, monkeypatch):
    monkeypatch.setattr(orienting, "MOST_INDEXED_FILES", 1)
    monkeypatch.setattr(orienting, "_LARGE_GIT_INDEX", 1)

    assert "Most used" not in shop.run("prime").out
    assert shop.json("index")["parsed"] == 3
    shop.json("map")
    assert "- Most used: src/money.py" in shop.run("prime").out


def test_a_session_starts_with_it(shop):
    shop.json("init")
    payload = json.dumps({"session_id": "s", "cwd": str(shop.root)})
    assert "docs/adr/" in shop.spawn("hook", "session-start", stdin=payload.encode()).out


@pytest.mark.parametrize(
    ("readme", "about"),
    [
        ("# Shop\n\n## Cache\n\nPrices are cached for nine minutes.\n", None),
        ("## Cache\n\nPrices are cached for nine minutes.\n", None),
        ("## Shop\n\nA cart for .NET stores.\n\n### Cache\n", "A cart for .NET stores."),
        ("# Shop\n\n## Overview\n\nIt adds up carts.\n", "It adds up carts."),
        ('# Shop\n\n> "Shop" adds up\n> your carts.\n', '"Shop" adds up your carts.'),
    ],
)
def test_only_an_introduction_says_what_the_project_is_about(repo, readme, about):
    repo.write("README.md", readme)
    said = [line for line in repo.json("prime")["orientation"] if "About" in line]
    assert said == ([f"- About: {about} (README.md)"] if about else [])


def test_the_root_counts_as_a_place_of_code(repo):
    for path in ("a.go", "b.go", "doc/c.go"):
        repo.write(path, "package a\n")
    assert "Mostly in the root, doc/." in repo.run("prime").out


def test_an_empty_repository_is_told_how_to_begin(repo):
    assert "To begin" in repo.run("prime").out
