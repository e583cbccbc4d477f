"""Read the lines of `myc remember --batch`."""

from __future__ import annotations

import json
import sys

from myc.memory.notes import Draft
from myc.workspace.errors import InputError
from myc.workspace.text import decode, split_lines

MAX_BATCH_BYTES = 200_000_000
_SHAPE = 'Each line is an object such as {"text": "...", "anchors": ["path:1-5"]}. Nothing was stored.'
_KEYS = {"text": str, "anchors": list, "private": bool}


def read_batch(path: str | None, private: bool) -> list[Draft]:
    """Without a path, read standard input."""
    try:
        with open(sys.stdin.fileno() if path is None else path, "rb", closefd=path is not None) as file:
            data = file.read(MAX_BATCH_BYTES + 1)
    except OSError as error:
        raise InputError(
            "no_such_file", f"Cannot read {path}: {error.strerror}. Give a file, or - for stdin."
        ) from None
    if len(data) > MAX_BATCH_BYTES:
        raise InputError("batch_too_large", f"A batch holds up to {MAX_BATCH_BYTES // 10**6} MB. Split it.")
    if (text := decode(data)) is None:
        raise InputError("bad_batch", f"The batch is not text. {_SHAPE}")
    return [_draft(line, f"line {number}", private) for number, line in enumerate(split_lines(text), 1) if line.strip()]


def _draft(line: str, label: str, private: bool) -> Draft:
    def refusal(fault: str) -> InputError:
        return InputError("bad_batch", f"{label}: {fault}. {_SHAPE}")

    try:
        row = json.loads(line.strip().removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise refusal(f"not JSON ({getattr(error, 'msg', error)})") from None
    if not isinstance(row, dict) or "text" not in row:
        raise refusal('no "text"')
    for key, value in row.items():
        if key not in _KEYS:
            raise refusal(f"unknown key {json.dumps(key)}")
        if not isinstance(value, _KEYS[key]) and (value is not None or key == "text"):
            raise refusal(f'"{key}" has the wrong type')
    anchors = row.get("anchors") or []
    if not all(isinstance(anchor, str) for anchor in anchors):
        raise refusal("an anchor is not a string")
    return Draft(row["text"], anchors, private or bool(row.get("private")), label)
