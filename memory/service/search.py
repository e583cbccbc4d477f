"""Search the notes, by their words and, if there is a model, by their meaning."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from myc.memory.ranking import semantics
from myc.memory.ranking.semantics import Texts
from myc.memory.service.models import open_vectors
from myc.memory.service.request import Request, use_case
from myc.workspace.errors import InputError
from myc.workspace.search.terms import words
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.ranking.expansion import Near
    from myc.memory.ranking.passages import Explanation, Passage
    from myc.memory.ranking.recall import Method, Result
    from myc.memory.service.passages import Quotes
    from myc.workspace.search.vectors import VectorIndex

Row = TypeVar("Row")

DEFAULT_RESULTS = 10
# An empty file. It is no derived part, since those are made again, and this is to be said once.
_OFFERED = "model-offered"


class Meaning(NamedTuple):
    """How far search by meaning took part."""

    vectors: VectorIndex | None = None
    # Whether it was wanted, and the only obstacle is that the default model has not been fetched.
    lacks_model: bool = False
    # How many texts are not embedded yet.
    unembedded: int = 0


class Found(NamedTuple, Generic[Row]):
    results: list[Row]
    # The offset of the next page, or None if this is the last.
    next_offset: int | None
    # "hybrid" if the model took part, and otherwise "lexical".
    mode: str
    lacks_model: bool
    unembedded: int
    # What the project's docs and comments say to the question.
    passages: Sequence[Passage] = ()
    # Whether this is the one answer that says how to get the model.
    offers_model: bool = False
    passage_explanations: Sequence[Explanation] = ()


@use_case
def recall(
    request: Request,
    query: str,
    *,
    near: str | None = None,
    kind: str | None = None,
    tags: Sequence[str] = (),
    lexical: bool = False,
    method: Method | None = None,
) -> Found[Result]:
    """The notes that answer a question, best first. `method` lets an evaluation switch parts of the ranking off."""
    return _recall(request, query, near, kind, tags, lexical, method)[0]


@use_case
def answer(
    request: Request,
    query: str,
    *,
    near: str | None = None,
    kind: str | None = None,
    tags: Sequence[str] = (),
    lexical: bool = False,
) -> Found[Result]:
    """`recall` for a reader: with the passages that fit, and with the offer of the model where it would have helped."""
    found, place, meaning = _recall(request, query, near, kind, tags, lexical, None)
    if request.paging.offset:
        return found
    has_texts = request.current.notes.count() > 0
    # Passages have no kind and no tags, so a filter leaves none.
    if not (kind or tags):
        quotes = _quotes(request, query, place, meaning, found.results)
        found = found._replace(passages=quotes.passages, passage_explanations=quotes.explanations)
        # The model finds only a passage that shares some word with the question.
        has_texts = has_texts or bool(quotes.explanations)
    is_poor = all(each.weak for each in found.results) and all(each.weak for each in found.passages)
    return offering_model(request, found) if has_texts and is_poor else found


@use_case
def passages(request: Request, query: str, *, near: str | None = None) -> list[Passage]:
    """Those that `answer` quotes where there are no notes."""
    _, place, meaning = _recall(request, query, near, None, (), False, None)
    return _quotes(request, query, place, meaning, ()).passages


def offering_model(request: Request, found: Found[Row]) -> Found[Row]:
    """Call this for an answer that the model might have bettered. Only a checkout's first such answer says so."""
    if not found.lacks_model:
        return found
    try:
        os.close(os.open(request.workspace.local_file(_OFFERED), os.O_CREAT | os.O_EXCL, 0o600))
    except OSError:
        # It was said before, or could not be kept from being said every time.
        return found
    return found._replace(offers_model=True)


def _quotes(request: Request, query: str, place: Near | None, meaning: Meaning, beside: Sequence[Result]) -> Quotes:
    from myc.memory.service.passages import for_question

    embedder = meaning.vectors.embedder if meaning.vectors else None
    return for_question(request, query, place.target if place else None, embedder=embedder, beside=beside)


def _recall(
    request: Request,
    query: str,
    near: str | None,
    kind: str | None,
    tags: Sequence[str],
    lexical: bool,
    method: Method | None,
) -> tuple[Found[Result], Near | None, Meaning]:
    from myc.memory.notes.writing import tag_names
    from myc.memory.ranking.expansion import Expander, Near
    from myc.memory.ranking.recall import Method, Question, Recaller

    if not isinstance(query, str):
        raise InputError("empty_query", f"A query is text, and not {query!r}. Give some words.")
    if not query.strip() and near is None:
        raise InputError("empty_query", "The query is empty. Give some words, or list everything with `myc notes`.")
    current = request.current
    current.statuses.choose_texts()
    current.warn_of_nested_projects()
    method = method or Method(vector=not lexical)
    wants_meaning = method.vector and query.strip()
    meaning = meaning_of(request, semantics.note_texts(current.view), query) if wants_meaning else Meaning()
    place = None if near is None else Near(near, current.targets.span(near))
    question = Question(query, place, kind, tag_names(tags, private=True))
    expander = Expander(current.view, current.index, current.noted_code, request.warn)
    recaller = Recaller(current.notes, current.statuses, expander, meaning.vectors, request.warn)
    rows = wanted_rows(request)
    results, has_more = recaller.recall(question, rows, method)
    return found_page(results, rows.stop if has_more else None, meaning), place, meaning


def wanted_rows(request: Request) -> slice:
    offset, limit, _ = request.paging
    return slice(offset, offset + (limit or DEFAULT_RESULTS))


def found_page(results: list[Row], next_offset: int | None, meaning: Meaning) -> Found[Row]:
    mode = "hybrid" if meaning.vectors else "lexical"
    return Found(results, next_offset, mode, meaning.lacks_model, meaning.unembedded)


def meaning_of(request: Request, texts: Texts, query: str) -> Meaning:
    """Whatever keeps search by meaning from being whole is added to the warnings."""
    lexical_only = "This search is lexical only."
    try:
        vectors = open_vectors(request, texts)
    except InputError as error:
        # The default model's absence is normal. A model that someone chose and that is missing is worth a warning.
        if error.code == "not_fetched":
            # The default model reads English, and would not help with a question in another script.
            return Meaning(lacks_model="".join(words(query)).isascii())
        request.warn(f"{lexical_only} {error}")
        return Meaning()
    if not vectors.embedder.can_read(query):
        request.warn(f"{lexical_only} The model cannot read this query. Other languages need a multilingual `model`.")
        return Meaning()
    if waiting := semantics.embed_a_few(vectors, texts):
        request.warn(f"{counted(waiting, texts.noun)} not yet embedded could be found only by their words.")
    return Meaning(vectors, unembedded=waiting)
