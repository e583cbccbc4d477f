"""What `recall` and `why` quote from the docs and the comments, and how that follows the files."""

import json
import random

import apsw
import pytest

from myc.indexer.prose import freshness
from myc.memory.api import InputError, Repository
from myc.memory.service import passage_marks, passages
from myc.memory.service.request import Request

PROJECT = """
#- src/cart.py
class Cart:
    def get(self, name):
        return name

# Each line is rounded by itself, because the tax office checks invoices that way.
def line_total(item):
    return round(item.price, 2)

def ship(order):
    # Parcels wait a day, so that a second order can join them.
    return order
#- src/shelf.py
class Shelf:
    def get(self, name):
        return name
#- docs/design.md
# Design

## Currency

Amounts are stored as integer cents. Floats would drift in `line_total`.

## Lookup

Use `get` to look up a product.

## Baskets

`Cart.get` never raises.

## Layout

Stock is kept by src/shelf.py.
"""
CENTS = "why are amounts stored as cents"
TOKEN = "ghp_" + "aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY3zA5"


@pytest.fixture
def shop(repo):
    repo.write_files(PROJECT)
    repo.commit()
    return repo


def ask(repo, question, *options):
    return repo.json("recall", "--lexical", question, *options)["passages"]


def places(found):
    return [f"{each['path']}:{each['start']}-{each['end']}" for each in found]


def about(repo, target):
    return places(repo.json("why", target)["passages"])


def test_recall_quotes_a_section_apart_from_notes_and_stores_nothing(shop):
    answer = shop.json("recall", "--lexical", CENTS)

    assert answer["results"] == shop.json("notes")["notes"] == []
    assert places(answer["passages"]) == ["docs/design.md:3-5"]
    assert answer["passages"][0]["text"].startswith("## Currency\n\nAmounts")
    assert "docs/design.md:3-5  Design › Currency\n    > ## Currency" in shop.run("recall", "--lexical", CENTS).out


def test_a_comment_is_tied_to_the_definition_that_follows_it_or_holds_it(shop):
    assert [each["symbol"] for each in ask(shop, "why is each line rounded")] == ["line_total"]
    assert [each["symbol"] for each in ask(shop, "why do parcels wait")] == ["ship"]


@pytest.mark.parametrize("question", ["how do we deploy to kubernetes", "where are passwords stored", '" OR * ('])
def test_silence_when_nothing_fits(shop, question):
    assert ask(shop, question) == []


def test_a_budget_cuts_whole_passages_and_says_so(shop):
    answer = shop.json("recall", "--lexical", CENTS, "--budget", "100")
    assert answer["passages"] == []
    assert "docs/design.md:3-5" in answer["warnings"][0]


def test_changelogs_translations_and_copies_do_not_crowd_out_the_explanation(shop):
    entries = (f"## 1.{number}.0\n\nAmounts are stored as cents, part {number}.\n" for number in range(60))
    shop.write("CHANGELOG.md", "\n".join(entries))
    shop.write("docs/de/design.md", "# Cents\n\nAmounts stored as cents, sagt das Finanzamt.\n")
    shop.write("website/design.md", (shop.root / "docs/design.md").read_text())

    assert [each["kind"] for each in ask(shop, CENTS)] in (["docs"], ["docs", "changelog"])
    assert places(ask(shop, "was sagt das Finanzamt")) == ["docs/de/design.md:1-3"]


def test_what_is_not_the_projects_own_prose_is_left_out(repo):
    text = "Amounts are stored as cents.\n"
    for path in ("ignored.md", "excluded.md", "vendor/x/README.md", "requirements.txt", "LICENSE", ".myc/a.md"):
        repo.write(path, text)
    repo.write("api.md", f"<!-- This file is auto-generated. -->\n\n{text}")
    repo.write("table.txt", "amounts,stored,cents\n1,2,3\n")
    repo.write(".gitignore", "ignored.md\n")
    repo.write(".mycignore", "excluded.md\n")

    assert ask(repo, CENTS) == []


