"""What a function's declarations add to its definition."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.linking import Heading
from myc.indexer.file_summary import Taken
from myc.indexer.resolution.linked.predicates import comparable_signature, has_overloads, unit_of
from myc.indexer.resolution.project import Entity, File

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Headings:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._declaring: dict[tuple[File, str], list[File]] = {}

    def parameters(self, function: Entity, passed: int) -> list[Taken]:
        """Modes are left out, since here they only rank overloads. Defaults are sought only if a call needs them."""
        taken = function.file.summary.parameters.get(function.own_scope(), [])
        own = self._own(function) if passed < len(taken) else []
        required = len(taken) - max((heading.optional for heading in own), default=0)
        return [each._replace(mode="", is_optional=each.is_optional or at >= required) for at, each in enumerate(taken)]

    def is_explicit(self, method: Entity) -> bool:
        return method.definition.role == "explicit" or any(each.is_explicit for each in self._own(method))

    def is_static(self, function: Entity) -> bool:
        declared = unit_of(function.file).headings.get(function.name, ())
        return function.definition.role == "static" or any(each.is_static and not each.owner for each in declared)

    def announcing(self, file: File, function: Entity) -> list[File]:
        """The files, of those that one takes in, which declare a function that is in no class."""
        return [header for header in self._files_declaring(file, function.name) if self._in(header, function, "")]

    def declares(self, file: File, heading: Heading, function: Entity) -> bool:
        if not heading.owner and function.definition.signature.startswith("<") != heading.signature.startswith("<"):
            return False  # Only one of the two is a template.
        found = self._in(file, function, heading.owner)
        return heading in (_with_signature_of(function, found) or found)

    def _own(self, function: Entity) -> list[Heading]:
        own_class = self._evaluator.classes.class_of(function)
        if own_class:
            found = self._in(own_class.file, function, own_class.name)
        else:
            headers = self._files_declaring(function.file, function.name)
            found = [heading for header in headers for heading in self._in(header, function, "")]
        same = _with_signature_of(function, found)
        # A method that is written inside its class has no heading, so a lone one is another overload's.
        is_inside = function.definition.parent >= 0
        return same or (found if len(found) == 1 and not is_inside else [])

    def _in(self, file: File, function: Entity, owner: str) -> list[Heading]:
        found = [each for each in unit_of(file).headings.get(function.name, ()) if each.owner == owner]
        if not has_overloads(self._evaluator.project, function.file):
            return found
        namespaces = self._evaluator.linked.namespaces
        count, home = len(function.file.summary.parameters.get(function.own_scope(), ())), namespaces.of(function)
        return [each for each in found if each.parameters == count and namespaces.at(file, each.position) == home]

    def _files_declaring(self, file: File, name: str) -> list[File]:
        if (file, name) not in self._declaring:
            taken_in = self._evaluator.linked.includes.taken_in(file)
            self._declaring[file, name] = [each for each in taken_in if name in unit_of(each).headings]
        return self._declaring[file, name]


def _with_signature_of(function: Entity, headings: list[Heading]) -> list[Heading]:
    linking, signature = function.file.rules.linking, comparable_signature(function)
    return [each for each in headings if linking and linking.comparable(each.signature) == signature]
