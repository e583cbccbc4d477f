"""What search knows of a project's files before any query is asked."""

import math
from collections.abc import Iterable

from myc.indexer.queries.commit_words import Activity, Touch
from myc.indexer.queries.search import WordIndex

# With fewer commits than this, it cannot be told which words are usual in their messages.
_FEWEST_COMMITS = 50


class Project:
    """Files go by their numbers in the word index."""

    def __init__(self, words: WordIndex) -> None:
        self.files = words.files()
        self.numbers = {file.path: number for number, file in self.files.items()}
        self.product = {number for number, file in self.files.items() if file.role != "test"} or set(self.files)
        self.entries = words.size()
        self.commits = words.commits.size()
        known = words.commits.activity()
        self.activity = {number: known.get(file.path, Activity()) for number, file in self.files.items()}
        self._mean_size = _mean([file.size for file in self.files.values()])
        self._mean_activity = _mean([activity.overall for activity in self.activity.values()])
        self._product_activity = sum(self.activity[file].overall for file in self.product)

    @property
    def has_history(self) -> bool:
        return self.commits >= _FEWEST_COMMITS

    def relative_size(self, file: int) -> float:
        return self.files[file].size / self._mean_size

    def relative_activity(self, file: int) -> float:
        return self.activity[file].overall / self._mean_activity

    def chance_of(self, files: Iterable[int]) -> float:
        """How likely it is that the product's next change is in one of these files, whatever it is about."""
        chosen = self.product.intersection(files)
        by_number = len(chosen) / len(self.product)
        if not self._product_activity:
            return by_number
        return (by_number + sum(self.activity[file].overall for file in chosen) / self._product_activity) / 2

    def rarity(self, holders: int) -> float:
        """Of something that this many files have."""
        return rarity(holders, len(self.files))

    def still_here(self, touches: Iterable[Touch]) -> list[tuple[int, Touch]]:
        return [(self.numbers[touch.path], touch) for touch in touches if touch.path in self.numbers]


def rarity(holders: int, among: int) -> float:
    """BM25's inverse document frequency, in the form that is never negative."""
    return math.log(1 + (among - holders + 0.5) / (holders + 0.5))


def saturated(amount: float, relative_length: float, half_at: float = 1.2, length_counts: float = 0.75) -> float:
    """BM25's curve: each further occurrence adds less, and a long text needs more of them."""
    return amount * (half_at + 1) / (amount + half_at * (1 - length_counts + length_counts * relative_length))


def _mean(values: list[float]) -> float:
    """It is divided by, so it is 1 where it would be 0."""
    return sum(values) / len(values) if any(values) else 1.0
