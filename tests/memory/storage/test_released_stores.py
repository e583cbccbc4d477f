"""Data that any released version stored must open, whole. See `stores/README.md`."""

import json
import subprocess
from pathlib import Path

import pytest
from support.repository import Repo

from myc.memory.storage.schema import MIGRATIONS
from myc.workspace.database import open_read_only

STORES = Path(__file__).parents[2] / "stores"
VERSIONS = sorted(path.stem for path in STORES.glob("*.json"))


def unpacked(version, folder):
    repo = Repo(folder, git=False)
    subprocess.run(["tar", "-xzof", STORES / f"{version}.tar.gz", "-C", folder], check=True)
    return repo


@pytest.fixture(params=VERSIONS)
def released(request, tmp_path):
    return unpacked(request.param, tmp_path / "repo"), json.loads((STORES / f"{request.param}.json").read_text())


def check(repo, answers):
    for words, then in answers:
        assert with_keys_of(then, repo.json(*words)) == then, words


def with_keys_of(then, now):
    if isinstance(then, dict) and isinstance(now, dict):
        return {key: with_keys_of(then[key], now[key]) for key in then if key in now}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(with_keys_of, then, now))
    return now


def test_the_store_gives_the_answers_that_it_gave_and_takes_new_notes(released):
    repo, answers = released
    (repo.root / ".git/myc/recovery.jsonl").unlink()
    check(repo, answers["git"] + answers["recovery"] + answers["local"])
    assert repo.json("sync")["exported"] == 0
    repo.remember("Tax office hours", "total")
    assert len(repo.json("recall", "tax office")["results"]) >= 2 and repo.json("doctor")["healthy"]


def test_the_recovery_copy_is_read(released):
    repo, answers = released
    repo.git("clean", "-xfdq")
    check(repo, answers["git"] + answers["recovery"])


def test_a_clone_reads_what_git_carries(released):
    repo, answers = released
    check(repo.clone("clone"), answers["git"])


def test_today_s_format_has_a_store(tmp_path):
    stores = (unpacked(version, tmp_path / version).root / ".myc/local/store.db" for version in VERSIONS)
    assert len(MIGRATIONS) in [open_read_only(str(store)).value("PRAGMA user_version") for store in stores]
