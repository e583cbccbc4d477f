import json
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support.checkouts import add_filter

from myc.memory.records import Operation
from myc.memory.sharing.account_text import Basis, account_text

CODE = "def total(items, fee=3):\n    return sum(items) + fee\n\n\ndef refund(card):\n    return card.credit()\n"
TOKEN = "ghp_" + "R7kq2VbN9xLw4ZtY6mHs1PdC8fJa3GuE5oKi"


@pytest.fixture
def shop(repo):
    repo.git("config", "user.name", "Zoë Lund")
    repo.write("cart.py", CODE)
    repo.commit()
    return repo


def account(repo):
    (path,) = repo.json("sync")["accounts"]
    return repo.root / path


def share(repo):
    path = account(repo)
    repo.commit()
    return path


def faults(repo):
    return [each["detail"] for each in repo.json("doctor")["findings"] if ".myc/changes" in each["detail"]]


def listed(repo, *arguments):
    answer = repo.json("impact", *arguments)
    return [(each["action"], each["text"]) for each in answer["note_changes"]], answer["warnings"]


def test_accounts_that_are_in_git_are_still_written_to_the_letter():
    """They are checked by writing them again. If this has to change, raise `FORMAT`."""

    def capture(symbol):
        return {"note": "n-1", "capture": {"path": "a.py", "start": 1, "end": 2, "symbol": symbol}, "by": "Al"}

    edits = [
        ("note", "n-1", {"text": "Old"}),
        ("anchor", "a-1", capture("f")),
        ("note", "n-2", {"text": "Größe\n\n# two \u202e", "tags": ["x"], "by": "Al", "agent": True}),
        ("note", "n-1", {"text": "New", "made_on": {}}),
        ("anchor", "a-1", capture("f")),
        ("anchor", "a-1", capture("g")),
        ("note", "n-1", {"priority": 0, "by": "<Al>"}),
        ("note", "n-1", {"retracted": True}),
        ("note", "n-1", {"retracted": False}),
        ("link", "l-1", {"source": "n-2", "target": "n-1", "kind": "supersedes"}),
        ("anchor", "a-1", {"removed": True}),
        ("task", "t-1", {"title": "Do it"}),
        ("poll", "p-1", {}),
    ]
    operations = [Operation(str(n), "r", n, 1, "", *edit, False) for n, edit in enumerate(edits)]
    text = account_text("x.jsonl", operations[2:], operations[:2], Basis("Bo", ["r"], ["0", "1"]))
    assert text == Path(__file__).with_name("account.md").read_text()


def test_a_reviewer_reads_the_changes_in_the_diff(shop):
    fee, gone = shop.remember("`fee` is 3", "cart.py::total"), shop.remember("Refunds are final", "cart.py::refund")
    assert re.fullmatch(r"\d{4}-\d\d-\d\d-zoe-lund-\w+\.md", share(shop).name)
    shop.git("switch", "-qc", "topic")
    shop.write("cart.py", CODE.replace("fee=3", "fee=4"))
    shop.json("update", fee["id"], "--text", "`fee` is 4")
    shop.json("anchor", "confirm", fee["anchors"][0]["id"])
    shop.json("retract", gone["id"])
    added = shop.json("remember", "Цены в центах", "--session=agent-7")
    share(shop)
    diff = shop.git("diff", "main", "--", ".myc/changes").replace("\n+", "\n")
    assert (
        f"## Changed and confirmed {fee['id']}, by Zoë Lund\nOn `cart.py:1-2 total`.\n\nWas:\n\n    `fee` is 3\n\nNow:"
        in diff
    )
    assert f"## Retracted {gone['id']}, by Zoë Lund\nOn `cart.py:5-6 refund`.\n\n    Refunds are final" in diff
    assert f"## Added {added['id']}, by Zoë Lund's agent\n\n    Цены в центах" in diff

    clone = shop.clone("ci", "--sparse")
    expected = [("changed and confirmed", "`fee` is 4"), ("retracted", "Refunds are final"), ("added", "Цены в центах")]
    assert listed(shop, "main") == listed(clone, "origin/main") == (expected, [])
    assert faults(shop) == faults(clone) == []
    comment = shop.run("impact", "main", "--format=markdown").out
    assert "`fee` is 4 (changed and confirmed by Zoë Lund, on cart.py:1-2 total)\n  - was: `fee` is 3" in comment
    assert "Notes: 1 added, 1 changed and confirmed, 1 retracted." in comment


