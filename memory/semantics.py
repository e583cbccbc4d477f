"""Semantic search's bookkeeping: whether there is a model, and what still has to be embedded.

The queue is not a table. It is whatever has a higher mark than the vectors have reached, so a write
does no extra work and nothing can be forgotten.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, NamedTuple

from myc.memory.storage import tables
from myc.workspace.errors import InputError
from myc.workspace.search.models import FOLDER_CONTENTS, chosen_model
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.memory.checkout import Checkout
    from myc.workspace.search.vectors import VectorIndex

# A query embeds this many waiting texts itself. More would be felt, and are left to the background.
EMBEDDED_BY_A_QUERY = 48
_BATCH = 256

LEXICAL_ONLY = "This search is lexical only."


class Source(NamedTuple):
    """Texts to keep embedded."""

    noun: str
    # Changes when nothing of the old texts may be kept.
    owner: str
    # Changes when the same texts may have other numbers.
    numbering: int
    path: Callable[[str], str]
    # Up to so many texts past a mark, each as its mark, number and text, in the order of their marks.
    after: Callable[[int, int], list[tuple[int, int, str]]]
    count_after: Callable[[int], int]


def note_source(checkout: Checkout) -> Source:
    log, workspace = checkout.log, checkout.workspace
    return Source(
        "note",
        log.position()[0],
        tables.VERSION,
        workspace.local_file if log.is_spool else workspace.shared_file,
        lambda mark, most: log.database.rows(
            "SELECT revision, number, text FROM notes WHERE live AND revision > ? ORDER BY revision LIMIT ?", mark, most
        ),
        lambda mark: log.database.value("SELECT count(*) FROM notes WHERE live AND revision > ?", mark),
    )


def code_source(checkout: Checkout) -> Source:
    words = checkout.current_words()
    return Source(
        "definition", words.identity(), 0, checkout.workspace.local_file, words.gists_after, words.count_after
    )


def similarities(checkout: Checkout, source: Source, query: str, also: Collection[int]) -> dict[int, float] | None:
    vectors = vectors_for(checkout, source, query)
    return vectors.cosines(vectors.probe(query), also) if vectors else None


def vectors_for(checkout: Checkout, source: Source, query: str) -> VectorIndex | None:
    """None where there is no model to use. Whatever keeps the answer from being whole is added to the warnings."""
    try:
        vectors = _open(checkout, source)
    except InputError as error:
        if error.code != "not_fetched":
            checkout.warn(f"{LEXICAL_ONLY} {error}")
        return None
    if not vectors.embedder.can_read(query):
        checkout.warn(f"{LEXICAL_ONLY} The model cannot read this query. Other languages need a multilingual `model`.")
        return None
    _embed(vectors, source, EMBEDDED_BY_A_QUERY)
    if waiting := source.count_after(vectors.mark):
        checkout.warn(f"{counted(waiting, source.noun)} not yet embedded could be found only by their words.")
        checkout.unembedded.add(source.noun)
    return vectors


def embed_pending(checkout: Checkout, *, code: bool = False, progress: Callable[[int, int], None] | None = None) -> int:
    """Embed all the notes that wait, or with `code` all the definitions. Return how many that was."""
    source = code_source(checkout) if code else note_source(checkout)
    vectors = _open(checkout, source)
    total, done = source.count_after(vectors.mark), 0
    while embedded := _embed(vectors, source, _BATCH):
        done += embedded
        if progress:
            progress(min(done, total), total)
    # Read first, so that what another process embeds meanwhile is not taken for dead.
    stored = vectors.numbers()
    live = (
        checkout.words.numbers()
        if code
        else {n for (n,) in checkout.log.database.stream("SELECT number FROM notes WHERE live")}
    )
    vectors.remove(stored - live)
    return done


def _embed(vectors: VectorIndex, source: Source, most: int) -> int:
    waiting = source.after(vectors.mark, most)
    if waiting:
        vectors.put([(number, text) for _, number, text in waiting], mark=waiting[-1][0])
    return len(waiting)


def _open(checkout: Checkout, source: Source) -> VectorIndex:
    model = chosen_model(checkout.workspace.root)
    if model.weights is None:
        # A model that someone chose and that is missing is worth a warning. The default's absence is normal.
        code = "not_fetched" if model.is_default else "no_model"
        advice = f"It needs {FOLDER_CONTENTS}." if model.is_local else "`myc models fetch` gets it."
        raise InputError(code, f"The model {model.name} is not here. {advice}")
    from myc.workspace.search.embedding import BrokenModel, embedder
    from myc.workspace.search.vectors import VectorIndex

    key = f"vectors-{source.noun}s-{model.identity}.db"
    opened_for = (key, source.owner, source.numbering)
    if (known := checkout.vectors.get(source.noun)) and known[0] == opened_for:
        return known[1]
    try:
        vectors = VectorIndex(source.path(key), embedder(model, model.identity), source.owner, source.numbering)
    except BrokenModel as error:
        advice = "Check its files." if model.is_local else f"Delete {model.folder} and run `myc models fetch`."
        raise InputError("broken_model", f"The model {model.name} does not load: {error} {advice}") from error
    if known:
        known[1].close()
    checkout.vectors[source.noun] = (opened_for, vectors)
    return vectors
