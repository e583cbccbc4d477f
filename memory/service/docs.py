"""Check the docs against the code."""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from myc.indexer import sources
from myc.indexer.prose.paths import format_of, is_prose
from myc.memory.docs.pages import is_checked, why_left_alone
from myc.memory.docs.progress import Progress, unreported
from myc.memory.docs.records import Reference
from myc.memory.service.docs_history import MOST_COMMITS_FOR_A_PASSAGE, docs_database, history_of
from myc.memory.service.request import Request, use_case
from myc.workspace import derived
from myc.workspace.errors import InputError
from myc.workspace.text import counted

if TYPE_CHECKING:
    from myc.anchors.symbol_diff import SymbolDiff
    from myc.indexer.index import Index
    from myc.memory.docs.history import History
    from myc.memory.docs.today import Today

_MOST_NAMED = 5


class DocsCheck(NamedTuple):
    # Those that are outdated, and were not rewritten.
    references: list[Reference]
    # How many pages were checked.
    pages: int
    fixed: Sequence[Reference] = ()
    # Of all the outdated references, not only those that the paging let through: how many there are, how many follow
    # these, and how many `--fix` would rewrite.
    total: int = 0
    following: int = 0
    fixable: int = 0
    # How many pages were not checked because they are not about today's code.
    left_alone: int = 0


def check(
    request: Request,
    paths: Sequence[str] = (),
    *,
    since: str | None = None,
    fix: bool = False,
    progress: Progress = unreported,
) -> DocsCheck:
    """`paths` are pages or folders. With `since`, only what the change since that revision has outdated."""
    found, texts = _outdated(request, paths, since, progress, keeps_texts=fix)
    fixed = _fix(request, found.references, texts) if fix else []
    left = [each for each in found.references if each not in fixed]
    rows, total, following = request.paging.page(left)
    fixable = 0 if fix else sum(bool(each.replacement) for each in left)
    return found._replace(references=rows, fixed=fixed, total=total, following=following, fixable=fixable)


@use_case
def _outdated(
    request: Request, paths: Sequence[str], revision: str | None, progress: Progress, *, keeps_texts: bool
) -> tuple[DocsCheck, dict[str, str]]:
    from myc.memory.docs.today import Today
    from myc.memory.impact import base_commit

    workspace = request.workspace
    since = None if revision is None else base_commit(workspace, request.cwd, revision, request.warn)
    index = request.current.index.current()
    today = Today(index, docs_database(request))
    pages = _chosen(request, today, paths)
    if not workspace.head():
        lack = "this repository has no commits" if workspace.git_dir else "this folder is not in git"
        request.warn(f"Nothing was checked: only history shows what the docs once pointed at, and {lack}.")
        return DocsCheck([], 0), {}
    if not since and workspace.history_cut():
        request.warn(
            "This clone is shallow, so references that were outdated before its first commit cannot be known."
            " `git fetch --unshallow` brings the rest."
        )
    # Read before the check, so that a page which is edited during it is not rewritten.
    texts = {page: today.text(page) for page in pages} if keeps_texts else {}

    def work() -> tuple[list[Reference], list[str]]:
        from myc.memory.docs import checking
        from myc.memory.docs.authorship import added_since
        from myc.memory.service.passage_marks import Verdicts

        verdicts, warned = Verdicts(request, pages), len(request.warnings)
        history = history_of(request, index, since, progress)
        history.catch_up()
        readable, warnings = _readable(today, pages, named=bool(paths))
        mentions = checking.mentions_in(docs_database(request), today, readable, progress)
        found = checking.check(today, history, mentions, since)
        if since and (added := added_since(today, history, mentions, since)):
            # A new line may name what went before that commit, as when a branch is behind.
            earlier = history_of(request, index, None)
            earlier.catch_up(most=MOST_COMMITS_FOR_A_PASSAGE)
            more = {(each.path, each.line, each.column): each for each in checking.check(today, earlier, added) + found}
            found = [more[place] for place in sorted(more)]
        gaps = _gaps(today, history)
        if not (since or gaps or request.warnings[warned:] or workspace.history_cut()):
            # An answer that quotes one of these pages then needs no check of its own.
            whole = set(filter(is_checked, readable))
            verdicts.keep(whole, [each for each in found if each.path in whole], [])
        return found, warnings + gaps

    left_alone = 0 if paths else sum(map(is_prose, today.listed)) - len(pages)
    found = _remembered(request, index, ["check", since, pages], work)
    return DocsCheck(found, len(pages), left_alone=left_alone), texts


def outdated_by(request: Request, index: Index, differences: SymbolDiff, base: str | None) -> list[Reference]:
    """What a change outdates, taken as one step. Only the pages that have a word which it took away are read."""
    if base is None:
        return []
    from myc.memory.docs.history import History
    from myc.memory.docs.today import Today
    from myc.memory.docs.touched_pages import touched_pages

    today = Today(index, docs_database(request), differences.texts_not_on_disk)
    touched = differences.touched().difference(differences.unreadable, differences.uncompared)
    pending = {path: today.data(path) if path in today.listed else None for path in touched}
    for path in _unparsed(differences):
        pending.pop(path, None)
    history = History(index, docs_database(request), base, [], pending)
    pages = touched_pages(today, history, differences.files, filter(is_checked, today.listed))
    if not pages:
        return []
    from myc.memory.docs import checking

    found = checking.check(today, history, checking.mentions_in(docs_database(request), today, pages), base)
    for warning in _gaps(today, history):
        request.warn(warning)
    return found


