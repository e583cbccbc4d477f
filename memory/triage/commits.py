"""Find the commits that changed an item's code since it was confirmed.

Nothing here opens a database, so it may run in a thread of its own.
"""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from myc.anchors.blobs import Blobs
from myc.anchors.records import Place
from myc.indexer import sources
from myc.memory.triage.records import Commit, Confirmation, Diff, TriageItem
from myc.workspace import git
from myc.workspace.errors import StorageError
from myc.workspace.root import Workspace
from myc.workspace.secrets.masking import MARK, mask
from myc.workspace.text import decode, printable, split_lines, timestamp

MOST_COMMITS = 20
# No further item is looked up after this long, so that a long list in a long history still comes soon.
_SECONDS = 5.0
_AT_ONCE = 4
# One line may have been edited away before the rest of the code went.
_LINES_OF_LOST_CODE = 3
# No line of a patch starts with this.
_MARK = "\x01"
_FORMAT = "--format=%x01%H%x01%P%x01%an%x01%ct%x01%s"

_SHALLOW = "This clone is shallow, so earlier commits may be missing. `git fetch --unshallow` gets them."
_BY_DATE = "The commit that it was confirmed in is not in this clone, so the commits were chosen by their dates."
_UNREADABLE = "Git cannot give the history of {path} in this clone."
_OUT_OF_TIME = "Its commits were not looked up, for lack of time. Ask for fewer with --limit."
_TOO_MANY = f"Only the latest {MOST_COMMITS} commits are listed."


class _Search(NamedTuple):
    """One run of `git log`."""

    path: str
    # An option that keeps only the commits which changed the code.
    selector: str
    # Empty if no commit has been made since the confirmation.
    revisions: tuple[str, ...]
    # The walk ends before the commit that left this code, as it was confirmed. Empty where the revisions are exact.
    confirmed: str = ""
    # How git is to read the path.
    magic: str = "literal"


class _Found(NamedTuple):
    commits: list[Commit]
    remarks: list[str]


def with_commits(workspace: Workspace, items: Sequence[TriageItem]) -> list[TriageItem]:
    if not items or workspace.git_dir is None:
        return list(items)
    if git.head(workspace.root) is None:
        return [item._replace(uncommitted=True) for item in items]
    history = _History(workspace, items)
    plans = [history.plan(item) for item in items]
    searches = list(dict.fromkeys(search for _, own in plans for search in own))
    if len(items) == 1:
        found = {search: history.run(search) for search in searches}
    else:
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            found = dict(zip(searches, pool.map(history.run, searches), strict=True))
    return [_with_found(item, [found[search] for search in own]) for item, own in plans]


def _with_found(item: TriageItem, found: list[_Found]) -> TriageItem:
    commits = list(dict.fromkeys(commit for each in found for commit in each.commits))
    if len(found) > 1:
        commits.sort(key=lambda commit: commit.time, reverse=True)
    remarks = dict.fromkeys([*item.remarks, *(remark for each in found for remark in each.remarks)])
    return item._replace(commits=tuple(commits), remarks=tuple(remarks))


