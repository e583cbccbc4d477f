"""Do as a team would: store the corpus's notes in a copy of the code, and ask each system every query."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from myc.corpora.cases import Tree
from myc.corpora.ranking.corpus import CorpusNote, Query
from myc.corpora.ranking.scoring import Outcome
from myc.corpora.ranking.scratch import scratch_request
from myc.memory.notes.writing import Draft
from myc.memory.ranking.recall import Method
from myc.memory.service import models, notes, search
from myc.memory.service.request import Request
from myc.workspace.text import timestamp

# The last is what users get with the model, and `no model` what they get without it.
SYSTEMS = {
    "no model": Method(lexical=True, vector=False, boosts=True, expansion=True),
    "lexical": Method(lexical=True, vector=False, boosts=False, expansion=False),
    "vector": Method(lexical=False, vector=True, boosts=False, expansion=False),
    "hybrid": Method(lexical=True, vector=True, boosts=False, expansion=False),
    "boosts": Method(lexical=True, vector=True, boosts=True, expansion=False),
    "expansion": Method(lexical=True, vector=True, boosts=True, expansion=True),
}


def recall_outcomes(tree: Tree, corpus: Sequence[CorpusNote], queries: Sequence[Query]) -> dict[str, list[Outcome]]:
    """By system."""
    with scratch_request(tree) as request:
        names = store(request, corpus)
        models.embed(request)

        def ask(query: Query, method: Method) -> Outcome:
            results = search.recall(request, query.text, method=method).results
            weak = {names[result.note.id] for result in results if result.weak}
            return Outcome(query, [names[result.note.id] for result in results], weak)

        return {system: [ask(query, method) for query in queries] for system, method in SYSTEMS.items()}


def store(request: Request, corpus: Sequence[CorpusNote]) -> dict[str, str]:
    """Gives the corpus's id for each stored note's id."""
    # In the order of writing, as in real use. The file's order would break ties in favour of the right answers.
    ordered = sorted(corpus, key=lambda note: (-note.age_days, note.id))
    now = datetime.now(UTC)
    stored = notes.remember(request, [_draft(note, now) for note in ordered])
    ids = {note.id: kept.id for note, kept in zip(ordered, stored, strict=True)}
    for note in ordered:
        for other in note.links:
            notes.link(request, ids[note.id], ids[other])
    return {stored_id: name for name, stored_id in ids.items()}


def _draft(note: CorpusNote, now: datetime) -> Draft:
    written = timestamp((now - timedelta(days=note.age_days)).timestamp())
    return Draft(
        note.text, note.anchors, label=note.id, kind=note.kind, tags=note.tags, priority=note.priority, written=written
    )
