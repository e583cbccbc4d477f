"""Choose the few passages that answer a question, or none."""

from __future__ import annotations

import json
import math
from typing import TYPE_CHECKING, NamedTuple

from myc.workspace.search.terms import query_terms

if TYPE_CHECKING:
    from myc.indexer.prose.index import Entry, PassageIndex

MOST_QUOTED = 3
CANDIDATES = 60
COLUMN_WEIGHTS = (4.0, 1.5, 1.0, 0.4)
FLOOR = 0.55
ROLE_WEIGHTS = {"changelog": 0.5, "translation": 0.5, "test comment": 0.6, "old decision": 0.8}


class Passage(NamedTuple):
    """Some lines of the project's own docs or comments, as they stand in the file but for masked secrets."""

    path: str
    start: int
    end: int
    text: str
    # "docs", "decision", "old decision", "instructions", "changelog", "translation", "comment" or "test comment".
    kind: str = "docs"
    # The headings above a section, outermost first.
    headings: tuple[str, ...] = ()
    # The qualified name of the definition that holds a comment, or follows it.
    symbol: str | None = None
    # The names and paths in it that no longer point at the code.
    outdated: tuple[()] = ()


def best(passages: PassageIndex, query: str, near: str | None = None) -> list[Entry]:
    database, terms = passages.database, query_terms(query)
    if not terms:
        return []
    sql = "SELECT rowid, -bm25(words, ?, ?, ?, ?) AS score FROM words(?) ORDER BY score DESC LIMIT ?"
    scores = dict(database.rows(sql, *COLUMN_WEIGHTS, " OR ".join(terms), CANDIDATES))
    size, held, total = passages.count(), dict.fromkeys(scores, 0.0), 0.0
    for term in terms:
        weight = math.log(1 + (size + 1) / max(database.value("SELECT count(*) FROM words(?)", term), 1))
        total += weight
        sql = "SELECT rowid FROM words(?) WHERE +rowid IN (SELECT value FROM json_each(?))"
        for (number,) in database.rows(sql, term, json.dumps(list(scores))):
            held[number] += weight
    fitting = passages.entries([number for number in scores if held[number] >= FLOOR * total])
    return sorted(fitting, key=lambda entry: -scores[entry.number] * ROLE_WEIGHTS.get(entry.role, 1))[:MOST_QUOTED]
