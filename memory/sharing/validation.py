"""Check an operation that came from outside, before any table is derived from it."""

from __future__ import annotations

import json
import math
import re
import time
from collections.abc import Callable
from operator import itemgetter
from typing import Any, get_args

from myc.anchors.records import METHOD, DependencyKind
from myc.memory.records import PRIORITIES, SHARED_PARTS, Operation
from myc.memory.storage.log import OPERATION_VERSION

Check = Callable[[Any], object]
# Leaves room to go on counting within what JSON and SQLite hold exactly.
_LARGEST_NUMBER = 2**52
_PLAUSIBLE_CLOCK = 2**40
# Far short of the depth at which Python could read a value but not write it again.
_DEEPEST = 50
_ENVELOPE = itemgetter(*SHARED_PARTS)
_ID = re.compile(r"[a-z]-[0-9a-f]{6,64}").fullmatch


def read_operation(line: str) -> Operation:
    """Raises ValueError. Of a later version or an unknown entity, only the envelope can be checked."""
    try:
        row = json.loads(line)
        operation = Operation._make((*_ENVELOPE(row), False, "foreign", False))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("it is not an operation") from None
    texts = (operation.id, operation.replica, operation.time, operation.entity, operation.item)
    if not (all(map(_is_text, texts)) and _is_count(operation.clock) and _is_count(operation.version)):
        raise ValueError("its envelope is malformed")
    # Our clock continues from the highest one seen. With a fixed limit, one operation at the limit would push all
    # our later ones past it. So the limit starts far above any real clock, and rises with time.
    if operation.clock > _PLAUSIBLE_CLOCK + max(0, time.time() * 1_000):
        raise ValueError("its clock is implausible")
    if operation.version > OPERATION_VERSION and not _is_plain(operation.fields):
        raise ValueError("its fields are malformed")
    if operation.version <= OPERATION_VERSION:
        if not (
            isinstance(operation.fields, dict) and _ID(operation.item) and operation.item[0] == operation.entity[:1]
        ):
            raise ValueError("its item or its fields are malformed")
        if operation.entity not in _FIELDS and any(known[0] == operation.item[0] for known in _FIELDS):
            raise ValueError("its item is of another kind")
        if fault := fault_in_fields(operation.entity, operation.fields):
            raise ValueError(fault)
    return operation


def fault_in_fields(entity: str, fields: dict[str, Any]) -> str | None:
    checks = _FIELDS.get(entity, {})
    for name, value in fields.items():
        check = checks.get(name.partition(":")[0])
        if not (_is_text(name) and _is_plain(value)) or (check and not check(value)):
            return f"its field {name[:40]!r} is malformed"
    together = _TOGETHER.get(entity, set())
    return None if together.isdisjoint(fields) or together <= fields.keys() else "it lacks a field"


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and (value.isascii() or not re.search("[\ud800-\udfff]", value))


def _is_plain(value: Any, depth: int = 0) -> bool:
    """Whether it can be stored and printed as JSON."""
    if isinstance(value, (dict, list)):
        parts = value.values() if isinstance(value, dict) else value
        return depth < _DEEPEST and all(_is_plain(part, depth + 1) for part in parts)
    return not isinstance(value, float) or math.isfinite(value)


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value <= _LARGEST_NUMBER


def _is_flag(value: Any) -> bool:
    return type(value) is bool


def _is_id(value: Any) -> bool:
    return isinstance(value, str) and _ID(value) is not None


def _is_priority(value: Any) -> bool:
    return type(value) is int and value in PRIORITIES


def _is_inside(path: Any) -> bool:
    if not isinstance(path, str) or re.search("[\0\ud800-\udc7f\udd00-\udfff]", path):
        return False
    return {"", ".", "..", ".git", ".myc"}.isdisjoint(path.lower().split("/"))


def _optional(check: Check) -> Check:
    return lambda value: value is None or check(value)


def _list_of(check: Check) -> Check:
    return lambda value: isinstance(value, list) and all(map(check, value))


def _record(**checks: Check) -> Check:
    return lambda value: (
        isinstance(value, dict) and all(name in value and check(value[name]) for name, check in checks.items())
    )


