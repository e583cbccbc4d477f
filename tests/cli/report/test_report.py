"""Write reports of scratch repositories, and use them in a real browser."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import Browser, expect
from support.reports import (
    DECISION,
    WORST_CONTRAST,
    Visit,
    choose,
    edit,
    listed,
    propose,
    remember_all,
    tie,
    tile,
    written,
)
from support.repository import Repo

SECRET = "hunter2hunter9"


def test_notes_are_counted_searched_and_filtered(shop: Repo, visit: Visit) -> None:
    page = visit()
    counts = [re.compile("! suspect notes"), "3 ✓ fresh", "1 → moved", "1 ? unverified", "1 ✕ gone", "1 ○ no anchor"]
    expect(page.locator("#statuses button")).to_have_text(counts)
    expect(page.locator("#list .where").first.locator(".badge")).to_have_text(["! suspect", "✕ gone"])
    page.fill("#search", "TAX.PY office")
    expect(listed(page)).to_have_text(["Bands come from the tax office"])
    page.fill("#search", "invoice_number")
    expect(listed(page)).to_have_text(["Auditors rely on this format"])
    page.click("[data-status=gone]")
    expect(page.locator("#detail")).to_have_text("No note matches.")
    page.fill("#search", "")
    page.click("[data-status=none]")
    expect(listed(page)).to_have_text(["Coupons expire at midnight", "Release on Tuesdays"])
    page.click("#clear")
    expect(page.locator("#count")).to_have_text("7 notes")


def test_the_treemap_opens_folders_and_filters_the_notes(shop: Repo, visit: Visit) -> None:
    page = visit()
    expect(tile(page, "shop/")).to_have_accessible_name(
        re.compile(": 1 gone, 1 unverified, 1 moved, 2 fresh; . suspect")
    )
    tile(page, "shop/").click()
    expect(page.locator("#count")).to_have_text("5 of 7 notes, in shop/")
    tile(page, "tax.py").click()
    expect(listed(page)).to_have_text(["Auditors rely on this format", "Bands come from the tax office"])
    page.select_option("#area", "anchors")
    cart, tax = (tile(page, name).bounding_box() for name in ("cart.py", "tax.py"))
    assert cart["width"] * cart["height"] / (tax["width"] * tax["height"]) == pytest.approx(3 / 2, rel=0.01)
    page.locator("#trail button").first.click()
    expect(listed(page)).to_have_count(7)


def test_confirmed_code_stands_beside_todays(shop: Repo, visit: Visit) -> None:
    page = visit()
    detail = choose(page, "Round once")
    expect(detail.locator(".verdict")).to_contain_text("edited in place")
    expect(detail.locator(".removed")).to_have_text('5−    return round(net * rate("standard"), 2)')  # noqa: RUF001
    expect(detail.locator("mark")).to_have_text(["2", "3"])
    old, new = (detail.locator(side).bounding_box() for side in (".removed", ".added"))
    assert old["y"] == new["y"] and old["x"] < new["x"]
    expect(choose(page, "Coupons").locator(".heading")).to_have_text(["Confirmedshop/cart.py:7-8coupon_is_valid"])
    expect(detail).to_contain_text("coupon.redeemed")


def test_tied_candidates_are_each_compared(repo: Repo, visit: Visit) -> None:
    tie(repo)
    page = visit()
    expect(page.locator(".verdict")).to_contain_text("2 candidates tie")
    expect(page.locator(".heading + .heading")).to_contain_text(["Candidate 1left.py:1-3", "Candidate 2right.py:1-3"])
    expect(tile(page, "cart.py")).to_have_accessible_name("cart.py (deleted): 1 unverified; 1 suspect")


def test_the_graph_tells_resolved_from_possible_and_leads_to_other_notes(shop: Repo, visit: Visit) -> None:
    page = visit()
    detail = choose(page, "Weights")
    expect(detail.locator(".callers .resolved code")).to_have_text(["postage"])
    expect(detail.locator(".callers .possible code")).to_have_text(["estimate"])
    page.fill("#search", "round")
    expect(detail.locator(".callers code")).to_have_text(["checkout"])
    expect(detail.locator(".callees code")).to_have_text(["rate"])
    detail.locator(".callees a").click()
    expect(detail.locator(".prose")).to_have_text("Bands come from the tax office")
    page.go_back()
    expect(detail.locator(".prose")).to_have_text("Round once, at the end")


def test_whatever_is_cut_says_so(repo: Repo, visit: Visit) -> None:
    steps = "".join(f"    step_{number}({number})\n" for number in range(200))
    callers = "".join(f"def caller_{number}():\n    long()\n" for number in range(13))
    repo.write("long.py", f"def long():\n    print('{'wide ' * 100}')\n{steps}\n{callers}")
    remember_all(repo, {"Edited far down": ["long"], "Untouched": ["long.py:1-100"]})
    edit(repo, "long.py", r"\(150\)", "(0)")
    page = visit()
    detail = choose(page, "Edited far down")
    expect(detail.locator(".added code")).to_have_text(["step_150(0)"])
    expect(detail.locator(".gap")).to_have_text(["⋯ 146 unchanged lines", "⋯ 43 unchanged lines"])
    expect(detail.locator(".added .number")).to_have_text("153")
    expect(detail).to_contain_text("(213 more characters)")
    expect(detail).to_contain_text("3 more users left out: myc refs long.py::long")
    expect(choose(page, "Untouched").locator(".gap")).to_have_text(["⋯ 20 more lines left out"])
    page = visit("--graph-seconds", "0")
    expect(page.locator(".notice")).to_contain_text("Calls were not traced for 1 of 1 definition")
    expect(page.locator("#detail")).to_contain_text("The time for tracing uses ran out")


def test_candidates_come_with_commands_that_work(shop: Repo, visit: Visit) -> None:
    review = visit().locator("#review")
    expect(review).to_contain_text(DECISION)
    expect(review).to_contain_text("shop/cart.py::total")
    confirm, reject = review.locator(".command").all_inner_texts()
    assert reject == confirm.replace("confirm", "reject")
    assert shop.json(*confirm.split()[1:], "--yes")["text"] == DECISION


def test_hostile_text_stays_text(repo: Repo, visit: Visit) -> None:
    markup = "</script><img src=x onerror=document.title=1><!--<script> {{ 7*7 }} {% raw %} &lt; \u2028 ${1}"
    folder, name = "__proto__", "<img src=x onerror=document.title=1>'\".py"
    repo.write(f"{folder}/{name}", f'def constructor():\n    return "{markup}"\n\nconstructor()\n')
    repo.write(os.fsdecode(b"caf\xe9.py"), "x = 1\n")
    repo.write("<b>broken.py", "def (:\n")
    repo.remember(f"{markup} \u202e end", "constructor")
    propose(repo, "We decided to keep <img src=x onerror=document.title=1> and {{ 7*7 }} because it is only text.")
    page = visit()
    # A line separator is shown as an escape, like any other character that could move text about.
    shown = markup.replace("\u2028", "\\u2028")
    assert page.locator("#detail .prose").text_content() == f"{shown} \\u202e end"
    assert page.locator(".line.new code").nth(1).text_content() == f'    return "{shown}"'
    expect(page.locator("#review .prose")).to_contain_text("<img src=x onerror=document.title=1> and {{ 7*7 }}")
    expect(page.locator(".notice")).to_contain_text("<b>broken.py")
    expect(page.locator(".callers code")).to_have_text(["<module>"])
    tile(page, folder).click()
    expect(page.locator("#map .name")).to_have_text([name])
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    assert page.title() == "repo · myc report"


def test_the_policy_refuses_every_load_and_any_other_script(browser: Browser, repo: Repo) -> None:
    with browser.new_page(offline=True) as page:
        page.goto((repo.root / repo.json("report")["path"]).as_uri())
        assert page.evaluate("fetch('data:,text').then(() => 'loaded', () => 'refused')") == "refused"
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = true'}))")
        assert page.evaluate("window.ran") is None


def test_text_is_legible_in_light_and_dark(shop: Repo, visit: Visit) -> None:
    shop.json("remember", "Only for me", "--private")
    page = visit("--private")
    choose(page, "Round once")
    page.click("[data-status=unverified]")
    backgrounds = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(WORST_CONTRAST) >= 4.5, scheme
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2
    patterns = page.locator(".swatch:not(.none)").evaluate_all(
        "all => all.map(s => getComputedStyle(s).backgroundImage)"
    )
    assert len(set(patterns)) == 4


def test_the_keyboard_is_enough_even_on_a_narrow_screen(shop: Repo, visit: Visit) -> None:
    page = visit()
    page.set_viewport_size({"width": 340, "height": 700})
    for key in ("/", "c", "a", "r", "t", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#detail .prose")).to_have_text("Round once, at the end")
    expect(page.locator("#detail .added")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    page.fill("#search", "")
    tile(page, "shop/").press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_have_text("3 of 7 notes, in cart.py")
    # Resizing draws the map again, which must not drop the focus.
    page.set_viewport_size({"width": 900, "height": 700})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    expect(page.locator("#count")).to_have_text("7 notes")


def test_an_empty_repository_says_what_to_do(visit: Visit) -> None:
    page = visit()
    expect(page.locator("#map")).to_have_text("There are no source files.")
    expect(page.locator("#detail")).to_contain_text("myc remember")
    expect(page.locator("#review")).to_contain_text("Nothing awaits review.")


def test_five_thousand_notes_are_all_within_reach(repo: Repo, visit: Visit) -> None:
    for number in range(150):
        repo.write(f"part{number}.py", f"def job{number}():\n    return {number}\n")
    remember_all(repo, {f"Finding {n}.": [f"part{n}.py:1-2"] if n < 150 else [] for n in range(5_000)})
    page = visit()
    expect(page.locator("#count")).to_have_text("5,000 notes")
    assert listed(page).count() < 40
    page.locator("#list").press("End")
    expect(page.locator("[aria-selected=true] .preview")).to_have_text("Finding 4999.")
    expect(page.locator("#detail .prose")).to_have_text("Finding 4999.")
    page.fill("#search", "finding 4321.")
    expect(listed(page)).to_have_text(["Finding 4321."])
    page.fill("#search", "")
    tile(page, "31 smaller").click()
    expect(page.locator(".tile")).to_have_count(31)
    expect(page.locator("#count")).to_contain_text("31 of 5,000 notes")


def test_the_default_page_is_hidden_from_git_and_other_users(shop: Repo) -> None:
    before = shop.git("status", "--porcelain")
    answer = shop.json("report")
    assert (answer["path"], answer["warnings"]) == (".myc/local/report.html", [])
    assert (shop.root / answer["path"]).stat().st_mode & 0o777 == 0o600
    assert shop.git("status", "--porcelain") == before


def test_private_material_is_counted_and_left_out_unless_asked_for(repo: Repo) -> None:
    repo.write(".gitignore", "scratch.py\n")
    repo.write("scratch.py", "def ignored_code(): pass\n")
    repo.write("later.py", "def ignored_later(): pass\n")
    repo.write("plan.txt", "privately anchored prose\n")
    repo.json("remember", "a private thought", "--private", "--anchor", "plan.txt")
    repo.json("remember", "a passing thought", "--reach", "session", "--session", "one")
    repo.remember("Shared", "scratch.py:1", "later.py:1")
    repo.write(".gitignore", "scratch.py\nlater.py\n")
    private = ["private thought", "passing thought", "plan.txt", "anchored prose", "scratch.py", "ignored_code"]
    private += ["later.py", "ignored_later"]
    assert repo.json("report")["hidden"] == {"notes": 2, "anchors": 2, "candidates": 0}
    plain, whole = written(repo), written(repo, "--private")
    assert [text for text in private if text in plain] == []
    assert [text for text in private if text not in whole] == []
    assert "Left out: 2 private notes, 2 private anchors." in plain


def test_a_private_edit_of_a_shared_note_is_private(repo: Repo) -> None:
    repo.write("cart.py", "def total(items, fee=3): pass\n")
    note, tagged = (repo.remember(text, "total")["id"] for text in ("`fee` is 3", "Tagged"))
    repo.json("update", note, "--text", "Ask Kim, password: hunter2xyz", "--confirm")
    repo.json("update", tagged, "--tag", "password:swordfish9")
    answer = repo.json("report", "--no-candidates", "--output", "notes.html")
    assert (answer["notes"], answer["hidden"]["notes"], answer["warnings"]) == (1, 1, [])
    assert not re.search("Ask Kim|hunter2|swordfish", (repo.root / "notes.html").read_text())
    (warning,) = repo.json("report", "--private", "--output", "notes.html")["warnings"]
    assert "1 private note" in warning


def test_a_change_in_a_file_that_is_now_ignored_is_not_quoted(repo: Repo) -> None:
    repo.write("local.py", "LIMIT = 3\n")
    repo.write("cart.py", "from local import LIMIT\n\ndef total(items):\n    return items[:LIMIT]\n")
    repo.remember("`LIMIT` is 3", "total")
    repo.write(".gitignore", "local.py\n")
    repo.write("local.py", "LIMIT = 987654\n")
    assert "987654" not in written(repo)


def test_a_withheld_anchor_shows_only_its_status(repo: Repo, visit: Visit) -> None:
    repo.write(".gitignore", "scratch.py\n")
    repo.write("scratch.py", "def ignored_code(): pass\n")
    repo.remember("Shared", "scratch.py:1")
    page = visit()
    expect(page.locator("#list .where")).to_have_text("✓ freshprivate code")
    expect(page.locator(".verdict")).to_contain_text("This anchor is private")


def test_private_material_where_git_would_take_it_is_warned_of(shop: Repo, tmp_path: Path) -> None:
    statuses = shop.json("anchor", "check")["anchors"]
    (warning,) = shop.json("report", "--output", "notes.html")["warnings"]
    assert "1 unreviewed candidate, and git does not ignore it" in warning
    assert shop.json("report", "--output", "notes.html", "--no-candidates")["warnings"] == []
    assert "floats drift" not in (shop.root / "notes.html").read_text()
    # The page quotes the code that is gone, and must not be taken for it.
    assert shop.json("anchor", "check")["anchors"] == statuses
    outside = shop.json("report", "--output", str(tmp_path / "notes.html"))
    assert (outside["path"], outside["warnings"]) == (str(tmp_path / "notes.html"), [])
    assert shop.json("report", "--output", str(Repo(tmp_path / "other").root / "notes.html"))["warnings"]


def test_secrets_are_masked_in_todays_code_and_under_private(repo: Repo) -> None:
    key = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"
    repo.write("db.py", "def connect(host, port):\n    return open_socket(host, port, timeout=30)\n")
    repo.write("keys.txt", f"-----BEGIN PRIVATE KEY-----\n{key}\n{key}\n-----END PRIVATE KEY-----\nafter the key\n")
    repo.remember("Times out", "connect")
    repo.json("remember", f"password={SECRET}", "--private", "--anchor", "keys.txt:3-5")
    edit(repo, "db.py", "timeout=30", f'timeout=30, password="{SECRET}"')
    assert 'password=\\"[masked]\\"' in written(repo)
    page = written(repo, "--private")
    assert "after the key" in page
    assert SECRET not in page and key not in page


def test_a_bad_output_is_refused_and_harms_nothing(repo: Repo) -> None:
    repo.write("cart.py", "x = 1\n")
    repo.write("locked/old.html", "")
    repo.write("locked.html", "")
    repo.commit()
    (repo.root / "link.html").symlink_to("cart.py")
    os.mkfifo(repo.root / "pipe")
    (repo.root / "locked.html").chmod(0o444)
    (repo.root / "locked").chmod(0o555)
    faults = {
        "": "it is a folder",
        "new/": "it is a folder",
        "missing/report.html": "its folder does not exist",
        "locked/new.html": "its folder is read-only",
        "locked.html": "it is read-only",
        "pipe": "not a regular file",
        "cart.py": "not an earlier report",
        "link.html": "not an earlier report",
        "long" * 100: "too long",
    }
    for output, fault in faults.items():
        error = repo.error("report", "--output", output)
        assert error["code"] == "bad_output" and fault in error["message"], output
    assert repo.git("status", "--porcelain") == "?? link.html\n"


def test_a_failed_write_keeps_the_earlier_report(folder: Repo, monkeypatch: pytest.MonkeyPatch) -> None:
    def full_disk(*paths: str) -> None:
        raise OSError(28, "No space left on device")

    earlier = written(folder, "--output", "notes.html")
    folder.remember("New")
    monkeypatch.setattr(os, "replace", full_disk)
    assert "No space left" in folder.error("report", "--output", "notes.html", exit_code=3)["message"]
    assert sorted(os.listdir(folder.root)) == [".myc", "notes.html"]
    assert (folder.root / "notes.html").read_text() == earlier
