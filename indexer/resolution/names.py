"""What a bare name means at a place, by the scopes around it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.expressions import Expression, NameForm, is_import
from myc.indexer.file_summary import MODULE, Binding
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import FOREIGN, ONLY_TYPES, UNKNOWN, Value, Values, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator

# Expressions of these forms need no other name to be read first, so their values are not worth remembering.
_IMMEDIATE = frozenset({"definition", "unknown", "own_object", "foreign"})


class Names:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def look_up(self, file: File, scope: int, position: int, name: str, form: NameForm = "name") -> Values:
        """A `form` of "type" or "function" steps over whatever else has the name."""
        scopes, rules = file.summary.scopes, file.rules
        # Once the search has left a function, the scopes outside have run to their end by the time the name is read.
        runs_later, innermost = False, scope
        while scope >= 0:
            if scope == MODULE and rules.linking and not file.is_outline:
                return self._evaluator.linked.lookup.bare(file, innermost, position, name, form)
            parent, kind, definition, end, names = scopes[scope]
            if kind == "class" and rules.implicit_self:
                if found := self._in_class(file.entity(definition), position, name, form):
                    return found
            elif bindings := names.get(name):
                if kind == "class" and runs_later and file.entity(definition).kind != "namespace":
                    # Of a class's names, its methods see only the type parameters.
                    bindings = [binding for binding in bindings if binding.value[0] == "generic"]
                if form != "name":
                    bindings = [binding for binding in bindings if _fits_form(file, binding, form, scope == MODULE)]
                if rules.shadowing and scope != MODULE and kind != "class":
                    bindings = _unshadowed(bindings, position)
                elif kind == "class" and not runs_later and all(each.holds_from > position for each in bindings):
                    # A class's body that reads a name before binding it gets the name from further out.
                    bindings = []
                if bindings:
                    values = self.held(file, bindings, end if runs_later else position)
                    return self.narrowed(file, position, name, ("name", name), values, bindings)
            if rules.implicit_self and kind in ("function", "class") and file.summary.definitions[definition].owner:
                # A method that is written outside its class sees the class's members all the same.
                own_class = self._evaluator.classes.class_of(file.entity(definition))
                while own_class:
                    if found := self._own_member(own_class, name, form):
                        return found
                    own_class = self._evaluator.classes.class_of(own_class) if rules.linking else None
            runs_later = runs_later or kind not in ("block", "class")
            scope = parent
        return self._evaluator.modules.unbound(file, name)

    def held(self, file: File, bindings: list[Binding], position: int) -> Values:
        """What a name with these bindings holds at a position."""
        if len(bindings) == 1:
            return self.bound(file, bindings)
        if file.rules.merged_declarations:
            # A type and a value may share a name. Both are given, and whoever uses them picks the one that is meant.
            types = [binding for binding in bindings if _is_only_a_type(file, binding)]
            if types:
                others = [binding for binding in bindings if binding not in types]
                return union((self.held(file, others, position), self.bound(file, types)))
        earlier = [binding for binding in bindings if binding.holds_from <= position]
        # The name has the value of the last binding that is sure to have run, or of any binding since.
        last_sure = max((at for at, binding in enumerate(earlier) if binding.sure_until >= position), default=0)
        in_force = earlier[last_sure:]
        declarations = [binding for binding in earlier if binding.is_declared]
        if not declarations:
            return self.bound(file, in_force or bindings)
        if file.rules.assignments_narrow and declarations[-1] not in in_force:
            assigned = self.bound(file, in_force)
            if assigned and all(value.entity for value in assigned):
                return assigned
        return self.bound(file, declarations[-1:])

    def bound(self, file: File, bindings: list[Binding]) -> Values:
        """The values of all these bindings together."""
        if len(bindings) != 1:
            return union(self.bound(file, [binding]) for binding in bindings)
        evaluator, binding = self._evaluator, bindings[0]
        if binding.value[0] in _IMMEDIATE:
            return evaluator.evaluate(file, binding.scope, binding.holds_from, binding.value)
        # The value is read just before the binding takes hold, so that `x = x.next()` reads the earlier `x`.
        position = binding.holds_from - 1
        return evaluator.memo.once(
            id(binding), lambda: evaluator.evaluate(file, binding.scope, position, binding.value), ()
        )

    def narrowed(
        self, file: File, position: int, name: str, subject: Expression, values: Values, bindings: list[Binding]
    ) -> Values:
        """Apply the type tests that guard a place to the values of `subject`, whose last name is `name`."""
        for guard in file.summary.guards.get(name, ()):
            if not guard.start <= position < guard.end or guard.subject != subject:
                continue
            if any(guard.start < binding.holds_from <= position for binding in bindings):
                continue  # The name was bound again after the test.
            types = self._evaluator.usable(self._evaluator.placed(file, guard.proven))
            proven = union(self._as_type(values, wanted) for wanted in types) or values
            values = self._with_declared(values, proven) if file.rules.overloading else proven
        return values

    def _with_declared(self, declared: Values, proven: Values) -> Values:
        """A variable that proves to be of an unrelated interface is still of its own type too."""
        if len(declared) != 1 or len(proven) != 1 or not (declared[0].entity and proven[0].entity):
            return proven
        is_subtype = declared[0].entity in self._evaluator.hierarchy.lineage(proven[0].entity).classes
        is_unrelated = proven[0].entity.kind == "interface" and not (is_subtype or declared[0].entity.file.is_outline)
        return (Value("both", parts=(proven, declared)),) if is_unrelated else proven

    def _as_type(self, values: Values, wanted: Value) -> Values:
        """What is left of the values once a test has proven a type. What was known to be of a subtype stays so."""
        lineage = self._evaluator.hierarchy.lineage
        instances = [(value, lineage(value.entity)) for value in values if value.entity and value.kind == "instance"]
        if wanted.kind == "instance":
            return tuple(value for value, above in instances if wanted.entity in above.classes) or (wanted,)
        if wanted.kind == "foreign":
            foreign = (wanted,) if wanted.name else FOREIGN
            built_in = tuple(value for value in values if value.kind in ("sequence", "mapping", "tuple"))
            return built_in + tuple(value for value, above in instances if above.has_foreign_base) or foreign
        if wanted.kind == "sequence":
            return tuple(value for value in values if value.kind in ("sequence", "tuple")) or (wanted,)
        return values or UNKNOWN

    def _in_class(self, own_class: Entity, position: int, name: str, form: NameForm) -> Values:
        """A class's list of bases sees its type parameters, but none of the members that those bases may bring."""
        parameters = [binding for binding in own_class.member_bindings(name) if binding.value[0] == "generic"]
        if parameters:
            return self.bound(own_class.file, parameters)
        if any(base.position == position for base in own_class.written_bases()):
            return ()
        return self._own_member(own_class, name, form)

    def _own_member(self, own_class: Entity, name: str, form: NameForm) -> Values:
        """What a bare name means inside a class, where that may be a member."""
        classes = self._evaluator.classes
        lineage = self._evaluator.hierarchy.lineage(classes.whole(own_class)).classes
        declared: list[tuple[File, Binding]] = []
        for ancestor in lineage:
            for part in classes.parts(ancestor):
                for binding in part.member_bindings(name):
                    declared.append((part.file, binding))
        if form == "type":
            attached = self._evaluator.members.attached(lineage[0], name)
            attached_types = tuple(each for each in attached if each.entity and each.entity.kind != "method")
            for file, binding in declared:
                if _fits_form(file, binding, form, is_top_level=False):
                    return self.bound(file, [binding]) or attached_types
            return attached_types
        prefer_field = form == "name" and not (own_class.file.rules.linking and self._has_method(lineage[0], name))
        found = self._evaluator.members.of(Value("instance", lineage[0]), name, prefer_field)
        is_member = (declared and form == "name") or any(value.kind == "definition" for value in found)
        is_inherited_by_all = form == "function" and own_class.file.rules.is_universal_member(name)
        if form == "name" and any(each.entity and each.entity.definition.role == "getter" for each in found):
            return self._evaluator.read(Value("instance", lineage[0]), name)
        return found if is_member or is_inherited_by_all else ()

    def _has_method(self, of_class: Entity, name: str) -> bool:
        """In a linked language, a field of the same name can only be that of a struct without a name."""
        unit = of_class.file.summary.unit
        return unit is not None and any(each.owner == of_class.name for each in unit.headings.get(name, ()))


def _unshadowed(bindings: list[Binding], position: int) -> list[Binding]:
    """The binding that counts where each declaration makes a new variable: the latest before the position.

    If there is none, the definitions and imports count, since they hold even before their place.
    """
    earlier = [binding for binding in bindings if binding.holds_from <= position]
    return earlier[-1:] or [binding for binding in bindings if _is_definition_or_import(binding.value)]


def _is_definition_or_import(expression: Expression) -> bool:
    return expression[0] == "definition" or is_import(expression)


def _is_only_a_type(file: File, binding: Binding) -> bool:
    value = binding.value
    return value[0] == "definition" and file.summary.definitions[value[1]].kind in ONLY_TYPES


def _fits_form(file: File, binding: Binding, form: NameForm, is_top_level: bool) -> bool:
    """Whether a binding may be meant by a name that must be a type, or one that must be a function."""
    value = binding.value
    if value[0] == "definition":
        # A class counts as a function, because it can be called.
        return form == "function" or file.summary.definitions[value[1]].kind not in FUNCTION_KINDS
    if value[0] in ("generic", "redeclared"):
        return form == "type"
    if is_import(value):
        return True
    return is_top_level and (form == "function" or value[0] != "variable")
