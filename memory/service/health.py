"""The state of a checkout at a glance, and a search for what is wrong with it."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from myc.anchors.records import WEIGHTS, Status
from myc.indexer.records import IndexSummary
from myc.memory.notes import reading
from myc.memory.service.code import outside_checkout
from myc.memory.service.request import Request, use_case
from myc.memory.storage.journal import journal_of
from myc.memory.storage.repair import consequence, damage_by_file
from myc.workspace import state
from myc.workspace.database import DAMAGE, damage_in, discard
from myc.workspace.errors import StorageError
from myc.workspace.root import LOCAL_FOLDER
from myc.workspace.text import ASSUMED_ENCODING, counted

_SKIPPED_REMEDY = "If it should be skipped, list it in .mycignore. If not, mend it, or try `myc index --full`."
_PARTIAL_REMEDY = "Mend its syntax or encoding. If they are sound, only the part that myc cannot follow is missing."


class Overview(NamedTuple):
    code: IndexSummary
    notes: int
    private_notes: int
    anchors: dict[Status, int]
    suspect_notes: int
    suspect_tasks: int


class Finding(NamedTuple):
    subject: str
    level: Literal["ok", "warning", "fault"]
    detail: str
    remedy: str | None = None


@use_case
def overview(request: Request) -> Overview:
    current = request.current
    summary = current.index.current().summary(0)
    if gap := outside_checkout(request, only_code=False):
        request.warn(f"Not indexed: {gap}.")
    anchors = current.statuses.current().all()
    statuses = Counter(anchor.status for anchor in anchors)
    suspects = {anchor.note for anchor in anchors if anchor.suspect}
    notes = reading.with_ids(current.view, suspects)
    current.warn_of_nested_projects()
    return Overview(
        summary,
        *reading.count_live(current.view),
        anchors={status: statuses[status] for status in WEIGHTS},
        suspect_notes=sum(note.live for note in notes),
        suspect_tasks=len(suspects) - len(notes),
    )


@use_case
def examine(request: Request) -> list[Finding]:
    """Damaged evidence and derived state start afresh on the way. What people wrote is only read."""
    findings = list(_findings(request))
    # Whatever was said on the way is a finding too, so that the count is true.
    told = [finding.detail for finding in findings if finding.level != "ok"]
    raised = [warning for warning in request.warnings if not any(detail in warning for detail in told)]
    request.warnings.clear()
    return [*findings, *(Finding("checkout", "warning", warning) for warning in raised)]


def _findings(request: Request) -> Iterator[Finding]:
    yield from _store(request)
    for path, damage in damage_by_file(request.workspace).items():
        discard(path)
        yield Finding(os.path.basename(path), "warning", f"was damaged ({damage}), and {consequence(path)}")
    yield from _grammars()
    try:
        index = request.current.index.current()
    except StorageError as error:
        yield Finding("index", "fault", error.message)
        return
    summary = index.summary(0)
    yield Finding("index", "ok", f"{counted(summary.files, 'file')}, {counted(summary.symbols, 'symbol')}")
    if gap := outside_checkout(request, only_code=False):
        yield Finding("index", "warning", f"not indexed: {gap}")
    for path, reason in summary.skipped:
        yield Finding(path, "warning", f"skipped: {reason}", _SKIPPED_REMEDY)
    for path, reason in summary.partly_parsed:
        yield Finding(path, "warning", f"partly parsed: {reason}", _PARTIAL_REMEDY)
    for path in index.with_assumed_encoding():
        yield Finding(path, "warning", ASSUMED_ENCODING, "If it has another encoding, save it as UTF-8.")


def _store(request: Request) -> Iterator[Finding]:
    journal = journal_of(request.workspace)
    copy = journal.path if journal and journal.stamp().size else None
    for path in state.written_files(request.workspace):
        if damage := damage_in(path):
            way_back = (
                f"the notes come back from {copy}" if copy else "try `sqlite3 FILE .recover`, as there is no copy"
            )
            yield Finding("store", "fault", f"{path} is damaged: {damage}", f"Move it aside, and {way_back}.")
            return
    try:
        store = request.current.log
    except (StorageError, *DAMAGE) as error:
        yield Finding("store", "fault", str(error))
        return
    yield Finding("store", "ok", f"{counted(store.position()[1], 'operation')} in {store.database.path}")
    if store.is_spool:
        remedy = "Run any myc command outside the sandbox before removing this worktree."
        yield Finding("store", "warning", "the main checkout is read-only, so new notes wait here", remedy)
    elif journal is None:
        yield Finding("recovery copy", "warning", "none outside git", f"Include {LOCAL_FOLDER} in your backups.")
    elif not journal.is_writable():
        remedy = "Run any myc command where it can be written, and until then use `git clean -e .myc`."
        yield Finding("recovery copy", "warning", "git's folder is read-only", remedy)
    else:
        store.synchronize_journal(thorough=True)
        if os.path.exists(journal.salvage_path):
            remedy = "Store again any note that you find there and miss, and then delete the file."
            yield Finding("recovery copy", "warning", f"its damaged lines are in {journal.salvage_path}", remedy)
        else:
            yield Finding("recovery copy", "ok", journal.path)
    yield from _shared_log(request)


def _shared_log(request: Request) -> Iterator[Finding]:
    from myc.memory.service.sharing import inconsistencies
    from myc.memory.sharing import nested

    try:
        request.current.survey.catch_up(thorough=True)
    except StorageError as error:
        yield Finding("shared log", "fault", error.message)
    for inconsistency in inconsistencies(request):
        # A text that is quoted may have full stops of its own.
        detail, _, remedy = inconsistency.rpartition(". ") if '"' in inconsistency else inconsistency.partition(". ")
        yield Finding("shared log", "warning", detail, remedy)
    for folder in nested.nested_folders(request.workspace, request.stores.notes, thorough=True):
        yield Finding(folder, "warning", nested.NOT_READ, nested.remedy(folder))


def _grammars() -> Iterator[Finding]:
    from myc.grammars import languages, parsing

    sound = 0
    for language in languages().values():
        try:
            parsing.compiled(language, ("definitions", "references", "shape"))
            sound += 1
        except (ImportError, LookupError, ValueError, OSError) as error:
            yield Finding(f"grammar {language.name}", "fault", str(error), "Install myc again, in a new environment.")
    yield Finding("grammars", "ok", f"{counted(sound, 'language')} load")
