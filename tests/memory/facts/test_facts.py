import io
import json
import random
import re
import signal
import subprocess
import sys
import time

import pytest
from support.damage import chmod, confined
from support.hosts import fire
from support.repository import Repo

from myc.cli.hosts.hooks import run_hook
from myc.memory.facts import asking, tiers
from myc.memory.facts.syntax import Fact, parse
from myc.memory.service import facts as service
from myc.memory.service import priming
from myc.memory.service.request import Request

EVERYTHING = ("fact", "ask", "?", "?", "?")


@pytest.fixture
def shop(repo, myc_on_path):
    repo.write("cart.py", "def total(items):\n    return sum(items)\n")
    repo.commit()
    return repo


def random_fact(chance, terms):
    since, until = chance.choice(
        [(None, None), ("2020-01-01", None), ("2020-01-01", "2021-01-01"), (None, "2999-01-01")]
    )
    owner = chance.choice([None, terms(), terms()])
    return Fact(terms(), terms(), terms(), chance.random() < 0.3, chance.random() < 0.3, owner, since, until)


def test_printing_and_parsing_round_trip():
    chance = random.Random(1)

    def term():
        return "".join(chance.choices('a"\\ []¬!^@#?.é-“', k=chance.randint(1, 4))).replace("  ", " ").rstrip() or "a"

    for _ in range(5_000):
        fact = random_fact(chance, term)
        assert parse(fact.line) == fact


@pytest.mark.parametrize(
    "line",
    [
        "a b",
        "a b c d",
        "a b ?",
        '"a b c',
        "[a b c",
        "a b c ^x ^y",
        "a b c @2026-02-30",
        "a b c @2026-02-02..2026-01-01",
        "a b c\nd e f",
        "bug fixed-in PR #42",
        "todo # later",
        "“build server” crashed",
        "// my comment",
        "<<<<<<< Updated upstream",
        "\ufeffa b c",
        pytest.param("a b #" + "\\" * 1_500, id="too long once quoted"),
        "db password hunter22",
        "db password swordfish",
    ],
)
def test_a_bad_line_or_a_secret_is_refused(repo, line):
    assert repo.error("fact", "add", line)["code"] in ("bad_fact", "secret")
    assert not (repo.root / ".myc/facts").exists()


@pytest.mark.parametrize("seed", range(3))
def test_no_question_bends_a_qualifier_and_order_never_shows(repo, folder, seed):
    chance = random.Random(seed)
    facts = list({random_fact(chance, lambda: chance.choice("abcd")) for _ in range(60)})
    with Request.open(repo.root) as one, Request.open(folder.root) as other:
        service.add(one, [fact.line for fact in facts])
        service.add(other, [fact.line for fact in chance.sample(facts, len(facts))])
        for _ in range(100):
            pattern = tuple(chance.choice("?abcd") for _ in range(3))
            options = {"owner": chance.choice([None, "a"]), "at": "2022-01-01", "hops": chance.randint(1, 3)}
            whole = service.ask(one, *pattern, **options)
            cut = service.ask(one, *pattern, budget=60, **options)
            assert (whole, cut) == (
                service.ask(other, *pattern, **options),
                service.ask(other, *pattern, budget=60, **options),
            )
            found = [entry.fact for entry in whole.entries]
            assert set(found) <= set(facts) and set(cut.entries) <= set(whole.entries)
            assert cut.dropped == len(whole.entries) - len(cut.entries)
            assert all(options["owner"] in (None, fact.owner) and fact.until != "2021-01-01" for fact in found)
            asserted_ends = {
                term for fact in found if asking.is_assertion(fact) for term in (fact.subject, fact.object)
            }
            for fact in found:
                is_direct = all(term in ("?", own) for term, own in zip(pattern, fact, strict=False))
                assert is_direct or {fact.subject, fact.object} & asserted_ends


