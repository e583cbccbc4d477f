import json
import subprocess

from support.repository import MYC


def start(repo, *command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([MYC, "run", "--", *command], cwd=repo.root, **pipes)


def test_output_and_exit_code_pass_through_even_when_nested(repo):
    assert repo.spawn("run", "--", MYC, "run", "--", "sh", "-c", "cat; exit 7", "--help", stdin=b"hi") == (7, "hi", "")
    assert repo.spawn("run", "--", "no-such-command").code == 127


def test_first_come_first_served_and_a_killed_holder_frees_its_slot(repo):
    holder = start(repo, "sh", "-c", "echo started; read line")
    assert holder.stdout.readline() == "started\n"
    waiters = []
    for name in "abc":
        waiters.append(start(repo, "sh", "-c", f"printf {name} >> order"))
        assert f"process {holder.pid}" in waiters[-1].stderr.readline()
    assert [entry["state"] for entry in repo.json("queue")["queue"]] == ["running", "waiting", "waiting", "waiting"]
    assert repo.spawn("run", "--max-wait", "0.1", "--", "true").code == 3
    holder.kill()
    assert [process.wait() for process in (holder, *waiters)] == [-9, 0, 0, 0]
    assert (repo.root / "order").read_text() == "abc"


def test_a_second_slot(repo):
    repo.json("queue", "--slots", "2")
    holder = start(repo, "sh", "-c", "echo started; read line")
    holder.stdout.readline()
    assert repo.spawn("run", "--max-wait", "0", "--", "true").code == 0
    holder.communicate("\n")


def test_a_nested_run_that_lost_its_variable_does_not_wait_for_itself(repo):
    nested = f"env -u MYC_RUN_TICKET {MYC} run --max-wait 0 -- true; exit $?"
    assert repo.spawn("run", "--", "sh", "-c", nested).code == 0


def test_the_slot_is_kept_through_redirections_and_when_the_command_is_myc(repo):
    script = f"exec 3>&1 4>&1 5>&1 6>&1 7>&1 8>&1 9>&1; exec {MYC} queue --json"
    assert len(json.loads(repo.spawn("run", "--", "sh", "-c", script).out)["queue"]) == 1
