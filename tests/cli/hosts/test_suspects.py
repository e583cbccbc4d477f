"""What the hook after an edit says of the notes that the edit made suspect."""

import pytest

from myc.memory.records import Event
from myc.memory.service import sessions
from myc.memory.service.request import Request

CODE = "def total(items, fee='{}'):\n    return sum(items) + fee\n\n\ndef other():\n    return {}\n"
NOTE = "`fee` defaults to 'flat'"
ALARM = "may no longer hold"


class Agent:
    def __init__(self, repo):
        self.repo = repo

    def start(self):
        with Request.open(self.repo.root, session="s") as request:
            return sessions.start(request)

    def hook(self, kind, path="cart.py"):
        with Request.open(self.repo.root, session="s") as request:
            return sessions.reminders(request, [Event(kind, path)])

    def edit(self, text, path="cart.py"):
        self.repo.write(path, text)
        return self.hook("edit", path)


@pytest.fixture
def agent(repo):
    repo.write("cart.py", CODE.format("flat", 0))
    repo.commit()
    repo.remember(NOTE, "total")
    return Agent(repo)


def test_a_suspect_is_announced_with_its_change_and_the_way_to_settle_it(agent):
    said = agent.edit(CODE.format("tiered", 0))
    assert said.count(NOTE) == 1
    assert all(
        part in said for part in (ALARM, "[suspect]", "now defaults to 'tiered'", "myc_settle", "myc triage --json")
    )


def test_it_is_not_announced_again_while_it_is_unsettled(agent):
    assert ALARM in agent.edit(CODE.format("tiered", 0))
    assert [agent.edit(CODE.format(fee, 0)) for fee in ("waived", "flat", "tiered")] == ["", "", ""]
    assert agent.hook("read") == ""


@pytest.mark.parametrize("is_watched", [False, True])
def test_it_is_announced_again_once_it_has_been_settled(agent, repo, is_watched):
    agent.start()
    assert ALARM in agent.edit(CODE.format("tiered", 0))
    anchor = repo.anchor()
    repo.json("update", anchor["note"], "--text", "`fee` defaults to 'tiered'")
    repo.json("anchor", "confirm", anchor["id"])
    repo.write("cart.py", CODE.format("waived", 0))
    if is_watched:
        repo.anchor()
    assert "now defaults to 'waived'" in agent.hook("edit")


def test_code_that_merely_changed_is_passed_over_until_it_matters(agent):
    agent.hook("read")
    typed = CODE.replace("(items,", "(items: list,")
    assert agent.edit(typed.format("flat", 0)) == ""
    assert ALARM in agent.edit(typed.format("tiered", 0))


@pytest.mark.parametrize("is_watched", [False, True])
def test_a_note_that_was_suspect_before_the_edit_is_not_announced(agent, repo, is_watched):
    repo.write("cart.py", CODE.format("tiered", 0))
    assert "[suspect]" in agent.start()
    repo.write("cart.py", CODE.format("waived", 1))
    if is_watched:
        repo.anchor()
    assert ALARM not in agent.hook("edit")


def test_an_edit_that_another_process_judged_first_is_still_announced(agent, repo):
    agent.start()
    repo.write("cart.py", CODE.format("tiered", 0))
    repo.anchor()
    assert ALARM in agent.hook("edit")


def test_deleted_code_is_announced(agent):
    agent.hook("read")
    said = agent.edit("def other():\n    return 0\n")
    assert ALARM in said and "[code gone" in said


def test_many_long_suspects_stay_within_the_budget_and_are_counted(agent, repo):
    for number in range(8):
        repo.remember(f"{NOTE}. " + f"Reason {'abcdefgh'[number]}. " * 400, "total")
    said = agent.edit(CODE.format("tiered", 0))
    assert len(said.encode()) < 3_200 and f"{9 - said.count('[suspect]')} more became suspect" in said
    assert "myc_settle" in said


LIMITS = "MAX_TRIES = {}\n\n\ndef unrelated():\n    pass\n\n\ndef also_unrelated():\n    return {}\n"
RETRY = "def retry(call):\n    for _ in range(MAX_TRIES):\n        call()\n"


@pytest.fixture(params=["same file", "another file"])
def limits(request, repo):
    """The text of `limits.py`, which has a constant that a noted function uses."""
    text = f"{RETRY}\n\nFILLER = 0\n{LIMITS}" if request.param == "same file" else LIMITS
    repo.write("limits.py", text.format(7, 0))
    if request.param == "another file":
        repo.write("net.py", f"from limits import MAX_TRIES\n\n\n{RETRY}")
    repo.commit()
    repo.remember("`retry` gives up after 7 tries", "retry")
    return text


def test_an_edit_of_a_constant_announces_the_fresh_note_that_depends_on_it(repo, limits):
    agent = Agent(repo)
    assert ALARM not in agent.hook("read", "limits.py")
    assert agent.edit(limits.format(7, 1), "limits.py") == ""
    said = agent.edit(limits.format(9, 1), "limits.py")
    assert ALARM in said and "[suspect] `retry` gives up" in said and "`MAX_TRIES` is now 9" in said
    assert "[code" not in said and "`MAX_TRIES` is now 9" in repo.run("recall", "retry").out
    assert agent.edit(limits.format(8, 1), "limits.py") == agent.hook("read", "net.py") == ""
    repo.json("update", repo.anchor()["note"], "--text", "`retry` gives up after 8 tries")
    repo.json("anchor", "confirm", repo.anchor()["id"])
    assert ALARM in agent.edit(limits.format(6, 1), "limits.py")


def test_an_edit_beside_a_dependency_is_not_parsed(repo, limits):
    agent = Agent(repo)
    agent.hook("read", "limits.py")
    repo.write("limits.py", limits.format(7, 1))
    with Request.open(repo.root, session="s") as request:
        sessions.reminders(request, [Event("edit", "limits.py")])
        assert not request.current.index.is_current


def test_an_agent_is_not_asked_to_confirm_where_that_is_reserved_for_people(agent, repo):
    repo.write(".myc/config.toml", 'confirmations = "people"\n')
    said = agent.edit(CODE.format("tiered", 0))
    assert "Only people confirm" in said and "myc_settle" not in said
