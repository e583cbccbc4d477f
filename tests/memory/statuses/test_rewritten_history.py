"""Anchors whose commit was squashed or rebased away, or whose code was in no commit when it was confirmed."""

import pytest
from support.samples import OTHER, SUBTOTAL, TOTAL

from myc.workspace import git_history

STOOD_IN = "stands in for it"
# It shares too little with `total` to be listed as its lookalike, and enough to be taken for it without the old tree.
SIBLING = """def totals(items, rate):
    check_currency(items, strict=True, fallback=DEFAULT_CURRENCY, log=audit.writer("totals"), retries=3)
    for warehouse in registry.warehouses(active=True):
        warehouse.reserve([item.sku for item in items], until=clock.now() + RESERVATION, priority=HIGH)
    net = sum(item.price * item.quantity for item in items)
    if net < MINIMUM_ORDER:
        raise OrderTooSmall(net)
    notify(finance.inbox, subject="totals", body=render("totals.txt", items=items), urgent=False)
    return round(net * (1 + rate), 2)"""


def on_a_branch(repo, files):
    repo.write("README", "Main.")
    repo.commit()
    repo.git("checkout", "-qb", "topic")
    repo.write_files(files)
    repo.commit()


def squash(repo):
    """Main has moved on meanwhile, so no commit of it has the branch's tree."""
    repo.json("sync")
    repo.commit()
    repo.git("checkout", "-q", "main")
    repo.write("unrelated.py", "LIMIT = 3\n")
    repo.git("add", "unrelated.py")
    repo.git("commit", "-qm", "meanwhile")
    repo.git("merge", "-q", "--squash", "topic")
    repo.commit()
    repo.git("branch", "-qD", "topic")


def change(repo, files):
    repo.write_files(files)
    repo.commit()


@pytest.mark.parametrize("later_edit", ["", "\nTAX = 1\n"])
def test_a_sibling_stays_old_after_a_squash(repo, later_edit):
    on_a_branch(repo, f"#- a.py\n{OTHER}\n{TOTAL}\n#- b.py\n{SIBLING}")
    repo.remember("note", "total")
    repo.write("a.py", f"{OTHER}\n{TOTAL}\n{later_edit}")
    squash(repo)
    change(repo, f"#- a.py\n{OTHER}")
    anchor = repo.clone("teammate").anchor()
    assert (anchor["status"], anchor["candidates"]) == ("gone", [])
    assert STOOD_IN in anchor["reason"]


def test_code_that_was_uncommitted_at_confirmation_is_found_in_the_commit_that_took_it(repo):
    repo.commit()
    repo.write_files(f"#- a.py\n{OTHER}\n{TOTAL}\n#- b.py\n{SIBLING}")
    repo.remember("note", "total")
    repo.json("sync")
    repo.commit()
    change(repo, f"#- a.py\n{OTHER}")
    anchor = repo.clone("teammate").anchor()
    assert anchor["status"] == "gone" and STOOD_IN in anchor["reason"]


def test_a_copy_that_came_after_the_squash_takes_the_anchor(repo):
    on_a_branch(repo, f"#- a.py\n{OTHER}\n{TOTAL}")
    repo.remember("note", "total")
    squash(repo)
    change(repo, f"#- b.py\n{SUBTOTAL}")
    change(repo, f"#- a.py\n{OTHER}")
    anchor = repo.clone("teammate").anchor()
    assert (anchor["status"], anchor["path"]) == ("moved", "b.py")


def test_a_copy_that_came_with_the_squash_and_was_there_at_confirmation_does_not(repo):
    on_a_branch(repo, f"#- a.py\n{OTHER}\n{TOTAL}\n#- b.py\n{SUBTOTAL}")
    repo.remember("note", "total")
    squash(repo)
    change(repo, f"#- a.py\n{OTHER}")
    assert repo.clone("teammate").anchor()["status"] == "gone"


def test_a_lookalike_that_the_stand_in_lacks_is_still_old(repo):
    change(repo, f"#- a.py\n{OTHER}\n{TOTAL}")
    on_a_branch(repo, f"#- b.py\n{SUBTOTAL}")
    repo.remember("note", "total")
    repo.write("a.py", OTHER)
    squash(repo)
    assert repo.clone("teammate").anchor()["status"] == "gone"


def stage(step):
    lines = [f"    stage_{line}_{int(line < step)}(arg_{line}_{int(line < step)})" for line in range(10)]
    return "\n".join([f"def {'run' if step < 5 else 'launch'}():", *lines])


