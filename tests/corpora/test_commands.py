import json
from pathlib import Path

import pytest
from support.repository import Repo

from myc.anchors.core.rules import RULE_NAMES

SOURCES = (Path(__file__).with_name("sources") / "java.txt").read_text()


@pytest.fixture
def project(repo):
    repo.write_files(SOURCES)
    repo.commit()
    repo.git("mv", "library", "lending")
    repo.commit()
    return repo


def snapshot(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


@pytest.mark.parametrize("words", [("history",), ("refactors", "--rounds=1")])
def test_the_repository_is_only_read(project, words):
    before = snapshot(project.root)
    answer = project.json("eval", *words, "--misses")
    assert answer["total"]["cases"] == answer["by_language"]["java"]["cases"] > 0
    assert {"by_kind", "by_pair", "by_stage", "misses", "milliseconds_per_anchor"} <= answer.keys()
    assert snapshot(project.root) == before


def test_history_reads_a_bare_clone_from_outside_any_workspace_and_saves_its_labels(project, tmp_path):
    outside = Repo(tmp_path / "outside", git=False)
    result = outside.run("eval", "history", str(project.clone("bare", "--bare").root), "--save", "cases.jsonl")
    assert "definition file_renamed" in result.out and "ms per anchor" in result.out
    assert [path.name for path in outside.root.iterdir()] == ["cases.jsonl"]
    first = json.loads((outside.root / "cases.jsonl").read_text().splitlines()[0])
    assert (first["kind"], first["after"]["path"]) == ("file_renamed", "lending/Catalogue.java")


def test_refactors_need_no_git(tmp_path):
    plain = Repo(tmp_path / "plain", git=False)
    plain.write_files(SOURCES)
    assert list(plain.json("eval", "refactors", "--kind=renamed", "--rounds=1")["by_kind"]) == ["definition renamed"]


INLININGS = ("eval", "refactors", "--kind=inlined", "--rounds=1", "--count=2")


def test_a_rule_is_switched_off(project):
    with_it, without_it = project.json(*INLININGS), project.json(*INLININGS, "--without", "inlined")
    assert (with_it["without"], with_it["total"]["missed"]) == ([], 0)
    assert (without_it["without"], without_it["total"]["missed"]) == (["inlined"], 2)
    assert "rules" not in with_it


def test_each_rule_that_is_on_is_given_its_worth(project):
    on = ("mock", "inlined")
    words = (*INLININGS, "--each-rule", *(f"--without={name}" for name in RULE_NAMES if name not in on))
    assert project.json(*words)["rules"] == {
        "mock": {"mended": 0, "broken": 0, "false_binds_prevented": 0},
        "inlined": {"mended": 2, "broken": 0, "false_binds_prevented": 0},
    }
    text = project.run(*words).out
    assert ["inlined", "2", "0", "0"] in [line.split() for line in text.splitlines()]
    assert f"Switched off: {', '.join(sorted(set(RULE_NAMES) - set(on)))}." in text


def test_an_unknown_rule_is_answered_with_the_known_ones(repo):
    message = repo.error("eval", "history", "--without", "inline")["message"]
    assert "'inline'" in message and all(name in message for name in RULE_NAMES)


def test_a_shallow_check_lacks_the_older_tree(project):
    words = (*INLININGS, "--without=inlined", "--misses")
    for flags, is_less_sure in (((), False), (("--shallow",), True)):
        reasons = [miss["anchor"]["reason"] for miss in project.json(*words, *flags)["misses"]]
        assert reasons and all(("this clone lacks" in reason) == is_less_sure for reason in reasons)


@pytest.mark.parametrize(
    ("words", "code"),
    [
        (("corpus", "--pair", "nothing"), "no_such_pair"),
        (("history", "missing"), "no_repository"),
        (("history", "--from", "nothing"), "no_such_revision"),
        (("history", "--from=--all"), "no_such_revision"),
        (("history", "--from", "HEAD"), "bad_range"),
        (("history", "--from", "HEAD", "--to", "HEAD~"), "bad_range"),
        (("history", "--squash", "--shallow"), "usage"),
        (("history", "--path", "nothing"), "no_cases"),
        (("history", "--save", "missing/cases.jsonl"), "cannot_write"),
        (("refactors", "missing"), "no_such_folder"),
        (("refactors", ".git/refs"), "no_cases"),
        (("refactors", "--kind", "nothing"), "no_such_kind"),
        (("corpus", "--without", "nothing"), "no_such_rule"),
        (("history", "--without", "inlined", "--without", "nothing"), "no_such_rule"),
        (("refactors", "--without", ""), "no_such_rule"),
    ],
)
def test_bad_input_is_explained(project, words, code):
    assert project.error("eval", *words)["code"] == code


def test_a_missing_package_client_is_explained(repo, monkeypatch):
    monkeypatch.setenv("PATH", str(repo.root))
    assert "npm" in repo.error("eval", "corpus", "--pair", "redux-", exit_code=3)["message"]