def test_secrets_are_masked_and_never_reach_the_index(repo):
    repo.write("README.md", f"# Releases\n\nThe release robot signs in with {TOKEN} each night.\n")
    repo.write("robot.py", f"# The release robot signs in with {TOKEN}, because it has no password.\n")

    assert ["[masked]" in each["text"] for each in ask(repo, "how does the release robot sign in")] == [True, True]
    assert not any(TOKEN[4:].encode() in file.read_bytes() for file in repo.root.glob(".myc/local/passages.db*"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_line_ends_and_encodings_read_alike(repo, encoding):
    repo.write("README.md", "# Café\r\n\r\nAmounts are stored as cents.\r\n".encode(encoding))
    assert ask(repo, CENTS)[0]["text"] == "# Café\n\nAmounts are stored as cents."


def test_a_page_that_cannot_be_read_is_named(repo):
    repo.write("README.md", "Amounts are stored as cents.".encode("utf-16-le"))
    assert "README.md was not searched" in repo.json("recall", "--lexical", CENTS)["warnings"][0]


def test_a_notebooks_comment_has_its_line(repo):
    cell = {"cell_type": "code", "source": ["# Amounts are stored as cents, because floats drift.\n", "x = 1"]}
    text = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4}, indent=1)
    repo.write("money.ipynb", text)
    assert "floats drift" in text.split("\n")[ask(repo, CENTS)[0]["start"] - 1]


def test_edits_new_files_and_new_ignore_rules_show_at_once(shop):
    ask(shop, CENTS)
    shop.write("docs/design.md", "# Design\n\nNothing yet.\n")
    assert ask(shop, CENTS) == []
    shop.write("docs/new/money.rst", "Amounts are stored as cents.\n")
    assert places(ask(shop, CENTS)) == ["docs/new/money.rst:1-1"]
    shop.write(".git/info/exclude", "money.rst\n")
    assert ask(shop, CENTS) == []


def test_in_a_large_tree_a_file_that_is_not_watched_is_still_never_quoted_stale(shop, monkeypatch):
    monkeypatch.setattr(freshness, "MOST_WATCHED", 0)
    while not watched(shop):
        ask(shop, "why do parcels wait")

    shop.write("src/cart.py", "\n# Parcels wait a week, because the van is slow.\n")
    assert [each["text"] for each in ask(shop, "why do parcels wait")] == [
        "# Parcels wait a week, because the van is slow."
    ]


def watched(repo):
    with Request.open(repo.root) as request:
        request.stores.passages.catch_up()
        return request.stores.passages.watch


def test_reading_is_bounded_and_goes_on_with_the_next_question(shop, monkeypatch):
    monkeypatch.setattr(passages, "READING_SECONDS", 0)
    answer = shop.json("recall", "--lexical", CENTS)

    assert places(answer["passages"]) == ["docs/design.md:3-5"]
    assert "2 files are not read yet" in answer["warnings"][0]
    assert shop.json("index", "--passages")["passages"] == 6


def test_an_updated_index_equals_a_rebuilt_one(repo):
    chance, words = random.Random(1), ["amounts", "cents", "because", "rounded", "tax", "parcels", "line"]

    def state():
        with Request.open(repo.root) as request:
            passages.read_all(request)
            return request.stores.passages.database.rows(
                "SELECT path, start, end, text, bm25(words) FROM words('cents OR tax')"
                " JOIN passages ON number = words.rowid JOIN files ON id = file ORDER BY path, start"
            )

    for _ in range(12):
        path = chance.choice(["a.md", "docs/b.rst", "c.py"])
        lines = (chance.choice(["# ", "", "\n"]) + " ".join(chance.choices(words, k=6)) for _ in range(5))
        repo.write(path, "\n".join(lines))
        if chance.random() < 0.2:
            repo.remove(path)
        updated = state()
    for file in repo.root.glob(".myc/local/passages.db*"):
        file.unlink()
    assert state() == updated != []


def test_a_passage_that_names_outdated_code_says_where_it_went(shop):
    assert ask(shop, CENTS)[0]["outdated"] == []
    shop.write("src/cart.py", (shop.root / "src/cart.py").read_text().replace("line_total", "subtotal"))

    for _ in range(2):
        (reference,) = ask(shop, CENTS)[0]["outdated"]
        assert (reference["text"], reference["now"]["symbol"]) == ("line_total", "subtotal")
    assert "outdated: line_total is now" in shop.run("recall", "--lexical", CENTS).out


