"""Settle notes in a served page, in a real browser."""

import re
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, Page, expect
from support.reports import WORST_CONTRAST, Serve, choose, edit, listed, raise_fees, statuses, texts, tie
from support.repository import Repo

# Each answer takes a real write, and the machine may be busy.
PATIENCE = 60_000


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    faults: list[str] = []
    with browser.new_page(viewport={"width": 1300, "height": 1000}) as opened:
        opened.on("pageerror", lambda error: faults.append(str(error)))
        # The browser logs each refusal by the server too, and the tests look at those in the page.
        opened.on("console", lambda message: "Failed to load" in message.text or faults.append(message.text))
        opened.on("dialog", lambda dialog: dialog.accept())
        yield opened
    assert faults == []


def saved(page: Page) -> None:
    expect(page.locator("#saving")).to_have_text("", timeout=PATIENCE)


def press(page: Page, keys: str) -> None:
    """With no pause between the keys."""
    page.keyboard.type(keys)
    saved(page)


def test_ten_notes_take_ten_keys_and_each_can_be_undone(repo: Repo, serve: Serve, page: Page) -> None:
    raise_fees(repo, 10)
    page.set_viewport_size({"width": 1280, "height": 600})
    page.goto(serve().url)
    expect(page.locator(".added").last).to_be_in_viewport()
    expect(page.locator("[data-status=suspect] b")).to_have_text("10")
    press(page, "kkkdkkkkdk")
    expect(page.locator("#list .outcome")).to_have_text(["kept"] * 3 + ["dropped"] + ["kept"] * 4 + ["dropped", "kept"])
    expect(page.locator("#told")).to_contain_text("No listed note is left in doubt.")
    expect(page.locator("[data-status=suspect] b")).to_have_text("0")
    assert statuses(repo) == {"fresh": 8}
    page.reload()
    expect(listed(page)).to_have_count(8)
    press(page, "uu")
    assert statuses(repo) == {"fresh": 7, "unverified": 2}
    expect(page.locator("#detail .prose")).to_contain_text("charge_8")
    # An undo and a new answer are typed before the first answer has been stored.
    press(page, "duk")
    assert statuses(repo) == {"fresh": 8, "unverified": 1}
    press(page, "k")
    press(page, "uk")
    assert statuses(repo) == {"fresh": 9}
    expect(page.locator(".problem")).to_have_count(0)


