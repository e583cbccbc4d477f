"""The steps after an episode is on disk. If any of them fails, the record is still safe."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.cli.hosts.transcripts import Transcript
from myc.memory.sessions.episodes import Episode
from myc.memory.sessions.rescue import Rescue, rescue
from myc.memory.sessions.state import session_state
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


def absorb(checkout: Checkout, episode: Episode) -> tuple[Rescue, Transcript]:
    def leave(packet: str) -> None:
        with session_state(checkout.workspace, episode.session) as state:
            state["packet"] = packet

    # This much comes back even if the host's patience ends before the summary does.
    leave(f"myc saved this session before compaction. `myc show {episode.id}` prints the transcript.\n")
    transcript = Transcript(episode.path, episode.agent)
    rescued = rescue(checkout, episode, transcript.events())
    leave(rescued.packet)
    if transcript.damaged or transcript.unknown:
        counts = f"{counted(transcript.damaged, 'damaged line')} and {counted(transcript.unknown, 'unknown record')}"
        checkout.warn(f"{counts} were saved but not read.")
    return rescued, transcript
