"""Read a beads export as the fields of tasks and notes. Nothing here looks at the store."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from myc.memory.records import PRIORITIES
from myc.memory.sharing.validation import fault_in_fields
from myc.memory.tasks.graph import imported_id
from myc.workspace.errors import InputError

_STATUSES = ("open", "in_progress", "blocked", "deferred", "closed", "pinned", "hooked")
# beads never offers these as work.
_UNLISTED_TYPES = ("merge-request", "gate", "molecule", "message", "agent", "role", "rig")
_STRUCTURE = ("_type", "title", "status", "priority", "labels", "dependencies", "comments")
_KNOWN_TEXTS = {
    *("id", "description", "design", "acceptance_criteria", "notes", "assignee", "owner", "created_by", "issue_type"),
    *("created_at", "updated_at", "closed_at", "close_reason", "due_at", "defer_until", "external_ref", "metadata"),
    *("pinned", "ephemeral"),
}
DELETED = "tombstone"
_NOT_BLANK = re.compile(r"\S")

# What could not be carried over as it was, and the entries of which that is true.
Remarks = defaultdict[str, list[str]]


class Entry(NamedTuple):
    # Its name in beads.
    label: str
    fields: dict[str, Any]


def read_export(text: str, remarks: Remarks) -> dict[str, Entry]:
    """By their ids here."""
    items: dict[str, Entry] = {}
    unread = []
    for place, row in _rows(text):
        try:
            item, entry = _item(row, remarks)
        except KeyError as missing:
            unread.append(f"{place} (it has no {missing})")
        except ValueError as fault:
            unread.append(f"{place} ({fault})")
        except (TypeError, AttributeError):
            unread.append(f"{place} (it is not shaped like an issue)")
        else:
            if items.get(item, entry) != entry:
                remarks["Listed more than once, and the last was taken"].append(entry.label)
            items[item] = entry
    if unread and not items:
        raise InputError("bad_export", f"This is no beads export: see {unread[0]}. `bd export --all` writes one.")
    if unread:
        remarks["Not read"] = unread
    elif not items:
        remarks["The export is empty"].append("check that `bd export --all` succeeded")
    return items


def _rows(text: str) -> Iterator[tuple[str, Any]]:
    """`bd export` writes one on each line, and `bd list --json` an array. Some tools indent either."""
    with suppress(ValueError, RecursionError):
        if isinstance(whole := json.loads(text), list):
            yield from ((f"entry {number}", row) for number, row in enumerate(whole, 1))
            return
    # Files that were joined keep their byte order marks.
    text = text.replace("\n\ufeff", "\n")
    decoder, position, number = json.JSONDecoder(), 0, 1
    while found := _NOT_BLANK.search(text, position):
        start = found.start()
        number += text.count("\n", position, start)
        try:
            # The decoder's errors count the lines before them, which in a large, wrong file would take hours.
            if text[start] != "{":
                raise ValueError
            row, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            line_end = text.find("\n", start)
            row, position = None, len(text) if line_end < 0 else line_end
        yield f"line {number}", row
        number += text.count("\n", start, position)


def _item(row: Any, remarks: Remarks) -> tuple[str, Entry]:
    if not isinstance(row, dict):
        raise ValueError("it is not a valid JSON object")
    is_memory = row.get("_type") == "memory"
    if (label := row["key" if is_memory else "id"]) in (None, ""):
        raise ValueError("its id is empty")
    if is_memory:
        fields = {"text": f"{label}: {row['value']}", "tags": ["beads"]}
        if unknown := row.keys() - {"_type", "key", "value"}:
            remarks["Unknown fields of memories, which were left out"].extend(sorted(unknown))
    else:
        fields = {"status": DELETED} if row.get("status") == DELETED else _task(row, remarks)
    if fault := fault_in_fields("note" if is_memory else "task", fields):
        raise ValueError(fault)
    return imported_id(str(label), "n" if is_memory else "t"), Entry(str(label), fields)


def _priority(written: Any) -> int | None:
    """beads itself takes `P1` for 1."""
    found = re.fullmatch(r"[Pp]?([0-4])(\.0)?", str(written).strip())
    return int(found[1]) if found else None


def _task(row: dict[str, Any], remarks: Remarks) -> dict[str, Any]:
    status, priority = row.get("status") or "open", _priority(row.get("priority", 0))
    if status not in _STATUSES:
        remarks["Unknown statuses, which were kept and are never ready"].append(str(status))
    texts = {
        name: value
        for name, value in row.items()
        if name not in _STRUCTURE or (name == "priority" and priority is None)
    }
    if unknown := texts.keys() - _KNOWN_TEXTS:
        remarks["Unknown fields or values, which were kept as text"].extend(sorted(unknown))
    labels = row.get("labels") or ()
    is_unlisted = row.get("pinned") or row.get("ephemeral") or row.get("issue_type") in _UNLISTED_TYPES
    return {
        "title": row["title"],
        "status": status,
        "priority": PRIORITIES[-1] if priority is None else priority,
        "not_before": row.get("defer_until"),
        "listed": False if is_unlisted else None,
        **{f"text:{name}": value for name, value in texts.items()},
        **{f"label:{label}": True for label in ([labels] if isinstance(labels, str) else labels)},
        **_comments(row, remarks),
        **_edges(row, remarks),
    }


def _comments(row: dict[str, Any], remarks: Remarks) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for position, comment in enumerate(row.get("comments") or ()):
        name = f"comment:{comment.get('id', position)}"
        fields[f"{name} {position}" if name in fields else name] = {
            "author": str(comment.get("author") or "someone"),
            "time": str(comment.get("created_at") or "undated"),
            "text": str(comment.get("text") or ""),
        }
        if unknown := comment.keys() - {"id", "issue_id", "author", "created_at", "text"}:
            remarks["Unknown fields of comments, which were left out"].extend(sorted(unknown))
    return fields


def _edges(row: dict[str, Any], remarks: Remarks) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for edge in row.get("dependencies") or ():
        kind, target = edge.get("type", "blocks"), str(edge["depends_on_id"])
        if kind == "parent-child" and "parent" not in fields:
            fields["parent"] = imported_id(target)
        elif kind in ("blocks", "conditional-blocks"):
            fields[f"needs:{imported_id(target)}"] = True
        elif kind in ("waits-for", "parent-child"):
            remarks["A waits-for edge or a second parent was kept, and does not block"].append(str(row["id"]))
        fields[f"related:{kind} {target}"] = edge
    return fields
