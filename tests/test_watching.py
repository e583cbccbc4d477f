"""The watcher, as a real process."""

import json
import os
import queue
import select
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from conftest import MYC
from test_follow_definitions import TOTAL

from myc.indexer.index import Index
from myc.indexer.watching import events
from myc.indexer.watching.watcher import Watcher
from myc.workspace.root import find_workspace

PATIENCE = 30
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="inotify")


class Watching:
    def __init__(self, repo, *options):
        self.process = subprocess.Popen([MYC, "watch", "--json", *options], cwd=repo.root, stdout=subprocess.PIPE)
        self.events = queue.Queue()
        threading.Thread(target=lambda: [self.events.put(json.loads(line)) for line in self.process.stdout]).start()
        assert self.next()["event"] == "ready"

    def next(self):
        return self.events.get(timeout=PATIENCE)

    def until(self, *paths):
        """Everything reported up to the moment when all these paths have been."""
        seen, anchors = set(), []
        while not seen >= set(paths):
            event = self.next()
            seen.update(event.get("paths", ()))
            anchors += event.get("anchors", ())
        return seen, anchors

    def watches(self):
        infos = Path(f"/proc/{self.process.pid}/fdinfo").iterdir()
        return sum(info.read_text().count("inotify wd:") for info in infos)


@pytest.fixture
def start():
    started = []
    yield lambda *arguments: started.append(Watching(*arguments)) or started[-1]
    for watching in started:
        watching.process.kill()
        watching.process.wait()


def defined(repo, name):
    return [symbol["path"] for symbol in repo.json("symbol", name)["symbols"]]


@pytest.mark.parametrize("options", [[], ["--poll"]])
def test_saves_are_indexed_and_their_anchors_relocated(repo, start, options):
    repo.write("src/a.py", TOTAL)
    repo.remember("note", "total")
    watching = start(repo, *options)
    repo.write("src/.a.py.swp", TOTAL.replace("2)", "3)"))
    os.replace(repo.root / "src/.a.py.swp", repo.root / "src/a.py")
    assert [anchor["status"] for anchor in watching.until("src/a.py")[1]] == ["unverified"]
    os.rename(repo.root / "src", repo.root / "lib")
    assert watching.until("src/a.py", "lib/a.py")[1][-1]["path"] == "lib/a.py"
    repo.write("lib/a.py", TOTAL)
    assert watching.until("lib/a.py")[1][-1]["status"] == "moved"


@pytest.mark.parametrize("kind", ["repo", "folder"])
def test_a_query_right_after_a_save_sees_it(request, start, kind):
    repo = request.getfixturevalue(kind)
    (repo.root / "empty").mkdir()
    start(repo)
    for step in range(24):
        path = ("a.py", "empty/b.py", f"new{step}/deep/c.py")[step % 3]
        repo.write(path, f"def step_{step}(): pass")
        assert defined(repo, f"step_{step}") == [path]


@on_linux
def test_a_query_lets_the_watcher_do_the_looking_and_does_not_wait_for_a_stuck_one(repo, start):
    repo.write("a.py", "")
    watching = start(repo)
    repo.write("a.py", "def one(): pass")
    assert (repo.json("index")["parsed"], defined(repo, "one")) == (0, ["a.py"])
    watching.process.send_signal(signal.SIGSTOP)
    repo.write("b.py", "def two(): pass")
    assert defined(repo, "two") == ["b.py"]


def test_ignore_rules_and_branches_change_under_it(repo, start):
    repo.write_files("#- .gitignore\ngen/\n#- gen/a.py\ndef made(): pass\n#- b.py\ndef kept(): pass")
    repo.commit()
    start(repo)
    repo.write(".gitignore", "")
    assert defined(repo, "made") == ["gen/a.py"]
    repo.write(".git/info/exclude", "gen/\n")
    assert defined(repo, "made") == []
    repo.git("switch", "-qc", "other")
    repo.git("add", "-f", "gen/a.py")
    repo.commit()
    assert defined(repo, "made") == ["gen/a.py"]
    repo.write("gen/a.py", "def remade(): pass")
    assert defined(repo, "remade") == ["gen/a.py"]
    repo.git("switch", "-qf", "main")
    assert defined(repo, "remade") == []


