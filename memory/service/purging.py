"""Erase a note or a task, or as much of it as has not left this machine, with everything that was kept for it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from myc.anchors.records import Capture, Place
from myc.memory.notes import captures
from myc.memory.notes.view import NoteView
from myc.memory.purging import choosing, quotes
from myc.memory.purging.blanking import Blanker
from myc.memory.purging.choosing import Choice
from myc.memory.purging.phrases import Sought, is_lone_line, is_telling, phrase, sought
from myc.memory.records import Operation
from myc.memory.service import purged_copies
from myc.memory.service.request import Request, use_case
from myc.memory.service.stores import Stores
from myc.memory.sharing import accounts
from myc.memory.statuses.collecting import erase_code_of
from myc.memory.storage.local_log import LocalLog
from myc.memory.storage.log import operation_from, operations_after
from myc.memory.tasks import graph
from myc.workspace import git, state
from myc.workspace.errors import InputError, StorageError
from myc.workspace.root import LOCAL_FOLDER, STATE_FOLDER, Workspace
from myc.workspace.search.terms import STOP_WORDS, parts
from myc.workspace.text import counted

_BATCH = 5_000
_MOST_NAMED = 10
# Git reads the whole tree once for each line that it looks for.
_MOST_LINES_SOUGHT = 500


class Purged(NamedTuple):
    # The ids of the item, its anchors and its links, and of the candidates that repeat its words.
    items: list[str]
    # The item, if it had been synced and so lost only what was private.
    kept: str | None
    operations: int


@use_case
def purge(request: Request, item_id: str) -> Purged:
    view, log, workspace = request.current.view, request.current.log, request.workspace
    item = graph.full_id(log, item_id) if graph.is_task(log, item_id) else view.full_id("note", item_id)
    choice = choosing.choose(view, item)
    if log.is_spool:
        raise InputError(
            "cannot_purge", "This worktree cannot write to the shared store. Purge from the main checkout."
        )
    checkouts = _checkouts(request)
    history = [operation for operation in choice.erased if operation.item == item]
    said = quotes.said_by(history, _operations(log), partial(_is_ordinary, workspace))
    erased = choice.erased + choosing.operations_around(view, _repeating_candidates(log, item, said, choice))
    choice = choice._replace(erased=list({operation.id: operation for operation in erased}.values()))
    touched = [item, *sorted({operation.item for operation in erased} - {item})]
    staying = {operation.item for operation in choice.kept}
    items = [each for each in touched if each not in staying]
    anchors = sorted({operation.item for operation in choice.of("anchor").erased})
    captured = list(captures.captures_in(choice.of("anchor").erased).values())
    code = _code(checkouts, anchors, captured)
    paths = {capture.place.path for capture in captured}
    present = {checkout: purged_copies.lines_in_files(checkout, paths) for checkout in checkouts}
    own_code = code - _lines_of_other_anchors(view, anchors) if code else code
    words = _without_kept(_sought(workspace, said, captured, own_code, set().union(*present.values())), choice)
    blanker = Blanker(words, touched)

    # The log comes last. If anything before it fails, the item is still there to be purged again.
    blanked = []
    for checkout in checkouts:
        with purged_copies.refusing_on_failure(checkout):
            purged_copies.with_evidence(checkout, partial(_erase_evidence, view, anchors, words, touched))
            if not code <= present[checkout]:
                purged_copies.erase_departed_code(checkout)
            purged_copies.erase_what_is_made_from_notes(checkout, touched, blanker, request.warn)
            blanked += purged_copies.blank_records(checkout, blanker)
    log.erase(items, [operation.id for operation in choice.erased])
    for checkout in checkouts:
        # Another process may have made a packet or a vector from the item in the meantime.
        purged_copies.erase_what_is_made_from_notes(checkout, touched, blanker, request.warn)
    _warn_of_what_is_left(request, checkouts, blanker, said, blanked)
    return Purged(items, item if choice.kept else None, len(choice.erased))


def _repeating_candidates(log: LocalLog, item: str, said: quotes.Said, choice: Choice) -> list[str]:
    words = _without_kept(sought(said.telling, (), (), ()), choice)
    repeating = quotes.holders(_operations(log), Blanker(words, [item]))
    kept_texts = [operation.fields["text"] for operation in choice.of("note").kept if "text" in operation.fields]
    repeating |= quotes.quoting(_operations(log), said.telling) - quotes.quoting(_operations(log), kept_texts)
    return [other for other in repeating - {item} if quotes.is_candidate(log.history(other))]


def _sought(
    workspace: Workspace, said: quotes.Said, captured: list[Capture], code: set[str], present: set[str]
) -> Sought:
    """`present` has the lines that the captured files hold now."""
    words = sought(said.telling, said.common | said.labels, code, _in_no_tracked_file(workspace, code - present))
    names = _departed_names(workspace, {capture.place for capture in captured}, "\n".join(present))
    texts = (f"{capture.before}{capture.text}\n{capture.after}" for capture in captured)
    secrets = {value for text in texts for value in quotes.secrets_in(text)}
    telling = (value for value in secrets if is_telling(value, partial(_is_ordinary, workspace)))
    return words._replace(telling=words.telling.union(map(phrase, (*names, *telling))))


def _without_kept(words: Sought, choice: Choice) -> Sought:
    """A private edit mostly repeats the text that was shared."""
    kept = quotes.all_words(choice.kept)
    return Sought(*(frozenset(each for each in group if not quotes.is_among(each, kept)) for group in words))


def _checkouts(request: Request) -> list[Workspace]:
    workspace = request.workspace
    roots = dict.fromkeys([workspace.root, workspace.home, *workspace.worktrees(every=True)])
    for root in roots:
        if not os.path.isdir(root):
            request.warn(f"The worktree {root} is missing, and was not searched. If it was moved, it may hold a copy.")
    return [workspace._replace(root=root) for root in roots if os.path.isdir(f"{root}/{LOCAL_FOLDER}")]


def _operations(log: LocalLog) -> Iterator[Operation]:
    rows = (row for batch in operations_after(log.database, 0, _BATCH) for row in batch)
    # One from a later version need not have fields of the usual shape.
    return (operation for operation in map(operation_from, rows) if isinstance(operation.fields, dict))


def _captures(log: LocalLog, anchor: str) -> list[Capture]:
    """From all branches."""
    return list(captures.captures_in(log.history(anchor)).values())


def _is_ordinary(workspace: Workspace, text: str) -> bool:
    """Whether everyone uses these words, or the project's tracked files do."""
    return STOP_WORDS.issuperset(phrase(text)) or bool(_grep(workspace, "-liw", [" ".join(text.split())]))


