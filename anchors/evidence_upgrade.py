"""Take over the evidence that myc 0.1.0 kept in `archive.db` and `places.db`."""

from __future__ import annotations

import json
import os
from contextlib import closing, suppress

from myc.anchors.evidence import Evidence
from myc.workspace import state
from myc.workspace.database import CANNOT_OPEN, DAMAGE, Database, discard, open_read_only
from myc.workspace.root import LOCAL_FOLDER

# The version that 0.1.0 gave `places.db`.
_OLD_PLACES_VERSION = 6


def take_over(evidence: Evidence, root: str) -> None:
    """Call this before `places.db` is opened, which discards an old one. It is safe to repeat after a crash."""
    archive, places = (f"{root}/{LOCAL_FOLDER}/{name}" for name in (state.OLD_EVIDENCE, state.PLACES))
    with evidence.database.transaction():
        for path, copy in ((archive, _copy_archive), (places, _copy_sightings)):
            if os.path.exists(path):
                # Another process may delete the file meanwhile. Of a damaged one, what can be read is kept.
                with suppress(FileNotFoundError, *DAMAGE, CANNOT_OPEN), closing(open_read_only(path)) as old:
                    copy(old, evidence.database)
    discard(archive)


def _copy_archive(old: Database, new: Database) -> None:
    if old.value("PRAGMA user_version"):
        for row in old.stream("SELECT id, for_now, data FROM contents"):
            new.run(
                "INSERT INTO contents VALUES (?, ?, FALSE, ?) ON CONFLICT DO UPDATE SET is_only_sighted = FALSE", *row
            )
        new.run_many("INSERT OR IGNORE INTO baselines VALUES (?, ?)", old.rows("SELECT id, files FROM baselines"))


def _copy_sightings(old: Database, new: Database) -> None:
    if old.value("PRAGMA user_version") == _OLD_PLACES_VERSION:
        history_cut = old.value("SELECT cut FROM state")
        for anchor, sighting in old.rows("SELECT anchor, sighting FROM places WHERE sighting IS NOT NULL"):
            place, content = json.loads(sighting)
            row = (anchor, json.dumps(place), content, history_cut)
            new.run("INSERT OR IGNORE INTO sightings VALUES (?, ?, ?, ?)", *row)
