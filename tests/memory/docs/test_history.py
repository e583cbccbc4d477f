"""What history says of a reference: when it broke, where its code went, and what cannot be known."""

import json

import pytest
from support.repository import Repo

from myc.memory.service import docs_history
from myc.memory.service.request import Request

BODY = "(items):\n    return sum(item.price * item.count for item in items)\n"
OTHER = "def other():\n    return 'unrelated'\n"


@pytest.fixture
def shop(repo):
    repo.write("cart.py", f"def cart_total{BODY}")
    repo.write("README.md", "# Shop\n\nCall `cart_total`.\n")
    repo.commit()
    return repo


def rename(repo, name="cart_sum", subject="Rename it"):
    repo.write("cart.py", f"def {name}{BODY}")
    repo.git("commit", "-qam", subject)
    return repo.git("rev-parse", "HEAD").strip()


def texts(repo, *arguments):
    return [each["text"] for each in repo.json("docs", "check", *arguments)["references"]]


def test_a_name_is_followed_through_a_rename_and_a_later_move(shop):
    commit = rename(shop)
    shop.write("cart.py", OTHER)
    shop.write("pricing.py", f"import math\n\ndef cart_sum{BODY}")
    shop.commit()

    (reference,) = shop.json("docs", "check")["references"]

    assert reference["now"] == {"path": "pricing.py", "start": 3, "end": 4, "symbol": "cart_sum"}
    assert reference["commit"] == {"id": commit, "subject": "Rename it"}
    assert shop.run("docs", "check").out == (
        "README.md:3  moved  cart_total\n"
        f"    now cart_sum at pricing.py:3-4, since {commit[:10]} (Rename it)\n"
        "    --fix writes cart_sum\n"
        "1 outdated reference in 1 page. --fix rewrites 1.\n"
    )


def test_a_name_that_comes_back_is_right_again_as_it_is_on_an_older_branch(shop):
    rename(shop)
    assert texts(shop) == ["cart_total"]
    shop.git("checkout", "-q", "HEAD~")
    assert texts(shop) == []
    shop.git("checkout", "-q", "main")
    rename(shop, "cart_total")
    assert texts(shop) == []


def test_a_line_that_was_written_after_the_removal_never_pointed_at_it(shop):
    rename(shop)
    shop.write("README.md", "# Shop\n")
    shop.write("docs/plugins.md", "Name your own hook `cart_total` if you like.\n")
    shop.commit()
    assert texts(shop) == []


def test_a_member_with_its_class_counts_whenever_it_was_written(repo):
    repo.write("till.py", "class Till:\n    def count_coins(self): ...\n")
    repo.commit()
    repo.write("till.py", "class Till: ...\n")
    repo.commit()
    repo.write("README.md", "Call `Till.count_coins`, or your own `count_coins`.\n")
    assert texts(repo) == ["Till.count_coins"]


def test_a_line_counts_if_its_page_has_moved_or_it_came_from_a_branch_that_had_the_name(shop):
    shop.git("checkout", "-qb", "side")
    shop.write("side.md", "Sums come from `cart_total`.\n")
    shop.commit()
    shop.git("checkout", "-q", "main")
    rename(shop)
    shop.git("merge", "-q", "--no-edit", "side")
    shop.git("mv", "README.md", "usage.md")
    shop.commit()

    assert [each["path"] for each in shop.json("docs", "check")["references"]] == ["side.md", "usage.md"]


def test_since_keeps_what_the_change_caused(shop):
    shop.write("tax.py", f"{OTHER}\ndef gross_price(net):\n    return net * 1.2\n")
    shop.write("tax.md", "See `gross_price`, and tax.py:1.\n")
    shop.commit()
    shop.write("tax.py", f"import math\n{OTHER}\ndef gross_price(net):\n    return net * 1.2\n")
    base = rename(shop)
    shop.write("tax.py", f"import math\nimport os\n{OTHER}")
    shop.commit()

    assert texts(shop) == ["cart_total", "gross_price", "tax.py:1"]
    assert texts(shop, "--since", base) == ["gross_price"]
    assert [shop.run("docs", "check", "--strict", "--since", each).code for each in (base, "HEAD")] == [1, 0]
    assert shop.error("docs", "check", "--since", "nowhere")["code"] == "bad_revision"


