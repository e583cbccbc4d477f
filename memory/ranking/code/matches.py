"""Look up each part of a query in the code, the paths and the commit messages, and add up what is found."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection

from myc.indexer.queries.commit_words import SimilarCommit, Touch
from myc.indexer.queries.search import WordIndex
from myc.memory.ranking.code.project import Project, rarity, saturated
from myc.memory.ranking.code.query import CodeQuery

Tally = defaultdict[int, float]

# A word that more entries hold than this says little and costs much. It is left out if the query has a rarer one.
MOST_HOLDERS = 30_000
SIMILAR_COMMITS = 100
# Until commits show otherwise, a word is taken to lead to the right file this often, beyond chance.
_PRESUMED_RELIABILITY = 0.35
# That presumption counts as much as this many commits.
_PRESUMED_COMMITS = 4
_LEAST_WEIGHT = 0.05
# A word is usual in commit messages, as "fix" is, if its rarity among them is below this.
_UNUSUAL_IN_MESSAGES = 5.0
# A word counts as fully held by a definition at this strength, which is that of one use in a long body.
_HELD = 0.5


class Matches:
    def __init__(self, words: WordIndex, project: Project, query: CodeQuery) -> None:
        self._words = words
        self._project = project
        # Each kind of match by its name, summed for each entry and for each file.
        self.of_entries: dict[str, Tally] = defaultdict(lambda: defaultdict(float))
        self.of_files: dict[str, Tally] = defaultdict(lambda: defaultdict(float))
        self.file_of: dict[int, int] = {}
        counts = {word: words.count(word) for word in query.words}
        allowance = max(MOST_HOLDERS, min(filter(None, counts.values()), default=0))
        for word in query.words:
            if counts[word] <= allowance:
                self._add_word(word)
            self._add_path_word(word, is_area=word in query.area)
        for pair in query.pairs:
            self._add_pair(pair)
        for compound in query.compounds:
            self._add_compound(compound)
        self._add_names(query)
        any_word = " OR ".join(query.words)
        self.commits: list[SimilarCommit] = words.commits.similar(any_word, SIMILAR_COMMITS) if any_word else []

    def _add_word(self, word: str) -> None:
        project = self._project
        holders = self._words.strengths(word)
        in_files: Tally = defaultdict(float)
        for _, file, strength in holders:
            in_files[file] += strength
        touches = project.still_here(self._words.commits.touched_with(word))
        weight = self._weight(in_files.keys(), touches) if holders else 0.0
        # The weight tells files apart. Within one file, a word's rarity among definitions says more.
        among_entries = rarity(len(holders), project.entries)
        scores, coverage, plain = (self.of_entries[kind] for kind in ("words", "coverage", "bm25"))
        for entry, file, strength in holders:
            self.file_of[entry] = file
            scores[entry] += weight * strength
            plain[entry] += among_entries * strength
            coverage[entry] += weight * min(strength / _HELD, 1.0)
        for entry, _ in self._words.holders(f"name: {word}", len(holders)):
            self.of_entries["name"][entry] += weight
        for file in in_files:
            self.of_files["coverage"][file] += weight
        self._add_past_word(word, touches)

    def _weight(self, holders: Collection[int], touches: list[tuple[int, Touch]]) -> float:
        """Robertson and Spärck Jones's weight, with the project's own commits as the judgements of relevance.

        A word weighs much if commits that used it went to files that hold it, far more often than chance would have it.
        """
        project = self._project
        # The weight would be infinite at a chance of 0 or 1.
        chance = min(max(project.chance_of(holders), 0.3 / len(project.files)), 0.97)
        shares = [(touch.share, file in holders) for file, touch in touches if file in project.product]
        presumed = chance + (1 - chance) * _PRESUMED_RELIABILITY
        hits = sum(share for share, is_held in shares if is_held) + _PRESUMED_COMMITS * presumed
        rate = hits / (sum(share for share, _ in shares) + _PRESUMED_COMMITS)
        return max(math.log(rate / (1 - rate) * (1 - chance) / chance), _LEAST_WEIGHT)

    def _add_past_word(self, word: str, touches: list[tuple[int, Touch]]) -> None:
        """BM25 over the subjects of each file's commits, taken as one text."""
        project = self._project
        amounts: Tally = defaultdict(float)
        for file, touch in touches:
            amounts[file] += touch.share * touch.freshness
        weight = project.rarity(len(amounts))
        if amounts and project.has_history:
            weight *= min(rarity(self._words.commits.count(word), project.commits) / _UNUSUAL_IN_MESSAGES, 1.0)
        for file, amount in amounts.items():
            self.of_files["past words"][file] += weight * saturated(amount, project.relative_activity(file))

    def _add_path_word(self, word: str, is_area: bool) -> None:
        files = self._words.paths_matching(word)
        for kind in ("path", "area") if is_area else ("path",):
            self._add_by_rarity(kind, files)

    def _add_pair(self, pair: str) -> None:
        holders = self._words.holders(pair, MOST_HOLDERS)
        in_files = Counter(file for _, file in holders)
        weight = self._project.rarity(len(in_files))
        for entry, file in holders:
            self.file_of[entry] = file
            self.of_entries["pairs"][entry] += weight
        for file, count in in_files.items():
            # One use of a pair says most of what there is to say, even in a large file.
            amount = saturated(count, self._project.relative_size(file), half_at=0.8, length_counts=0.4)
            self.of_files["pairs"][file] += weight * amount
        self._add_by_rarity("path pairs", self._words.paths_matching(pair))

    def _add_compound(self, compound: str) -> None:
        holders = self._words.holders(compound, MOST_HOLDERS)
        self.file_of.update(holders)
        for entry, _ in holders:
            self.of_entries["uses name"][entry] += 1
        self._add_by_rarity("uses name", {file for _, file in holders})

    def _add_names(self, query: CodeQuery) -> None:
        for key in dict.fromkeys([*query.names, *sorted(query.code_names)]):
            definitions = self._words.named(key)
            share, is_code = query.names.get(key, 0.0), key in query.code_names
            for entry, file in definitions:
                # A word such as "is" may name a definition, but is no match unless it is the whole query.
                if entry in self.file_of or is_code or share == 1:
                    self.file_of[entry] = file
                    self.of_entries["spelled"][entry] = share**2
            if is_code:
                self._add_by_rarity("defines name", {file for _, file in definitions})

    def _add_by_rarity(self, kind: str, files: Collection[int]) -> None:
        weight = self._project.rarity(len(files))
        for file in files:
            self.of_files[kind][file] += weight
