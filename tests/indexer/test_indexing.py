import os
import signal
import subprocess
import sys

import pytest

FUNCTION = "def f(): pass\n"


def indexed(repo):
    return sorted(symbol["path"] for symbol in repo.json("symbol", "f")["symbols"])


@pytest.fixture(params=["repo", "folder"])
def either(request):
    return request.getfixturevalue(request.param)


def test_ignore_files_mean_the_same_with_and_without_git(either):
    either.write(".gitignore", "gen/\n*.tmp.py\n!keep.tmp.py\n/top.py\n")
    either.write("sub/.gitignore", "own.py\n!back.tmp.py\n")
    either.write(".mycignore", "vendor/\r\ncafé.py\r\n".encode("utf-16"))
    kept = ["keep.tmp.py", "own.py", "sub/back.tmp.py", "sub/top.py"]
    for path in (*kept, "gen/keep.tmp.py", "a.tmp.py", "top.py", "sub/own.py", "sub/vendor/v.py", "café.py"):
        either.write(path, FUNCTION)
    assert indexed(either) == kept


def test_ignore_rules_hold_in_an_ascii_locale(repo, monkeypatch):
    repo.write_files(f"#- .mycignore\ncafé.py\n#- café.py\n{FUNCTION}")
    for name, value in {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}.items():
        monkeypatch.setenv(name, value)
    assert repo.spawn("symbol", "f").out == "No symbol is named f.\n"


def test_a_tracked_file_is_indexed_even_if_a_rule_matches_it(repo):
    repo.write("a.py", FUNCTION)
    repo.commit()
    repo.write(".gitignore", "a.py\n")
    assert indexed(repo) == ["a.py"]


def test_only_changed_content_is_parsed_again(either):
    either.write_files(f"#- a.py\n{FUNCTION}#- b.py\n{FUNCTION}")
    assert either.json("index")["parsed"] == 2
    either.write("a.py", FUNCTION)
    assert either.json("index")["parsed"] == 0
    before = (either.root / "b.py").stat()
    either.write("b.py", FUNCTION.replace("f(", "g("))
    os.utime(either.root / "b.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert either.json("index")["parsed"] == 1
    assert indexed(either) == ["a.py"]
    assert either.json("index", "--full")["parsed"] == 2


def test_every_skipped_file_is_named_with_its_reason(either):
    either.write("a.py", FUNCTION)
    either.write(".env", "A=1\n")
    either.write("binary.py", b"\0\1\2" * 9)
    either.write("bundle.js", "var a=1;" * 5000)
    either.write("huge.py", b"#\n" * 2_000_001)
    (either.root / "link.py").symlink_to("a.py")
    summary = either.json("index")
    assert {row["path"]: row["reason"] for row in summary["skipped"]} == {
        ".env": "a credential file",
        "binary.py": "binary",
        "bundle.js": "minified",
        "huge.py": "larger than 4 MB",
        "link.py": "a symbolic link",
    }
    assert (summary["files"], summary["other_files"]) == (1, 0)


def test_deep_nesting_does_not_stop_the_other_files(repo):
    repo.write("a.py", FUNCTION)
    repo.write("deep.py", "x = " + "(\n" * 3000 + "a" + ",).b()\n" * 3000)
    repo.write("deep.js", "const " + "[\n" * 3000 + "a" + "]\n" * 3000 + " = b")
    assert indexed(repo) == ["a.py"]


def test_many_files_give_the_same_index_with_or_without_workers(repo, monkeypatch):
    def denied(*_, **__):
        raise PermissionError

    for number in range(40):
        repo.write(f"m{number}.py", FUNCTION)
    assert repo.spawn("index").code == 0
    with_workers = repo.json("symbol", "f")["symbols"]
    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", denied)
    assert repo.json("index", "--full")["parsed"] == 40
    assert repo.json("symbol", "f")["symbols"] == with_workers


def test_workers_end_when_their_parent_is_killed(repo):
    for number in range(40):
        repo.write(f"m{number}.py", FUNCTION)
    script = (
        "import os; from myc.memory.service.request import Request;"
        "Request.open(progress=lambda *_: os.kill(os.getpid(), 9)).current.index.current()"
    )
    # This returns only when every process that holds the output has ended.
    done = subprocess.run([sys.executable, "-c", script], cwd=repo.root, capture_output=True, timeout=120)
    assert done.returncode == -signal.SIGKILL
    assert len(indexed(repo)) == 40


def test_a_ruined_index_is_rebuilt(repo):
    repo.write("a.py", FUNCTION)
    repo.json("index")
    repo.write(".myc/local/index.db", b"not a database" * 99)
    assert indexed(repo) == ["a.py"]


@pytest.mark.parametrize("link", [".myc", ".myc/local", ".myc/local/.gitignore"])
def test_state_is_never_written_through_a_link(repo, link):
    (repo.root / "docs").mkdir()
    (repo.root / link).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / link).symlink_to(repo.root / ("docs/new" if link.endswith("ignore") else "docs"))
    assert repo.error("remember", "text", exit_code=3)["code"] == "linked_state"
    assert not list((repo.root / "docs").iterdir())


@pytest.mark.parametrize(("interrupts", "code"), [(1, 130), (2, -signal.SIGINT)])
def test_ctrl_c_ends_an_index_run_quietly(repo, interrupts, code):
    for number in range(40):
        repo.write(f"m{number}.py", FUNCTION)
    repo.write(
        "interrupted",
        f"""
        import signal, sys
        from myc.cli.main import main
        from myc.indexer.update import Update

        def interrupt(*_):
            try:
                signal.raise_signal(signal.SIGINT)
            finally:
                if {interrupts} == 2:
                    signal.raise_signal(signal.SIGINT)

        # A suite that runs in the background inherits an ignored SIGINT.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        Update._store = interrupt
        sys.exit(main(["index"]))
        """,
    )
    done = subprocess.run([sys.executable, "interrupted"], cwd=repo.root, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (code, b"")
    assert len(indexed(repo)) == 40
