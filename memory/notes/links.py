"""Links between notes. One that supersedes another takes it out of every search."""

import json
from collections.abc import Collection
from typing import Literal, NamedTuple

from myc.memory.notes import reading
from myc.memory.records import Edit
from myc.memory.storage.log import Log, new_id
from myc.workspace.errors import InputError

LinkKind = Literal["relates", "supersedes"]


class Link(NamedTuple):
    id: str
    source: str
    target: str
    kind: LinkKind


def link(log: Log, source_id: str, target_id: str, kind: LinkKind = "relates") -> Link:
    source, target = reading.find_active(log, source_id), reading.find_active(log, target_id)
    if source.id == target.id:
        raise InputError("bad_link", "A note cannot be linked to itself. Give two different notes.")
    for known in links_of(log, [source.id]):
        is_same_way = (known.source, known.target) == (source.id, target.id)
        # Only `supersedes` has a direction.
        if known.kind == kind and (is_same_way or (kind == "relates" and known.source == target.id)):
            return known
    if kind == "supersedes" and source.id in _superseded_by(log, target.id):
        raise InputError(
            "cycle", f"{target.id} already supersedes {source.id}. Undo that first with `myc link --remove`."
        )
    made = Link(new_id("link"), source.id, target.id, kind)
    fields = {"source": source.id, "target": target.id, "kind": kind}
    log.write([Edit("link", made.id, fields, source.private or target.private)])
    return made


def unlink(log: Log, one_id: str, other_id: str) -> list[Link]:
    one, other = (log.full_id("note", written) for written in (one_id, other_id))
    found = [known for known in links_of(log, [one]) if {known.source, known.target} == {one, other}]
    if not found:
        raise InputError("not_found", f"{one} and {other} are not linked. `myc show {one}` lists its links.")
    log.write([Edit("link", known.id, {"removed": True}, log.history(known.id)[0].private) for known in found])
    return found


def links_of(log: Log, note_ids: Collection[str]) -> list[Link]:
    """In either direction."""
    select = "SELECT id, source, target, kind FROM links WHERE {} IN (SELECT value FROM json_each(?1))"
    sql = f"{select.format('source')} UNION {select.format('target')}"
    return list(map(Link._make, log.database.rows(sql, json.dumps(list(note_ids)))))


def _superseded_by(log: Log, note: str) -> set[str]:
    rows = log.database.rows(
        "WITH RECURSIVE older (id) AS (SELECT ? UNION SELECT target FROM links JOIN older ON source = older.id"
        " WHERE kind = 'supersedes') SELECT id FROM older",
        note,
    )
    return {older for (older,) in rows}