def _unparsed(differences: SymbolDiff) -> list[str]:
    """A definition that a syntax error hides is not gone."""
    return [path for path, each in differences.files.items() if len(each.new.broken) > len(each.old.broken)]


def _chosen(request: Request, today: Today, paths: Sequence[str]) -> list[str]:
    if not paths:
        return sorted(filter(is_checked, today.listed))
    pages: set[str] = set()
    for written in paths:
        if not isinstance(written, (str, os.PathLike)):
            raise InputError("usage", f"{written!r} is not a path. Give each page or folder by itself.")
        path = request.workspace.relative(written, request.cwd)
        absolute = request.workspace.absolute(path)
        if os.path.isdir(absolute):
            inside = (page for page in today.listed if path == "." or page.startswith(f"{path}/"))
            found = set(filter(is_checked, inside))
            if not found:
                request.warn(f"{written} holds no page to check.")
            pages |= found
        elif not os.path.exists(absolute):
            raise InputError("not_found", f"There is no file or folder {written}. Name a page, or a folder of them.")
        elif format_of(path) is None:
            request.warn(f"{written} was not checked: it is not Markdown, reStructuredText, AsciiDoc or plain text.")
        elif why := why_left_alone(path) if is_prose(path) else "it is not the project's own prose":
            request.warn(f"{written} was not checked: {why}.")
        elif path not in today.listed:
            request.warn(f"{written} was not checked: it is ignored.")
        else:
            pages.add(path)
    return sorted(pages)


def _readable(today: Today, pages: Collection[str], *, named: bool) -> tuple[list[str], list[str]]:
    """The pages that can be read as text, and warnings about the others."""
    from myc.workspace.text import NOT_TEXT

    readable, refused = [], defaultdict(list)
    for page in pages:
        try:
            start = sources.read_bytes(today.root, page, 8_000)
            if b"\0" in start and not today.text(page):
                raise sources.Unreadable(NOT_TEXT)
            readable.append(page)
        except FileNotFoundError:
            continue
        except sources.Unreadable as refusal:
            # What a link leads to is checked under its own name.
            if str(refusal) != "a symbolic link":
                refused[str(refusal)].append(page)
    if outside := sorted(filter(is_checked, today.outside)) if not named else []:
        refused["outside the sparse checkout"] = outside
    return readable, [f"Not checked: {_some(paths)} ({reason})." for reason, paths in refused.items()]


def _gaps(today: Today, history: History) -> list[str]:
    gaps = []
    if history.unread_steps or history.unread_versions or today.unseen:
        what = counted(history.unread_steps, "commit") if history.unread_steps else "some files"
        gaps.append(
            f"This clone lacks the contents of {what}, or has them only through a git filter, so outdated references"
            " may be missing. myc never fetches. In a partial clone, `git fetch --refetch --no-filter` brings them."
        )
    if history.unfollowed:
        gaps.append(f"{counted(history.unfollowed, 'reference')} took too long to follow, and may have only moved.")
    if history.undated_links:
        links = counted(history.undated_links, "line link")
        gaps.append(f"This clone is shallow, so {links} had to be taken as right in its first commit.")
    return gaps


def _fix(request: Request, references: list[Reference], texts: dict[str, str]) -> list[Reference]:
    from myc.memory.docs.fixing import NotRewritten, loose_end, rewrite

    by_page = defaultdict(list)
    for reference in references:
        if reference.replacement:
            by_page[reference.path].append(reference)
    fixed = []
    for page, certain in by_page.items():
        try:
            done = rewrite(request.workspace.root, page, texts[page], certain)
        except NotRewritten as reason:
            request.warn(f"{page} was not rewritten: {reason}.")
            continue
        fixed += done
        for each in done:
            if left := loose_end(texts[page], each):
                request.warn(f"{page}:{each.line} was rewritten, but {left}.")
        for each in (each for each in certain if each not in done):
            request.warn(
                f"{page}:{each.line} was not rewritten: {each.replacement} does not fit its layout or encoding."
            )
    return fixed


def _remembered(
    request: Request, index: Index, question: list[object], work: Callable[[], tuple[list[Reference], list[str]]]
) -> list[Reference]:
    """An answer is kept until a file, HEAD or git's settings change. One with gaps is worked out again each time."""
    from myc.indexer.listing import stamp_of

    workspace, database = request.workspace, docs_database(request)
    settings = [stamp_of(f"{workspace.common_git_dir}/config"), stamp_of(f"{workspace.git_dir}/HEAD")]
    state = {"index": list(index.moment()), "head": workspace.head(), "cut": workspace.history_cut(), "git": settings}
    key = json.dumps(question)
    with database.snapshot():
        is_current = derived.is_current(database, "verdicts", state)
        stored = is_current and database.value("SELECT answer FROM verdicts WHERE question = ?", key)
    if stored:
        rows, warnings = json.loads(stored)
        found = list(map(Reference.from_stored, rows))
    else:
        earlier = len(request.warnings)
        found, warnings = work()
        warnings = request.warnings[earlier:] + warnings
        if not warnings:
            with database.transaction(durable=False):
                if not derived.is_current(database, "verdicts", state):
                    database.run("DELETE FROM verdicts")
                    derived.record(database, "verdicts", state)
                database.run("INSERT OR REPLACE INTO verdicts VALUES (?, ?)", key, json.dumps([found, warnings]))
    for warning in warnings:
        request.warn(warning)
    return found


def _some(paths: Sequence[str]) -> str:
    others = f" and {counted(len(paths) - _MOST_NAMED, 'other page')}" if paths[_MOST_NAMED:] else ""
    return ", ".join(paths[:_MOST_NAMED]) + others
