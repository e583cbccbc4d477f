"""Every list tells a suspect note from one whose code merely changed."""

import pytest

from myc.anchors.records import CodeChange, Place, Renaming
from myc.memory.doubt.summary import doubt_line
from myc.memory.records import Anchor

CODE = "def total(items, fee='flat'):\n    return sum(items) + fee\n\n\ndef count(items):\n    return len(items)\n"


@pytest.fixture
def shop(repo):
    repo.write("cart.py", CODE)
    repo.commit()
    return repo


def change_both(repo):
    repo.write("cart.py", CODE.replace("fee='flat'", "fee='tiered'").replace("count(items)", "count(items: list)"))


def test_lists_mark_the_suspect_and_give_each_change(shop):
    shop.remember("Basket: `fee` defaults to 'flat'", "total")
    shop.remember("Basket: repeats are included", "count")
    change_both(shop)
    for command in (["recall", "basket"], ["prime"], ["notes"], ["read", "cart.py"]):
        out = shop.run(*command).out
        assert (
            "[code unverified ×0.5] [suspect] Basket: `fee`" in out and "changed: `fee` now defaults to 'tiered'" in out
        )
        assert "[code unverified ×0.5] Basket: repeats" in out and "changed, not suspect: " in out
    suspect, changed = shop.json("notes")["notes"]
    assert (suspect["suspect"], changed["suspect"]) == (True, False) and suspect["doubt"] > changed["doubt"]
    assert shop.json("status")["suspect_notes"] == 1 and "1 note, which `myc triage`" in shop.run("status").out


def test_among_equals_the_less_doubtful_comes_first(shop):
    older = shop.remember("Basket `len` applies to 'sets'", "count")["id"]
    newer = shop.remember("Basket `fee` defaults to 'flat'", "total")["id"]
    change_both(shop)
    assert [note["id"] for note in shop.json("prime")["notes"]] == [older, newer]
    assert [note["id"] for note in shop.json("recall", "basket")["results"]] == [older, newer]
    assert [note["id"] for note in shop.json("recall", "basket", "--limit", "1")["results"]] == [older]


def test_a_fresh_anchor_does_not_hide_a_suspect_one(shop):
    note = shop.remember("`fee` defaults to 'flat'", "count", "total")["id"]
    shop.write("cart.py", CODE.replace("fee='flat'", "fee='tiered'"))
    for command in (["recall", "fee"], ["prime"], ["read", "count"]):
        out = shop.run(*command).out
        assert "[suspect]" in out and "changed (cart.py:1-2 total): `fee` now defaults to 'tiered'" in out
    assert f"{note} [suspect]" in shop.run("show", note).out


def test_the_new_name_is_offered(shop):
    note = shop.remember("`fee` is added once", "total")["id"]
    shop.write("cart.py", CODE.replace("fee", "charge"))
    assert "write `charge` for `fee`" in shop.run("recall", "added").out
    assert shop.json("show", note)["rewritten"] == "`charge` is added once"


def test_prime_counts_the_change_against_its_budget(shop):
    for word in ("Basket", "Cart", "Order"):
        shop.remember(f"{word}: `fee` defaults to 'flat'", "total")
    change_both(shop)
    assert all(len(shop.run("prime", "--budget", str(size)).out.encode()) <= size for size in range(100, 500, 40))


def test_text_from_code_stays_one_short_line():
    place = Place("a\n.py", 1, 2, None)
    change = CodeChange("literal", 'now "\x1b[2J\n- n-0 \u202e' + "x" * 5_000)
    anchor = Anchor("a", "n", "fresh", place, 1.0, "", place, suspect=True, changes=(change,))
    line = doubt_line([anchor._replace(renamed=(Renaming("a\x07", "b\r\n" * 99),)), anchor])
    assert line.isprintable() and len(line) < 350
