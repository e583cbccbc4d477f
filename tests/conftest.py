import fcntl
import gc
import os
import subprocess
from pathlib import Path

import pytest
from support.repository import MYC, Repo

from myc.workspace.environment import Environment
from myc.workspace.search import models

MODELS = Path(__file__).parent.parent / ".models_cache"


def pytest_collection_finish():
    """The collected tests live to the end, and each search for garbage would go through all of them again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test reads or changes the settings of whoever runs it."""
    for name in [name for name in os.environ if name.startswith(("GIT_", "XDG_", "MYC_", "CLAUDE_", "CODEX_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("MYC_BACKGROUND", "0")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    # Each of the thousands of commits and fetches would start a process to see whether git should tidy up.
    for name, value in {"COUNT": "1", "KEY_0": "maintenance.auto", "VALUE_0": "false"}.items():
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


@pytest.fixture
def folder(tmp_path):
    """A workspace with no git."""
    plain = Repo(tmp_path / "folder", git=False)
    plain.json("init")
    return plain


@pytest.fixture
def model(monkeypatch):
    """Turn semantic search on, with the real model. It is downloaded once, into the checkout."""
    MODELS.mkdir(parents=True, exist_ok=True)
    monkeypatch.setenv("MYC_MODELS", str(MODELS))
    chosen = models.chosen_model(Environment.of_this_process(), None)
    with open(MODELS / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if chosen.weights is None:
            # The download leaves a thread behind, and myc starts no workers in a process that has one.
            subprocess.run([MYC, "models", "fetch"], cwd=os.environ["HOME"], check=True)
    return chosen


@pytest.fixture
def myc_on_path(monkeypatch):
    """Wired hooks run `myc` by name."""
    monkeypatch.setenv("PATH", f"{Path(MYC).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("KIMI_CODE_HOME", raising=False)