def _row(*checks: Check) -> Check:
    return lambda value: (
        isinstance(value, list)
        and len(value) == len(checks)
        and all(check(part) for check, part in zip(checks, value, strict=True))
    )


def _are_dependencies(value: Any) -> bool:
    """Those of a later method are never read, so they may have any shape."""
    if not (isinstance(value, list) and value and _is_count(value[0])):
        return False
    kinds = get_args(DependencyKind)
    dependency = _row(_is_text, kinds.__contains__, _is_count, _is_count, _is_text, _is_flag)
    files = _list_of(_row(_is_inside, _is_text, _list_of(dependency)))
    return value[0] != METHOD or bool(_row(_is_count, files)(value))


def _is_area(value: Any) -> bool:
    def is_depth(depth: Any) -> bool:
        return _is_count(depth) and depth > 0

    twins = _optional(_list_of(_is_text))
    sample = _row(_is_text, _is_text, is_depth, _is_text, _is_text, _is_flag, twins, _is_flag)
    texts = dict.fromkeys(("path", "folder"), lambda text: isinstance(text, str))
    if not _record(files=_is_count, samples=_list_of(sample), **texts)(value):
        return False
    path, folder = value["path"], value["folder"]
    if path.endswith("/"):
        return bool((path, folder) == ("./", "") or (path == folder and _is_inside(path[:-1])))
    return bool(_is_inside(path) and path.startswith(folder) and folder[-1:] in ("", "/"))


def _is_capture(value: Any) -> bool:
    lookalikes = _list_of(lambda pair: _list_of(lambda part: isinstance(part, str))(pair) and len(pair) == 2)
    texts = dict.fromkeys(("text", "before", "after", "content"), _is_text)
    optional = dict.fromkeys(("symbol", "commit"), _optional(_is_text))
    shape = _record(path=_is_inside, start=_is_count, end=_is_count, whole_file=_is_flag, **texts, **optional)
    return bool(
        shape(value)
        and lookalikes(value.get("lookalikes", []))
        and _optional(_is_text)(value.get("baseline"))
        and _optional(_list_of(_is_text))(value.get("siblings"))
        and _optional(_are_dependencies)(value.get("uses"))
        and _optional(_is_area)(value.get("area"))
        and value["start"] >= 1
        and value["end"] - value["start"] == value["text"].count("\n")
    )


_ADOPTS = {"adopts": _list_of(_is_text)}
_IMPORTED = {"imported": _record()}
_NEVER_IMPORTED: dict[str, Check] = {"imported": lambda _: False}
_FIELDS: dict[str, dict[str, Check]] = {
    "note": {
        **dict.fromkeys(("text", "kind", "written", "wording"), _is_text),
        "priority": _is_priority,
        "tags": _list_of(_is_text),
        "session": _optional(_is_text),
        "made_on": lambda value: isinstance(value, dict) and all(map(_optional(_is_text), value.values())),
        "saw": lambda value: isinstance(value, dict) and all(map(_is_count, value.values())),
        **_ADOPTS,
        **_IMPORTED,
        # Candidates for review never travel.
        "pending": lambda value: not value,
    },
    "anchor": {
        "note": _is_id,
        "capture": _is_capture,
        **dict.fromkeys(("wording", "same_as"), _is_text),
        "replaces": _list_of(_is_text),
        **_ADOPTS,
        **_NEVER_IMPORTED,
    },
    "link": {"source": _is_id, "target": _is_id, "kind": _is_text, **_ADOPTS, **_NEVER_IMPORTED},
    "task": {
        "title": _is_text,
        "status": _is_text,
        "priority": _is_priority,
        "parent": _optional(_is_id),
        **_IMPORTED,
        "not_before": _optional(_is_text),
        "comment": _optional(_record(author=_is_text, time=_is_text, text=_is_text)),
        "claim": _optional(
            _record(
                holder=_is_text,
                replica=_is_text,
                until=lambda until: type(until) in (int, float) and 0 <= until < _LARGEST_NUMBER,
            )
        ),
    },
}
# Fields that are only ever set together.
_TOGETHER = {"anchor": {"note", "capture"}, "link": {"source", "target", "kind"}}
