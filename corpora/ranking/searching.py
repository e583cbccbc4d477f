"""Search a copy of some code for its functions, with and without the model."""

from __future__ import annotations

from collections.abc import Sequence

from myc.corpora.cases import Tree
from myc.corpora.ranking.corpus import Query
from myc.corpora.ranking.scoring import Outcome
from myc.corpora.ranking.scratch import scratch_request
from myc.memory.service import definitions, models


def search_outcomes(tree: Tree, queries: Sequence[Query]) -> dict[str, list[Outcome]]:
    """By system."""
    with scratch_request(tree) as request:
        models.embed(request, code=True)

        def ask(query: Query, lexical: bool) -> Outcome:
            hits = definitions.search(request, query.text, lexical=lexical).results
            return Outcome(query, [f"{hit.symbol.path}::{hit.symbol.qualified_name}" for hit, _ in hits])

        return {system: [ask(query, system == "lexical") for query in queries] for system in ("lexical", "hybrid")}
