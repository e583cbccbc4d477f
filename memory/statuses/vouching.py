"""Spare a query the scan of the whole tree, where a look at a few files proves that it would change nothing.

An anchor that is fresh, or only edited where it stands, depends on its own file alone. Any other depends on every file.
"""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import TYPE_CHECKING

from myc import anchors
from myc.indexer import listing, refresh
from myc.memory.statuses.places import Places
from myc.workspace.stamps import UNSETTLED, code_stamp

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout


def places_for(checkout: Checkout, notes: Collection[str] | None) -> Places:
    """Places that are current for these notes at least. None stands for all notes."""
    if checkout.has_scanned or not _still_hold(checkout, notes):
        return checkout.current_places()
    return checkout.places


def _still_hold(checkout: Checkout, notes: Collection[str] | None) -> bool:
    places, log = checkout.places, checkout.log
    state = places.state()
    if state.replica != log.position()[0] or log.database.value(
        "SELECT 1 FROM anchors WHERE revision > ? LIMIT 1", state.sequence
    ):
        return False
    paths = places.files_that_decide(notes)
    if not paths:
        return paths is not None
    if (state.epoch, state.generation) != checkout.index.moment():
        return False
    known = refresh.known_stamps(checkout.index.database, paths)
    is_settled = len(known) == len(paths) and UNSETTLED not in known.values()
    is_same_code = state.toolchain == code_stamp(os.path.dirname(anchors.__file__))
    return is_settled and is_same_code and listing.stamps(checkout.workspace, paths) == known
