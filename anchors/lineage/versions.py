"""Old versions of files as documents. A walk passes thousands, so only the latest few are kept."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping

from myc.anchors.blobs import Blobs, Version
from myc.anchors.core.document import Document
from myc.anchors.snapshots import NOT_TEXT
from myc.grammars.detection import LanguageMap
from myc.indexer import sources
from myc.workspace.secrets.detection import is_credential_file
from myc.workspace.text import decode

# Syntax trees are some thirty times as large as their text.
_MOST_TEXT_KEPT = 2_000_000
# The next step needs these, however large they are.
_FEWEST_KEPT = 2

# Given the texts of some versions, says which must not be parsed.
Guard = Callable[[Mapping[Version, str]], Collection[Version]]


class Versions:
    def __init__(self, blobs: Blobs, languages: LanguageMap, guard: Guard | None = None) -> None:
        self._blobs = blobs
        self._languages = languages
        self._guard = guard
        self._documents: dict[Version, Document | None] = {}
        self._text_kept = 0

    def get(self, path: str, content: str) -> Document | None:
        if not self.has((path, content)):
            self.load([(path, content)])
        # It goes to the end of the line of those that are forgotten first.
        document = self._documents[path, content] = self._documents.pop((path, content))
        return document

    def has(self, version: Version) -> bool:
        return version in self._documents

    def load(self, versions: Collection[Version]) -> dict[str, Document]:
        """By path. Those that cannot be had are left out."""
        unread = [version for version in versions if version not in self._documents]
        wanted = [version for version in unread if not is_credential_file(version[0])]
        stored = self._blobs.read(wanted) if wanted else {}
        self._documents.update(dict.fromkeys(unread))
        for version, read in self.as_documents(stored).items():
            self._documents[version] = read
            self._text_kept += len(read.text)
        return {version[0]: document for version in versions if (document := self._documents[version])}

    def as_documents(self, stored: Mapping[Version, bytes]) -> dict[Version, Document]:
        """Those that are not text are left out."""
        texts = {}
        for version, data in stored.items():
            if len(data) <= sources.size_limit(version[0]) and (text := decode(data)) is not None:
                texts[version] = text
        unparsable = self._guard(texts) if self._guard and texts else ()
        return {
            version: Document(version[0], text, self._languages, as_prose=version in unparsable)
            for version, text in texts.items()
        }

    def refusal(self, path: str, content: str) -> str | None:
        """Why a version that was asked for has no document. None for any other."""
        if not self.has((path, content)) or self._documents[path, content]:
            return None
        return self._blobs.refusals.get((path, content), NOT_TEXT)

    def forget_the_oldest(self) -> None:
        """Call this between steps, since documents compare by identity."""
        while self._text_kept > _MOST_TEXT_KEPT and len(self._documents) > _FEWEST_KEPT:
            document = self._documents.pop(next(iter(self._documents)))
            self._text_kept -= len(document.text) if document else 0


class Tree:
    """Some of a commit's files."""

    def __init__(self, versions: Versions, contents: Mapping[str, str | None]) -> None:
        self._versions = versions
        self.contents = contents

    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        return self._versions.load([(path, content) for path in paths if (content := self.contents.get(path))])
