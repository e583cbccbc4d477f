import json
import textwrap
from pathlib import Path

import pytest

from myc.anchors.lineage import predecessors, steps, walking
from myc.memory.api import InputError, Repository

TOTAL = """\
def total(items, discount):
    subtotal = sum(item.price * item.quantity for item in items)
    shipping = flat_shipping_rate(items)
    return round(subtotal * (1 - discount) + shipping, 2)
"""
TAX = """\
def tax(amount, country):
    rate = lookup_vat_rate(country)
    return amount * rate
"""


def commit(repo, message, **files):
    """A name such as `cart_py` is a file's, and None removes the file."""
    for name, text in files.items():
        path = name.replace("_", ".")
        repo.remove(path) if text is None else repo.write(path, text if isinstance(text, bytes) else text.encode())
    repo.git("add", "-A")
    repo.git("commit", "-q", "--allow-empty", "-m", message)


def history(repo, *arguments):
    return [f"{each['subject']}: {' '.join(each['actions'])}" for each in repo.json("why", *arguments)["commits"]]


@pytest.fixture
def shop(repo):
    commit(repo, "Add", cart_py=f"{TOTAL}\n\n{TAX}")
    commit(repo, "Round", cart_py=f"{TOTAL.replace(', 2)', ', 3)')}\n\n{TAX}")
    commit(repo, "Tax", cart_py=f"{TOTAL.replace(', 2)', ', 3)')}\n\n{TAX.replace('* rate', '* rate / 100')}")
    return repo


def edit(repo, path, old, new):
    text = (repo.root / path).read_text()
    assert old in text
    repo.write(path, text.replace(old, new).encode())


def test_code_is_followed_through_a_split_a_rename_and_a_renamed_file(repo):
    commit(repo, "Add", cart_py=f"{TOTAL}\n\n{TAX}")
    commit(repo, "Split", cart_py=TAX, pricing_py=TOTAL)
    commit(repo, "Rename", pricing_py=TOTAL.replace("def total", "def amount_due"))
    commit(repo, "Move", pricing_py=None, billing_py=TOTAL.replace("def total", "def amount_due"))

    commits = repo.json("why", "amount_due")["commits"]

    assert [(each["subject"], each["path"], each["symbol"], each["actions"]) for each in commits] == [
        ("Move", "billing.py", "amount_due", ["moved"]),
        ("Rename", "pricing.py", "amount_due", ["renamed"]),
        ("Split", "pricing.py", "total", ["moved"]),
        ("Add", "cart.py", "total", ["introduced"]),
    ]
    assert "Rename [renamed; was total]" in repo.run("why", "amount_due").out


def test_a_copy_does_not_take_the_history_of_code_that_stayed(shop):
    commit(shop, "Copy", other_py=TOTAL)

    assert history(shop, "other.py::total") == ["Copy: introduced"]


def test_a_function_that_took_over_a_name_keeps_its_own_history(shop):
    commit(shop, "Swap", cart_py=f"{TOTAL.replace('def total', 'def due')}\n\n{TAX.replace('def tax', 'def total')}")

    assert [each["symbol"] for each in shop.json("why", "total")["commits"]] == ["total", "tax", "tax"]


def test_a_method_moves_with_its_class_and_is_not_its_namesake(repo):
    classes = (
        "class {}:\n    def size(self):\n        return 1\n\n\nclass Box:\n    def size(self):\n        return {}\n"
    )
    commit(repo, "Add", a_py=classes.format("Bag", 2))
    commit(repo, "Box", a_py=classes.format("Bag", 3))
    commit(repo, "Sack", a_py=classes.format("Sack", 3))

    assert history(repo, "Sack.size") == ["Sack: moved", "Add: introduced"]
    assert history(repo, "Box.size") == ["Box: changed", "Add: introduced"]


