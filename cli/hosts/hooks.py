"""Answer a host's hook. It always exits with 0, since to a host any other code may mean "block the user"."""

from __future__ import annotations

import json
import os
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from myc.memory.checkout import Checkout
from myc.memory.sessions.state import session_state
from myc.workspace.errors import InputError, MycError
from myc.workspace.root import STATE_FOLDER, Workspace, find_workspace

FAILURE_FILE = "hook-failure.txt"
# Two installs of one hook fire within this long of each other.
_ECHO_SECONDS = 3


class Request(NamedTuple):
    checkout: Checkout
    agent: str
    session: str
    payload: dict[str, Any]


def run_hook(words: list[str]) -> int:
    """`words` are the event, and optionally `--agent NAME`."""
    workspace = None
    try:
        workspace = _opted_in(".")
        payload = json.loads(sys.stdin.buffer.read().decode("utf-8-sig", "replace"))
        cwd = payload.get("cwd") or "."
        if workspace := _opted_in(cwd):
            _answer(words, cwd, payload)
    except BaseException as failure:
        with suppress(BaseException):
            _record(workspace, words, failure)
    return 0


def _opted_in(cwd: str) -> Workspace | None:
    try:
        workspace = find_workspace(cwd)
    except MycError:
        return None
    return (
        workspace if any(os.path.isdir(f"{root}/{STATE_FOLDER}") for root in (workspace.root, workspace.home)) else None
    )


def _answer(words: list[str], cwd: str, payload: dict[str, Any]) -> None:
    agent = words[words.index("--agent") + 1] if "--agent" in words else "claude"
    handler, host_event = EVENTS[words[0]]
    with Checkout(cwd) as checkout:
        checkout.session = str(payload.get("session_id") or "unknown")
        text = handler(Request(checkout, agent, checkout.session, payload))
    if text and agent in ("claude", "codex"):
        text = json.dumps({"hookSpecificOutput": {"hookEventName": host_event, "additionalContext": text}})
    if text:
        os.write(sys.stdout.fileno(), text.encode(errors="replace"))


def _session_start(request: Request) -> str:
    from myc.memory.facts import briefing
    from myc.memory.facts.tiers import HOT_BYTES
    from myc.memory.ranking.prime import prime

    with session_state(request.checkout.workspace, request.session) as state:
        state["started"] = True
        event = [request.payload.get("source"), zlib.crc32(repr(request.checkout.log.position()).encode())]
        last_event, last_time = state.get("start", (None, 0))
        state["start"] = (event, time.time())
        if "packet" in state:
            return str(state.pop("packet"))
        if event == last_event and time.time() - last_time < _ECHO_SECONDS:
            return ""
    primed = prime(request.checkout)
    heading = "Notes that myc keeps for this project. `myc recall QUESTION` finds more.\n"
    notes = primed._replace(pins="").text
    return f"{primed.pins}{briefing.recent(request.checkout, HOT_BYTES)}{notes and heading}{notes}{briefing.INVITATION}"


def _prompt(request: Request) -> str:
    """Kimi drops what its session-start hook prints, and other hosts sometimes miss theirs after a compaction."""
    with session_state(request.checkout.workspace, request.session) as state:
        is_due = "packet" in state or (request.agent == "kimi" and "started" not in state)
        notice = state.pop("notice", "")
    return f"{notice}{_session_start(request) if is_due else ''}"


def _pre_compact(request: Request) -> str:
    from myc.cli.hosts.absorbing import absorb
    from myc.memory.sessions import episodes

    checkout, agent, session, payload = request
    about = (agent, session, str(payload.get("trigger") or "compaction"))
    if "messages" in payload:
        episode = episodes.save_records(checkout.workspace, payload["messages"], *about)
    else:
        if not (path := _transcript(request)):
            raise InputError("no_transcript", f"{agent} gave no transcript for this session, so nothing was saved.")
        episode = episodes.save_file(checkout.workspace, path, *about)
    try:
        _stop(request)
    finally:
        absorb(checkout, episode)
    return ""


def _stop(request: Request) -> str:
    """It prints nothing, ever: to a host, output here means "take another turn"."""
    from myc.cli.hosts.stated_facts import collect_facts

    collect_facts(*request, None if "messages" in request.payload else _transcript(request))
    return ""


def _transcript(request: Request) -> str | None:
    path = _kimi_transcript(request.session) if request.agent == "kimi" else request.payload.get("transcript_path")
    return path and os.path.expanduser(path)


def _file(request: Request) -> str:
    from myc.cli.hosts.tools import touched_files
    from myc.memory.sessions.reminders import reminders

    checkout, _, session, payload = request
    touched = touched_files(payload.get("tool_name", ""), payload.get("tool_input"))
    paths = []
    for _, path in touched:
        with suppress(InputError):
            paths.append(checkout.workspace.relative(path, checkout.cwd))
    if not paths:
        return ""
    # A subagent has a context of its own, in which nothing has been said yet.
    with session_state(checkout.workspace, f"{session}{payload.get('agent_id') or ''}") as state:
        return reminders(checkout, paths, state, edited=any(kind == "edit" for kind, _ in touched))


def kimi_home() -> str:
    return os.environ.get("KIMI_CODE_HOME") or os.path.expanduser("~/.kimi-code")


def _kimi_transcript(session: str) -> str | None:
    found = None
    with open(f"{kimi_home()}/session_index.jsonl", encoding="utf-8-sig", errors="replace") as index:
        for line in index:
            with suppress(ValueError, LookupError, TypeError):
                if (row := json.loads(line))["sessionId"] == session:
                    found = os.path.join(kimi_home(), row["sessionDir"], "agents/main/wire.jsonl")
    return found


def _record(workspace: Workspace | None, words: list[str], failure: BaseException) -> None:
    from myc.workspace.secrets.masking import mask

    if workspace:
        cause = str(failure) if isinstance(failure, MycError) else f"{type(failure).__name__}: {failure}"
        with open(workspace.local_file(FAILURE_FILE), "w", errors="replace") as file:
            file.write(mask(f"{time.strftime('%Y-%m-%d %H:%M:%S')} myc hook {' '.join(words)}: {cause}")[:1_000])


# Each of our events, with its handler and the name that Claude Code, Codex and Kimi give it.
EVENTS: dict[str, tuple[Callable[[Request], str], str]] = {
    "session-start": (_session_start, "SessionStart"),
    "prompt": (_prompt, "UserPromptSubmit"),
    "pre-compact": (_pre_compact, "PreCompact"),
    "stop": (_stop, "Stop"),
    "file": (_file, "PostToolUse"),
}