def test_denials_and_mentions_are_set_apart_and_not_walked(repo):
    for line in (
        "api uses db",
        "db uses disk ^ann",
        "!api uses redis",
        "redis uses ram",
        "[api uses kafka]",
        "api uses redis ^bob",
    ):
        repo.json("fact", "add", line)
    assert repo.json("fact", "add", ' "api"  uses db')["added"] == []
    answer = repo.json("fact", "ask", "api", "uses", "?", "--hops", "3")
    assert answer["facts"] == ["api uses db", "api uses redis ^bob", "db uses disk ^ann"]
    assert (answer["negated"], answer["mentioned"]) == (["¬api uses redis"], ["[api uses kafka]"])
    assert answer["conflicts"] == [["api uses redis ^bob", "¬api uses redis"]]
    assert repo.json("fact", "ask", "db", "uses", "?", "--owner", "bob")["facts"] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_people_can_edit_the_files(repo, encoding):
    repo.write(
        ".myc/facts/hot.xs3", "# Mine.\r\n\r\n  café   opens  9\r\nbroken line\r\n¬b is c # why".encode(encoding)
    )
    repo.json("fact", "add", "d is e")
    repo.json("fact", "forget", "¬b is c")
    answer = repo.json(*EVERYTHING)
    assert answer["facts"] == ["café opens 9", "d is e"] and ".myc/facts/hot.xs3:4" in answer["warnings"][0]
    assert {"# Mine.", "broken line"} <= set((repo.root / ".myc/facts/hot.xs3").read_text().split("\n"))


def test_a_line_in_another_encoding_does_not_garble_the_rest(repo):
    repo.write(".myc/facts/hot.xs3", "¬api uses redis\n".encode() + "café opens 9\n".encode("cp1252"))
    repo.json("fact", "add", "d is e")
    assert (repo.root / ".myc/facts/hot.xs3").read_text() == "¬api uses redis\ncafé opens 9\nd is e\n"


def test_branches_merge_cleanly_and_a_forgotten_fact_stays_forgotten(repo):
    repo.json("fact", "add", "old is wrong")
    repo.commit()
    repo.git("switch", "-qc", "other")
    repo.json("fact", "add", "theirs is new")
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.json("fact", "forget", "old is wrong")
    repo.json("fact", "add", "ours is new")
    repo.commit()
    repo.git("merge", "-q", "other", "-m", "merge")
    assert repo.json(*EVERYTHING)["facts"] == ["ours is new", "theirs is new"]
    repo.json("fact", "restore", "old is wrong")
    assert "old is wrong" in repo.json(*EVERYTHING)["facts"]


def evict_everything(repo, monkeypatch):
    monkeypatch.setattr(tiers, "HOT_BYTES", 0)
    with Request.open(repo.root) as request:
        service.compact(request)


def test_the_longest_fact_can_be_read_back_with_its_marks(repo):
    line = "a b " + "c" * 1_996
    repo.json("fact", "add", line, "--by-agent")
    repo.json("fact", "forget", line)
    repo.json("fact", "restore", line)
    answer = repo.json(*EVERYTHING)
    assert (answer["facts"], answer["by_agent"], answer["warnings"]) == ([line], [line], [])


def test_a_question_takes_terms_as_facts_write_them(repo):
    line = r'a says "x \"y\"" ^"Ann Lee"'
    repo.json("fact", "add", line)
    for owner in ("Ann Lee", '^"Ann Lee"', "?"):
        assert repo.json("fact", "ask", "a", "?", r'"x \"y\""', "--owner", owner)["facts"] == [line]


def test_zeros_in_a_file_hide_nothing_and_are_kept(repo):
    repo.write(".myc/facts/hot.xs3", b"a is b\n\0\0\xff\nc is d\n# forget 2: c is d\n")
    repo.json("fact", "add", "e is f")
    answer = repo.json(*EVERYTHING)
    assert answer["facts"] == ["a is b", "e is f"] and "hot.xs3:2" in answer["warnings"][0]
    assert b"\n\0\0\xff\n" in (repo.root / ".myc/facts/hot.xs3").read_bytes()


def test_a_secret_can_be_forgotten_from_the_cold_tier(repo):
    repo.write(".myc/facts/cold.xs3", "db password hunter22\n")
    repo.json("fact", "forget", "db password hunter22")
    assert (repo.root / ".myc/facts/cold.xs3").read_text() == ""


