"""Search a copy of some code for its functions, with and without the model."""

from __future__ import annotations

from collections.abc import Sequence

from myc.corpora.cases import Tree
from myc.corpora.ranking.corpus import Query
from myc.corpora.ranking.scoring import DEPTH, Outcome
from myc.corpora.ranking.scratch import scratch_checkout
from myc.memory import code, semantics


def search_outcomes(tree: Tree, queries: Sequence[Query]) -> dict[str, list[Outcome]]:
    """By system."""
    with scratch_checkout(tree) as checkout:
        semantics.embed_pending(checkout, code=True)

        def ask(query: Query, lexical: bool) -> Outcome:
            hits = code.search(checkout, query.text, DEPTH, lexical=lexical).hits
            return Outcome(query, [f"{hit.symbol.path}::{hit.symbol.qualified_name}" for hit in hits])

        return {system: [ask(query, system == "lexical") for query in queries] for system in ("lexical", "hybrid")}
