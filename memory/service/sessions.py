"""An agent's session: its start, its prompts, the files that it touches, and the facts it states."""

from __future__ import annotations

import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from typing import TYPE_CHECKING, Any

from myc.memory.service.request import Request, use_case
from myc.memory.sessions.state import session_state
from myc.workspace.errors import InputError

if TYPE_CHECKING:
    from myc.memory.records import Event

# Two installs of one hook fire within this long of each other.
_ECHO_SECONDS = 3


@use_case
def start(request: Request, source: object = None) -> str:
    """The rescue packet if one is waiting, or else the facts and notes to start with. `source` names the occasion."""
    from myc.memory.facts import HOT_BYTES, INVITATION
    from myc.memory.service.priming import prime, recent_facts
    from myc.memory.sessions.suspects import record_start

    with _state(request) as state:
        state["started"] = True
        event = [source, zlib.crc32(repr(request.current.log.position()).encode())]
        last_event, last_time = state.get("start", (None, 0))
        state["start"] = (event, time.time())
        if "packet" in state:
            return str(state.pop("packet"))
        if event == last_event and time.time() - last_time < _ECHO_SECONDS:
            return ""
    primed = prime(request)
    with _state(request) as state:
        record_start(request.current.view, request.current.statuses.as_left(), state)
    heading = "Notes that myc keeps for this project. `myc recall QUESTION` finds more.\n"
    notes = primed._replace(pins="", orientation="").text
    return f"{primed.pins}{recent_facts(request, HOT_BYTES)}{notes and heading}{notes}{primed.orientation}{INVITATION}"


@use_case
def prompt(request: Request, *, may_have_missed_start: bool = False) -> str:
    """Whatever is waiting for the session. Hosts sometimes skip their session-start hook after a compaction."""
    with _state(request) as state:
        is_start_due = "packet" in state or (may_have_missed_start and "started" not in state)
        notice = state.pop("notice", "")
    return f"{notice}{start(request) if is_start_due else ''}"


@use_case
def reminders(request: Request, touched: Sequence[Event], subagent: str = "") -> str:
    """The notes on the files that were just read or edited, and those that the edit made suspect, each once."""
    from myc.memory.sessions.reminders import reminders

    paths = []
    for _, path in touched:
        with suppress(InputError):
            paths.append(request.workspace.relative(path, request.cwd))
    if not paths:
        return ""
    current = request.current
    edited = any(kind == "edit" for kind, _ in touched)
    # A subagent has a context of its own, in which nothing has been said yet.
    with _state(request, subagent) as state:
        stores = (request.workspace.root, current.notes, current.statuses, current.index)
        return reminders(*stores, paths, state, edited=edited, may_confirm=lambda: _may_confirm(request))


@use_case
def collect_facts(request: Request, read_from: Callable[[int], tuple[list[str], int]]) -> None:
    """Store the facts that the agent stated. A bad line is skipped, and the agent hears of it with the next prompt.

    `read_from` takes an offset in the transcript. It gives the agent's messages since then, and the new offset.
    """
    from myc.memory.facts import tiers
    from myc.memory.facts.stated import stated_in

    with _state(request) as state:
        messages, state["read"] = read_from(state.get("read", 0))
        good, refusals = [], []
        for line in dict.fromkeys(line for message in messages for line in stated_in(message)):
            try:
                good.append(tiers.checked(line).line)
            except InputError as error:
                refusals.append(error.message)
        if good:
            tiers.add(request.current.facts, good, request.warn, by_agent=True)
        if refusals:
            state["notice"] = f"myc did not store {len(refusals)} of the lines in your xs3 blocks. {refusals[0]}\n"


def _may_confirm(request: Request) -> bool:
    try:
        request.current.check_may_confirm()
    except InputError:
        return False
    return True


def _state(request: Request, subagent: str = "") -> AbstractContextManager[dict[str, Any]]:
    return session_state(request.workspace, f"{request.session}{subagent}")
