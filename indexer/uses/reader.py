"""Turn what the search finds into `Use` records, and give the call graph's calls their columns."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from myc.grammars.uses import use_rules_of
from myc.indexer.file_summary import FILE_END, MODULE, Reference
from myc.indexer.records import FUNCTION_KINDS, Call, Symbol, Use, UseKind
from myc.indexer.resolution.calls import MODULE_LEVEL, CallGraph
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.sites import AS_A_VALUE
from myc.indexer.uses.implementations import Implementations
from myc.indexer.uses.meanings import field_declaration
from myc.indexer.uses.records import FIELD, Declaration
from myc.indexer.uses.search import Found, Search
from myc.indexer.uses.texts import Texts, positions_of, word_of


class Reader:
    def __init__(self, graph: CallGraph, within: Collection[str] | None) -> None:
        self._graph = graph
        self._project = graph.project
        self.texts = Texts(graph.project, within)
        self._search = Search(graph.evaluator, self.texts)
        self.fields = self._search.fields
        self._is_property: dict[Entity, bool] = {}
        self._references: dict[File, dict[int, list[tuple[str, Reference]]]] = {}
        self._line_starts: dict[File, list[int]] = {}

    def uses_of(self, symbols: Iterable[Symbol], exactly: bool, reads_are_calls: bool = True) -> list[Use]:
        """Unless `exactly` is set, a symbol also stands for a variable or a type that shares its name."""
        targets = dict.fromkeys(each for symbol in symbols for each in self._declarations(symbol, exactly))
        return [self._use(found, reads_are_calls) for found in self._search.uses_of(targets)]

    def made_by(self, symbol: Symbol, words: Collection[str] | None = None) -> list[Use]:
        uses = []
        for file, lines in self._extents(symbol):
            for found in self._search.uses_in(file, lines, words):
                use = self._use(found)
                if use.holder == symbol.qualified_name or symbol.kind == "variable":
                    uses.append(use)
        return uses

    def properties_used_by(self, symbol: Symbol) -> list[Use]:
        """The file is parsed only if the definition has a word that some property has as its name."""
        words = {
            word
            for file, lines in self._extents(symbol)
            for word in self._search.words_on(file, lines)
            if self._may_name_a_property(word, file.family)
        }
        uses = self.made_by(symbol, sorted(words)) if words else []
        return [use for use in uses if use.kind in ("call", "write") and self._is_of_a_property(use)]

    def is_property(self, entity: Entity) -> bool:
        if entity not in self._is_property:
            may_be = entity.kind == "variable" and use_rules_of(entity.file.family).is_property
            parsed = self.texts.parsed(entity.file.path) if may_be else None
            is_getter = entity.definition.role == "getter"
            self._is_property[entity] = is_getter or (parsed is not None and parsed.is_property(entity.number))
        return self._is_property[entity]

    def implementations(self, symbol: Symbol) -> list[Symbol]:
        search = Implementations(self._graph)
        found: list[Entity] = []
        for target in self._declarations(symbol, exactly=True):
            entities = target.entities()
            entity = entities[-1] if entities else None
            owner = self._search.owner_of(target)
            if entity and entity.kind != "variable" and not (owner and entity.kind in FUNCTION_KINDS):
                found += search.of_type(entity)
            elif owner:
                found += search.of_member(owner, entity, target.name)
        return [entity.symbol() for entity in dict.fromkeys(found)]

    def placed(self, calls: Iterable[Call]) -> list[Use]:
        """A call that is made twice on one line is two uses."""
        uses = []
        for call in calls:
            file = self._project.file(call.path)
            assert file, "a call lies in an indexed file"
            for column in self._columns(file, call):
                place = (call.path, call.line, column)
                uses.append(
                    Use(*place, "call", call.caller, call.confidence, call.reason, call.callee, call.callee_path)
                )
        return uses

    def _columns(self, file: File, call: Call) -> list[int]:
        if not self.texts.is_current(file.path):
            return [1]
        source, starts = self.texts.source(file.path), self._starts(file)
        start, end = starts[call.line - 1 : call.line + 1]
        positions = []
        for name, reference in self._references_behind(file, call):
            word = word_of(name)
            found = [start + position for position in positions_of(word, source[start:end])]
            if len(found) > 1:
                occurrences = self._search.occurrences(file, word)
                is_value = reference.kind != "call"
                found = [
                    each.position
                    for each in occurrences
                    if each.call is reference or (is_value and each.start == reference.position and not each.call)
                ] or found
            positions.append(found[0] if found else max(reference.position, start))
        return sorted({self._column(file, call.line, position) for position in positions}) or [1]

    def _references_behind(self, file: File, call: Call) -> list[tuple[str, Reference]]:
        """A call carries no position, so the references on its line are asked again."""
        if file not in self._references:
            self._references[file] = {}
            for name, references in file.summary.references.items():
                for reference in references:
                    self._references[file].setdefault(reference.line, []).append((name, reference))
        on_line = self._references[file].get(call.line, [])
        on_line = [each for each in on_line if (each[1].kind == "value") == (call.reason == AS_A_VALUE)] or on_line
        if len(on_line) == 1:
            return on_line
        *owner, callee_name = call.callee.split(".")
        leading, undecided = [], []
        for name, reference in on_line:
            callees = self._graph.sites.read(file, reference).callees
            doubts = [doubt for callee, doubt in callees.items() if callee.definition.qualified_name == call.callee]
            if call.reason in doubts:
                leading.append((name, reference))
            elif name == callee_name and not doubts:
                undecided.append((bool(callees), name, reference))
        by_name = [(name, reference) for is_known, name, reference in undecided if not is_known]
        of_owner = [each for each in on_line if [each[0]] == owner[-1:]]
        return leading or by_name or [each[1:] for each in undecided] or of_owner or on_line[:1]

    def _use(self, found: Found, reads_are_calls: bool = True) -> Use:
        file, occurrence, used, doubt = found
        kind: UseKind = "write" if occurrence.action == "given" else occurrence.action
        if occurrence.call or (kind == "read" and reads_are_calls and any(map(self.is_property, used.entities()))):
            kind = "call"
        holder = file.holder(occurrence.scope, occurrence.line)
        return Use(
            file.path,
            occurrence.line,
            self._column(file, occurrence.line, occurrence.position),
            kind,
            file.summary.definitions[holder].qualified_name if holder >= 0 else MODULE_LEVEL,
            "possible" if doubt else "resolved",
            doubt,
            used.qualified_name,
            used.file.path,
        )

    def _column(self, file: File, line: int, position: int) -> int:
        before = self.texts.source(file.path)[self._starts(file)[line - 1] : position]
        return len(before.decode(errors="replace")) + 1

    def _starts(self, file: File) -> list[int]:
        """Where each line starts, and where one more would."""
        if file not in self._line_starts:
            starts = self._line_starts[file] = [0]
            for line in self.texts.source(file.path).split(b"\n"):
                starts.append(starts[-1] + len(line) + 1)
        return self._line_starts[file]

    def _declarations(self, symbol: Symbol, exactly: bool) -> list[Declaration]:
        file = self._project.file(symbol.path)
        if file is None:
            return []
        if symbol.kind == FIELD:
            field = Declaration(file, symbol.qualified_name, "field")
            owner = self._search.owner_of(field)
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
        """The lines of each overload."""
        file = self._project.file(symbol.path)
        if file and symbol.kind == FIELD:
            yield file, range(symbol.start, symbol.end + 1)
        elif file:
            for entity in file.all_named(symbol.qualified_name):
                yield file, range(entity.definition.start, entity.definition.end + 1)

    def _may_name_a_property(self, word: str, family: str) -> bool:
        has_properties = use_rules_of(family).is_property is not None
        return any(
            entity.definition.role == "getter" or (has_properties and entity.kind == "variable")
            for entity in self._project.definitions_named(word, family)
        )

    def _is_of_a_property(self, use: Use) -> bool:
        file = self._project.file(use.used_path or "")
        return file is not None and any(map(self.is_property, file.all_named(use.used)))