def test_a_question_does_not_wait_for_the_first_index_of_a_large_tree(shop, monkeypatch):
    monkeypatch.setattr(passage_marks, "MOST_FILES_UNPREPARED", 1)
    assert "not checked for outdated code" in shop.json("recall", "--lexical", CENTS)["warnings"][0]
    shop.json("docs", "check")
    assert shop.json("recall", "--lexical", CENTS)["warnings"] == []


def test_why_has_the_comments_on_the_code_and_the_sections_that_name_it(shop):
    assert about(shop, "line_total") == ["src/cart.py:5-5", "docs/design.md:3-5"]
    assert about(shop, "src/cart.py:11") == ["src/cart.py:10-10"]


def test_a_common_name_needs_its_qualifier(shop):
    assert about(shop, "Cart.get") == ["docs/design.md:11-13"]
    # Only the section that names its file.
    assert about(shop, "Shelf.get") == about(shop, "src/shelf.py") == ["docs/design.md:15-17"]


def test_a_name_that_two_files_define_needs_its_module(shop):
    shop.write("src/refund.py", "def line_total(item):\n    return 0\n")
    shop.write("docs/refunds.md", "Nothing comes back from `refund.line_total`.\n")
    assert about(shop, "src/refund.py::line_total") == ["docs/refunds.md:1-1"]


def test_the_model_finds_what_the_words_alone_are_unsure_of(shop, model):
    question = "why not keep prices as floats or doubles or decimals"
    assert ask(shop, question) == []
    assert places(shop.json("recall", question)["passages"]) == ["docs/design.md:3-5"]
    assert shop.json("recall", "how do we deploy to kubernetes")["passages"] == []
    shop.remember("Do not keep prices as floats or doubles or decimals.")
    assert shop.json("recall", question)["passages"] == []


def test_a_section_becomes_a_note_on_the_code_that_it_names(shop):
    note = shop.json("remember", "--passage", "docs/design.md:3-5")

    assert note["text"].startswith("Currency: Amounts are stored")
    assert note["text"].endswith("would drift in `line_total`.\nSource: docs/design.md:3-5")
    assert [anchor["symbol"] for anchor in note["anchors"]] == ["line_total"]
    assert shop.json("remember", "--passage", "docs/design.md:5")["merged"]


def test_a_comment_becomes_a_note_on_its_definition(shop):
    note = shop.json("-C", str(shop.root / "src"), "remember", "--passage", "cart.py:10")

    assert note["text"] == "Parcels wait a day, so that a second order can join them.\nSource: src/cart.py:10-10"
    assert [anchor["symbol"] for anchor in note["anchors"]] == ["ship"]


def test_a_note_may_have_its_own_words_and_anchors_and_come_in_a_batch(shop):
    shop.write("batch", json.dumps({"passage": "docs/design.md:15-17"}))
    (from_batch,) = shop.json("remember", "--batch", "batch")["notes"]
    own = shop.json("remember", "Cents only.", "--passage", "docs/design.md:3-5", "--anchor", "ship")

    assert [anchor["path"] for anchor in from_batch["anchors"]] == ["src/shelf.py"]
    assert (own["text"], own["anchors"][0]["symbol"]) == ("Cents only.\nSource: docs/design.md:3-5", "ship")


def test_a_passage_that_names_no_code_is_its_notes_anchor(shop):
    note = shop.json("remember", "--passage", "docs/design.md:7-9")
    assert [anchor["path"] for anchor in note["anchors"]] == ["docs/design.md"]
    assert "names no code" in note["warnings"][0]


def test_only_a_passage_can_be_remembered_and_its_secrets_stay_behind(shop):
    shop.write(".gitignore", "private.md\n")
    shop.write("private.md", "Salaries are high.\n")
    shop.write("robot.md", f"The robot calls `line_total` with {TOKEN}.\n")

    assert shop.error("remember", "--passage", "private.md:1")["code"] == "no_passage"
    assert shop.error("remember", "--passage", "src/cart.py:1-2")["code"] == "no_passage"
    assert shop.error("remember", "--passage", "docs/design.md")["code"] == "ambiguous_passage"
    assert TOKEN not in json.dumps(shop.json("remember", "--passage", "robot.md"))


