"""Move notes, tasks and facts in and out of this machine."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from myc.memory.facts import has_facts, tiers
from myc.memory.service.request import Request, use_case
from myc.memory.sharing import log_files

if TYPE_CHECKING:
    from myc.memory.tasks.beads import Imported


class Synced(NamedTuple):
    imported: int
    exported: int
    facts: int


@use_case
def sync(request: Request) -> Synced:
    """It changes nothing in git. Committing, pulling and pushing are left to the user."""
    current, workspace = request.current, request.workspace
    log = current.log
    imported = current.taken_in + log_files.take_in(log, workspace, request.warn, thorough=True)
    exported = log_files.publish(log, workspace, request.warn)
    return Synced(imported, exported, _publish_facts(request))


@use_case
def import_beads(request: Request, export: str, *, dry_run: bool = False) -> Imported:
    from myc.memory.tasks.beads import import_beads

    return import_beads(request.current.log, export, dry_run=dry_run)


@use_case
def _publish_facts(request: Request) -> int:
    if not has_facts(request.workspace, request.current.log):
        return 0
    return tiers.publish(request.current.facts, request.warn)
