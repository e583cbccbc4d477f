"""Anchors through long histories, half-done edits, and checkouts that lack the past."""

import os
import shutil

import pytest
from support.samples import EDITED, OTHER, SUBTOTAL, TOTAL

from myc.anchors import history
from myc.memory.service.request import Request


def version(step):
    """Every line is replaced in turn, and the name and the file change on the way."""
    lines = [f"    stage_{line}_{(step + 9 - line) // 10}(arg_{line}_{(step + 9 - line) // 10})" for line in range(10)]
    return f"part{step // 40}.py", "\n".join([OTHER, f"def run_{'abcd'[(step + 7) // 30] * 5}():", *lines, ""])


@pytest.mark.parametrize("watched", [True, False])
def test_a_hundred_small_edits(repo, watched):
    path, text = version(0)
    repo.write(path, text)
    repo.commit()
    repo.remember("note", f"{path}:3-13")
    for step in range(1, 101):
        repo.remove(path)
        path, text = version(step)
        repo.write(path, text)
        if watched:
            assert repo.anchor()["status"] == "unverified"
        else:
            repo.commit()
    anchor = repo.anchor()
    assert (anchor["status"], anchor["path"], anchor["start"], anchor["end"]) == ("unverified", path, 3, 13)


@pytest.fixture
def anchored(repo):
    repo.write("a.py", f"{OTHER}\n{TOTAL}\n")
    repo.commit()
    repo.remember("note", "total")
    return repo


def test_paste_save_and_delete_is_a_move(anchored):
    anchored.write("b.py", TOTAL)
    assert anchored.anchor()["status"] == "fresh"
    anchored.commit()
    anchored.write("a.py", OTHER)
    assert (anchored.anchor()["status"], anchored.anchor()["path"]) == ("moved", "b.py")


def test_cut_save_and_paste_is_a_move(anchored):
    anchored.write("a.py", OTHER)
    assert anchored.anchor()["status"] == "gone"
    anchored.write("b.py", SUBTOTAL)
    assert (anchored.anchor()["status"], anchored.anchor()["path"]) == ("moved", "b.py")


def test_a_move_into_a_half_typed_file_is_not_gone(anchored):
    anchored.write("a.py", OTHER)
    anchored.write("b.py", f"x = foo([\n{TOTAL.replace('def total(', 'def total')}")
    assert anchored.anchor()["status"] == "unverified"


@pytest.mark.parametrize(
    "broken",
    [
        f"{OTHER}\n{TOTAL.replace('(net)', '(net')}\n",
        f"{OTHER}\n{TOTAL.replace('rate):', 'rate')}\n",
        f"{OTHER}\ndef total(items,\n",
        f"x = foo([\n{OTHER}\n{TOTAL}\n",
        f'"""Unfinished\n{OTHER}\n{TOTAL}\n',
        f"{OTHER}\n<<<<<<< HEAD\n{TOTAL}\n=======\n{EDITED}\n>>>>>>> other\n",
        b"\0\1\2",
    ],
)
def test_a_broken_file_never_makes_an_anchor_gone_and_spoils_nothing(anchored, broken):
    anchored.write("a.py", broken)
    anchor = anchored.anchor()
    assert anchor["status"] in ("fresh", "unverified")
    if anchor["status"] == "fresh":
        assert "\n".join(broken.split("\n")[anchor["start"] - 1 : anchor["end"]]) == TOTAL
        assert "<<<" not in broken
    else:
        assert "cannot tell" in anchor["reason"]
    anchored.write("a.py", f"\n{TOTAL}\n{OTHER}\n")
    assert anchored.anchor()["status"] == "fresh"


def test_an_uncommitted_copy_is_no_destination(repo):
    repo.commit()
    repo.write_files(f"#- a.py\n{TOTAL}\n#- b.py\n{SUBTOTAL}")
    repo.remember("note", "total")
    repo.remove("a.py")
    assert repo.anchor()["status"] == "gone"


def forget_the_past(repo):
    """Leave only the notes, as in a shallow clone."""
    shutil.rmtree(repo.root / ".git")
    for name in ("index", "places", "evidence"):
        for file in repo.root.glob(f".myc/local/{name}.db*"):
            file.unlink()
    repo.git("init", "-q")
    repo.commit()


