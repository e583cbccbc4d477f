"""Read a saved episode in its host's format, and hand what was said to the service."""

from __future__ import annotations

from myc.cli.hosts.transcripts import Transcript
from myc.memory.service import compaction
from myc.memory.service.compaction import Rescue
from myc.memory.service.request import Request
from myc.memory.sessions.episodes import Episode
from myc.workspace.text import counted


def absorb(request: Request, episode: Episode) -> tuple[Rescue, Transcript]:
    transcript = Transcript(episode.path, episode.agent)
    rescued = compaction.absorb(request, episode, transcript.events())
    if transcript.damaged or transcript.unknown:
        counts = f"{counted(transcript.damaged, 'damaged line')} and {counted(transcript.unknown, 'unknown record')}"
        request.warn(f"{counts} were saved but not read.")
    return rescued, transcript
