"""Who calls a definition, and what it calls."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from myc.grammars.rules import Rules
from myc.indexer.facts import Reference
from myc.indexer.index import Index
from myc.indexer.records import CLASS_KINDS, Call, Direction, Symbol
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import File, Project
from myc.indexer.resolution.values import Entity, Value

# A call that fits more definitions than this by name alone is listed once, without a place.
MOST_NAMESAKES = 5
MODULE_LEVEL = "<module>"


class Site(NamedTuple):
    """What the evidence says about one reference."""

    # The definitions that it leads to, each with the reason for any doubt.
    callees: dict[Entity, str | None]
    # Classes whose subclasses may answer the call instead.
    receivers: list[Entity]
    # Whether any method of that name may be meant, or any definition at all.
    any_method: bool
    anything: bool


class CallGraph:
    def __init__(self, index: Index) -> None:
        self._project = Project(index)
        self._evaluator = Evaluator(self._project)

    def calls(self, symbol: Symbol, direction: Direction = "in", depth: int | None = 1) -> list[Call]:
        """Walk outwards, breadth first. Only resolved calls are followed, and each definition once."""
        frontier = self._entities([symbol])
        seen = set(frontier)
        found: list[Call] = []
        level = 0
        while frontier and level != depth:
            level += 1
            step = self._callers if direction == "in" else self._callees
            edges = [edge for entity in frontier for edge in step(entity)]
            found += sorted(
                {call._replace(depth=level) for call, _ in edges},
                key=lambda call: (
                    call.confidence != "resolved",
                    call.path,
                    call.line,
                    call.callee,
                    call.callee_path or "",
                ),
            )
            reached = [entity for call, entity in edges if entity and call.confidence == "resolved"]
            reached += [twin for entity in reached for twin in self._constructed(entity, direction)]
            frontier = [entity for entity in dict.fromkeys(reached) if entity not in seen]
            seen.update(frontier)
        return found

    def resolved_in(self, path: str) -> Iterator[tuple[int, Symbol]]:
        """Every resolved call in a file: the caller's position in its outline, or -1, and the callee."""
        file = self._project.file(path)
        if file is None:
            return
        calls = (reference for references in file.facts.references.values() for reference in references if reference[4])
        for call in calls:
            sure = (callee for callee, doubt in self.site(file, call).callees.items() if doubt is None)
            yield from ((file.enclosing_definition(call[1]), home.symbol(position)) for home, position in sure)

    def site(self, file: File, reference: Reference) -> Site:
        evaluator = self._evaluator
        _, scope, position, expression, is_call = reference
        receivers: tuple[Value, ...] = ()
        if expression[0] == "member":
            receivers = evaluator.evaluate(file, scope, position, expression[1]) or (Value("unknown"),)
            values = [value for receiver in receivers for value in evaluator.member(receiver, expression[2])]
        else:
            values = list(evaluator.evaluate(file, scope, position, expression))
        values = [called for value in values for called in evaluator.callable(value)]
        targets = [self._target(value) for value in values]
        # A value that is not the project's does not make a call of the project's own less sure.
        rivals = {target for target, value in zip(targets, values, strict=True) if target or value.kind != "foreign"}
        doubt = "passed as a value" if not is_call else "one of several candidates" if len(rivals) > 1 else None
        callees = {target: doubt for target in targets if target and (is_call or _kind(target) != "variable")}
        for value, target in zip(values, targets, strict=True):
            if is_call and value.holder and value.holder != target:
                callees[_first_among_equals(value.holder)] = doubt
        unknown_member = bool(receivers) and any(value.kind == "unknown" and not value.holder for value in values)
        return Site(
            callees,
            [receiver.entity for receiver in receivers if receiver.entity and receiver.kind == "instance"],
            any_method=is_call and unknown_member,
            anything=is_call and any(value.kind == "lost" for value in values),
        )

    def _target(self, value: Value) -> Entity | None:
        if value.kind == "super" and value.entity:
            return next(iter(self._evaluator.hierarchy.lineage(value.entity).classes[1:]), None)
        entity = value.entity if value.kind == "definition" else value.holder
        return entity and _first_among_equals(entity)

    def _callers(self, target: Entity) -> Iterator[tuple[Call, Entity | None]]:
        own_name = target[0].facts.definitions[target[1]][0]
        for file, name in self._places_naming(target):
            for reference in file.facts.references.get(name, ()):
                site = self.site(file, reference)
                if target in site.callees:
                    doubt = site.callees[target]
                elif name != own_name or not (doubt := self._by_name(site, target, reference[4])):
                    continue
                caller = file.enclosing_definition(reference[1])
                yield (
                    _call(file, reference, target, doubt),
                    _first_among_equals((file, caller)) if caller >= 0 else None,
                )

    def _callees(self, caller: Entity) -> Iterator[tuple[Call, Entity | None]]:
        file, position = caller
        qualified_name = file.facts.definitions[position][1]
        for name, references in file.facts.references.items():
            for reference in references:
                holder = file.enclosing_definition(reference[1])
                if _holds(file, position, holder, reference[0], qualified_name):
                    yield from self._callees_at(file, name, reference)

    def _callees_at(self, file: File, name: str, reference: Reference) -> Iterator[tuple[Call, Entity | None]]:
        site = self.site(file, reference)
        for callee, doubt in site.callees.items():
            yield _call(file, reference, callee, doubt), callee
        if not (site.any_method or site.anything or site.receivers):
            return
        namesakes = self._entities(self._project.index.symbols_named(name))
        others = [entity for entity in namesakes if entity not in site.callees and entity[0].family == file.family]
        possible = [(entity, doubt) for entity in others if (doubt := self._by_name(site, entity, reference[4]))]
        if len(possible) > MOST_NAMESAKES:
            reason = f"{possible[0][1]}: {len(possible)} definitions"
            yield _call(file, reference, possible[0][0], reason)._replace(callee=name, callee_path=None), None
        else:
            yield from ((_call(file, reference, entity, doubt), entity) for entity, doubt in possible)

    def _by_name(self, site: Site, namesake: Entity, is_call: bool) -> str | None:
        """Why a call that does not lead to this definition might still reach it."""
        file, position = namesake
        _, _, kind, _, _, parent, _, _ = file.facts.definitions[position]
        if is_call and site.receivers and (own_class := self._evaluator.class_of(namesake)):
            ancestors = self._evaluator.hierarchy.lineage(own_class).classes[1:]
            if any(receiver in ancestors for receiver in site.receivers):
                return "through a base class"
        is_member = kind == "method" or (kind in CLASS_KINDS and parent in file.facts.members)
        if (site.any_method and is_member) or (site.anything and (is_member or parent < 0)):
            return "only the name fits"
        return None

    def _places_naming(self, target: Entity) -> list[tuple[File, str]]:
        """Each file that may refer to the target, with the name that it would use."""
        places: dict[tuple[File, str], None] = {}
        shared_names = [target[0].facts.definitions[target[1]][0]]
        for shared_name in shared_names:
            for path in sorted(self._project.index.paths_mentioning(shared_name)):
                file = self._project.file(path)
                if file is None or file.family != target[0].family:
                    continue
                names = [shared_name]
                for name in names:
                    places[file, name] = None
                    for alias, shared in file.facts.aliases.get(name, ()):
                        names += [alias] * (alias not in names)
                        if shared and alias not in shared_names and self._may_export(file, alias, target):
                            shared_names.append(alias)
        return list(places)

    def _may_export(self, file: File, alias: str, target: Entity) -> bool:
        """False where a file's top-level name clearly leads elsewhere, which spares searching for it."""
        if alias not in file.facts.exports and alias not in file.facts.scopes[0][4]:
            return True
        module = Value("module", detail=(file.family, (file.path,)))
        values = (
            called for value in self._evaluator.member(module, alias) for called in self._evaluator.callable(value)
        )
        return any(target in (self._target(value), value.holder) for value in values)

    def _constructed(self, entity: Entity, direction: Direction) -> list[Entity]:
        """Calling a class runs its constructor, so a walk goes on through the other of the two."""
        file, position = entity
        name, qualified_name, *_ = file.facts.definitions[position]
        if direction == "in":
            own_class = self._evaluator.class_of(entity) if is_constructor(file.symbol(position), file.rules) else None
            return [own_class] if own_class else []
        constructors = (
            file.by_qualified_name.get(f"{qualified_name}.{method}") for method in (*file.rules.constructors, name)
        )
        return [(file, constructor) for constructor in constructors if constructor is not None]

    def _entities(self, symbols: list[Symbol]) -> list[Entity]:
        files = ((self._project.file(symbol.path), symbol.qualified_name) for symbol in symbols)
        return list(dict.fromkeys((file, file.by_qualified_name[name]) for file, name in files if file))