def test_an_eviction_neither_undoes_an_edit_nor_drops_a_comment(repo, monkeypatch):
    repo.write(".myc/facts/hot.xs3", "api retries 3\ndb  is slow # on Mondays\n")
    evict_everything(repo, monkeypatch)
    repo.write(".myc/facts/hot.xs3", "api retries 5\ndb  is slow # on Mondays\n")
    assert repo.json(*EVERYTHING)["facts"] == ["api retries 5", "db is slow"]
    repo.json("sync")
    assert (repo.root / ".myc/facts/cold.xs3").read_text() == "db  is slow # on Mondays\n"
    assert (repo.root / ".myc/facts/hot.xs3").read_text() == "api retries 5\n"
    repo.json("fact", "restore", "db is slow")
    assert (repo.root / ".myc/facts/hot.xs3").read_text() == "api retries 5\ndb  is slow # on Mondays\n"


@pytest.mark.parametrize("flags", [(), ("--by-agent",)])
def test_a_fact_restored_before_a_sync_is_the_newest(repo, monkeypatch, flags):
    repo.json("fact", "add", "a is old", *flags)
    evict_everything(repo, monkeypatch)
    repo.json("fact", "add", "b is new", *flags)
    repo.json("fact", "restore", "a is old")
    with Request.open(repo.root) as request:
        assert re.search(r"b is new.*\na is old", priming.recent_facts(request, 1_000))


def test_unpublished_facts_survive_git_clean_and_published_ones_leave_no_ghost(repo, monkeypatch):
    repo.json("fact", "add", "a is cold", "--by-agent")
    evict_everything(repo, monkeypatch)
    for line in ("b is hot", "c is hot"):
        repo.json("fact", "add", line, "--by-agent")
        repo.git("clean", "-xfdq")
    assert repo.json(*EVERYTHING)["by_agent"] == ["a is cold", "b is hot", "c is hot"]
    repo.json("sync")
    repo.write(".myc/facts/hot.xs3", "")
    repo.commit()
    repo.git("clean", "-xfdq")
    assert repo.json(*EVERYTHING)["facts"] == ["a is cold"]


def test_facts_stated_in_a_sandboxed_worktree_reach_the_main_checkout(repo, tmp_path):
    repo.json("fact", "add", "a is first", "--by-agent")
    repo.commit()
    repo.git("worktree", "add", "-q", str(tmp_path / "side"))
    side = Repo(tmp_path / "side", git=False)
    chmod("a-w", repo.root)
    confined(side, "fact", "add", "b is second", "--by-agent")
    _, in_the_sandbox = confined(side, *EVERYTHING)
    chmod("u+w", repo.root)
    assert in_the_sandbox["facts"] == repo.json(*EVERYTHING)["facts"] == ["a is first", "b is second"]


def test_unpublished_facts_never_travel_in_the_log(repo):
    repo.json("fact", "add", "a is b", "--by-agent")
    assert repo.json("sync") == {"imported": 0, "exported": 0, "facts": 1, "accounts": [], "warnings": []}
    forged = {"id": "x", "replica": "r", "clock": 1, "version": 1, "time": "", "entity": "fact", "item": "f-abcdef"}
    repo.write(".myc/log/forged.jsonl", json.dumps({**forged, "fields": {"tier": "hot", "line": "c is d"}}))
    assert repo.json(*EVERYTHING)["facts"] == ["a is b"]


def test_the_files_of_unpublished_facts_from_0_1_0_are_taken_over(repo):
    hot = "a is hot  # stated by the agent\nnot a fact at all\ndb password hunter22\n"
    for folder in (".myc/local/facts", ".git/myc/facts"):
        repo.write(f"{folder}/hot.xs3", hot)
        repo.write(f"{folder}/cold.xs3", "b is cold # on Mondays\n")
    answer = repo.json(*EVERYTHING)
    assert (answer["facts"], answer["by_agent"]) == (["a is hot", "b is cold", "db password hunter22"], ["a is hot"])
    assert "not facts" in answer["warnings"][0]
    assert (repo.root / ".myc/local/facts/hot.xs3").read_text() == "not a fact at all\n"
    assert repo.json("sync")["facts"] == 2
    assert (repo.root / ".myc/facts/cold.xs3").read_text() == "b is cold # on Mondays\n"
    repo.json("fact", "forget", "db password hunter22")
    assert [file for file in repo.root.rglob("*") if file.is_file() and b"hunter22" in file.read_bytes()] == []


