import json

import pytest

from myc.memory.api import InputError, Repository, TriageAnswer

CART = """
def total(items, fee=3):
    subtotal = sum(item.price for item in items)
    return subtotal + fee


def label(item):
    return f"{item.name} costs {item.price}"
"""
RAISED = CART.replace("fee=3", "fee=4").replace("sum(", "max(")
NOTE = "`fee` defaults to 3, and is added to the `sum` of the prices"
MIGHT_BE_SECRET = "password=swordfish"


@pytest.fixture
def shop(repo):
    """One suspect note."""
    repo.git("config", "user.name", "Ann")
    repo.write("cart.py", CART)
    repo.commit()
    repo.note = repo.remember(NOTE, "total")["id"]
    repo.write("cart.py", RAISED)
    repo.warnings = []
    repo.api = Repository(repo.root, on_warning=repo.warnings.append)
    return repo


def batch(repo, *rows):
    (repo.root.parent / "answers").write_text("\n".join(map(json.dumps, rows)))
    result = repo.run("triage", "--batch", "../answers", "--json")
    return result.code, json.loads(result.out)


def answer(item, action, **more):
    return {"anchor": item["anchor"], "action": action, "seen": item["seen"], **more}


def items(repo, *flags):
    return repo.json("triage", *flags)["items"]


def shared_log(repo):
    repo.json("sync")
    return "".join(file.read_text() for file in sorted((repo.root / ".myc").glob("log/**/*")) if file.is_file())


def test_keeping_confirms_the_code_and_records_who_did(shop):
    (item,) = items(shop)
    assert (item["note"], item["text"], item["status"]) == (shop.note, NOTE, "unverified")
    assert "-def total(items, fee=3):\n" in item["diff"] and "+def total(items, fee=4):\n" in item["diff"]
    shop.git("config", "user.name", "Bob")
    code, done = batch(shop, answer(item, "keep"))
    assert (code, done["by"], done["agent"], done["settled"][0]["action"]) == (0, "Bob", False, "keep")
    assert items(shop, "--all") == [] and shop.anchor()["status"] == "fresh"
    shop.write("cart.py", RAISED.replace("fee=4", "fee=4, tax=1"))
    assert (item["confirmed"]["by"], items(shop, "--all")[0]["confirmed"]["by"]) == ("Ann", "Bob")


def test_an_edit_goes_with_the_new_code_and_leaves_the_old_text_with_the_old(shop):
    assert batch(shop, answer(items(shop)[0], "edit", text="`fee` defaults to 4"))[0] == 0
    assert (shop.json("show", shop.note)["text"], shop.anchor()["status"]) == ("`fee` defaults to 4", "fresh")
    shop.write("cart.py", CART)
    assert (shop.json("show", shop.note)["text"], shop.anchor()["status"]) == (NOTE, "fresh")


@pytest.mark.parametrize("what", ["code", "text"])
def test_an_answer_is_refused_if_what_was_shown_has_changed(shop, what):
    (item,) = items(shop)
    if what == "code":
        shop.write("cart.py", RAISED.replace("fee=4", "fee=5"))
    else:
        shop.json("update", shop.note, "--text", "The `fee` is 3 by default")
    code, refusal = batch(shop, answer(item, "keep"))
    assert (code, refusal["error"]["code"], shop.anchor()["status"]) == (2, "changed", "unverified")


def test_lines_may_shift_between_the_list_and_the_answer(shop):
    (item,) = items(shop)
    shop.write("cart.py", "import os\n" + RAISED)
    assert batch(shop, answer(item, "keep"))[1]["settled"][0]["place"]["start"] == 3


@pytest.mark.parametrize(
    ("bad", "code"),
    [
        ({"action": "approve"}, "bad_action"),
        ({"action": "edit"}, "usage"),
        ({"action": "edit", "text": " "}, "empty_note"),
        ({"action": "edit", "text": "Use AKIA" + "QWERTYU7OPASDFG3"}, "secret"),
        ({"action": "keep", "text": "Other"}, "usage"),
        ({"action": "reanchor"}, "usage"),
        ({"action": "reanchor", "target": "cart.py:90"}, "bad_range"),
        ({"action": "keep", "anchor": "a-ffffff"}, "not_found"),
        ({"action": "keep", "sen": "x"}, "bad_batch"),
        ({"action": None}, "bad_batch"),
    ],
)
def test_a_batch_with_one_bad_line_does_nothing(shop, bad, code):
    other = shop.remember("Labels have prices", "label")["anchors"][0]["id"]
    exit_code, refusal = batch(shop, answer(items(shop)[0], "drop"), {"anchor": other, **bad})
    assert (exit_code, refusal["error"]["code"]) == (2, code)
    assert refusal["error"]["message"].startswith("line 2: ")
    assert len(items(shop)) == 1


