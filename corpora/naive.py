"""Two naive relocators, to show what the real one adds."""

from __future__ import annotations

from functools import cache
from posixpath import splitext

from rapidfuzz import fuzz, process

from myc.anchors.records import Place
from myc.corpora.cases import Case, Pair
from myc.corpora.reading import Definition, File, read_file
from myc.corpora.repositories import files_of
from myc.grammars import language_of

FUZZY_THRESHOLD = 60


class NaiveRelocators:
    """Each finds a definition. For a smaller span, it finds the host and then the most similar lines in it."""

    def __init__(self, pair: Pair) -> None:
        old_paths = {case.before.path for case in pair.cases}
        self._old = {path: read_file(path, data) for path, data in files_of(pair.before, old_paths).items()}
        types = set(map(_type_of, old_paths))
        new_paths = sorted(path for path in pair.after if _type_of(path) in types)
        self._new = {path: read_file(path, data) for path, data in files_of(pair.after, new_paths).items()}
        self._definitions = [definition for file in self._new.values() for definition in file.definitions]
        self._texts = [_squeezed(definition.text) for definition in self._definitions]
        self._by_name = {definition.place.identity: definition for definition in reversed(self._definitions)}
        self._by_symbol = {definition.symbol: definition for definition in self._definitions}
        # Many cases share a host.
        self._most_alike = cache(self._search)

    def same_name(self, case: Case) -> Place | None:
        host = self._host(case)
        return self._narrowed(case, host, self._by_name.get(host.place.identity)) if host else self._in_own_file(case)

    def best_ratio(self, case: Case) -> Place | None:
        host = self._host(case)
        return self._narrowed(case, host, self._most_alike(host)) if host else self._in_own_file(case)

    def _search(self, old: Definition) -> Definition | None:
        text = _squeezed(old.text)
        # A namesake's ratio is a floor for the best, and a high floor spares most of the long comparisons.
        namesake = self._by_symbol.get(old.symbol)
        floor = max(FUZZY_THRESHOLD, int(fuzz.ratio(text, _squeezed(namesake.text))) - 1 if namesake else 0)
        best = process.extractOne(text, self._texts, scorer=fuzz.ratio, score_cutoff=floor)
        return self._definitions[best[2]] if best else None

    def _host(self, case: Case) -> Definition | None:
        """The innermost definition that holds the span, or that is the span."""
        path, start, end, _ = case.before
        hosts = [old for old in self._old[path].definitions if old.place.start <= start <= end <= old.place.end]
        return hosts[-1] if hosts else None

    def _narrowed(self, case: Case, host: Definition, found: Definition | None) -> Place | None:
        if found is None:
            return None
        if case.unit == "definition" or case.before[:3] == host.place[:3]:
            return found.place
        return self._best_window(case, found.file, found.place)

    def _in_own_file(self, case: Case) -> Place | None:
        file = self._new.get(case.before.path)
        return self._best_window(case, file, Place(file.path, 1, len(file.lines))) if file else None

    def _best_window(self, case: Case, file: File, within: Place) -> Place | None:
        text = _squeezed(self._old[case.before.path].text_of(case.before))
        path, start, end, symbol = within
        length = min(case.before.end - case.before.start, end - start)
        windows = [Place(path, first, first + length, symbol) for first in range(start, end - length + 1)]
        texts = [_squeezed(file.text_of(window)) for window in windows]
        best = process.extractOne(text, texts, scorer=fuzz.ratio, score_cutoff=FUZZY_THRESHOLD)
        return windows[best[2]] if best else None


def _type_of(path: str) -> str:
    language = language_of(path)
    return language.family if language else splitext(path)[1]


def _squeezed(text: str) -> str:
    return " ".join(text.split())
