"""Who calls a definition, and what it calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from myc.grammars.linking import HEADING
from myc.indexer.file_summary import MODULE, Reference
from myc.indexer.records import Call, Direction, Symbol
from myc.indexer.resolution.constructors import Constructors
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.namesakes import Namesakes
from myc.indexer.resolution.project import Catalogue, Entity, File, Project
from myc.indexer.resolution.reasons import THROUGH_AN_UNNAMED_CLASS
from myc.indexer.resolution.sites import Sites
from myc.indexer.resolution.values import Module

# A call that fits more definitions than this by name alone is listed once, without a place.
MOST_NAMESAKES = 5
MODULE_LEVEL = "<module>"


class _Node(NamedTuple):
    """A definition from which a walk goes on."""

    entity: Entity
    # Whether it stands for itself alone, and not for all overloads of its name.
    is_one: bool = True


# A call, the reference that makes it, and the definitions at its far end.
_Edge = tuple[Call, Reference, list[Entity]]


class CallGraph:
    def __init__(self, index: Catalogue) -> None:
        self.project = Project(index)
        self.evaluator = Evaluator(self.project)
        self.sites = Sites(self.evaluator)
        self.namesakes = Namesakes(self.evaluator)
        self._classes = self.evaluator.classes
        self._constructors = Constructors(self.evaluator, self.places_naming)

    def calls(
        self, symbol: Symbol, direction: Direction = "in", depth: int | None = 1, *, one_overload: bool = False
    ) -> list[Call]:
        """The symbol stands for all overloads of its name, unless `one_overload` is set."""
        start = [self._node(entity, one_overload) for entity in self._entities(symbol, direction)]
        return self._walk(start, direction, depth, self._calls_of_a_heading(symbol, direction))

    def declared_at(self, path: str, line: int) -> list[Symbol]:
        """The functions whose headings are on a line."""
        file = self.project.file(path)
        return self.evaluator.linked.declared.on_line(file, line) if file and file.rules.linking else []

    def with_references(
        self, symbol: Symbol, direction: Direction, *, one_overload: bool = False
    ) -> Iterator[tuple[Call, Reference]]:
        """The direct calls, one for each reference, even where several share a line."""
        step = self._callers if direction == "in" else self._callees
        for node in dict.fromkeys(self._node(entity, one_overload) for entity in self._entities(symbol, direction)):
            yield from ((call, reference) for call, reference, _ in step(node))
        yield from ((call, reference) for call, reference, _ in self._calls_of_a_heading(symbol, direction))

    def reaching(self, symbols: Iterable[Symbol], depth: int | None) -> list[Call]:
        """The calls that lead to any of these very overloads."""
        start = [self._node(entity) for symbol in symbols for entity in self._entities(symbol, "in")]
        return self._walk(start, "in", depth)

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
                        yield file.holder(reference.scope, reference.line), callee.symbol()

    def _node(self, entity: Entity, is_one: bool = True) -> _Node:
        if is_one and entity.file.rules.overloading and entity.kind != "variable":
            return _Node(entity)
        return _Node(entity.file.last_named(entity.definition.qualified_name) or entity, is_one=False)

    def _walk(
        self, start: list[_Node], direction: Direction, depth: int | None, first: Sequence[_Edge] = ()
    ) -> list[Call]:
        """Walk outwards, breadth first. Only resolved calls are followed, and each definition is visited once."""
        frontier = list(dict.fromkeys(start))
        seen = set(frontier)
        found: list[Call] = []
        step = self._callers if direction == "in" else self._callees
        level = 0
        while (frontier or first) and level != depth:
            level += 1
            edges, first = [*first, *(edge for node in frontier for edge in step(node))], ()
            found += sorted({call._replace(depth=level) for call, _, _ in edges}, key=_resolved_first)
            reached = (self._node(end) for call, _, ends in edges if call.confidence == "resolved" for end in ends)
            frontier = [node for node in dict.fromkeys(reached) if node not in seen]
            seen.update(frontier)
        return found

    def _callers(self, node: _Node) -> Iterator[_Edge]:
        overloads = [self._classes.whole(node.entity)] if node.is_one else node.entity.overloads()
        target = self._classes.representative(node.entity)
        for file, name in self.places_naming(target):
            for reference in file.summary.references.get(name, ()):
                site = self.sites.read(file, reference)
                if target in site.callees:
                    doubts = site.doubts_about(overloads, target) if node.is_one else [site.callees[target]]
                elif (site.picked or name) == target.name and (
                    reason := self.namesakes.reason(site, target, reference)
                ):
                    doubts = [reason] if self.sites.may_take(file, reference, overloads) else []
                else:
                    continue
                for doubt in doubts:
                    yield _call(file, reference, target, doubt), reference, _holders(file, reference)
        for of_class in self._constructors.classes_made_by(node.entity):
            yield from self._constructions(of_class, overloads, node.is_one)

    def _calls_of_a_heading(self, symbol: Symbol, direction: Direction) -> list[_Edge]:
        """A function that the project only declares is no entity, so its calls are found apart."""
        if symbol.kind != HEADING or direction != "in":
            return []
        return [
            (_call_of(file, reference, symbol.qualified_name, symbol.path, doubt), reference, _holders(file, reference))
            for file, reference, doubt in self.evaluator.linked.declared.callers(self.sites, symbol)
        ]

    def _constructions(self, of_class: Entity, constructors: list[Entity], is_one: bool) -> Iterator[_Edge]:
        """The calls of a class that run one of these constructors."""
        doubts: list[str | None]
        for file, name in self.places_naming(of_class):
            for reference in file.summary.references.get(name, ()):
                site = self.sites.read(file, reference)
                if of_class not in site.callees:
                    reason = self.namesakes.reason(site, of_class, reference) if name == of_class.name else None
                    doubts = [reason] if reason else []
                elif site.overloads is None and file.rules.overloading:
                    doubts = [site.callees[of_class] or THROUGH_AN_UNNAMED_CLASS]
                else:
                    doubts = site.doubts_about(constructors, of_class)
                    if len(doubts) > 1 and not is_one:
                        doubts = [site.callees[of_class]]
                for doubt in doubts[:1]:
                    yield _call(file, reference, of_class, doubt), reference, _holders(file, reference)

    def _callees(self, node: _Node) -> Iterator[_Edge]:
        file = node.entity.file
        numbers = {each.number for each in ([node.entity] if node.is_one else node.entity.overloads())}
        for name, references in file.summary.references.items():
            for reference in references:
                if file.holder(reference.scope, reference.line) in numbers:
                    yield from self._callees_at(file, name, reference)

    def _callees_at(self, file: File, name: str, reference: Reference) -> Iterator[_Edge]:
        site = self.sites.read(file, reference)
        for callee, doubt in site.callees.items():
            if site.overloads is None:
                ends = [callee, *self._constructors.written_in(callee)]
            else:
                ends = [each for each, own_doubt in site.overloads.items() if not (own_doubt or each.file.is_outline)]
            yield _call(file, reference, callee, doubt), reference, ends
        may_be_an_extension = file.rules.open_classes and not site.callees
        if not (site.may_be_any_method or site.may_be_anything or site.receivers or may_be_an_extension):
            return
        namesakes = map(self._classes.representative, self.project.definitions_named(site.picked or name, file.family))
        possible: list[tuple[Entity, str]] = []
        for namesake in dict.fromkeys(namesakes):
            reason = None if namesake in site.callees else self.namesakes.reason(site, namesake, reference)
            if reason and self.sites.may_take(file, reference, namesake.overloads()):
                possible.append((namesake, reason))
        if len(possible) > MOST_NAMESAKES:
            first, reason = possible[0]
            call = _call(file, reference, first, f"{reason}: {len(possible)} definitions")
            yield call._replace(callee=name, callee_path=None), reference, []
        else:
            for namesake, reason in possible:
                yield _call(file, reference, namesake, reason), reference, []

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
        if not is_top_level or file.rules.linking:
            return True

        def leads_to_target() -> bool:
            values = self.evaluator.modules.member(Module(file.family, (file.path,)), alias)
            if any(value.picked == target.name or target in dict(value.may_run) for value in values):
                return True
            return any(target in choice for choice in self.sites.callees_of(values, alias))

        if self.evaluator.memo.ask(leads_to_target, True):
            return True
        # A class in the file may have a member of the same name, and that may be the alias.
        return any(alias in members for members in summary.members.values())

    def _entities(self, symbol: Symbol, direction: Direction) -> list[Entity]:
        """The definitions from which a walk for this symbol starts."""
        file = self.project.file(symbol.path)
        entity = file.defining(symbol) if file else None
        if file is None or entity is None or symbol.kind == HEADING:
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
        return [self._classes.whole(entity)]


def _holders(file: File, reference: Reference) -> list[Entity]:
    """The code in a variable's value also runs for the function or class that holds the variable."""
    numbers = (file.holder(reference.scope, reference.line), file.enclosing_definition(reference.scope))
    return [file.entity(number) for number in dict.fromkeys(numbers) if number >= 0]


def _resolved_first(call: Call) -> tuple[bool, str, int, str, str, str, str]:
    """The calls come from a set, so the key must settle every tie for the order to be the same in each run."""
    is_possible = call.confidence != "resolved"
    return is_possible, call.path, call.line, call.callee, call.callee_path or "", call.caller, call.reason or ""


def _call(file: File, reference: Reference, callee: Entity, doubt: str | None) -> Call:
    return _call_of(file, reference, callee.definition.qualified_name, callee.file.path, doubt)


def _call_of(file: File, reference: Reference, callee: str, callee_path: str, doubt: str | None) -> Call:
    caller = file.holder(reference.scope, reference.line)
    return Call(
        file.path,
        reference.line,
        file.summary.definitions[caller].qualified_name if caller >= 0 else MODULE_LEVEL,
        callee,
        "possible" if doubt else "resolved",
        callee_path,
        doubt,
    )
