"""Read labelled spans between real commits, whose repositories lie in a folder of mirrors.

Every label is checked before any is scored, so that a mistake in the last line does not waste a long run.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from myc.anchors.records import Place
from myc.corpora.cases import ANY_STATUS, Case, Pair, RealCommits, Tree
from myc.corpora.label_files import chosen_repos, malformed, objects_in, place_in, repository_in, words_in
from myc.corpora.repositories import CommitTree, mirror_of, resolved
from myc.workspace.errors import InputError
from myc.workspace.text import decode, split_lines

_REQUIRED_KEYS = ("repo", "before", "after", "old", "new", "kind")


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
    labels = read_labels(file)
    chosen = chosen_repos({label.ends.repo for label in labels}, repos)
    for label in labels:
        if label.ends.repo in chosen:
            groups[label.ends].append(label)
    folders = mirror_of(mirrors, [ends.repo for ends in groups])
    return [_pair(labels, folders[ends.repo], slim) for ends, labels in groups.items()]


def read_labels(file: Path) -> list[Label]:
    return [_label(origin, data) for origin, data in objects_in(file, _REQUIRED_KEYS)]


def _label(origin: str, data: dict[str, Any]) -> Label:
    repo = repository_in(origin, data)
    before, after, kind = (words_in(origin, data, key) for key in ("before", "after", "kind"))
    stored = None
    if data.get("stored") is not None:
        stored = words_in(origin, data, "stored", "old"), words_in(origin, data, "stored", "new")
    new = None if data["new"] is None else _place(origin, data, "new")
    return Label(origin, Ends(repo, before, after, stored), _place(origin, data, "old"), new, kind)


def _place(origin: str, data: dict[str, Any], side: str) -> Place:
    if not isinstance(data[side], dict):
        way = ", or null for deleted code" if side == "new" else ""
        raise malformed(origin, f'"{side}" is {json.dumps(data[side])}. Give an object with path, start and end{way}')
    return place_in(origin, data, side)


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
        raise malformed(label.origin, f"{place} is past the file's last line, {count}, in {where}. Check the commit")


def _case(label: Label) -> Case:
    """A kind's first word is the unit, as in "method renamed". Its words are the labeller's, and imply no status."""
    unit, *kind = normalize("NFC", label.kind).split()
    return Case(
        label.ends.repo, " ".join(kind), unit, label.old, label.new, evidence=(label.origin,), statuses=ANY_STATUS
    )
