"""Read labelled spans between real commits, whose repositories lie in a folder of mirrors.

Every label is checked before any is scored, so that a mistake in the last line does not waste a long run.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from myc.anchors.records import Place
from myc.corpora.cases import ANY_STATUS, Case, Pair, RealCommits, Tree
from myc.corpora.repositories import CommitTree, mirror_of, resolved
from myc.corpora.scratch import is_inside
from myc.workspace.errors import InputError
from myc.workspace.text import decode, split_lines

_REQUIRED_KEYS = ("repo", "before", "after", "old", "new", "kind")
_REPOSITORY_NAME = re.compile(r"[\w.-]+/[\w.-]+")
# Neither a path nor a command line can hold these.
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


class Ends(NamedTuple):
    """The labels that share these are replayed together."""

    repo: str
    before: str
    after: str
    # The paths of a file's two versions, for a set that stores them side by side under other names.
    stored: tuple[str, str] | None


class Label(NamedTuple):
    # The file and line that it was read from.
    origin: str
    ends: Ends
    old: Place
    # None for deleted code.
    new: Place | None
    kind: str


def span_pairs(file: Path, mirrors: Path, repos: Sequence[str] = (), *, slim: bool = False) -> list[Pair]:
    """With `slim`, a pair has only the labelled files, and none of the commits in between."""
    groups = defaultdict(list)
    for label in _of_repos(read_labels(file), repos):
        groups[label.ends].append(label)
    folders = mirror_of(mirrors, [ends.repo for ends in groups])
    return [_pair(labels, folders[ends.repo], slim) for ends, labels in groups.items()]


def read_labels(file: Path) -> list[Label]:
    try:
        text = decode(file.read_bytes())
    except OSError as error:
        raise InputError("cannot_read", f"Cannot read {file}: {error.strerror}. Give a file of labels.") from error
    if text is None:
        raise InputError("bad_label", f"{file} is not text. Give a file with one JSON object a line.")
    lines = enumerate(split_lines(text), 1)
    labels = [_label(f"{file.name}, line {number}", line) for number, line in lines if line.strip()]
    if not labels:
        raise InputError("no_cases", f"{file} is empty. Give a file with one JSON object a line.")
    return labels


def _of_repos(labels: list[Label], wanted: Sequence[str]) -> list[Label]:
    """A repository is named as `owner/name`, or by its name alone."""
    known = sorted({label.ends.repo for label in labels})
    chosen = set() if wanted else set(known)
    for name in wanted:
        named = [repo for repo in known if name in (repo, repo.partition("/")[2])]
        if not named:
            raise InputError("no_such_repo", f"No label is in {name!r}. Choose from: {', '.join(known)}.")
        chosen.update(named)
    return [label for label in labels if label.ends.repo in chosen]


def _label(origin: str, line: str) -> Label:
    try:
        data = json.loads(line)
    except json.JSONDecodeError as error:
        raise _malformed(
            origin, f"it is not JSON ({error.msg}, column {error.colno}). Write one object a line"
        ) from None
    if not isinstance(data, dict):
        raise _malformed(origin, "it is not a JSON object. Write one object a line")
    if missing := [key for key in _REQUIRED_KEYS if key not in data]:
        raise _malformed(origin, f'it lacks "{missing[0]}". A label needs {", ".join(_REQUIRED_KEYS)}')
    repo, before, after, kind = (_words(origin, data, key) for key in ("repo", "before", "after", "kind"))
    if not _REPOSITORY_NAME.fullmatch(repo):
        raise _malformed(origin, f'"repo" is {repo!r}. Write it as owner/name')
    stored = None
    if data.get("stored") is not None:
        stored = _words(origin, data, "stored", "old"), _words(origin, data, "stored", "new")
    new = None if data["new"] is None else _place(origin, data, "new")
    return Label(origin, Ends(repo, before, after, stored), _place(origin, data, "old"), new, kind)


def _words(origin: str, data: Any, *keys: str) -> str:
    """The string that these nested keys lead to."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    if not isinstance(data, str) or not data.strip() or _UNWRITABLE.search(data):
        raise _malformed(origin, f'"{".".join(keys)}" is {json.dumps(data)}. Give it some plain text')
    return data.strip()


def _place(origin: str, data: dict[str, Any], side: str) -> Place:
    if not isinstance(data[side], dict):
        way = ", or null for deleted code" if side == "new" else ""
        raise _malformed(origin, f'"{side}" is {json.dumps(data[side])}. Give an object with path, start and end{way}')
    path = _words(origin, data, side, "path").removeprefix("./")
    if not is_inside(path):
        raise _malformed(origin, f'"{side}.path" is {path!r}. Give a path from the root of the repository')
    start, end = data[side].get("start"), data[side].get("end")
    if not 1 <= _line_number(start) <= _line_number(end):
        lines = f"{json.dumps(start)} to {json.dumps(end)}"
        raise _malformed(origin, f'"{side}" runs from {lines}. Give whole numbers with 1 <= start <= end')
    return Place(path, _line_number(start), _line_number(end))


def _line_number(value: object) -> int:
    """Zero for anything else. Tables that are exported as JSON often write 12 as 12.0 or as "12"."""
    found = re.fullmatch(r"([0-9]{1,9})(\.0)?", str(value))
    return int(found[1]) if found else 0


def _malformed(origin: str, fault: str) -> InputError:
    return InputError("bad_label", f"{origin}: {fault}.")


def _pair(labels: list[Label], repository: str, slim: bool) -> Pair:
    ends = labels[0].ends
    try:
        commits = RealCommits(repository, resolved(repository, ends.before), resolved(repository, ends.after))
    except InputError as error:
        fault = f"{labels[0].origin}: {error.message} If the label is right, fetch the repository's whole history."
        raise InputError(error.code, fault) from None
    before: Tree = CommitTree(repository, commits.before)
    after: Tree = CommitTree(repository, commits.after)
    stored_old, stored_new = ends.stored or (None, None)
    old_files = _labelled_files(before, {label.old.path for label in labels}, stored_old)
    new_files = _labelled_files(after, {(label.new or label.old).path for label in labels}, stored_new)
    for label in labels:
        _check_lines(label, label.old, old_files, stored_old, ends.before)
        if label.new:
            _check_lines(label, label.new, new_files, stored_new, ends.after)
    cases = [_case(label) for label in labels]
    if slim or ends.stored:
        return Pair(ends.repo, old_files, new_files, cases)
    return Pair(ends.repo, before, after, cases, commits=commits)


def _labelled_files(tree: Tree, paths: set[str], stored: str | None) -> Tree:
    return {path: tree[stored or path] for path in sorted(paths) if (stored or path) in tree}


def _check_lines(label: Label, place: Place, files: Tree, stored: str | None, commit: str) -> None:
    where = f"{label.ends.repo} at {commit[:10]}"
    if place.path not in files:
        fault = f"{label.origin}: {where} has no file {stored or place.path}. Check the path and the commit."
        raise InputError("no_such_file", fault)
    count = len(split_lines(decode(files[place.path]) or ""))
    if place.end > count:
        raise _malformed(label.origin, f"{place} is past the file's last line, {count}, in {where}. Check the commit")


def _case(label: Label) -> Case:
    """A kind's first word is the unit, as in "method renamed". Its words are the labeller's, and imply no status."""
    unit, *kind = normalize("NFC", label.kind).split()
    return Case(
        label.ends.repo, " ".join(kind), unit, label.old, label.new, evidence=(label.origin,), statuses=ANY_STATUS
    )