def _in_no_tracked_file(workspace: Workspace, lines: set[str]) -> set[str]:
    asked = sorted((line for line in lines if is_lone_line(line)), key=len)[:_MOST_LINES_SOUGHT]
    found = _grep(workspace, "-h", asked) if asked else ""
    return lines - {line for line in asked if line in found}


def _grep(workspace: Workspace, options: str, texts: list[str]) -> str:
    """Nothing is found outside git."""
    try:
        search = ("grep", options, "-IF", "--no-color", "-f", "-", "--", f":!{STATE_FOLDER}")
        return git.run(workspace.root, *search, stdin="\n".join(texts).encode(errors="replace")).decode(
            errors="replace"
        )
    except StorageError:
        return ""


def _code(checkouts: list[Workspace], anchors: list[str], captured: list[Capture]) -> set[str]:
    """The lines that were captured, and those that they were last seen to have become."""
    texts = {capture.text for capture in captured}

    def add_sightings(stores: Stores) -> None:
        texts.update(map(stores.evidence.text_at, stores.evidence.sightings(anchors).values()))

    for checkout in checkouts if anchors else ():
        with purged_copies.refusing_on_failure(checkout):
            purged_copies.with_evidence(checkout, add_sightings)
    return {line.strip() for text in texts for line in text.split("\n")} - {""}


def _departed_names(workspace: Workspace, places: set[Place], present: str) -> set[str]:
    """myc prints a definition's name beside its notes. A name of one word, such as `update`, tells nothing."""
    names = {place.symbol.rpartition(".")[2] for place in places if place.symbol}
    names = {name for name in names if len(phrase(name)) > 1 or len(parts(name)) > 1}
    return {name for name in names if name not in present and is_telling(name, partial(_is_ordinary, workspace))}


def _lines_of_other_anchors(view: NoteView, anchors: list[str]) -> set[str]:
    others = {source.anchor for source in captures.sources_in_use(view)}.difference(anchors)
    texts = (capture.text for anchor in others for capture in _captures(view.log, anchor))
    return {line.strip() for text in texts for line in text.split("\n")}


def _erase_evidence(view: NoteView, anchors: list[str], words: Sought, items: list[str], stores: Stores) -> None:
    if anchors:
        erase_code_of(anchors, view, stores.evidence)
    # A file that was uncommitted may have held the text itself.
    telling = Blanker(Sought(words.telling, frozenset(), frozenset()), items)
    stores.evidence.redact(partial(purged_copies.blanked_version, telling))


def _warn_of_what_is_left(
    request: Request, checkouts: list[Workspace], blanker: Blanker, said: quotes.Said, blanked: list[str]
) -> None:
    if others := sorted(quotes.holders(_operations(request.current.log), blanker)):
        request.warn(
            f"Some of its words or code are also in {counted(len(others), 'other item')}, which stay:"
            f" {', '.join(others[:_MOST_NAMED])}. `myc show ID` prints one."
        )
    for checkout in checkouts:
        for folder in (LOCAL_FOLDER, f"{STATE_FOLDER}/facts", accounts.FOLDER):
            databases = state.derived_files(checkout.root)
            purged_copies.warn_of_other_files(checkout.absolute(folder), databases, blanker, request.warn)
    if git_dir := request.workspace.common_git_dir:
        purged_copies.warn_of_other_files(f"{git_dir}/myc", [], blanker, request.warn)
    if said.common and any(map(purged_copies.has_episodes, checkouts)):
        request.warn(
            "One of its texts is short or common, so episodes lost it only where myc was given it or printed it."
        )
    if any(path.endswith(".jsonl") for path in blanked):
        request.warn(
            "It was blanked in saved episodes, but the agent's own transcript still has it. If that session is"
            " compacted again, myc saves it again. Start a new session."
        )
    request.warn("Not searched: agents' own transcripts, shell history, and reports written with --output.")
