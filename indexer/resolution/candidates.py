"""Gather the overloads that a call has to choose from."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.indexer.file_summary import FILE_END, MODULE
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.overloads import Overload
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import Value, flattened

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Candidates:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._extensions: dict[tuple[str, str], list[Entity]] = {}

    def methods(self, receiver: Value, name: str) -> list[Overload]:
        """The methods of a name in the receiver's class and all its ancestors, the nearest first."""
        evaluator = self._evaluator
        found = []
        for each in evaluator.usable(tuple(flattened([receiver]))):
            if each.entity is None:
                continue
            given = evaluator.inference.type_arguments(each)
            classes = evaluator.hierarchy.lineage(each.entity).classes[each.kind == "base_object" :]
            for distance, ancestor in enumerate(classes):
                own = self._declared_in(ancestor, name)
                if ancestor.kind == "interface":
                    own = _required_or_provided(own, is_through_the_interface=ancestor is each.entity)
                found += [Overload(method, given, distance) for method in own]
                language = ancestor.file.rules.overloading
                is_brought_back = any(each.value[0] == "member" for each in ancestor.member_bindings(name))
                if own and language and language.hides_inherited and not is_brought_back:
                    break
        return found

    def functions(self, function: Value) -> list[Overload]:
        """A function, and those of its name that are written in the same scope."""
        assert function.entity
        home = function.entity.home_scope()
        beside = (each for each in function.entity.overloads() if each.kind in FUNCTION_KINDS)
        found = [each for each in beside if each.home_scope() == home]
        file = function.entity.file
        if file.rules.one_namespace and not file.rules.linking and home == MODULE:
            namesakes = self._evaluator.project.definitions_named(function.entity.name, file.family)
            elsewhere = (each for last in namesakes if last.file is not file for each in last.overloads())
            found += [each for each in elsewhere if _is_global_function(each)]
        return [Overload(each, function.given) for each in found]

    def constructors(self, of_class: Entity) -> list[Entity]:
        """A class counts as its own constructor where it lists parameters itself."""
        classes = self._evaluator.classes
        found = [part for part in classes.parts(of_class) if part.lists_parameters()]
        for part in classes.parts(of_class):
            names = (part.name, *part.file.rules.constructors)
            found += [each for each in part.children() if each.name in names and each.kind == "method"]
            found += [method for name in names for method in self._evaluator.members.attached_overloads(part, name)]
        return [each for each in dict.fromkeys(found) if each.definition.role != "static"]

    def extensions(self, family: str, name: str) -> list[Entity]:
        """The functions of a name that are called as methods of their first parameter."""
        if (family, name) not in self._extensions:
            named = self._evaluator.project.definitions_named(name, family)
            own = [each for entity in named for each in entity.overloads() if each.definition.role == "extension"]
            self._extensions[family, name] = own + self._evaluator.library.extensions(family, name)
        return self._extensions[family, name]

    def is_visible(self, file: File, scope: int, position: int, extension: Entity) -> bool:
        """Whether code can name an extension, or the class that holds it, without qualifying that."""
        evaluator = self._evaluator
        if file.rules.implied_receivers:
            return evaluator.receivers.can_reach(file, scope, position, extension)
        if extension.file is file or extension.file.is_outline:
            return True
        for star in file.summary.star_imports:
            sources = evaluator.evaluate(file, MODULE, FILE_END, star)
            if any(source.module and extension.file.path in source.module.paths for source in sources):
                return True
        outermost = extension
        while outermost.definition.parent >= 0:
            outermost = extension.file.entity(outermost.definition.parent)
        named = evaluator.names.look_up(file, scope, position, outermost.name, "function")
        return any(
            each.entity and each.entity.file.summary.packages == extension.file.summary.packages for each in named
        )

    def implied_receiver(self, file: File, scope: int, method: Entity) -> Value | None:
        """The object on which a bare call runs a method: that of the innermost class around it which has the method."""
        classes = self._evaluator.classes
        home = classes.class_of(method)
        while scope > MODULE and home:
            current = file.summary.scopes[scope]
            if current.kind in ("class", "function"):
                around = file.entity(current.definition)
                own = classes.whole(around) if current.kind == "class" else classes.class_of(around)
                if own and home in self._evaluator.hierarchy.lineage(own).classes:
                    return Value("instance", own)
            scope = current.parent
        return Value("definition", home) if home else None

    def _declared_in(self, owner: Entity, name: str) -> list[Entity]:
        classes = self._evaluator.classes
        found = []
        for part in classes.parts(owner):
            for binding in part.member_bindings(name):
                if binding.value[0] == "definition":
                    found.append(part.file.entity(binding.value[1]))
            if name != part.name:
                found += self._evaluator.members.attached_overloads(part, name)
        callable_by_name = (each for each in found if each.kind in FUNCTION_KINDS and each.definition.role != "hidden")
        return list(dict.fromkeys(callable_by_name))


def _is_global_function(entity: Entity) -> bool:
    return entity.kind == "function" and entity.definition.parent < 0 and entity.definition.role != "static"


def _required_or_provided(methods: list[Entity], is_through_the_interface: bool) -> list[Entity]:
    """Another file may provide what an interface requires. A call through the interface names the requirement."""
    preferred = [each for each in methods if bool(each.definition.owner) != is_through_the_interface]
    files = {each.definition.signature: each.file for each in preferred}
    return [
        each for each in methods if each in preferred or files.get(each.definition.signature, each.file) is each.file
    ]
