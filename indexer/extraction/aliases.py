"""The other names that things go by in a file, so that their callers can be found by name."""

from __future__ import annotations

from collections.abc import Iterator

from myc.grammars.expressions import NAMES, OWN_CLASS, Expression, last_name
from myc.grammars.rules import Rules
from myc.indexer.extraction.scopes import ScopeTree
from myc.indexer.file_summary import BOUND, MODULE, OPENER, VALUE, Facts
from myc.indexer.outline import Outlined

# These give one of their parts, or hold it.
_PASS_ON = frozenset(
    {"either", "both", "typed", "library", "sequence", "mapping", "tuple", "item", "lookup", "element", "alias"}
)
# No function or class can be reached by name through a variable that holds one of these.
DATA = frozenset({"unknown", "instance", "parameter", "self", "foreign", "call"})
# Generated files repeat one alias thousands of times.
_RECENT = 8


class Aliases:
    """It must not refer back to its owner: a cycle would keep every file's syntax tree until the next collection."""

    def __init__(self, rules: Rules, tree: ScopeTree, definitions: list[Outlined], facts: Facts) -> None:
        self._rules = rules
        self._tree = tree
        self._definitions = definitions
        self._facts = facts

    def add(self, original: str, alias: str, shared: bool) -> None:
        """A shared alias is one that other files may use."""
        if original != alias:
            known = self._facts.aliases.setdefault(original, [])
            if (alias, shared) not in known[-_RECENT:]:
                known.append((alias, shared))

    def note(self, alias: str, value: Expression, scope: int, shared: bool) -> None:
        """Remember `alias` as a way to reach whichever definitions `value` may be."""
        kind = value[0]
        if kind in NAMES:
            if value[1] != alias and not self._is_data(value[1], scope):
                self.add(value[1], alias, shared)
        elif kind == "member":
            self.add(value[2], alias, shared)
            for name in _classes_named(value[1]) if value[2] == OWN_CLASS else ():
                self.add(name, alias, shared)
        elif kind in _PASS_ON:
            for part in value[1 + (kind == "library") : 2 if kind == "element" else None]:
                self.note(alias, part, scope, shared)
        elif kind == "applied":
            self.note(alias, value[1], scope, shared)
        elif kind == "record":
            for key, entry in value[1]:
                self.note(key, entry, scope, shared)
        elif kind in ("written", "scope", "module") and (defined := self._defined_name(value)):
            self.add(defined, alias, shared)

    def _is_data(self, name: str, scope: int) -> bool:
        home = self._tree.binding_scope(name, scope)
        return home > MODULE and all(binding[VALUE][0] in DATA for binding in self._tree.scopes[home][BOUND][name])

    def defined_in_place(self, value: Expression) -> Outlined | None:
        if value[0] == "scope":
            index = self._tree.scopes[self._tree.opened.get(value[1], MODULE)][OPENER]
        else:
            index = self._facts.written.get(value[1], -1) if value[0] == "written" else -1
        return self._definitions[index] if index >= 0 else None

    def _defined_name(self, value: Expression) -> str | None:
        """The name behind a value that has none written in it."""
        if value[0] == "module":
            return "default" if self._rules.explicit_exports else None
        return definition.name if (definition := self.defined_in_place(value)) else None


def _classes_named(annotation: Expression) -> Iterator[str]:
    if annotation[0] == "instance":
        yield last_name(annotation)
    elif annotation[0] == "either":
        yield from (name for choice in annotation[1:] for name in _classes_named(choice))