def test_pins_keep_to_their_time_and_tell_of_their_denials(repo):
    for line in ("api uses redis", "sale is on @2020-01-01..2020-02-01", "essay is " + "x" * 1_900):
        repo.json("fact", "add", line, "--pin")
    repo.json("fact", "add", "¬api uses redis")
    with Request.open(repo.root) as request:
        text = priming.pinned_facts(request, 1_000)
    assert text == "api uses redis  # in conflict with: ¬api uses redis\n# and 1 more pinned facts\n"


WRITER = """
import itertools, sys
from myc.memory.service.request import Request
from myc.memory.facts import tiers
from myc.memory.service import facts, sharing
tiers.HOT_BYTES = 200
request = Request.open()
for count in itertools.count():
    print(*facts.add(request, [f'w{sys.argv[1]} wrote "line {count}"'], by_agent=count % 2), flush=True)
    if count % 5 == 0:
        (sharing.sync if count % 15 == 0 else facts.compact)(request)
"""


def test_no_fact_is_lost_or_altered_by_rival_writers_compactions_and_kills(repo):
    chance = random.Random(1)
    acknowledged = set()
    for turn in range(3):
        commands = ([sys.executable, "-c", WRITER, f"{turn}{number}"] for number in range(3))
        writers = [subprocess.Popen(command, cwd=repo.root, stdout=subprocess.PIPE, text=True) for command in commands]
        for writer in writers:
            acknowledged.update(writer.stdout.readline() for _ in range(12))
            time.sleep(chance.random() / 50)
            writer.send_signal(signal.SIGKILL)
            acknowledged.update(line for line in writer.stdout if line.endswith("\n"))
    answer = repo.json(*EVERYTHING)
    assert {line.strip() for line in acknowledged} <= set(answer["facts"]) and answer["warnings"] == []
    assert all(re.fullmatch(r'w\d\d wrote "line \d+"', line) for line in answer["facts"])


def test_fifty_turns_and_five_compactions_lose_nothing_and_dirty_nothing(shop, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(shop.root)
    shop.json("wire")
    shop.json("fact", "add", "release owner carol", "--pin")
    shop.commit()
    assert re.search(r"release owner carol[\s\S]*xs3", fire(shop, "claude", "SessionStart"))
    transcript, stated = tmp_path / "t.jsonl", []
    for turn in range(1, 51):
        stated += [f'service{turn} listens-on "port {8000 + turn}"', f"¬service{turn} needs cache{turn} @2020-01-01"]
        said = f"Done.\n```xs3\n{stated[-2]}\nnot a fact at all\n{stated[-1]}\n```"
        with transcript.open("a") as file:
            print(json.dumps({"type": "assistant", "message": {"content": said}}), file=file)
            print(json.dumps({"type": "user", "message": {"content": "```xs3\nuser said this\n```"}}), file=file)
        stop = {"transcript_path": str(transcript), "last_assistant_message": "Bye."}
        # Most turns skip the cost of a new process, and run the same hook in this one.
        if turn % 10 == 1:
            assert fire(shop, "claude", "Stop", **stop) == ""
        else:
            payload = json.dumps({"session_id": "../s1", "cwd": str(shop.root), **stop})
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(payload.encode())))
            assert run_hook(["stop"]) == 0 and capfd.readouterr() == ("", "")
        # Pre-compact also collects facts, and would hide a Stop hook that did not.
        assert stated[-1] in shop.json(*EVERYTHING)["by_agent"]
        if turn % 10 == 0:
            fire(shop, "claude", "PreCompact", transcript_path=str(transcript))
            context = fire(shop, "claude", "SessionStart", source="compact")
            assert context.index("release owner carol") < context.index(f"{stated[-1]}  # stated by the agent")
    assert shop.git("status", "--porcelain") == "" and stated[0] not in context
    assert shop.run("prime").out.startswith("release owner carol")
    shop.json("sync")
    shop.commit()
    answer = shop.clone("clone").json(*EVERYTHING)
    assert sorted(answer["facts"] + answer["negated"]) == sorted([*stated, "release owner carol"])
    assert sorted(answer["by_agent"]) == sorted(stated) and stated[0] in (shop.root / ".myc/facts/cold.xs3").read_text()
    shop.json("fact", "restore", stated[0])
    assert stated[0] in fire(shop, "claude", "SessionStart", session_id="s2")
