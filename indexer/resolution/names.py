"""What a bare name means at a place, by the scopes around it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.expressions import Expression, is_import
from myc.indexer.file_summary import HOLDS_FROM, IS_DECLARED, KIND, MODULE, OWNER, SURE_UNTIL, VALUE, Binding
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import FOREIGN, ONLY_TYPES, UNKNOWN, Entity, Value, Values, kind_of, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator

# These need no other name to be read first.
_IMMEDIATE = frozenset({"definition", "unknown", "self", "foreign"})


class Names:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def look_up(self, file: File, scope: int, position: int, name: str, sort: str = "name") -> Values:
        """A `sort` of "type" or "function" steps over whatever else has the name."""
        scopes, rules = file.facts.scopes, file.rules
        runs_later = False
        while scope >= 0:
            around, kind, definition, end, names = scopes[scope]
            if kind == "class" and rules.implicit_self:
                if found := self._own_member((file, definition), name, sort):
                    return found
            elif bindings := names.get(name):
                if kind == "class" and runs_later and kind_of((file, definition)) != "namespace":
                    # Of a class's names, its methods see only the type parameters.
                    bindings = [binding for binding in bindings if binding[VALUE][0] == "generic"]
                if sort != "name":
                    bindings = [binding for binding in bindings if _is_sort(file, binding, sort, scope)]
                if rules.shadowing and scope != MODULE and kind != "class":
                    bindings = _latest(bindings, position)
                elif kind == "class" and all(binding[HOLDS_FROM] > position and not runs_later for binding in bindings):
                    bindings = []
                if bindings:
                    values = self.held(file, bindings, end if runs_later else position)
                    return self.narrowed(file, position, ("name", name), values, bindings)
            if kind in ("function", "class") and rules.implicit_self and file.facts.definitions[definition][OWNER]:
                own_class = self._evaluator.classes.class_of((file, definition))
                if own_class and (found := self._own_member(own_class, name, sort)):
                    return found
            runs_later = runs_later or kind not in ("block", "class")
            scope = around
        return self._evaluator.modules.unbound(file, name)

    def held(self, file: File, bindings: list[Binding], position: int) -> Values:
        """What a name with these bindings holds at a position."""
        if len(bindings) == 1:
            return self.bound(file, bindings)
        if file.rules.merged_declarations and (types := [each for each in bindings if _is_only_a_type(file, each)]):
            # A type and a value may share a name. Whoever uses it picks the one that is meant.
            others = [binding for binding in bindings if binding not in types]
            return union((self.held(file, others, position), self.bound(file, types)))
        earlier = [binding for binding in bindings if binding[HOLDS_FROM] <= position]
        # The last that is sure to have happened, and any since.
        last_sure = max((at for at, binding in enumerate(earlier) if binding[SURE_UNTIL] >= position), default=0)
        in_force = earlier[last_sure:]
        if declared := [binding for binding in earlier if binding[IS_DECLARED]][-1:]:
            if file.rules.assignments_narrow and declared[0] not in in_force:
                assigned = self.bound(file, in_force)
                if assigned and all(value.entity for value in assigned):
                    return assigned
            in_force = declared
        return self.bound(file, in_force or bindings)

    def bound(self, file: File, bindings: list[Binding]) -> Values:
        if len(bindings) != 1:
            return union(self.bound(file, [binding]) for binding in bindings)
        evaluator = self._evaluator
        scope, position, expression, _, _ = bindings[0]
        if expression[0] in _IMMEDIATE:
            return evaluator.evaluate(file, scope, position, expression)
        # Just before its own end, so that `x = x.next()` reads the earlier `x`.
        return evaluator.memo.once(
            id(bindings[0]), lambda: evaluator.evaluate(file, scope, position - 1, expression), ()
        )

    def narrowed(
        self, file: File, position: int, subject: Expression, values: Values, bindings: list[Binding]
    ) -> Values:
        """Apply the type tests that guard a place, unless the name was bound again after them."""
        for tested, test, start, end in file.facts.guards.get(subject[-1], ()):
            if (
                start <= position < end
                and tested == subject
                and not any(start < b[HOLDS_FROM] <= position for b in bindings)
            ):
                types = self._evaluator.usable(self._evaluator.placed(file, test))
                values = union(self._as_type(values, wanted) for wanted in types) or values
        return values

    def _as_type(self, values: Values, wanted: Value) -> Values:
        """What was known to be of a subtype stays so."""
        lineage = self._evaluator.hierarchy.lineage
        instances = [(value, lineage(value.entity)) for value in values if value.entity and value.kind == "instance"]
        if wanted.kind == "instance":
            return tuple(value for value, above in instances if wanted.entity in above.classes) or (wanted,)
        if wanted.kind == "foreign":
            built_in = tuple(value for value in values if value.kind in ("sequence", "mapping", "tuple"))
            return built_in + tuple(value for value, above in instances if above.has_foreign_base) or FOREIGN
        if wanted.kind == "sequence":
            return tuple(value for value in values if value.kind in ("sequence", "tuple")) or (wanted,)
        return values or UNKNOWN

    def _own_member(self, own_class: Entity, name: str, sort: str) -> Values:
        """What a bare name means inside a class, where that may be a member."""
        classes = self._evaluator.classes
        lineage = self._evaluator.hierarchy.lineage(classes.whole(own_class)).classes
        parts = (part for ancestor in lineage for part in classes.parts(ancestor))
        declared = [(file, binding) for file, at in parts for binding in file.facts.members.get(at, {}).get(name, ())]
        if sort == "type":
            types = (self.bound(file, [binding]) for file, binding in declared if _is_sort(file, binding, sort, -1))
            attached = classes.attached(lineage[0], name)
            return next(types, ()) or tuple(
                each for each in attached if each.entity and kind_of(each.entity) != "method"
            )
        found = classes.member(Value("instance", lineage[0]), name, prefer_field=sort == "name")
        return found if (declared and sort == "name") or any(value.kind == "definition" for value in found) else ()


def _latest(bindings: list[Binding], position: int) -> list[Binding]:
    """Where each declaration makes a new variable. Only definitions and imports hold before their place."""
    earlier = [binding for binding in bindings if binding[HOLDS_FROM] <= position]
    return earlier[-1:] or [binding for binding in bindings if _is_item(binding[VALUE])]


def _is_item(expression: Expression) -> bool:
    return expression[0] == "definition" or is_import(expression)


def _is_only_a_type(file: File, binding: Binding) -> bool:
    return binding[VALUE][0] == "definition" and kind_of((file, binding[VALUE][1])) in ONLY_TYPES


def _is_sort(file: File, binding: Binding, sort: str, scope: int) -> bool:
    expression = binding[VALUE]
    if expression[0] == "definition":
        return sort == "function" or file.facts.definitions[expression[1]][KIND] not in FUNCTION_KINDS
    if expression[0] == "generic":
        return sort == "type"
    return _is_item(expression) or (scope == MODULE and (sort == "function" or expression[0] != "variable"))
