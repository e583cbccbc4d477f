"""Work out the steps that are not known yet.

Any old version of a file may crash or hang its parser. To try each one first would double the cost of a walk, so
the walk itself runs in a worker, and only if that dies is it repeated with a trial of every version.
"""

from __future__ import annotations

import time
from collections.abc import Collection
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from myc.anchors.lineage import graph
from myc.anchors.lineage.known_steps import key_of
from myc.anchors.lineage.records import Position, Step
from myc.anchors.lineage.steps import Stepper
from myc.anchors.lineage.uncommitted import first_step
from myc.anchors.lineage.versions import Guard
from myc.grammars.detection import LanguageMap
from myc.indexer.index import Index
from myc.indexer.parse_guard import ParseGuard
from myc.workspace.processes import cpu_limit, forked_map
from myc.workspace.root import Workspace
from myc.workspace.text import load_decoder

# A step that takes a worker longer than this is taken for a parser that hangs.
_SECONDS_PER_STEP = 60


class Stretch(NamedTuple):
    """A part of a walk. It ends at steps that are known, or when its time is up."""

    starts: list[Position]
    # The keys of the steps that are known.
    known: Collection[str]
    seconds: float
    into_sources: bool


def walk(index: Index, stretch: Stretch) -> dict[Position, Step]:
    workspace, languages = index.workspace, index.languages()
    load_decoder()
    [steps] = forked_map(lambda each: _walk(workspace, languages, each), [stretch], lambda _: None)
    return _walk(workspace, languages, stretch, ParseGuard(index).unparsable) if steps is None else steps


def _walk(
    workspace: Workspace, languages: LanguageMap, stretch: Stretch, guard: Guard | None = None
) -> dict[Position, Step]:
    """The newest steps come first, since they matter most. There is always one, so that every stretch gets further."""
    deadline = time.monotonic() + stretch.seconds
    steps: dict[Position, Step] = {}
    order = count()
    pending = [(float("-inf"), next(order), position) for position in stretch.starts]
    with Stepper(workspace, languages, guard) as stepper:
        while pending and not (steps and time.monotonic() > deadline):
            _, _, position = heappop(pending)
            if position in steps:
                continue
            with cpu_limit(_SECONDS_PER_STEP):
                step = (
                    stepper.step(position) if position.is_committed else first_step(workspace.root, stepper, position)
                )
            steps[position] = step
            for earlier in graph.onwards(step, into_sources=stretch.into_sources):
                if key_of(earlier) not in stretch.known:
                    heappush(pending, (-step.time, next(order), earlier))
    return steps