@pytest.fixture
def checks(monkeypatch):
    """Grows by one for each check of some pages."""
    made, check = [], passage_marks.Verdicts.check
    monkeypatch.setattr(passage_marks.Verdicts, "check", lambda *given: made.append(1) or check(*given))
    return made


def settle(repo):
    while not watched(repo):
        pass


def rename(repo):
    repo.write("src/cart.py", (repo.root / "src/cart.py").read_text().replace("line_total", "subtotal"))
    repo.commit()


def test_a_page_is_checked_again_only_for_a_word_that_the_code_has_lost(shop, checks):
    settle(shop)
    ask(shop, CENTS)
    shop.write("src/shelf.py", "class Shelf:\n    pass\n")
    shop.commit()
    ask(shop, CENTS)
    assert len(checks) == 1

    shop.remove("src/cart.py")
    shop.commit()
    assert [each["status"] for each in ask(shop, CENTS)[0]["outdated"]] == ["gone"]


def test_a_page_is_checked_again_by_a_new_checker(shop, checks, monkeypatch):
    settle(shop)
    ask(shop, CENTS)
    monkeypatch.setattr(passage_marks, "code_digests", lambda: {"answers": "new"})
    ask(shop, CENTS)
    assert len(checks) == 2


def test_a_partial_verdict_keeps_its_warning_until_the_docs_are_checked(shop, checks, monkeypatch):
    monkeypatch.setattr("myc.memory.service.docs_history.MOST_COMMITS_FOR_A_PASSAGE", 1)
    rename(shop)
    shop.write("src/other.py", "x = 1\n")
    shop.commit()
    settle(shop)
    for _ in range(2):
        assert "commits only" in shop.json("recall", "--lexical", CENTS)["warnings"][0]
    assert len(checks) == 1

    shop.json("docs", "check")
    answer = shop.json("recall", "--lexical", CENTS)
    assert answer["passages"][0]["outdated"] and not answer["warnings"]


def test_a_verdict_does_not_outlive_the_end_of_a_shallow_history(shop):
    rename(shop)
    shop.write(".git/shallow", shop.git("rev-parse", "HEAD").strip() + "\n")
    settle(shop)
    answer = shop.json("recall", "--lexical", CENTS)
    assert not answer["passages"][0]["outdated"] and "shallow" in answer["warnings"][0]
    (shop.root / ".git/shallow").unlink()
    assert ask(shop, CENTS)[0]["outdated"]


def test_the_first_why_reads_only_the_files_that_may_speak_of_its_code(shop, monkeypatch):
    monkeypatch.setattr("myc.indexer.prose.index._FEW_FILES", 0)
    shop.write("README.md", "Gifts are wrapped in paper.\n")

    assert about(shop, "line_total") == ["src/cart.py:5-5", "docs/design.md:3-5"]
    with Request.open(shop.root) as request:
        assert request.stores.passages.database.value("SELECT count(*) FROM files") == 2
    assert places(ask(shop, "how are gifts wrapped")) == ["README.md:1-1"]


def test_a_decision_record_is_found_by_its_subject_and_says_if_it_no_longer_holds(repo):
    repo.write("docs/adr/1.md", "# Use Postgres\n\nStatus: superseded\n\nIt has transactions.\n")
    assert "[decision record, no longer in force]" in repo.run("recall", "--lexical", "why did we choose postgres").out


def test_silence_in_a_sparse_checkout_says_what_was_not_searched(shop):
    shop.git("sparse-checkout", "set", "src")
    while not watched(shop):
        ask(shop, CENTS)
    assert "1 file outside the sparse checkout" in shop.json("recall", "--lexical", CENTS)["warnings"][0]


def test_without_git_and_with_a_name_that_is_not_utf8(folder):
    folder.write("caf\udce9.md", "Amounts are stored as cents in `total`.\n")
    assert places(ask(folder, CENTS)) == ["caf\udce9.md:1-1"]


def test_near_some_code_no_words_are_needed(shop):
    assert places(ask(shop, "", "--near", "ship")) == ["src/cart.py:10-10"]