def is_constructor(symbol: Symbol, rules: Rules) -> bool:
    owner = symbol.qualified_name.split(".")[-2:-1]
    return symbol.kind == "method" and (symbol.name in rules.constructors or owner == [symbol.name])


def _kind(entity: Entity) -> str:
    return entity[0].facts.definitions[entity[1]][2]


def _first_among_equals(entity: Entity) -> Entity:
    """Overloads, and a getter with its setter, are one callee."""
    file, position = entity
    return file, file.by_qualified_name[file.facts.definitions[position][1]]


def _holds(file: File, position: int, holder: int, line: int, qualified_name: str) -> bool:
    """Whether a reference is a definition's own. A variable owns what is on its lines."""
    _, _, kind, start, end, *_ = file.facts.definitions[position]
    if kind == "variable":
        return start <= line <= end
    return holder >= 0 and file.facts.definitions[holder][1] == qualified_name


def _call(file: File, reference: Reference, callee: Entity, doubt: str | None) -> Call:
    caller = file.enclosing_definition(reference[1])
    return Call(
        file.path,
        reference[0],
        file.facts.definitions[caller][1] if caller >= 0 else MODULE_LEVEL,
        callee[0].facts.definitions[callee[1]][1],
        "possible" if doubt else "resolved",
        callee[0].path,
        doubt,
    )
