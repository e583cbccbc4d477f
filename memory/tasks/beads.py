"""Import a beads export. Doing it again brings in what changed there, and keeps what changed here."""

from __future__ import annotations

import json
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.memory.log import Edit
from myc.memory.records import PRIORITIES, folded
from myc.memory.sharing.validation import fault_in_fields
from myc.memory.tasks.graph import imported_id
from myc.workspace.secrets import find_secret
from myc.workspace.text import counted, split_lines

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout

_STATUSES = ("open", "in_progress", "blocked", "deferred", "closed", "pinned", "hooked")
# beads never offers these as work.
_UNLISTED_TYPES = ("merge-request", "gate", "molecule", "message", "agent", "role", "rig")
_STRUCTURE = ("_type", "title", "status", "priority", "labels", "dependencies", "comments")
_KNOWN_TEXTS = {
    *("id", "description", "design", "acceptance_criteria", "notes", "assignee", "owner", "created_by", "issue_type"),
    *("created_at", "updated_at", "closed_at", "close_reason", "due_at", "defer_until", "external_ref", "metadata"),
    *("pinned", "ephemeral"),
}
_MOST_NAMED = 8


class Imported(NamedTuple):
    created: int
    updated: int
    unchanged: int


def import_beads(checkout: Checkout, text: str, *, dry_run: bool = False) -> Imported:
    remarks: dict[str, list[str]] = {}
    items = dict(_items(text, remarks))
    for _, fields in items.values():
        for name, target in fields.items():
            edge = target if name == "parent" else name.partition(":")[2] if name.startswith("needs:") else None
            if edge and edge not in items and not checkout.log.history(edge):
                remarks.setdefault("have an edge to a missing task, which was kept", []).append(fields["text:id"])
    outcomes: Counter[str] = Counter()
    edits = []
    with checkout.log.transaction():
        for item, (label, fields) in items.items():
            history = checkout.log.history(item)
            changes, kept = _changes(folded(history), fields)
            outcomes["created" if not history else "updated" if changes.keys() - {"imported"} else "unchanged"] += 1
            if kept:
                remarks.setdefault("changed here as well, and kept the local edit", []).append(
                    f"{label} ({', '.join(kept)})"
                )
            has_secret = bool(changes) and find_secret("\n".join(map(str, changes.values()))) is not None
            if has_secret:
                remarks.setdefault("seem to hold a secret, and stay on this machine", []).append(label)
            if changes:
                private = has_secret or bool(history and history[0].private)
                edits.append(Edit("task" if item.startswith("t-") else "note", item, changes, private))
        if edits and not dry_run:
            checkout.log.write(edits)
    for remark, names in remarks.items():
        distinct = list(dict.fromkeys(names))
        more = f" and {len(distinct) - _MOST_NAMED} more" if len(distinct) > _MOST_NAMED else ""
        checkout.warn(
            f"{counted(len(distinct), 'entry', 'entries')} {remark}: {', '.join(distinct[:_MOST_NAMED])}{more}."
        )
    return Imported(outcomes["created"], outcomes["updated"], outcomes["unchanged"])


def _changes(current: dict[str, Any], exported: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """A three-way merge, against digests of what was imported last time. Also return where a local edit won."""
    base = current.get("imported") or {}
    digests = {name: _digest(value) for name, value in exported.items() if value is not None}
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


def _items(text: str, remarks: dict[str, list[str]]) -> Iterator[tuple[str, tuple[str, dict[str, Any]]]]:
    """Each item's id here, its name there, and its fields."""
    for number, line in enumerate(split_lines(text), 1):
        try:
            row = json.loads(line) if line.strip() else None
            if row is None:
                continue
            if row.get("status") == "tombstone":
                remarks.setdefault("were deleted in beads, and were not imported", []).append(str(row["id"]))
                continue
            is_memory = row.get("_type") == "memory"
            label = str(row["key" if is_memory else "id"])
            fields = {"text": f"{label}: {row['value']}", "tags": ["beads"]} if is_memory else _task(row, remarks)
            if fault := fault_in_fields("note" if is_memory else "task", fields):
                raise ValueError(fault)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            remarks.setdefault("are neither an issue nor a memory, and were not read", []).append(f"line {number}")
        else:
            yield imported_id(label, "n" if is_memory else "t"), (label, fields)


def _task(row: dict[str, Any], remarks: dict[str, list[str]]) -> dict[str, Any]:
    status, priority = row.get("status") or "open", row.get("priority", 0)
    if status not in _STATUSES:
        remarks.setdefault("name an unknown status, which was kept and is never ready", []).append(status)
    texts = {
        name: value
        for name, value in row.items()
        if name not in _STRUCTURE or (name == "priority" and value not in PRIORITIES)
    }
    if unknown := texts.keys() - _KNOWN_TEXTS:
        remarks.setdefault("are unknown fields or values, which were kept as text", []).extend(sorted(unknown))
    fields = {
        "title": row["title"],
        "status": status,
        "priority": priority if priority in PRIORITIES else PRIORITIES[-1],
        "not_before": row.get("defer_until"),
        "listed": False
        if row.get("pinned") or row.get("ephemeral") or row.get("issue_type") in _UNLISTED_TYPES
        else None,
        **{f"text:{name}": value for name, value in texts.items()},
        **{f"label:{label}": True for label in row.get("labels") or ()},
    }
    for position, comment in enumerate(row.get("comments") or ()):
        said = {"author": str(comment.get("author")), "time": str(comment.get("created_at")), "text": comment["text"]}
        fields[f"comment:{comment.get('id', position)}"] = said
    for edge in row.get("dependencies") or ():
        kind, target = edge.get("type", "blocks"), str(edge["depends_on_id"])
        if kind == "parent-child" and "parent" not in fields:
            fields["parent"] = imported_id(target)
        elif kind in ("blocks", "conditional-blocks"):
            fields[f"needs:{imported_id(target)}"] = True
        elif kind in ("waits-for", "parent-child"):
            remarks.setdefault("have a waits-for edge or a second parent, kept but not blocking", []).append(row["id"])
        fields[f"related:{kind} {target}"] = edge
    return fields
