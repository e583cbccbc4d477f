"""Work out one step: what a commit did to some code, and where that code was before."""

from __future__ import annotations

from itertools import islice
from posixpath import basename
from typing import Self

from myc.anchors.blobs import MISSING, Blobs
from myc.anchors.core.change import Change, Snapshot, may_be_of_kind
from myc.anchors.core.document import Document, Span
from myc.anchors.core.files import pair_files
from myc.anchors.lineage import edits, predecessors, shortcuts
from myc.anchors.lineage.edits import Located
from myc.anchors.lineage.predecessors import Origin
from myc.anchors.lineage.records import Action, Position, Step, Stop
from myc.anchors.lineage.versions import Guard, Tree, Versions
from myc.grammars.detection import LanguageMap
from myc.workspace import git_history
from myc.workspace.git_history import Changes
from myc.workspace.git_streams import FileChange, FileHistory, ObjectReader, UnreadableHistory
from myc.workspace.root import Workspace

# Code is not looked for in other files if a commit changed more than this many of its language.
MOST_FILES = 20_000
# Each path that is being followed has git processes of its own.
_MOST_PATHS_OPEN = 8
# So many of a file's earlier versions are read together at most, and so many characters in all.
_MOST_READ_AHEAD = 16
_TEXT_READ_AHEAD = 800_000


class Stopped(Exception):
    def __init__(self, stop: Stop) -> None:
        self.stop = stop


