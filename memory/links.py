"""Links between notes. One that supersedes another takes it out of every search."""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import TYPE_CHECKING, Literal, NamedTuple

from myc.memory import notes
from myc.memory.storage.log import Edit, new_id
from myc.workspace.errors import InputError

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

LinkKind = Literal["relates", "supersedes"]


class Link(NamedTuple):
    id: str
    source: str
    target: str
    kind: LinkKind


def link(checkout: Checkout, source_id: str, target_id: str, kind: LinkKind = "relates") -> Link:
    source, target = notes.live_note(checkout, source_id), notes.live_note(checkout, target_id)
    if source.id == target.id:
        raise InputError("bad_link", "A note cannot be linked to itself. Give two different notes.")
    for known in links_of(checkout, [source.id]):
        if known.kind == kind and (known[1:3] == (source.id, target.id) or (kind == "relates" and target.id in known)):
            return known
    if kind == "supersedes" and source.id in _superseded_by(checkout, target.id):
        raise InputError(
            "cycle", f"{target.id} already supersedes {source.id}. Undo that first with `myc link --remove`."
        )
    made = Link(new_id("link"), source.id, target.id, kind)
    fields = {"source": source.id, "target": target.id, "kind": kind}
    checkout.log.write([Edit("link", made.id, fields, source.private or target.private)])
    return made


def unlink(checkout: Checkout, one_id: str, other_id: str) -> list[Link]:
    one, other = (checkout.log.full_id("note", written) for written in (one_id, other_id))
    found = [known for known in links_of(checkout, [one]) if {known.source, known.target} == {one, other}]
    if not found:
        raise InputError("not_found", f"{one} and {other} are not linked. `myc show {one}` lists its links.")
    checkout.log.write(
        [Edit("link", known.id, {"removed": True}, checkout.log.history(known.id)[0].private) for known in found]
    )
    return found


def links_of(checkout: Checkout, note_ids: Collection[str]) -> list[Link]:
    """In either direction."""
    select = "SELECT id, source, target, kind FROM links WHERE {} IN (SELECT value FROM json_each(?1))"
    sql = f"{select.format('source')} UNION {select.format('target')}"
    return list(map(Link._make, checkout.log.database.rows(sql, json.dumps(list(note_ids)))))


def _superseded_by(checkout: Checkout, note: str) -> set[str]:
    rows = checkout.log.database.rows(
        "WITH RECURSIVE older (id) AS (SELECT ? UNION SELECT target FROM links JOIN older ON source = older.id"
        " WHERE kind = 'supersedes') SELECT id FROM older",
        note,
    )
    return {older for (older,) in rows}
