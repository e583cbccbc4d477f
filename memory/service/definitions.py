"""Search the definitions, by their words and, if there is a model, by their meaning."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.memory.ranking import semantics
from myc.memory.service.request import Request, use_case
from myc.memory.service.search import Found, Meaning, found_page, meaning_of, offering_model, wanted_rows
from myc.workspace.errors import InputError, StorageError
from myc.workspace.search.terms import MOST_QUERY_WORDS

if TYPE_CHECKING:
    from myc.memory.ranking.code_search import Hit
    from myc.memory.statuses.noted_code import NotedSymbol


@use_case
def search(request: Request, query: str, *, lexical: bool = False) -> Found[tuple[Hit, NotedSymbol]]:
    """The definitions whose names, docs, bodies, paths and commits fit the query, best first."""
    from myc.memory.ranking.code_search import CodeSearch
    from myc.memory.service.code import warn_of_gaps

    if not query.strip():
        raise InputError("empty_query", "The query is empty. Give some words that the code or its docs might use.")
    if len(query.split()) > MOST_QUERY_WORDS:
        request.warn(f"Only the query's first {MOST_QUERY_WORDS} words were used.")
    warn_of_gaps(request)
    current = request.current
    meaning = Meaning() if lexical else meaning_of(request, semantics.definition_texts(current.words), query)
    rows = wanted_rows(request)
    try:
        current.words.commits.catch_up()
    except StorageError as error:
        if error.code != "git_failed":
            raise
        request.warn(f"The latest commits' messages were not searched. {error}")
    hits = CodeSearch(current.index.current(), current.words, meaning.vectors, query).hits(rows.stop)
    results = [(_without_secrets(hit), current.noted_code.on_symbol(hit.symbol)) for hit in hits[rows]]
    found = found_page(results, rows.stop if len(hits) > rows.stop else None, meaning)
    return offering_model(request, found) if not hits and current.words.size() else found


def _without_secrets(hit: Hit) -> Hit:
    from myc.workspace.secrets.masking import mask

    return hit._replace(summary=mask(hit.summary))
