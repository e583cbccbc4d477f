"""Read the steps that are known as a history. This needs no parser and no git."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush

from myc.anchors.lineage.records import Position, Step


def onwards(step: Step, *, into_sources: bool) -> tuple[Position, ...]:
    return step.earlier + step.sources if into_sources else step.earlier


def reach(
    starts: Iterable[Position], known: Callable[[Position], Step | None], *, into_sources: bool
) -> tuple[dict[Position, Step], list[Position]]:
    """The steps that these positions lead to, and the positions whose steps are still to be worked out."""
    steps: dict[Position, Step] = {}
    unknown: dict[Position, None] = {}
    pending = list(starts)[::-1]
    while pending:
        position = pending.pop()
        if position in steps or position in unknown:
            continue
        if step := known(position):
            steps[position] = step
            pending += reversed(onwards(step, into_sources=into_sources))
        else:
            unknown[position] = None
    return steps, list(unknown)


def newest_first(steps: Mapping[Position, Step]) -> Iterator[list[tuple[Position, Step]]]:
    """The steps of the working tree, and then those of each commit.

    Clocks may be wrong, so a commit always comes before those that it descends from.
    """
    uncommitted = []
    by_commit: dict[str, list[tuple[Position, Step]]] = defaultdict(list)
    ancestors: dict[str, set[str]] = defaultdict(set)
    for position, step in steps.items():
        if position.is_committed:
            by_commit[position.commit].append((position, step))
            ancestors[position.commit].update(each.commit for each in step.earlier + step.sources if each in steps)
        else:
            uncommitted.append((position, step))
    yield uncommitted
    waiting_for = Counter(ancestor for own in ancestors.values() for ancestor in own)

    def rank(commit: str) -> tuple[int, str]:
        return -max(step.time for _, step in by_commit[commit]), commit

    ready = [rank(commit) for commit in by_commit if not waiting_for[commit]]
    heapify(ready)
    while ready:
        _, commit = heappop(ready)
        yield by_commit[commit]
        for ancestor in ancestors[commit]:
            waiting_for[ancestor] -= 1
            if not waiting_for[ancestor]:
                heappush(ready, rank(ancestor))