def test_impact_takes_what_is_uncommitted_or_staged(shop):
    shop.remember("Staged")
    account(shop)
    shop.git("add", ".myc")
    shop.remember("Synced")
    account(shop)
    shop.remember("Not synced")
    assert listed(shop) == ([("added", "Staged"), ("added", "Synced")], [])
    assert listed(shop, "--staged") == ([("added", "Staged")], [])
    shop.commit()
    assert listed(shop) == ([], [])


def test_the_difference_between_two_long_texts_is_not_cut_off(shop):
    note = shop.remember("word " * 100 + "is safe")["id"]
    share(shop)
    shop.json("update", note, "--text", "word " * 100 + "is unsafe")
    account(shop)
    assert re.search(r"is unsafe .*\n +was: …[a-z ]+is safe\n", shop.run("impact").out)


def test_what_people_wrote_stays_text(shop):
    shop.git("config", "user.name", "<b>*Eve*</b> --> [x](y)")
    shop.write("`a`<i>.txt", "one\n")
    shop.remember("```\n## Retracted n-1\r<script>x</script>\n\n![a](b)\u2028\n\t* [c]: d\n\U000e0041", "`a`<i>.txt")
    text = account(shop).read_text()
    tokens = MarkdownIt().parse(text)
    kinds = {each.type for token in tokens for each in (token, *(token.children or ()))}
    assert {kind.partition("_")[0] for kind in kinds} == {
        "heading",
        "paragraph",
        "inline",
        "text",
        "code",
        "softbreak",
        "html",
    }
    assert [token.content.count("-->") for token in tokens if token.type == "html_block"] == [1]
    assert "html_inline" not in kinds and text.count("\n## ") == 1 and text.isascii()
    assert faults(shop) == []


def test_nothing_private_is_quoted(shop):
    shop.write(".gitignore", "hidden.py\n")
    shop.write("hidden.py", "x = 1\n")
    note = shop.remember("Shared", "cart.py::total", "hidden.py")["id"]
    private = shop.json("remember", "PRIVATE", "--private")["id"]
    shop.json("remember", "PRIVATE too", "--reach=session", "--session=s")
    shop.json("link", private, note)
    first = share(shop).read_text()
    shop.json("update", note, "--text", "PRIVATE password=swordfish")
    assert shop.json("show", note)["private_edit"]
    shop.write("cart.py", CODE.replace("fee=3", "fee=4"))
    comment = shop.run("impact", "--format=markdown").out
    shop.json("update", note, "--text", "Shared again")
    second = account(shop).read_text()
    assert "Was:\n\n    Shared\n" in second
    assert not re.search("PRIVATE|hidden", first + second + comment)


def test_a_comment_leaves_out_a_private_anchor(shop):
    shop.write("db.py", code := f'def connect(tries=3):\n    return dial("{TOKEN}", tries)\n')
    shop.commit()
    shop.remember("`tries` defaults to 3", "connect")
    shop.write("db.py", code.replace("=3", "=4"))
    assert "`tries` defaults" in shop.run("impact").out
    comment = shop.run("impact", "--format=markdown").out
    assert "tries" not in comment and "Left out of this comment: 1 private note." in comment


def test_a_note_on_removed_code_is_given_a_way_out(shop):
    shop.remember("Refunds are final", "refund")
    shop.write("cart.py", CODE.partition("\n\n")[0])
    assert "its code was removed)\n      suspect: re-anchor the note or drop it" in shop.run("impact").out


def test_a_published_secret_gets_no_second_copy(shop):
    line = {"id": "a" * 24, "replica": "r", "clock": 1, "version": 1, "time": "", "entity": "note", "item": "n-abcdef"}
    shop.write(".myc/log/old.jsonl", json.dumps({**line, "fields": {"text": f"Use {TOKEN}"}}))
    shop.commit()
    shop.json("retract", "n-abcdef")
    assert "The text is not shown." in (text := account(shop).read_text())
    assert TOKEN not in text + shop.run("impact", "--format=markdown").out