def test_notes_are_edited_rewritten_and_moved_by_key_and_by_mouse(repo: Repo, serve: Serve, page: Page) -> None:
    repo.write("tax.py", "def band_of(item):\n    return BANDS[item.category].lookup(item.origin, item.weight)\n")
    repo.write("web.py", "from tax import *\n\ndef quote(item):\n    return band_of(item)\n")
    repo.remember("A lookup of `item` is slow", "band_of")
    raise_fees(repo, 2)
    tie(repo)
    repo.write("tax.py", (repo.root / "tax.py").read_text().replace("item", "product"))
    page.goto(serve().url)
    press(page, "k")
    expect(page.locator("#told")).to_contain_text("Re-anchor the note, or drop it")
    press(page, "2")
    assert repo.json("anchor", "of", "right.py")["anchors"] != []
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Move to left.py:1-3").click()
    saved(page)
    assert repo.json("anchor", "of", "left.py")["anchors"] != []

    expect(choose(page, "is slow").locator(".callers code")).to_have_text(["quote"], timeout=PATIENCE)
    press(page, "a")
    choose(page, "charge_0")
    press(page, "e, dunked <b>\n")
    choose(page, "charge_1")
    page.get_by_role("button", name="Edit").click()
    page.fill("#typed", "The fee is 4")
    page.set_viewport_size({"width": 320, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(WORST_CONTRAST) >= 4.5, scheme
    page.get_by_role("button", name="Save").click()
    saved(page)
    edited = "In `charge_0`, `fee` defaults to 3, dunked <b>"
    assert texts(repo) == ["A lookup of `product` is slow", edited, "Round once", "The fee is 4"]
    assert statuses(repo) == {"fresh": 4}


def test_a_refused_answer_is_shown_and_loses_no_text(repo: Repo, serve: Serve, page: Page) -> None:
    raise_fees(repo, 2)
    url, process = serve()
    page.goto(url)
    edit(repo, "fees.py", "fee=4", "fee=5")
    press(page, "e, or so\nk")
    expect(page.locator(".problem")).to_contain_text(re.compile("Not edited.*charge_0.*has changed since it was shown"))
    assert statuses(repo) == {"fresh": 1, "unverified": 1}
    choose(page, "charge_0")
    expect(page.locator(".added code").first).to_contain_text("fee=5")
    page.reload()
    expect(page.locator("#typed")).to_have_value(re.compile(", or so$"))
    press(page, "e\n")
    assert statuses(repo) == {"fresh": 2} and texts(repo)[0].endswith(", or so")

    press(page, "rnowhere.py:1\n")
    expect(page.locator(".problem")).to_contain_text(re.compile("Not re-anchored.*nowhere.py"))
    page.get_by_role("button", name="Discard").click()
    process.terminate()
    process.wait()
    press(page, "e, still\n")
    expect(page.locator(".problem")).to_contain_text("The server does not answer")
    expect(page.locator("#typed")).to_have_value(re.compile(", or so, still$"))


def test_nothing_is_settled_unread(repo: Repo, serve: Serve, page: Page) -> None:
    raise_fees(repo, 4)
    repo.json("remember", "password=hunter2hunter9", "--private", "--anchor", "charge_0")
    page.goto(serve("--private").url)
    for _ in range(3):
        page.keyboard.down("k")
    page.keyboard.up("k")
    page.get_by_role("button", name="Keep").dblclick()
    page.keyboard.press("Space")
    page.keyboard.press("Alt+k")
    press(page, "s/kd")
    assert statuses(repo) == {"fresh": 3, "unverified": 2}
    page.fill("#search", "password")
    page.locator("#list").press("e")
    expect(page.locator("#told")).to_contain_text("Its text holds a secret")
    assert "hunter2" not in page.content()


def test_each_anchor_of_a_note_is_settled_though_one_is_fresh(repo: Repo, serve: Serve, page: Page) -> None:
    repo.write("old.py", "def legacy(order):\n    return order.fax(order.number, retries=7)\n")
    repo.write("new.py", "TRIES = 3\n\ndef send(order):\n    return order.mail(TRIES)\n")
    repo.commit()
    repo.remember("It tries 3 times, by `TRIES`", "send", "legacy")
    repo.remove("old.py")
    edit(repo, "new.py", "3", "4")
    page.goto(serve().url)
    expect(page.locator(".verdict .badge")).to_have_text(["! suspect", "✕ gone", "! suspect", "✓ fresh"])
    press(page, "k")
    assert [item["status"] for item in repo.json("triage")["items"]] == ["gone"]
    expect(page.locator("#list .badge")).to_have_text(["! suspect", "✕ gone"])
    page.get_by_role("button", name="Detach").click()
    saved(page)
    assert statuses(repo) == {"fresh": 1}


def test_undo_gives_back_what_was_typed(repo: Repo, serve: Serve, page: Page) -> None:
    raise_fees(repo, 2)
    before = texts(repo)
    page.goto(serve().url)
    press(page, "e, in cents\nu")
    expect(page.locator("#typed")).to_have_value(f"{before[0]}, in cents")
    expect(page.locator("#typed")).to_be_visible()
    assert texts(repo) == before
    press(page, "e!\n")
    page.reload()
    press(page, "u")
    expect(page.locator("#typed")).to_have_value(f"{before[0]}, in cents!")


def test_a_note_on_a_folder_follows_it(repo: Repo, serve: Serve, page: Page) -> None:
    repo.write_files("#- old/a.sql\nCREATE TABLE a (x);\n#- db/b.py\nx = 1")
    repo.commit()
    repo.remember("Never edited by hand", "old/")
    repo.git("rm", "-rq", "old")
    page.goto(serve().url)
    page.get_by_role("button", name="Move elsewhere…").click()
    press(page, "db/\n")
    assert (repo.anchor()["path"], statuses(repo)) == ("db/", {"fresh": 1})
