import pytest

from myc.memory.api import InputError, Repository, TriageAnswer

CART = """
def total(items, fee=3):
    subtotal = sum(item.price for item in items)
    log(subtotal)
    return subtotal + fee


def label(item):
    return f"{item.name} costs {item.price}"
"""
RAISED = CART.replace("fee=3", "fee=4").replace("sum(", "max(")


def commit(repo, subject, text, path="cart.py"):
    repo.write(path, text)
    repo.git("add", "-A")
    repo.git("commit", "-qm", subject)
    return text


def history(repo):
    (item,) = repo.json("triage", "--all")["items"]
    return [each["subject"] for each in item["commits"]], item["uncommitted"], item["remarks"]


@pytest.fixture
def shop(repo):
    commit(repo, "Start", CART)
    repo.remember("`fee` defaults to 3, and is added to the `sum` of the prices", "total")
    repo.json("sync")
    return repo


def test_commits_are_those_that_changed_this_code(shop):
    text = commit(shop, "Raise the fee", RAISED)
    text = commit(shop, "Reword labels", "import os\n" + text.replace("costs", "is"))
    text = commit(shop, "Stop logging", text.replace("    log(subtotal)\n", ""))
    assert history(shop) == (["Stop logging", "Raise the fee"], False, [])
    shop.write("cart.py", "import re\nimport sys\n" + text)
    assert history(shop) == (["Stop logging", "Raise the fee"], False, [])
    shop.write("cart.py", "import re\nimport sys\n" + text.replace("fee=4", "fee=5"))
    assert history(shop) == (["Stop logging", "Raise the fee"], True, [])


def test_an_uncommitted_edit_of_code_confirmed_at_head_has_no_commits(shop):
    shop.write("cart.py", RAISED)
    assert history(shop) == ([], True, [])


def test_the_commit_of_the_confirmed_code_is_no_change_to_it(shop):
    shop.write("cart.py", text := CART.replace("log(", "trace("))
    shop.json("anchor", "confirm", shop.anchor()["id"])
    commit(shop, "Trace", text)
    commit(shop, "Raise the fee", text.replace("fee=3", "fee=4"))
    assert history(shop) == (["Raise the fee"], False, [])


def test_commits_follow_a_renamed_file(shop):
    text = commit(shop, "Raise the fee", RAISED)
    shop.remove("cart.py")
    commit(shop, "Rename", text, "a: basket.py")
    assert sorted(history(shop)[0]) == ["Raise the fee", "Rename"]


def test_the_commit_that_removed_the_code(shop):
    shop.write("cart.py", text := CART[CART.index("def label") :])
    assert history(shop) == ([], True, [])
    commit(shop, "Drop totals", text)
    commit(shop, "Reword labels", text.replace("costs", "is"))
    assert history(shop) == (["Drop totals"], False, [])


def test_a_shallow_clone_says_what_it_cannot_tell(shop):
    text = commit(shop, "Raise the fee", RAISED)
    commit(shop, "Reword labels", text.replace("costs", "is"))
    commits, uncommitted, (remark,) = history(shop.clone("ci", "--depth=1"))
    assert (commits, uncommitted) == ([], False) and "shallow" in remark


def test_a_folder_with_no_git(folder):
    folder.write("cart.py", CART)
    folder.remember("`fee` defaults to 3, and is added to the `sum` of the prices", "total")
    folder.write("cart.py", RAISED)
    assert history(folder) == ([], False, [])


def test_suspects_come_first_and_notes_hit_by_one_change_share_a_group(shop):
    shop.remember("A label names the item", "label")
    shop.remember("The `fee` of 3 and the `sum` are in cents", "cart.py:1-2")
    commit(shop, "Types", text := CART.replace("label(item)", "label(item: object)"))
    assert shop.run("triage").out == "No note is suspect.\n"
    shop.write("cart.py", text.replace("fee=3", "fee=4").replace("sum(", "max("))
    first, second, last = shop.json("triage", "--all")["items"]
    assert first["group"] == second["group"] != last["group"]
    assert first["doubt"] >= second["doubt"] > last["doubt"] and not last["suspect"]
    assert shop.json("triage")["items"] == shop.json("triage", "--all", "--since", "HEAD")["items"][:2]
    assert "--offset 1" in shop.run("triage", "--limit", "1").out


