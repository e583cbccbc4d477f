import hashlib
import json
import shutil
import zipfile
from xml.etree import ElementTree

import pytest

from myc.anchors.records import Place
from myc.corpora import releases
from myc.corpora.cases import Case, Pair, read_cases, write_cases
from myc.corpora.chart import chart
from myc.corpora.labelled import LABELS, labelled_pairs
from myc.corpora.scoring import outcome, score
from myc.workspace.errors import InputError, StorageError

TOTAL = (
    b"def total(items):\n    prices = [item.price * item.quantity for item in items]\n    return round(sum(prices))\n"
)
OLD, NEW = Place("cart.py", 1, 3, "total"), Place("pricing.py", 1, 3, "total")


def scored(kind, truth, after, **more):
    return score([Pair("p", {"cart.py": TOTAL}, after, [Case("p", kind, "definition", OLD, truth, **more)])])


@pytest.mark.parametrize(
    ("truth", "found", "expected"),
    [
        (None, None, "correct"),
        (OLD, None, "missed"),
        (None, OLD, "false_bind"),
        (OLD, NEW, "false_bind"),
        (OLD, OLD._replace(end=6), "correct"),
        (OLD, OLD._replace(end=7), "false_bind"),
        (OLD, OLD._replace(start=9, end=11), "false_bind"),
    ],
)
def test_a_place_is_correct_when_it_overlaps_by_half(truth, found, expected):
    assert outcome(truth, found) == expected


def test_a_move_is_scored_beside_the_baselines():
    report = scored("moved", NEW, {"pricing.py": TOTAL})
    total = report.total
    assert (total.cases, total.correct, total.same_name_correct, total.best_ratio_correct) == (1, 1, 0, 1)
    assert report.by("kind") == {"definition moved": total}
    assert report.by("language") == {"python": total}
    assert not report.faults


@pytest.mark.parametrize(
    ("kind", "truth", "after", "fault"),
    [
        ("deleted", None, {"pricing.py": TOTAL}, "confidently_wrong"),
        ("deleted", None, {"cart.py": TOTAL.replace(b"round", b"int")}, "false_bind"),
        ("moved", NEW, {}, "missed"),
        ("renamed", OLD, {"cart.py": TOTAL}, "wrong_status"),
        ("unchanged", OLD, {"cart.py": TOTAL.replace(b"round", b"int")}, "wrong_status"),
        ("edited", OLD, {"cart.py": TOTAL}, "edited_but_fresh"),
    ],
)
def test_an_answer_that_disagrees_with_its_label_is_a_fault(kind, truth, after, fault):
    assert [result.fault for result in scored(kind, truth, after).faults] == [fault]


def test_a_case_can_name_the_statuses_that_are_right():
    assert scored("one_token", NEW, {"pricing.py": TOTAL}, statuses=("unverified",)).total.wrong_status == 1


def test_the_users_git_settings_do_not_reach_the_scratch_repository(repo, monkeypatch):
    repo.git("config", "--global", "commit.gpgsign", "true")
    monkeypatch.setenv("GIT_DIR", str(repo.root / ".git"))
    assert scored("moved", NEW, {"pricing.py": TOTAL}).total.correct == 1
    assert repo.git("rev-list", "--all") == ""


def test_a_tree_cannot_write_outside_the_scratch_repository():
    with pytest.raises(InputError, match="outside"):
        scored("moved", NEW, {"../pricing.py": TOTAL})


def test_the_shipped_labels_survive_reading_and_writing(tmp_path):
    cases = read_cases(LABELS / "cases.jsonl")
    write_cases(tmp_path / "copy", cases)
    assert len(cases) == 1914
    assert (tmp_path / "copy").read_text() == (LABELS / "cases.jsonl").read_text()


@pytest.fixture
def labels(tmp_path, monkeypatch):
    """A corpus of one pair, whose releases come from a folder instead of a registry."""
    about = {"id": "shop", "registry": "pypi", "package": "shop", "language": "python"}
    about.update(extensions=[".py"], exclude=["tests/"])
    for side, path in (("before", "cart.py"), ("after", "pricing.py")):
        wheel = tmp_path / f"{side}.whl"
        with zipfile.ZipFile(wheel, "w") as archive:
            archive.writestr(path, TOTAL)
            archive.writestr("tests/copy.py", TOTAL)
        digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
        about[side] = {"version": "1", "file": wheel.name, "sha256": digest, "roots": [""]}
    (tmp_path / "pairs.json").write_text(json.dumps([about]))
    write_cases(tmp_path / "cases.jsonl", [Case("shop", "moved", "definition", OLD, NEW)])

    def download(release, folder):
        return shutil.move(tmp_path / release.file, folder / release.file)

    monkeypatch.setattr(releases, "_download", download)
    return tmp_path


def test_releases_are_downloaded_once_and_filtered(labels):
    (pair,) = labelled_pairs(labels=labels)
    assert (pair.before, pair.after) == ({"cart.py": TOTAL}, {"pricing.py": TOTAL})
    assert list(labelled_pairs(["sh"], labels=labels)) == [pair]


def test_a_release_with_another_hash_is_refused_and_not_cached(labels):
    (labels / "before.whl").write_bytes(b"something else")
    with pytest.raises(StorageError, match="sha256"):
        list(labelled_pairs(cache=labels / "cache", labels=labels))
    assert not list((labels / "cache").iterdir())


def test_the_chart_is_well_formed_and_shows_each_share():
    drawing = ElementTree.fromstring(chart({"a <b>": scored("moved", NEW, {"pricing.py": TOTAL}).by("unit")}))
    assert [part.text for part in drawing if part.text][-5:] == ["a <b>", "definition (1)", "100.0%", "100.0%", "0.0%"]