class _History:
    def __init__(self, workspace: Workspace, items: Sequence[TriageItem]) -> None:
        self._root = workspace.root
        self._head = git.head(self._root)
        self._deadline = time.monotonic() + _SECONDS
        self._is_shallow = bool(workspace.history_cut())
        self._missing = git.missing_objects(self._root, {item.confirmed.commit or "" for item in items})
        of_code = [item for item in items if not item.origin.is_area]
        paths = {place.path for item in of_code for diff in _changes(item) for place in (diff.old, diff.new) if place}
        paths.update(path for item in items for path in item.lost_files)
        self._at_head = _texts_at_head(workspace, paths)

    def plan(self, item: TriageItem) -> tuple[TriageItem, list[_Search]]:
        """The item, with all that can be said without reading the history, and the searches for the rest."""
        searches, remarks, uncommitted = [], [], False
        revisions = self._revisions(item.confirmed)
        is_exact = not item.confirmed.had_edits and item.confirmed.commit not in self._missing
        if item.origin.is_area:
            return self._plan_for_an_area(item, revisions)
        for diff in _changes(item):
            place = diff.new
            if place and self._at_head.get(place.path, "") is None:
                remarks.append(_UNREADABLE.format(path=place.path))
            elif place:
                at_head = self._at_head.get(place.path)
                # A file outside a sparse checkout has no edits.
                lines, differs = _lines_at_head(at_head, self._today(place.path) or at_head or "", place)
                uncommitted |= differs
                # The commit that moved some code left the same text too, so that text tells nothing.
                confirmed = diff.old_text if diff.hunks and not is_exact else ""
                if lines:
                    searches.append(_Search(place.path, f"-L{lines[0]},{lines[1]}:{place.path}", revisions, confirmed))
            for path, line in self._lost_lines(diff):
                if line in (self._at_head.get(path) or ""):
                    uncommitted = True
                else:
                    searches.append(_Search(path, f"-S{line}", revisions))
        uncommitted |= any(path in self._at_head for path in item.lost_files)
        searches += (
            _Search(path, "--diff-filter=D", revisions) for path in item.lost_files if path not in self._at_head
        )
        return item._replace(uncommitted=uncommitted, remarks=(*item.remarks, *remarks)), searches

    def _plan_for_an_area(self, item: TriageItem, revisions: tuple[str, ...]) -> tuple[TriageItem, list[_Search]]:
        """Only its leaving counts as a change."""
        if item.place == item.origin:
            return item, []
        if any(map(item.origin.holds, self._files_at_head)):
            return item._replace(uncommitted=True), []
        magic = "literal" if item.origin.path.endswith("/") else "glob"
        return item, [_Search(item.origin.path, "--diff-filter=D", revisions, magic=magic)]

    @cached_property
    def _files_at_head(self) -> list[str]:
        return list(git.tree(self._root, self._head or "") or ())

    def run(self, search: _Search) -> _Found:
        if not search.revisions:
            return _Found([], [])
        if time.monotonic() > self._deadline:
            return _Found([], [_OUT_OF_TIME])
        is_for_lost_code = not search.selector.startswith("-L")
        # Of the commits that added or removed a lost line, only the last one removed it for good.
        most, paths = (1, [f":({search.magic}){search.path}"]) if is_for_lost_code else (MOST_COMMITS + 1, [])
        try:
            log = git.log(self._root, _FORMAT, f"-{most}", search.selector, *search.revisions, "--", *paths)
        except StorageError:
            return _Found([], [_UNREADABLE.format(path=search.path)])
        commits: list[Commit] = []
        for commit, is_first, code in _read_log(log.decode(errors="replace")):
            if search.confirmed and code.split() == search.confirmed.split():
                return _Found(commits, [])
            # Where a shallow clone's history ends, one commit seems to add everything.
            if not (is_first and self._is_shallow):
                commits.append(commit)
        remarks = [_TOO_MANY] if len(commits) > MOST_COMMITS else []
        if search.revisions[0].startswith("--since") and not remarks and not (is_for_lost_code and commits):
            remarks.append(_SHALLOW if self._is_shallow else _BY_DATE)
        return _Found(commits[:MOST_COMMITS], remarks)

    def _revisions(self, confirmed: Confirmation) -> tuple[str, ...]:
        if confirmed.commit is None:
            return ("HEAD",)
        if confirmed.commit == self._head:
            # `git log -L` refuses an empty range.
            return ()
        if confirmed.commit in self._missing:
            # The time comes from a colleague's log, and could be any text.
            return (f"--since={printable(confirmed.time)[:40]}", "HEAD")
        return (f"{confirmed.commit}..HEAD",)

    def _lost_lines(self, diff: Diff) -> list[tuple[str, str]]:
        """For code that has left its place: lines of it, or the name of its class, that its file no longer has."""
        old, new = diff.old, diff.new
        if old is None or (new and new.identity == old.identity):
            return []
        if new and new.path == old.path:
            lines = (old.symbol or "").split(".")[:-1]
        else:
            # A line that is still in the code left with it. The longest is the most likely to be its own.
            lines = [line.strip()[:200] for line in diff.old_text.split("\n") if MARK not in line]
            elsewhere = self._today(new.path) if new else ""
            lines.sort(key=lambda line: (line in elsewhere, len(line)), reverse=True)
        today = self._today(old.path)
        lost = (line for line in lines if line and line.isprintable() and line not in today)
        return [(old.path, line) for line in islice(lost, 1 if new else _LINES_OF_LOST_CODE)]

    def _today(self, path: str) -> str:
        try:
            return sources.as_text(sources.read_bytes(self._root, path))
        except (FileNotFoundError, sources.Unreadable):
            return ""


def _changes(item: TriageItem) -> list[Diff]:
    """Its diffs, and an empty one for code that is in doubt though its text is the same."""
    if item.status == "fresh" or any(diff.old == item.origin for diff in item.diffs):
        return list(item.diffs)
    return [Diff(item.origin, item.place, "", item.confirmed.code), *item.diffs]


def _texts_at_head(workspace: Workspace, paths: set[str]) -> dict[str, str | None]:
    """None for a file whose text this clone cannot give. Those that HEAD lacks are left out."""
    blobs = git.blobs_at(workspace.root, "HEAD", paths)
    versions = [(path, blobs[path]) for path in paths if path in blobs]
    found = Blobs(workspace).read(versions)
    return {version[0]: decode(found[version]) if version in found else None for version in versions}


def _lines_at_head(at_head: str | None, text: str, place: Place) -> tuple[tuple[int, int] | None, bool]:
    """The lines that the place had in HEAD, if it had any, and whether they have been edited since."""
    if at_head is None:
        return None, True
    before, today = split_lines(at_head), split_lines(text)
    start, end = place.start - 1, place.end
    if before[start:end] and before[start:end] == today[start:end]:
        return (place.start, place.end), False
    lines: list[int] = []
    for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, before, today).get_opcodes():
        if kind == "equal":
            lines += (old_start + line - new_start for line in range(max(start, new_start), min(end, new_end)))
        elif new_start < end and start < new_end:
            lines += range(old_start, old_end)
    if not lines:
        return None, True
    return (min(lines) + 1, max(lines) + 1), before[min(lines) : max(lines) + 1] != today[start:end]


def _read_log(log: str) -> Iterator[tuple[Commit, bool, str]]:
    """Each commit, whether it has no parent, and the code as that commit left it."""
    for entry in f"\n{log}".split(f"\n{_MARK}")[1:]:
        heading, _, patch = entry.partition("\n")
        commit, parents, author, seconds, subject = heading.split(_MARK, 4)
        hunks = patch.partition("\n@@")[2].split("\n")[1:]
        code = "\n".join(line[1:] for line in hunks if line.startswith((" ", "+")))
        yield Commit(commit, mask(subject), author, timestamp(int(seconds or 0))), not parents, code
