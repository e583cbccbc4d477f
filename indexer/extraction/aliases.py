"""The other names that things go by in a file, so that their callers can be found by name."""

from __future__ import annotations

from collections.abc import Iterator

from myc.grammars.expressions import OWN_CLASS, WHOLE_EXPORT, Expression, last_name
from myc.grammars.linking import CONSTANT, COPY
from myc.indexer.extraction.draft import Draft
from myc.indexer.file_summary import MODULE
from myc.indexer.outline import Outlined

# No function or class can be reached by name through a variable that holds an expression of one of these forms.
DATA_FORMS = frozenset({"unknown", "instance", "parameter", "own_object", "foreign", "call", "invocation", "widest"})
# Generated files repeat one alias thousands of times. Checking only the latest few for a repeat keeps that fast.
_RECENT = 8


class Aliases:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._tree = draft.tree

    def add(self, original: str, alias: str, is_shared: bool) -> None:
        """A shared alias is one that other files may use."""
        if original != alias:
            known = self._draft.summary.aliases.setdefault(original, [])
            if (alias, is_shared) not in known[-_RECENT:]:
                known.append((alias, is_shared))

    def note(self, alias: str, value: Expression, scope: int, is_shared: bool) -> None:
        """Remember `alias` as a way to reach whichever definitions `value` may be."""
        match value[0]:
            case "name" | "type" | "function":
                _, name = value
                if name != alias and not self._holds_only_data(name, scope):
                    self.add(name, alias, is_shared)
            case "member":
                _, owner, name = value
                self.add(name, alias, is_shared)
                if name == OWN_CLASS:
                    for class_name in _classes_named(owner):
                        self.add(class_name, alias, is_shared)
            case "record":
                _, entries = value
                for key, entry in entries:
                    self.note(key, entry, scope, is_shared)
            case "module":
                if self._draft.rules.explicit_exports:
                    self.add(WHOLE_EXPORT, alias, is_shared)
            case "written" | "scope":
                if definition := self.defined_in_place(value):
                    self.add(definition.name, alias, is_shared)
            case _:
                for part in _passed_on(value):
                    self.note(alias, part, scope, is_shared)

    def is_shared(self, scope: int) -> bool:
        """Whether other files can reach the names of a scope."""
        return scope == MODULE or self._tree.scopes[scope].kind == "class"

    def defined_in_place(self, value: Expression) -> Outlined | None:
        """The definition that `value` is, where that is written out inside the expression."""
        if value[0] == "scope":
            number = self._tree.scopes[self._tree.starting_at.get(value[1], MODULE)].definition
        elif value[0] == "written":
            number = self._draft.summary.definition_ending_at.get(value[1], -1)
        else:
            return None
        return self._draft.outline[number] if number >= 0 else None

    def _holds_only_data(self, name: str, scope: int) -> bool:
        home = self._tree.binding_scope(name, scope)
        if home <= MODULE:
            return False
        return all(binding.value[0] in DATA_FORMS for binding in self._tree.scopes[home].names[name])


def _passed_on(value: Expression) -> tuple[Expression, ...]:
    """The parts that an expression may turn out to be, or that it holds."""
    match value[0]:
        case "either" | "both" | "tuple":
            return value[1]
        case "operator":
            return value[2] if value[1] in (CONSTANT, COPY) else ()
        case "typed":
            _, declared, assigned = value
            return declared, assigned
        case "library":
            _, _, if_foreign, otherwise = value
            return if_foreign, otherwise
        case "perhaps":
            _, sure, guess, _ = value
            return sure, guess
        case "sequence" | "mapping" | "item" | "lookup" | "element" | "alias" | "applied" | "picked":
            return (value[1],)
    return ()


def _classes_named(annotation: Expression) -> Iterator[str]:
    if annotation[0] == "instance":
        yield last_name(annotation)
    elif annotation[0] == "either":
        for choice in annotation[1]:
            yield from _classes_named(choice)