@on_linux
def test_lost_events_cost_nothing(repo, start):
    repo.write_files("#- a.txt\n#- b.txt\n#- c.py")
    watching = start(repo)
    watching.process.send_signal(signal.SIGSTOP)
    for count in range(int(Path("/proc/sys/fs/inotify/max_queued_events").read_text()) + 10):
        os.utime(repo.root / f"{'ab'[count % 2]}.txt")
    repo.write("c.py", "def late(): pass")
    watching.process.send_signal(signal.SIGCONT)
    assert "c.py" in watching.until("c.py")[0]


def test_a_checkout_of_a_thousand_files(repo, start):
    repo.commit()
    repo.git("switch", "-qc", "large")
    paths = [f"part{number % 40}/m{number}.py" for number in range(1000)]
    for path in paths:
        repo.write(path, "def f(): pass")
    repo.commit()
    repo.git("switch", "-q", "main")
    watching = start(repo)
    repo.git("switch", "-q", "large")
    watching.until(*paths)
    assert len(defined(repo, "f")) == 1000


@on_linux
@pytest.mark.parametrize("kind", ["repo", "folder"])
def test_ignored_folders_cost_no_watches(request, start, kind):
    repo = request.getfixturevalue(kind)
    repo.write_files("#- .gitignore\nnode_modules/\n#- .mycignore\nvendor/\n#- src/a.py\n#- vendor/x/a.py")
    for number in range(50):
        repo.write(f"src/node_modules/p{number}/index.js", "")
    assert start(repo).watches() == 2


@on_linux
def test_at_the_watch_limit_it_says_so_and_polls(repo, monkeypatch):
    def refuse(self, folder):
        raise events.CannotWatch("the system's limit of watches is reached")

    # The real limit is the whole machine's, and a test must not use it up.
    monkeypatch.setattr(events.InotifyEvents, "add", refuse)
    warnings = []
    watcher = Watcher(Index(find_workspace(repo.root)), warnings.append)
    assert watcher.mode == "polling" and "limit of watches" in warnings[0]
    repo.write("a.py", "")
    assert next(watcher.changes()) == {"a.py"}


def test_the_portable_observer_gives_hints_for_watched_folders_only(repo):
    repo.write_files("#- src/a.py\n#- skip/b.py")
    observed = events.ObservedEvents(str(repo.root))
    observed.keep_only({"", "src/"})
    repo.write_files("#- skip/b.py\nx\n#- src/a.py\nx")
    select.select([observed], [], [], PATIENCE)
    assert observed.read() == {"src/a.py"}
    observed.close()


def test_it_starts_over_after_git_clean(repo, start):
    repo.write("a.py", TOTAL)
    repo.commit()
    repo.remember("note", "total")
    watching = start(repo)
    repo.git("clean", "-xfdq")
    while watching.next()["event"] != "ready":
        pass
    repo.write("a.py", "")
    assert watching.until("a.py")[1][0]["status"] == "gone"


def test_the_service_is_one_per_worktree(repo):
    assert repo.json("watch", "--status")["running"] is False
    first = json.loads(repo.spawn("watch", "--detach", "--json").out)
    try:
        assert json.loads(repo.spawn("watch", "--detach", "--json").out)["pid"] == first["pid"]
        assert repo.json("status")["watcher"]["pid"] == first["pid"]
        assert "already running" in repo.spawn("watch").err
    finally:
        assert repo.json("watch", "--stop")["stopped"]
    assert repo.json("watch", "--status")["running"] is False
    assert not list(repo.root.glob(".myc/local/*.sock"))
