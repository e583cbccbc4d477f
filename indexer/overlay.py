"""The index as it was before some files changed, so that calls of code which is now gone can be resolved."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from myc.grammars.detection import LanguageMap
from myc.grammars.language import Language
from myc.indexer.index import Index
from myc.indexer.records import Symbol
from myc.indexer.workers import Parsed, parse_text
from myc.workspace.processes import forked_map


class OverlayIndex:
    def __init__(self, index: Index, texts: Mapping[str, str | None]) -> None:
        """`texts` has the earlier text of each changed file, and None for one that did not exist or cannot be read."""
        self._index = index
        self._texts = texts
        self._summaries: dict[str, bytes | None] = dict.fromkeys(texts)
        self._mentions: dict[str, set[str]] = defaultdict(set)
        self._symbols: dict[str, list[Symbol]] = defaultdict(list)
        languages = index.languages()
        self._language_of = {path: languages.language_of(path, text or "") for path, text in texts.items()}
        sources = {path: text for path, text in texts.items() if text is not None and self._language_of[path]}
        for parsed in forked_map(lambda path: parse_text(path, "", sources[path], languages), list(sources), Parsed):
            self._summaries[parsed.path] = parsed.packed_summary
            for name in parsed.mentions:
                self._mentions[name].add(parsed.path)
            for name, qualified_name, kind, start, end, *_ in parsed.symbols:
                self._symbols[name].append(Symbol(name, qualified_name, kind, parsed.path, start, end))

    def languages(self) -> LanguageMap:
        return self._index.languages()

    def language_of(self, path: str) -> Language | None:
        return self._language_of[path] if path in self._texts else self._index.language_of(path)

    def paths(self) -> set[str]:
        existed = {path for path, text in self._texts.items() if text is not None}
        return self._index.paths().difference(self._texts) | existed

    def paths_in(self, family: str) -> set[str]:
        parsed = ((path, self._language_of[path]) for path, summary in self._summaries.items() if summary)
        earlier = {path for path, language in parsed if language and language.family == family}
        return self._index.paths_in(family).difference(self._texts) | earlier

    def paths_mentioning(self, name: str) -> set[str]:
        return self._index.paths_mentioning(name).difference(self._texts) | self._mentions[name]

    def symbols_named(self, name: str) -> list[Symbol]:
        unchanged = [symbol for symbol in self._index.symbols_named(name) if symbol.path not in self._texts]
        return unchanged + [symbol for symbol in self._symbols[name.rpartition(".")[2]] if symbol.answers_to(name)]

    def packed_summary(self, path: str) -> bytes | None:
        return self._summaries[path] if path in self._texts else self._index.packed_summary(path)

    def packed_library(self, family: str) -> bytes | None:
        return self._index.packed_library(family)

    def text(self, path: str) -> str | None:
        return self._texts[path] if path in self._texts else self._index.text(path)