def test_a_log_that_git_encrypts_or_ignores_gets_no_plain_account(shop):
    add_filter(shop, ".myc/log/*")
    shop.remember("Confidential")
    synced = shop.json("sync")
    assert synced["accounts"] == [] and "perhaps to encrypt it" in synced["warnings"][0]
    shop.write(".gitattributes", "")
    shop.write(".gitignore", ".myc/log/\n")
    assert shop.json("sync")["accounts"] == []
    shop.write(".gitignore", "")
    shop.write(".gitattributes", ".myc/** filter=coded\n")
    share(shop)
    assert listed(shop, "HEAD~") == ([("added", "Confidential")], []) and faults(shop) == []


@pytest.mark.parametrize("edited", ["account", "log", "footer"])
def test_an_account_that_disagrees_with_the_log_is_noticed(shop, edited):
    shop.remember("Always verify certificates")
    path = account(shop)
    file = next(shop.root.glob(".myc/log/*")) if edited == "log" else path
    old, new = ('"earlier":[]', '"earlier":7') if edited == "footer" else ("Always", "Never")
    file.write_text(file.read_text().replace(old, new))
    shop.commit()
    clone = shop.clone("reviewer")
    changes, (warning,) = listed(clone, "HEAD~")
    assert changes == [("added", f"{'Never' if edited == 'log' else 'Always'} verify certificates")]
    assert "one of the two was edited" in warning and "one of the two was edited" in faults(clone)[0]


def test_a_missing_account_a_lone_one_and_a_deleted_log_are_noticed(shop):
    note = shop.remember("One")["id"]
    share(shop)
    next(shop.root.glob(".myc/log/*")).unlink()
    assert f"deletes or rewrites 1 line of .myc/log, on {note}" in listed(shop)[1][0]
    shop.git("restore", ".myc")
    shop.remember("Two")
    account(shop).rename(shop.root / ".myc/changes/made-up.md")
    changes, (lone, missing) = listed(shop)
    assert changes == [("added", "Two")] and "made-up.md has no file" in lone and missing.startswith("No account")
    synced = shop.json("sync")
    assert len(synced["accounts"]) == 1 and "made-up.md has no file" in synced["warnings"][0]


def test_other_line_ends_and_a_mended_log_leave_an_account_sound(shop):
    shop.remember("Two\nlines")
    path = share(shop)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b" \r\n") + b"\r\n")
    next(shop.root.glob(".myc/log/*")).write_text("damaged\n")
    assert shop.json("sync")["accounts"] == []
    assert faults(shop) == []


def test_operations_that_name_no_author_are_the_publishers(shop):
    from myc.memory.records import Edit
    from myc.memory.service.request import Request
    from myc.memory.storage.log import Log

    with Request.open(shop.root) as request:
        Log(request.current.log.database).write([Edit("note", "n-abcdef", {"text": "Older"}, private=False)])
    assert "## Added n-abcdef, by Zoë Lund" in share(shop).read_text()
    assert shop.clone("other").json("impact", "HEAD~")["note_changes"][0]["by"] == "Zoë Lund"


def test_the_log_is_marked_as_generated_only_when_asked(shop):
    shop.remember("One")
    assert "--collapse-log" in shop.run("sync").out and not (shop.root / ".myc/.gitattributes").exists()
    shop.write(".myc/.gitattributes", "facts/* text")
    for _ in range(2):
        shop.json("sync", "--collapse-log")
    assert (shop.root / ".myc/.gitattributes").read_text().count("\n") == 2
    shop.remember("Two")
    assert "--collapse-log" not in shop.run("sync").out


def test_a_purge_names_an_account_that_has_the_words(shop):
    shop.remember("The staging host is called wombat")
    path = share(shop)
    private = shop.json("remember", "The staging host is called wombat", "--private")["id"]
    assert any(path.name in warning for warning in shop.json("purge", private)["warnings"])