def test_a_method_that_was_pushed_down_is_the_past_of_each_copy(repo):
    method = textwrap.indent(TOTAL, "    ")
    commit(repo, "Add", base_py=f"class Order:\n{method}")
    heirs = {"gift_py": f"class Gift(Order):\n{method}", "bulk_py": f"class Bulk(Order):\n{method.replace('2)', '0)')}"}
    commit(repo, "Push", base_py="class Order:\n    pass\n", **heirs)

    assert history(repo, "Gift.total") == ["Push: moved", "Add: introduced"]
    assert history(repo, "Bulk.total") == ["Push: moved changed", "Add: introduced"]


def test_formatting_is_only_counted(repo):
    commit(repo, "Add", a_py="def fee(a):\n    b = a * 2\n    return f(b, 'x')\n")
    commit(repo, "Format", a_py='def fee( a ):\n\n    b = (a*2)\n    return f(\n        b,\n        "x",\n    )\n')
    edit(repo, "a.py", "def fee", "# The fee.\ndef fee")
    commit(repo, "Describe")
    edit(repo, "a.py", "(a*2)", "(a*2)  # Both ways are paid.")
    commit(repo, "Explain")
    commit(repo, "Name", a_py='# The fee.\ndef fee(a):\n    c = a * 2  # Both ways are paid.\n    return f(c, "x")\n')

    answer = repo.json("why", "fee")

    assert history(repo, "fee") == ["Name: changed", "Explain: commented", "Describe: commented", "Add: introduced"]
    assert answer["reformatted"] == 1
    assert history(repo, "fee", "--all")[3] == "Format: reformatted"


def test_a_doc_comment_is_only_counted_and_a_new_overload_is_extracted(repo):
    body = "    var out = new StringBuilder(start);\n    lines.forEach(out::append);\n    return out.toString();\n"
    commit(repo, "Add", A_java=f"class A {{\n  String join(String start, List lines) {{\n{body}  }}\n}}\n")
    edit(repo, "A.java", "  String join", "  /** Joins. */\n  String join")
    commit(repo, "Describe")
    assert (history(repo, "A.join"), repo.json("why", "A.join")["documented"]) == (["Add: introduced"], 1)

    stub = "Set lines) {\n    return join(start, 0, lines);\n  }\n\n  String join(String start, int most, Set lines) {"
    edit(repo, "A.java", "List lines) {", stub)
    commit(repo, "Limit")
    assert history(repo, "A.java:7") == ["Limit: extracted"]
    assert history(repo, "A.java:3") == ["Limit: changed", "Add: introduced"]


@pytest.mark.parametrize(
    "before",
    [
        "@cached\ndef f(a):\n    if a:\n        g(a)\n    h(a)\n",
        "@retry(\n    times=3,\n)\ndef f(a):\n    if a:\n        g(a)\n    h(a)\n",
        "def f(a):\n    if a:\n        g(a)\n    h(a)\n\n    i(a)\n",
        "def f(a):\n    if a:\n        g(a)\n    h(a)\n# Later.\n    i(a)\n",
        "def f(a):\n    if a:\n        g(a)\n        h(a)\n",
    ],
)
def test_edits_at_the_edges_and_in_indentation_are_not_missed(repo, before):
    commit(repo, "Add", a_py=before)
    commit(repo, "Edit", a_py="def f(a):\n    if a:\n        g(a)\n    h(a)\n")

    assert history(repo, "f") == ["Edit: changed", "Add: introduced"]


def test_an_overload_by_its_line_and_all_by_their_name(repo):
    java = "class A {{\n  int f(int a) {{\n    return a + {};\n  }}\n\n"
    java += "  int f(String s) {{\n    return g(s, {});\n  }}\n}}\n"
    for message, numbers in (("Add", (1, 1)), ("First", (2, 1)), ("Second", (2, 2))):
        commit(repo, message, A_java=java.format(*numbers))

    assert history(repo, "A.java:2") == history(repo, "A.java:2-4") == ["First: changed", "Add: introduced"]
    assert history(repo, "A.f") == ["Second: changed", "First: changed", "Add: introduced"]