def test_a_line_link_counts_from_when_it_was_written_and_not_from_its_lines_last_edit(shop):
    shop.write("README.md", "The sum is at cart.py:2.\n")
    shop.commit()
    shop.write("cart.py", f"import math\ndef cart_total{BODY}")
    shop.commit()
    shop.write("README.md", "The whole sum is at cart.py:2, as you see.\n")
    shop.commit()

    (reference,) = shop.json("docs", "check")["references"]

    assert (reference["replacement"], reference["commit"]["id"]) == (
        "cart.py:3",
        shop.git("rev-parse", "HEAD~").strip(),
    )


def test_a_corrected_link_may_get_the_numbers_that_another_had(shop):
    shop.write("README.md", "- cart.py:1\n- cart.py:2\n")
    shop.commit()
    shop.write("cart.py", f"import math\ndef cart_total{BODY}")
    shop.run("docs", "check", "--fix")

    assert (shop.root / "README.md").read_text() == "- cart.py:2\n- cart.py:3\n"
    assert texts(shop) == []
    shop.commit()
    assert texts(shop) == []


def test_impact_lists_the_docs_though_callers_are_not_updated_yet_and_heeds_what_is_staged(shop):
    shop.write("till.py", "from cart import cart_total\n\ndef pay(items):\n    return cart_total(items)\n")
    shop.commit()
    shop.write("cart.py", f"def cart_sum{BODY}")

    assert "Outdated docs (1)\n  README.md:3  cart_total  (now cart_sum at cart.py:1-2)" in shop.run("impact").out
    assert shop.json("impact", "--staged")["docs"] == []
    shop.git("add", "cart.py")
    shop.write("README.md", "Call `cart_sum`.\n")
    assert shop.json("impact")["docs"] == []
    assert [each["text"] for each in shop.json("impact", "--staged")["docs"]] == ["cart_total"]


def test_a_syntax_error_removes_nothing(shop):
    shop.write("cart.py", "def (:\n")
    answer = shop.json("docs", "check")
    assert answer["references"] == [] and "does not parse" in answer["warnings"][0]


def test_what_cannot_be_known_is_said(shop, tmp_path):
    rename(shop)
    shop.git("config", "uploadpack.allowFilter", "true")
    plain = Repo(tmp_path / "plain", git=False)
    plain.write("README.md", "`cart_total`\n")
    plain.run("init")
    reasons = {
        "is shallow": shop.clone("shallow", "--depth=1"),
        "lacks the contents": shop.clone("partial", "--filter=blob:none"),
        "no commits": Repo(tmp_path / "new"),
        "not in git": plain,
    }
    for reason, repo in reasons.items():
        for _ in range(2):
            answer = repo.json("docs", "check")
            assert answer["references"] == [] and reason in answer["warnings"][0]


def test_the_hook_lets_the_first_commit_through(repo):
    assert repo.run("docs", "check", "--since", "HEAD", "--strict").code == 0
    assert repo.run("anchor", "check", "--since", "HEAD", "--fail-on", "suspect").code == 0


def test_code_outside_a_sparse_checkout_is_not_gone(shop):
    shop.write("cart.py", OTHER)
    shop.write("lib/pricing.py", f"def cart_total{BODY}")
    shop.commit()
    shop.git("sparse-checkout", "set", "docs")
    assert texts(shop) == []


def test_paths_choose_pages_and_count_from_the_current_folder(shop):
    shop.write("docs/a.md", "`cart_total`\n")
    shop.write("CHANGELOG.md", "`cart_total`\n")
    shop.commit()
    rename(shop)
    inside = Repo(shop.root / "docs", git=False)

    assert [each["path"] for each in inside.json("docs", "check", ".")["references"]] == ["docs/a.md"]
    assert len(inside.json("docs", "check", "../CHANGELOG.md", "../cart.py")["warnings"]) == 2
    assert inside.error("docs", "check", "none.md")["code"] == "not_found"


def test_the_forms_for_ci(shop):
    rename(shop, subject="100% new\x1b[31m")

    github = shop.run("docs", "check", "--strict", "--format=github")
    (result,) = json.loads(shop.run("docs", "check", "--format=sarif").out)["runs"][0]["results"]

    assert github.code == 1 and github.out.startswith("::error file=README.md,line=3,endLine=3,title=")
    assert "100%25 new\\x1b" in github.out
    assert (result["ruleId"], result["level"]) == ("docs-moved", "warning")


def test_a_passage_is_checked_by_its_lines(shop):
    rename(shop)
    with Request.open(shop.root) as request:
        assert docs_history.outdated_in(request, [("README.md", 1, 2)]) == []
        assert [each.text for each in docs_history.outdated_in(request, [("README.md", 1, 3)])] == ["cart_total"]


