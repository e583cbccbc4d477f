"""What an anchor's doubt rests on. With that, part of the doubt can be worked out again while the rest stands."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from myc.anchors.records import CodeChange, Place, Renaming

# In place of a path, for a verdict or a doubt that a change in any file could alter.
ANY_FILE = ""
# The same for a doubt that would be surer if the clone had more of the history.
HISTORY = ".git"

# A `Doubt` as a plain tuple. Every query loads this module, and the one that defines `Doubt` is slow to import.
DoubtFields = tuple[float, bool, tuple[CodeChange, ...], tuple[Renaming, ...]]


class Grounds(NamedTuple):
    # The doubt that comes from its own code.
    own: DoubtFields = (0.0, False, (), ())
    # The confirmations whose dependencies count. The last is the one that the code was compared with.
    confirmations: tuple[str, ...] = ()
    # The names that the code had, each with the one that now stands in its place.
    successors: Mapping[str, str] = {}
    # What each changed dependency was found to mean, by a digest of all that went into it. It need not be parsed again.
    weighed: Mapping[str, DoubtFields | None] = {}
    # For each name that the index was asked about, the files that define it and a digest of the answer.
    answers: Mapping[str, tuple[tuple[str, ...], int]] = {}
    # Where its dependencies are.
    places: frozenset[Place] = frozenset()

    def to_json(self) -> str:
        """Without the answers and the places, which have tables of their own."""
        return json.dumps([self.own, self.confirmations, self.successors, self.weighed])

    @staticmethod
    def from_json(stored: str) -> "Grounds":
        own, confirmations, successors, weighed = json.loads(stored)
        doubts = {key: doubt and _doubt(*doubt) for key, doubt in weighed.items()}
        return Grounds(_doubt(*own), tuple(confirmations), successors, doubts)


def all_of(path: str) -> Place:
    """For a doubt that any edit of the file could alter."""
    return Place(path, 0, 0)


def _doubt(level: float, suspect: bool, changes: list[Any], renamed: list[Any]) -> DoubtFields:
    return level, suspect, tuple(map(CodeChange._make, changes)), tuple(map(Renaming._make, renamed))
