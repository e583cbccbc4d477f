"""The signs that a definition is the one wanted, among those of its file."""

from collections.abc import Mapping

from myc.indexer.index import Index
from myc.indexer.queries.commit_lines import surviving_lines
from myc.indexer.queries.commit_words import SimilarCommit
from myc.indexer.queries.search import Entry
from myc.indexer.records import FUNCTION_KINDS
from myc.memory.ranking.code.matches import Matches
from myc.memory.ranking.code.signs import Signs, in_tens

WEIGHTS = {
    "bm25": 2.5,
    "coverage": 2.0,
    "words of its name": 1.8,
    "pairs": 1.0,
    "name spelled": 7.9,
    "uses name": 0.9,
    "similar commit": 2.0,
    # The fit gives 2.3, but every docstring that it learns from is a function's.
    "function": 1.5,
    "meaning": 12.3,
}
# Reading a commit's diff takes a few milliseconds.
_COMMITS_READ = 8


def definition_signs(
    entries: Mapping[int, Entry], matches: Matches, shaped: Mapping[int, SimilarCommit], nearness: Mapping[int, float]
) -> Signs:
    found = matches.of_entries
    return {
        "bm25": in_tens(found["bm25"]),
        "coverage": in_tens(found["coverage"]),
        "words of its name": in_tens(found["name"]),
        "pairs": in_tens(found["pairs"]),
        "name spelled": found["spelled"],
        "uses name": found["uses name"],
        "similar commit": {entry: commit.score / matches.commits[0].score for entry, commit in shaped.items()},
        "function": {number: 1.0 for number, entry in entries.items() if entry.symbol.kind in FUNCTION_KINDS},
        "meaning": nearness,
    }


def shaped_by(index: Index, commits: list[SimilarCommit], entries: Mapping[int, Entry]) -> dict[int, SimilarCommit]:
    """For each entry that holds lines which one of the most similar commits wrote, the best such commit."""
    symbols = {number: entry.symbol for number, entry in entries.items()}
    paths = {symbol.path for symbol in symbols.values()}
    relevant = [commit for commit in commits if any(touch.path in paths for touch in commit.touches)]
    by_id = {commit.id: commit for commit in relevant[:_COMMITS_READ]}
    # An inner definition starts later than the one around it, so it takes over its lines.
    owners = {
        (symbol.path, line): number
        for number, symbol in sorted(symbols.items(), key=lambda item: (item[1].start, -item[1].end, item[0]))
        for line in range(symbol.start, symbol.end + 1)
    }
    shaped: dict[int, SimilarCommit] = {}
    for path in sorted(paths):
        own = [commit.id for commit in by_id.values() if any(touch.path == path for touch in commit.touches)]
        for commit, lines in surviving_lines(index, own, path):
            for line in lines:
                if (path, line) in owners:
                    shaped.setdefault(owners[path, line], by_id[commit])
    return shaped