def test_lines_have_only_their_own_commits_also_once_they_are_extracted(shop):
    assert history(shop, "cart.py:2-3") == ["Add: introduced"]
    assert history(shop, "cart.py:4") == ["Round: changed", "Add: introduced"]
    helper = "def parts(items):\n" + "".join(TOTAL.splitlines(True)[1:3]) + "    return subtotal, shipping\n"
    caller = "def total(items, discount):\n    subtotal, shipping = parts(items)\n" + TOTAL.splitlines(True)[3]
    commit(shop, "Extract", cart_py=f"{helper}\n\n{caller.replace(', 2)', ', 3)')}")

    assert history(shop, "cart.py:2-3") == ["Extract: moved", "Add: introduced"]
    assert history(shop, "parts") == ["Extract: extracted"]
    assert "Extracted from total" in shop.run("why", "parts").out
    assert history(shop, "parts", "--deep") == ["Extract: extracted", "Round: changed", "Add: introduced"]


def test_a_range_that_is_mostly_new_keeps_the_past_of_its_old_lines(shop):
    checks = "".join(f"    verify_{word}(basket_{word}, strict=True)\n" for word in "abcdefgh")
    edit(shop, "cart.py", "    return round", f"{checks}    return round")
    commit(shop, "Verify")

    assert history(shop, "cart.py:4-11") == ["Verify: introduced"]
    assert history(shop, "cart.py:4-12") == ["Verify: changed", "Round: changed", "Add: introduced"]


def test_a_file_is_followed_by_its_definitions_through_a_split(shop):
    text = (shop.root / "cart.py").read_text()
    commit(shop, "Split", cart_py=text.partition("\n\n\n")[0], vat_py=text.partition("\n\n\n")[2])
    shop.git("mv", "vat.py", "duty.py")
    commit(shop, "Move")

    assert history(shop, "duty.py") == ["Move: moved", "Split: moved", "Tax: changed", "Add: introduced"]


def test_files_that_are_not_code_or_not_text(repo):
    commit(repo, "Add", notes_md="One two\nthree.\n", logo_png=b"\0one")
    commit(repo, "Wrap", notes_md="One\ntwo three.\n", logo_png=b"\0two")
    commit(repo, "More", notes_md="One\ntwo three four.\n", logo_png=None, icon_png=b"\0two")

    assert history(repo, "notes.md") == ["More: changed", "Add: introduced"]
    assert history(repo, "icon.png") == ["More: moved", "Wrap: changed", "Add: introduced"]
    assert repo.error("why", "icon.png:1")["code"] == "unreadable_file"


def test_line_ends_and_encodings_are_no_change(repo):
    text = "def price():\n    return 'é'\n"
    commit(repo, "Add", a_py=text)
    commit(repo, "Windows", a_py=text.replace("\n", "\r\n").encode("cp1252"))
    commit(repo, "Wide", a_py=text.encode("utf-16"))

    assert history(repo, "price") == ["Add: introduced"]


def test_both_sides_of_a_merge_count_and_the_merge_only_for_its_own_lines(shop):
    shop.git("checkout", "-qb", "side")
    edit(shop, "cart.py", "item.price", "item.net_price")
    commit(shop, "Net")
    shop.git("checkout", "-q", "main")
    edit(shop, "cart.py", ", 3)", ", 4)")
    shop.git("mv", "cart.py", "basket.py")
    commit(shop, "Basket")
    shop.git("merge", "-q", "--no-edit", "side")
    assert sorted(history(shop, "total")[:2]) == ["Basket: moved changed", "Net: changed"]
    assert history(shop, "total")[2:] == ["Round: changed", "Add: introduced"]

    edit(shop, "basket.py", "flat_shipping", "free_shipping")
    shop.git("commit", "-qa", "--amend", "-m", "Settle")
    assert history(shop, "total")[0] == "Settle: merged"


def test_uncommitted_edits_moves_and_new_code(shop):
    edit(shop, "cart.py", "def total", "import os\n\n\ndef fresh():\n    return os.getpid()\n\n\ndef total")
    edit(shop, "cart.py", "item.price", "item.cost")
    assert shop.json("why", "total")["uncommitted"] == ["changed"]
    assert shop.json("why", "tax")["uncommitted"] == []
    assert (shop.json("why", "fresh")["uncommitted"], history(shop, "fresh")) == (["introduced"], [])

    (shop.root / "cart.py").rename(shop.root / "basket.py")
    assert "Not committed yet: moved, changed" in shop.run("why", "total").out
    assert history(shop, "total") == ["Round: changed", "Add: introduced"]
    assert len(history(shop, "basket.py")) == 3


