"""Work out what an expression stands for. Names, modules, classes and functions each have a part of their own."""

from __future__ import annotations

from myc.grammars.expressions import OWN_CLASS, Expression
from myc.indexer.file_summary import OPENER, Placed
from myc.indexer.resolution import generics
from myc.indexer.resolution.classes import Classes
from myc.indexer.resolution.functions import Functions
from myc.indexer.resolution.hierarchy import Hierarchy
from myc.indexer.resolution.memo import Memo
from myc.indexer.resolution.modules import Modules
from myc.indexer.resolution.names import Names
from myc.indexer.resolution.project import File, Project
from myc.indexer.resolution.values import (
    FOREIGN,
    LIBRARY,
    LOST,
    ONLY_TYPES,
    UNKNOWN,
    Entity,
    Value,
    Values,
    is_found,
    kind_of,
    one,
    role_of,
    union,
)


class Evaluator:
    """Its methods are for use inside `memo.ask`, which bounds how far they go."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.memo = Memo()
        self.names = Names(self)
        self.modules = Modules(self)
        self.classes = Classes(self)
        self.functions = Functions(self)
        self.hierarchy = Hierarchy(self.memo, self.classes.bases)

    def evaluate(self, file: File, scope: int, position: int, expression: Expression) -> Values:
        match expression[0]:
            case "name" | "type" | "function":
                return self.names.look_up(file, scope, position, expression[1], expression[0])
            case "definition":
                return (Value("definition", self.classes.whole((file, expression[1]))),)
            case "member":
                owners = self.known(file, scope, position, expression[1])
                values = union([self.read(owner, expression[2]) for owner in owners])
                return self.names.narrowed(file, position, expression, values, [])
            case "self":
                return self.classes.own_object(file, scope)
            case "super":
                objects = self.classes.own_object(file, scope)
                return tuple(Value("super", own.entity) if own.entity else own for own in objects)
            case "module":
                return self.modules.imported(file, expression[1])
            case "call":
                return self.functions.call(file, scope, position, expression)
            case "parameter":
                return self.functions.parameter(file, *expression[1:])
            case "argument":
                return self.functions.argument(file, scope, position, *expression[1:])
            case "written":
                written = file.facts.written.get(expression[1])
                return UNKNOWN if written is None else (Value("definition", self.classes.whole((file, written))),)
            case "scope":
                if (opened := file.facts.opened.get(expression[1])) is None:
                    return UNKNOWN
                definition = file.facts.scopes[opened][OPENER]
                return one("function", (file, opened)) if definition < 0 else (Value("definition", (file, definition)),)
            case "within":
                return self.evaluate(file, expression[1], position, expression[2])
            case "record":
                return one("record", (file, scope, position, expression[1]))
            case "generic":
                return one("alias", one("generic", (file, scope, *expression[1:])))
            case "foreign":
                return FOREIGN
            case "nothing" | "unset":
                return ()
            case "unknown":
                return UNKNOWN
        return self._compound(file, scope, position, expression)

    def _compound(self, file: File, scope: int, position: int, expression: Expression) -> Values:
        """The forms that only work on the values of their parts."""

        def part(index: int) -> Values:
            return self.evaluate(file, scope, position, expression[index])

        def parts(first: int) -> tuple[Values, ...]:
            return tuple(map(part, range(first, len(expression))))

        match expression[0]:
            case "variable":
                return tuple(_held_by(value, (file, expression[1])) for value in part(2) or UNKNOWN)
            case "instance":
                return union(map(self.instance, _types_among(part(1))))
            case "applied":
                return tuple(self._applied(value, parts(2)) for value in part(1))
            case "typed":
                # A foreign or vague type says less than a value that is the project's.
                declared = part(1)
                if any(value.kind not in ("foreign", "unknown", "lost", "function") for value in declared):
                    return declared
                assigned = part(2)
                return assigned if any(value.entity or value.kind == "record" for value in assigned) else declared
            case "library":
                is_library = all(value.kind in ("foreign", "lost") and not value.holders for value in part(1))
                return part(2 if is_library else 3)
            case "guard":
                return union(result.detail for result in part(1) if result.kind == "predicate")
            case "either":
                return union(parts(1))
            case "sequence" | "mapping" | "alias" | "predicate":
                return one(expression[0], generics.trimmed(part(1)))
            case "tuple" | "both":
                return one(expression[0], tuple(map(generics.trimmed, parts(1))))
            case "item":
                return union(self._item(value, file.rules.loops_over_entries) for value in self.usable(part(1)))
            case "lookup":
                return union(map(self._looked_up, self.usable(part(1))))
            case "element":
                return union(self._element(value, expression[2]) for value in self.usable(part(1)))
            case "entered":
                return union(map(self._entered, self.usable(part(1))))
        return UNKNOWN

    def placed(self, file: File, placed: Placed) -> Values:
        return self.memo.once(id(placed), lambda: self.evaluate(file, *placed), ())

    def known(self, file: File, scope: int, position: int, expression: Expression) -> Values:
        return self.usable(self.evaluate(file, scope, position, expression))

    def usable(self, values: Values) -> Values:
        """Ready to be called or looked into: a type parameter gives way to its bound, and a type to a value."""
        if len(values) > 1:
            values = tuple(value for value in values if not _is_only_a_type(value)) or values
            # In `str | Text`, only `Text` can lead anywhere.
            if any(value.kind == "instance" for value in values):
                values = tuple(value for value in values if value.kind != "foreign" or value.holders)
        for value in values:
            if value.kind == "generic":
                return union(self._bound_of(each) if each.kind == "generic" else (each,) for each in values)
        return values

    def member(self, owner: Value, name: str) -> Values:
        for holder in owner.holders:
            if added := self.classes.added_to(holder, name):
                return added
        match owner.kind:
            case "instance" | "definition" | "super":
                assert owner.entity
                if name == OWN_CLASS:
                    return (Value("definition", owner.entity, True),)
                return self.classes.member(owner, name)
            case "module":
                return self.modules.member(owner.detail, name)
            case "record":
                return generics.substitute(self._record_member(owner.detail, name), owner.given)
            case "both":
                found = [union(self.member(value, name) for value in self.usable(part)) for part in owner.detail]
                return next(filter(is_found, found), union(found))
            case "alias":
                return union(self.member(value, name) for value in self.usable(owner.detail))
            case "foreign":
                return LIBRARY if owner.detail else FOREIGN
            case "sequence" | "mapping" | "tuple" | "predicate":
                return FOREIGN
        return LOST if owner.kind == "lost" else UNKNOWN

    def read(self, owner: Value, name: str, is_called: bool = False) -> Values:
        """Like `member`, but a property gives what its getter returns."""
        if not is_called and not owner.holders and owner.kind == "mapping":
            return owner.inside
        if not is_called and owner.kind == "instance" and owner.entity and owner.entity[0].rules.implicit_self:
            values = self.classes.member(owner, name, True) if name != OWN_CLASS else self.member(owner, name)
        else:
            values = self.member(owner, name)
        if values == FOREIGN and owner.kind == "foreign" and name != OWN_CLASS:
            # A library's object may well hold one of the project's.
            return UNKNOWN
        for value in values:
            if _is_getter(value):
                return union(
                    self.functions.getter_result(each, owner) if _is_getter(each) else (each,) for each in values
                )
        return values

    def callable(self, value: Value) -> Values:
        """A CommonJS module is called through what it exports as a whole."""
        if value.kind != "module":
            return (value,)
        whole = self.member(value, "default")
        return tuple(each._replace(returned=True) for each in whole) if value.returned else whole

    def instance(self, of: Value) -> Values:
        match of.kind:
            case "module":
                return union(self.instance(value) for value in self.callable(of) if value.kind != "module")
            case "alias":
                return of.inside
            case "function":
                return self.functions.result(of)
            case "definition":
                assert of.entity
                file, position = of.entity
                if kind_of(of.entity) == "type" and (aliased := file.facts.results.get(file.scope_of[position])):
                    return generics.substitute(self.placed(file, aliased[0]), of.given)
                return (Value("instance", of.entity, given=of.given),)
        return FOREIGN if of.kind == "foreign" and not of.holders else UNKNOWN

    def _applied(self, generic: Value, arguments: tuple[Values, ...]) -> Value:
        if generic.kind != "definition" or generic.entity is None:
            return generic
        parameters = self.classes.type_parameters(generic.entity)
        return generic._replace(given=tuple(zip(parameters, map(generics.trimmed, arguments), strict=False)))

    def _bound_of(self, generic: Value) -> Values:
        return self.memo.once(generic, lambda: self.known(*generic.detail), ()) or UNKNOWN

    def _record_member(self, record: tuple[File, int, int, tuple[tuple[str, Expression], ...]], name: str) -> Values:
        file, scope, position, entries = record

        def search() -> Values:
            for key, entry in reversed(entries):
                if key == name:
                    return self.evaluate(file, scope, position, entry)
                for spread in self.known(file, scope, position, entry) if key == "*" else ():
                    if is_found(found := self.member(spread, name)):
                        return found
            # TypeScript's `{[key: string]: T}` also answers to `object.key`.
            by_key = (self.evaluate(file, scope, position, entry) for key, entry in entries if key == "__getitem__")
            return union(self.functions.result(signature) for found in by_key for signature in found) or UNKNOWN

        return self.memo.once((id(entries), position, name), search, ())

    def _item(self, collection: Value, has_entries: bool) -> Values:
        if collection.kind == "sequence":
            return collection.inside
        if collection.kind == "tuple":
            return union(collection.detail)
        if collection.kind == "mapping" and has_entries:
            return one("tuple", (UNKNOWN, collection.detail))
        iterators = self.functions.special_result(collection, "__iter__", "__aiter__")
        return union(each.detail if each.kind == "sequence" else UNKNOWN for each in iterators) or UNKNOWN

    def _looked_up(self, collection: Value) -> Values:
        if collection.kind in ("sequence", "mapping"):
            return collection.inside
        if collection.kind == "tuple":
            return union(collection.detail)
        return self.functions.special_result(collection, "__getitem__") or UNKNOWN

    def _element(self, collection: Value, index: int) -> Values:
        if collection.kind == "tuple":
            return collection.detail[index] if index < len(collection.detail) else UNKNOWN
        return self._looked_up(collection)

    def _entered(self, manager: Value) -> Values:
        if manager.kind == "sequence":
            # A generator that was made into a context manager.
            return manager.inside
        return self.functions.special_result(manager, "__enter__", "__aenter__") or UNKNOWN


def _held_by(value: Value, holder: Entity) -> Value:
    return value._replace(holders=(holder, *value.holders))


def _is_getter(value: Value) -> bool:
    return value.kind == "definition" and value.entity is not None and role_of(value.entity) == "getter"


def _is_only_a_type(value: Value) -> bool:
    entity = value.entity if value.kind == "definition" else None
    return entity is not None and entity[0].rules.merged_declarations and kind_of(entity) in ONLY_TYPES


def _types_among(values: Values) -> Values:
    """Where a type shares its name with a variable, a function or a namespace."""
    if len(values) > 1 and any(map(_is_only_a_type, values)):
        for kind in ("class", "enum", "interface", "type"):
            if found := tuple(
                each for each in values if each.entity and not each.holders and kind_of(each.entity) == kind
            ):
                return found
    return values
