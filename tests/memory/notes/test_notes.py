import json
import stat

import pytest

TOTAL = """
def total(items):
    return sum(round(item.price * item.quantity) for item in items)
"""


@pytest.fixture
def shop(repo):
    repo.write("cart.py", TOTAL)
    repo.commit()
    return repo


def test_a_note_follows_its_code_through_every_status_and_back(shop):
    note = shop.remember("Round per line", "total")["id"]

    def recalled():
        (row,) = shop.json("recall", "rounding")["results"]
        assert row["id"] == note
        return row["status"], row["weight"], row["anchors"][0]["path"]

    assert recalled() == ("fresh", 1, "cart.py")
    shop.remove("cart.py")
    shop.write("pricing.py", TOTAL)
    assert recalled() == ("moved", 0.64, "pricing.py")
    assert "[code moved ×0.64]" in shop.run("recall", "round").out
    shop.write("pricing.py", TOTAL.replace("round(", "int("))
    assert recalled() == ("unverified", 0.5, "pricing.py")
    shop.remove("pricing.py")
    assert recalled() == ("gone", 0.2, None)
    assert shop.run("prime").out == "1 with code gone hidden\n"
    shop.git("checkout", ".")
    assert recalled() == ("fresh", 1, "cart.py")


def test_confirming_on_one_branch_does_not_spoil_another(shop):
    anchor = shop.remember("Round per line", "total")["anchors"][0]["id"]
    shop.git("switch", "-qc", "other")
    shop.write("cart.py", TOTAL.replace("round(", "int("))
    shop.commit()
    assert shop.run("anchor", "check", "--strict").code == 1
    shop.json("anchor", "confirm", anchor[:6])
    assert shop.run("anchor", "check", "--strict").code == 0
    shop.git("switch", "-q", "main")
    assert shop.anchor()["status"] == "fresh"


def test_a_note_on_doubtful_code_ranks_below_an_equal_one(shop):
    doubtful = shop.remember("tax rule one", "total")["id"]
    sound = shop.remember("tax rule two")["id"]
    shop.remove("cart.py")
    results = shop.json("recall", "tax")["results"]
    assert [row["id"] for row in results] == [sound, doubtful]
    assert results[1]["score"] == pytest.approx(0.2 * results[0]["score"])


@pytest.mark.parametrize(
    ("target", "code"),
    [("absent.py:1", "no_such_file"), ("cart.py:1-9", "bad_range"), ("../x.py:1", "outside_workspace")],
)
def test_a_bad_target_stores_nothing(shop, target, code):
    assert shop.error("remember", "text", "--anchor", "total", "--anchor", target)["code"] == code
    assert shop.json("notes")["notes"] == []


def test_an_ambiguous_name_lists_the_choices(shop):
    shop.write("other.py", TOTAL)
    message = shop.error("remember", "text", "--anchor", "total")["message"]
    assert "cart.py::total" in message and "other.py::total" in message


def test_a_batch_is_stored_whole_or_not_at_all(shop):
    lines = [json.dumps({"text": "one", "anchors": ["cart.py:2"]}), "", json.dumps({"text": "two", "anchors": ["no"]})]
    failed = shop.spawn("remember", "--batch", "-", stdin="\n".join(lines).encode())
    assert failed.code == 2 and "line 3" in failed.err
    assert shop.json("notes")["notes"] == []
    shop.write("batch.jsonl", "\r\n".join(lines[:2]).encode("utf-16"))
    assert shop.json("remember", "--batch", "batch.jsonl")["notes"][0]["anchors"][0]["start"] == 2


def test_a_secret_is_refused_unless_the_note_is_private(shop):
    assert shop.error("remember", "use password=hunter22")["code"] == "secret"
    note = shop.json("remember", "use password=hunter22", "--private")
    assert note["private"]
    assert shop.git("status", "--porcelain") == ""
    assert {stat.S_IMODE(file.stat().st_mode) for file in shop.root.glob(".myc/local/*.db*")} == {0o600}


def test_updating_and_retracting_lose_no_text(shop):
    note = shop.remember("first wording")["id"]
    shop.json("update", note, "--text", "second phrasing")
    assert shop.json("recall", "wording")["results"] == []
    shop.json("retract", note)
    assert shop.json("recall", "phrasing")["results"] == []
    shown = shop.json("show", note)
    assert (shown["text"], shown["earlier_texts"], shown["retracted"]) == ("second phrasing", ["first wording"], True)


@pytest.mark.parametrize("budget", [100, 333, 1000])
def test_prime_stays_within_its_budget_and_counts_the_rest(shop, budget):
    for number in range(30):
        shop.remember(f"décision numéro {number}")
    primed = shop.json("prime", "--budget", str(budget))
    assert len(shop.run("prime", "--budget", str(budget)).out.encode()) <= budget
    assert primed["notes"] and len(primed["notes"]) + primed["hidden"]["over_budget"] == 30
