"""What a name means at the top level of a file, where functions of one name may be spread over several packages."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from myc.grammars.expressions import is_import
from myc.indexer.file_summary import FILE_END, MODULE
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.values import UNKNOWN, Value, Values

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class TopLevel:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def definitions(self, file: File, name: str) -> dict[Entity, int]:
        """The functions and classes that a name may mean, each with a number that is lower for those that go first."""
        return self._evaluator.memo.once(("top level", file, name), lambda: self._definitions(file, name), {})

    def variable(self, file: File, name: str) -> Values:
        found = self.not_a_function(self._evaluator.names.look_up(file, MODULE, FILE_END, name))
        return found if any(each.holders for each in found) else ()

    def not_a_function(self, found: Values) -> Values:
        """A function may share its name with a class or a variable, and a name that is not called means that one."""
        function = next((each.entity for each in found if is_function(each) and not each.holders), None)
        if function is None or function.definition.parent >= 0:
            return found
        for file in self._package_of(function):
            for binding in file.summary.scopes[MODULE].names.get(function.name, ()):
                values = () if is_import(binding.value) else self._evaluator.names.bound(file, [binding])
                if values and not (is_function(values[0]) and not values[0].holders):
                    return values
        return UNKNOWN

    def _definitions(self, file: File, name: str) -> dict[Entity, int]:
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

    def _package_of(self, entity: Entity) -> list[File]:
        project, file = self._evaluator.project, entity.file
        paths = (
            path for package in file.summary.packages if not file.is_outline for path in project.in_package(package)
        )
        return [file, *filter(None, (project.file_of(file.family, path) for path in paths))]


def _defined_in(files: Iterable[File | None], name: str) -> list[Entity]:
    bound = ((file, each) for file in files if file for each in file.summary.scopes[MODULE].names.get(name, ()))
    return [file.entity(each.value[1]) for file, each in bound if each.value[0] == "definition"]


def is_function(value: Value) -> bool:
    return value.kind == "definition" and value.entity is not None and value.entity.kind in FUNCTION_KINDS