def test_no_commits_and_no_git(repo, tmp_path):
    repo.write("a.py", TOTAL)
    assert repo.json("why", "total")["uncommitted"] == ["introduced"]

    folder = type(repo)(tmp_path / "plain", git=False)
    folder.write("a.py", TOTAL)
    folder.json("init")
    assert folder.json("why", "total")["gaps"][0]["reason"] == "no_git"


def test_a_shallow_clone_says_where_history_ends_until_it_is_deepened(shop):
    clone = shop.clone("shallow", "--depth=2")
    answer = clone.json("why", "tax")
    assert [each["subject"] for each in answer["commits"]] == ["Tax"]
    assert answer["gaps"][0]["commit"] == shop.git("rev-parse", "HEAD~").strip()
    assert "shallow" in answer["warnings"][0]

    clone.git("fetch", "-q", "--unshallow")
    assert history(clone, "tax") == ["Tax: changed", "Add: introduced"]


@pytest.mark.parametrize("kind", ["blob:none", "tree:0"])
def test_a_partial_clone_says_what_it_lacks_and_does_not_remember_that(shop, kind):
    shop.git("config", "uploadpack.allowFilter", "true")
    clone = shop.clone("partial", f"--filter={kind}")
    assert [gap["reason"] for gap in clone.json("why", "tax")["gaps"]] == ["missing"]

    clone.git("fetch", "-q", "--refetch", "--no-filter")
    assert history(clone, "tax") == ["Tax: changed", "Add: introduced"]


def test_a_choice_between_equal_sources_is_not_guessed(repo):
    commit(
        repo,
        "Add",
        a_py=f"{TOTAL.replace('total(', 'first(')}\n\n{TAX}",
        b_py=f"{TOTAL.replace('total(', 'other(')}\n\n{TAX}",
    )
    commit(repo, "Join", a_py=TAX, b_py=TAX, c_py=TOTAL)

    answer = repo.json("why", "total")

    assert [gap["reason"] for gap in answer["gaps"]] == ["undecidable"]
    assert "a.py:1-4, b.py:1-4" in answer["warnings"][0]


def test_a_second_call_reads_nothing_and_a_later_one_only_new_commits(shop, monkeypatch):
    learnt = []
    walk = walking.walk
    monkeypatch.setattr(walking, "walk", lambda *given: learnt.append(walk(*given)) or learnt[-1])
    first = history(shop, "total")
    assert history(shop, "total") == first
    assert len(learnt) == 1

    edit(shop, "cart.py", "item.price", "item.cost")
    commit(shop, "Cost")
    assert history(shop, "total") == ["Cost: changed", *first]
    assert {position.commit for position in learnt[1]} == {shop.git("rev-parse", "HEAD").strip()}


def test_a_walk_that_runs_out_of_time_says_so_and_goes_on(shop, monkeypatch):
    from myc.memory.service import why

    trace = why.trace
    monkeypatch.setattr(
        why, "trace", lambda index, known, targets, _, **flags: trace(index, known, targets, 0, **flags)
    )
    answers = [shop.json("why", "total") for _ in range(4)]

    assert [gap["reason"] for gap in answers[0]["gaps"]] == ["limit"]
    assert (answers[-1]["gaps"], answers[-1]["total"]) == ([], 2)


def test_a_walk_survives_the_death_of_its_worker(shop, monkeypatch):
    import os

    parent, step = os.getpid(), steps.Stepper.step
    monkeypatch.setattr(steps.Stepper, "step", lambda *given: step(*given) if os.getpid() == parent else os._exit(1))

    assert history(shop, "total") == ["Round: changed", "Add: introduced"]


