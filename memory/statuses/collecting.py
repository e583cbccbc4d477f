"""Delete evidence that no anchor needs, and erase a purged note's code from what remains."""

from __future__ import annotations

from collections.abc import Collection

from myc.anchors.evidence import Evidence
from myc.memory.notes import captures
from myc.memory.notes.captures import CaptureSource
from myc.memory.storage.local_log import LocalLog
from myc.workspace.text import decode


def collect(log: LocalLog, evidence: Evidence) -> None:
    # A writer saves its evidence and its anchor under this lock, so neither is seen without the other.
    with log.transaction():
        _keep_only(evidence, captures.sources_in_use(log))


def erase_code_of(anchors: Collection[str], log: LocalLog, evidence: Evidence) -> None:
    """Other anchors may need a version of the same file. It is kept only if one of them holds the purged code too."""
    purged = [capture for anchor in anchors for capture in captures.captures_of(log, anchor)]
    paths = {capture.path for capture in purged}
    paths.update(sighting.place.path for sighting in evidence.sightings(anchors).values())
    with log.transaction():
        remaining = [source for source in captures.sources_in_use(log) if source.anchor not in anchors]
        _keep_only(evidence, remaining)
    neighbours = [source for source in remaining if source.path in paths]
    still_held = [
        f"{capture.before}{capture.text}\n{capture.after}"
        for anchor in {source.anchor for source in neighbours}
        for capture in captures.captures_of(log, anchor)
    ]
    unwanted = {capture.text for capture in purged if not any(capture.text in text for text in still_held)}
    tainted = []
    for content, data in evidence.versions_of(paths, also={source.content for source in neighbours}):
        text = decode(data) or ""
        if any(code in text for code in unwanted):
            tainted.append(content)
    evidence.erase(tainted)
    evidence.database.scrub()


def _keep_only(evidence: Evidence, sources: list[CaptureSource]) -> None:
    anchors, contents = {source.anchor for source in sources}, {source.content for source in sources}
    evidence.keep_only(anchors, contents, {source.baseline for source in sources if source.baseline})
