"""Rank definitions for a query: first the files, by all that is known of them, and then the definitions in each."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from myc.indexer.index import Index
from myc.indexer.queries.commit_words import SimilarCommit
from myc.indexer.queries.descriptions import FILE_KIND
from myc.indexer.queries.search import Entry, WordIndex
from myc.indexer.records import Symbol
from myc.memory.ranking.code import definition_signs, file_signs
from myc.memory.ranking.code.matches import Matches
from myc.memory.ranking.code.project import Project
from myc.memory.ranking.code.query import read_query
from myc.memory.ranking.code.signs import Signs, scores
from myc.workspace.grouping import grouped

if TYPE_CHECKING:
    from myc.workspace.search.vectors import VectorIndex

CANDIDATE_FILES = 100
# Past commits are traced to definitions in this many of the best files.
TRACED_FILES = 5
# Each further result from one file loses this much, so that a page shows several files.
REPEAT = 0.5
# A definition that shares no word with the query must be at least this near it in meaning.
FLOOR = 0.35
_COMPARED_BY_MEANING = 500


class Hit(NamedTuple):
    symbol: Symbol
    # The first line of its docs.
    summary: str
    # The best result has 1.
    score: float
    # The id and the subject of a commit whose message is like the query, and which wrote part of this code.
    commit: str | None = None
    subject: str = ""


class CodeSearch:
    """One query. Its steps are public so that their weights can be fitted."""

    def __init__(self, index: Index, words: WordIndex, vectors: VectorIndex | None, query: str) -> None:
        self._index = index
        self._words = words
        self._query = read_query(query)
        self.project = Project(words)
        self._matches = Matches(words, self.project, self._query)
        self._nearness = self._compare_by_meaning(vectors, query) if vectors else {}

    def hits(self, wanted: int) -> list[Hit]:
        """Best first. It gives more than the `wanted` number if there are more."""
        candidates, signs = self.candidate_files(max(CANDIDATE_FILES, wanted + 1))
        file_scores = self._best_first(scores(signs, file_signs.WEIGHTS, candidates))
        entries, signs, shaped = self.candidate_entries(list(file_scores)[: max(wanted + 1, TRACED_FILES)])
        own_scores = scores(signs, definition_signs.WEIGHTS, entries)
        ranked = []
        for numbers in grouped(entries, key=lambda number: entries[number].file):
            listed = _to_list({number: entries[number] for number in numbers}, own_scores)
            for place, number in enumerate(listed):
                shortfall = own_scores[listed[0]] - own_scores[number] + REPEAT * place
                ranked.append((file_scores[entries[number].file] - shortfall, number))
        ranked.sort(key=lambda row: (-round(row[0], 9), entries[row[1]].symbol.path))
        hits = []
        for score, number in ranked:
            symbol, summary, _ = entries[number]
            commit = (shaped[number].id, shaped[number].subject) if number in shaped else (None, "")
            hits.append(Hit(symbol, summary, math.exp(score - ranked[0][0]), *commit))
        return hits

    def candidate_files(self, most: int) -> tuple[list[int], Signs]:
        project, query, matches = self.project, self._query, self._matches
        signs = file_signs.signs_of_all(project, query, matches, self._nearness)
        matching = {*matches.file_of.values(), *signs["similar commits"]}
        leaders = list(self._best_first(scores(signs, file_signs.WEIGHTS, matching)))[:most]
        return leaders, signs | file_signs.signs_of_leaders(project, query, signs, leaders)

    def candidate_entries(self, files: list[int]) -> tuple[dict[int, Entry], Signs, dict[int, SimilarCommit]]:
        """The entries of these files that match, with their signs and the commits that shaped them."""
        matches = self._matches
        entries = self._words.entries_in(files)
        traced = {number: entry for number, entry in entries.items() if entry.file in files[:TRACED_FILES]}
        shaped = definition_signs.shaped_by(self._index, matches.commits, traced)
        found = {
            number: entry
            for number, entry in entries.items()
            if number in matches.file_of or number in shaped or entry.symbol.kind == FILE_KIND
        }
        return found, definition_signs.definition_signs(found, matches, shaped, self._nearness), shaped

    def _compare_by_meaning(self, vectors: VectorIndex, query: str) -> dict[int, float]:
        """How much nearer than the usual candidate each entry is. Those that are near enough become matches."""
        matches = self._matches
        by_words = matches.of_entries["words"]
        best = sorted(by_words, key=by_words.__getitem__, reverse=True)[:_COMPARED_BY_MEANING]
        cosines = vectors.cosines(vectors.probe(query), best)
        near = [number for number, cosine in cosines.items() if cosine >= FLOOR and number not in matches.file_of]
        matches.file_of.update((number, entry.file) for number, entry in self._words.entries(near).items())
        usual = min(sorted(cosines.values())[len(cosines) // 2], FLOOR) if cosines else 0.0
        return {
            number: cosine - usual for number, cosine in cosines.items() if cosine > usual and number in matches.file_of
        }

    def _best_first(self, of_files: dict[int, float]) -> dict[int, float]:
        order = sorted(of_files, key=lambda file: (-round(of_files[file], 9), self.project.files[file].path))
        return {file: of_files[file] for file in order}


def _to_list(entries: dict[int, Entry], own_scores: dict[int, float]) -> list[int]:
    """One file's entries, best first.

    Only the best of a function's overloads is listed, and the file itself only if none of its definitions matches.
    """
    best: dict[str, int] = {}
    for number in sorted(entries, key=lambda number: (-round(own_scores[number], 9), entries[number].symbol.start)):
        if entries[number].symbol.kind != FILE_KIND or len(entries) == 1:
            best.setdefault(entries[number].symbol.qualified_name, number)
    return list(best.values())
