"""What the line of a heading stands for, and who calls a function of which the project has only the heading.

A macro that is defined inside a list is no symbol either, and is treated as such a heading.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.linking import HEADING, Heading
from myc.indexer.file_summary import MODULE, Reference
from myc.indexer.records import FUNCTION_KINDS, Symbol
from myc.indexer.resolution.linked.predicates import is_macro, is_type, unit_of
from myc.indexer.resolution.linked.visibility import is_defined
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.reasons import ONE_OF_SEVERAL_OVERLOADS, ONLY_THE_NAME
from myc.indexer.resolution.sites import Sites

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Declared:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def on_line(self, file: File, line: int) -> list[Symbol]:
        """The definitions of the functions that a line declares. One that has none is given as its heading."""
        found = [
            Symbol(name, name, HEADING, file.path, line, line)
            for name in unit_of(file).listed_macros
            if _listed_macro(file, name, line) is not None
        ]
        for name, headings in unit_of(file).headings.items():
            for heading in (each for each in headings if each.line == line):
                qualified_name = f"{heading.owner}.{name}".lstrip(".")
                defined = [each.symbol() for each in self._definitions(file, name, heading)]
                found += defined or [Symbol(name, qualified_name, HEADING, file.path, line, line)]
        return found

    def callers(self, sites: Sites, heading: Symbol) -> Iterator[tuple[File, Reference, str | None]]:
        """The calls of its name that may be meant for it, each with the reason for any doubt."""
        evaluator, owner = self._evaluator, heading.qualified_name.rpartition(".")[0]
        home = evaluator.project.file(heading.path)
        if home is None:
            return
        paths = sorted(evaluator.project.index.paths_mentioning(heading.name))
        files = [file for path in paths if (file := evaluator.project.file_of(home.family, path))]
        if (defined_at := _listed_macro(home, heading.name, heading.start)) is not None:
            yield from self._uses_of_a_macro(files, home, heading.name, defined_at)
            return
        for file in files:
            if home not in evaluator.linked.includes.taken_in(file):
                continue
            for reference in file.summary.references.get(heading.name, ()):
                site = sites.read(file, reference)
                # A construction leads to its class, whether or not the constructor has a definition.
                reached = site.callees if site.overloads is None else site.overloads
                if reference.kind != "call":
                    continue
                if functions := [each for each in reached if not (is_macro(each) or is_type(each))]:
                    # Only definitions are ranked, so the heading may be the better overload.
                    is_beside = any(self._class_name(each) == owner for each in functions)
                    if is_beside and self._may_take(file, reference, home, heading):
                        yield file, reference, ONE_OF_SEVERAL_OVERLOADS
                elif owner == heading.name:
                    if any(each.file is home for each in reached) and self._may_take(file, reference, home, heading):
                        yield file, reference, None
                elif self._is_on(file, reference, owner):
                    yield file, reference, None
                elif owner and site.may_be_any_method:
                    yield file, reference, ONLY_THE_NAME

    def _uses_of_a_macro(
        self, files: list[File], home: File, name: str, defined_at: int
    ) -> Iterator[tuple[File, Reference, None]]:
        """One that is defined inside a list serves that list, and the files which are included there."""
        for file in files:
            included_at = self._evaluator.linked.includes.places(home, file)
            for reference in file.summary.references.get(name, ()):
                places = [reference.position] if file is home else included_at
                if reference.kind == "call" and any(is_defined(home, name, defined_at, at) for at in places):
                    yield file, reference, None

    def _class_name(self, function: Entity) -> str:
        own_class = self._evaluator.memo.ask(lambda: self._evaluator.classes.class_of(function), None)
        return own_class.name if own_class and function.kind == "method" else ""

    def _may_take(self, file: File, reference: Reference, home: File, symbol: Symbol) -> bool:
        call = file.summary.invocations.get(reference.invocation)
        own = (each for each in unit_of(home).headings[symbol.name] if each.line == symbol.start)
        return call is not None and any(0 <= each.parameters - len(call.arguments) <= each.optional for each in own)

    def _is_on(self, file: File, reference: Reference, owner: str) -> bool:
        """Whether a call is made on an object of the class of this name, or on none if the name is empty."""
        evaluator, callee = self._evaluator, reference.expression

        def question() -> bool:
            if callee[0] != "member":
                receivers = evaluator.classes.own_object(file, reference.scope)
            else:
                receivers = evaluator.known(file, reference.scope, reference.position, callee[1])
            if not owner:
                return callee[0] != "member" or any(each.module or each.record for each in receivers)
            classes = (evaluator.hierarchy.lineage(each.entity).classes for each in receivers if each.entity)
            return any(ancestor.name == owner for lineage in classes for ancestor in lineage)

        return evaluator.memo.ask(question, False)

    def _definitions(self, file: File, name: str, heading: Heading) -> list[Entity]:
        evaluator = self._evaluator

        def question() -> list[Entity]:
            if heading.owner:
                named = (file.entity(number) for number in file.summary.members)
                classes = [each for each in named if each.name == heading.owner and is_type(each)]
                # A pure virtual method is its own definition, though it may start on an earlier line than its name.
                inside = (method for each in classes for method in each.children() if method.name == name)
                if own := [each for each in inside if each.definition.start <= heading.line <= each.definition.end]:
                    return own
                found = [method for each in classes for method in evaluator.members.attached_overloads(each, name)]
            else:
                values = evaluator.linked.lookup.bare(file, MODULE, heading.position, name, "name")
                found = [each.entity for each in values if each.entity and each.entity.kind in FUNCTION_KINDS]
            functions = (each for each in found if not (is_macro(each) or each.file.is_outline))
            return [each for each in functions if evaluator.linked.headings.declares(file, heading, each)]

        return evaluator.memo.ask(question, [])


def _listed_macro(file: File, name: str, line: int) -> int | None:
    """The position of the macro that a line inside a list defines."""
    return next((position for position, own in unit_of(file).listed_macros.get(name, ()) if own == line), None)