def test_the_list_cuts_a_long_diff_without_hiding_the_change(repo):
    lines = [f"WORDS_{number} = '{'word ' * 100}' + '{number}'" for number in range(60)]
    repo.write("words.py", "\n".join(lines))
    repo.remember("Words end in their number\x1b[2J", "words.py")
    repo.write("words.py", "\n".join(lines).replace("'30'", "'changed'"))
    out = repo.run("triage", "--all").out
    assert "+ '30'" in out and "+ 'changed'" in out and "\x1b" not in out and len(out) < 4000


FETCH = "from limits import RETRIES\n\n\ndef fetch(url):\n    return [get(url) for _ in range(RETRIES)]\n"


@pytest.fixture
def client(repo):
    """Two notes on code that uses a constant."""
    repo.write("limits.py", "RETRIES = 3\n")
    commit(repo, "Start", f"{FETCH}\n\ndef poll():\n    return wait(RETRIES)\n", "net.py")
    repo.remember("`RETRIES` is 3, as the gateway asks", "fetch")
    repo.remember("It waits three times, by `RETRIES`", "poll")
    return repo


def test_a_fresh_suspect_shows_the_dependency_that_changed_and_is_cleared_by_keeping(client):
    api = Repository(client.root)
    commit(client, "Try harder", "RETRIES = 5\n", "limits.py")
    first, second = api.triage()
    assert (first.status, first.group) == ("fresh", second.group) and "-RETRIES = 3\n+RETRIES = 5" in first.diff
    assert [each.subject for each in first.commits] == ["Try harder"] and not first.uncommitted
    client.write("limits.py", "RETRIES = 6\n")
    with pytest.raises(InputError, match="changed since"):
        api.settle([TriageAnswer(first.anchor, "keep", seen=first.seen)])
    first, second = api.triage()
    settled = api.settle([TriageAnswer(first.anchor, "keep", seen=first.seen), TriageAnswer(second.anchor, "drop")])
    assert api.triage(everything=True) == []
    api.undo(settled)
    assert api.triage() == [first, second]
    api.update(first.note, "`RETRIES` is 6", confirm=True)
    assert api.triage() == [second]


def test_a_dependency_whose_old_text_is_not_in_the_clone_is_shown_as_it_is(client):
    client.json("sync")
    commit(client, "Try harder", "RETRIES = 5\n", "limits.py")
    item = client.clone("ci", "--depth=1").json("triage")["items"][0]
    assert "(not to be had)" in item["diff"] and " RETRIES = 5" in item["diff"] and "shallow" in item["remarks"][0]


def test_a_renamed_file_that_a_note_names(repo):
    repo.write("docs/fees.md", "Fees are in cents, and are rounded once at the end.\n")
    commit(repo, "Start", CART)
    repo.remember("The rules are in docs/fees.md", "total")
    repo.git("mv", "docs/fees.md", "docs/prices.md")
    repo.git("commit", "-qm", "Rename the page")
    assert history(repo) == (["Rename the page"], False, [])
    assert repo.json("triage")["items"][0]["renamed"] == [{"old": "docs/fees.md", "new": "docs/prices.md"}]


def test_a_diff_masks_secrets_but_shows_that_they_changed(repo):
    key = "AKIA" + "QWERTYU7OPASDFG3"
    repo.write("cloud.py", text := f'def connect():\n    return login("{key}")\n')
    repo.remember("It logs in", "connect")
    repo.write("cloud.py", text.replace("G3", "G4"))
    out = repo.run("triage", "--all", "--json").out
    assert key[:-1] not in out and '-    return login(\\"[masked]\\")\\n+    return login(\\"[masked]\\")' in out
