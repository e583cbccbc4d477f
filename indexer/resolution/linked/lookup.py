"""What a name means once no function or class around it has bound it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from myc.grammars.expressions import Expression, NameForm, built_in
from myc.grammars.linking import GLOBAL_NAMESPACE
from myc.indexer.file_summary import FILE_END, MODULE
from myc.indexer.records import FUNCTION_KINDS, Symbol
from myc.indexer.resolution.linked.namespaces import Namespace
from myc.indexer.resolution.linked.predicates import built_with, end_of, has_overloads, is_macro, is_type, unit_of
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import LOST, UNKNOWN, Module, Value, Values, is_found, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Lookup:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._defined: dict[tuple[str, str], list[Entity]] = {}

    def bare(self, file: File, scope: int, position: int, name: str, form: NameForm) -> Values:
        evaluator, namespaces = self._evaluator, self._evaluator.linked.namespaces
        if name == GLOBAL_NAMESPACE:
            return _namespace(file, (), ())
        around = namespaces.around(file, scope, position)
        entities = [each for each in self._definitions(file, name) if form != "type" or is_type(each)]
        opened = unit_of(file).opened
        # A namespace that is not around the code may be open all the same, through a header or an argument's type.
        found = self._first(
            file, position, entities, lambda circle: namespaces.nearest(circle, around, (), opened), list
        )
        is_namespace = form == "type" and namespaces.exists(name)
        if found and not (is_namespace and found[0].file not in evaluator.linked.includes.taken_in(file)):
            is_global_or_around = around[: len(home := namespaces.of(found[0]))] == home
            return (() if is_global_or_around else self._brought_in(file, name)) or self._values(found)
        if is_namespace:
            return _namespace(file, namespaces.plain([name]), around)
        return self._undefined(file, scope, name, form)

    def member(self, module: Module, name: str) -> Values:
        """`a::b::name`"""
        namespaces = self._evaluator.linked.namespaces
        file, written = self._evaluator.project.file(module.paths[0]), module.namespace
        assert file
        assert written is not None
        entities = [each for each in self._definitions(file, name) if not is_macro(each)]

        def ending_in_it(circle: list[Entity]) -> list[Entity]:
            return [each for each in circle if written and namespaces.of(each)[-len(written) :] == written]

        found = self._first(
            file, FILE_END, entities, lambda circle: namespaces.nearest(circle, module.around, written), ending_in_it
        )
        if found:
            return self._values(found)
        if namespaces.exists(name):
            return _namespace(file, (*written, *namespaces.plain([name])), module.around)
        # A namespace may take in another whole. What is not in the global one is the system's.
        return self._declared(file, name) or (LOST if written else self._evaluator.library.unbound(file, name))

    def in_type(self, owner: Value, name: str) -> Values:
        """`Type::name`. An enumerator is no member, but is named through its enumeration or the class around that."""
        assert owner.entity
        if owner.entity.kind == "enum":
            return (Value("instance", owner.entity),)
        found = self._evaluator.members.of(owner, name)
        return found if is_found(found) else self.enumerator(owner.entity.file, name) or found

    def visible_functions(self, file: File, position: int, name: str) -> list[Entity]:
        """The functions of a name that a file sees, in whatever namespace."""
        functions = [each for each in self._definitions(file, name) if each.kind in FUNCTION_KINDS]
        seen = next(self._evaluator.linked.visibility.circles(file, position, functions))
        return [each for each in seen if not is_macro(each)]

    def macros(self, file: File, position: int, name: str) -> Values:
        """No scope hides a macro."""
        macros = list(filter(is_macro, self._definitions(file, name)))
        return self._values(self._first(file, position, macros, list)) or self._evaluator.linked.rivals.or_out_of_sight(
            (), file, macros
        )

    def class_of(self, member: Entity) -> Entity | None:
        """The class of a definition that is written outside it."""

        def search() -> Entity | None:
            first, *rest = member.definition.owner.split(".")
            owner: Expression = ("type", first)
            for name in rest:
                owner = ("member", owner, name)
            values = self._evaluator.evaluate(member.file, MODULE, end_of(member) - 1, owner)
            classes = [each.entity for each in values if each.entity and each.kind == "definition"]
            classes = [each for each in classes if each is not member and is_type(each)]
            # Where each build has a class of the name, it is the one that declares the member.
            return next((each for each in classes if _declares(each, member.name)), classes[0] if classes else None)

        return self._evaluator.memo.once(("class of", member), search, None)

    def enumerator(self, file: File, name: str) -> Values:
        """A value of the enumeration that has a member of this name in a file."""
        end = unit_of(file).enumerators.get(name)
        if end is None:
            return ()
        number = file.summary.definition_ending_at.get(end)
        if number is None:
            return self._evaluator.evaluate(file, MODULE, 0, built_in("int"))
        return (Value("instance", file.entity(number)),)

    def _undefined(self, file: File, scope: int, name: str, form: NameForm) -> Values:
        """What a name means that leads to no definition."""
        rivals, namesakes = self._evaluator.linked.rivals, self._definitions(file, name)
        found = self._declared(file, name) or self._evaluator.library.unbound(file, name)
        if not found[0].is_library:
            return found
        if form == "type":
            return UNKNOWN if any(map(self._may_stand_for_a_class, filter(is_macro, namesakes))) else found
        if rivals.has_unknown_class(file, scope):
            return (Value("unknown", picked=name),)
        # A macro may have declared a variable of this name, of any type.
        return rivals.or_out_of_sight(UNKNOWN if form == "name" else found, file, namesakes)

    def _may_stand_for_a_class(self, macro: Entity) -> bool:
        """Whether a macro's body names a type of the project's."""
        lines = range(macro.definition.start, macro.definition.end + 1)
        references = macro.file.summary.references

        def search() -> bool:
            names = (name for name in references if any(each.line in lines for each in references[name]))
            return any(is_type(each) for name in names for each in self._definitions(macro.file, name))

        return self._evaluator.memo.once(("stands for a class", macro), search, False)

    def _first(
        self, file: File, position: int, entities: list[Entity], *filters: Callable[[list[Entity]], list[Entity]]
    ) -> list[Entity]:
        for keep in filters:
            for circle in self._evaluator.linked.visibility.circles(file, position, entities):
                if found := keep(circle):
                    return built_with(file, found)
        return []

    def _values(self, entities: list[Entity]) -> Values:
        # A function or a variable hides a type of its name, and a template stands for its specializations.
        entities = [each for each in entities if not is_type(each)] or entities
        specializations = self._evaluator.linked.specializations
        general = [each for each in entities if not (is_type(each) and specializations.is_one(each))]
        return tuple(value for each in general or entities for value in self._value(each))

    def _value(self, entity: Entity) -> Values:
        if entity.kind == "variable":
            bindings = entity.file.summary.scopes[MODULE].names.get(entity.name, ())
            if own := [each for each in bindings if each.value[:2] == ("variable", entity.number)]:
                return self._evaluator.names.bound(entity.file, own[-1:])
        return (Value("definition", entity),)

    def _declared(self, file: File, name: str) -> Values:
        """What is declared without being a symbol: an enumerator, another program's variable, or a name brought in."""
        if not has_overloads(self._evaluator.project, file):
            return self._brought_in(file, name)

        def search() -> Values:
            headers = self._evaluator.linked.includes.taken_in(file)
            for header in headers:
                if found := self._brought_in(header, name):
                    return found
            enumerations = union(self.enumerator(header, name) for header in headers)
            return UNKNOWN if len(enumerations) > 1 else enumerations

        return self._evaluator.memo.once(("declared", file, name), search, ())

    def _brought_in(self, file: File, name: str) -> Values:
        bindings = file.summary.scopes[MODULE].names.get(name, ())
        others = [each for each in bindings if each.value[0] not in ("definition", "variable")]
        return self._evaluator.names.bound(file, others) if others else ()

    def _definitions(self, file: File, name: str) -> list[Entity]:
        """Those that belong to no class or function. A macro belongs to none, wherever it is written."""
        project, key = self._evaluator.project, (file.family, name)
        if key not in self._defined:
            symbols = filter(self._may_be_free, project.index.symbols_named(name))
            places = sorted({(symbol.path, symbol.qualified_name) for symbol in symbols})
            found = (
                entity
                for path, qualified_name in places
                if (other := project.file_of(file.family, path))
                for entity in other.all_named(qualified_name)
            )
            self._defined[key] = [
                each for each in found if each.definition.parent < 0 or is_macro(each) or each.kind == "function"
            ]
        return self._defined[key]

    def _may_be_free(self, symbol: Symbol) -> bool:
        """It spares loading the file of every method of a common name."""
        *owners, _ = symbol.qualified_name.split(".")
        return not owners or symbol.kind == "function" or self._evaluator.linked.namespaces.exists(owners[-1])


def _declares(of_class: Entity, name: str) -> bool:
    lines = range(of_class.definition.start, of_class.definition.end + 1)
    return any(heading.line in lines for heading in unit_of(of_class.file).headings.get(name, ()))


def _namespace(file: File, written: Namespace, around: Namespace) -> Values:
    return (Value("module", module=Module(file.family, (file.path,), written, around)),)
