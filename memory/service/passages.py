"""What the project's own docs and comments say: about a question, or about some code."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from myc.memory.notes.sources import split_source
from myc.memory.ranking import passages as ranking
from myc.memory.ranking.passages import Choice, Explanation, Passage
from myc.memory.service.passage_marks import marked
from myc.memory.service.request import Request, use_case
from myc.workspace import git
from myc.workspace.search.terms import words
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.indexer.prose.index import Entry, PassageIndex
    from myc.indexer.targets import Target
    from myc.memory.ranking.recall import Result
    from myc.workspace.search.embedding import Embedder

# One question reads new files for this long at most. That is several times what a project of Django's size takes.
READING_SECONDS = 8
MOST_SECTIONS = 8
# Before the sections. The rest of a long definition's comments follow those.
_LEADING_COMMENTS = 4


class Quotes(NamedTuple):
    passages: list[Passage]
    # For the passages, or else for the nearest miss.
    explanations: Sequence[Explanation] = ()


@use_case
def for_question(
    request: Request,
    query: str,
    near: Target | None = None,
    *,
    embedder: Embedder | None = None,
    beside: Sequence[Result] = (),
) -> Quotes:
    """The best few, or none if nothing fits. With no words, those about `near`. A model helps to choose them.

    `beside` has the notes that the same answer gives.
    """
    is_answered = not all(result.weak for result in beside)
    # Embedding passages takes longer than the search of the notes, and is not worth that once a note answers.
    model = None if is_answered else embedder
    if query.strip():
        close = {entry.number for entry in _about(request, near)[0]} if near else set()
        choice = _current(request, lambda passages: ranking.best(passages, query, close, model))
    else:
        choice = Choice(_about(request, near)[0][: ranking.MOST_QUOTED] if near else [], [])
    if query.strip() and not choice.entries:
        _warn_of_skipped(request)
    entries = [entry for entry in choice.entries if not (is_answered and entry.number in choice.weak)]
    entries = entries[: request.paging.limit]
    quoted = marked(request, [_passage(request, each)._replace(weak=each.number in choice.weak) for each in entries])
    notes = [result.note.text for result in beside if not result.weak]
    return Quotes([each for each in quoted if not any(_is_repeated(each, note) for note in notes)], choice.explanations)


def _is_repeated(passage: Passage, note: str) -> bool:
    """Whether the note was made from the passage, which says nothing more today."""
    own, source = split_source(note)
    is_its_source = source.rpartition(":")[0] == passage.path
    return is_its_source and not passage.outdated and " ".join(words(passage.text)) in " ".join(words(own))


@use_case
def about(request: Request, target: Target) -> list[Passage]:
    """The comments in or above the code that give a reason, and the sections that name it or its file."""
    entries, left_out = _about(request, target)
    if left_out:
        request.warn(f"{counted(left_out, 'more section')} of the docs left out. `myc recall` searches them all.")
    return _quoted(request, entries)


@use_case
def read_all(request: Request) -> int:
    """Bring the passages up to date however long it takes, and return their number."""
    request.stores.passages.catch_up(request.progress, thorough=True)
    _warn_of_skipped(request)
    return request.stores.passages.count()


def in_file(request: Request, path: str) -> list[Entry]:
    """All the passages of one file, as it is now."""

    def search(passages: PassageIndex) -> Choice:
        return Choice(passages.entries_in(path), [])

    return _current(request, search, path, matters=path.__eq__, waits=True).entries


def _about(request: Request, target: Target) -> tuple[list[Entry], int]:
    from myc.indexer.prose import subjects

    index = request.current.index.current()
    found = _current(
        request,
        lambda passages: Choice(subjects.about(passages, index, target), []),
        target.path,
        matters=subjects.may_speak_of(index, target),
    ).entries
    comments, sections = ([entry for entry in found if entry.is_comment == wanted] for wanted in (True, False))
    ordered = [*comments[:_LEADING_COMMENTS], *sections[:MOST_SECTIONS], *comments[_LEADING_COMMENTS:]]
    return ordered, len(found) - len(ordered)


def _current(
    request: Request,
    search: Callable[[PassageIndex], Choice],
    *paths: str,
    matters: Callable[[str], bool] | None = None,
    waits: bool = False,
) -> Choice:
    """Search, and look at the files of what was found, so that nothing is quoted which they no longer say."""
    passages = request.stores.passages
    is_busy = not waits and passages.would_wait()
    # A file that was asked about may be new, in a folder that is not watched.
    for thorough in (not passages.knows(paths), True):
        if is_busy:
            request.warn("Another process is reading the docs and comments, so passages may be missing.")
        elif left := passages.catch_up(request.progress, READING_SECONDS, thorough=thorough, matters=matters):
            request.warn(
                f"The docs and comments of {counted(left, 'file')} are not read yet, so passages may be missing."
                " Each question reads more, and `myc index --passages` reads them all."
            )
        with passages.database.snapshot():
            choice = search(passages)
            if passages.are_current({*paths, *(entry.path for entry in choice.entries)}):
                return choice
    if not is_busy:
        request.warn("Passages were left out, because their files are being written to.")
    return choice._replace(entries=[entry for entry in choice.entries if passages.are_current([entry.path])])


def _warn_of_skipped(request: Request) -> None:
    if request.stores.passages.has_trusted:
        request.warn(
            "In a tree this large, docs and comments written in the last five minutes may not be read yet."
            " `myc index --passages` reads them now."
        )
    git_dir = request.workspace.git_dir
    if git_dir and git.may_skip_files(git_dir) and (absent := request.stores.passages.count_absent()):
        request.warn(f"{counted(absent, 'file')} outside the sparse checkout could not be searched for passages.")
    if problems := request.stores.passages.problems():
        others = f" {counted(len(problems) - 1, 'other file')} could not be read either." if problems[1:] else ""
        request.warn(f"{problems[0].path} was not searched for passages: {problems[0].reason}.{others}")


def _quoted(request: Request, entries: list[Entry]) -> list[Passage]:
    return marked(request, [_passage(request, entry) for entry in entries])


def _passage(request: Request, entry: Entry) -> Passage:
    passage = Passage(entry.path, entry.start, entry.end, entry.text, entry.role)
    if not entry.is_comment:
        return passage._replace(headings=entry.headings)
    from myc.indexer.prose import owners

    find = partial(owners.extents_in, request.current.index.as_left, entry.path)
    owner = owners.owner(request.stores.passages.definitions(entry.path, find), entry.start, entry.end)
    return passage._replace(symbol=owner and owner.name)
