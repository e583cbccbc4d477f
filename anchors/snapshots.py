"""The states of the tree that the relocator compares. Each version of a file is parsed at most once."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping

from myc.anchors.blobs import FILTERED, Blobs, Version
from myc.anchors.core.document import Document, Span
from myc.anchors.core.excerpts import excerpt_of, span_from
from myc.anchors.core.rereading import as_read_in
from myc.anchors.evidence import Evidence
from myc.anchors.records import Capture
from myc.indexer import sources
from myc.indexer.index import Index
from myc.indexer.parse_guard import ParseGuard
from myc.workspace.secrets.detection import is_credential_file
from myc.workspace.text import decode

NOT_TEXT = "is binary or too large"


class WorkingTree:
    """The files as they are now. Each is read once, so that one run sees one state.

    A file outside a sparse checkout is what git has staged for it.
    """

    def __init__(self, index: Index) -> None:
        self.languages = index.languages()
        self._root = index.workspace.root
        self._parse_guard = ParseGuard(index)
        self._sparse = index.sparse_files()
        self._blobs = Blobs(index.workspace)
        self._documents: dict[str, Document | None] = {}
        self._contents: dict[str, str] = {}
        self._unseen: set[str] = set()
        self.data: dict[str, bytes] = {}
        # Why a file that exists has no document.
        self.refusals: dict[str, str] = {}

    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        self._read_outside(paths)
        return {path: document for path in paths if (document := self.document(path))}

    def document(self, path: str) -> Document | None:
        self._read_outside([path])
        if path not in self._documents:
            self._documents[path] = None
            try:
                if path not in self.data:
                    self.data[path] = self._read(path)
                self._contents[path] = sources.content_id(self.data[path])
                text = sources.as_text(self.data[path])
                as_prose = bool(self._parse_guard.unparsable({(path, self._contents[path]): text}))
                self._documents[path] = Document(path, text, self.languages, as_prose=as_prose)
            except FileNotFoundError:
                pass
            except sources.Unreadable as refusal:
                self.refusals[path] = str(refusal)
        return self._documents[path]

    def exists(self, path: str) -> bool:
        return os.path.lexists(f"{self._root}/{path}") or self.outside_blob(path) is not None

    def content(self, path: str) -> str | None:
        """The id of the file's bytes. A file that is not text has one too, since an older myc may have read it."""
        self.document(path)
        return self._contents.get(path)

    @property
    def is_sparse(self) -> bool:
        return self._sparse is not None

    @property
    def outside(self) -> set[str]:
        """The files that only a sparse checkout keeps out of the index."""
        return self._sparse.outside if self._sparse else set()

    def outside_blob(self, path: str) -> str | None:
        """The id that git has staged for a file outside a sparse checkout. None for any other file."""
        blob = self._sparse.blob(path) if self._sparse else None
        return blob if blob and not os.path.lexists(f"{self._root}/{path}") else None

    def unseen(self, paths: Collection[str]) -> set[str]:
        """Those that are outside a sparse checkout, and whose text git cannot supply."""
        self._read_outside(paths)
        return self._unseen.intersection(paths)

    def outside_and_way_out(self, path: str) -> str:
        assert self._sparse
        return f"outside the sparse checkout; {self._sparse.way_out(path)}"

    def _read(self, path: str) -> bytes:
        # A path from a colleague's log could lead out of the workspace through a linked folder.
        folder = os.path.realpath(os.path.dirname(f"{self._root}/{path}"))
        if not f"{folder}/".startswith(f"{self._root}/"):
            raise sources.Unreadable("outside the workspace")
        return sources.read_bytes(self._root, path)

    def _read_outside(self, paths: Collection[str]) -> None:
        """One git process serves them all."""
        if self._sparse is None:
            return
        unread = (path for path in paths if path not in self._documents and path not in self.data)
        versions = [(path, blob) for path in unread if (blob := self.outside_blob(path))]
        found = self._blobs.read([version for version in versions if not is_credential_file(version[0])])
        for path, blob in versions:
            if (path, blob) in self._blobs.refusals:
                self._unseen.add(path)
                self._documents[path], self.refusals[path] = None, self.outside_and_way_out(path)
            elif (path, blob) in found and len(found[path, blob]) > sources.size_limit(path):
                self._documents[path], self.refusals[path] = None, sources.too_large(path)
            elif (path, blob) in found:
                self.data[path] = found[path, blob]


