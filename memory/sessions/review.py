"""Candidates: decisions lifted from a transcript, which no search returns until a person confirms them."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from myc.indexer.targets import Targets
from myc.memory import notes
from myc.memory.records import Note
from myc.memory.sessions.episodes import Episode
from myc.memory.storage.log import Edit, new_id
from myc.workspace.errors import InputError

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout
    from myc.memory.sessions.decisions import Decision

MOST_PROPOSALS = 3
_CODE_NAME = re.compile(r"`([^`\s]+)`|([\w./-]*\w(?:[_./]\w|[a-z][A-Z])[\w./]*\w|\b\w+(?=\(\)))")


class Candidate(NamedTuple):
    id: str
    text: str
    reason: str | None
    speaker: str
    agent: str
    session: str
    episode: str


def propose(
    checkout: Checkout, episode: Episode, said: Iterable[tuple[str, Decision]]
) -> tuple[list[Candidate], list[str]]:
    """Return the session's candidates that still await review, and the ids of those that are new.

    An id comes from the words, so that neither a second absorbing nor a rejected decision comes back.
    """
    candidates = {}
    for speaker, (text, reason) in said:
        item = f"n-{hashlib.sha256(text.lower().encode(errors='replace')).hexdigest()[:12]}"
        candidates[item] = Candidate(item, text, reason, speaker, episode.agent, episode.session, episode.id)
    new = [candidate for candidate in candidates.values() if not checkout.log.history(candidate.id)]
    if new:
        checkout.log.write(list(map(_as_pending_note, new)))
    # Some hosts hand over only the messages since the last compaction.
    waiting = [c for c in pending(checkout) if c.id in candidates or c.session == episode.session]
    return waiting, [candidate.id for candidate in new]


def pending(checkout: Checkout) -> list[Candidate]:
    """Those of the asking session first, or else of the latest. Within a session, oldest first."""
    rows = checkout.log.database.rows(
        "SELECT id FROM notes WHERE NOT live AND pending AND NOT retracted ORDER BY number"
    )
    firsts = (checkout.log.history(item)[0] for (item,) in rows)
    found = [Candidate(first.item, first.fields["text"], *first.fields["source"]) for first in firsts]
    latest = {candidate.session: position for position, candidate in enumerate(found)}
    return sorted(found, key=lambda candidate: (candidate.session != checkout.session, -latest[candidate.session]))


def proposed_anchors(checkout: Checkout, candidate: Candidate) -> list[str]:
    """The files and definitions that it names without ambiguity. They need the index, so they wait until review."""
    targets = {}
    for quoted, bare in _CODE_NAME.findall(candidate.text):
        with suppress(InputError):
            path, lines, symbol = _from_root(checkout).span((quoted or bare).removesuffix("()"))
            if checkout.current_index().among([path]):
                span = f":{lines[0]}-{lines[1]}" if lines else ""
                targets[f"{path}::{symbol.qualified_name}" if symbol else path + span] = path if lines else None
    # A file that is named beside a definition in it only says where that is.
    return [target for target in targets if target not in targets.values()][:MOST_PROPOSALS]


def find(checkout: Checkout, written: str) -> Candidate:
    item = checkout.log.full_id("note", written)
    for candidate in pending(checkout):
        if candidate.id == item:
            return candidate
    raise InputError("not_pending", f"{item} is not waiting for review. `myc review` lists those that are.")


def confirm(checkout: Checkout, written: str, anchors: Sequence[str] | None = None) -> Note:
    """Make it an ordinary, shared note. `anchors` replace the proposed ones."""
    from myc.memory.anchoring import Attacher

    candidate = find(checkout, written)
    if anchors is None:
        targets = map(_from_root(checkout).span, proposed_anchors(checkout, candidate))
    else:
        targets = map(checkout.targets.span, anchors)
    attacher = Attacher(checkout)
    for target in targets:
        attacher.attach(new_id("anchor"), candidate.id, target, False)
    # The operation is whole in itself, because the candidate's own stays on this machine.
    fields = {"text": candidate.text, "kind": "decision", "pending": False}
    checkout.log.write([Edit("note", candidate.id, fields, private=False), *attacher.edits()])
    return notes.show(checkout, candidate.id)


def reject(checkout: Checkout, written: str) -> Note:
    return notes.retract(checkout, find(checkout, written).id)


def _as_pending_note(candidate: Candidate) -> Edit:
    item, text, *source = candidate
    return Edit("note", item, {"text": text, "kind": "decision", "pending": True, "source": source}, private=True)


def _from_root(checkout: Checkout) -> Targets:
    """Paths in a transcript start at the root, wherever the review is run."""
    return Targets(checkout.workspace, checkout.workspace.root, checkout.current_index)