def test_a_secret_in_a_heading_is_masked(repo):
    repo.write("README.md", f"# Token {TOKEN}\n\n## Rotation\n\nRotate the quokka quarterly.\n")
    assert ask(repo, "quokka")[0]["headings"] == ["Token [masked]", "Rotation"]
    assert not any(TOKEN[4:].encode() in file.read_bytes() for file in repo.root.glob(".myc/local/passages.db*"))


def test_a_comment_that_ends_a_function_is_its_own_and_a_shebang_is_no_comment(repo):
    repo.write("a.py", "def d():\n    x = 1\n    # Never in parallel, it deadlocks the printer.\ndef e():\n    pass\n")
    repo.write("s.sh", "#!/bin/sh\n# Sleep first, because the badger is slow.\nsleep 1\n")
    assert ask(repo, "deadlocks printer")[0]["symbol"] == "d"
    assert places(ask(repo, "badger")) == ["s.sh:2-2"]


def test_a_question_does_not_wait_for_another_reader_of_the_docs(shop, monkeypatch):
    monkeypatch.setattr("myc.indexer.prose.index.PATIENCE_SECONDS", 0)
    shop.remember("Parcels wait for the van.")
    settle(shop)
    shop.write("docs/design.md", "# Parcels\n\nThey no longer wait.\n")
    writer = apsw.Connection(str(shop.root / ".myc/local/passages.db"))
    writer.execute("BEGIN IMMEDIATE")

    answer = shop.json("recall", "--lexical", "parcels wait")
    assert answer["results"] and places(answer["passages"]) == ["src/cart.py:10-10"]
    assert "Another process" in answer["warnings"][0]
    assert ask(shop, CENTS) == []
    writer.close()


def test_a_new_comment_is_found_at_once_among_many_files_or_the_silence_says_why(shop, monkeypatch):
    for number in range(600):
        shop.write(f"src/m{number}.py", "")
    settle(shop)
    shop.write("src/m99.py", "# Gifts are wrapped, because people like that.\n")
    assert places(ask(shop, "gifts")) == ["src/m99.py:1-1"]

    monkeypatch.setattr(freshness, "MOST_WATCHED", 0)
    shop.write("src/m99.py", "")
    settle(shop)
    assert "may not be read yet" in shop.json("recall", "--lexical", "ribbons")["warnings"][0]


def test_an_outdated_passage_is_not_copied_into_a_note(shop):
    rename(shop)
    refusal = shop.error("remember", "--passage", "docs/design.md:3-5")
    assert refusal["code"] == "outdated_passage" and "line_total is now subtotal" in refusal["message"]

    note = shop.json("remember", "Cents only.", "--passage", "docs/design.md:3-5")
    assert [anchor["symbol"] for anchor in note["anchors"]] == ["subtotal"]
    assert "is outdated" in note["warnings"][0]


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        ("a.rst", "Queues\n======\n\nJobs wait.\n", "Queues: Jobs wait."),
        ("a.adoc", "== Why queues?\n\nJobs wait.\n", "Why queues? Jobs wait."),
        ("a.md", "## Queues\n\n- Jobs wait.\n", "Queues:\n- Jobs wait."),
        ("adr/1.md", "# Queues\n\n## Context\n\nJobs wait.\n", "Queues, Context: Jobs wait."),
    ],
)
def test_a_note_has_its_passages_title_without_markup(repo, path, text, words):
    repo.write(path, text)
    assert repo.json("remember", "--passage", path)["text"].startswith(f"{words}\nSource: ")


def test_a_note_stands_for_its_passage_until_that_changes(repo):
    repo.write("README.md", "## Caching\n\nPrices are cached for five minutes.\n")
    repo.json("remember", "--passage", "README.md")
    assert ask(repo, "cached prices") == repo.json("recall", "--lexical", "source")["results"] == []
    assert repo.run("prime").out.count("README.md:1-3") == 1

    repo.write("README.md", "## Caching\n\nPrices are cached for nine minutes.\n")
    assert places(ask(repo, "cached prices")) == ["README.md:1-3"]


def test_the_api_refuses_what_is_not_text(shop):
    with pytest.raises(InputError):
        Repository(shop.root).passages(None)
    with pytest.raises(InputError):
        Repository(shop.root).remember(passage=3)
