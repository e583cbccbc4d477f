"""Search the definitions, by their words and, if there is a model, by their meaning."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.memory.ranking import semantics
from myc.memory.service.request import Request, use_case
from myc.memory.service.search import Found, Meaning, found_page, meaning_of, wanted_rows
from myc.workspace.errors import InputError
from myc.workspace.search.terms import MOST_QUERY_WORDS

if TYPE_CHECKING:
    from myc.memory.ranking.code_search import Hit
    from myc.memory.statuses.noted_code import NotedSymbol


@use_case
def search(request: Request, query: str, *, lexical: bool = False) -> Found[tuple[Hit, NotedSymbol]]:
    """The definitions whose names, docs and bodies fit the query, best first."""
    from myc.memory.ranking import code_search
    from myc.memory.service.code import warn_of_gaps

    if not query.strip():
        raise InputError("empty_query", "The query is empty. Give some words that the code or its docs might use.")
    if len(query.split()) > MOST_QUERY_WORDS:
        request.warn(f"Only the query's first {MOST_QUERY_WORDS} words were used.")
    warn_of_gaps(request)
    current = request.current
    meaning = Meaning() if lexical else meaning_of(request, semantics.definition_texts(current.words), query)
    rows = wanted_rows(request)
    hits = code_search.search(current.words, meaning.vectors, query, rows.stop)
    results = [(hit, current.noted_code.on_symbol(hit.symbol)) for hit in hits[rows]]
    return found_page(results, rows.stop if len(hits) > rows.stop else None, meaning)