@pytest.mark.parametrize(
    ("after", "status", "path"),
    [
        (f"#- a.py\n# New.\n{TOTAL}", "fresh", "a.py"),
        (f"#- a.py\n{OTHER}\n#- b.py\n{SUBTOTAL}", "moved", "b.py"),
        (f"#- a.py\n{OTHER}\n#- b.py\n{EDITED}", "unverified", "b.py"),
        (f"#- a.py\n{OTHER}", "gone", None),
    ],
)
def test_a_capture_alone_is_enough(repo, after, status, path):
    repo.write_files(f"#- a.py\n{OTHER}\n{TOTAL}\n#- twin.py\n{TOTAL.replace('def total', 'def gross')}")
    repo.commit()
    repo.remember("note", "total")
    repo.write_files(after)
    forget_the_past(repo)
    assert (repo.anchor()["status"], repo.anchor()["path"]) == (status, path)


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        ("a.py", "class A(B):\n    x = 1\n    @c\n    def f(self):\n        g(1)\n        h(2)\n    y = 2\n", "6"),
        ("a.py", "try:\n    import a\nexcept E:\n    def f():\n        return 1\n    b = 2\n", "4-5"),
        ("a.ts", "export class A extends B {\n  x = 1\n  f(): void {\n    g(1)\n  }\n  y() {}\n}\n", "3-5"),
        ("a.js", "describe('x', () => {\n  a()\n  it('y', () => {\n    g(1)\n  })\n})\n", "4"),
        ("a.js", "module.exports = {\n  a: 1,\n  f() {\n    g(1)\n  },\n  b: 2,\n}\n", "3-5"),
        ("A.java", "package p;\nclass A {\n  int x;\n  void f() {\n    g(1);\n  }\n}\n", "4-6"),
    ],
)
def test_an_excerpt_reads_as_its_file_did(repo, path, text, lines):
    repo.write(path, text)
    repo.remember("note", f"{path}:{lines}")
    repo.write(path, f"\n\n{text.replace('(1)', '( 1 )').replace('(2)', '( 2 )')}".encode())
    forget_the_past(repo)
    assert (repo.anchor()["status"], repo.anchor()["start"]) == ("fresh", int(lines[0]) + 2)


def test_an_anchor_in_an_ignored_file_is_followed_there(repo):
    repo.write_files(f"#- .gitignore\nlocal.py\n#- local.py\n{TOTAL}")
    assert "ignored" in repo.remember("note", "local.py:1-5")["warnings"][0]
    assert repo.anchor()["status"] == "fresh"
    repo.write("local.py", EDITED)
    assert repo.anchor()["status"] == "unverified"


def test_the_latest_of_two_fresh_captures_gives_the_place(anchored):
    anchored.write("b.py", SUBTOTAL)
    anchored.json("anchor", "confirm", anchored.anchor()["id"], "subtotal")
    anchored.write("b.py", f"X = 1\n{SUBTOTAL}")
    assert (anchored.anchor()["status"], anchored.anchor()["path"]) == ("fresh", "b.py")


def test_show_compares_with_the_capture_of_this_branch(anchored):
    anchored.write("a.py", EDITED)
    anchor = anchored.json("anchor", "confirm", anchored.anchor()["id"])["anchors"][0]
    anchored.write("a.py", TOTAL.replace(", 2)", ", 3)"))
    assert anchored.json("anchor", "show", anchor["id"])["confirmed"] == TOTAL


@pytest.mark.parametrize(
    ("path", "text", "status"),
    [
        ("b.py", f"<<<<<<< ours\n{TOTAL}\n=======\nX = 1\n>>>>>>> theirs\n", "unverified"),
        (".gitignore", "b.py\n", "gone"),
    ],
)
def test_a_move_does_not_outlive_its_grounds(anchored, path, text, status):
    anchored.write_files(f"#- a.py\n{OTHER}\n#- b.py\n{TOTAL}")
    assert anchored.anchor()["status"] == "moved"
    anchored.write(path, text)
    assert (anchored.anchor()["status"], anchored.anchor()["path"]) == (status, None)


def test_gone_code_that_is_being_typed_again_is_undecided(anchored):
    anchored.write("a.py", OTHER)
    assert anchored.anchor()["status"] == "gone"
    anchored.write("a.py", f"{OTHER}\ndef total(it")
    assert anchored.anchor()["status"] == "unverified"


def test_a_save_beside_an_old_copy_does_not_search_for_gone_code_again(repo):
    repo.write_files(f"#- a.py\n{TOTAL}\n#- b.py\n{SUBTOTAL}\n\n{OTHER}")
    repo.commit()
    repo.remember("note", "total")
    repo.remove("a.py")
    assert repo.anchor()["status"] == "gone"
    repo.write("b.py", f"{SUBTOTAL}\n\n{OTHER}\n" + "\n" * 20 + "X = 1\n")
    with Request.open(repo.root) as request:
        assert request.current.statuses.catch_up() == []


def test_code_is_found_when_a_commits_version_of_a_file_comes_back(anchored):
    anchored.write_files(f"#- a.py\n{OTHER}\n#- b.py\n{TOTAL}")
    anchored.commit()
    anchored.write("b.py", "X = 1\n")
    assert anchored.anchor()["status"] == "gone"
    anchored.git("checkout", "b.py")
    assert anchored.anchor()["status"] == "moved"