@pytest.mark.parametrize("who", ["author", "teammate"])
def test_the_commits_after_a_squash_are_walked(repo, who):
    change(repo, f"#- a.py\n{OTHER}")
    on_a_branch(repo, f"#- a.py\n{OTHER}\n{stage(0)}")
    repo.remember("note", "run")
    repo.json("sync")
    repo.commit()
    repo.git("checkout", "-q", "main")
    change(repo, f"#- a.py\nimport os\n{OTHER}")
    repo.git("merge", "-q", "--squash", "topic")
    repo.commit()
    repo.git("branch", "-qD", "topic")
    for step in range(1, 11):
        change(repo, f"#- a.py\n{OTHER}\n#- {'a' if step < 8 else 'b'}.py\n{OTHER}\n{stage(step)}")
    anchor = (repo if who == "author" else repo.clone("teammate")).anchor()
    assert (anchor["path"], anchor["symbol"], anchor["stage"]) == ("b.py", "launch", "history")


def test_history_is_searched_once_for_all_captures_and_not_again(repo, monkeypatch):
    on_a_branch(repo, f"#- a.py\n{TOTAL}\n#- b.py\n{OTHER}")
    repo.remember("note", "total", "describe")
    squash(repo)
    change(repo, f"#- a.py\n#- b.py\n#- c.py\n{TOTAL}\n{OTHER}")
    clone = repo.clone("teammate")
    asked, changes = [], git_history.changes

    def spy(root, pairs, paths=()):
        asked.extend([paths] if paths else [])
        return changes(root, pairs, paths)

    monkeypatch.setattr(git_history, "changes", spy)
    assert [anchor["path"] for anchor in clone.json("anchor", "check")["anchors"]] == ["c.py", "c.py"]
    clone.git("mv", "c.py", "d.py")
    clone.commit()
    assert [anchor["path"] for anchor in clone.json("anchor", "check")["anchors"]] == ["d.py", "d.py"]
    assert asked == [{"a.py", "b.py"}]


def test_a_version_that_has_the_same_lines_in_other_definitions_is_passed_over(repo):
    on_a_branch(repo, f"#- a.py\n{TOTAL}")
    repo.remember("note", "total")
    repo.write("a.py", f"{TOTAL}\nTAX = 1\n")
    squash(repo)
    change(repo, f"#- a.py\ndef total(items, rate):\n    return subtotal(items, rate)\n{SUBTOTAL}")
    anchor = repo.clone("teammate").anchor()
    assert anchor["symbol"] == "subtotal" and STOOD_IN in anchor["reason"]


CONNECT = """    connection = pool.acquire(timeout=ACQUIRE_TIMEOUT, retries=3)
    connection.set_isolation_level(SERIALIZABLE)
    audit.record("transaction started", connection.identifier)
"""
PAY = """def pay(order):
    validate(order.card, order.amount)
{}    charge = gateway.charge(order.card, order.amount, currency=order.currency)
    receipts.send(order.customer.email, charge.reference)
"""
EXPORT = """def export(rows, target):
    sheet = Workbook(title=target.name, locale=settings.LOCALE)
{}    for number, row in enumerate(rows):
        sheet.append([number, *row.cells()], style=ZEBRA if number & 1 else PLAIN)
    while not target.ready():
        sleep(POLL)
    target.write(sheet.render(format="xlsx", compress=True))
"""
SERVICE = "  image: postgres:16-alpine\n  restart: unless-stopped\n  shm_size: 256mb\n"


@pytest.mark.parametrize(
    ("files", "lines", "later"),
    [
        (f"#- a.py\n{PAY.format(CONNECT)}#- b.py\n{EXPORT.format(CONNECT)}", "a.py:3-5", f"#- a.py\n{PAY.format('')}"),
        (f"#- a.yml\ndb:\n{SERVICE}web: 80\n#- b.yml\ntest:\n{SERVICE}", "a.yml:2-4", "#- a.yml\nweb: 80"),
    ],
    ids=["code", "configuration"],
)
def test_a_copy_of_a_block_that_came_with_the_squash_is_old(repo, files, lines, later):
    on_a_branch(repo, files)
    repo.remember("note", lines)
    squash(repo)
    change(repo, later)
    assert repo.clone("teammate").anchor()["status"] == "gone"


def test_a_block_follows_a_copy_of_its_function_that_came_after_the_squash(repo):
    on_a_branch(repo, f"#- a.py\n{OTHER}\n#- c.py\n{PAY.format(CONNECT)}")
    repo.remember("note", "c.py:3-5")
    squash(repo)
    change(repo, f"#- b.py\n{PAY.format(CONNECT)}")
    change(repo, "#- c.py")
    anchor = repo.clone("teammate").anchor()
    assert (anchor["status"], anchor["path"]) == ("moved", "b.py")


def test_a_stand_in_that_a_graft_has_cut_off_is_sought_again(repo):
    on_a_branch(repo, f"#- a.py\n{OTHER}\n{TOTAL}")
    repo.remember("note", "total")
    squash(repo)
    change(repo, f"#- a.py\n{OTHER}")
    clone = repo.clone("teammate")
    assert STOOD_IN in clone.anchor()["reason"]
    clone.git("replace", "--graft", "HEAD")
    # A change to an ignore file has every search repeated.
    clone.write(".gitignore", "build\n")
    assert STOOD_IN not in clone.anchor()["reason"]
