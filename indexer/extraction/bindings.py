"""Bind a file's variables and fields to their values, while the file is being read."""

from __future__ import annotations

from functools import cached_property

from tree_sitter import Node

from myc.grammars.expressions import (
    CLASS_OF_OWN_OBJECT,
    FOREIGN,
    NOTHING,
    OWN_CLASS,
    OWN_OBJECT,
    UNKNOWN,
    UNSET,
    Expression,
    accessor_name,
    bare_name,
    is_import,
    referenced_name,
)
from myc.grammars.parsing import Captures
from myc.grammars.rules import text
from myc.indexer.extraction.aliases import DATA_FORMS, Aliases
from myc.indexer.extraction.draft import Draft
from myc.indexer.file_summary import FILE_END, MODULE, Binding, Bindings, Placed

# Declarations come before assignments, so that an assignment finds the scope that declared its name.
_VARIABLE_CAPTURES = ("type.parameter", "field", "variable.hoisted", "variable", "assigned")
_SOURCE_CAPTURES = ("value", "initial", "items", "entered")
# These values say nothing that a declared type does not.
_UNINFORMATIVE = (UNKNOWN, NOTHING, FOREIGN)


class Binder:
    def __init__(self, draft: Draft, aliases: Aliases) -> None:
        self.aliases = aliases
        self._draft = draft
        self._tree = draft.tree
        self._read_value = draft.read_value
        # The names that a scope says belong to a scope further out.
        self._outer_names = {(draft.tree.at(node.start_byte), text(node)) for node in draft.nodes("outer")}
        # The variables that are definitions too, by the position of their names.
        self._variable_named_at = {
            definition.name_node.start_byte: number
            for number, definition in enumerate(draft.outline)
            if definition.kind == "variable"
        }

    @cached_property
    def classes_by_name(self) -> dict[str, int]:
        """The first class of each name. A function counts too, since in some languages it may construct objects."""
        classes: dict[str, int] = {}
        for number, definition in enumerate(self._draft.outline):
            if definition.kind not in ("method", "variable"):
                classes.setdefault(definition.name, number)
        return classes

    def read_variables(self) -> None:
        for capture in _VARIABLE_CAPTURES:
            for captures in self._draft.matches[capture]:
                self._read_variable(capture, captures)

    def read_accessors(self) -> None:
        accessors = self._draft.rules.accessors
        if accessors is None:
            return
        for node in self._draft.nodes("accessors"):
            scope = self._tree.at(node.start_byte)
            for method, field in accessors(node):
                self.aliases.add(field, method, is_shared=True)
                names = self._tree.scopes[scope].names
                self._tree.bind(names, accessor_name(method), node, scope, FILE_END, ("name", field), is_declared=True)

    def bind_pattern(
        self,
        names: Bindings,
        pattern: Node,
        scope: int,
        position: int,
        value: Expression,
        is_declared: bool,
        target: Expression | None = None,
    ) -> None:
        """Bind a name, a field, or each name of a destructuring pattern. `target` is the pattern, if already read."""
        target = target or self._read_value(pattern)
        if target[0] == "member":
            _, owner, field = target
            self._bind_field(owner, field, pattern, Binding(scope, position, value))
            return
        name = bare_name(target)
        if name is None:
            for part, taken in self._draft.rules.unpack(pattern, value):
                self.bind_pattern(names, part, scope, position, taken, is_declared)
            return
        if value[0] not in DATA_FORMS:
            self.aliases.note(name, value, scope, self.aliases.is_shared(scope))
            if referenced_name(value) == OWN_CLASS:
                self.note_own_class(scope)
        variable = self._variable_named_at.get(pattern.start_byte)
        if variable is not None and not is_import(value):
            value = ("variable", variable, value)
        self._tree.bind(names, name, pattern, scope, position, value, is_declared)

    def declare(self, statement: Node, scope: int, declared: Expression) -> None:
        """Give a type, to be read in `scope`, to the first variable or field that a statement binds."""
        if found := self._tree.first_binding_in(statement):
            bindings, index = found
            bindings[index] = _with_type(bindings[index], scope, declared)

    def declare_parameter(self, function: int, name: str, declared: Placed) -> None:
        names = self._tree.scopes[function].names
        bindings = names.setdefault(name, [Binding(function, declared.position, UNKNOWN)])
        bindings[0] = _with_type(bindings[0], declared.scope, declared.expression)

    def note_own_class(self, scope: int) -> None:
        """Code that asks an object for its class may go on to call the class around it, without naming that."""
        own_class = self._class_around(scope)
        if own_class >= 0:
            self.aliases.add(self._draft.outline[own_class].name, OWN_CLASS, is_shared=False)

    def is_plain_local(self, name: str, scope: int) -> bool:
        """Whether a name is a local variable, as opposed to a local function, a local class or an import."""
        home = self._tree.binding_scope(name, scope)
        if home <= MODULE:
            return False
        value = self._tree.scopes[home].names[name][0].value
        return value[0] not in ("definition", "scope", "picked") and not is_import(value)

    def _read_variable(self, capture: str, captures: Captures) -> None:
        tree = self._tree
        pattern = captures[capture][0]
        scope = tree.at(pattern.start_byte)
        source, value, is_declared = self._assigned_value(captures)
        position = max(pattern.end_byte, source.end_byte) if source else pattern.end_byte
        target = self._read_value(pattern)
        # The scope that gets the name, which may lie further out than the one in which the value is read.
        home = scope
        if capture == "type.parameter":
            position = 0
            value = ("generic", pattern.start_byte, value if is_declared else UNKNOWN)
        elif target[0] == "member":
            _, owner, field = target
            self._bind_field(owner, field, pattern, Binding(scope, position, value, is_declared=is_declared))
            return
        elif capture == "variable.hoisted":
            home = tree.outside_blocks(scope)
        elif capture == "field":
            home = tree.around(pattern)
        elif target[0] == "name" and (capture == "assigned" or (scope, target[1]) in self._outer_names):
            search_from = scope if capture == "assigned" else tree.scopes[scope].parent
            home = max(tree.binding_scope(target[1], search_from), MODULE)
        listing = self._draft.rules.listed_exports
        if source and listing and target == ("name", listing.variable):
            self._draft.summary.listed_exports.extend(listing.read(source) or ["*"])
        if capture == "assigned" or not self._is_bound_as_a_definition(pattern, value):
            self.bind_pattern(tree.scopes[home].names, pattern, scope, position, value, is_declared, target)

    def _is_bound_as_a_definition(self, pattern: Node, value: Expression) -> bool:
        """A variable whose value is a function or class that is written in place has been bound as that definition."""
        definition = self.aliases.defined_in_place(value[2] if value[0] == "typed" else value)
        if definition is None:
            return False
        # A function may have a name of its own, which is not the variable's.
        return value[0] != "scope" or definition.name_node == pattern

    def _assigned_value(self, captures: Captures) -> tuple[Node | None, Expression, bool]:
        """The node that gives a variable its value, the value, and whether that is its type from then on."""
        declared = self._draft.read_type(captures["type"][0]) if "type" in captures else UNKNOWN
        has_type = declared is not UNKNOWN
        for capture in _SOURCE_CAPTURES:
            if capture in captures:
                break
        else:
            is_bare_variable = len(captures) == 1 and "field" not in captures
            return None, UNSET if is_bare_variable else declared, has_type
        source = captures[capture][0]
        value = self._read_value(source)
        if capture == "items":
            value = ("item", value)
        elif capture == "entered":
            value = ("entered", value)
        if not has_type:
            return source, value, capture == "initial" and value not in _UNINFORMATIVE
        if value in _UNINFORMATIVE or self._draft.rules.overloading:
            return source, declared, True
        return source, ("typed", declared, value), True

    def _bind_field(self, owner: Expression, name: str, node: Node, binding: Binding) -> None:
        definition = self._definition_of_owner(owner, binding.scope)
        if definition >= 0:
            self.aliases.note(name, binding.value, binding.scope, is_shared=True)
            members = self._draft.summary.members.setdefault(definition, {})
            self._tree.bind(members, name, node, binding.scope, binding.holds_from, binding.value, binding.is_declared)

    def _definition_of_owner(self, owner: Expression, scope: int) -> int:
        """The definition whose members `owner.name = ...` adds to, or -1."""
        if owner[0] == "instance":
            # What is added to all instances of a class at once is a member of the class.
            owner = owner[1]
        if owner[0] == "name":
            _, name = owner
            scope = self._tree.binding_scope(name, scope)
            if scope < 0:
                return -1
            owner = self._tree.scopes[scope].names[name][0].value
            if owner[0] == "definition" or owner[0] == "variable":
                return owner[1]
        return self._class_around(scope) if owner in (OWN_OBJECT, CLASS_OF_OWN_OBJECT) else -1

    def _class_around(self, scope: int) -> int:
        """The class, or the function that constructs objects, whose object a scope runs on. -1 if there is none."""
        for outer in self._tree.outwards(scope):
            if outer.kind == "function" and self._tree.scopes[outer.parent].kind == "class":
                continue
            if outer.kind in ("function", "class"):
                owner = self._draft.outline[outer.definition].owner
                return self.classes_by_name.get(owner, outer.definition) if owner else outer.definition
            if outer.kind == "unbound":
                break
        return -1


def _with_type(binding: Binding, scope: int, declared: Expression) -> Binding:
    """The binding, with a declared type that is read in `scope`. A function or a class stays as it is."""
    value = binding.value
    if value[0] == "definition":
        return binding
    in_scope: Expression = ("within", scope, declared)
    if value[0] == "variable":
        _, number, held = value
        return binding._replace(value=("variable", number, ("typed", in_scope, held)), is_declared=True)
    return binding._replace(value=("typed", in_scope, value), is_declared=True)
