"""Derive the rows of notes, anchors and links from the operations that count in one checkout."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Collection

from myc.anchors.records import place_of
from myc.memory.notes import code_words, liveness, repeats, wording
from myc.memory.notes.tables import OwnerState
from myc.memory.notes.wording import Confirmation
from myc.memory.records import DEFAULT_PRIORITY, History, folded
from myc.memory.storage.log import Log
from myc.workspace.database import Database

HistoryOf = Callable[[str], History]


def derive_changes(database: Database, log: Log, history_of: HistoryOf, sequence: int, files: list[int]) -> None:
    """Derive again the items that were written after this place in the log, or that these files hold."""
    changed = _changed(log, sequence, files)
    owners = dict.fromkeys(changed["note"])
    for history in map(history_of, changed["anchor"]):
        owners |= dict.fromkeys(_derive_anchor(database, history))
    sql = "SELECT DISTINCT note FROM anchors WHERE note IN (SELECT value FROM json_each(?))"
    owners |= dict.fromkeys(task for (task,) in database.rows(sql, json.dumps(changed["task"])))
    states = [
        (derive_note(database, history_of(owner)) if owner.startswith("n-") else _state_of_task(log, owner), owner)
        for owner in owners
    ]
    sql = "UPDATE anchors SET owner_state = ?, revision = (SELECT revision + 1 FROM view) WHERE note = ? RETURNING 1"
    if states and database.run_many(sql, states):
        database.run("UPDATE view SET revision = revision + 1")
    targets = [target for link in changed["link"] for target in _derive_link(database, link, history_of(link))]
    liveness.update(database, [*owners, *targets])


def derive_texts(database: Database, history_of: HistoryOf, notes: Collection[str]) -> None:
    """For notes that have not changed, but whose code has. Their anchors need not be judged again."""
    for note in notes:
        derive_note(database, history_of(note))
    liveness.update(database, notes)


def derive_note(database: Database, history: History) -> str:
    """Its anchors must have been derived. Return the state that they take from it."""
    is_here = any("text" in operation.fields for operation in history.counted)
    operations = history.counted if is_here else history.whole
    fields = folded(operations)
    if "text" not in fields:
        return OwnerState.RESTING  # The operation that created it has not arrived yet.
    note = operations[0].item
    confirmations, present = confirmations_of(database, note) if is_here else ({}, {})
    depends_on_code = wording.depends_on_code(operations, confirmations)
    shown = wording.wording_for(operations, confirmations if depends_on_code else {}, present)
    is_private = all(operation.private for operation in operations)
    row = {
        "id": note,
        "text": shown.text.fields["text"],
        "fingerprint": repeats.fingerprint(shown.text.fields["text"]),
        "private": is_private,
        "retracted": shown.retracted,
        "created": fields.get("written", operations[0].time),
        "updated": operations[-1].time,
        "kind": fields.get("kind", "note"),
        "priority": fields.get("priority", DEFAULT_PRIORITY),
        "tags": json.dumps(fields.get("tags", [])),
        "session": fields.get("session"),
        # Another machine may have confirmed the same candidate, earlier by the clock.
        "pending": bool(fields.get("pending")) and is_private,
        "other_code": shown.other_code,
        "private_edit": shown.text.private and not is_private,
        "depends_on_code": depends_on_code,
        "away": None if is_here else "branch" if history.is_on_another_ref else "nowhere",
    }
    _put_note(database, row, shown.text.fields.get("written", shown.text.time))
    if not is_here:
        return OwnerState.RESTING
    if not fields.get("retracted"):
        return OwnerState.ACTIVE
    return OwnerState.DORMANT if depends_on_code else OwnerState.RETRACTED


def _derive_anchor(database: Database, history: History) -> list[str]:
    """Return the note or task that it belongs to, if that is known yet."""
    confirmations = wording.confirmations_in(history.counted)
    owners = [
        each.fields["note"] for each in (history.counted if confirmations else history.whole) if "note" in each.fields
    ]
    if not owners:
        return []
    anchor = history.whole[0].item
    before = database.value("SELECT note FROM anchors WHERE id = ?", anchor)
    fields = folded(history.counted)
    place = place_of(fields["capture"]) if confirmations else None
    path, is_area = (os.fsencode(place.path), place.is_area) if place else (None, False)
    database.run(
        "INSERT INTO anchors (id, note, removed, confirmations, path, is_area) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET note = ?2, removed = ?3, confirmations = ?4, path = ?5, is_area = ?6",
        *(anchor, owners[0], bool(fields.get("removed")), json.dumps(confirmations), path, is_area),
    )
    code_words.put(database, anchor, fields["capture"] if confirmations and not fields.get("removed") else None)
    return [owners[0], before or owners[0]]


def _derive_link(database: Database, link: str, history: History) -> list[str]:
    """Return the notes that it points at, or did."""
    fields = folded(history.counted)
    targets = [target for (target,) in database.rows("DELETE FROM links WHERE id = ? RETURNING target", link)]
    if "target" in fields and not fields.get("removed"):
        database.run("INSERT INTO links VALUES (?, ?, ?, ?)", link, fields["source"], fields["target"], fields["kind"])
        targets.append(fields["target"])
    return targets


def confirmations_of(database: Database, note: str) -> tuple[dict[str, list[Confirmation]], dict[str, str | None]]:
    """For each of the note's anchors: its confirmations, and the one whose code was last seen here."""
    sql = "SELECT id, confirmations, present FROM anchors WHERE note = ? AND NOT removed AND confirmations != '[]'"
    rows = database.rows(sql, note)
    confirmations = {anchor: list(map(Confirmation._make, json.loads(stored))) for anchor, stored, _ in rows}
    return confirmations, {anchor: present for anchor, _, present in rows}


def _put_note(database: Database, row: dict[str, object], written: str) -> None:
    columns, marks = ", ".join(row), ", ".join("?" * len(row))
    changes = ", ".join(f"{name} = excluded.{name}" for name in (*row, "written"))
    database.run(
        f"INSERT INTO notes ({columns}, written) VALUES ({marks}, coalesce(unixepoch(?), 0))"
        f" ON CONFLICT (id) DO UPDATE SET {changes}",
        *row.values(),
        written,
    )


def _state_of_task(log: Log, task: str) -> str:
    is_open = log.database.value("SELECT status != 'closed' FROM tasks WHERE id = ?", task)
    return OwnerState.ACTIVE if is_open else OwnerState.RESTING


def _changed(log: Log, sequence: int, files: list[int]) -> dict[str, list[str]]:
    """The items by entity, in their order of arrival."""
    rows = log.database.rows(
        "SELECT entity, item, sequence FROM operations WHERE sequence > ? UNION ALL"
        " SELECT entity, item, sequence FROM carried JOIN operations ON id = operation"
        " WHERE file IN (SELECT value FROM json_each(?)) ORDER BY sequence",
        sequence,
        json.dumps(files),
    )
    changed: dict[str, list[str]] = {"note": [], "anchor": [], "link": [], "task": []}
    for entity, item in dict.fromkeys(row[:2] for row in rows):
        changed.setdefault(entity, []).append(item)
    return changed
