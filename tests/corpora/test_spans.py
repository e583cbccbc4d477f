import json

import pytest
from support.repository import Repo

from myc.corpora.replay import staged
from myc.corpora.spans import span_pairs

TOTAL = (
    "def total(items):\n    prices = [item.price * item.quantity for item in items]\n    return round(sum(prices))\n"
)
GREET = 'def greet(user):\n    print("Hello", user.name, sep=", ")\n'


@pytest.fixture
def shop(tmp_path):
    """Three commits: `total` moves to another file, and then `greet` is deleted."""
    shop = Repo(tmp_path / "mirrors" / "acme+shop" / "repo")
    for files in ({"cart.py": TOTAL + GREET, "other.py": "LIMIT = 3\n"}, {"cart.py": GREET, "sums.py": TOTAL}):
        for path, text in files.items():
            shop.write(path, text)
        shop.commit()
    shop.remove("cart.py")
    shop.commit()
    return shop


@pytest.fixture
def moved(shop):
    before, after = shop.git("rev-parse", "HEAD~2", "HEAD").split()
    old, new = {"path": "cart.py", "start": 1, "end": 3}, {"path": "sums.py", "start": 1, "end": 3}
    return {"repo": "acme/shop", "before": before, "after": after, "old": old, "new": new, "kind": "method other-file"}


@pytest.fixture
def outside(tmp_path):
    return Repo(tmp_path, git=False)


def command(outside, *labels):
    lines = (label if isinstance(label, str) else json.dumps(label) for label in labels)
    outside.write("labels.jsonl", "\n".join(lines).encode())
    return "eval", "spans", "labels.jsonl", "--mirrors", "mirrors"


def pair_of(outside, label, **options):
    command(outside, label)
    (pair,) = span_pairs(outside.root / "labels.jsonl", outside.root / "mirrors", **options)
    return pair


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("flags", [(), ("--squash",), ("--shallow",), ("--slim",), ("--slim", "--squash")])
def test_labels_are_scored_and_the_mirror_is_only_read(shop, outside, moved, flags):
    deleted = {**moved, "old": {"path": "cart.py", "start": 5, "end": 5}, "new": None, "kind": "line deleted"}
    mislabelled = {**moved, "old": {"path": "cart.py", "start": 4, "end": 5}, "kind": "odd"}
    before = contents(shop.root)
    answer = outside.json(*command(outside, moved, deleted, mislabelled), "--misses", *flags)
    correct = {kind: tally["correct"] for kind, tally in answer["by_kind"].items()}
    assert correct == {"method other-file": 1, "line deleted": 1, "odd": 0}
    assert [(miss["fault"], miss["case"]["evidence"]) for miss in answer["misses"]] == [
        ("missed", ["labels.jsonl, line 3"])
    ]
    assert contents(shop.root) == before


@pytest.mark.parametrize("slim", [False, True])
@pytest.mark.parametrize("mode", ["full", "squash", "shallow"])
def test_each_mode_has_the_history_that_it_promises(shop, outside, moved, mode, slim):
    with staged(pair_of(outside, moved, slim=slim), mode) as checkout:
        clone = Repo(checkout.root, git=False)
        history = clone.git("log", "--format=%H").split()
        objects = clone.git("cat-file", "--batch-all-objects", "--batch-check")
        blob = shop.git("rev-parse", "HEAD~2:cart.py").strip()
        assert (clone.root / "other.py").exists() != slim
        assert (blob in clone.git("rev-list", "--objects", "HEAD")) == (mode != "shallow")
        assert (shop.git("rev-parse", "HEAD~").strip() in history) == (mode != "shallow" and not slim)
        assert clone.git("rev-parse", "--is-shallow-repository").strip() == str(mode == "shallow").lower()
        if mode != "full":
            log = "".join(file.read_text() for file in (clone.root / ".myc").rglob("*.jsonl"))
            assert log.partition('"commit":')[2].split('"')[1] not in objects
            assert not (clone.root / ".myc/local/evidence.db").exists()


