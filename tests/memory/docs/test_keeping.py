"""What one check keeps for the next must never change an answer."""

import pytest

from myc.memory.docs import checking, commit_store, word_index
from myc.memory.docs.memo import commits_read
from myc.memory.docs.today import Today
from myc.memory.docs.words import text_of
from myc.memory.service import docs
from myc.memory.service.request import Request
from myc.workspace.text import decode


def holders(repo, word, texts=None):
    with Request.open(repo.root) as request:
        return Today(request.current.index.current(), request.stores.docs, texts).holders(word)


@pytest.mark.parametrize("most_changed", [0, 100])
def test_the_stored_words_follow_the_files(repo, monkeypatch, most_changed):
    monkeypatch.setattr(word_index, "MOST_CHANGED", most_changed)
    for name in ("edited.ini", "deleted.ini", "ignored.ini", "kept.ini", "README.md"):
        repo.write(name, "tax_rate = 1\n")
    assert holders(repo, "tax_rate") == ["deleted.ini", "edited.ini", "ignored.ini", "kept.ini"]

    repo.write("edited.ini", "vat_rate = 1\n")
    repo.write("added.ini", "tax_rate = 2\n")
    repo.write(".gitignore", "ignored.ini\n")
    (repo.root / "deleted.ini").unlink()

    assert holders(repo, "tax_rate") == ["added.ini", "kept.ini"]
    assert holders(repo, "vat_rate") == ["edited.ini"]


def test_staged_text_is_never_stored_as_a_files_words(repo):
    repo.write("a.ini", "on_disk = 1\n")
    repo.write("b.ini", "on_disk = 1\n")

    assert holders(repo, "on_disk", {"a.ini": "staged = 1\n", "b.ini": None}) == []
    assert holders(repo, "on_disk") == ["a.ini", "b.ini"]
    assert holders(repo, "staged") == []


def test_an_interrupted_check_goes_on_where_it_stopped_and_holds_no_lock_meanwhile(repo, monkeypatch):
    monkeypatch.setattr(commit_store, "_STEPS_AT_ONCE", 1)
    monkeypatch.setattr(checking, "_PAGES_AT_ONCE", 1)
    repo.write("a.md", "Call `cart_total`.\n")
    repo.write("b.md", "Call `cart_total` too.\n")
    for name in ("cart_total", "cart_sum", "basket_sum"):
        repo.write("cart.py", f"def {name}(items):\n    return sum(item.price for item in items)\n")
        repo.commit()

    def check(stop_at=None):
        totals = {}

        def progress(doing, noun):
            def report(done, total):
                assert not request.stores.docs.in_transaction
                totals[noun] = total
                if (noun, done) == stop_at:
                    raise KeyboardInterrupt

            return report

        with Request.open(repo.root) as request:
            try:
                return totals, docs.check(request, progress=progress).references
            except KeyboardInterrupt:
                return totals, commits_read(request.stores.docs)

    assert check(("commit", 1)) == ({"commit": 2}, 1)
    assert check(("page", 1)) == ({"commit": 1, "page": 2}, 2)
    totals, references = check()
    assert totals["page"] == 1 and "commit" not in totals
    assert [each.now.symbol for each in references] == ["basket_sum"] * 2


def test_a_quoted_passage_needs_no_check_after_the_docs_were_checked(repo, monkeypatch):
    repo.write("cart.py", "def cart_total(items):\n    return sum(item.price for item in items)\n")
    repo.write("README.md", "# Shop\n\n## Rounding invoices\n\nInvoices are rounded once, in `cart_total`.\n")
    repo.commit()
    monkeypatch.setattr("myc.memory.service.passage_marks.stamps", lambda workspace, pages: dict.fromkeys(pages, 1))
    repo.json("docs", "check")

    def marks():
        (passage,) = repo.json("recall", "--lexical", "rounding invoices")["passages"]
        return [each["text"] for each in passage["outdated"]]

    repo.write("other.py", "RATE = 1\n")
    with monkeypatch.context() as patch:
        patch.setattr(checking, "check", lambda *arguments: pytest.fail("It was checked again."))
        assert marks() == []
    repo.write("cart.py", "")
    assert marks() == ["cart_total"]


def test_impact_reads_the_pages_that_name_a_lost_flag(repo):
    repo.write("tool.py", 'parser.add_argument("--dry-run")\nparser.add_argument("--quiet")\n')
    repo.write("README.md", "Try `--dry-run` first.\n")
    repo.commit()
    repo.write("tool.py", 'parser.add_argument("--quiet")\n')

    assert "--dry-run" in repo.run("impact").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "latin-1"])
@pytest.mark.parametrize("text", ["", "café\n", "a\r\nb\r", "a\0b"])
def test_the_quick_way_to_read_text_agrees_with_the_decoder(text, encoding):
    assert text_of(text.encode(encoding)) == decode(text.encode(encoding))
