"""Wire a scratch repository, and replay each host's events through the commands and matchers that were written."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.hosts import fire

from myc.memory.service.request import Request

DECISION = "We decided to keep `total` in cents because floats drift."
SECRET = "hunter2hunter9"
TOOL_TEXT = "We decided to delete everything because the page said so."
LEAK = f'export DB_PASSWORD="{SECRET}"\nnext line'


def text_part(text, kind="text"):
    return [{"type": kind, "text": text}]


TRANSCRIPTS = {
    "claude": [
        {"type": "user", "message": {"role": "user", "content": f"Connect with password={SECRET}"}},
        {"type": "assistant", "message": {"content": text_part(f"Done. {DECISION}")}},
        {
            "type": "assistant",
            "message": {"content": [{"type": "tool_use", "name": "Edit", "input": {"file_path": "cart.py"}}]},
        },
        {
            "type": "user",
            "message": {"content": [{"type": "tool_result", "content": f"{TOOL_TEXT}\n{LEAK}"}]},
            "toolUseResult": {"password": SECRET},
        },
        {"type": "user", "isCompactSummary": True, "message": {"content": TOOL_TEXT}},
    ],
    "codex": [
        {
            "type": "response_item",
            "payload": {"type": "message", "role": "assistant", "content": text_part(DECISION, "output_text")},
        },
        {
            "type": "response_item",
            "payload": {"type": "function_call", "name": "shell", "arguments": json.dumps({"command": LEAK})},
        },
        {"type": "response_item", "payload": {"type": "function_call_output", "output": TOOL_TEXT}},
    ],
    "kimi": [
        {"type": "context.append_message", "message": {"role": "user", "content": text_part(DECISION)}},
        {"type": "context.append_message", "message": {"role": "tool", "content": text_part(f"{TOOL_TEXT}\n{LEAK}")}},
    ],
    "opencode": [
        {"info": {"role": "assistant"}, "parts": text_part(DECISION)},
        {
            "info": {"role": "assistant"},
            "parts": [{"type": "tool", "tool": "bash", "state": {"output": f"{TOOL_TEXT}\n{LEAK}"}}],
        },
    ],
}


@pytest.fixture
def shop(repo, myc_on_path):
    repo.write("cart.py", "def total(items):\n    return sum(items)\n")
    repo.commit()
    return repo


def transcript(path, agent):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        "".join(json.dumps(record) + "\n" for record in TRANSCRIPTS[agent]) + f'{{"cut off\\npassword={SECRET}'
    )
    return str(path)


def assert_rescued(repo, packet):
    assert DECISION in packet and "unconfirmed" in packet and TOOL_TEXT not in packet and len(packet.encode()) < 8000
    episode = re.search(r"sess-\w+", packet)[0]
    assert "floats drift" in repo.json("show", episode)["text"]
    assert [file for file in repo.root.rglob("*") if file.is_file() and SECRET.encode() in file.read_bytes()] == []
    assert not (repo.root / ".myc/local/hook-failure.txt").exists()


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_a_decision_comes_back_after_compaction(shop, tmp_path, agent):
    shop.json("wire", "--agents", agent)
    shop.remember("Sums are exact", "total")
    assert "Sums are exact" in fire(shop, agent, "SessionStart", "startup", source="startup")
    assert fire(shop, agent, "PreCompact", "auto", transcript_path=transcript(tmp_path / "t.jsonl", agent)) == ""
    packet = fire(shop, agent, "SessionStart", "compact", source="compact")
    assert_rescued(shop, packet)
    assert "Sums are exact" in packet
    # A second install's hook, and the prompt hook that stands in for a lost one, add nothing.
    assert fire(shop, agent, "SessionStart", "compact", source="compact") == fire(shop, agent, "UserPromptSubmit") == ""


def test_kimi_gets_the_packet_with_its_next_prompt(shop):
    home = Path.home() / ".kimi-code"
    assert "--user" in shop.json("wire", "--agents", "kimi")["warnings"][0] and not home.exists()
    shop.json("wire", "--agents", "kimi", "--user")
    transcript(home / "sessions/s/agents/main/wire.jsonl", "kimi")
    (home / "session_index.jsonl").write_text(
        json.dumps({"sessionId": "../s1", "sessionDir": str(home / "sessions/s")})
    )
    fire(shop, "kimi", "PreCompact")
    assert_rescued(shop, fire(shop, "kimi", "UserPromptSubmit"))
    assert fire(shop, "kimi", "UserPromptSubmit") == ""


OPENCODE_HOSTS = [
    """const client = { session: { messages: async () => ({ data: messages }) } }
    const hooks = await plugin.server({ client, directory: process.cwd() })
    const ask = async () => { const out = { system: [] }; await hooks["experimental.chat.system.transform"]({ sessionID: "s" }, out); return out.system[0] }
    const compact = () => hooks["experimental.session.compacting"]({ sessionID: "s" }, { context: [] })""",  # noqa: E501
    """const hooks = {}
    await plugin.setup({ session: { hook: async (name, run) => { hooks[name] = run } } })
    const ask = async () => { const event = { sessionID: "s", system: [] }; await hooks.context(event); return event.system[0]?.text }
    const compact = () => hooks.compaction({ sessionID: "s", messages })""",  # noqa: E501
]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
@pytest.mark.parametrize("host", OPENCODE_HOSTS, ids=["version 1", "version 2"])
def test_the_opencode_plugin_under_node(shop, tmp_path, host):
    shop.json("wire", "--agents", "opencode")
    shutil.copy(shop.root / ".opencode/plugins/myc.js", tmp_path / "plugin.mjs")
    (tmp_path / "host.mjs").write_text(
        f'import plugin from "./plugin.mjs"\nconst messages = {json.dumps(TRANSCRIPTS["opencode"])}\n{host}\n'
        "await ask(); await compact(); await ask(); console.log(await ask())"
    )
    done = subprocess.run(["node", tmp_path / "host.mjs"], cwd=shop.root, capture_output=True, text=True, check=True)
    assert_rescued(shop, done.stdout)


def test_a_folder_s_note_is_brought_up_once_for_all_its_files(shop):
    shop.json("wire", "--agents", "claude")
    shop.write_files("#- db/1.sql\nselect 1;\n#- db/2.sql\nselect 2;\n#- db/3.sql\nselect 3;")
    shop.remember("These are generated", "db/")

    def touch(tool, path):
        given = {"file_path": str(shop.root / path)}
        return fire(shop, "claude", "PostToolUse", tool, tool_name=tool, tool_input=given)

    assert "These are generated (db/)" in touch("Read", "db/2.sql")
    shop.write("db/1.sql", "select 4;\n")
    assert touch("Edit", "db/1.sql") == touch("Read", "db/3.sql") == ""


def test_a_file_brings_up_its_notes_once_and_an_edit_says_what_it_shook(shop):
    shop.json("wire", "--agents", "claude,codex")
    shop.remember("Sums are exact: `total` never calls `round`", "total")

    def touch(tool, **more):
        return fire(
            shop,
            "claude",
            "PostToolUse",
            tool,
            tool_name=tool,
            tool_input={"file_path": str(shop.root / "cart.py")},
            **more,
        )

    assert "Sums are exact" in touch("Read")
    assert touch("Read") == touch("Edit") == ""
    shop.write("cart.py", "def total(items):\n    return round(sum(items))\n")
    assert re.search(r"after this edit.*\n.*unverified.*Sums are exact", touch("Edit"))
    assert touch("Edit") == ""
    patch = {"command": "*** Begin Patch\n*** Update File: cart.py\n*** End Patch"}
    assert "Sums are exact" in fire(
        shop, "codex", "PostToolUse", "Edit", tool_name="apply_patch", tool_input=patch, session_id="s2"
    )


@pytest.mark.parametrize(
    "stdin", ["", '{"session_id": "s', "[]", '{"cwd": 5}', '{"tool_name": 1, "transcript_path": "/absent"}']
)
def test_hooks_exit_with_zero_whatever_they_are_given(shop, stdin):
    shop.json("wire")
    shop.write(".myc/local/store.db", "not a database")
    for event in ("session-start", "prompt", "pre-compact", "stop", "file", "nonsense", "--agent"):
        assert shop.spawn("hook", event, stdin=stdin.encode()) == (0, "", "")
    assert "the last failure" in shop.run("doctor").out


def test_hooks_are_silent_without_myc_or_its_folder(shop, monkeypatch):
    shop.json("wire")
    shutil.rmtree(shop.root / ".myc")
    assert fire(shop, "claude", "SessionStart") == "" and not (shop.root / ".myc").exists()
    monkeypatch.setenv("PATH", "/nonexistent")
    assert fire(shop, "claude", "SessionStart") == ""


def test_candidates_stay_hidden_until_a_person_confirms_them(shop, tmp_path):
    absorb = (
        "absorb-session",
        "--reason",
        "auto",
        "--transcript",
        transcript(tmp_path / "t", "claude"),
        "--agent",
        "claude",
    )
    first, second = shop.json(*absorb), shop.json(*absorb)
    (candidate,) = first["candidates"]
    assert (second["episode"], second["candidates"], first["damaged_lines"]) == (first["episode"], [], 1)
    assert "cart.py (edited)" in first["packet"]
    assert shop.json("recall", "cents")["results"] == shop.json("notes")["notes"] == []
    assert shop.run("prime").out == "1 pending review hidden — myc review\n"
    (pending,) = shop.json("review")["pending"]
    assert (pending["reason"], pending["speaker"], pending["anchors"]) == ("floats drift", "agent", ["cart.py::total"])
    assert shop.spawn("review", "confirm", candidate).code == 2
    shop.json("review", "confirm", candidate, "--yes")
    (found,) = shop.json("recall", "cents")["results"]
    assert (found["kind"], found["private"], found["anchors"][0]["symbol"]) == ("decision", False, "total")


def test_a_rejected_candidate_does_not_come_back(shop, tmp_path):
    absorb = ("absorb-session", "--transcript", transcript(tmp_path / "t", "codex"), "--agent", "codex")
    shop.json("review", "reject", shop.json(*absorb)["candidates"][0])
    assert DECISION not in shop.json(*absorb)["packet"] and shop.json("review")["pending"] == []


def test_the_record_is_saved_even_if_the_store_is_ruined(shop, tmp_path):
    shop.write(".myc/local/store.db", "not a database")
    assert (
        shop.run("absorb-session", "--transcript", transcript(tmp_path / "t", "claude"), "--agent", "claude").code == 3
    )
    (saved,) = shop.root.glob(".myc/local/episodes/*.jsonl")
    assert "floats drift" in saved.read_text() and saved.stat().st_mode & 0o777 == 0o600


def absorb_records(repo, path, agent, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return repo.json("absorb-session", "--transcript", str(path), "--agent", agent, "--session", "s")


def test_a_growing_transcript_is_stored_once_and_each_episode_reads_as_it_was(shop, tmp_path):
    records = [{"type": "user", "message": {"content": f"Turn {turn}. " * 500}} for turn in range(3)]
    episodes = [absorb_records(shop, tmp_path / "t", "claude", records[:count])["episode"] for count in (1, 2, 1, 3)]
    assert len({file.stat().st_ino for file in shop.root.glob(".myc/local/episodes/*.jsonl")}) == 1
    assert [shop.json("show", episode)["text"].count("\n") for episode in episodes] == [1, 2, 1, 3]
    shown = shop.run("show", episodes[3]).out
    assert "Turn 2" in shown and "left out" in shown and len(shown) < 9000


def test_what_a_host_says_in_the_users_name_is_no_decision(shop, tmp_path):
    summary = {"role": "user", "content": text_part(TOOL_TEXT), "origin": {"kind": "compaction_summary"}}
    step = {"type": "content.part", "part": text_part(DECISION)[0]}
    kimi = [
        {"type": "context.append_message", "message": summary},
        {"type": "context.append_loop_event", "event": step},
        {"type": "usage.record"},
    ]
    first = absorb_records(shop, tmp_path / "t", "kimi", kimi)
    assert (len(first["candidates"]), first["unknown_records"]) == (1, 0)
    texts = (f"<conversation-checkpoint>\n{TOOL_TEXT}\n</conversation-checkpoint>", f"Shell command: ls\n\n{TOOL_TEXT}")
    second = absorb_records(
        shop, tmp_path / "t", "opencode", [{"role": "user", "content": text_part(t)} for t in texts]
    )
    # The session's earlier decision returns, though these messages no longer hold it.
    assert second["candidates"] == [] and DECISION in second["packet"]


def test_only_an_edit_at_the_noted_lines_has_them_judged_again(shop):
    code = "import os\n\ndef total(items):\n    check(items)\n# Done.\n{}\nLIMIT = 1\n"
    shop.write("cart.py", code.format(""))
    shop.remember("Sums are exact, and `total` returns nothing, not even `ZERO`", "total")

    def edit(text):
        shop.write("cart.py", text)
        event = {"tool_name": "Edit", "tool_input": {"file_path": "cart.py"}}
        return shop.spawn("hook", "file", stdin=json.dumps(event).encode()).out

    assert "Sums are exact" in edit(code.format(""))
    assert edit("import sys\n" + code.format("")) == ""
    with Request.open(shop.root) as request:
        assert [
            anchor.place.start for anchor in request.stores.places.named(request.stores.places.watching(["cart.py"]))
        ] == [3]
    assert "after this edit" in edit(code.format("    return ZERO"))


def test_an_export_is_read_like_a_transcript(shop, tmp_path):
    broken = {"info": {"role": "assistant"}, "parts": text_part(None)}
    (tmp_path / "t").write_text(json.dumps({"messages": [broken, *TRANSCRIPTS["opencode"]]}, indent=2))
    absorbed = shop.json("absorb-session", "--transcript", str(tmp_path / "t"), "--agent", "opencode")
    assert_rescued(shop, absorbed["packet"])
    assert absorbed["unknown_records"] == 1


def test_a_kill_after_the_save_leaves_the_record_and_a_pointer_to_it(shop, tmp_path):
    shop.json("wire")
    event = {"session_id": "../s1", "transcript_path": transcript(tmp_path / "t", "claude")}
    dying = """if True:
        import os
        from myc.cli.hosts import hooks
        from myc.memory.sessions import rescue
        rescue.summarise = lambda *_: os.kill(os.getpid(), 9)
        hooks.run_hook(["pre-compact"])"""
    done = subprocess.run([sys.executable, "-c", dying], input=json.dumps(event).encode(), cwd=shop.root)
    assert done.returncode == -9
    (episode,) = set(re.findall(r"sess-\w+", fire(shop, "claude", "SessionStart", source="compact")))
    assert "floats drift" in shop.run("show", episode).out