def test_versions_may_be_stored_side_by_side(shop, outside, moved):
    shop.write("sets/one_1.py", TOTAL)
    shop.write("sets/one_2.py", GREET + TOTAL)
    shop.commit()
    new, stored = {"path": "cart.py", "start": 3, "end": 5}, {"old": "sets/one_1.py", "new": "sets/one_2.py"}
    label = {**moved, "before": "main", "after": "main", "new": new, "stored": stored}
    assert pair_of(outside, label).after == {"cart.py": (GREET + TOTAL).encode()}
    assert outside.json(*command(outside, label))["total"]["correct"] == 1


def test_a_repository_can_be_chosen_while_another_is_absent(outside, moved):
    words = command(outside, moved, {**moved, "repo": "acme/absent"})
    assert outside.json(*words, "--repo", "shop")["total"]["cases"] == 1
    assert "git clone --bare https://github.com/acme/absent " in outside.error(*words)["message"]
    assert outside.error(*words, "--repo", "nothing")["code"] == "no_such_repo"


def test_a_mark_and_windows_line_ends_and_blank_lines_change_nothing(outside, moved):
    words = command(outside, moved)
    outside.write("labels.jsonl", f"\r\n{json.dumps(moved)}\r\n  \r\n".encode("utf-16"))
    assert outside.json(*words)["total"]["correct"] == 1


def test_lines_and_kinds_may_be_written_as_a_table_exports_them(outside, moved):
    exported = {**moved, "new": {"path": "./sums.py", "start": "1", "end": 3.0}, "kind": "method\u00a0other-file "}
    assert pair_of(outside, exported).cases == pair_of(outside, moved).cases


def test_an_anchor_that_stays_private_is_counted_and_not_scored(shop, outside, moved):
    shop.write("keys.py", f'TOKEN = "ghp_{"aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0hJ2lN4"}"\n')
    shop.commit()
    place = {"path": "keys.py", "start": 1, "end": 1}
    label = {**moved, "before": "main", "after": "main", "old": place, "new": place}
    answer = outside.json(*command(outside, label, moved), "--shallow")
    assert (answer["total"]["cases"], answer["dropped"]) == (1, {"kept from the clone as private": 1})


@pytest.mark.parametrize(
    ("change", "code", "said"),
    [
        ('{"repo": ', "bad_label", "not JSON"),
        ("[1]", "bad_label", "not a JSON object"),
        ('{"repo": "acme/shop"}', "bad_label", 'lacks "before"'),
        ({"repo": "shop"}, "bad_label", "owner/name"),
        ({"kind": " "}, "bad_label", '"kind"'),
        ({"old": None}, "bad_label", '"old" is null'),
        ({"stored": "a.py"}, "bad_label", '"stored.old"'),
        ({"new": {"path": "../a.py", "start": 1, "end": 1}}, "bad_label", "root of the repository"),
        ({"new": {"path": "sums.py", "start": 1.5, "end": 1}}, "bad_label", "whole numbers"),
        ({"new": {"path": "sums.py", "start": 2, "end": 1}}, "bad_label", "start <= end"),
        ({"new": {"path": "sums.py", "start": 2, "end": 4}}, "bad_label", "last line, 3"),
        ({"new": {"path": "cart.py", "start": 1, "end": 1}}, "no_such_file", "no file cart.py"),
        ({"stored": {"old": "a_1.py", "new": "a_2.py"}}, "no_such_file", "no file a_1.py"),
        ({"after": "f" * 40}, "no_such_revision", "f" * 40),
        ({"before": "--all"}, "no_such_revision", "--all"),
    ],
)
def test_a_bad_label_is_named_by_its_line(outside, moved, change, code, said):
    error = outside.error(*command(outside, moved, "", change if isinstance(change, str) else moved | change))
    assert error["code"] == code
    assert error["message"].startswith("labels.jsonl, line 3: ") and said in error["message"]


def test_a_missing_or_empty_file_is_explained(outside):
    assert outside.error("eval", "spans", "nothing.jsonl")["code"] == "cannot_read"
    assert outside.error(*command(outside, " "))["code"] == "no_cases"
