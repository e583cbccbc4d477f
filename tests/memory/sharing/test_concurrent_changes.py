import json

import pytest

CODE = "def total(items, fee=3):\n    return sum(items) + fee\n"


@pytest.fixture
def shop(repo):
    repo.write("cart.py", CODE)
    repo.commit()
    repo.note = repo.remember("`fee` is 3", "total")["id"]
    repo.json("sync")
    repo.write("cart.py", CODE.replace("3", "4"))
    repo.commit()
    return repo


def share(repo, name, *command):
    repo.git("config", "user.name", name)
    repo.json(*command)
    repo.json("sync")
    repo.commit()


def pull(repo, other):
    repo.git("pull", "-q", "--no-rebase", "--no-edit", str(other.root), "main")


def editing(shop, text):
    return "update", shop.note, "--text", text, "--confirm"


def test_two_texts_are_named_until_someone_chooses(shop):
    bob = shop.clone("bob")
    # Ann's clock runs ahead, which must not pass for having seen Bob's text.
    shop.remember("One")
    shop.remember("Two")
    share(shop, "Ann", *editing(shop, "`fee` is 4"))
    share(bob, "Bob", *editing(shop, "`fee` is in cents"))
    pull(shop, bob)
    (warning,) = shop.json("sync")["warnings"]
    assert 'Bob wrote "`fee` is in cents", and Ann wrote "`fee` is 4". Here it now reads "`fee` is 4".' in warning
    impact = shop.json("impact", "HEAD~")
    (change,) = impact["note_changes"]
    assert (change["old_text"], change["text"], change["text_now"]) == ("`fee` is 3", "`fee` is in cents", "`fee` is 4")
    assert impact["warnings"] == [warning]
    assert "after a concurrent change, it reads: `fee` is 4" in shop.run("impact", "HEAD~", "--format=markdown").out
    assert any("concurrently" in each["detail"] for each in shop.json("doctor")["findings"])
    share(shop, "Ann", "update", shop.note, "--text", "`fee` is 4")
    pull(bob, shop)
    assert shop.json("sync")["warnings"] == bob.json("sync")["warnings"] == []


def test_two_branches_of_one_clone_are_concurrent_too(shop):
    for branch in ("left", "right"):
        shop.git("switch", "-qc", branch, "main")
        share(shop, "Ann", *editing(shop, f"From the {branch}"))
    assert shop.json("sync")["warnings"] == []
    shop.git("merge", "-q", "--no-edit", "left")
    (warning,) = shop.json("sync")["warnings"]
    assert "From the left" in warning and "From the right" in warning


@pytest.mark.parametrize("way_out", ["retract", "restore"])
def test_a_retraction_quotes_the_text_that_was_seen(shop, way_out):
    bob = shop.clone("bob")
    share(shop, "Ann", "update", shop.note, "--text", "`fee` is 4")
    bob.remember("This moves the clock on")
    share(bob, "Bob", "retract", shop.note)
    pull(shop, bob)
    for base in ("HEAD~", "HEAD~2"):
        impact = shop.json("impact", base)
        assert [each["text"] for each in impact["note_changes"] if each["action"] == "retracted"] == ["`fee` is 3"]
        assert 'Ann wrote "`fee` is 4", and Bob retracted it. Here it now is retracted.' in impact["warnings"][0]
    shop.json(way_out, shop.note)
    assert shop.json("sync")["warnings"] == []


def test_the_same_text_and_changes_in_turn_raise_no_alarm(shop):
    bob = shop.clone("bob")
    share(shop, "Ann", *editing(shop, "`fee` is 4"))
    share(bob, "Bob", *editing(shop, "`fee` is 4"))
    pull(shop, bob)
    assert shop.json("sync")["warnings"] == []
    shop.json("update", shop.note, "--text", "password=swordfish")
    share(shop, "Ann", *editing(shop, "`fee` is in cents"))
    pull(bob, shop)
    assert bob.json("sync")["warnings"] == bob.json("impact", "HEAD~")["warnings"] == []


def test_a_line_with_a_bad_record_of_what_it_saw_is_skipped(shop):
    line = {"id": "a" * 24, "replica": "r", "clock": 9, "version": 1, "time": "", "entity": "note", "item": shop.note}
    shop.write(".myc/log/bad.jsonl", json.dumps(line | {"fields": {"text": "Odd", "saw": {"r": "x"}}}) + "\n")
    assert shop.json("show", shop.note)["text"] == "`fee` is 3"
