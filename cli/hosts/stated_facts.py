"""Collect the facts that an agent states in `xs3` blocks. Only its own words count."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from myc.cli.hosts.transcripts import READERS, Transcript
from myc.memory.facts import tiers
from myc.memory.sessions.state import session_state
from myc.workspace.errors import InputError

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


def collect_facts(
    checkout: Checkout, agent: str, session: str, payload: dict[str, Any], transcript: str | None
) -> None:
    """A bad line costs only itself, and the agent hears of it with the next prompt."""
    # The last message may not be in the transcript yet, and the turn's earlier ones are only there.
    events = [event for record in payload.get("messages", ()) for event in READERS[agent](record)]
    with session_state(checkout.workspace, session) as state:
        if transcript and os.path.isfile(transcript):
            start = state.get("read", 0)
            reader = Transcript(transcript, agent, start if start <= os.path.getsize(transcript) else 0, holding=b"xs3")
            events += reader.events()
            state["read"] = reader.offset
        said = [text for kind, text in events if kind == "agent"] + [payload.get("last_assistant_message") or ""]
        good, refusals = [], []
        for line in dict.fromkeys(line for text in said for line in _stated_in(text)):
            try:
                good.append(tiers.checked(line).line)
            except InputError as error:
                refusals.append(error.message)
        if good:
            tiers.add(checkout, good, by_agent=True)
        if refusals:
            state["notice"] = f"myc did not store {len(refusals)} of the lines in your xs3 blocks. {refusals[0]}\n"


def _stated_in(text: str) -> Iterator[str]:
    """The lines of each closed `xs3` block. One that is quoted inside another block is only an example."""
    fence, is_ours = "", False
    lines: list[str] = []
    for line in text.replace("\r\n", "\n").split("\n"):
        found = re.fullmatch(r"\s*(`{3,}|~{3,})([^`]*)", line)
        if found and not fence:
            fence, is_ours, lines = found[1], found[2].strip().lower() == "xs3", []
        elif found and found[1].startswith(fence) and not found[2].strip():
            yield from lines if is_ours else ()
            fence = ""
        elif line.strip() and not line.lstrip().startswith("#"):
            lines.append(line.strip())