class OldVersions:
    def __init__(self, index: Index, evidence: Evidence) -> None:
        self._parse_guard = ParseGuard(index)
        self._languages = index.languages()
        self._evidence = evidence
        self._documents: dict[Version, Document | None] = {}
        self.blobs = Blobs(index.workspace)

    def get(self, path: str, content: str) -> Document | None:
        return self.load([(path, content)]).get((path, content))

    def confirmed_span(self, capture: Capture) -> Span | None:
        """The captured span in its whole file, if that version is still to be had."""
        document = self.get(capture.path, capture.content)
        span = document and Span(document, capture.start, capture.end)
        return span if span and span.text == capture.text else None

    def excerpt_span(self, capture: Capture) -> Span:
        """The captured span in its excerpt. A general language's grammar may well fail on a scrap of a file."""
        text = excerpt_of(capture)
        language = self._languages.language_of(capture.path, text)
        version = (capture.path, sources.content_id(text.encode(errors="replace")))
        is_fatal = language and not language.has_uses and self._parse_guard.unparsable({version: text})
        return span_from(capture, self._languages, as_prose=bool(is_fatal))

    def as_read_now(self, capture: Capture, tree: WorkingTree) -> Capture:
        """The capture as its bytes read in today's version of its file or, failing that, in the confirmed one."""
        if capture.text.isascii() or tree.outside_blob(capture.path) == capture.content:
            return capture
        if (today := tree.document(capture.path)) and (reading := as_read_in(capture, today)):
            return reading
        confirmed = self.get(capture.path, capture.content)
        return (confirmed and as_read_in(capture, confirmed)) or capture

    def load(self, versions: Collection[Version]) -> dict[Version, Document]:
        """Those that cannot be had are left out."""
        missing = [version for version in versions if version not in self._documents]
        wanted = [(path, content) for path, content in missing if not is_credential_file(path)]
        saved, whole = self._evidence.saved({content for _, content in wanted}) if wanted else ({}, set())
        from_git = self.blobs.read([(path, content) for path, content in wanted if content not in whole])
        texts = {}
        for path, content in missing:
            self._documents[path, content] = None
            data = from_git.get((path, content), saved.get(content))
            if data is not None and len(data) <= sources.size_limit(path) and (text := decode(data)) is not None:
                texts[path, content] = text
        unparsable = self._parse_guard.unparsable(texts)
        for version, text in texts.items():
            self._documents[version] = Document(version[0], text, self._languages, as_prose=version in unparsable)
        return {version: document for version in versions if (document := self._documents[version])}


class OldTree:
    def __init__(
        self, versions: OldVersions, contents: Mapping[str, str | None], filtered: Collection[str] = ()
    ) -> None:
        """`filtered` names files whose blobs are known not to be their text."""
        self._versions = versions
        self._contents = contents
        self._filtered = filtered

    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        plain = (path for path in paths if path not in self._filtered)
        loaded = self._versions.load([(path, content) for path in plain if (content := self._contents.get(path))])
        return {path: document for (path, _), document in loaded.items()}

    def content(self, path: str) -> str | None:
        return self._contents.get(path)

    def refusal(self, path: str) -> str | None:
        """Why a file that this tree had has no document, in words that follow "its old version"."""
        content = self._contents.get(path)
        if content is None or self.documents([path]):
            return None
        return FILTERED if path in self._filtered else self._versions.blobs.refusals.get((path, content), NOT_TEXT)
