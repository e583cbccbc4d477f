"""What memory's answers are made of."""

from __future__ import annotations

from typing import NamedTuple

from myc.anchors.records import WEIGHTS, Place, Status


class Anchor(NamedTuple):
    """An anchor as it stands in this checkout."""

    id: str
    note: str
    status: Status
    # Where the code is now. None when no one place can be named.
    place: Place | None
    similarity: float | None
    reason: str
    # Where it was last confirmed.
    origin: Place
    stage: str = "same file"
    candidates: tuple[Place, ...] = ()

    @property
    def weight(self) -> float:
        return WEIGHTS[self.status]


class Note(NamedTuple):
    id: str
    text: str
    private: bool
    retracted: bool
    created: str
    updated: str
    anchors: tuple[Anchor, ...] = ()

    @property
    def status(self) -> Status | None:
        """That of its best anchor."""
        return max(self.anchors, key=lambda anchor: anchor.weight).status if self.anchors else None

    @property
    def weight(self) -> float:
        return WEIGHTS[self.status] if self.status else 1.0


def tag(status: Status | None) -> str:
    return f"[code {status} ×{WEIGHTS[status]}]" if status and status != "fresh" else ""


def whereabouts(anchor: Anchor) -> str:
    place = anchor.place or anchor.origin
    return f"{'' if anchor.place else 'was '}{place}{f' {place.symbol}' if place.symbol else ''}"
