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

# Given the texts of some versions, says which must not be parsed.
Guard = Callable[[Mapping[Version, str]], Collection[Version]]


class Versions:
    def __init__(self, blobs: Blobs, languages: LanguageMap, guard: Guard | None = None) -> None:
        self._blobs = blobs
        self._languages = languages
        self._guard = guard
        self._documents: dict[Version, Document | None] = {}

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
        self._documents.update(self.as_documents(stored))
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
        room = _MOST_TEXT_KEPT
        for count, (version, document) in enumerate(reversed(list(self._documents.items()))):
            room -= len(document.text) if document else 0
            if room < 0 and count > 1:
                del self._documents[version]


class Tree:
    """Some of a commit's files."""

    def __init__(self, versions: Versions, contents: Mapping[str, str | None]) -> None:
        self._versions = versions
        self.contents = contents

    def documents(self, paths: Collection[str]) -> dict[str, Document]:
        return self._versions.load([(path, content) for path in paths if (content := self.contents.get(path))])
