from concurrent.futures import ThreadPoolExecutor

import pytest

from myc.memory.api import InputError, MycWarning, Repository, StorageError

CODE = "def total(items):\n    return sum(items)\n\n\ndef bill():\n    return total([1])\n"


@pytest.fixture
def shop(repo):
    repo.write("cart.py", CODE)
    repo.commit()
    return Repository(repo.root)


def test_one_object_sees_each_later_state_of_the_files(repo, shop):
    note = shop.remember("Sums are in cents", "total", kind="decision", tags="money")
    assert (shop.index().symbols, shop.symbols("total")[0].end, shop.callers("total")[0].caller) == (2, 2, "bill")
    repo.write("cart.py", CODE.replace("sum(items)", "sum(items) + 1"))
    assert [anchor.status for anchor in shop.anchors()] == ["unverified"] and shop.anchors("bill") == []
    assert [(risk.note.id, risk.via) for risk in shop.impact().notes] == [(note.id, "anchor")]
    assert shop.confirm(note.id).status == "fresh"
    assert shop.update(note.id, "Sums are in pence").tags == ("money",) and "pence" in shop.prime()
    assert (
        [result.note.id for result in shop.recall(near="bill")] == [note.id] == [repo.json("notes")["notes"][0]["id"]]
    )
    assert shop.retract(note.id).retracted and shop.notes() == []


def test_threads_share_one_object(shop):
    with ThreadPoolExecutor(4) as pool:
        written = list(pool.map(lambda number: shop.remember(f"note {number}", ["total"]).id, range(12)))
    assert {note.id for note in shop.notes()} == set(written)


def test_failures_have_a_class_and_a_code(shop, tmp_path):
    with pytest.raises(InputError) as refusal:
        shop.remember("On nothing", "missing.py:1")
    assert refusal.value.code == "no_such_file" and shop.notes() == []
    with pytest.raises(StorageError):
        Repository(tmp_path)


def test_a_damaged_index_is_mended_with_a_warning(repo, shop):
    repo.write("broken.py", "def f(:\n")
    with pytest.warns(MycWarning, match="incomplete"):
        shop.callers("total")
    (repo.root / ".myc/local/index.db").write_bytes(b"rubbish" * 1000)
    said = []
    assert Repository(repo.root, on_warning=said.append).callers("total") and said


@pytest.mark.parametrize(
    "ask",
    [
        lambda shop: shop.callers("total", depth=0),
        lambda shop: shop.recall("sums", limit=-1),
        lambda shop: shop.impact("a\0b"),
    ],
)
def test_what_the_command_line_would_refuse_is_refused(shop, ask):
    with pytest.raises(InputError):
        ask(shop)


def test_a_passage_is_found_and_remembered(repo):
    repo.write("README.md", "Amounts are stored as cents.\n")
    repository = Repository(repo.root)

    (passage,) = repository.passages("why are amounts stored as cents")
    with pytest.warns(MycWarning, match="names no code"):
        note = repository.remember(passage=f"{passage.path}:{passage.start}-{passage.end}")

    assert note.text == "Amounts are stored as cents.\nSource: README.md:1-1"


def test_code_is_searched_and_outdated_docs_are_fixed(repo):
    repo.write("cart.py", "def cart_total(items):\n    return sum(item.price for item in items)\n")
    repo.write("README.md", "Call `cart_total()`.\n")
    repo.commit()
    repo.write("cart.py", "def cart_sum(items):\n    return sum(item.price for item in items)\n")
    repository = Repository(repo.root)

    assert [hit.symbol.name for hit in repository.search("price of the items")] == ["cart_sum"]
    (reference,) = repository.check_docs().references
    assert (reference.status, reference.now.symbol) == ("moved", "cart_sum")
    assert repository.check_docs(fix=True).references == []
    assert (repo.root / "README.md").read_text() == "Call `cart_sum()`.\n"
