import json

import pytest
from support.repository import MYC

from myc.memory.api import Repository

RATES = "def low():\n    return 5 + 0\n\ndef high():\n    return 20 * 1\n"
CART = "from rates import high, low\n\ndef cheap():\n    return low()\n\ndef dear():\n    return high()\n"


@pytest.fixture
def shop(repo):
    repo.write("rates.py", RATES)
    repo.write("cart.py", CART)
    repo.commit()
    for name in ("low", "high", "cheap"):
        repo.remember(name, name)
    return repo


def test_only_what_is_staged_counts(shop):
    shop.write("rates.py", RATES.replace("5", "7"))
    shop.git("add", "rates.py")
    shop.write("rates.py", "import os\n\n\n" + RATES.replace("20", "21"))
    shop.write("cart.py", "# Carts\n\n\n" + CART.replace("return high()", "return low()"))
    shop.write("untracked.py", "from rates import low\nlow()\n")
    answer = shop.json("impact", "--staged")
    assert [(symbol["name"], symbol["start"]) for symbol in answer["symbols"]] == [("low", 1)]
    assert [(call["caller"], call["line"]) for call in answer["callers"]] == [("cheap", 4)]
    assert [(note["text"], note["reason"]) for note in answer["notes"]] == [
        ("low", "its code was edited"),
        ("cheap", "its code calls low, which was edited"),
    ]
    assert "rates.py also has changes that are not staged" in answer["warnings"][0]


def test_a_staged_file_need_not_be_on_disk_nor_a_staged_removal_off_it(shop):
    shop.write("fees.py", "class Fees:\n    flat = True\n")
    shop.git("add", "fees.py")
    shop.remove("fees.py")
    shop.git("rm", "-q", "--cached", "rates.py")
    found = Repository(shop.root, on_warning=print).impact(staged=True)
    changes = {each.symbol.name: each.change for each in found.symbols}
    assert changes.items() >= {"Fees": "added", "low": "removed", "high": "removed"}.items()
    assert {each.call.caller for each in found.callers} >= {"cheap", "dear"}


def test_a_hook_sees_what_its_commit_will_hold(shop):
    hook = shop.root / ".git/hooks/pre-commit"
    hook.write_text(f"#!/bin/sh\n'{MYC}' impact --staged --json >.git/answer\n")
    hook.chmod(0o755)
    shop.write("rates.py", RATES.replace("5", "7"))
    shop.write("cart.py", CART.replace("high()", "high() + 1"))
    shop.git("add", "cart.py")
    shop.git("commit", "-m", "Only the rates", "rates.py")
    assert [symbol["name"] for symbol in json.loads((shop.root / ".git/answer").read_text())["symbols"]] == ["low"]


def test_a_conflict_is_refused(repo):
    repo.write("rates.py", RATES)
    repo.commit()
    repo.write("rates.py", RATES.replace("5", "6"))
    repo.git("stash", "-q")
    repo.write("rates.py", RATES.replace("5", "7"))
    repo.commit()
    with pytest.raises(Exception, match="stash"):
        repo.git("stash", "pop")
    assert repo.error("impact", "--staged")["code"] == "unmerged"


def test_a_budget_is_shared_among_the_sections(shop):
    shop.write("many.py", "from rates import low\n" + "".join(f"def f{n}(): low()\n" for n in range(60)))
    shop.commit()
    shop.write("rates.py", RATES.replace("5", "7"))
    for form in ("text", "markdown"):
        text = shop.run("impact", "--budget=700", "--format", form).out
        assert len(text.encode()) <= 700 and "more" in text and "its code was edited" in text and "cheap → low" in text
    answer = shop.json("impact", "--budget=1500")
    rows = [answer[key] for key in ("notes", "symbols", "callers")]
    assert all(rows) and len(json.dumps(rows)) <= 1510 and "left out by the budget" in answer["warnings"][-1]
    warnings = []
    assert 0 < len(Repository(shop.root, on_warning=warnings.append).impact(budget=1500).callers) < 60
    assert "callers left out by the budget" in warnings[-1]
