"""Who uses a definition, and what it uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from myc.indexer.records import CLASS_KINDS, FUNCTION_KINDS, Call, Direction, Problem, Symbol, Use, UseKind
from myc.indexer.resolution.calls import MODULE_LEVEL, CallGraph
from myc.indexer.resolution.project import Entity
from myc.indexer.resolution.reasons import AS_A_VALUE
from myc.indexer.uses.records import FIELD

if TYPE_CHECKING:
    from myc.indexer.uses.reader import Reader
    from myc.indexer.uses.texts import Sources


class UseGraph:
    def __init__(self, index: Sources) -> None:
        self._index = index
        self.call_graph = CallGraph(index)
        self._project = self.call_graph.project

    @cached_property
    def _reader(self) -> Reader:
        """The callers of an ordinary function are found without it."""
        from myc.indexer.uses.reader import Reader

        return Reader(self._index, self.call_graph)

    def uses(self, symbol: Symbol, one_overload: bool = False, kind: UseKind | None = None) -> list[Use]:
        """Each use has one kind, but some count as two. Asked for by `kind`, such a use is given as of that kind.

        Reading a property is a call and a read. Handing a function on is a read and a possible call.
        """
        calls = self._direct_calls(symbol, "in", one_overload) if kind in (None, "call") else []
        if kind == "call":
            return _in_order(_merged(calls, [use._replace(kind="call") for use in self._accesses(symbol)]))
        others = self._reader.uses_of([symbol], exactly=one_overload, reads_are_calls=kind != "read")
        return _in_order(use for use in _merged(calls, others) if kind in (None, use.kind))

    def made_by(self, symbol: Symbol) -> list[Use]:
        """The uses in a definition's own code. Of those on an unknown receiver, only calls are listed."""
        return _in_order(_merged(self._direct_calls(symbol, "out", False), self._reader.made_by(symbol)))

    def reaching(self, symbols: Iterable[Symbol]) -> list[Use]:
        """The uses of any of these very overloads. Each file is read once for them all."""
        targets = list(dict.fromkeys(symbols))
        targets += [whole for symbol in targets if (whole := self._property_around(symbol))]
        calls = [use for symbol in targets for use in self._direct_calls(symbol, "in", one_overload=True)]
        return _in_order(_merged(calls, self._reader.uses_of(targets, exactly=True)))

    def calls(
        self, symbol: Symbol, direction: Direction = "in", depth: int | None = 1, one_overload: bool = False
    ) -> list[Call]:
        """The call graph's calls, and those that reading or writing a property makes."""
        depths: dict[Call, int] = {}
        # For each definition, the fewest calls that lie between it and the symbol.
        distances: dict[tuple[str | None, str], int] = {}
        # Each is a distance, a definition, and whether the call graph has still to be walked from it.
        pending = [(0, symbol, True)]

        def add(calls: Iterable[Call], distance: int, is_new_walk: bool) -> None:
            for call in calls:
                key, call_depth = call._replace(depth=1), distance + call.depth
                depths[key] = min(depths.get(key, call_depth), call_depth)
                end = (call.path, call.caller) if direction == "in" else (call.callee_path, call.callee)
                if not call.reason and call_depth != depth and call_depth < distances.get(end, call_depth + 1):
                    distances[end] = call_depth
                    pending.extend((call_depth, each, is_new_walk) for each in self._symbols(*end))

        distances[symbol.path, symbol.qualified_name] = 0
        while pending:
            nearest = min(distance for distance, _, _ in pending)
            ring = [entry for entry in pending if entry[0] == nearest]
            pending[:] = [entry for entry in pending if entry[0] != nearest]
            for distance, current, is_new_walk in ring:
                if is_new_walk and (direction == "out" or self._has_calls(current)):
                    left = None if depth is None else depth - distance
                    only_one = one_overload and distance == 0
                    add(self.call_graph.calls(current, direction, left, one_overload=only_one), distance, False)
                add(self._property_calls(current, direction), distance, True)
        return _without_repeats([call._replace(depth=call_depth) for call, call_depth in depths.items()])

    def implementations(self, symbol: Symbol, one_overload: bool = False) -> list[Symbol]:
        """A type's subclasses and implementers, or a member's overrides, to any depth."""
        return sorted(self._reader.implementations(symbol, one_overload), key=lambda each: (each.path, each.start))

    def field_named(self, name: str, path: str | None = None) -> list[Symbol]:
        """What is declared under a name, or the end of a qualified name, but is no symbol of the index."""
        return self._reader.fields.named(name, path)

    def inherited(self, name: str, path: str | None = None) -> list[Symbol]:
        """For `Class.member`, the member as the nearest base that declares it has it."""
        owner, _, member = name.rpartition(".")
        classes = [each for each in self._index.symbols_named(owner) if path in (None, each.path)] if owner else []
        evaluator = self.call_graph.evaluator
        found: list[Symbol] = []
        for entity in (entity for each in classes if each.kind in CLASS_KINDS for entity in self._entities(each)):
            lineage = evaluator.memo.ask(partial(evaluator.hierarchy.lineage, entity), None)
            bases = [base.symbol() for base in lineage.classes[1:] if not base.file.is_outline] if lineage else []
            declared = (self.declared_as(f"{base.qualified_name}.{member}", base.path) for base in bases)
            found += next(filter(None, declared), [])
        return list(dict.fromkeys(found))

    def fields_at(self, path: str, line: int) -> list[Symbol]:
        """Those that a line declares, or assigns for the first time."""
        return self._reader.fields.on_line(path, line)

    def assigned_at(self, path: str, line: int) -> list[Symbol]:
        """Also the file's variables and fields that the line assigns again."""
        uses = self._reader.made_by(Symbol(MODULE_LEVEL, MODULE_LEVEL, FIELD, path, line, line))
        written = (use.used for use in uses if use.kind == "write" and not use.reason and use.used_path == path)
        return self.fields_at(path, line) + [each for name in written for each in self.declared_as(name, path)]

    def declared_as(self, qualified_name: str, path: str) -> list[Symbol]:
        """The symbols that have this very name, or else the field."""
        file = self._project.file(path)
        found = [each.symbol() for each in file.all_named(qualified_name)] if file else []
        found = found or self.field_named(qualified_name, path)
        return [each for each in found if each.qualified_name == qualified_name]

    def problems(self) -> list[Problem]:
        """The files in which only calls could be sought, of those that the questions so far have needed."""
        return self._reader.parses.problems() if "_reader" in vars(self) else []

    def _direct_calls(self, symbol: Symbol, direction: Direction, one_overload: bool) -> list[Use]:
        if direction == "in" and not self._has_calls(symbol):
            return []
        # A class is used by each of its constructions, even where its heading is one of its constructors.
        is_one = one_overload and symbol.kind in FUNCTION_KINDS
        found = self.call_graph.with_references(symbol, direction, one_overload=is_one)
        return [self._reader.placed(call, reference) for call, reference in found]

    def _has_calls(self, symbol: Symbol) -> bool:
        """False for a field, and for a variable that shares its name with a method. The calls are the method's."""
        entities = self._entities(symbol)
        if symbol.kind == "variable" and entities and entities[0].file.rules.implicit_self:
            return all(entity.kind not in FUNCTION_KINDS for entity in entities)
        return symbol.kind != FIELD

    def _property_calls(self, symbol: Symbol, direction: Direction) -> Iterator[Call]:
        if direction == "out":
            uses = self._reader.properties_used_by(symbol)
        else:
            uses = self._accesses(self._property_around(symbol) or symbol)
        for use in uses:
            yield Call(use.path, use.line, use.holder, use.used, use.confidence, use.used_path, use.reason)

    def _accesses(self, symbol: Symbol) -> list[Use]:
        """The calls that are not written as calls."""
        if self._is_property(symbol):
            return [use for use in self._reader.uses_of([symbol], exactly=True) if use.kind in ("call", "write")]
        kin = (family for entity in self._entities(symbol)[:1] for family in entity.file.rules.kin)
        return self._reader.calls_as_a_property(symbol) if any(map(self._index.paths_in, kin)) else []

    def _is_property(self, symbol: Symbol) -> bool:
        entities = self._entities(symbol)
        if any(entity.definition.role == "getter" for entity in entities):
            return True
        return symbol.kind == "variable" and any(map(self._reader.is_property, entities))

    def _property_around(self, symbol: Symbol) -> Symbol | None:
        """Some languages give a property's getter and setter names of their own, inside the property."""
        for entity in self._entities(symbol):
            parent = entity.file.entity(entity.definition.parent) if entity.definition.parent >= 0 else None
            if parent and parent.kind == "variable" and entity.file.rules.implicit_self:
                return parent.symbol() if self._reader.is_property(parent) else None
        return None

    def _entities(self, symbol: Symbol) -> list[Entity]:
        file = self._project.file(symbol.path)
        return file.all_named(symbol.qualified_name) if file and symbol.kind != FIELD else []

    def _symbols(self, path: str | None, qualified_name: str) -> list[Symbol]:
        file = self._project.file(path) if path and qualified_name != MODULE_LEVEL else None
        by_kind = {entity.kind: entity.symbol() for entity in file.all_named(qualified_name)} if file else {}
        return list(by_kind.values())


