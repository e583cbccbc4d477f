"""Bring up the notes on the files that an agent reads or edits, each once in a session."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.memory import notes
from myc.memory.ranking.boosts import standings
from myc.memory.ranking.prime import entry
from myc.memory.vouching import places_for

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

BUDGET = 3_000
_DOUBTFUL = ("unverified", "gone")


def reminders(checkout: Checkout, paths: list[str], told: dict[str, str], *, edited: bool) -> str:
    """`told` has the status that each anchor had when it was last mentioned, and is brought up to date."""
    before = {anchor.id: anchor for anchor in checkout.places.named(checkout.places.watching(paths))}
    # Files that no note rests on are by far the most common, and need no look at the tree.
    places = places_for(checkout, [anchor.note for anchor in before.values() if edited or anchor.id not in told])
    here = [a for a in places.named(places.watching(paths)) if (a.place.path in paths if a.place else edited)]
    numbers = {standing.id: standing.number for standing in standings(checkout, "id", [a.note for a in here])}

    def was_sound(anchor: str) -> bool:
        return told.get(anchor, before[anchor].status if anchor in before else "fresh") not in _DOUBTFUL

    shaken = {a.note for a in here if edited and a.status in _DOUBTFUL and was_sound(a.id)}
    unseen = {a.note for a in here if a.status != "gone" and a.id not in told} - shaken
    where = ", ".join(paths)
    sections = (
        (shaken, "myc: this edit changed the code under these notes. If one no longer holds, `myc update` mends it:\n"),
        (unseen, f"myc has notes on {where}:\n"),
    )
    text, left_out = "", 0
    for wanted, heading in sections:
        for note in notes.numbered(
            checkout, sorted((numbers[note] for note in wanted & numbers.keys()), reverse=True), places
        ):
            if len((text + heading + entry(note)).encode()) > BUDGET:
                left_out += 1
                continue
            text, heading = text + heading + entry(note), ""
    told.update((anchor.id, anchor.status) for anchor in here if edited or anchor.id not in told)
    return text + (f"{left_out} more over budget: `myc anchor of {paths[0]}` lists them.\n" if left_out else "")
