"""Two naive relocators, to show what the real one adds."""

from __future__ import annotations

from rapidfuzz import fuzz, process

from myc.anchors.records import Place
from myc.corpora.cases import Case, Pair
from myc.corpora.reading import Definition, SourceFile, source_files

FUZZY_THRESHOLD = 60


class NaiveRelocators:
    """Each finds a definition. For a block, it finds the function and then the most similar lines in it."""

    def __init__(self, pair: Pair) -> None:
        paths = {case.before.path for case in pair.cases}
        self._old = {path: SourceFile(path, pair.before[path]) for path in paths}
        self._new = [definition for file in source_files(pair.after) for definition in file.definitions]
        self._texts = [_squeezed(definition.text) for definition in self._new]
        self._by_name = {definition.place.identity: definition for definition in reversed(self._new)}

    def same_name(self, case: Case) -> Place | None:
        return self._narrowed(case, self._by_name.get(self._holder(case).identity))

    def best_ratio(self, case: Case) -> Place | None:
        text = _squeezed(self._old[case.before.path].text_of(self._holder(case)))
        best = process.extractOne(text, self._texts, scorer=fuzz.ratio, score_cutoff=FUZZY_THRESHOLD)
        return self._narrowed(case, self._new[best[2]] if best else None)

    def _holder(self, case: Case) -> Place:
        path, start, end, _ = case.before
        holders = [old.place for old in self._old[path].definitions if old.place.start <= start <= end <= old.place.end]
        return holders[-1] if holders and case.unit == "block" else case.before

    def _narrowed(self, case: Case, found: Definition | None) -> Place | None:
        if found is None or case.unit == "definition":
            return found.place if found else None
        text = _squeezed(self._old[case.before.path].text_of(case.before))
        path, start, end, symbol = found.place
        length = min(case.before.end - case.before.start, end - start)
        windows = [Place(path, first, first + length, symbol) for first in range(start, end - length + 1)]
        return max(windows, key=lambda window: fuzz.ratio(text, _squeezed(found.file.text_of(window))))


def _squeezed(text: str) -> str:
    return " ".join(text.split())
