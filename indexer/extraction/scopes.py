"""A file's nested scopes, and the names bound in each, while the file is being read."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from tree_sitter import Node

from myc.grammars.expressions import Expression
from myc.indexer.file_summary import (
    AROUND,
    BOUND,
    FILE_END,
    HOLDS_FROM,
    MODULE,
    SCOPE_END,
    SCOPE_KIND,
    Binding,
    Bindings,
    Scope,
    ScopeKind,
)


class ScopeTree:
    def __init__(self, regions: list[tuple[int, int, ScopeKind, int]]) -> None:
        """Each region is a start byte, an end byte, a kind, and the definition that opens it or -1."""
        self.scopes: list[Scope] = [(-1, "module", -1, FILE_END, {})]
        self.of_definition: dict[int, int] = {}
        # The innermost function or class that starts at each byte.
        self.opened: dict[int, int] = {}
        self._bounds = [0]
        self._scope_from_bound = [MODULE]
        self._bound_by: list[tuple[list[Binding], int, Node]] = []
        self._in_order: list[tuple[list[Binding], int, Node]] = []
        current = MODULE
        for start, end, kind, definition in sorted(regions, key=lambda region: (region[0], -region[1])):
            current = self._close(current, start)
            if kind == "block" and self.scopes[current][1:4:2] == ("class", end):
                continue  # A namespace's body, whose names are its members.
            self.scopes.append((current, kind, definition, end, {}))
            current = len(self.scopes) - 1
            if definition >= 0:
                self.of_definition[definition] = current
            if kind != "block":
                self.opened[start] = current
            self._bounds.append(start)
            self._scope_from_bound.append(current)
        self._close(current, FILE_END - 1)

    def at(self, position: int) -> int:
        return self._scope_from_bound[bisect_right(self._bounds, position) - 1]

    def around(self, node: Node) -> int:
        """Like `at`, but a node that is itself a function lies in the scope outside it."""
        start, end = node.byte_range
        scope = self.at(start)
        return (
            self.scopes[scope][AROUND]
            if self.opened.get(start) == scope and self.scopes[scope][SCOPE_END] <= end
            else scope
        )

    def outwards(self, scope: int) -> Iterator[Scope]:
        while scope >= 0:
            yield self.scopes[scope]
            scope = self.scopes[scope][AROUND]

    def outside_blocks(self, scope: int) -> int:
        while self.scopes[scope][SCOPE_KIND] == "block":
            scope = self.scopes[scope][AROUND]
        return scope

    def binding_scope(self, name: str, scope: int) -> int:
        """The nearest scope that binds the name, or -1."""
        scopes = self.scopes
        while scope >= 0 and name not in scopes[scope][BOUND]:
            scope = scopes[scope][AROUND]
        return scope

    def bind(
        self,
        names: Bindings,
        name: str,
        node: Node,
        scope: int,
        position: int,
        value: Expression,
        declared: bool = False,
    ) -> None:
        bindings = names.setdefault(name, [])
        self._bound_by.append((bindings, len(bindings), node))
        bindings.append((scope, position, value, FILE_END, declared))

    def bound_in(self, statement: Node) -> tuple[list[Binding], int] | None:
        """The first binding that a statement makes in its own scope: its list, and its place there."""
        if len(self._in_order) != len(self._bound_by):
            self._in_order = sorted(self._bound_by, key=lambda bound: bound[2].start_byte)
        first = bisect_left(self._in_order, statement.start_byte, key=lambda bound: bound[2].start_byte)
        for bindings, index, node in self._in_order[first : first + 1]:
            if node.start_byte < statement.end_byte and self.at(node.start_byte) == self.at(statement.start_byte):
                return bindings, index
        return None

    def finish(self) -> list[Scope]:
        """Work out how far each binding is sure to hold. That is slow, and matters only among rivals."""
        contested = [bound for bound in self._bound_by if len(bound[0]) > 1]
        for bindings, index, node in contested:
            scope, position, value, _, declared = bindings[index]
            bindings[index] = (scope, position, value, _end_of_block(node), declared)
        for bindings, index, _ in contested:
            if index == 0:
                bindings.sort(key=lambda binding: binding[HOLDS_FROM])
        return self.scopes

    def _close(self, scope: int, position: int) -> int:
        while self.scopes[scope][SCOPE_END] <= position:
            self._bounds.append(self.scopes[scope][SCOPE_END])
            scope = self.scopes[scope][AROUND]
            self._scope_from_bound.append(scope)
        return scope


_BLOCK_ENDINGS = ("block", "body", "_statement", "_clause", "_case", "_definition", "_function", "lambda")
_SIMPLE_STATEMENTS = ("expression_statement", "export_statement", "with_clause")


def _end_of_block(node: Node) -> int:
    ancestor = node.parent
    while ancestor and (not ancestor.type.endswith(_BLOCK_ENDINGS) or ancestor.type in _SIMPLE_STATEMENTS):
        ancestor = ancestor.parent
    return ancestor.end_byte if ancestor else FILE_END
