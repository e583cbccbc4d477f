"""The states of the tree in which dependencies are looked up: today's, and that of an earlier commit."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache

from myc.anchors.core.document import Document
from myc.anchors.snapshots import WorkingTree
from myc.indexer.index import Index
from myc.indexer.records import Symbol


class Today:
    """It answers from the index where it can, so that little is parsed."""

    def __init__(self, index: Index, tree: WorkingTree) -> None:
        self._index = index
        self._tree = tree
        self._is_listed = cache(lambda path: bool(index.among([path])) or path in tree.outside)
        self._indexed_in = cache(index.symbols_in)
        self._indexed_as = cache(index.symbols_named)
        self._indexed_content = cache(index.content)
        self._partly_parsed = cache(lambda: {problem.path for problem in index.problems(skipped=False)})
        self.paths = cache(index.paths)
        self.similar_names = cache(index.similar_names)

    def content(self, path: str) -> str | None:
        """None for a file that is missing or ignored."""
        return self._tree.content(path) if self._is_listed(path) else None

    def document(self, path: str) -> Document | None:
        return self._tree.document(path) if self._is_listed(path) else None

    def version(self, path: str) -> tuple[Document, str] | None:
        document, content = self.document(path), self.content(path)
        return (document, content) if document and content else None

    def is_hidden(self, path: str) -> bool:
        """Whether the file is there, but is ignored or cannot be read."""
        return self.document(path) is None and self._tree.exists(path)

    def may_be_broken(self, path: str) -> bool:
        return path in self._partly_parsed() or self._indexed_content(path) != self.content(path)

    def symbols_in(self, path: str) -> list[Symbol]:
        if self._indexed_content(path) == self.content(path):
            return self._indexed_in(path)
        return symbols_of(self.document(path))

    def symbols_named(self, name: str) -> list[Symbol]:
        return self._indexed_as(name)


class Earlier(Today):
    """Today's tree, with the files that a change touched as they were before it."""

    def __init__(self, index: Index, tree: WorkingTree, changed: Mapping[str, tuple[Document, str] | None]) -> None:
        """`changed` has None for a file that did not exist."""
        super().__init__(index, tree)
        self._changed = changed
        self.paths = cache(lambda: index.paths().difference(changed) | {path for path in changed if changed[path]})

    def content(self, path: str) -> str | None:
        if path not in self._changed:
            return super().content(path)
        return version[1] if (version := self._changed[path]) else None

    def document(self, path: str) -> Document | None:
        if path not in self._changed:
            return super().document(path)
        return version[0] if (version := self._changed[path]) else None

    def text(self, path: str) -> str | None:
        if path not in self._changed:
            return self._index.text(path)
        return version[0].text if (version := self._changed[path]) else None

    def is_hidden(self, path: str) -> bool:
        return path not in self._changed and super().is_hidden(path)

    def symbols_named(self, name: str) -> list[Symbol]:
        word = name.rpartition(".")[2]
        documents = (version[0] for version in self._changed.values() if version and word in version[0].text)
        earlier = [symbol for document in documents for symbol in symbols_of(document) if symbol.answers_to(name)]
        return [symbol for symbol in super().symbols_named(name) if symbol.path not in self._changed] + earlier


def symbols_of(document: Document | None) -> list[Symbol]:
    units = document.units if document else []
    return [
        Symbol(each.name, each.qualified_name, each.kind, each.document.path, each.start, each.end) for each in units
    ]
