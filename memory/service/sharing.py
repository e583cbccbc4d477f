"""Move notes, tasks and facts in and out of this machine."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from myc.memory.facts import has_facts, is_outside_checkout, tiers
from myc.memory.notes import branches, captures, links
from myc.memory.service.request import Request, use_case
from myc.memory.service.rivalries import rivalries, rivalry_warnings
from myc.memory.sharing import accounts, log_files, publishing, reviewing, withholding
from myc.memory.sharing.reach import FOLDER, files_in
from myc.memory.tasks.claims import lost_claim_warnings

if TYPE_CHECKING:
    from myc.memory.tasks.beads import Imported


class Synced(NamedTuple):
    imported: int
    exported: int
    facts: int
    # The paths of the accounts that were written for reviewers.
    accounts: tuple[str, ...] = ()
    # Whether forges fold the log's JSON in a diff. None if no account was written, and so nobody asked.
    is_log_collapsed: bool | None = None


@use_case
def sync(request: Request, *, collapse_log: bool = False) -> Synced:
    """It changes nothing in git. Committing, pulling and pushing are left to the user."""
    current, workspace = request.current, request.workspace
    survey, log = current.survey, current.log
    survey.catch_up(thorough=True)
    view, working_files = current.view, survey.working().files
    # Under the log's lock, no purge can come between choosing an operation and writing it.
    with log.transaction():
        exported = publishing.mend(log, workspace, working_files)
        allowed = withholding.hold_back(log, workspace, publishing.unpublished(log, survey.reach), request.warn)
        exported += publishing.publish(log, workspace, branches.for_this_branch(view, allowed, request.warn))
        if collapse_log:
            publishing.collapse_in_reviews(workspace)
    publishing.warn_of_git(workspace, request.warn)
    # A hook may have taken these in where nobody saw the warnings, so a sync repeats them.
    for warning in (*lost_claim_warnings(log), *inconsistencies(request, only_uncommitted=True)):
        request.warn(warning)
    written = _write_accounts(request)
    current.warn_of_nested_projects(thorough=True)
    is_collapsed = publishing.is_collapsed(workspace) if written or collapse_log else None
    return Synced(survey.taken_in, exported, _publish_facts(request), written, is_collapsed)


def _write_accounts(request: Request) -> tuple[str, ...]:
    """Also for a file that an interrupted sync, or one by myc 0.1.0, has left without."""
    current, workspace = request.current, request.workspace
    log, survey = current.log, current.survey
    names = log_files.on_disk(workspace)
    if not (due := accounts.due(workspace, names, request.warn)):
        return ()
    # What only the default branch has may be quoted too, since it is where this branch will be merged.
    files = set(files_in(survey.reach.here)) | log_files.originals(log, due)
    anchors_of, publisher = partial(captures.anchors_of, current.view), current.writer.name
    with log.transaction():
        # Another sync may have written some while we waited for the lock.
        due = accounts.lacking(workspace, due)
        return tuple(filter(None, (accounts.write(log, workspace, name, publisher, files, anchors_of) for name in due)))


def inconsistencies(request: Request, *, only_uncommitted: bool = False) -> list[str]:
    """What merges and edits of the log have left for a person to settle. Checking all accounts reads the whole log."""
    current = request.current
    found = [*links.ring_warnings(current.view), *rivalry_warnings(rivalries(request))]
    if twins := log_files.items_with_twins(current.log, files_in(current.survey.reach.here)):
        found.append(
            f"Different lines of the log have one id, on {', '.join(twins)}. Both were kept, and `myc show ID` lists"
            f" their texts. `git log -p {FOLDER}` shows who changed a line."
        )
    names = accounts.uncommitted(request.workspace) if only_uncommitted else accounts.on_disk(request.workspace)
    files = files_in(current.survey.reach.here)
    return [*found, *reviewing.faults_on_disk(current.log, request.workspace, names, files)]


@use_case
def import_beads(request: Request, export: str, *, dry_run: bool = False, not_secret: bool = False) -> Imported:
    from myc.memory.tasks.beads import import_beads

    current = request.current
    return import_beads(current.log, current.view.history, export, dry_run=dry_run, not_secret=not_secret)


@use_case
def _publish_facts(request: Request) -> int:
    if not has_facts(request.workspace, request.current.log):
        return 0
    if is_outside_checkout(request.workspace):
        request.warn("Facts are not published from a sparse checkout that leaves out .myc/facts.")
        return 0
    return tiers.publish(request.current.facts, request.warn)
