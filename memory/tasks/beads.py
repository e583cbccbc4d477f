"""Import a beads export. Doing it again brings in what changed there, and keeps what changed here."""

from __future__ import annotations

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from myc.memory.records import Edit, Operation, folded, is_task_id, members
from myc.memory.storage.local_log import LocalLog
from myc.memory.storage.texts import is_unfit_to_share
from myc.memory.tasks.beads_export import COMPUTED, DELETED, FINISHED, Entry, Remarks, read_export, targets

# myc 0.1.0 imported these. They go when their task next changes, and are no change by themselves.
_OBSOLETE = {f"text:{name}" for name in COMPUTED}


class Imported(NamedTuple):
    created: int
    updated: int
    unchanged: int
    remarks: dict[str, list[str]]


def import_beads(
    log: LocalLog,
    note_history: Callable[[str], list[Operation]],
    text: str,
    *,
    dry_run: bool = False,
    not_secret: bool = False,
) -> Imported:
    """`note_history` gives the operations on a note that count on this branch."""
    remarks: Remarks = defaultdict(list)
    items = read_export(text, remarks)
    outcomes: Counter[str] = Counter()
    edits = []
    with log.transaction():
        _check_edges(log, items, remarks)
        for item, (label, fields) in items.items():
            history = log.history(item) if is_task_id(item) else note_history(item)
            current = folded(history)
            if fields.get("status") != DELETED:
                changes, kept = _changes(current, fields)
            elif history:
                changes, kept = _changes(current, {"status": "closed"}, is_whole=False)
                if "status" in changes:
                    remarks["Deleted in beads, and so closed here"].append(label)
            else:
                remarks["Deleted in beads, and not imported"].append(label)
                continue
            outcomes["created" if not history else "updated" if changes.keys() - {"imported"} else "unchanged"] += 1
            if kept:
                remarks["Changed here as well, and the local edit was kept"].append(f"{label} ({', '.join(kept)})")
            if not_secret and any(operation.private and "imported" in operation.fields for operation in history):
                remarks["Kept on this machine by an earlier import, until you purge it and import again"].append(label)
            if changes:
                title = current.get("title", "")
                has_secret = is_unfit_to_share(changes, title)
                if (
                    has_secret
                    and not_secret
                    and not is_unfit_to_share(vouched := changes | {"not_secret": True}, title)
                ):
                    changes, has_secret = vouched, False
                if has_secret:
                    remarks["Kept on this machine, for what seems to be a secret"].append(label)
                private = has_secret or bool(history and history[0].private)
                edits.append(Edit("task" if is_task_id(item) else "note", item, changes, private))
        if edits and not dry_run:
            log.write(edits)
    distinct = {remark: list(dict.fromkeys(names)) for remark, names in remarks.items()}
    return Imported(outcomes["created"], outcomes["updated"], outcomes["unchanged"], distinct)


def _check_edges(log: LocalLog, items: dict[str, Entry], remarks: Remarks) -> None:
    tasks = {item: entry for item, entry in items.items() if entry.fields.get("status") not in (None, DELETED)}
    waiting: dict[str, list[str]] = {}
    for item, (label, fields) in tasks.items():
        if fields["status"] == "closed":
            continue  # Its edges no longer decide anything.
        edges = [*members(fields, "needs"), *([fields["parent"]] if "parent" in fields else [])]
        if any(edge not in items and not log.history(edge) for edge in edges):
            remarks["Edges to a missing task were kept, and block nothing"].append(label)
        others = targets(fields, "parent-child").keys() - {fields.get("parent")}
        if any(other in tasks and tasks[other].fields["status"] not in FINISHED for other in others):
            remarks["A second parent was kept under related, and neither blocks nor defers"].append(label)
        waiting[item] = edges
    while True:
        try:
            TopologicalSorter(waiting).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
            shown = " → ".join(tasks[item].label for item in cycle)
            remarks["Cycles of blockers and parents, which `myc task dep --remove` can break"].append(shown)
            del waiting[cycle[0]]


def _changes(
    current: dict[str, Any], exported: dict[str, Any], *, is_whole: bool = True
) -> tuple[dict[str, Any], list[str]]:
    """A three-way merge, against digests of what was imported last time. Also return where a local edit won."""
    base = current.get("imported") or {}
    digests = {name: _digest(value) for name, value in exported.items() if value is not None}
    digests = digests if is_whole else base | digests
    if digests == {name: digest for name, digest in base.items() if name not in _OBSOLETE}:
        return {}, []
    changes, kept = {}, []
    for name in dict.fromkeys([*exported, *base]):
        if digests.get(name) == base.get(name) or exported.get(name) == current.get(name):
            continue
        if _digest(current.get(name)) == base.get(name):
            changes[name] = exported.get(name)
        else:
            kept.append(name.removeprefix("text:"))
    return changes | ({"imported": digests} if digests != base else {}), kept


def _digest(value: Any) -> int | None:
    return None if value is None else zlib.crc32(json.dumps(value, sort_keys=True).encode())
