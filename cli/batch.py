"""Read the lines of `myc remember --batch` and `myc triage --batch`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from myc.cli.reading import read_input
from myc.memory.notes.writing import Draft
from myc.workspace.errors import InputError
from myc.workspace.text import split_lines

if TYPE_CHECKING:
    from myc.memory.triage.records import TriageAnswer


class _Shape(NamedTuple):
    """What one line holds."""

    keys: dict[str, type]
    required: tuple[str, ...]
    advice: str

    def refusal(self, label: str, fault: str) -> InputError:
        return InputError("bad_batch", f"{label}: {fault}. {self.advice}")


_DRAFT = _Shape(
    {
        "text": str,
        "anchors": list,
        "private": bool,
        "kind": str,
        "priority": int,
        "tags": list,
        "reach": str,
        "not_secret": bool,
        "passage": str,
    },
    ("text",),
    'Each line is an object such as {"text": "...", "anchors": ["path:1-5"]}. Nothing was stored.',
)
_REPLY = _Shape(
    {"anchor": str, "action": str, "text": str, "target": str, "seen": str, "not_secret": bool},
    ("anchor", "action"),
    'Each line is an object such as {"anchor": "a-71c0", "action": "keep", "seen": "..."}. Nothing was settled.',
)


def read_batch(path: str | None, defaults: Draft) -> list[Draft]:
    """Without a path, read standard input."""
    drafts = []
    for label, given in _rows(path, _DRAFT):
        if not all(isinstance(item, str) for key in ("anchors", "tags") for item in given.get(key, ())):
            raise _DRAFT.refusal(label, "an anchor or a tag is not a string")
        private = defaults.private or given.get("private", False)
        drafts.append(defaults._replace(**{**given, "label": label, "private": private}))
    return drafts


def read_replies(path: str | None) -> list[TriageAnswer]:
    """Without a path, read standard input."""
    from myc.memory.triage.records import TriageAnswer

    return [TriageAnswer(**given, label=label) for label, given in _rows(path, _REPLY)]


def _rows(path: str | None, shape: _Shape) -> Iterator[tuple[str, dict[str, Any]]]:
    for number, line in enumerate(split_lines(read_input(path)), 1):
        if line.strip():
            yield f"line {number}", _row(line, f"line {number}", shape)


def _row(line: str, label: str, shape: _Shape) -> dict[str, Any]:
    """A key that is null counts as left out."""
    try:
        row = json.loads(line.strip().removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise shape.refusal(label, f"not JSON ({getattr(error, 'msg', error)})") from None
    if not isinstance(row, dict):
        raise shape.refusal(label, "not an object")
    for key in shape.required:
        # A passage brings its own text.
        if key not in row and not (key == "text" and "passage" in shape.keys and row.get("passage")):
            raise shape.refusal(label, f'no "{key}"')
    for key, value in row.items():
        if key not in shape.keys:
            raise shape.refusal(label, f"unknown key {json.dumps(key)}")
        if not isinstance(value, shape.keys[key]) and (value is not None or key in shape.required):
            raise shape.refusal(label, f'"{key}" has the wrong type')
    return {key: value for key, value in row.items() if value is not None}
