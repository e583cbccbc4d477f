"""A file's nested scopes, and the names bound in each, while the file is being read."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from myc.grammars.blocks import enclosing_block
from myc.grammars.expressions import Expression
from myc.indexer.file_summary import FILE_END, MODULE, Binding, Bindings, Scope, ScopeKind


class Region(NamedTuple):
    """The bytes that one scope covers."""

    start: int
    end: int
    kind: ScopeKind
    # The definition that opens it, or -1.
    definition: int


# Where a binding is kept, so that it can be replaced: its name's list, its place in that, and the node that made it.
_Slot = tuple[list[Binding], int, Node]


class ScopeTree:
    def __init__(self, regions: list[Region]) -> None:
        self.scopes = [Scope(-1, "module", -1, FILE_END, {})]
        self.of_definition: dict[int, int] = {}
        # The innermost function or class that starts at each byte.
        self.starting_at: dict[int, int] = {}
        # The positions at which the innermost scope changes, and the scope that holds from each of them on.
        self._boundaries = [0]
        self._scope_after_boundary = [MODULE]
        self._slots: list[_Slot] = []
        self._slots_in_source_order: list[_Slot] = []
        current = MODULE
        for start, end, kind, definition in sorted(regions, key=lambda region: (region.start, -region.end)):
            current = self._close_scopes(current, start)
            if kind == "block" and self.scopes[current].kind == "class" and self.scopes[current].end == end:
                continue  # This block is a namespace's body, so the names in it are the namespace's members.
            self.scopes.append(Scope(current, kind, definition, end, {}))
            current = len(self.scopes) - 1
            if definition >= 0:
                self.of_definition[definition] = current
            if kind != "block":
                self.starting_at[start] = current
            self._boundaries.append(start)
            self._scope_after_boundary.append(current)
        self._close_scopes(current, FILE_END - 1)

    def at(self, position: int) -> int:
        """The innermost scope that holds a position."""
        return self._scope_after_boundary[bisect_right(self._boundaries, position) - 1]

    def around(self, node: Node) -> int:
        """Like `at`, but a node that is itself a function lies in the scope outside it."""
        start, end = node.byte_range
        scope = self.at(start)
        if self.starting_at.get(start) == scope and self.scopes[scope].end <= end:
            return self.scopes[scope].parent
        return scope

    def outwards(self, scope: int) -> Iterator[Scope]:
        while scope >= 0:
            yield self.scopes[scope]
            scope = self.scopes[scope].parent

    def outside_blocks(self, scope: int) -> int:
        """The nearest scope that is a function, a class or the module."""
        while self.scopes[scope].kind == "block":
            scope = self.scopes[scope].parent
        return scope

    def binding_scope(self, name: str, scope: int) -> int:
        """The nearest scope that binds the name, or -1."""
        scopes = self.scopes
        while scope >= 0 and name not in scopes[scope].names:
            scope = scopes[scope].parent
        return scope

    def bind(
        self,
        names: Bindings,
        name: str,
        node: Node,
        scope: int,
        position: int,
        value: Expression,
        is_declared: bool = False,
    ) -> None:
        """Add a binding to `names`. Its value is read in `scope`, and holds from `position` on."""
        bindings = names.setdefault(name, [])
        self._slots.append((bindings, len(bindings), node))
        bindings.append(Binding(scope, position, value, FILE_END, is_declared))

    def first_binding_in(self, statement: Node) -> tuple[list[Binding], int] | None:
        """The first binding that a statement makes in its own scope: its list, and its place there."""
        if len(self._slots_in_source_order) != len(self._slots):
            self._slots_in_source_order = sorted(self._slots, key=_start_of)
        first = bisect_left(self._slots_in_source_order, statement.start_byte, key=_start_of)
        if first == len(self._slots_in_source_order):
            return None
        bindings, index, node = self._slots_in_source_order[first]
        if node.start_byte < statement.end_byte and self.at(node.start_byte) == self.at(statement.start_byte):
            return bindings, index
        return None

    def finish(self) -> None:
        """Work out how far each binding is sure to hold, and put each name's bindings in order.

        Finding a node's block is slow, so it is done only for names that are bound more than once.
        """
        contested = [(bindings, index, node) for bindings, index, node in self._slots if len(bindings) > 1]
        for bindings, index, node in contested:
            if block := enclosing_block(node):
                scope, holds_from, value, _, is_declared = bindings[index]
                bindings[index] = Binding(scope, holds_from, value, block.end_byte, is_declared)
        for bindings, index, _node in contested:
            if index == 0:
                bindings.sort(key=lambda binding: binding.holds_from)

    def _close_scopes(self, scope: int, position: int) -> int:
        """Leave every scope that ends by this position, and return the innermost that is still open."""
        while self.scopes[scope].end <= position:
            self._boundaries.append(self.scopes[scope].end)
            scope = self.scopes[scope].parent
            self._scope_after_boundary.append(scope)
        return scope


def _start_of(slot: _Slot) -> int:
    _, _, node = slot
    return node.start_byte
