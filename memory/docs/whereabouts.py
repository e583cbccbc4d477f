"""Say what became of a name or a path that the code no longer has."""

from __future__ import annotations

from typing import NamedTuple

from myc.anchors.records import Place
from myc.memory.docs import following
from myc.memory.docs.declarations import MINOR_KINDS, declarations
from myc.memory.docs.history import History
from myc.memory.docs.moves import Moves
from myc.memory.docs.names import MOST_EDITS
from myc.memory.docs.records import Cause
from myc.memory.docs.today import Today


class Whereabouts(NamedTuple):
    was: Place
    # None if it is gone.
    now: Place | None
    # None if the change is not committed yet.
    commit: Cause | None


def of_file(today: Today, history: History, path: str) -> Whereabouts | None:
    """None if no such file was deleted in the commits that have been read."""
    edits = history.deletions.get(path)
    if not edits:
        return None
    move = Moves(today, history).of_file(edits[0])
    return Whereabouts(Place(path, 0, 0), Place(move.path, 0, 0) if move else None, history.cause(edits[0].step))


def of_name(today: Today, history: History, names: tuple[str, ...], path: str | None) -> Whereabouts | None:
    """Of the last definition to go whose qualified name ended in `names`, in that file if one is given."""
    word = names[-1]
    edits = [edit for edit in history.losses(word) if path in (None, edit.path)]
    for edit in edits[:MOST_EDITS]:
        found = declarations(history, {(edit.path, blob, word) for blob in (edit.old, edit.new) if blob})
        kept = {each.names for each in found.get((edit.path, edit.new or "", word), ())}
        for declared in found[edit.path, edit.old, word]:
            is_meant = declared.names[-len(names) :] == names and declared.kind not in MINOR_KINDS
            if is_meant and declared.names not in kept:
                successor = following.successors(history, today, [(edit, declared)])[edit, declared]
                now = successor.declared.place if successor else None
                return Whereabouts(declared.place, now, history.cause(edit.step))
    return None