def test_odd_paths_and_settings_of_git(repo):
    path = "a b/[é]*.py"
    for setting in (
        "log.follow=true",
        "log.showRoot=false",
        "log.diffMerges=off",
        "color.ui=always",
        "log.decorate=full",
    ):
        repo.git("config", *setting.split("="))
    for text in (TOTAL, TOTAL.replace("2)", "3)")):
        repo.write(path, text)
        repo.commit()

    assert history(repo, "total") == history(repo, path) == ["step: changed", "step: introduced"]


def test_reasoning_comes_before_trailers_and_cannot_steer_a_terminal(shop):
    edit(shop, "cart.py", "item.price", "item.cost")
    commit(
        shop, "Cost\n\nSigned-off-by: A <a@example.com>\n\nNote: prices hold\x1b[2J tax.\n\nFixes #12\nChange-Id: I12"
    )

    newest = shop.json("why", "total")["commits"][0]
    text = shop.run("why", "total").out

    assert newest["body"] == "Note: prices hold\x1b[2J tax."
    assert newest["trailers"] == ["Signed-off-by: A <a@example.com>", "Fixes #12", "Change-Id: I12"]
    assert text.index("prices hold") < text.index("Signed-off-by")
    assert "\x1b" not in text


def test_no_part_starves_the_others_and_json_is_whole(repo):
    reason = textwrap.fill("Customers were charged twice for shipping. " * 30)
    repo.write("README.md", f"# Totals\n\n`total()` in `cart.py` rounds once. {reason}\n")
    for number in range(25):
        commit(repo, f"Change {number}\n\n{reason}", cart_py=TOTAL.replace("2)", f"{number})"))
    for word in ("Rounding", "Discounts", "Freight"):
        repo.remember(" ".join(f"{word}{number}" for number in range(60)), "total")

    text = repo.run("why", "total", "--budget", "3000").out
    whole, cut = repo.json("why", "total"), repo.json("why", "total", "--budget", "14000")

    assert len(text.encode()) <= 3000
    for expected in ("Notes\nn-", "Passages\nREADME.md", "Change 24", "> Customers", "more note", "Change 0 "):
        assert expected in text
    short = repo.run("why", "total", "--budget", "2000").out
    assert "> Customers" in short
    assert "Go on with --offset" in short
    assert (len(whole["notes"]), len(whole["commits"]), whole["commits"][-1]["body"]) == (3, 25, reason)
    assert len(cut["commits"]) == 25
    assert len(json.dumps(cut)) <= 14000
    assert "cut by the budget" in " ".join(cut["warnings"])
    assert history(repo, "total", "--offset", "24") == ["Change 0: introduced"]


def test_bad_targets(shop):
    assert shop.error("why", "cart.py:5-6")["code"] == "empty_span"
    assert shop.error("why", "nothing")["code"] == "no_such_symbol"
    assert shop.error("why", "cart.py:99")["code"] == "bad_range"


def test_the_api(shop):
    assert [each.subject for each in Repository(shop.root).why("tax").commits] == ["Tax", "Add"]
    assert len(Repository(shop.root).why(Path("cart.py")).commits) == 3
    with pytest.raises(InputError, match="The target is None"):
        Repository(shop.root).why(None)


def test_an_old_name_or_path_says_where_it_went(shop):
    edit(shop, "cart.py", "def total", "def due")
    commit(shop, "Due")
    commit(shop, "Move", cart_py=None, basket_py=(shop.root / "cart.py").read_text())
    edit(shop, "basket.py", "def due", "def amount_due")
    commit(shop, "Amount")

    for old in ("total", "cart.py::total"):
        error = shop.error("why", old)["message"]
        assert error.startswith("cart.py::total is now basket.py::amount_due, after ")
        assert error.endswith("(Due). Ask `myc why basket.py::amount_due`.")
    for old in ("cart.py", "cart.py:2-3"):
        assert "cart.py is now basket.py, after" in shop.error("why", old)["message"]
    assert "no symbol or file named" in shop.error("why", "Other.total")["message"]

    edit(shop, "basket.py", TAX.replace("* rate", "* rate / 100"), "")
    assert "tax was removed by a change that is not committed yet" in shop.error("why", "tax")["message"]


