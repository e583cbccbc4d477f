"""Lay out calls as a tree. Each definition is expanded once, so a cycle ends where it closes."""

from collections import defaultdict
from typing import NamedTuple

from myc.indexer.records import Call, Direction, Symbol

# A definition's path and qualified name.
Node = tuple[str | None, str]


class Branch(NamedTuple):
    call: Call
    # The definition at its far end is expanded elsewhere in the tree.
    repeats: bool = False


def as_tree(root: Symbol, calls: list[Call], direction: Direction) -> list[Branch]:
    """The resolved calls depth first, and then the possible ones."""

    def ends(call: Call) -> tuple[Node, Node]:
        caller, callee = (call.path, call.caller), (call.callee_path, call.callee)
        return (callee, caller) if direction == "in" else (caller, callee)

    waiting: dict[tuple[Node, int], list[Call]] = defaultdict(list)
    for call in calls:
        if call.confidence == "resolved":
            waiting[ends(call)[0], call.depth].append(call)
    has_branches = {node for node, _ in waiting} | {(root.path, root.qualified_name)}
    # A walk goes on from a constructor through its class, and from a class through its constructor.
    twins: dict[Node, list[Node]] = defaultdict(list)
    for path, name in sorted(has_branches - {ends(call)[1] for call in calls}, key=str):
        twins[path, name.rpartition(".")[0]].append((path, name))

    def take(node: Node, depth: int) -> list[Call]:
        near = [node, (node[0], node[1].rpartition(".")[0])] if direction == "in" else [node, *twins[node]]
        return [call for candidate in near for call in waiting.pop((candidate, depth), ())]

    tree = []
    while waiting:
        pending = waiting.pop(min(waiting, key=lambda key: key[1]))[::-1]
        while pending:
            call = pending.pop()
            below = take(ends(call)[1], call.depth + 1)
            tree.append(Branch(call, repeats=not below and ends(call)[1] in has_branches))
            pending += reversed(below)
    return tree + [Branch(call) for call in calls if call.confidence != "resolved"]
