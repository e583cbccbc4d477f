"""Find the passages that hold a question's words, and where in each the words stand."""

import json
import re
from typing import NamedTuple

from myc.indexer.prose.index import Entry, PassageIndex

# What BM25 counts a word for in a passage's own title, in those above it, in its sentences and in its examples.
_COLUMN_WEIGHTS = (3.0, 1.5, 1.0, 0.4)
# A changelog names every feature many times, and would otherwise fill the list of candidates.
_BEST = """
SELECT number FROM words(?) JOIN passages ON number = words.rowid JOIN files ON files.id = file
ORDER BY bm25(words, ?, ?, ?, ?) * iif(role IN ('changelog', 'old docs', 'translation', 'test comment'), 0.6, 1),
    path, start
LIMIT ?
"""
_MARKED = f"""
SELECT rowid, {", ".join(f"highlight(words, {column}, '*', '')" for column in range(4))} FROM words(?)
WHERE +rowid IN (SELECT value FROM json_each(?))
"""


class Occurrences(NamedTuple):
    """Of one term in one passage."""

    in_title: bool
    # In a heading further up, or in the file's path.
    is_above: bool
    # For each time that it stands in a sentence, how many words precede it.
    positions: list[int]
    in_examples: int


class Match(NamedTuple):
    entry: Entry
    terms: dict[str, Occurrences]
    # Its sentences, as words with a space between them.
    words: str


def frequencies(passages: PassageIndex, terms: list[str]) -> dict[str, int]:
    """How many passages hold each term, which is an FTS5 expression."""
    return {term: passages.database.value("SELECT count(*) FROM words(?)", term) for term in terms}


def matches(passages: PassageIndex, terms: list[str], most: int) -> list[Match]:
    """The best by BM25."""
    database = passages.database
    numbers = [number for (number,) in database.rows(_BEST, " OR ".join(terms), *_COLUMN_WEIGHTS, most)]
    found: dict[int, dict[str, Occurrences]] = {number: {} for number in numbers}
    words = {}
    for term in terms:
        for number, title, above, prose, code in database.rows(_MARKED, term, json.dumps(numbers)):
            positions = [prose.count(" ", 0, mark.start()) for mark in re.finditer(r"\*", prose)]
            found[number][term] = Occurrences("*" in title, "*" in above, positions, code.count("*"))
            words[number] = prose
    return [
        Match(entry, found[entry.number], words[entry.number].replace("*", "")) for entry in passages.entries(numbers)
    ]
