"""The definitions that are one resolved use away from another, found without parsing any file."""

from __future__ import annotations

from myc.indexer.index import Index
from myc.indexer.records import FUNCTION_KINDS, Symbol
from myc.indexer.resolution.calls import CallGraph
from myc.indexer.resolution.reasons import AS_A_VALUE
from myc.indexer.uses.skim import Skim
from myc.indexer.uses.texts import word_of
from myc.memory.statuses.noted_code import NotedCode

# In a larger project, uses other than calls are sought only in the definition's own file and in those with notes.
MOST_FILES_SEARCHED = 300
# A word that more of the searched files hold has users that say little about the question.
MOST_FILES_SKIMMED = 24

# For each neighbour's path and qualified name, what it has to do with the definition.
Ways = dict[tuple[str, str], str]


class Neighbours:
    def __init__(self, index: Index, noted: NotedCode) -> None:
        self._index = index
        self._noted = noted
        self._graph = CallGraph(index)
        self._skim = Skim(index, self._graph.evaluator)

    def callers(self, symbol: Symbol) -> Ways:
        """Handing a function on is only a possible call of it, but is surely a use."""
        calls = self._graph.calls(symbol, "in")
        handing_on = {(call.path, call.caller): "uses" for call in calls if call.reason == AS_A_VALUE}
        return handing_on | {(call.path, call.caller): "calls" for call in calls if not call.reason}

    def callees(self, symbol: Symbol) -> Ways:
        calls = (call for part in self._with_inner(symbol) for call in self._graph.calls(part, "out"))
        return {
            (call.callee_path, call.callee): "is called by" for call in calls if call.callee_path and not call.reason
        }

    def other_users(self, symbol: Symbol) -> Ways:
        file = self._graph.project.file(symbol.path)
        entity = file.defining(symbol) if file else None
        if entity is None or (entity.kind in FUNCTION_KINDS and entity.definition.role != "getter"):
            return {}
        ways: Ways = {}
        for path in self._files_naming(symbol, (entity.file.family, *entity.file.rules.kin)):
            user = self._graph.project.file(path)
            for holder, used in sorted(self._skim.of_name(path, symbol.name)):
                if user and holder >= 0 and (used.path, used.qualified_name) == (symbol.path, symbol.qualified_name):
                    ways[path, user.entity(holder).definition.qualified_name] = "uses"
        return ways

    def otherwise_used(self, symbol: Symbol) -> Ways:
        """As with calls, a class's methods make their uses themselves."""
        file = self._graph.project.file(symbol.path)
        names = {part.qualified_name for part in self._with_inner(symbol)}
        return {
            (used.path, used.qualified_name): "is used by"
            for holder, used in sorted(self._skim.on_lines(symbol.path, symbol.start, symbol.end))
            if file and holder >= 0 and file.entity(holder).definition.qualified_name in names
        }

    def _files_naming(self, symbol: Symbol, families: tuple[str, ...]) -> list[str]:
        paths = {path: family for family in families for path in self._index.paths_in(family)}
        searched = paths.keys() if len(paths) <= MOST_FILES_SEARCHED else paths.keys() & self._noted.paths()
        word = word_of(symbol.name)
        found = [path for path in sorted(searched) if self._skim.texts.holds(path, paths[path], word)]
        return list(dict.fromkeys([symbol.path, *(found if len(found) <= MOST_FILES_SKIMMED else ())]))

    def _with_inner(self, symbol: Symbol) -> list[Symbol]:
        """A decorator does its work in the function inside it, so that one's uses count as its own."""
        if symbol.kind not in FUNCTION_KINDS:
            return [symbol]
        prefix = f"{symbol.qualified_name}."
        inner = (each for each in self._index.symbols_in(symbol.path) if each.qualified_name.startswith(prefix))
        return [symbol, *inner]
