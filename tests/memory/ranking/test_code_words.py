"""A note is found by the words of the code that it is anchored to."""

import pytest

CODE = """
#- billing/invoices.py
def addSurcharge(order):
    # Couriers cost more on islands.
    return order.total + tariff("weekend")

def other():
    return "zebra"
"""
TEXT = "Finance agreed to this"


@pytest.fixture
def note(repo):
    repo.write_files(CODE)
    return repo.remember(TEXT, "addSurcharge")


def found(repo, query):
    return [row["text"] for row in repo.json("recall", query)["results"]]


def test_by_its_path_symbol_names_comments_and_strings_and_not_by_the_rest_of_the_file(repo, note):
    for query in ("billing", "invoice", "surcharges", "tariff", "island couriers", "weekend"):
        assert found(repo, query) == [TEXT], query
    assert found(repo, "zebra") == []
    assert "in its code: island, couriers" in repo.run("recall", "island couriers").out


def test_its_own_words_count_for_more(repo, note):
    repo.remember("The tariff rose in spring, and is reviewed each year")
    assert found(repo, "tariff")[1] == TEXT


def test_the_words_follow_the_anchors(repo, note):
    anchor = note["anchors"][0]["id"]
    repo.write("billing/invoices.py", (repo.root / "billing/invoices.py").read_text().replace("weekend", "holiday"))
    repo.json("anchor", "confirm", anchor)
    assert (found(repo, "holiday"), found(repo, "weekend")) == ([TEXT], [])
    repo.json("anchor", "add", note["id"], "other")
    repo.json("update", note["id"], "--priority", "1")
    assert found(repo, "zebra") == found(repo, "holiday") == [TEXT]
    repo.json("anchor", "rm", anchor)
    assert (found(repo, "zebra"), found(repo, "holiday")) == ([TEXT], [])
    repo.json("retract", note["id"])
    assert found(repo, "zebra") == []
    repo.json("restore", note["id"])
    assert found(repo, "zebra") == [TEXT]


def test_a_purge_leaves_none_of_them(repo, note):
    assert found(repo, "weekend") == [TEXT]
    repo.json("purge", note["id"])
    assert found(repo, "weekend") == []
    assert not any(b"weekend" in file.read_bytes() for file in repo.root.glob(".myc/local/notes.db*"))


def test_a_folder_lends_its_name(repo, note):
    repo.remember("Ask Dana first", "billing/")
    assert "Ask Dana first" in found(repo, "billing") and found(repo, "tariff") == [TEXT]
