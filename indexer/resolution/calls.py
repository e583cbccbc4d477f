"""Who calls a definition, and what it calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from myc.grammars.rules import Rules
from myc.indexer.file_summary import BOUND, IN_SCOPE, IS_CALL, LINE, MODULE, QUALIFIED_NAME, Reference
from myc.indexer.records import Call, Direction, Symbol
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import Catalogue, File, Project
from myc.indexer.resolution.sites import Site, Sites
from myc.indexer.resolution.values import Entity, kind_of, name_of

# A call that fits more definitions than this by name alone is listed once, without a place.
MOST_NAMESAKES = 5
MODULE_LEVEL = "<module>"


class CallGraph:
    def __init__(self, index: Catalogue) -> None:
        self._project = Project(index)
        self._evaluator = Evaluator(self._project)
        self._sites = Sites(self._evaluator)

    def calls(self, symbol: Symbol, direction: Direction = "in", depth: int | None = 1) -> list[Call]:
        return self._walk(self._entities(symbol, direction), direction, depth)

    def reaching(self, symbols: Iterable[Symbol], depth: int | None) -> list[Call]:
        """The calls that lead to any of the symbols. Those of a class lead to its constructor."""
        entities = [entity for symbol in symbols for entity in self._entities(symbol, "in")]
        return self._walk(
            entities + [own for entity in entities for own in self._constructed(entity, "in")], "in", depth
        )

    def _walk(self, start: list[Entity], direction: Direction, depth: int | None) -> list[Call]:
        """Outwards, breadth first. Only resolved calls are followed, and each definition once."""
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
            reached += [twin for entity in reached for twin in self._constructed(entity, direction)]
            frontier = [entity for entity in dict.fromkeys(reached) if entity not in seen]
            seen.update(frontier)
        return found

    def resolved_in(self, path: str) -> Iterator[tuple[int, Symbol]]:
        """Every resolved call in a file: the caller's position in its outline, or -1, and the callee."""
        file = self._project.file(path)
        if file is None:
            return
        calls = (
            reference for references in file.facts.references.values() for reference in references if reference[IS_CALL]
        )
        for call in calls:
            sure = (callee for callee, doubt in self.site(file, call).callees.items() if doubt is None)
            yield from ((file.enclosing_definition(call[IN_SCOPE]), home.symbol(position)) for home, position in sure)

    def site(self, file: File, reference: Reference) -> Site:
        return self._sites.read(file, reference)

    def _callers(self, target: Entity) -> Iterator[tuple[Call, Entity | None]]:
        own_name = name_of(target)
        for file, name in self._places_naming(target):
            for reference in file.facts.references.get(name, ()):
                site = self.site(file, reference)
                if target in site.callees:
                    doubt = site.callees[target]
                elif name != own_name or not (doubt := self._sites.by_name(site, target, reference)):
                    continue
                caller = file.enclosing_definition(reference[IN_SCOPE])
                yield (
                    _call(file, reference, target, doubt),
                    self._sites.first_among_equals((file, caller)) if caller >= 0 else None,
                )

    def _callees(self, caller: Entity) -> Iterator[tuple[Call, Entity | None]]:
        file, position = caller
        twins = file.twins[file.facts.definitions[position][QUALIFIED_NAME]]
        # A variable owns what is on its lines.
        lines = [file.facts.definitions[twin][3:5] for twin in twins if kind_of((file, twin)) == "variable"]
        for name, references in file.facts.references.items():
            for reference in references:
                if file.enclosing_definition(reference[IN_SCOPE]) in twins or (
                    lines and any(start <= reference[LINE] <= end for start, end in lines)
                ):
                    yield from self._callees_at(file, name, reference)

    def _callees_at(self, file: File, name: str, reference: Reference) -> Iterator[tuple[Call, Entity | None]]:
        site = self.site(file, reference)
        for callee, doubt in site.callees.items():
            yield _call(file, reference, callee, doubt), callee
        if not (site.any_method or site.anything or site.receivers or (file.rules.open_classes and not site.callees)):
            return
        namesakes = map(self._sites.first_among_equals, self._project.definitions_named(name, file.family))
        others = [entity for entity in dict.fromkeys(namesakes) if entity not in site.callees]
        possible = [(entity, doubt) for entity in others if (doubt := self._sites.by_name(site, entity, reference))]
        if len(possible) > MOST_NAMESAKES:
            reason = f"{possible[0][1]}: {len(possible)} definitions"
            yield _call(file, reference, possible[0][0], reason)._replace(callee=name, callee_path=None), None
        else:
            yield from ((_call(file, reference, entity, doubt), entity) for entity, doubt in possible)

    def _places_naming(self, target: Entity) -> list[tuple[File, str]]:
        """Each file that may refer to the target, with the name that it would use."""
        places: dict[tuple[File, str], None] = {}
        shared_names = [name_of(target)]
        for shared_name in shared_names:
            for path in sorted(self._project.index.paths_mentioning(shared_name)):
                if (file := self._project.file_of(target[0].family, path)) is None:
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
        facts = file.facts
        if alias not in facts.exports and (file.rules.explicit_exports or alias not in facts.scopes[MODULE][BOUND]):
            return True

        def leads_to_target() -> bool:
            values = self._evaluator.modules.member((file.family, (file.path,)), alias)
            return any(target in choice for choice in self._sites.callees_of(values, alias))

        return self._evaluator.memo.ask(leads_to_target, True) or any(alias in own for own in facts.members.values())

    def _constructed(self, entity: Entity, direction: Direction) -> list[Entity]:
        """Calling a class runs its constructor, so a walk goes on through the other of the two."""
        file, position = entity
        name, qualified_name, *_ = file.facts.definitions[position]
        if direction == "in":
            if not is_constructor(file.symbol(position), file.rules):
                return []
            own_class = self._evaluator.memo.ask(lambda: self._evaluator.classes.class_of(entity), None)
            return [self._sites.first_among_equals(own_class)] if own_class else []
        constructors = (
            file.by_qualified_name.get(f"{qualified_name}.{method}") for method in (*file.rules.constructors, name)
        )
        return [(file, constructor) for constructor in constructors if constructor is not None]

    def _entities(self, symbol: Symbol, direction: Direction) -> list[Entity]:
        file = self._project.file(symbol.path)
        if file is None or symbol.qualified_name not in file.by_qualified_name:
            return []
        entity = (file, file.by_qualified_name[symbol.qualified_name])
        if direction == "out":
            return self._evaluator.classes.parts(entity) if file.rules.reopened_classes else [entity]
        if symbol.kind == "variable" and file.facts.is_imported(symbol.qualified_name):
            # `const f = require("./f")` is an import, whose callers are those of what it names.
            bindings = file.facts.scopes[MODULE][BOUND][symbol.qualified_name]
            imported: list[list[Entity]] = self._evaluator.memo.ask(
                lambda: self._sites.callees_of(self._evaluator.names.bound(file, bindings), symbol.name), []
            )
            return [choice[0] for choice in imported if choice]
        return [self._sites.first_among_equals(entity)]


def is_constructor(symbol: Symbol, rules: Rules) -> bool:
    owner = symbol.qualified_name.split(".")[-2:-1]
    is_named_as_owner = rules.implicit_self and owner == [symbol.name]
    return symbol.kind == "method" and (symbol.name in rules.constructors or is_named_as_owner)


def _resolved_first(call: Call) -> tuple[bool, str, int, str, str]:
    return call.confidence != "resolved", call.path, call.line, call.callee, call.callee_path or ""


def _call(file: File, reference: Reference, callee: Entity, doubt: str | None) -> Call:
    caller = file.enclosing_definition(reference[IN_SCOPE])
    return Call(
        file.path,
        reference[LINE],
        file.facts.definitions[caller][QUALIFIED_NAME] if caller >= 0 else MODULE_LEVEL,
        callee[0].facts.definitions[callee[1]][QUALIFIED_NAME],
        "possible" if doubt else "resolved",
        callee[0].path,
        doubt,
    )