def _merged(calls: list[Use], others: list[Use]) -> list[Use]:
    """A name that is handed on, or a member that is initialized as if by a call, is listed as what it is."""
    known = {(use.path, use.line, use.used) for use in others}
    written = {(use.path, use.line, use.column) for use in others if use.kind == "write"}

    def is_repeated(call: Use) -> bool:
        return call[:3] in written or (call.reason == AS_A_VALUE and (call.path, call.line, call.used) in known)

    return [call for call in calls if not is_repeated(call)] + others


def _without_repeats(calls: list[Call]) -> list[Call]:
    """A property that is read as an argument is called there, and not handed on."""
    called = {(call.path, call.line, call.callee) for call in calls if call.reason != AS_A_VALUE}
    kept = [call for call in calls if call.reason != AS_A_VALUE or (call.path, call.line, call.callee) not in called]
    return sorted(kept, key=lambda call: (call.depth, call.confidence != "resolved", call.path, call.line))


def _in_order(uses: Iterable[Use]) -> list[Use]:
    """A place that may be read in two ways is listed once, by the surer."""
    surest = {(*use[:4], use.used, use.used_path): use for use in sorted(uses, key=lambda use: not use.reason)}
    return sorted(
        surest.values(), key=lambda use: (use.confidence != "resolved", *use[:5], use.used, use.used_path or "")
    )
