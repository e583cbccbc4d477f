"""Every verdict gets a doubt and a change in words, which follow the note's text."""

import base64
import hashlib
import json

import pytest

CHARGE = """def charge(order, fee="flat"):
    amount = sum(line.price for line in order.lines)
    if order.is_export:
        amount += customs(order.country, amount)
    return amount + fee
"""
KEY = "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xYzA1b"


@pytest.fixture
def shop(repo):
    repo.write("shop.py", CHARGE)
    repo.commit()
    return repo


def said(anchor):
    return " | ".join(change["text"] for change in anchor["changes"])


def test_an_edit_of_the_text_is_weighed_again(shop):
    note = shop.remember("`fee` defaults to `flat`.", "charge")["id"]
    shop.write("shop.py", CHARGE.replace("flat", "tiered"))
    before = shop.anchor()
    shop.json("update", note, "--text", "Ask the tax office first.")
    assert before["suspect"]
    assert shop.anchor()["doubt"] < before["doubt"]


def test_a_task_is_weighed_by_its_title(shop):
    shop.json("task", "add", "Explain why `fee` defaults to `flat`", "--anchor", "charge")
    shop.write("shop.py", CHARGE.replace("flat", "tiered"))
    assert shop.anchor()["suspect"]


def test_the_code_is_compared_with_what_the_text_was_written_for(shop):
    note = shop.remember("`fee` defaults to `flat`.", "charge")["id"]
    shop.write("shop.py", CHARGE.replace("flat", "tiered"))
    shop.json("update", note, "--text", "`fee` defaults to `tiered`.", "--confirm")
    shop.write("shop.py", CHARGE.replace("    return", "    log.debug(amount)\n    return"))
    anchor = shop.anchor()
    assert anchor["suspect"]
    assert "tiered" in said(anchor)


def test_lost_code_is_always_suspect(shop):
    shop.remember("Anything.", "charge")
    shop.write_files(f"#- shop.py\n#- a.py\n{CHARGE}\n#- b.py\n{CHARGE}")
    tie = shop.anchor()
    shop.write_files("#- a.py\n#- b.py")
    gone = shop.anchor()
    assert [(each["doubt"], each["suspect"]) for each in (tie, gone)] == [(1, True)] * 2
    assert "2 candidates tie" in said(tie)
    assert "gone" in said(gone)


def test_the_same_lines_under_another_condition_say_which(shop):
    shop.remember("Customs are charged on exports.", "shop.py:4")
    lines = CHARGE.split("\n")
    lines[3:3] = ["        mark(order)", "    else:"]
    shop.write("shop.py", "\n".join(lines))
    anchor = shop.anchor()
    assert anchor["suspect"]
    assert said(anchor) == "the same lines are now under `else`, not `if order.is_export`"


@pytest.mark.parametrize(
    ("text", "renamed"),
    [
        ("We charge for customs too.", []),
        ("Call `charge` last.", [{"old": "charge", "new": "bill"}]),
        ("Nothing else in shop.py may round.", [{"old": "shop.py", "new": "till.py"}]),
    ],
)
def test_moved_code_is_suspect_only_if_the_text_names_what_it_left(shop, text, renamed):
    shop.remember(text, "charge")
    shop.write_files(f"#- shop.py\n#- till.py\n{CHARGE.replace('charge', 'bill')}")
    anchor = shop.anchor()
    assert (anchor["status"], anchor["renamed"]) == ("moved", renamed)
    assert anchor["suspect"] == (anchor["doubt"] > 0) == bool(renamed)
    assert len(shop.json("anchor", "confirm", "--moved")["anchors"]) == (not renamed)


def test_a_switch_to_another_function_is_no_renaming(repo):
    helpers = "def customs(country, amount):\n    return amount // 5\n\ndef duty(country, amount):\n    return 7\n"
    repo.write_files(f"#- tax.py\n{helpers}\n#- shop.py\nfrom tax import *\n{CHARGE}")
    repo.commit()
    repo.remember("Exports pay `customs`.", "charge")
    repo.write("shop.py", f"from tax import *\n{CHARGE.replace('customs', 'duty')}")
    assert repo.anchor()["renamed"] == []


def test_an_excerpt_is_enough_to_say_what_changed(shop):
    shop.remember("`fee` defaults to `flat`.", "charge")
    shop.json("sync")
    shop.write("shop.py", CHARGE.replace("flat", "tiered"))
    shop.commit()
    assert said(shop.clone("shallow", "--depth=1").anchor()) == said(shop.anchor())


