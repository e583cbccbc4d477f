"""The objects that code runs on without naming them, and what a bare name means among them.

It serves the languages with `Rules.implied_receivers`. There, a bare name is a local variable if it can be, then a
member of a receiver from the inside out, and only then something at the top level.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT_NAME, NameForm, accessor_name, is_import
from myc.indexer.file_summary import FILE_END, MODULE, Binding
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import FOREIGN, UNKNOWN, Value, Values, as_returned, flattened, is_found, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Receivers:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def around(self, file: File, scope: int, position: int) -> Iterator[Values]:
        """From the inside out. Each is worked out only when it is asked for."""
        evaluator, is_innermost = self._evaluator, True
        while scope > MODULE:
            parent, kind, definition, _, names = file.summary.scopes[scope]
            found: Values = ()
            if kind == "class":
                found = (Value("instance", evaluator.classes.whole(file.entity(definition))),)
            elif OWN_OBJECT_NAME in names:
                is_lambda = kind == "unbound"
                found = (
                    self._of_lambda(file, scope) if is_lambda else evaluator.names.bound(file, names[OWN_OBJECT_NAME])
                )
            if found:
                subject = ("name", OWN_OBJECT_NAME)
                yield (
                    evaluator.names.narrowed(file, position, subject[1], subject, found, []) if is_innermost else found
                )
                is_innermost = False
            scope = parent

    def look_up(self, file: File, scope: int, position: int, name: str, form: NameForm) -> Values:
        evaluator = self._evaluator
        if form == "type":
            return self._not_a_function(evaluator.names.look_up(file, scope, position, name, form))
        if (local := self.local(file, scope, position, name)) is not None:
            return local
        for receivers in self.around(file, scope, position):
            members = (self._own_member(file, each, name, form) for each in flattened(evaluator.usable(receivers)))
            if found := union(filter(None, members)):
                return evaluator.names.narrowed(file, position, name, ("name", name), found, [])
        found = evaluator.names.look_up(file, MODULE, position, name, form)
        is_named_here = name in file.summary.scopes[MODULE].names or name in file.rules.library_modules
        if name[:1].islower() and not (is_named_here or is_found(found)):
            # It is a property of a receiver or a base that is not known, and may hold anything.
            return UNKNOWN
        return self._not_a_function(found) if form == "name" else found

    def local(self, file: File, scope: int, position: int, name: str) -> Values | None:
        """None if no function around the place binds the name."""
        while scope > MODULE:
            parent, kind, _, _, names = file.summary.scopes[scope]
            bindings = names.get(name, ()) if kind != "class" else ()
            is_bound = any(each.holds_from <= position or each.value[0] == "definition" for each in bindings)
            if is_bound and not self._is_unused_parameter(file, scope, bindings[-1]):
                return self._evaluator.names.look_up(file, scope, position, name)
            scope = parent
        return None

    def property_of(self, file: File, owner: Value, name: str) -> Values:
        """What `owner.name` gives. It may be a getter in a kindred language, or a property that extends the type."""
        if found := self._own_member(file, owner, name, "name"):
            return found
        if owner.kind == "instance" and (extension := self._extension_property(file, name)):
            return extension
        return self._evaluator.read(owner, name)

    def top_level(self, file: File, name: str) -> dict[Entity, int]:
        """The functions and classes that a name may mean, each with a number that is lower for those that go first."""
        return self._evaluator.memo.once(("top level", file, name), lambda: self._top_level(file, name), {})

    def can_reach(self, file: File, scope: int, position: int, extension: Entity) -> bool:
        """Whether an extension is in scope. One that is a member needs an object of its class too."""
        evaluator = self._evaluator
        if extension in self.top_level(file, extension.name):
            return True
        if extension.definition.parent not in extension.file.summary.members:
            return extension.file is file
        home = evaluator.classes.whole(extension.file.entity(extension.definition.parent))
        for receivers in self.around(file, scope, position):
            for each in flattened(evaluator.usable(receivers)):
                if each.entity and home in evaluator.hierarchy.lineage(each.entity).classes:
                    return True
        return False

    def _top_level(self, file: File, name: str) -> dict[Entity, int]:
        evaluator = self._evaluator
        imports = [each for each in file.summary.scopes[MODULE].names.get(name, ()) if is_import(each.value)]
        imported = [each.entity for each in evaluator.names.bound(file, imports) if each.entity and not each.holders]
        stars = [
            each for star in file.summary.star_imports for each in evaluator.evaluate(file, MODULE, FILE_END, star)
        ]
        packages = [each.module.paths for each in reversed(stars) if each.module]
        levels = (
            _defined_in([file], name),
            [each for entity in imported for each in self._namesakes(entity)],
            # What is imported from a library by name is taken to be what the name means.
            *(_defined_in(map(evaluator.project.file, each), name) for each in packages if imported or not imports),
            _defined_in(evaluator.project.outlines(file.family), name),
        )
        found: dict[Entity, int] = {}
        for distance, level in enumerate(levels):
            for entity in level:
                found.setdefault(entity, distance)
        return found

    def _namesakes(self, entity: Entity) -> list[Entity]:
        """All that an import of this definition brings."""
        is_member = entity.definition.parent >= 0
        return entity.overloads() if is_member else _defined_in(self._package_of(entity), entity.name)

    def _own_member(self, file: File, owner: Value, name: str, form: NameForm) -> Values:
        """Nothing, unless the object surely has such a member."""
        evaluator = self._evaluator
        if owner.entity is None or owner.kind == "absent":
            return ()
        found = evaluator.member(owner, name) if form == "function" else evaluator.read(owner, name)
        if form == "function":
            return found if is_found(found) else ()
        if not any(map(_is_function, found)) and (is_found(found) or self._declares(owner.entity, name)):
            return found or UNKNOWN
        if is_found(generated := evaluator.member(owner, accessor_name(name))):
            return as_returned(generated)
        for getter in file.rules.getters(name):
            methods = (each for each in evaluator.member(owner, getter) if _is_function(each))
            for method in methods:
                if method.entity and not method.entity.file.rules.implied_receivers:
                    return evaluator.functions.result(method.entity.file.rules, method, owner)
        return ()

    def _declares(self, of_class: Entity, name: str) -> bool:
        return any(each.member_bindings(name) for each in self._evaluator.hierarchy.lineage(of_class).classes)

    def _extension_property(self, file: File, name: str) -> Values:
        found = self._not_a_function(self._evaluator.names.look_up(file, MODULE, FILE_END, name))
        return found if any(each.holders for each in found) else ()

    def _not_a_function(self, found: Values) -> Values:
        """A function may share its name with a class or a variable, and a name that is not called means that one."""
        function = next((each.entity for each in found if _is_function(each) and not each.holders), None)
        if function is None or function.definition.parent >= 0:
            return found
        for file in self._package_of(function):
            for binding in file.summary.scopes[MODULE].names.get(function.name, ()):
                values = () if is_import(binding.value) else self._evaluator.names.bound(file, [binding])
                if values and not (_is_function(values[0]) and not values[0].holders):
                    return values
        return UNKNOWN

    def _package_of(self, entity: Entity) -> list[File]:
        project, file = self._evaluator.project, entity.file
        paths = (
            path for package in file.summary.packages if not file.is_outline for path in project.in_package(package)
        )
        return [file, *filter(None, (project.file_of(file.family, path) for path in paths))]

    def _expected(self, file: File, scope: int) -> list[Value | None]:
        """The types that a lambda may have. None stands for one that is not known to be a function's."""
        evaluator = self._evaluator
        expected = evaluator.usable(evaluator.placed(file, file.summary.expected_types[scope]))
        return [evaluator.functions.signature_of(file.rules, each) for each in expected] or [None]

    def _is_unused_parameter(self, file: File, scope: int, binding: Binding) -> bool:
        """A lambda that lists no parameters has an implied one, but only if it is passed something."""
        taken = file.summary.parameters.get(scope)
        if binding.value[0] != "parameter" or not (taken and taken[0].is_optional):
            return False
        functions = (each.function if each else None for each in self._expected(file, scope))
        return all(each and not each.file.summary.parameters.get(each.scope) for each in functions)

    def _of_lambda(self, file: File, scope: int) -> Values:
        evaluator = self._evaluator
        choices = []
        for expected in self._expected(file, scope):
            if expected is None:
                choices.append(self._guessed(file, scope))
            elif _has_a_receiver(expected):
                choices.append(evaluator.functions.parameter(file, scope, -1))
        return union(choices)

    def _guessed(self, file: File, scope: int) -> Values:
        """The receiver of a lambda that is passed to a function which could not be told."""
        evaluator = self._evaluator
        expected = file.summary.expected_types[scope].expression
        if expected[0] != "argument" or expected[1][0] != "invocation":
            return UNKNOWN
        name, values = evaluator.invocations.name_and_values(file, expected[1][1])
        named = [each for last in evaluator.project.definitions_named(name, file.family) for each in last.overloads()]
        functions = [
            each for each in (*named, *evaluator.library.extensions(file.family, name)) if each.kind != "variable"
        ]
        if not functions:
            # A library can make a receiver of the project's only out of what it is given.
            return UNKNOWN if any(each.entity and not each.entity.file.is_outline for each in values) else FOREIGN
        for function in functions:
            for written in function.file.summary.parameter_types.get(function.own_scope(), ()):
                if any(map(_has_a_receiver, evaluator.placed(function.file, written))):
                    return UNKNOWN
        return ()


def _defined_in(files: Iterable[File | None], name: str) -> list[Entity]:
    bound = ((file, each) for file in files if file for each in file.summary.scopes[MODULE].names.get(name, ()))
    return [file.entity(each.value[1]) for file, each in bound if each.value[0] == "definition"]


def _has_a_receiver(value: Value) -> bool:
    function = value.function
    return function is not None and OWN_OBJECT_NAME in function.file.summary.scopes[function.scope].names


def _is_function(value: Value) -> bool:
    return value.kind == "definition" and value.entity is not None and value.entity.kind in FUNCTION_KINDS