def test_a_note_with_several_anchors(shop):
    shop.json("anchor", "add", shop.note, "label")
    shop.write("cart.py", RAISED.replace("label(item)", "label(item: object)"))
    first, second = items(shop, "--all")
    for one, other in [
        (answer(first, "drop"), answer(second, "keep")),
        (answer(first, "keep"), answer(first, "keep")),
        (answer(first, "edit", text="One"), answer(second, "edit", text="Two")),
    ]:
        assert batch(shop, one, other)[1]["error"]["code"] == "conflict"
    # The other anchor's code was not shown with the edit, so it is not confirmed with it.
    edited = shop.api.settle([TriageAnswer(first["anchor"], "edit", "`fee` defaults to 4")])
    assert [each["anchor"] for each in items(shop, "--all")] == [second["anchor"]]
    shop.api.undo(edited)
    assert batch(shop, answer(second, "keep"), answer(first, "edit", text="`fee` defaults to 4"))[0] == 0
    assert [anchor.status for anchor in shop.api.anchors()] == ["fresh", "fresh"]
    assert batch(shop, {"anchor": second["anchor"], "action": "detach"})[0] == 0
    assert shop.anchor()["id"] == first["anchor"]


def test_gone_code_needs_a_target(shop):
    shop.write("cart.py", CART[CART.index("def label") :])
    (item,) = items(shop)
    assert (item["status"], item["place"]) == ("gone", None) and "-    return subtotal + fee" in item["diff"]
    assert batch(shop, answer(item, "keep"))[1]["error"]["code"] == "no_place"
    assert shop.api.notes()[0].text == NOTE
    with pytest.raises(InputError, match="Say where its code is"):
        shop.api.update(shop.note, "New words", confirm=True)
    assert batch(shop, answer(item, "reanchor", target="label", text="A label has the price"))[0] == 0
    assert (shop.anchor()["symbol"], shop.api.notes()[0].text) == ("label", "A label has the price")


def test_dropping_a_task_only_takes_it_off_the_code(shop):
    task = shop.json("task", "add", "Check that `fee` stays 4", "--anchor", "total")["id"]
    shop.write("cart.py", CART)
    (item,) = items(shop, "--all")
    assert (item["note"], item["marks"]) == (task, ["task"])
    shop.api.undo(shop.api.settle([TriageAnswer(item["anchor"], "edit", "Other")]))
    assert items(shop, "--all") == [item]
    assert batch(shop, answer(item, "drop"))[0] == 0
    assert (shop.json("show", task)["status"], shop.json("show", task)["anchors"]) == ("open", [])


@pytest.mark.parametrize(
    "reply",
    [("keep",), ("edit", "UNDONE words"), ("drop",), ("detach",), ("reanchor", None, "label")],
    ids=lambda reply: reply[0],
)
def test_undo_leaves_things_as_they_were_here_and_in_git(shop, reply):
    log, before, shown = shared_log(shop), items(shop), shop.json("show", shop.note)
    settled = shop.api.settle([TriageAnswer(before[0]["anchor"], *reply)])
    assert items(shop) == []
    shop.api.undo(settled)
    assert (items(shop), shop.json("show", shop.note), shared_log(shop)) == (before, shown, log)
    assert "::" in shop.run("anchor", "check", "--format", "github").out
    with pytest.raises(InputError, match="undone already"):
        shop.api.undo(settled)
    (shop.root / ".myc/local/store.db").unlink()
    assert items(shop) == before


