"""Statuses that are kept up to date step by step must equal those judged afresh from the same evidence."""

import random
import shutil
from contextlib import suppress

import pytest
from support.random_project import LinkedProject, RandomProject
from support.repository import Repo
from support.samples import EDITED, OTHER, TOTAL

from myc.memory.api import InputError, Repository
from myc.memory.service.request import Request

STEPS = 30
LONG_LOCALS = """def settle(a, b):
    discounted_invoice_amount = a * (1 - b)
    accumulated_interest_charge = discounted_invoice_amount * 3 / 100
    provisional_settlement_total = discounted_invoice_amount + accumulated_interest_charge
    remaining_customer_balance = provisional_settlement_total - a
    return provisional_settlement_total, remaining_customer_balance
"""
SHORT_LOCALS = """def settle(a, b):
    c = a * (1 - b)
    d = c * 3 / 100
    e = c + d
    f = e - a
    return e, f
"""


def verdicts(root):
    anchors = Repository(root, on_warning=lambda _: None).anchors()
    return {anchor.id: (anchor.status, anchor.place, anchor.similarity, *doubt_of(anchor)) for anchor in anchors}


def doubt_of(anchor):
    return anchor.doubt, anchor.suspect, anchor.changes, anchor.renamed, anchor.dependencies


def verdicts_afresh(root):
    """The kept statuses and the evidence are put back afterwards, so that the next step goes on from them."""
    local, kept = root / ".myc/local", root.with_name("kept")
    kept.mkdir(exist_ok=True)
    shutil.move(local / "places.db", kept / "places.db")
    shutil.copy(local / "evidence.db", kept / "evidence.db")
    afresh = verdicts(root)
    for name in ("places.db", "evidence.db"):
        shutil.move(kept / name, local / name)
    return afresh


@pytest.mark.filterwarnings("ignore::myc.memory.api.MycWarning")
@pytest.mark.parametrize("seed", range(6))
def test_statuses_kept_through_random_changes_equal_those_judged_afresh(tmp_path, seed):
    chance = random.Random(seed)
    project = RandomProject(tmp_path / "project", chance)
    myc = Repository(project.root)
    for _ in range(8):
        myc.remember("A note", project.target())
    steps, seen = [], set()
    for _ in range(STEPS):
        steps += [project.step() for _ in range(chance.choice([1, 1, 1, 2, 4]))]
        if project.files() and chance.random() < 0.15:
            steps.append("confirm")
            with suppress(InputError):  # The anchor has no place to confirm.
                myc.confirm(chance.choice(myc.anchors()).id, chance.choice([None, None, project.target()]))
        kept = verdicts(project.root)
        assert kept == verdicts_afresh(project.root), steps
        seen.update(status for status, *_ in kept.values())
    assert len(seen) >= 3


@pytest.mark.filterwarnings("ignore::myc.memory.api.MycWarning")
@pytest.mark.parametrize("seed", range(2))
def test_doubts_kept_through_random_changes_equal_those_judged_afresh(tmp_path, seed):
    chance = random.Random(seed)
    project = LinkedProject(tmp_path / "project", chance)
    myc = Repository(project.root)
    notes = [myc.remember(project.note(), project.target()).id for _ in range(8)]
    steps, kinds = [], set()
    for _ in range(20):
        steps += [project.step() for _ in range(chance.choice([1, 1, 2]))]
        if chance.random() < 0.15:
            steps.append("update")
            myc.update(chance.choice(notes), project.note())
        if chance.random() < 0.15:
            steps.append("confirm")
            with suppress(InputError):  # The anchor has no place to confirm.
                myc.confirm(chance.choice(myc.anchors()).id)
        # A look at one note's own files must be enough, or else know that it is not.
        with Request.open(project.root) as request:
            note = chance.choice(notes)
            (glimpsed,) = request.current.statuses.current_for([note]).of_notes([note])
        kept = verdicts(project.root)
        assert kept == verdicts_afresh(project.root), steps
        assert doubt_of(glimpsed) == kept[glimpsed.id][3:], steps
        kinds.update(change.kind for verdict in kept.values() for change in verdict[5])
    assert len(kinds) >= 2


@pytest.mark.parametrize("name", ["settle", "reckon"])
def test_gone_code_is_found_when_it_returns_elsewhere_with_its_locals_renamed(repo, name):
    repo.write_files(f"#- a.py\n{OTHER}\n\n{LONG_LOCALS}\n#- b.py\n{TOTAL}")
    repo.commit()
    repo.remember("note", "settle")
    repo.write("a.py", OTHER)
    assert repo.anchor()["status"] == "gone"
    repo.write("b.py", f"{TOTAL}\n\n{SHORT_LOCALS.replace('settle', name)}")
    assert (repo.anchor()["status"], repo.anchor()["path"]) == ("moved", "b.py")
    assert verdicts(repo.root) == verdicts_afresh(repo.root)


def test_a_tie_is_settled_when_one_copy_goes(repo):
    repo.write("a.py", f"{OTHER}\n\n{TOTAL}")
    repo.commit()
    repo.remember("note", "total")
    repo.write_files(f"#- a.py\n{OTHER}\n#- b.py\n{TOTAL}\n#- c.py\n{TOTAL}")
    assert repo.anchor()["stage"] == "tie"
    repo.remove("c.py")
    assert (repo.anchor()["status"], repo.anchor()["path"]) == ("moved", "b.py")


def test_an_anchor_is_judged_again_when_the_commit_that_it_was_confirmed_in_is_fetched(repo):
    repo.write("README", "First.")
    repo.commit()
    clone = repo.clone("clone")
    repo.write("a.py", TOTAL)
    repo.commit()
    repo.remember("note", "total")
    repo.json("sync")
    shutil.copytree(repo.root / ".myc/log", clone.root / ".myc/log")
    clone.write("b.py", EDITED)
    assert "this clone lacks" in clone.anchor()["reason"]
    clone.git("fetch", "-q")
    assert "this clone lacks" not in clone.anchor()["reason"]


@pytest.mark.parametrize("has_git", [True, False])
def test_an_unrelated_edit_and_its_commit_repeat_no_search(tmp_path, has_git):
    repo = Repo(tmp_path / "repo", git=has_git)
    commit = repo.commit if has_git else lambda: repo.json("init")
    repo.write_files(f"#- a.py\n{TOTAL}\n#- b.py\n{OTHER}")
    commit()
    repo.remember("note", "total")
    repo.remove("a.py")
    assert repo.anchor()["status"] == "gone"
    repo.write("b.py", f"{OTHER}\n\ndef greet(name):\n    print('Hello', name)\n")
    commit()
    with Request.open(repo.root) as request:
        assert request.current.statuses.catch_up() == []


def test_an_edit_that_shares_only_everyday_words_with_gone_code_repeats_no_search(repo):
    repo.write("a.py", "class Hasher:\n    def salt(self):\n        return self.name\n")
    repo.write("b.py", "class Cart:\n    def title(self):\n        return self.name\n")
    repo.commit()
    repo.remember("note", "salt")
    repo.remove("a.py")
    assert repo.anchor()["status"] == "gone"
    repo.write("b.py", "class Cart:\n    def title(self):\n        return self.name or None\n")
    with Request.open(repo.root) as request:
        assert request.current.statuses.catch_up() == []
