"""The other names that things go by in a file, so that their callers can be found by name."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from myc.grammars.expressions import NAMES, OWN_CLASS, Expression, last_name

# These give one of their parts, or hold it.
_PASS_ON = frozenset(
    {"either", "both", "typed", "library", "sequence", "mapping", "tuple", "item", "lookup", "element", "alias"}
)
# Generated files repeat one alias thousands of times.
_RECENT = 8


class Aliases:
    def __init__(
        self,
        known: dict[str, list[tuple[str, bool]]],
        is_data: Callable[[str, int], bool],
        defined_name: Callable[[Expression], str | None],
    ) -> None:
        self._known = known
        self._is_data = is_data
        self._defined_name = defined_name

    def add(self, original: str, alias: str, shared: bool) -> None:
        """A shared alias is one that other files may use."""
        if original != alias:
            known = self._known.setdefault(original, [])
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


def _classes_named(annotation: Expression) -> Iterator[str]:
    if annotation[0] == "instance":
        yield last_name(annotation)
    elif annotation[0] == "either":
        yield from (name for choice in annotation[1:] for name in _classes_named(choice))