@pytest.mark.parametrize("new", [f'fee="flat", token="{KEY}"', 'fee="flat", password="xK9mQ2vL7pR4wZ8n"'])
def test_secrets_are_masked_in_the_changes(shop, new):
    shop.write("shop.py", CHARGE.replace('fee="flat"', new.rpartition("=")[0] + "=" + '""'))
    shop.remember("The default is empty.", "charge")
    shop.write("shop.py", CHARGE.replace('fee="flat"', new))
    anchor = shop.anchor()
    assert "[masked]" in said(anchor)
    assert new[-12:-4] not in json.dumps(anchor)


def test_a_purge_reaches_the_changes(shop):
    shop.write("shop.py", CHARGE.replace("flat", "zanzibar"))
    note = shop.json("remember", "The fee is odd.", "--anchor=charge", "--private")["id"]
    shop.write("shop.py", CHARGE)
    assert "zanzibar" in said(shop.anchor())
    shop.json("purge", note)
    assert not any(b"zanzibar" in file.read_bytes() for file in (shop.root / ".myc").rglob("*") if file.is_file())


@pytest.mark.parametrize("path", ["shop.py", "till.py"])
def test_a_renamed_variable_is_suspect_only_if_the_text_names_it(repo, path):
    code = "def charge(a):\n    # FEE is as `agreed`.\n    FEE = 3\n    total = a + FEE\n    return total\n"
    repo.write("shop.py", code)
    repo.commit()
    repo.remember("Puts `FEE` on top of the total, as `agreed`.", "charge")
    repo.remove("shop.py")
    repo.write(path, code.replace("total", "gross").replace(" is as `agreed`", ""))
    assert repo.anchor()["doubt"] == 0
    repo.write(path, code.replace("FEE =", "COST =").replace("+ FEE", "+ COST"))
    anchor = repo.anchor()
    assert anchor["status"] == ("fresh" if path == "shop.py" else "moved")
    assert (anchor["suspect"], anchor["renamed"]) == (True, [{"old": "FEE", "new": "COST"}])
    assert "+    COST = 3" in repo.json("triage")["items"][0]["diff"]
    repo.json("anchor", "confirm", anchor["id"])
    assert not repo.anchor()["suspect"]


def test_secrets_are_masked_in_the_diff_that_show_prints(shop):
    shop.remember("The fee is flat.", "charge")
    shop.write("shop.py", CHARGE.replace('fee="flat"', 'password="xK9mQ2vL7pR4wZ8n"'))
    shown = shop.run("anchor", "show", shop.anchor()["id"]).out
    assert '+def charge(order, password="[masked]"):' in shown
    assert "xK9m" not in shown


def everything_shown(repo):
    commands = (["anchor", "check"], ["triage", "--all"], ["anchor", "show", repo.anchor()["id"]])
    return json.dumps([repo.json(*command) for command in commands])


def test_a_secret_whose_label_is_outside_the_span_is_masked(repo):
    code = 'connect(\n    password=\n    "abc12345xyz",\n    port=base + 100,\n    host=find(name),\n)\n'
    repo.write("db.py", code)
    repo.json("remember", "The port is an offset.", "--private", "--anchor", "db.py:3-5")
    repo.write("db.py", code.replace("abc12345xyz", "ZZtop9xyz12"))
    shown = everything_shown(repo)
    assert ("abc12345" in shown, "ZZtop9" in shown, "[masked]" in shown) == (False, False, True)


def test_the_middle_of_a_private_key_is_masked(repo):
    body = [base64.b64encode(hashlib.sha384(bytes([line])).digest()).decode() for line in range(41)]
    mark = "-----{} RSA PRIVATE KEY-----"
    text = "\n".join([mark.format("BEGIN"), *body[:40], mark.format("END"), ""])
    repo.write("notes.txt", text)
    repo.json("remember", "Rotate this.", "--private", "--anchor", "notes.txt:20-24")
    repo.write("notes.txt", text.replace(body[20], body[40]))
    shown = everything_shown(repo)
    assert not [line for line in body if line[:12] in shown]


@pytest.mark.parametrize("order", [(1, 0, 2), (1, 2, 0), (2, 0, 1), (0, 2, 1)])
def test_a_secret_is_masked_in_the_statement_that_another_has_passed(repo, order):
    lines = ["    prepare(host)\n", '    login(password="xK9mQ2vL7pR4wZ8n")\n', "    greet(host)\n"]
    repo.write("db.py", "".join(["def connect(host):\n", *lines]))
    repo.json("remember", "The order matters.", "--private", "--anchor", "connect")
    repo.write("db.py", "".join(["def connect(host):\n", *(lines[at] for at in order)]))
    words = said(repo.anchor())
    assert ("now comes" in words, "xK9m" in words) == (True, False)
