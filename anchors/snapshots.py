"""The states of the tree that the relocator compares. Each version of a file is parsed at most once."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping

from myc.anchors.core.document import Document, Span
from myc.anchors.core.rereading import as_read_in
from myc.anchors.evidence import Evidence
from myc.anchors.records import Capture
from myc.indexer import sources
from myc.indexer.index import Index
from myc.indexer.parse_guard import ParseGuard
from myc.workspace.secrets.detection import is_credential_file
from myc.workspace.text import decode


class WorkingTree:
    """The files as they are now. Each is read once, so that one run sees one state."""

    def __init__(self, index: Index) -> None:
        self._root = index.workspace.root
        self._parse_guard = ParseGuard(index)
        self._documents: dict[str, Document | None] = {}
        self._contents: dict[str, str] = {}
        self.data: dict[str, bytes] = {}
        # Why a file that exists has no document.
        self.refusals: dict[str, str] = {}

    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        return {path: document for path in paths if (document := self.document(path))}

    def document(self, path: str) -> Document | None:
        if path not in self._documents:
            self._documents[path] = None
            try:
                # A path from a colleague's log could lead out of the workspace through a linked folder.
                folder = os.path.realpath(os.path.dirname(f"{self._root}/{path}"))
                if not f"{folder}/".startswith(f"{self._root}/"):
                    raise sources.Unreadable("outside the workspace")
                self.data[path] = sources.read_bytes(self._root, path)
                self._contents[path] = sources.content_id(self.data[path])
                text = sources.as_text(self.data[path])
                as_prose = bool(self._parse_guard.unparsable({(path, self._contents[path]): text}))
                self._documents[path] = Document(path, text, as_prose=as_prose)
            except FileNotFoundError:
                pass
            except sources.Unreadable as refusal:
                self.refusals[path] = str(refusal)
        return self._documents[path]

    def exists(self, path: str) -> bool:
        return os.path.lexists(f"{self._root}/{path}")

    def content(self, path: str) -> str | None:
        """The id of the file's bytes. A file that is not text has one too, since an older myc may have read it."""
        self.document(path)
        return self._contents.get(path)


class OldVersions:
    def __init__(self, index: Index, evidence: Evidence) -> None:
        self._parse_guard = ParseGuard(index)
        self._evidence = evidence
        self._documents: dict[tuple[str, str], Document | None] = {}

    def get(self, path: str, content: str) -> Document | None:
        return self.load([(path, content)]).get((path, content))

    def confirmed_span(self, capture: Capture) -> Span | None:
        """The captured span in its whole file, if that version is still to be had."""
        document = self.get(capture.path, capture.content)
        span = document and Span(document, capture.start, capture.end)
        return span if span and span.text == capture.text else None

    def as_read_now(self, capture: Capture, tree: WorkingTree) -> Capture:
        """The capture as its bytes read in today's version of its file or, failing that, in the confirmed one."""
        if capture.text.isascii():
            return capture
        if (today := tree.document(capture.path)) and (reading := as_read_in(capture, today)):
            return reading
        confirmed = self.get(capture.path, capture.content)
        return (confirmed and as_read_in(capture, confirmed)) or capture

    def load(self, versions: Collection[tuple[str, str]]) -> dict[tuple[str, str], Document]:
        """Each version is a path and the id of its content. Those that cannot be had are left out."""
        missing = [version for version in versions if version not in self._documents]
        wanted = {content for path, content in missing if not is_credential_file(path)}
        contents = self._evidence.contents(wanted) if wanted else {}
        texts = {}
        for path, content in missing:
            self._documents[path, content] = None
            data = contents.get(content)
            if data is not None and len(data) <= sources.MAX_FILE_BYTES and (text := decode(data)) is not None:
                texts[path, content] = text
        unparsable = self._parse_guard.unparsable(texts)
        for version, text in texts.items():
            self._documents[version] = Document(version[0], text, as_prose=version in unparsable)
        return {version: document for version in versions if (document := self._documents[version])}


class OldTree:
    def __init__(self, versions: OldVersions, contents: Mapping[str, str | None]) -> None:
        self._versions = versions
        self._contents = contents

    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        loaded = self._versions.load([(path, content) for path in paths if (content := self._contents.get(path))])
        return {path: document for (path, _), document in loaded.items()}
