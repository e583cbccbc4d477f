"""Find the operations that were shared before, and that a reviewer needs in order to understand some new ones."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Sequence

from myc.memory.records import Operation
from myc.memory.storage.log import TWIN_MARK, Log, id_in_files
from myc.memory.storage.texts import is_unfit_to_share

# Gives the ids of these notes' anchors.
AnchorsOf = Callable[[Collection[str]], list[str]]


def background_of(log: Log, new: Sequence[Operation], files: Collection[int], anchors_of: AnchorsOf) -> list[Operation]:
    """The old texts, places and links of what the `new` operations touch. Only what these files hold is returned."""
    new = list(filter(log.can_read, new))
    new_ids = {operation.id for operation in new}
    vouched = {operation.fields.get("wording") for operation in new if operation.entity in ("anchor", "note")}
    first_clocks = {operation.item: operation.clock for operation in reversed(new)}

    def needed(items: Collection[str]) -> list[Operation]:
        found = []
        for item in _held_by(log, items, files):
            shared = [each for each in _quotable(log, item, files) if each.id not in new_ids]
            before = [each for each in shared if each.clock < first_clocks.get(item, 0)]
            kept = {*_latest(shared), *_latest(before), *vouched}
            found += [each for each in shared if each.id in kept]
        return found

    attached = {operation.item for operation in new if operation.entity in ("anchor", "link")}
    earlier = needed(attached)
    owners = {operation.item for operation in new} - attached
    for operation in (*new, *earlier):
        names = {"anchor": ("note",), "link": ("source", "target")}.get(operation.entity, ())
        owners.update(operation.fields[name] for name in names if name in operation.fields)
    return earlier + needed(owners) + needed(set(anchors_of(owners)) - attached)


def _held_by(log: Log, items: Collection[str], files: Collection[int]) -> list[str]:
    rows = log.database.rows(
        "SELECT DISTINCT item FROM operations JOIN carried ON operation = id"
        " WHERE item IN (SELECT value FROM json_each(?)) AND +file IN (SELECT value FROM json_each(?)) ORDER BY item",
        *(json.dumps(list(items)), json.dumps(list(files))),
    )
    return [item for (item,) in rows]


def _quotable(log: Log, item: str, files: Collection[int]) -> list[Operation]:
    sql = "SELECT id, file FROM operations JOIN carried ON operation = id WHERE item = ?"
    held = {operation for operation, file in log.database.rows(sql, item) if file in files}
    history = log.operations_on(item)
    # Someone has changed a published line, perhaps to take out a secret. Neither version is repeated.
    twins = {id_in_files(each) for each in history if TWIN_MARK in each.id}
    return [each for each in history if each.id in held and not each.private and id_in_files(each) not in twins]


def _latest(history: list[Operation]) -> list[str]:
    """The ids of those that last set each field which a reviewer is shown."""
    shown = ("text", "title", "capture", "removed", "target")
    return list({name: each.id for each in history for name in shown if name in each.fields}.values())


def without_secrets(earlier: list[Operation]) -> list[Operation]:
    """A note may be retracted or rewritten because it holds a secret, which must not get a second copy in git."""
    unfit = {each.item for each in earlier if each.entity in ("note", "task") and is_unfit_to_share(each.fields)}
    return [each for each in earlier if each.item not in unfit]