class Stepper:
    def __init__(self, workspace: Workspace, languages: LanguageMap, guard: Guard | None = None) -> None:
        self._root = workspace.root
        self._cut = set(workspace.history_cut().split())
        self._objects = ObjectReader(workspace.root)
        self._histories: dict[str, FileHistory] = {}
        self.versions = Versions(Blobs(workspace, self._objects.blobs), languages, guard)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._objects.close()
        for history in self._histories.values():
            history.close()

    def step(self, position: Position) -> Step:
        self.versions.forget_the_oldest()
        time = 0
        try:
            change = self._last_change(position)
            time = change.time
            if change.commit != position.commit:
                return Step(time, earlier=(position._replace(commit=change.commit),))
            if change.commit in self._cut:
                raise Stopped(Stop("shallow", change.commit))
            if position.scope == "file" and not self._can_be_read(position, change):
                return self._by_its_blobs(position, change)
            document = self.document(position.path, position.content, position.commit)
            self._read_ahead(position, change, len(document.text))
            code = Located(Span(document, position.start, position.end), position.scope, position.symbol)
            return self._through(change, Located.whole(document) if position.scope == "file" else code)
        except Stopped as stopped:
            return Step(time, stop=stopped.stop, is_final=stopped.stop.reason != "missing")

    def document(self, path: str, content: str, commit: str) -> Document:
        document = self.versions.get(path, content)
        if document is None:
            is_missing = self.versions.refusal(path, content) == MISSING
            raise Stopped(Stop("missing" if is_missing else "unreadable", commit, (path,)))
        return document

    def origin(self, code: Located, commit: str, changes: Changes, newer: Snapshot | None = None) -> Origin:
        """Search all that a commit changed."""
        document = code.span.document
        changes = {
            path: blobs for path, blobs in changes.items() if may_be_of_kind(path, document.kind, document.languages)
        }
        older = Tree(self.versions, {path: old for path, (old, _) in changes.items()})
        if found := self._in_renamed_file(code, changes, older):
            return Origin(found)
        if not any(older.contents.values()):
            return Origin()
        if len(changes) > MOST_FILES:
            raise Stopped(Stop("limit", commit, (f"it changed more than {MOST_FILES:,} files",)))
        newer = newer or Tree(self.versions, {path: new for path, (_, new) in changes.items()})
        origin = predecessors.in_change(code, Change(newer, older, lambda _: changes))
        unseen = [path for path, old in older.contents.items() if old and self.versions.refusal(path, old) == MISSING]
        if unseen and not origin.earlier:
            raise Stopped(Stop("missing", commit, (unseen[0],)))
        return origin

    def _through(self, change: FileChange, code: Located) -> Step:
        """Each way of looking is tried on all the parents before a dearer one is tried on any."""
        olders = {parent: self.document(code.path, blob, change.commit) for parent, blob in change.parents if blob}
        contents = {(parent, code.path): blob for parent, blob in change.parents}
        origins: dict[str, Origin] = {}

        def by_text(parent: str) -> Origin | None:
            old = shortcuts.by_text(code, olders[parent]) if parent in olders else None
            return Origin((old,)) if old else None

        def in_own_file(parent: str) -> Origin | None:
            earlier = predecessors.in_own_file(code, olders[parent]) if parent in olders else ()
            return Origin(earlier) if earlier else None

        def in_any_file(parent: str) -> Origin:
            changes = self._changes(parent, change.commit)
            contents.update(((parent, path), old) for path, (old, _) in changes.items())
            return self.origin(code, change.commit, changes)

        def position(parent: str, old: Located) -> Position:
            return position_of(old, parent, contents[parent, old.path] or "")

        for find in (by_text, in_own_file, in_any_file):
            for parent, _ in change.parents:
                if parent not in origins and (origin := find(parent)) is not None:
                    origins[parent] = origin
                    # If one parent had the code as it is, what the others did to it has not shaped it.
                    if len(origin.earlier) == 1 and _is_identical(origin.earlier[0], code):
                        return Step(change.time, earlier=(self._settled(position(parent, origin.earlier[0])),))
        earlier = tuple(self._settled(position(parent, old)) for parent in origins for old in origins[parent].earlier)
        if earlier:
            return Step(change.time, actions_from([each for each in origins.values() if each.earlier], code), earlier)
        if tied := [str(place) for origin in origins.values() for place in origin.tied]:
            return Step(change.time, ("unclear",), stop=Stop("undecidable", change.commit, tuple(tied)))
        sources = tuple(position(parent, origin.source) for parent, origin in origins.items() if origin.source)
        return Step(change.time, ("extracted" if sources else "introduced",), sources=sources)

    def _read_ahead(self, position: Position, change: FileChange, size: int) -> None:
        """To ask git for several versions at once costs hardly more than to ask for one."""
        most = min(_MOST_READ_AHEAD, _TEXT_READ_AHEAD // (size + 1))
        coming = [(position.path, blob) for blob in islice(self._histories[position.path].blobs_before(change), most)]
        if coming and not self.versions.has(coming[0]):
            self.versions.load(coming)

    def _can_be_read(self, position: Position, change: FileChange) -> bool:
        contents = (position.content, *(blob for _, blob in change.parents))
        return all(self.versions.get(position.path, content) for content in contents if content)

    def _by_its_blobs(self, position: Position, change: FileChange) -> Step:
        """For a file whose text is not to be had, as it is binary or was never fetched. Only git's ids tell."""
        action: Action = "changed"
        earlier = [position._replace(commit=parent, content=blob) for parent, blob in change.parents if blob]
        if change.parents and not earlier:
            action, parent = "moved", change.parents[0][0]
            changes = self._changes(parent, change.commit)
            gone = [path for path, blobs in changes.items() if blobs == (position.content, None)]
            earlier = [position._replace(commit=parent, path=path) for path in gone[:1]]
            if not earlier and self.versions.refusal(position.path, position.content) == MISSING:
                raise Stopped(Stop("missing", change.commit, (position.path,)))
        is_missing = any(self.versions.refusal(each.path, each.content) == MISSING for each in (position, *earlier))
        is_a_merge = len(earlier) > 1
        actions = () if is_a_merge else (action if earlier else "introduced",)
        return Step(change.time, actions, tuple(map(self._settled, earlier)), is_final=not is_missing)

    def _changes(self, parent: str, commit: str) -> Changes:
        changes = git_history.changes(self._root, [(parent, commit)])
        if changes is None:
            raise Stopped(Stop("missing", commit))
        return changes[0]

    def _in_renamed_file(self, code: Located, changes: Changes, older: Tree) -> tuple[Located, ...]:
        """A commit that moves a folder changes thousands of files, and only one of them need be read."""
        old_content, content = changes.get(code.path, (None, None))
        gone = {path: old for path, (old, new) in changes.items() if old and not new}
        likely = [path for path, old in gone.items() if old == content]
        likely = likely or [path for path in gone if basename(path) == basename(code.path)] or list(gone)
        if old_content or len(likely) != 1:
            return ()
        document = older.documents(likely).get(likely[0])
        if document is None or not pair_files([document], [code.span.document])[0]:
            return ()
        return in_one_file(code, document)

    def _settled(self, position: Position) -> Position:
        """The same code in the last commit that changed its file, which is where all the ways to it meet."""
        try:
            return position._replace(commit=self._last_change(position).commit)
        except Stopped:
            return position

    def _last_change(self, position: Position) -> FileChange:
        history = self._histories.pop(position.path, None) or FileHistory(self._root, position.path)
        for other in list(self._histories.values())[:-_MOST_PATHS_OPEN]:
            other.close()
        self._histories[position.path] = history
        try:
            return history.last_change(position.commit)
        except UnreadableHistory:
            raise Stopped(Stop("missing", position.commit, (position.path,))) from None


def in_one_file(code: Located, older: Document) -> tuple[Located, ...]:
    old = shortcuts.by_text(code, older)
    return (old,) if old else predecessors.in_own_file(code, older)


def position_of(code: Located, commit: str, content: str) -> Position:
    start, end = (0, 0) if code.scope == "file" else (code.span.start, code.span.end)
    return Position(commit, code.path, content, code.scope, start, end, code.symbol)


def actions_from(origins: list[Origin], code: Located) -> tuple[Action, ...]:
    """Given what the code was in each parent that had it."""
    olds = [old for origin in origins for old in origin.earlier]
    is_made_of_parts = code.scope != "definition" and any(old.scope == "definition" for old in olds)
    if len(olds) > len(origins) or is_made_of_parts:
        # It was put together from several definitions.
        was_here = any((old.path, old.symbol) == (code.path, code.symbol) for old in olds)
        return ("changed",) if was_here else ("moved",)
    return edits.actions(olds[0], code) if len(olds) == 1 else edits.actions_of_a_merge(olds, code)


def _is_identical(old: Located, new: Located) -> bool:
    return (old.home, old.symbol, old.span.text) == (new.home, new.symbol, new.span.text)
