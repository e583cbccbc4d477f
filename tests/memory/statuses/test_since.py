"""`anchor check --since REV --fail-on suspect` fails a change only for what that change caused."""

import json
import re

import pytest

SHOP = """from limits import MAX_ITEMS


def charge(order, fee="flat"):
    amount = sum(line.price for line in order.lines)
    return round(amount + fee, 2)


def fits(order):
    return len(order.lines) <= MAX_ITEMS
"""


@pytest.fixture
def shop(repo):
    repo.write_files(f"#- limits.py\nMAX_ITEMS = 20\n#- shop.py\n{SHOP}")
    repo.commit()
    repo.remember("`fee` defaults to `flat`, and the amount is rounded to 2 places with `round`.", "charge")
    repo.remember("An order has at most 20 lines.", "fits")
    repo.json("sync")
    repo.commit()
    return repo


def edit(repo, old, new):
    for path in ("shop.py", "limits.py"):
        repo.write(path, (repo.root / path).read_text().replace(old, new))
    repo.commit()


def gate(repo, since="HEAD~1", *more):
    return repo.run("anchor", "check", "--since", since, "--fail-on", "suspect", *more)


def in_ci(repo):
    """A clone of one commit, with the base fetched beside it."""
    repo.git("branch", "-f", "base", "HEAD~1")
    clone = repo.clone(f"ci-{repo.git('rev-parse', 'HEAD').strip()}", "--depth=1")
    clone.git("fetch", "-q", "--depth=1", "origin", "base:base")
    return gate(clone, "base")


@pytest.mark.parametrize("run", [gate, in_ci])
def test_only_a_change_that_raises_the_doubt_fails(shop, run):
    steps = [
        ("flat", "tiered", 1),
        ("    return round", "    log.debug('charging')\n    return round", 0),
        ("round(amount + fee, 2)", "int(amount + fee)", 1),
        ("= 20", "= 30", 1),
        ("= 30", "= 30\nOTHER = 1", 0),
        ("def fits(order):\n    return len(order.lines) <= MAX_ITEMS\n", "", 1),
        ("import MAX_ITEMS", "import OTHER", 0),
    ]
    for old, new, code in steps:
        edit(shop, old, new)
        assert run(shop).code == code, new
    assert shop.run("anchor", "check", "--fail-on", "suspect").code == 1


def test_a_harmless_change_is_listed_and_fails_only_strict(shop):
    edit(shop, "    return len", "    log.debug('checking')\n    return len")
    result = gate(shop)
    assert result.code == 0
    assert "affects 1 of 2 anchors" in result.out
    assert gate(shop, "HEAD~1", "--strict").code == 1
    assert gate(shop, "HEAD", "--strict").code == 0
    assert [shop.run("anchor", "check", "--fail-on", each).code for each in ("unverified", "gone")] == [1, 0]


def test_what_the_base_gained_since_the_fork_is_not_the_branchs_doing(shop):
    edit(shop, "flat", "tiered")
    shop.git("branch", "topic")
    edit(shop, "tiered", "flat")
    shop.git("switch", "-q", "topic")
    assert gate(shop, "main").code == 0


@pytest.mark.parametrize("run", [gate, in_ci])
def test_a_note_that_the_change_wrote_and_then_made_false_fails(shop, run):
    shop.write("limits.py", "MAX_ITEMS = 30\n")
    shop.remember("The till shows 30 lines.", "fits")
    shop.write("limits.py", "MAX_ITEMS = 20\n")
    shop.json("sync")
    shop.commit()
    assert run(shop).code == 1


def test_each_form_shows_a_fresh_suspect_with_its_change(shop):
    edit(shop, "    return round", "    log.debug('charging')\n    return round")
    shop.write("limits.py", "MAX_ITEMS = 30\n")
    change = "`MAX_ITEMS` is now 30, was 20"
    first, second, *_, footer = gate(shop).out.splitlines()
    assert first.endswith("[suspect]")
    assert second == f"    - {change}"
    assert footer.endswith("1 suspect: `myc triage --since HEAD~1` settles it.")
    assert json.loads(gate(shop, "HEAD~1", "--json").out)["suspects"] == 1
    error, notice, _ = gate(shop, "HEAD~1", "--format=github").out.splitlines()
    assert (error[:8], notice[:9], change in error) == ("::error ", "::notice ", True)
    (run,) = json.loads(gate(shop, "HEAD~1", "--format=sarif").out)["runs"]
    assert [(each["ruleId"], each["level"]) for each in run["results"]] == [
        ("anchor-suspect", "error"),
        ("anchor-unverified", "note"),
    ]


@pytest.mark.parametrize("revision", ["nowhere", "", "HEAD..main"])
def test_a_bad_revision_is_refused(shop, revision):
    assert shop.error("anchor", "check", f"--since={revision}")["code"] == "bad_revision"


@pytest.fixture
def squashed(repo):
    """The version of conf.py that the notes were confirmed beside was never committed."""
    conf = 'ALLOWED = ["png", "jpg"]\nTTL = 300\n'
    code = "import conf\n\ndef accepts(kind):\n    return kind in conf.ALLOWED\n"
    code += "\ndef is_old(age):\n    return age > conf.TTL\n"
    repo.write("a.py", code)
    repo.commit()
    repo.write("conf.py", f"{conf}DRAFT = 1\n")
    repo.remember("Only png and jpg are accepted.", "accepts")
    repo.remember("Entries last 300 seconds.", "is_old")
    repo.json("sync")
    repo.write("conf.py", conf)
    repo.commit()
    repo.write("conf.py", conf.replace('"]', '", "svg"]').replace("300", "10 * 60"))
    return repo


def test_the_history_stands_in_for_a_version_that_the_clone_lacks(squashed):
    squashed.commit()
    assert squashed.clone("full").json("anchor", "check")["suspects"] == 2
    answer = squashed.clone("shallow", "--depth=1").json("anchor", "check")
    assert [change["kind"] for anchor in answer["anchors"] for change in anchor["changes"]] == ["unknown"] * 2
    assert "cannot be told" in answer["warnings"][0]


@pytest.mark.parametrize("uses", ['"uses":[1,', '"unused":[1,'], ids=["with fingerprints", "myc 0.1.0"])
def test_the_base_stands_in_for_a_version_that_the_clone_lacks(squashed, uses):
    for file in (squashed.root / ".myc/log").rglob("*.jsonl"):
        file.write_text(re.sub(r'"uses": ?\[1,', uses, file.read_text()))
    squashed.git("commit", "-q", "--allow-empty", "-m", "Keep the log", ".myc")
    squashed.commit()
    result = in_ci(squashed)
    assert (result.code, "2 suspect" in result.out) == (1, True)
    assert "cannot be told" not in result.out + result.err
    clone = squashed.clone("triage", "--depth=1")
    clone.git("fetch", "-q", "--depth=1", "origin", "base:base")
    assert len(clone.json("triage", "--since", "base")["items"]) == 2


def test_only_the_change_that_renames_a_variable_fails(shop):
    shop.remember("`amount` is in cents.", "charge")
    shop.commit()
    edit(shop, "import MAX_ITEMS", "import MAX_ITEMS  # Per order.")
    edit(shop, "amount", "cents")
    assert gate(shop).code == 1
    edit(shop, "    return round", "    # Not the amount.\n    return round")
    assert gate(shop).code == 0