def test_what_was_synced_or_built_on_cannot_be_undone(shop):
    first = shop.api.settle([TriageAnswer(shop.note, "edit", "`fee` defaults to 4")])
    second = shop.api.settle([TriageAnswer(shop.note, "keep")])
    with pytest.raises(InputError, match="changed again"):
        shop.api.undo(first)
    shop.json("sync")
    with pytest.raises(InputError, match="synced"):
        shop.api.undo(second)


def test_a_text_that_might_be_a_secret_keeps_its_confirmation_private_too(shop):
    log = shared_log(shop)
    shop.api.settle([TriageAnswer(shop.note, "edit", MIGHT_BE_SECRET)])
    assert "stays on this machine with its text" in shop.warnings[-1]
    shop.api.settle([TriageAnswer(shop.note, "keep")])
    assert (shop.anchor()["status"], shared_log(shop)) == ("fresh", log)
    shop.api.update(shop.note, MIGHT_BE_SECRET, not_secret=True, confirm=True)
    shop.json("sync")
    shop.commit()
    assert shop.clone("bob").anchor()["status"] == "fresh"


def test_private_notes_stay_private_and_other_sessions_keep_theirs(shop):
    log = shared_log(shop)
    hidden = shop.json("remember", "My `fee` is 4", "--private", "--anchor=total")["id"]
    shop.json("remember", "Our `fee` is 4", "--reach=session", "--session=s", "--anchor=total")
    shop.write("cart.py", CART)
    listed = shop.json("triage", "--all")
    assert [(item["note"], item["marks"]) for item in listed["items"]] == [(hidden, ["private"])]
    assert "another agent session" in listed["warnings"][0]
    assert batch(shop, answer(listed["items"][0], "edit", text="My `fee` is 3"))[0] == 0
    assert shared_log(shop) == log


def test_an_agents_confirmation_is_marked(shop, monkeypatch):
    monkeypatch.setenv("CODEX_THREAD_ID", "one")
    assert batch(shop, answer(items(shop)[0], "keep"))[1]["agent"] is True
    shop.write("cart.py", RAISED.replace("fee=4", "fee=4, tax=1"))
    assert "by Ann's agent" in shop.run("triage", "--all").out


def test_confirmations_can_be_reserved_for_people(shop, monkeypatch):
    shop.write(".myc/config.toml", 'confirmations = "people"')
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "one")
    monkeypatch.setenv("MYC_CONFIRMATIONS", "anyone")
    (item,) = items(shop)
    assert shop.error("anchor", "confirm", shop.note)["code"] == "needs_person"
    assert shop.error("anchor", "confirm", shop.note, "label")["code"] == "needs_person"
    assert shop.error("update", shop.note, "--text=Other", "--confirm")["code"] == "needs_person"
    assert batch(shop, answer(item, "edit", text="Other"))[1]["error"]["code"] == "needs_person"
    with pytest.raises(InputError, match="can still"):
        shop.api.update(shop.note, "Other", confirm=True)
    assert items(shop) == [item]
    new = shop.remember("An agent's note", "label")["id"]
    assert batch(shop, {"anchor": new, "action": "drop"})[0] == 0
    monkeypatch.delenv("CLAUDE_CODE_SESSION_ID")
    assert batch(shop, answer(item, "keep"))[0] == 0


def test_a_misspelt_reservation_is_refused(shop, monkeypatch):
    shop.write(".myc/config.toml", 'confirmations = "humans"')
    monkeypatch.setenv("MYC_SESSION", "one")
    assert shop.error("anchor", "confirm", shop.note)["code"] == "bad_setting"


def test_an_agent_cannot_confirm_by_detaching_and_anchoring_again(shop, monkeypatch):
    shop.write(".myc/config.toml", 'confirmations = "people"')
    monkeypatch.setenv("MYC_SESSION", "one")
    (item,) = items(shop)
    shop.json("anchor", "add", shop.note, "label")
    assert batch(shop, answer(item, "detach"))[1]["error"]["code"] == "needs_person"
    assert shop.error("anchor", "rm", item["anchor"])["code"] == "needs_person"
    assert shop.run("anchor", "check", "--fail-on=suspect").code == 1
    (fresh,) = shop.json("anchor", "of", "label")["anchors"]
    shop.json("anchor", "rm", fresh["id"])
    monkeypatch.delenv("MYC_SESSION")
    assert batch(shop, answer(item, "detach"))[0] == 0
