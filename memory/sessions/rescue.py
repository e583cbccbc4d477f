"""After an episode is saved: lift its decisions, and write the packet that hands them back."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from myc.memory.facts import briefing, tiers
from myc.memory.ranking.prime import prime
from myc.memory.records import Event
from myc.memory.sessions import review
from myc.memory.sessions.decisions import decisions_in
from myc.memory.sessions.episodes import Episode
from myc.workspace.errors import InputError
from myc.workspace.text import printable

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

# Under every host's cap, the smallest of which is about 2,500 tokens.
PACKET_BYTES = 7_500
PIN_BYTES = 1_400
DECISION_BYTES = 3_000
FACT_BYTES = 1_000
FILE_BYTES = 700


class Rescue(NamedTuple):
    # The candidates that this run added.
    candidates: list[str]
    packet: str


def rescue(checkout: Checkout, episode: Episode, events: Iterable[Event]) -> Rescue:
    said = []
    files: dict[str, bool] = {}
    for kind, text in events:
        if kind in ("user", "agent"):
            said += [(str(kind), decision) for decision in decisions_in(text.encode(errors="replace").decode())]
        else:
            # Taking it out first makes it the latest.
            files[text] = files.pop(text, False) or kind == "edit"
    candidates, new = review.propose(checkout, episode, said)
    checkout.session = episode.session
    tiers.compact(checkout)
    return Rescue(new, _packet(checkout, episode, candidates, _in_workspace(checkout, files)))


def _packet(checkout: Checkout, episode: Episode, candidates: list[review.Candidate], files: dict[str, bool]) -> str:
    head = briefing.pinned(checkout, PIN_BYTES)
    head += f"myc saved this session before compaction, as episode {episode.id}.\n"
    if candidates:
        quoted = (f'- {c.id} [unconfirmed] {c.speaker}: "{c.text}"\n' for c in reversed(candidates))
        head += "\nDecisions stated in this session, newest first. No person has confirmed them:\n"
        head += _within(list(quoted), DECISION_BYTES, "- and {} earlier, which `myc review` lists\n")
    tail = f"\n{briefing.recent(checkout, FACT_BYTES)}{briefing.INVITATION}"
    if files:
        names = [f"- {path}{' (edited)' if edited else ''}\n" for path, edited in files.items()]
        tail += "\nCode being worked on:\n" + _within(names, FILE_BYTES, "- and {} more\n")
    tail += (
        "\nNext: `myc recall QUESTION` searches the notes, `myc anchor of FILE` lists those on a file,"
        f" `myc review` lists the decisions for a person to confirm, and `myc show {episode.id}` "
        "prints the transcript.\n"
    )
    heading = "\nThe project's most important notes:\n"
    primed = prime(
        checkout, PACKET_BYTES - len(f"{head}{heading}{tail}".encode()), working_on=files, with_pins=False
    ).text
    return head + (heading + primed if primed else "") + tail


def _within(lines: list[str], budget: int, rest: str) -> str:
    kept = ""
    for count, line in enumerate(map(printable, lines)):
        if len((kept + line).encode()) > budget:
            return kept + rest.format(len(lines) - count)
        kept += line
    return kept


def _in_workspace(checkout: Checkout, files: dict[str, bool]) -> dict[str, bool]:
    """Edited files first, and among them the latest."""
    found: dict[str, bool] = {}
    for path in sorted(files, key=files.__getitem__)[::-1]:
        with suppress(InputError):
            found.setdefault(checkout.workspace.relative(path, checkout.workspace.root), files[path])
    return found
