"""Read a file of labels, one JSON object a line. Every fault is reported with its line and the way out."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from myc.anchors.records import Place
from myc.corpora.scratch import is_inside
from myc.workspace.errors import InputError
from myc.workspace.text import decode, split_lines

_REPOSITORY_NAME = re.compile(r"[\w.-]+/[\w.-]+")
# Neither a path nor a command line can hold these.
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


def objects_in(file: Path, required: Sequence[str]) -> list[tuple[str, dict[str, Any]]]:
    """Each comes with its origin: the file and line that it was read from."""
    try:
        text = decode(file.read_bytes())
    except OSError as error:
        raise InputError("cannot_read", f"Cannot read {file}: {error.strerror}. Give a file of labels.") from error
    if text is None:
        raise InputError("bad_label", f"{file} is not text. Give a file with one JSON object a line.")
    lines = {f"{file.name}, line {number}": line for number, line in enumerate(split_lines(text), 1) if line.strip()}
    if not lines:
        raise InputError("no_cases", f"{file} is empty. Give a file with one JSON object a line.")
    return [(origin, _object(origin, line, required)) for origin, line in lines.items()]


def _object(origin: str, line: str, required: Sequence[str]) -> dict[str, Any]:
    try:
        data = json.loads(line)
    except json.JSONDecodeError as error:
        raise malformed(
            origin, f"it is not JSON ({error.msg}, column {error.colno}). Write one object a line"
        ) from None
    if not isinstance(data, dict):
        raise malformed(origin, "it is not a JSON object. Write one object a line")
    if missing := [key for key in required if key not in data]:
        raise malformed(origin, f'it lacks "{missing[0]}". A label needs {", ".join(required)}')
    return data


def chosen_repos(known: Collection[str], wanted: Sequence[str]) -> set[str]:
    """A repository is named as `owner/name`, or by its name alone. Without names, all are chosen."""
    chosen = set() if wanted else set(known)
    for name in wanted:
        named = [repo for repo in known if name in (repo, repo.partition("/")[2])]
        if not named:
            raise InputError("no_such_repo", f"No label is in {name!r}. Choose from: {', '.join(sorted(known))}.")
        chosen.update(named)
    return chosen


def repository_in(origin: str, data: dict[str, Any]) -> str:
    repo = words_in(origin, data, "repo")
    if not _REPOSITORY_NAME.fullmatch(repo):
        raise malformed(origin, f'"repo" is {repo!r}. Write it as owner/name')
    return repo


def words_in(origin: str, data: Any, *keys: str) -> str:
    """The string that these nested keys lead to."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    if not isinstance(data, str) or not data.strip() or _UNWRITABLE.search(data):
        raise malformed(origin, f'"{".".join(keys)}" is {json.dumps(data)}. Give it some plain text')
    return data.strip()


def place_in(origin: str, data: dict[str, Any], side: str | None = None) -> Place:
    """From the keys `path`, `start` and `end`, of the label itself or of the object under `side`."""
    keys = (side, "path") if side else ("path",)
    path = words_in(origin, data, *keys).removeprefix("./")
    if not is_inside(path):
        raise malformed(origin, f'"{".".join(keys)}" is {path!r}. Give a path from the root of the repository')
    start, end = ((data[side] if side else data).get(key) for key in ("start", "end"))
    if not 1 <= _line_number(start) <= _line_number(end):
        lines = f"{json.dumps(start)} to {json.dumps(end)}"
        span = f'"{side}"' if side else "it"
        raise malformed(origin, f"{span} runs from {lines}. Give whole numbers with 1 <= start <= end")
    return Place(path, _line_number(start), _line_number(end))


def _line_number(value: object) -> int:
    """Zero for anything else. Tables that are exported as JSON often write 12 as 12.0 or as "12"."""
    found = re.fullmatch(r"([0-9]{1,9})(\.0)?", str(value))
    return int(found[1]) if found else 0


def malformed(origin: str, fault: str) -> InputError:
    return InputError("bad_label", f"{origin}: {fault}.")
