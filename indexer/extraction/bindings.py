"""Bind a file's variables and fields to their values, while the file is being read."""

from __future__ import annotations

from functools import cached_property

from tree_sitter import Node

from myc.grammars.expressions import FOREIGN, NAMES, NOTHING, OWN_CLASS, SELF, UNKNOWN, UNSET, Expression, is_import
from myc.grammars.parsing import Captures
from myc.grammars.rules import Rules, reading, text
from myc.indexer.extraction.aliases import DATA, Aliases
from myc.indexer.extraction.scopes import ScopeTree
from myc.indexer.file_summary import (
    AROUND,
    BOUND,
    FILE_END,
    MODULE,
    SCOPE_KIND,
    VALUE,
    Binding,
    Bindings,
    Facts,
    Placed,
)
from myc.indexer.outline import Outlined

CLASS_OF_SELF: Expression = ("member", SELF, OWN_CLASS)
_SOURCES = ("value", "initial", "items", "entered")


class Binder:
    def __init__(
        self, rules: Rules, tree: ScopeTree, definitions: list[Outlined], facts: Facts, outer: list[Node]
    ) -> None:
        """`outer` holds the names that are said to belong to an outer scope."""
        self._rules = rules
        self._value = reading(rules.values)
        self._type = reading(rules.types)
        self._tree = tree
        self._definitions = definitions
        self._facts = facts
        self._outer_names = {(tree.at(node.start_byte), text(node)) for node in outer}
        self._variables = {
            each.name_node.start_byte: at for at, each in enumerate(definitions) if each.kind == "variable"
        }
        self.aliases = Aliases(rules, tree, definitions, facts)

    @cached_property
    def classes_by_name(self) -> dict[str, int]:
        """A function counts, since JavaScript's may be constructors. Of several, the first."""
        named = reversed(list(enumerate(self._definitions)))
        return {definition.name: index for index, definition in named if definition.kind not in ("method", "variable")}

    def read_variable(self, capture: str, captures: Captures) -> None:
        tree = self._tree
        target = captures[capture][0]
        scope = home = tree.at(target.start_byte)
        source, value, declared = self._assigned_value(captures)
        position = max(target.end_byte, source.end_byte if source else 0)
        named = self._value(target)
        if capture == "type.parameter":
            position, value = 0, ("generic", target.start_byte, value if declared else UNKNOWN)
        elif named[0] == "member":
            self._bind_field(named, target, scope, position, value, declared)
            return
        elif capture == "variable.hoisted":
            home = tree.outside_blocks(scope)
        elif capture == "field":
            home = tree.around(target)
        elif named[0] == "name" and (capture == "assigned" or (scope, named[1]) in self._outer_names):
            search_from = scope if capture == "assigned" else tree.scopes[scope][AROUND]
            home = max(tree.binding_scope(named[1], search_from), MODULE)
        if source and (listed := self._rules.listed_exports) and named == ("name", listed[0]):
            self._facts.listed_exports.extend(listed[1](source) or "*")
        in_place = self.aliases.defined_in_place(value[2] if value[0] == "typed" else value)
        if in_place is None or capture == "assigned" or (value[0] == "scope" and in_place.name_node != target):
            self.bind_pattern(tree.scopes[home][BOUND], target, scope, position, value, declared, named)

    def declare(self, statement: Node, declared: Placed) -> None:
        """Give a type to the first variable or field that a statement binds."""
        if bound := self._tree.bound_in(statement):
            _retype(*bound, declared)

    def declare_parameter(self, function: int, name: str, declared: Placed) -> None:
        unbound = (function, declared[1], UNKNOWN, FILE_END, False)
        _retype(self._tree.scopes[function][BOUND].setdefault(name, [unbound]), 0, declared)

    def _assigned_value(self, captures: Captures) -> tuple[Node | None, Expression, bool]:
        """The node that gives a variable its value, the value, and whether that is its type from then on."""
        declared = self._type(captures["type"][0]) if "type" in captures else UNKNOWN
        how = "value" if "value" in captures else next((name for name in _SOURCES if name in captures), None)
        if how is None:
            return None, declared if len(captures) > 1 or "field" in captures else UNSET, declared is not UNKNOWN
        source = captures[how][0]
        value = self._value(source)
        if how in ("items", "entered"):
            value = ("item" if how == "items" else how, value)
        if declared is UNKNOWN:
            return source, value, how == "initial" and value not in (UNKNOWN, NOTHING, FOREIGN)
        return source, declared if value in (UNKNOWN, NOTHING, FOREIGN) else ("typed", declared, value), True

    def bind_pattern(
        self,
        names: Bindings,
        pattern: Node,
        scope: int,
        position: int,
        value: Expression,
        declared: bool,
        named: Expression | None = None,
    ) -> None:
        named = named or self._value(pattern)
        if named[0] == "member":
            self._bind_field(named, pattern, scope, position, value, declared=False)
        elif named[0] in NAMES:
            if value[0] not in DATA:
                self.aliases.note(named[1], value, scope, self.is_shared(scope))
                self.note_own_class(value, scope)
            if pattern.start_byte in self._variables and not is_import(value):
                value = ("variable", self._variables[pattern.start_byte], value)
            self._tree.bind(names, named[1], pattern, scope, position, value, declared)
        else:
            for part, taken in self._rules.unpack(pattern, value):
                self.bind_pattern(names, part, scope, position, taken, declared)

    def _bind_field(
        self, target: Expression, node: Node, scope: int, position: int, value: Expression, declared: bool
    ) -> None:
        if (owner := self._owner_of(target[1], scope)) >= 0:
            self.aliases.note(target[2], value, scope, shared=True)
            self._tree.bind(
                self._facts.members.setdefault(owner, {}), target[2], node, scope, position, value, declared
            )

    def _owner_of(self, owner: Expression, scope: int) -> int:
        """The definition whose members `owner.name = ...` adds to, or -1."""
        tree = self._tree
        if owner[0] == "instance":  # `Owner.prototype`
            owner = owner[1]
        if owner[0] == "name":
            if (scope := tree.binding_scope(owner[1], scope)) < 0:
                return -1
            owner = tree.scopes[scope][BOUND][owner[1]][0][VALUE]
            if owner[0] in ("definition", "variable"):
                return int(owner[1])
        return self._class_around(scope) if owner in (SELF, CLASS_OF_SELF) else -1

    def _class_around(self, scope: int) -> int:
        """The class, or the old-style constructor function, whose object a scope runs on."""
        for around, kind, definition, _, _ in self._tree.outwards(scope):
            if kind == "function" and self._tree.scopes[around][SCOPE_KIND] == "class":
                continue
            if kind in ("function", "class"):
                owner = self._definitions[definition].owner
                return self.classes_by_name.get(owner, definition) if owner else definition
            if kind == "unbound":
                break
        return -1

    def note_own_class(self, value: Expression, scope: int) -> None:
        if value[-1] == OWN_CLASS and (owner := self._class_around(scope)) >= 0:
            self.aliases.add(self._definitions[owner].name, OWN_CLASS, shared=False)

    def is_shared(self, scope: int) -> bool:
        return scope == MODULE or self._tree.scopes[scope][SCOPE_KIND] == "class"

    def is_plain_local(self, name: str, scope: int) -> bool:
        home = self._tree.binding_scope(name, scope)
        if home <= MODULE:
            return False
        value = self._tree.scopes[home][BOUND][name][0][VALUE]
        return value[0] not in ("definition", "scope") and not is_import(value)


def _retype(bindings: list[Binding], index: int, declared: Placed) -> None:
    scope, position, value, end, _ = bindings[index]
    if value[0] != "definition":
        typed = ("typed", ("within", declared[0], declared[2]), value[2] if value[0] == "variable" else value)
        bindings[index] = (scope, position, (*value[:2], typed) if value[0] == "variable" else typed, end, True)
