"""Who calls a definition, and what it calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from myc.grammars.rules import Rules
from myc.indexer.file_summary import MODULE, Reference
from myc.indexer.records import Call, Direction, Symbol
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.namesakes import Namesakes
from myc.indexer.resolution.project import Catalogue, Entity, File, Project
from myc.indexer.resolution.sites import Sites
from myc.indexer.resolution.values import Module

# A call that fits more definitions than this by name alone is listed once, without a place.
MOST_NAMESAKES = 5
MODULE_LEVEL = "<module>"

# A call, and the definition at its far end from which a walk may go on.
_Edge = tuple[Call, Entity | None]


class CallGraph:
    def __init__(self, index: Catalogue) -> None:
        self.project = Project(index)
        self.evaluator = Evaluator(self.project)
        self._classes = self.evaluator.classes
        self.sites = Sites(self.evaluator)
        self.namesakes = Namesakes(self.evaluator)

    def calls(
        self, symbol: Symbol, direction: Direction = "in", depth: int | None = 1, *, one_overload: bool = False
    ) -> list[Call]:
        return self._walk(self._entities(symbol, direction), direction, depth)

    def reaching(self, symbols: Iterable[Symbol], depth: int | None) -> list[Call]:
        """The calls that lead to any of the symbols. Those of a class lead to its constructor."""
        entities = [entity for symbol in symbols for entity in self._entities(symbol, "in")]
        classes = [own_class for entity in entities for own_class in self._across_construction(entity, "in")]
        return self._walk(entities + classes, "in", depth)

    def resolved_in(self, path: str) -> Iterator[tuple[int, Symbol]]:
        """Every resolved call in a file: the caller's position in the file's outline, or -1, and the callee."""
        file = self.project.file(path)
        if file is None:
            return
        for references in file.summary.references.values():
            for reference in references:
                if reference.kind != "call":
                    continue
                for callee, doubt in self.sites.read(file, reference).callees.items():
                    if doubt is None:
                        yield file.enclosing_definition(reference.scope), callee.symbol()

    def _walk(self, start: list[Entity], direction: Direction, depth: int | None) -> list[Call]:
        """Walk outwards, breadth first. Only resolved calls are followed, and each definition is visited once."""
        frontier = list(dict.fromkeys(start))
        seen = set(frontier)
        found: list[Call] = []
        step = self._callers if direction == "in" else self._callees
        level = 0
        while frontier and level != depth:
            level += 1
            edges = [edge for entity in frontier for edge in step(entity)]
            found += sorted({call._replace(depth=level) for call, _ in edges}, key=_resolved_first)
            reached = [entity for call, entity in edges if entity and call.confidence == "resolved"]
            reached += [other for entity in reached for other in self._across_construction(entity, direction)]
            frontier = [entity for entity in dict.fromkeys(reached) if entity not in seen]
            seen.update(frontier)
        return found

    def _callers(self, target: Entity) -> Iterator[_Edge]:
        for file, name in self.places_naming(target):
            for reference in file.summary.references.get(name, ()):
                site = self.sites.read(file, reference)
                if target in site.callees:
                    doubt = site.callees[target]
                elif name == target.name:
                    doubt = self.namesakes.reason(site, target, reference)
                    if doubt is None:
                        continue
                else:
                    continue
                number = file.enclosing_definition(reference.scope)
                caller = self._classes.representative(file.entity(number)) if number >= 0 else None
                yield _call(file, reference, target, doubt), caller

    def _callees(self, caller: Entity) -> Iterator[_Edge]:
        file, overloads = caller.file, caller.overloads()
        numbers = {overload.number for overload in overloads}
        # A variable opens no scope, so the references that count as its own are those on its lines.
        variables = [overload.definition for overload in overloads if overload.kind == "variable"]
        for name, references in file.summary.references.items():
            for reference in references:
                is_inside = file.enclosing_definition(reference.scope) in numbers
                if is_inside or (variables and any(each.start <= reference.line <= each.end for each in variables)):
                    yield from self._callees_at(file, name, reference)

    def _callees_at(self, file: File, name: str, reference: Reference) -> Iterator[_Edge]:
        site = self.sites.read(file, reference)
        for callee, doubt in site.callees.items():
            yield _call(file, reference, callee, doubt), callee
        may_be_an_extension = file.rules.open_classes and not site.callees
        if not (site.may_be_any_method or site.may_be_anything or site.receivers or may_be_an_extension):
            return
        namesakes = map(self._classes.representative, self.project.definitions_named(name, file.family))
        possible: list[tuple[Entity, str]] = []
        for namesake in dict.fromkeys(namesakes):
            if namesake not in site.callees and (reason := self.namesakes.reason(site, namesake, reference)):
                possible.append((namesake, reason))
        if len(possible) > MOST_NAMESAKES:
            first, reason = possible[0]
            call = _call(file, reference, first, f"{reason}: {len(possible)} definitions")
            yield call._replace(callee=name, callee_path=None), None
        else:
            for namesake, reason in possible:
                yield _call(file, reference, namesake, reason), namesake

    def places_naming(self, target: Entity) -> list[tuple[File, str]]:
        """Each file that may refer to the target, with the name that it would use."""
        places: dict[tuple[File, str], None] = {}
        # This list and `local_names` grow while they are being walked, as each name leads to its aliases.
        shared_names = [target.name]
        for shared_name in shared_names:
            for path in sorted(self.project.index.paths_mentioning(shared_name)):
                file = self.project.file_of(target.file.family, path)
                if file is None:
                    continue
                local_names = [shared_name]
                for name in local_names:
                    places[file, name] = None
                    for alias, is_shared in file.summary.aliases.get(name, ()):
                        if alias not in local_names:
                            local_names.append(alias)
                        if is_shared and alias not in shared_names and self._may_export(file, alias, target):
                            shared_names.append(alias)
        return list(places)

    def _may_export(self, file: File, alias: str, target: Entity) -> bool:
        """False where a file's top-level name clearly leads elsewhere, which spares searching for that name."""
        summary = file.summary
        is_top_level = alias in summary.exports or (
            not file.rules.explicit_exports and alias in summary.scopes[MODULE].names
        )
        if not is_top_level:
            return True

        def leads_to_target() -> bool:
            values = self.evaluator.modules.member(Module(file.family, (file.path,)), alias)
            return any(target in choice for choice in self.sites.callees_of(values, alias))

        if self.evaluator.memo.ask(leads_to_target, True):
            return True
        # A class in the file may have a member of the same name, and that may be the alias.
        return any(alias in members for members in summary.members.values())

    def _across_construction(self, entity: Entity, direction: Direction) -> list[Entity]:
        """Calling a class runs its constructor, so a walk that reaches one of the two goes on from the other."""
        file = entity.file
        if direction == "in":
            if not is_constructor(entity.symbol(), file.rules):
                return []
            own_class = self.evaluator.memo.ask(lambda: self._classes.class_of(entity), None)
            return [self._classes.representative(own_class)] if own_class else []
        names = (*file.rules.constructors, entity.name)
        constructors = (file.last_named(f"{entity.definition.qualified_name}.{name}") for name in names)
        return [constructor for constructor in constructors if constructor]

    def _entities(self, symbol: Symbol, direction: Direction) -> list[Entity]:
        """The definitions from which a walk for this symbol starts."""
        file = self.project.file(symbol.path)
        entity = file.last_named(symbol.qualified_name) if file else None
        if file is None or entity is None:
            return []
        if direction == "out":
            return self._classes.parts(entity) if file.rules.reopened_classes else [entity]
        if symbol.kind == "variable" and file.summary.is_imported(symbol.qualified_name):
            # A variable that only holds an import has the callers of whatever it imports.
            bindings = file.summary.scopes[MODULE].names[symbol.qualified_name]
            imported: list[list[Entity]] = self.evaluator.memo.ask(
                lambda: self.sites.callees_of(self.evaluator.names.bound(file, bindings), symbol.name), []
            )
            return [choice[0] for choice in imported if choice]
        return [self._classes.representative(entity)]


def is_constructor(symbol: Symbol, rules: Rules) -> bool:
    owner = symbol.qualified_name.split(".")[-2:-1]
    is_named_as_owner = rules.implicit_self and owner == [symbol.name]
    return symbol.kind == "method" and (symbol.name in rules.constructors or is_named_as_owner)


def _resolved_first(call: Call) -> tuple[bool, str, int, str, str, str, str]:
    """The calls come from a set, so the key must settle every tie for the order to be the same in each run."""
    is_possible = call.confidence != "resolved"
    return is_possible, call.path, call.line, call.callee, call.callee_path or "", call.caller, call.reason or ""


def _call(file: File, reference: Reference, callee: Entity, doubt: str | None) -> Call:
    caller = file.enclosing_definition(reference.scope)
    return Call(
        file.path,
        reference.line,
        file.summary.definitions[caller].qualified_name if caller >= 0 else MODULE_LEVEL,
        callee.definition.qualified_name,
        "possible" if doubt else "resolved",
        callee.file.path,
        doubt,
    )
