"""Search the notes, by their words and, if there is a model, by their meaning."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from myc.memory.ranking import semantics
from myc.memory.ranking.semantics import Texts
from myc.memory.service.models import open_vectors
from myc.memory.service.request import Request, use_case
from myc.workspace.errors import InputError
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.ranking.recall import Method, Result
    from myc.workspace.search.vectors import VectorIndex

Row = TypeVar("Row")

DEFAULT_RESULTS = 10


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
    from myc.memory.notes.writing import tag_names
    from myc.memory.ranking.expansion import Expander, Near
    from myc.memory.ranking.recall import Method, Question, Recaller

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
    return found_page(results, rows.stop if has_more else None, meaning)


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
            return Meaning(lacks_model=True)
        request.warn(f"{lexical_only} {error}")
        return Meaning()
    if not vectors.embedder.can_read(query):
        request.warn(f"{lexical_only} The model cannot read this query. Other languages need a multilingual `model`.")
        return Meaning()
    if waiting := semantics.embed_a_few(vectors, texts):
        request.warn(f"{counted(waiting, texts.noun)} not yet embedded could be found only by their words.")
    return Meaning(vectors, unembedded=waiting)
