"""The plain file shows doubt, hides none, keeps its place in the address, and offers commands that work."""

import re
import subprocess

import pytest
from playwright.sync_api import Page, expect
from support.reports import (
    Visit,
    choose,
    edit,
    listed,
    propose,
    raise_fees,
    remember_all,
    statuses,
    texts,
    tie,
    tile,
    written,
)
from support.repository import Repo

# Elements that reach past the window's edge, or past that of a box which would clip them.
OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
  const box = node.getBoundingClientRect();
  const limit = (node.closest(".tile, .row") ?? document.documentElement).getBoundingClientRect();
  const isBelow = node.closest(".tile") && box.bottom > limit.bottom;
  return node.checkVisibility() && (box.right > limit.right + 1 || isBelow);
}).map((node) => node.outerHTML.slice(0, 80))"""


def offered(page: Page, purpose: str) -> str:
    return page.locator(f"dt:text-is('{purpose}') + dd").inner_text()


def paste(repo: Repo, command: str) -> None:
    done = subprocess.run(["bash", "-c", command], cwd=repo.root, capture_output=True, text=True)
    assert done.returncode == 0, (command, done.stderr)


def test_suspect_notes_come_first_with_their_changes_in_words(repo: Repo, visit: Visit) -> None:
    repo.write("tax.py", "def rate(band: str):\n    return RATES[band] * SURCHARGE + OFFSET\n")
    repo.remember("Ask the auditors before you touch this", "rate")
    raise_fees(repo, 1)
    edit(repo, "tax.py", "str", "Band")
    page = visit()
    expect(page.locator("#list .where").first.locator(".badge")).to_have_text(["! suspect", "? unverified"])
    expect(page.locator("#list .where").last.locator(".badge")).to_have_text(["? unverified"])
    expect(page.locator(".changes")).to_contain_text(re.compile("fee.*4.*3"))
    expect(choose(page, "auditors").locator(".doubt, .changes").first).not_to_contain_text("again")
    page.click("[data-status=suspect]")
    expect(listed(page)).to_have_text(["In `charge_0`, `fee` defaults to 3"])


def test_a_fresh_anchor_hides_no_doubt_and_the_counts_are_those_of_status(shop: Repo, visit: Visit) -> None:
    shop.write("old.py", "def legacy(order):\n    return order.fax(order.number, retries=7)\n")
    shop.remember("On two pieces of code", "checkout", "legacy")
    shop.json("remember", "Only for me", "--private", "--anchor", "legacy")
    shop.json("anchor", "add", shop.json("task", "add", "Tidy up")["id"], "postage")
    shop.remove("old.py")
    page = visit()
    for status, count in statuses(shop).items():
        expect(page.locator(f"[data-status={status}] b")).to_have_text(str(count))
    expect(page.locator("[data-status=suspect] b")).to_have_text(str(shop.json("status")["suspect_notes"]))
    expect(page.locator("#totals")).to_have_text(f"{shop.json('status')['notes']} notes · 10 anchors")
    expect(page.locator("#unlisted")).to_contain_text("2 anchors whose notes are not listed")
    page.click("[data-status=gone]")
    row = page.get_by_role("option").filter(has_text="On two pieces")
    expect(row.locator(".badge")).to_have_text(["! suspect", "✕ gone"])


def test_what_is_left_out_never_reads_as_none(repo: Repo, visit: Visit) -> None:
    repo.write("cart.py", "def total(): pass\n")
    repo.json("remember", "Only for me", "--private", "--anchor", "total")
    propose(repo, "We decided to keep `total` in cents because floats drift.")
    page = visit("--no-candidates")
    expect(page.locator("#summary")).to_contain_text("1 note · 1 anchor · 1 candidate to review")
    expect(page.locator("#withheld")).to_be_in_viewport()
    expect(page.locator("#detail")).to_contain_text("Left out: 1 private note. myc report --private")
    page.select_option("#area", "anchors")
    expect(page.locator("#map")).to_have_text("No note on this page is anchored here.")


def test_the_address_holds_the_filters_for_reload_back_and_links(shop: Repo, visit: Visit) -> None:
    page = visit()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("[data-status=fresh]")
    tile(page, "shop/").click()
    page.locator("#search").press_sequentially("gram")
    page.click("#to-review")
    page.reload()
    expect(page.locator("#count")).to_have_text("1 of 7 notes, in shop/")
    expect(page.locator("#search")).to_have_value("gram")
    expect(page.locator("[data-status=fresh]")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    for count in ("2 of 7 notes, in shop/", "3 of 7 notes", "7 notes"):
        page.go_back()
        expect(page.locator("#count")).to_have_text(count)
    page.go_forward()
    expect(page.locator("#count")).to_have_text("3 of 7 notes")


def test_a_link_shows_the_note_that_it_names_or_says_why_not(shop: Repo, visit: Visit) -> None:
    note = shop.remember("Postage is flat", "checkout", "postage")
    anchor = note["anchors"][1]["id"]
    page = visit()
    file = page.url
    for typed in (note["id"][:10], note["id"][2:].upper(), anchor[:10]):
        page.goto(f"{file}#n-000000000000")
        expect(page.locator("#detail")).to_contain_text("Nothing on this page has the id n-000000000000")
        expect(page.locator("[aria-selected=true]")).to_have_count(0)
        page.goto(f"{file}#{typed}")
        expect(page.locator("#detail .prose")).to_have_text("Postage is flat")
    expect(page.locator(".linked")).to_have_attribute("data-anchor", anchor)
    page.goto(f"{file}#n-")
    page.reload()
    expect(page.locator("#detail")).to_contain_text("8 ids start with n-")
    page.goto(f"{file}#%E0%A4<b>?show=__proto__&in=nowhere/")
    expect(page.locator("#count")).to_have_text("0 of 8 notes, in nowhere/, which is not on the map")


@pytest.mark.usefixtures("myc_on_path")
def test_every_offered_command_works_when_pasted(repo: Repo, visit: Visit) -> None:
    repo.write("tax.py", "def band_of(item):\n    return BANDS[item.category].lookup(item.origin, item.weight)\n")
    repo.write("old.py", "def legacy(order):\n    return order.fax(order.number, retries=7)\n")
    remember_all(repo, {"-`item` isn't $(cheap)!\n\x1b": ["band_of"], "Faxes are slow": ["legacy"]})
    raise_fees(repo, 1)
    tie(repo)
    (repo.root / "left.py").rename(repo.root / "-it's left.py")
    repo.remove("old.py")
    repo.write("tax.py", (repo.root / "tax.py").read_text().replace("item", "product"))
    page = visit()
    commands = []
    for text, purpose in {
        "charge_0": "Keep",
        "Round once": "Move to candidate 1",
        "Faxes": "Drop the note",
        "cheap": "Accept the new names",
    }.items():
        assert "TARGET" not in choose(page, text).inner_text()
        commands.append(offered(page, purpose))
    expect(page.locator(".rewritten")).to_contain_text("`product` isn't")
    paste(repo, " && ".join([offered(page, "Compare in full"), *commands]))
    assert statuses(repo) == {"fresh": 3}
    assert texts(repo)[0] == "-`product` isn't $(cheap)!\n\x1b"


def test_the_comparison_shows_the_change_wherever_it_is(repo: Repo, visit: Visit) -> None:
    steps = "".join(f"    step_{number}({number})\n" for number in range(300))
    repo.write("long.py", f"def long():\n{steps}")
    repo.write("wide.py", f"def wide():\n    return [{'1, ' * 200}'early', {'2, ' * 200}]\n")
    repo.write("deep.py", "def deep(rows):\n    for row in rows:\n        check(row)\n    save(rows)\n")
    remember_all(repo, {"Long": ["long"], "Wide": ["wide"], "Deep": ["deep"]})
    repo.write("long.py", "def long():\n" + re.sub(r"\((\d*0)\)", r"(\1, True)", steps))
    edit(repo, "wide.py", "early", "late")
    edit(repo, "deep.py", "    save", "        save")
    page = visit()
    expect(choose(page, "Long").locator(".added code").last).to_have_text("step_290(290, True)")
    expect(choose(page, "Wide").locator("mark")).to_have_text(["early", "late"])
    expect(choose(page, "Deep").locator(".added mark .space")).to_have_count(4)


def test_the_map_drops_no_count_and_a_phone_loses_nothing_off_the_edge(repo: Repo, visit: Visit) -> None:
    long_name = "a_very_long_name_" * 5
    files = {f"part_with_a_long_name_{n}/{long_name}.py": 4**n for n in range(6)}
    for path, lines in files.items():
        repo.write(path, f"def {long_name}{lines}(fee=3):\n    return fee\n" + "# padding of the file\n" * lines)
    remember_all(repo, {f"`fee` defaults to 3 in {path}": [f"{path}:1-2"] for path in files})
    for path in list(files)[::2]:
        edit(repo, path, "fee=3", "fee=4")
    page = visit()
    for width in (1300, 320):
        page.set_viewport_size({"width": width, "height": 700})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        for status, count in statuses(repo).items():
            assert sum(int(text[1:]) for text in page.locator(f".tally.{status}").all_inner_texts()) == count
        assert page.evaluate(OVERFLOWING, ".tally, .badge, header *, .bar *, .chip, .command, .line, .node") == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_keyboard_scrolls_an_opened_note(repo: Repo, visit: Visit) -> None:
    repo.write("long.py", "def long():\n" + "".join(f"    step_{number}()\n" for number in range(75)))
    remember_all(repo, {"First": ["long"], "Second": ["long"]})
    page = visit()
    page.set_viewport_size({"width": 1000, "height": 600})
    last_line = page.locator(".line.new").last
    page.locator("#list").press("Enter")
    expect(last_line).not_to_be_in_viewport()
    page.keyboard.press("End")
    expect(last_line).to_be_in_viewport()
    expect(page.locator("#detail .prose")).to_have_text("First")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#detail .prose")).to_have_text("Second")
    expect(page.locator("#detail .prose")).to_be_in_viewport()
    page.keyboard.press("Space")
    expect(page.locator("#detail .prose")).not_to_be_in_viewport()


def test_the_words_for_a_change_give_no_secret_away(repo: Repo) -> None:
    repo.write("db.py", 'def connect(host, password=""):\n    return open_socket(host, password, timeout=30)\n')
    repo.write("api.py", 'API_KEY = ""\n\ndef fetch(url):\n    return get(url, API_KEY)\n')
    repo.commit()
    remember_all(repo, {"`password` is empty by default": ["connect"], "`API_KEY` is empty": ["fetch"]})
    edit(repo, "db.py", '""', '"hunter2hunter9"')
    edit(repo, "api.py", '""', f'"{"k7Qz2x9Wm4Lp" * 8}"')
    page = written(repo)
    assert "API_KEY" in page and "hunter2" not in page and "k7Qz" not in page


def test_a_secret_whose_label_is_outside_the_span_is_not_quoted(repo: Repo) -> None:
    repo.write("db.py", 'connect(\n    password=\n    "abc12345xyz",\n    port=base + 100,\n    host=find(name),\n)\n')
    repo.json("remember", "The port is an offset", "--private", "--anchor", "db.py:3-5")
    edit(repo, "db.py", "abc12345xyz", "ZZtop9xyz12")
    page = written(repo, "--private")
    assert "abc12345" not in page and "ZZtop9" not in page