def test_vague_mentions_of_what_went_long_ago_are_taken_to_be_right(repo, monkeypatch):
    repo.write_files("""
        #- shop/core.py
        class Context: ...
        def cart_total(): ...
        #- shop/rotate.py
        class Rotate:
            keep_days = 3
        #- shop/plugin.py
        HOOKS = []
        #- shop/Node.js
        export const leaf = 1
        #- guide.md
        A `Context`, `Rotate.keep_days` and your `plugin.py` on Node.js call `cart_total`.
    """)
    repo.commit()
    repo.git("rm", "-rq", "shop")
    repo.write("shop/core.py", f"# Each request has a Context.\n{OTHER}")
    repo.commit()
    assert texts(repo) == ["Context", "Rotate.keep_days", "plugin.py", "cart_total"]
    monkeypatch.setattr("myc.memory.docs.history.LATELY_STEPS", 1)
    repo.commit()
    assert texts(repo) == ["cart_total"]


def test_flags_and_codes_that_were_only_strings(repo):
    repo.write_files("""
        #- tool.py
        parser.add_argument("--dry-run")
        parser.add_argument("--keep-going", action="store_true")
        run(["git", "merge", "--no-commit"])
        define("ERR_NO_STOCK", 409)
        #- guide.md
        Pass `--dry-run` or `--keep-going`, or get `ERR_NO_STOCK`. Git has `--no-commit` and `git push --dry-run`.

        ```sh
        python tool.py --keep-going
        make --keep-going
        ```
    """)
    repo.commit()
    repo.write("tool.py", 'parser.add_argument("--pretend")\n')
    repo.commit()
    found = [(each["text"], each["status"]) for each in repo.json("docs", "check")["references"]]
    assert found == [
        ("--dry-run", "moved"),
        ("--keep-going", "gone"),
        ("ERR_NO_STOCK", "gone"),
        ("--keep-going", "gone"),
    ]


def test_a_link_to_the_projects_former_address(repo):
    links = [f"https://github.com/{home}/blob/main/src/cart.py" for home in ("jo/basket", "jo/other")]
    repo.write("guide.md", "\n".join(links))
    repo.write("src/cart.py", OTHER)
    repo.write("package.json", '{"repository": "https://github.com/jo/basket"}')
    repo.commit()
    repo.write("package.json", '{"repository": "https://github.com/acme/shop"}')
    repo.git("mv", "src", "lib")
    repo.commit()
    assert [(each["text"], each["replacement"]) for each in repo.json("docs", "check")["references"]] == [
        (links[0], None)
    ]


def test_a_fixed_line_link_is_followed_until_it_is_committed(repo):
    repo.git("config", "log.showRoot", "false")
    repo.write("cart.py", "def total(items):\n    return sum(items)\n")
    repo.write("guide.md", "[lines 1-2](cart.py#L1-L2)\n")
    repo.commit()
    for line, target in (("import os\n", "L2-L3"), ("import re\n", "L3-L4")):
        repo.write("cart.py", line + (repo.root / "cart.py").read_text())
        repo.json("docs", "check", "--since", "HEAD", "--fix")
        assert (repo.root / "guide.md").read_text() == f"[lines 1-2](cart.py#{target})\n"


def test_since_keeps_a_new_line_that_names_what_went_earlier(repo):
    repo.write("cart.py", "def cart_total(items):\n    return sum(items)\n")
    repo.commit()
    repo.write("cart.py", OTHER)
    repo.commit()
    repo.write("guide.qmd", "Call `cart_total`.\n")
    repo.git("add", ".")
    repo.git("commit", "-qm", "Rebased", "--date=2001-01-01T00:00:00")
    assert [each["text"] for each in repo.json("docs", "check", "--since", "HEAD~1")["references"]] == ["cart_total"]


@pytest.mark.parametrize(("source", "expected"), [("shop.cart", ["cart_total"]), ("other.cart", [])])
def test_code_that_still_imports_a_lost_name_from_its_file_is_outdated_too(repo, monkeypatch, source, expected):
    monkeypatch.setattr("myc.memory.docs.history.RECENT_STEPS", 0)
    repo.write("shop/cart.py", "def cart_total(items):\n    return sum(items)\n")
    repo.write("guide.md", "Call `cart_total`.\n")
    repo.commit()
    repo.write("shop/cart.py", OTHER)
    repo.write("report.py", f"from {source} import cart_total\ncart_total([])\n")
    repo.commit()
    assert texts(repo) == expected
