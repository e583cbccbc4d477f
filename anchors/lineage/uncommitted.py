"""The first step of a walk: from the code in the working tree to the same code in HEAD."""

from __future__ import annotations

import os
from collections.abc import Collection
from contextlib import suppress

from myc.anchors.core.document import Document, Span
from myc.anchors.lineage.edits import Located
from myc.anchors.lineage.predecessors import Origin
from myc.anchors.lineage.records import Position, Step, Stop
from myc.anchors.lineage.steps import Stepper, Stopped, actions_from, in_one_file, position_of
from myc.anchors.lineage.versions import Versions
from myc.indexer import sources
from myc.workspace import git


def first_step(root: str, stepper: Stepper, asked: Position) -> Step:
    head = asked.commit
    files = _WorkingFiles(root, stepper.versions)
    document = files.documents([asked.path]).get(asked.path)
    blob = git.blobs_at(root, head, [asked.path]).get(asked.path)
    try:
        if asked.scope == "file" and blob and not (document and stepper.versions.get(asked.path, blob)):
            return _by_git_alone(root, asked, blob)
        if document is None:
            return Step(0, ("introduced",), is_final=False)
        # The file may have been saved since the question was read, and the step must not be kept for the old text.
        is_final = files.contents[asked.path] == asked.content
        code = _meant(asked, document)
        if blob == files.contents[asked.path]:
            return Step(0, earlier=(position_of(code, head, blob),), is_final=is_final)
        older = stepper.document(asked.path, blob, head) if blob else None
        if blob and older and (olds := in_one_file(code, older)):
            earlier = tuple(position_of(old, head, blob) for old in olds)
            return Step(0, actions_from([Origin(olds)], code), earlier, is_final=is_final)
        return _from_any_file(root, stepper, head, code, files)._replace(is_final=False)
    except Stopped as stopped:
        return Step(0, stop=stopped.stop, is_final=False)


def _by_git_alone(root: str, asked: Position, blob: str) -> Step:
    """For a file whose text is not to be had."""
    is_edited = asked.path in git.uncommitted_files(root)
    in_head = asked._replace(content=blob, is_committed=True)
    return Step(0, ("changed",) if is_edited else (), (in_head,), is_final=False)


def _meant(asked: Position, document: Document) -> Located:
    """Lines that a definition fills stand for it, and so does one line of its heading."""
    if asked.scope == "file":
        return Located.whole(document)
    span = Span(document, asked.start, asked.end)
    heading_here = document.starting_near(asked.start)
    named = [unit for unit in heading_here if unit.qualified_name == asked.symbol]
    by_heading = heading_here if asked.start == asked.end else []
    functions = [unit for unit in by_heading if unit.is_function]
    unit = next(iter(named or functions or by_heading), None) or span.definition
    return Located.of(unit) if unit else Located(span, "lines", span.place.symbol)


def _from_any_file(root: str, stepper: Stepper, head: str, code: Located, files: _WorkingFiles) -> Step:
    paths = {code.path, *git.uncommitted_files(root)}
    committed = git.blobs_at(root, head, paths)
    # The new side of a file that is still there needs no true id, since it is read from the disk.
    changes = {
        path: (committed.get(path), files.contents.get(path, path) if files.has(path) else None) for path in paths
    }
    origin = stepper.origin(code, head, changes, files)
    if origin.earlier:
        earlier = tuple(position_of(old, head, committed[old.path]) for old in origin.earlier)
        return Step(0, actions_from([origin], code), earlier)
    if origin.tied:
        return Step(0, ("unclear",), stop=Stop("undecidable", head, tuple(map(str, origin.tied))))
    if origin.source:
        return Step(0, ("extracted",), sources=(position_of(origin.source, head, committed[origin.source.path]),))
    return Step(0, ("introduced",))


class _WorkingFiles:
    """Unlike the relocator's own working tree, this needs no index, and so may be used in a worker."""

    def __init__(self, root: str, versions: Versions) -> None:
        self._root = root
        self._versions = versions
        self._documents: dict[str, Document] = {}
        self.contents: dict[str, str] = {}

    def has(self, path: str) -> bool:
        return os.path.lexists(f"{self._root}/{path}")

    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        stored = {}
        for path in set(paths) - self.contents.keys():
            with suppress(FileNotFoundError, sources.Unreadable):
                data = sources.read_bytes(self._root, path)
                self.contents[path] = sources.content_id(data)
                stored[path, self.contents[path]] = data
        self._documents.update((path, document) for (path, _), document in self._versions.as_documents(stored).items())
        return {path: self._documents[path] for path in paths if path in self._documents}
