"""Work out what an expression stands for.

Names, modules, classes, functions and containers each have a part of their own, and the parts reach each other through
the evaluator.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_CLASS, WHOLE_EXPORT, Expression, built_in, referenced_name
from myc.indexer.file_summary import Placed
from myc.indexer.resolution import generics, guesses
from myc.indexer.resolution.bare_calls import BareCalls
from myc.indexer.resolution.candidates import Candidates
from myc.indexer.resolution.classes import Classes
from myc.indexer.resolution.containers import Containers
from myc.indexer.resolution.dispatch import Dispatch
from myc.indexer.resolution.fitting import Fitting
from myc.indexer.resolution.functions import Functions
from myc.indexer.resolution.hierarchy import Hierarchy
from myc.indexer.resolution.inference import Inference
from myc.indexer.resolution.invocations import Invocations
from myc.indexer.resolution.library import Library
from myc.indexer.resolution.members import Members
from myc.indexer.resolution.memo import Memo
from myc.indexer.resolution.modules import Modules
from myc.indexer.resolution.names import Names
from myc.indexer.resolution.overloads import Overloads
from myc.indexer.resolution.project import File, Project
from myc.indexer.resolution.receivers import Receivers
from myc.indexer.resolution.records import Records
from myc.indexer.resolution.values import (
    FOREIGN,
    LOST,
    ONLY_TYPES,
    UNKNOWN,
    FunctionScope,
    Record,
    TypeParameter,
    Value,
    Values,
    definition_of,
    is_found,
    union,
)

if TYPE_CHECKING:
    from myc.indexer.resolution.linked.parts import Linked


class Evaluator:
    """Its methods are for use inside `memo.ask`, which bounds how far they go."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.memo = Memo()
        self.names = Names(self)
        self.modules = Modules(self)
        self.classes = Classes(self)
        self.functions = Functions(self)
        self.containers = Containers(self)
        self.records = Records(self)
        self.library = Library(project)
        self.inference = Inference(self)
        self.invocations = Invocations(self)
        self.dispatch = Dispatch(self)
        self.members = Members(self)
        self.candidates = Candidates(self)
        self.overloads = Overloads(self)
        self.receivers = Receivers(self)
        self.bare_calls = BareCalls(self)
        self.fitting = Fitting(self)
        self.hierarchy = Hierarchy(self.memo, self.classes.bases)

    @cached_property
    def linked(self) -> Linked:
        """Imported late, since only languages with `Rules.linking` need it."""
        from myc.indexer.resolution.linked.parts import Linked

        return Linked(self)

    def evaluate(self, file: File, scope: int, position: int, expression: Expression) -> Values:
        """What an expression stands for, where it is read in this scope and at this position of the file."""
        match expression[0]:
            case "name" | "type" | "function":
                form, name = expression
                names = self.receivers if file.rules.implied_receivers else self.names
                return names.look_up(file, scope, position, name, form)
            case "definition":
                return definition_of(
                    self.classes.whole(self.classes.with_type_parameters(file.entity(expression[1]), 0))
                )
            case "built_in":
                return self.library.named(file.family, expression[1])
            case "invocation":
                return self.invocations.result(file, expression[1])
            case "member":
                _, owner, name = expression
                owners = self.known(file, scope, position, owner)
                if file.rules.implied_receivers:
                    values = union([self.receivers.property_of(file, each, name) for each in owners])
                else:
                    values = union([self.read(each, name) for each in owners])
                return self.names.narrowed(file, position, name, expression, values, [])
            case "own_object" if file.rules.implied_receivers:
                return next(self.receivers.around(file, scope, position), UNKNOWN)
            case "own_object":
                return self.classes.own_object(file, scope)
            case "base_object":
                objects = self.classes.own_object(file, scope)
                return tuple(Value("base_object", own.entity) if own.entity else own for own in objects)
            case "module":
                return self.modules.imported(file, expression[1])
            case "call":
                return self.functions.call(file, scope, position, expression)
            case "parameter":
                _, function, index = expression
                return self.functions.parameter(file, function, index)
            case "argument":
                _, call, index = expression
                if call[0] == "invocation":
                    return self.invocations.argument(file, call[1], index)
                return self.functions.argument(file, scope, position, call, index)
            case "written":
                number = file.summary.definition_ending_at.get(expression[1])
                return UNKNOWN if number is None else definition_of(self.classes.whole(file.entity(number)))
            case "scope":
                return _starting_at(file, expression[1])
            case "within":
                _, other_scope, inner = expression
                return self.evaluate(file, other_scope, position, inner)
            case "inside":
                _, end, inner = expression
                return self.evaluate(file, _block_ending_at(file, scope, end), end - 1, inner)
            case "record":
                return (Value("record", record=Record(file, scope, position, expression[1])),)
            case "generic":
                _, declared_at, bound = expression
                parameter = Value("generic", generic=TypeParameter(file, scope, declared_at, bound))
                return (Value("alias", inside=(parameter,)),)
            case "redeclared":
                _, declared_at, bound, owner, index = expression
                own = TypeParameter(file, scope, declared_at, bound)
                return (Value("alias", inside=self._redeclared(own, owner, index)),)
            case "operator":
                return self.linked.operators.result(file, scope, position, expression[1], expression[2])
            case "foreign":
                return FOREIGN
            case "nothing" | "unset":
                return ()
            case "unknown":
                return UNKNOWN
        return self._compound(file, scope, position, expression)

    def _compound(self, file: File, scope: int, position: int, expression: Expression) -> Values:
        """Evaluate the forms that only work on the values of their parts."""

        def evaluate(part: Expression) -> Values:
            return self.evaluate(file, scope, position, part)

        containers, rules = self.containers, file.rules
        match expression[0]:
            case "variable":
                _, number, held = expression
                holder = file.entity(number)
                return tuple(value._replace(holders=(holder, *value.holders)) for value in evaluate(held) or UNKNOWN)
            case "instance":
                return union(map(self.instance, _types_among(evaluate(expression[1]))))
            case "applied":
                _, generic, arguments = expression
                if rules.linking:
                    return self.linked.specializations.applied(evaluate(generic), tuple(map(evaluate, arguments)))
                return tuple(self.applied(value, tuple(map(evaluate, arguments))) for value in evaluate(generic))
            case "typed":
                _, written_type, written_value = expression
                declared = evaluate(written_type)
                if any(value.kind not in ("foreign", "unknown", "lost", "function") for value in declared):
                    return (
                        guesses.kept(declared, evaluate(written_value)) if written_value[0] == "perhaps" else declared
                    )
                # A foreign or vague type says less than a value that is the project's.
                assigned = evaluate(written_value)
                return (
                    assigned
                    if any(value.entity or value.record for value in assigned)
                    else guesses.kept(declared, assigned)
                )
            case "library":
                _, name, if_foreign, otherwise = expression
                is_foreign = all(value.kind in ("foreign", "lost") and not value.holders for value in evaluate(name))
                return evaluate(if_foreign if is_foreign else otherwise)
            case "perhaps":
                _, sure, guess, reason = expression
                guessed = [called for value in self.usable(evaluate(guess)) for called in self.callable(value)]
                return guesses.with_guesses(evaluate(sure), guessed, reason)
            case "picked":
                return guesses.picked(evaluate(expression[1]), referenced_name(expression[1]) or "")
            case "guard":
                return union(result.inside for result in evaluate(expression[1]) if result.kind == "predicate")
            case "widest" if rules.overloading:
                widest = self.fitting.widest(rules.overloading, list(map(evaluate, expression[1])))
                return evaluate(built_in(widest)) if widest else UNKNOWN
            case "either":
                return union(tuple(map(evaluate, expression[1])))
            case "sequence" | "mapping" | "alias" | "predicate":
                kind, inside = expression
                return (Value(kind, inside=generics.trimmed(evaluate(inside))),)
            case "tuple" | "both":
                parts = tuple(generics.trimmed(evaluate(part)) for part in expression[1])
                return (Value("tuple" if expression[0] == "tuple" else "both", parts=parts),)
            case "item":
                return union(containers.item(rules, value) for value in self.usable(evaluate(expression[1])))
            case "lookup":
                return union(containers.looked_up(rules, value) for value in self.usable(evaluate(expression[1])))
            case "element":
                _, collection, index = expression
                return union(containers.element(rules, value, index) for value in self.usable(evaluate(collection)))
            case "entered":
                return union(containers.entered(rules, value) for value in self.usable(evaluate(expression[1])))
        return UNKNOWN

    def placed(self, file: File, placed: Placed) -> Values:
        """Evaluate an expression from the file's summary, and remember the answer."""
        return self.memo.once(id(placed), lambda: self.evaluate(file, *placed), ())

    def known(self, file: File, scope: int, position: int, expression: Expression) -> Values:
        """Evaluate an expression that is about to be called or looked into."""
        return self.usable(self.evaluate(file, scope, position, expression))

    def usable(self, values: Values) -> Values:
        """Make values ready to be called or looked into.

        A type parameter gives way to its bound, and a type gives way to a value of the same name.
        """
        if len(values) > 1:
            values = tuple(value for value in values if not _is_only_a_type(value)) or values
            # Where a value is of a foreign type or of one of the project's, only the second can lead anywhere.
            if any(value.kind == "instance" for value in values):
                values = tuple(value for value in values if value.kind != "foreign" or value.holders)
        for value in values:
            if value.generic:
                return union(map(self._bound_or_itself, values))
        return values

    def member(self, owner: Value, name: str) -> Values:
        for holder in owner.holders:
            if added := self.members.added_to(holder, name):
                return added
        if owner.entity and owner.kind != "absent":
            if name == OWN_CLASS:
                return (Value("definition", owner.entity, may_be_subclass=True),)
            if owner.kind == "definition" and owner.entity.file.rules.linking:
                return self.linked.lookup.in_type(owner, name)
            return self.members.of(owner, name)
        if owner.module:
            return self.modules.member(owner.module, name)
        if owner.record:
            return generics.substitute(self.records.member(owner.record, name), owner.given)
        match owner.kind:
            case "both":
                found = [union(self.member(value, name) for value in self.usable(part)) for part in owner.parts]
                return next(filter(is_found, found), union(found))
            case "alias":
                return union(self.member(value, name) for value in self.usable(owner.inside))
            case "foreign":
                return self.library.member(owner, name) if owner.is_library else FOREIGN
            case "sequence" | "mapping" | "tuple" | "predicate":
                return FOREIGN
            case "function" if owner.function and name in owner.function.file.rules.special_methods.call:
                return (owner,)
            case "lost":
                return LOST
        return UNKNOWN

    def read(self, owner: Value, name: str, is_called: bool = False) -> Values:
        """Like `member`, but a property gives what its getter returns."""
        if not is_called and not owner.holders and owner.kind == "mapping":
            return owner.inside
        # Where a field and a method may share a name, a name that is not called means the field.
        may_share_a_name = owner.kind == "instance" and owner.entity and owner.entity.file.rules.implicit_self
        if may_share_a_name and not is_called and name != OWN_CLASS:
            values = self.members.of(owner, name, prefer_field=True)
        else:
            values = self.member(owner, name)
        if owner.kind == "foreign" and values == FOREIGN and name != OWN_CLASS:
            # A library's object may well hold one of the project's.
            return UNKNOWN
        if any(map(_is_getter, values)):
            return union(self.functions.getter_result(each, owner) if _is_getter(each) else (each,) for each in values)
        return values

    def callable(self, value: Value) -> Values:
        """A module is called through what it exports as a whole. Any other value is called itself."""
        if value.kind != "module":
            return (value,)
        whole = self.member(value, WHOLE_EXPORT)
        return tuple(each._replace(returned=True) for each in whole) if value.returned else whole

    def instance(self, of: Value) -> Values:
        """A value of the type that `of` names."""
        if of.kind == "definition" and of.entity:
            file = of.entity.file
            if of.entity.kind == "type" and of.entity.own_scope() in file.summary.parameters:
                # A type that lists parameters is the type of a function.
                return (Value("function", given=of.given, function=FunctionScope(file, of.entity.own_scope())),)
            # The summary holds what a type alias stands for as its result.
            aliased = file.summary.results.get(of.entity.own_scope()) if of.entity.kind == "type" else None
            if aliased:
                return generics.substitute(self.placed(file, aliased[0]), of.given)
            return (Value("instance", of.entity, of.given),)
        if of.module:
            return union(self.instance(value) for value in self.callable(of) if value.kind != "module")
        if of.kind == "alias":
            return of.inside
        if of.function:
            return self.functions.result(of.function.file.rules, of)
        return (Value("foreign", name=of.name),) if of.kind == "foreign" and not of.holders else UNKNOWN

    def applied(self, generic: Value, arguments: tuple[Values, ...]) -> Value:
        """A generic type with these arguments. Each part of a class declares the parameters anew."""
        if generic.kind != "definition" or generic.entity is None:
            return generic
        entity = self.classes.whole(self.classes.with_type_parameters(generic.entity, len(arguments)))
        trimmed = list(map(generics.trimmed, arguments))
        parts = self.classes.parts(entity) if entity.file.rules.reopened_classes else [entity]
        given = (pair for part in parts for pair in zip(self.classes.type_parameters(part), trimmed, strict=False))
        return generic._replace(entity=entity, given=tuple(given))

    def _redeclared(self, own: TypeParameter, owner: Expression, index: int) -> Values:
        """It is the type's own parameter, unless it has a bound that holds only here."""
        types = [each.entity for each in self.evaluate(own.file, own.scope, own.position, owner) if each.entity]
        original = tuple(self.classes.type_parameters(types[0])[index : index + 1]) if types else ()
        if original and own.bound[0] == "unknown":
            return original
        return (Value("generic", generic=own, inside=original),)

    def _bound_or_itself(self, value: Value) -> Values:
        if value.generic is None:
            return (value,)
        file, scope, position, bound = value.generic
        return self.memo.once(value, lambda: self.known(file, scope, position, bound), ()) or UNKNOWN


