"""The uses of a member from a related language that spells it otherwise, as a getter's call or as a property."""

from __future__ import annotations

from collections.abc import Iterator

from myc.grammars.expressions import Expression
from myc.grammars.uses import Accessor, use_rules_of
from myc.indexer.resolution.project import File, Project
from myc.indexer.uses.columns import column_of
from myc.indexer.uses.meanings import Meanings
from myc.indexer.uses.namesakes import Namesakes
from myc.indexer.uses.parses import Parses
from myc.indexer.uses.records import Declaration, Found, Occurrence
from myc.indexer.uses.texts import Texts


class Accessors:
    def __init__(
        self, project: Project, texts: Texts, parses: Parses, meanings: Meanings, namesakes: Namesakes
    ) -> None:
        self._project = project
        self._texts = texts
        self._parses = parses
        self._meanings = meanings
        self._namesakes = namesakes

    def uses_of(self, target: Declaration) -> Iterator[Found]:
        for family in target.file.rules.kin if self._namesakes.owner_of(target) else ():
            for accessor in use_rules_of(family).accessors(target.name, target.sort != "definition"):
                for file in filter(None, map(self._project.file, self._texts.holding(family, accessor.word))):
                    yield from self._in_file(file, accessor, target)

    def _written(self, file: File, accessor: Accessor) -> Iterator[Occurrence]:
        if accessor.written_as != "call":
            yield from self._parses.occurrences(file, accessor.word)
        for call in file.summary.references.get(accessor.word, ()):
            if call.kind == accessor.written_as:
                column = column_of(file, call, self._texts, self._parses)
                place = (call.position, call.position, call.scope, call.scope)
                yield Occurrence("read", call.line, column, *place, call.expression, call)

    def _in_file(self, file: File, accessor: Accessor, target: Declaration) -> Iterator[Found]:
        for written in self._written(file, accessor):
            occurrence = _respelled(written, accessor, target.name)
            if occurrence is None or self._is_of_its_own_language(file, written):
                continue
            meaning = self._meanings.at(file, occurrence)
            if target in meaning.declarations:
                yield Found(file, occurrence, target, meaning.declarations[target], accessor.kind)
            elif doubt := self._namesakes.reason(occurrence, meaning, target):
                yield Found(file, occurrence, target, doubt, accessor.kind)

    def _is_of_its_own_language(self, file: File, occurrence: Occurrence) -> bool:
        """A local variable or a member may really have that spelling."""
        meaning = self._meanings.at(file, occurrence)
        return meaning.is_local or any(each.file.family == file.family for each in meaning.declarations)


def _respelled(occurrence: Occurrence, accessor: Accessor, name: str) -> Occurrence | None:
    """The same use, as the member's own language would write it."""
    if occurrence.kind != accessor.written_as:
        return None
    written = occurrence.expression
    expression: Expression = ("member", written[1], name) if written[0] == "member" else ("name", name)
    return occurrence._replace(expression=expression)