def test_every_commit_is_listed_before_any_message_and_repeats_are_dropped(repo):
    parts = ["Change (#12)", "* Change", "* Tweak", "Prices are in cents.\nFloats drift.", "* Tweak", "Long. " * 90]
    for number in range(8):
        commit(repo, "\n\n".join(parts), cart_py=TOTAL.replace("2)", f"{number})"))

    whole, cut = (repo.run("why", "total", "--budget", budget).out for budget in ("8000", "1200"))

    assert "[changed]\n    > * Tweak\n    > Prices are in cents.\n    > Floats drift.\n    > Long." in whole
    assert (cut.count("Change (#12)"), len(cut.encode()) <= 1200) == (8, True)


def test_one_long_message_is_whole_only_with_a_budget(shop):
    edit(shop, "cart.py", "item.price", "item.cost")
    commit(shop, "Cost\n\n" + "\n".join(f"Step {number}." for number in range(40)))

    default = shop.run("why", "total").out

    assert "> Step 18.\n    > …\n" in default
    assert "1 message cut" in default
    assert "Step 39." in shop.run("why", "total", "--budget", "4000").out


def test_json_keeps_to_its_budget_with_its_warnings(shop):
    for budget in (450, 600, 800):
        out = shop.run("why", "cart.py", "--json", "--budget", str(budget)).out
        assert len(out) <= budget
        assert "left out" in json.loads(out)["warnings"][-1]


def test_a_secret_in_a_message_is_masked(shop):
    edit(shop, "cart.py", "item.price", "item.cost")
    commit(shop, "Charge with ghp_" + "zB3dE5fG7hI9jK1lM3nO5pQ7rS9tU1vW3xY9")

    assert history(shop, "total")[0] == "Charge with [masked]: changed"


def test_a_range_that_grew_out_of_its_method_has_not_moved(repo):
    method = textwrap.indent(TOTAL, "    ")
    commit(repo, "Add", a_py=f"class Cart:\n{method}")
    head, rest = method.split("        shipping =")
    commit(repo, "Part", a_py=f"class Cart:\n{head}\n    def due(self):\n        shipping ={rest}")

    assert history(repo, "a.py:3-7") == ["Part: changed", "Add: introduced"]


@pytest.mark.parametrize("target", ["Cart", "Cart.total", "a.py:5-7", "a.py"])
def test_an_edit_within_the_code_needs_no_matching(repo, monkeypatch, target):
    method = textwrap.indent(TOTAL, "    ")
    text = f'class Cart:\n    """1) Sums."""\n\n{method}\n    total.is_cached = True\n    size = 0\n'
    commit(repo, "Add", a_py=text)
    commit(repo, "Edit", a_py=text.replace("flat_", "free_"))
    monkeypatch.setattr(predecessors, "in_own_file", None)

    assert history(repo, target) == ["Edit: changed", "Add: introduced"]


def test_untouched_code_in_a_renamed_class_needs_no_matching(repo, monkeypatch):
    text = "class {}:\n    size = 0\n\n" + textwrap.indent(TOTAL, "    ")
    commit(repo, "Add", a_py=text.format("Cart"))
    commit(repo, "Rename", a_py=text.format("Basket"))
    monkeypatch.setattr(predecessors, "in_own_file", None)

    for target in ("Basket.total", "a.py:5-6"):
        assert [each["symbol"] for each in repo.json("why", target)["commits"]] == ["Basket.total", "Cart.total"]


def test_members_that_only_change_places_are_a_change_and_their_layout_is_none(repo):
    total, tax = (textwrap.indent(each, "    ") for each in (TOTAL, TAX))
    commit(repo, "Add", a_py=f"class Cart:\n{total}\n{tax}")
    commit(repo, "Swap", a_py=f"class Cart:\n{tax}\n{total}")
    commit(repo, "Space", a_py=f"class Cart:\n{tax.replace(' * ', '*')}\n{total}")

    assert history(repo, "Cart", "--all") == ["Space: reformatted", "Swap: changed", "Add: introduced"]
