"""Choose what an agent should know at the start."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial

from myc.indexer.listing import stamp_of
from myc.memory.facts import has_facts
from myc.memory.ranking import prime as ranking
from myc.memory.ranking.prime import DEFAULT_BUDGET, Primed, Work
from myc.memory.service.request import Request, use_case
from myc.memory.tasks import claims
from myc.workspace import derived, git


@use_case
def prime(
    request: Request, budget: int | None = None, working_on: Collection[str] = (), *, with_pins: bool = True
) -> Primed:
    """The most important notes within a budget of bytes. `working_on` adds to the uncommitted files."""
    budget = DEFAULT_BUDGET if budget is None else budget
    ranking.check_budget(budget)
    current = request.current
    places = current.statuses.current_for(None)
    current.warn_of_nested_projects()
    work = Work([*working_on, *_uncommitted_files(request)], claims.held_here(current.log, request.session))
    pinned = partial(pinned_facts, request) if with_pins else lambda _: ""
    primed = ranking.prime(current.notes, places, work, pinned, budget)
    # Without the pins it is for an agent in the middle of its work, who needs no orientation.
    if not with_pins or current.notes.count() or any(primed.hidden) or primed.on_other_branches:
        return primed
    from myc.memory.service.orienting import orientation

    return primed._replace(orientation=orientation(request, budget - len(primed.text.encode(errors="replace"))))


def pinned_facts(request: Request, budget: int) -> str:
    if not has_facts(request.workspace, request.current.log):
        return ""
    from myc.memory.facts import briefing

    return briefing.pinned(request.current.facts, budget)


def recent_facts(request: Request, budget: int) -> str:
    if not has_facts(request.workspace, request.current.log):
        return ""
    from myc.memory.facts import briefing

    return briefing.recent(request.current.facts, budget)


def _uncommitted_files(request: Request) -> list[str]:
    """Git is slow to list them, so its answer is kept until the index or git's own state changes."""
    workspace = request.workspace
    if workspace.git_dir is None or not request.current.view.has_anchors():
        return []
    sources = {
        **request.current.index.as_left().moment()._asdict(),
        "head": workspace.head(),
        "staged": stamp_of(f"{workspace.git_dir}/index"),
    }
    ask_git = partial(git.uncommitted_files, workspace.root)
    return list(derived.remembered(request.stores.quick_parts, "uncommitted files", sources, ask_git))