def test_a_block_in_a_rewritten_function_is_not_searched_for_at_every_save(repo, monkeypatch):
    kept = "    journal.record(order.number, audited=True)\n"
    repo.write(
        "a.py", f"def close(order):\n    total = sum(line.price for line in order.lines)\n{kept}    return total\n"
    )
    repo.commit()
    repo.remember("Audited", "a.py:3")
    rewritten = f"def close(order):\n    with gateway.session(retries=5) as paying:\n        paying.settle()\n{kept}"
    repo.write("a.py", rewritten + "    notify(customer_of(order), template='closed', urgent=False)\n")
    assert (repo.anchor()["status"], repo.anchor()["start"]) == ("fresh", 4)
    monkeypatch.setattr("myc.anchors.wide_search.plan", None)
    repo.write("a.py", "import os\n" + (repo.root / "a.py").read_text())
    assert (repo.anchor()["status"], repo.anchor()["start"]) == ("fresh", 5)


def test_a_file_that_was_only_touched_starts_no_walk_through_history(anchored, monkeypatch):
    anchored.write("a.py", OTHER)
    anchored.commit()
    os.utime(anchored.root / "a.py", (1, 1))
    monkeypatch.setattr(history, "follow", None)
    assert anchored.anchor()["status"] == "gone"


def test_anchors_lost_in_one_commit_share_one_search_of_it(repo, monkeypatch):
    path, text = version(0)
    repo.write(path, f"{text}\n{TOTAL}\ndef unused(day):\n    return calendar.holidays(day.year)\n")
    repo.commit()
    for target in (f"{path}:3-13", "total", "unused"):
        repo.remember("note", target)
    for step in range(1, 21):
        repo.write(*version(step))
        repo.commit()
    repo.write(path, OTHER)
    repo.write("renamed.py", version(20)[1].replace(OTHER, "").replace("run_aaaaa", "launch"))
    repo.commit()
    searched, search = [], history.search
    monkeypatch.setattr(
        history,
        "search",
        lambda sought, *rest, **options: searched.append(len(sought)) or search(sought, *rest, **options),
    )
    anchors = repo.json("anchor", "check")["anchors"]
    assert [(anchor["status"], anchor["symbol"]) for anchor in anchors] == [
        ("unverified", "launch"),
        *[("gone", None)] * 2,
    ]
    assert searched == [2, 1]


@pytest.mark.parametrize("deepening", ["--unshallow", "--deepen=1"])
def test_a_shallow_clone_claims_less_says_so_and_judges_again_with_history(repo, deepening):
    repo.write("README", "The first commit.")
    repo.commit()
    kept = """def summary(self, encoded):
    parts = self.split(encoded)
    return [mask(parts.salt), mask(parts.digest), self.algorithm, parts.rounds, _('salt'), _('digest')]
"""
    deleted = """def decode(self, encoded):
    algorithm, salt, digest = encoded.split('$', 2)
    assert algorithm == self.algorithm
    return Parts(algorithm, salt, digest)
"""
    repo.write("a.py", f"{kept}\n{deleted}\n{TOTAL}")
    repo.commit()
    for target in ("decode", "total"):
        repo.remember("note", target)
    repo.json("sync")
    repo.write_files(f"#- a.py\n{kept}\n#- b.py\n{TOTAL}")
    repo.commit()
    clone = repo.clone("shallow", "--depth=1")
    gone, moved = clone.json("anchor", "check")["anchors"]
    assert (gone["status"], gone["candidates"]) == ("gone", [])
    assert moved["status"] == "moved" and all("this clone lacks" in anchor["reason"] for anchor in (gone, moved))
    clone.git("fetch", "-q", deepening)
    assert clone.json("anchor", "check")["anchors"] == repo.json("anchor", "check")["anchors"]


REMARK = "    # mirror the origin header back\n"
TWINS = f"def a(x):\n{REMARK}    x.go()\n\ndef b(y):\n{REMARK}    y.stop()\n"
PROPERTY = "class U:\n    @property\n    def query(self):\n        return self.parts.query\n"
FREEZE = (
    "export function freeze(object) {\n  Object.values(object).forEach(freeze)\n  return Object.freeze(object)\n}\n"
)


@pytest.mark.parametrize(
    ("target", "before", "path", "after", "status"),
    [
        ("a.py:2", TWINS, "a.py", TWINS.replace(REMARK, "", 1), "gone"),
        ("a.py:3-4", PROPERTY, "a.py", PROPERTY + "X = 1\n", "fresh"),
        ("a.js", FREEZE, "a.ts", FREEZE, "moved"),
    ],
)
def test_a_capture_alone_agrees_with_a_full_clone(repo, target, before, path, after, status):
    repo.write(old_path := target.partition(":")[0], before)
    repo.commit()
    repo.remember("note", target)
    repo.remove(old_path)
    repo.write(path, after)
    assert repo.anchor()["status"] == status
    forget_the_past(repo)
    assert repo.anchor()["status"] == status
