"""Open the history that the docs are checked against, and answer small questions from its latest commits."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from myc.indexer import sources
from myc.memory.docs.pages import is_checked
from myc.memory.docs.progress import Progress, unreported
from myc.memory.docs.records import Mention, Reference
from myc.memory.service.request import Request, use_case
from myc.workspace import derived, git

if TYPE_CHECKING:
    from myc.indexer.index import Index
    from myc.memory.docs.history import History
    from myc.memory.docs.whereabouts import Whereabouts
    from myc.workspace.database import Database

# How many of the latest commits are read.
MOST_COMMITS = 100_000
# How many an answer that only quotes a passage may stop to read, if `docs check` has not read them.
MOST_COMMITS_FOR_A_PASSAGE = 200


@use_case
def outdated_in(request: Request, spans: Iterable[tuple[str, int, int]]) -> list[Reference]:
    """Within some lines of some pages, each given as a path with its first and last line."""
    wanted = sorted({span for span in spans if is_checked(span[0])})
    if not wanted or not request.workspace.head():
        return []
    from myc.memory.docs import checking
    from myc.memory.docs.today import Today

    index, database = request.current.index.current(), docs_database(request)
    today = Today(index, database)
    every = checking.mentions_in(database, today, {page for page, _, _ in wanted})
    pages: dict[str, list[Mention]] = defaultdict(list)
    for page, start, end in wanted:
        pages[page] += [each for each in every[page] if start <= each.line <= end]
    if not any(pages.values()):
        return []
    history = history_of(request, index, None)
    history.catch_up(most=MOST_COMMITS_FOR_A_PASSAGE)
    found = checking.check(today, history, pages)
    is_shallow = bool(request.workspace.history_cut())
    if (history.unread_steps or is_shallow) and checking.has_unknown_names(today, pages):
        if history.unread_steps:
            request.warn(
                f"Passages were checked for outdated code against the last {MOST_COMMITS_FOR_A_PASSAGE} commits only."
                " `myc docs check` reads the rest, once."
            )
        if is_shallow:
            request.warn(
                "This clone is shallow, so passages may name outdated code without saying so."
                " `git fetch --unshallow` brings the rest."
            )
    return found


def whereabouts_of(request: Request, path: str | None, names: tuple[str, ...]) -> Whereabouts | None:
    """What became of a definition, or with no `names` of a file. It reads as little history as a passage does."""
    from myc.memory.docs import whereabouts
    from myc.memory.docs.today import Today

    index = request.current.index.current()
    today, history = Today(index, docs_database(request)), history_of(request, index, None)
    history.catch_up(most=MOST_COMMITS_FOR_A_PASSAGE)
    if names:
        return whereabouts.of_name(today, history, names, path)
    return whereabouts.of_file(today, history, path) if path else None


def history_of(request: Request, index: Index, since: str | None, progress: Progress = unreported) -> History:
    from myc.memory.docs.commit_store import commits_to
    from myc.memory.docs.history import History

    workspace, database = request.workspace, docs_database(request)
    root, head = workspace.root, workspace.head()
    state = {"head": head, "cut": workspace.history_cut()}
    ask = partial(commits_to, root, head, since, MOST_COMMITS)
    commits = ask() if since else derived.remembered(database, "commits to head", state, ask)
    if len(commits) == MOST_COMMITS:
        request.warn(f"Only the last {MOST_COMMITS:,} commits were read.")
    broken = {problem.path for problem in index.problems(skipped=False)}
    pending: dict[str, bytes | None] = {}
    for path in git.uncommitted_files(root):
        try:
            if path in broken:
                # A definition that a syntax error hides is not gone.
                request.warn(f"The uncommitted change to {path} was left out, since the file does not parse.")
            elif not path.startswith(".myc/"):
                pending[path] = sources.read_bytes(root, path)
        except FileNotFoundError:
            pending[path] = None
        except sources.Unreadable:
            continue
    return History(index, database, head, commits, pending, progress)


def docs_database(request: Request) -> Database:
    from myc.memory.docs.memo import database_for

    return database_for(request.stores.docs, request.current.index.as_left().moment().epoch)
