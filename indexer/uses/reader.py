"""Turn symbols into what the search looks for, and what it finds into `Use` records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from myc.grammars.uses import use_rules_of
from myc.indexer.file_summary import FILE_END, MODULE, Reference
from myc.indexer.records import FUNCTION_KINDS, Call, Symbol, Use, UseKind
from myc.indexer.resolution.calls import MODULE_LEVEL, CallGraph
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.reasons import ONE_OF_SEVERAL_OVERLOADS
from myc.indexer.uses.accessors import Accessors
from myc.indexer.uses.columns import column_of
from myc.indexer.uses.implementations import Implementations
from myc.indexer.uses.meanings import field_declaration
from myc.indexer.uses.parses import Parses
from myc.indexer.uses.records import FIELD, Declaration, Found, Occurrence
from myc.indexer.uses.search import Search
from myc.indexer.uses.texts import Sources, Texts


class Reader:
    def __init__(self, index: Sources, graph: CallGraph) -> None:
        self._graph = graph
        self._project = graph.project
        self._texts = Texts(index)
        self.parses = Parses(self._texts)
        self._search = search = Search(graph.evaluator, self._texts, self.parses)
        self._accessors = Accessors(self._project, self._texts, self.parses, search.meanings, search.namesakes)
        self.fields = search.fields
        self._is_property: dict[Entity, bool] = {}

    def uses_of(self, symbols: Iterable[Symbol], exactly: bool, reads_are_calls: bool = True) -> list[Use]:
        """Unless `exactly` is set, a symbol stands for all its overloads, and for whatever else shares its name."""
        targets = dict.fromkeys(each for symbol in symbols for each in self._declarations(symbol, exactly))
        found = [*self._search.uses_of(targets), *(each for one in targets for each in self._accessors.uses_of(one))]
        return list(self._as_uses(map(_among_overloads, found) if exactly else found, reads_are_calls))

    def calls_as_a_property(self, symbol: Symbol) -> list[Use]:
        """The calls of a getter or setter from a related language that writes them as a property."""
        found = (each for one in self._declarations(symbol, exactly=True) for each in self._accessors.uses_of(one))
        return [use for use in self._as_uses(found) if use.kind == "call"]

    def made_by(self, symbol: Symbol, is_wanted: Callable[[str, File], bool] = lambda word, file: True) -> list[Use]:
        """The file is parsed only if the definition has a word that is wanted."""
        uses: list[Use] = []
        for file, lines in self._extents(symbol):
            words = (word for word in self._texts.words_on(file.path, lines[0], lines[-1]) if is_wanted(word, file))
            uses += self._as_uses(self._search.uses_in(file, lines, words))
        return [use for use in uses if use.holder == symbol.qualified_name or symbol.kind in ("variable", FIELD)]

    def properties_used_by(self, symbol: Symbol) -> list[Use]:
        uses = self.made_by(symbol, self._may_name_a_property)
        return [use for use in uses if use.kind in ("call", "write") and self._is_of_a_property(use)]

    def is_property(self, entity: Entity) -> bool:
        if entity not in self._is_property:
            may_be = entity.kind == "variable" and use_rules_of(entity.file.family).is_property
            parsed = self.parses.parsed(entity.file) if may_be else None
            is_getter = entity.definition.role == "getter"
            self._is_property[entity] = is_getter or (parsed is not None and parsed.is_property(entity.number))
        return self._is_property[entity]

    def implementations(self, symbol: Symbol, one_overload: bool) -> list[Symbol]:
        search = Implementations(self._graph, self._texts, self.parses)
        found: list[Entity] = []
        for target in self._declarations(symbol, exactly=True):
            entity = next(reversed(target.entities()), None)
            owner = self._search.namesakes.owner_of(target)
            if entity and entity.kind != "variable" and not (owner and entity.kind in FUNCTION_KINDS):
                found += search.of_type(entity)
            elif owner:
                chosen = [each for each in target.entities() if each.symbol() == symbol and one_overload]
                found += search.of_member(owner, chosen or target.entities(), target.name)
        return [entity.symbol() for entity in dict.fromkeys(found)]

    def placed(self, call: Call, reference: Reference) -> Use:
        file = self._project.file(call.path)
        assert file, "a call lies in an indexed file"
        place = (call.path, call.line, column_of(file, reference, self._texts, self.parses))
        return Use(*place, "call", call.caller, call.confidence, call.reason, call.callee, call.callee_path)

    def _as_uses(self, found: Iterable[Found], reads_are_calls: bool = True) -> Iterator[Use]:
        for file, occurrence, used, doubt, known_kind in found:
            kind: UseKind = known_kind or occurrence.kind
            if kind == "read" and reads_are_calls and any(map(self.is_property, used.entities())):
                kind = "read" if _is_in_own_decorator(file, occurrence, used) else "call"
            holder = file.holder(occurrence.scope, occurrence.line)
            yield Use(
                file.path,
                occurrence.line,
                occurrence.column,
                kind,
                file.summary.definitions[holder].qualified_name if holder >= 0 else MODULE_LEVEL,
                "possible" if doubt else "resolved",
                doubt,
                used.qualified_name,
                used.file.path,
            )

    def _declarations(self, symbol: Symbol, exactly: bool) -> list[Declaration]:
        file = self._project.file(symbol.path)
        if file is None:
            return []
        if symbol.kind == FIELD:
            field = Declaration(file, symbol.qualified_name, "field")
            owner = self._search.namesakes.owner_of(field)
            return [field_declaration(owner, symbol.name) if owner else field]
        meanings = self._search.meanings
        if symbol.kind == "variable" and file.summary.is_imported(symbol.qualified_name):
            # A variable that only holds an import has the uses of whatever it imports.
            return list(meanings.of(file, MODULE, FILE_END, ("name", symbol.name)).declarations)
        entities = file.all_named(symbol.qualified_name)
        if exactly:
            entities = [entity for entity in entities if (entity.kind == "variable") == (symbol.kind == "variable")]
        return list(dict.fromkeys(map(meanings.declaration, entities)))

    def _extents(self, symbol: Symbol) -> Iterator[tuple[File, range]]:
        """The lines of each overload, without those that only a definition inside it has."""
        file = self._project.file(symbol.path)
        if file and symbol.kind == FIELD:
            yield file, range(symbol.start, symbol.end + 1)
        elif file:
            for entity in file.all_named(symbol.qualified_name):
                first = entity.definition.start
                for inner in (each.definition for each in entity.children() if each.kind != "variable"):
                    if inner.end > inner.start + 1 and inner.start >= first:
                        yield file, range(first, inner.start + 1)
                        first = inner.end
                yield file, range(first, entity.definition.end + 1)

    def _may_name_a_property(self, word: str, file: File) -> bool:
        has_properties = use_rules_of(file.family).is_property is not None
        return any(
            entity.definition.role == "getter" or (has_properties and entity.kind == "variable")
            for entity in self._project.definitions_named(word, file.family)
        )

    def _is_of_a_property(self, use: Use) -> bool:
        file = self._project.file(use.used_path or "")
        return file is not None and any(map(self.is_property, file.all_named(use.used)))


def _is_in_own_decorator(file: File, occurrence: Occurrence, used: Declaration) -> bool:
    """As in `@total.setter`, which stands on the setter's lines but outside its scope, and runs no getter."""
    outer = file.summary.scopes[occurrence.scope].definition
    return file is used.file and any(
        each.kind in FUNCTION_KINDS and each.definition.start == occurrence.line and each.definition.parent == outer
        for each in used.entities()
    )


def _among_overloads(found: Found) -> Found:
    """A function that is named without arguments may be any of its overloads. An import takes them all."""
    signatures = {entity.definition.signature for entity in found.used.entities()}
    is_open = len(signatures) > 1 and found.used.file.rules.overloading and found.occurrence.action == "read"
    is_a_function = all(entity.kind in FUNCTION_KINDS for entity in found.used.entities())
    return found._replace(doubt=found.doubt or ONE_OF_SEVERAL_OVERLOADS) if is_open and is_a_function else found
