"""Build the index, and answer questions about code with the notes that bear on it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from myc.indexer.listing import SHUT_FOLDER
from myc.indexer.records import IndexSummary, Symbol
from myc.memory.service.paging import Page
from myc.memory.service.request import Request, use_case
from myc.workspace.errors import InputError
from myc.workspace.text import ASSUMED_ENCODING, counted

if TYPE_CHECKING:
    from myc.indexer.queries.centrality import CentralFile
    from myc.indexer.queries.grep import GrepLine
    from myc.indexer.queries.skeleton import Signature
    from myc.memory.statuses.noted_code import NotedSymbol

# The ids of the notes that are anchored to a row's code.
NoteIds = list[str]


class Grepped(NamedTuple):
    lines: Page[tuple[GrepLine, NoteIds]]
    # How many files hold the text.
    files: int


@use_case
def init(request: Request) -> str:
    """Create the store, and return the workspace's root."""
    request.current.log.position()
    return request.workspace.root


@use_case
def index(request: Request, *, full: bool = False) -> IndexSummary:
    """Bring the index up to date, as every query does by itself, and say what was skipped."""
    index = request.current.index
    parsed = index.refresh(full=full)
    if assumed := index.current().with_assumed_encoding():
        others = f", like {counted(len(assumed) - 1, 'other file')} that `myc doctor` lists" if len(assumed) > 1 else ""
        request.warn(f"{assumed[0]} is {ASSUMED_ENCODING}{others}. If it has another encoding, save it as UTF-8.")
    if gap := outside_checkout(request, only_code=False):
        request.warn(f"Not indexed: {gap}.")
    return index.current().summary(parsed)


@use_case
def symbols(request: Request, name: str, *, suggest: bool = True) -> Page[NotedSymbol]:
    """`name` may be qualified, and may start with `path::`. With `suggest`, a miss warns of similar names."""
    current = request.current
    found = current.targets.named(name)
    if not found:
        warn_of_gaps(request)
        if suggest and (suggestion := current.targets.suggestion(name)):
            request.warn(suggestion)
    return request.paging.page(found).map(lambda symbol: current.noted_code.on_symbol(symbol))


@use_case
def skeleton(request: Request, file: str) -> Page[tuple[Signature, NoteIds]]:
    from myc.indexer.queries.skeleton import skeleton

    current = request.current
    path = current.targets.file(file)
    index = current.index.current()
    signatures = request.paging.page(skeleton(index, path, prototypes=True))
    for problem in index.problems(skipped=False):
        if problem.path == path:
            request.warn(f"This may be incomplete: {path} has a {problem.reason}.")
    return signatures.map(lambda signature: (signature, current.noted_code.on_symbol(signature.symbol).notes))


@use_case
def central_files(request: Request, under: str | None = None) -> Page[tuple[CentralFile, list[NoteIds]]]:
    """Each file comes with the notes on each of its symbols. `under` chooses the files, but not their ranking."""
    from myc.indexer.queries.centrality import central_files

    current = request.current
    prefix = _subtree(request, under)
    warn_of_gaps(request)
    ranked = central_files(current.index.current(), request.stores.quick_parts)
    files = request.paging.page([file for file in ranked if _is_under(file.path, prefix)])
    return files.map(lambda file: (file, [current.noted_code.on_symbol(each.symbol).notes for each in file.symbols]))


@use_case
def grep(
    request: Request, text: str, under: str | None = None, *, ignore_case: bool = False, regex: bool = False
) -> Grepped:
    from myc.indexer.queries.grep import grep

    if not text or "\n" in text:
        raise InputError("bad_text", "Give some text to look for, within one line.")
    current = request.current
    index, prefix = current.index.current(), _subtree(request, under)
    paths = sorted(path for path in index.paths() if _is_under(path, prefix))
    found, unread = grep(index, paths, text, ignore_case=ignore_case, regex=regex)
    if unread:
        others = f" and {counted(len(unread) - 1, 'other file')}" if len(unread) > 1 else ""
        request.warn(f"Not searched: {unread[0].path} ({unread[0].reason}){others}.")
    if gap := outside_checkout(request, under=prefix, only_code=False):
        request.warn(f"Not searched: {gap}.")
    lines = request.paging.page(found).map(lambda hit: (hit, current.noted_code.on_line(hit.path, hit.line)))
    return Grepped(lines, len({hit.path for hit in found}))


def warn_of_gaps(request: Request, family: str | None = None) -> None:
    """Say that an answer may be incomplete, if source files were skipped. `family` narrows it to related languages."""
    index = request.current.index.current()
    gaps = []
    for path, reason in index.problems(skipped=True) + index.problems(skipped=False):
        language = index.language_of(path)
        # A link leaves no gap, because its target is indexed under its own name.
        is_missing_code = language and family in (None, language.family) and reason != "a symbolic link"
        if is_missing_code or reason == SHUT_FOLDER:
            gaps.append(path)
    if gaps:
        which = f"{gaps[0]} was" if len(gaps) == 1 else f"{counted(len(gaps), 'file')} were"
        request.warn(f"This may be incomplete: {which} skipped or only partly parsed. `myc index` says why.")
    if gap := outside_checkout(request, family):
        request.warn(f"This may be incomplete: {gap}.")


def warn_of_unfollowed(request: Request, symbols: Iterable[Symbol]) -> None:
    """An empty list of uses must not read as unused code, in a language that only has symbols."""
    index = request.current.index.current()
    one_in_each_file = {symbol.path: symbol for symbol in symbols}
    examples = {index.language_of(path): symbol for path, symbol in one_in_each_file.items()}
    for language, symbol in examples.items():
        if language and not language.has_uses:
            request.warn(
                f"Uses are not followed in {language.name}, so none can be listed. Try `myc grep {symbol.name}`."
            )


def outside_checkout(
    request: Request, family: str | None = None, under: str = "", *, only_code: bool = True
) -> str | None:
    """Which files a sparse checkout leaves out, and how to get them. None if it leaves out none of these."""
    sparse = request.current.index.current().sparse_files()
    return sparse.gap([family] if family else None, under, only_code=only_code) if sparse else None


def _subtree(request: Request, written: str | None) -> str:
    """A file or folder as a path from the root. Empty for the whole workspace."""
    path = request.workspace.relative(written, request.cwd) if written else "."
    if not os.path.exists(request.workspace.absolute(path)):
        request.current.targets.refuse_if_outside(written or ".")
        raise InputError("no_such_file", f"There is no file or folder {written}. Paths start at the current folder.")
    if path == ".":
        return ""
    if not any(_is_under(listed, path) for listed in request.current.index.current().paths()):
        request.warn(f"myc reads no file in {written}: it is empty, ignored, or part of another repository.")
    return path


def _is_under(path: str, subtree: str) -> bool:
    return not subtree or f"{path}/".startswith(f"{subtree}/")