def _starting_at(file: File, position: int) -> Values:
    """The function or class that starts at a position, whether or not it has a name."""
    scope = file.summary.scope_starting_at.get(position)
    if scope is None:
        return UNKNOWN
    number = file.summary.scopes[scope].definition
    if number < 0:
        return (Value("function", function=FunctionScope(file, scope)),)
    return definition_of(file.entity(number))


def _block_ending_at(file: File, around: int, end: int) -> int:
    """The innermost such scope. Those within a scope follow it in the summary."""
    scopes, found = file.summary.scopes, around
    for number in range(around + 1, len(scopes)):
        if scopes[number].parent < around:
            break
        if scopes[number].end == end:
            found = number
    return found


def _is_getter(value: Value) -> bool:
    return value.kind == "definition" and value.entity is not None and value.entity.definition.role == "getter"


def _is_only_a_type(value: Value) -> bool:
    if value.kind != "definition" or value.entity is None:
        return False
    return value.entity.file.rules.merged_declarations and value.entity.kind in ONLY_TYPES


def _types_among(values: Values) -> Values:
    """Pick the type, where it shares its name with a variable, a function or a namespace."""
    if len(values) > 1 and any(map(_is_only_a_type, values)):
        for kind in ("class", "enum", "interface", "type"):
            found = tuple(value for value in values if value.entity and not value.holders and value.entity.kind == kind)
            if found:
                return found
    return values
