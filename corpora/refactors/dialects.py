"""How each family of languages writes the little new code that a refactor needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from myc.corpora.reading import SourceFile

INDENT = "    "


class Dialect(NamedTuple):
    comment: str
    terminator: str
    function: str
    parameter: str
    declaration: str
    class_: str
    # The line that ends a function or a class, if there is one.
    closing: tuple[str, ...]
    # Statements that an edit adds, each about the variable `{}`.
    additions: tuple[str, ...]
    has_free_functions: bool = True
    allows_trailing_comma: bool = True

    def helper(self, name: str, parameters: Sequence[str], body: Sequence[str]) -> list[str]:
        heading = self.function.format(name, ", ".join(map(self.parameter.format, parameters)))
        return [heading, *(INDENT + line if line.strip() else "" for line in body), *self.closing]


DIALECTS = {
    "python": Dialect(
        "#",
        "",
        "def {}({}):",
        "{}",
        "{} = ",
        "class {}:",
        (),
        ('logger.debug("reached with %r", {})', "assert {} is not None", "metrics.count({}, unit='call')"),
    ),
    "javascript": Dialect(
        "//",
        ";",
        "function {}({}) {{",
        "{}",
        "const {} = ",
        "class {} {{",
        ("}",),
        ('logger.debug("reached with", {});', "invariant({} !== undefined);", "metrics.count({}, 'call');"),
    ),
    "java": Dialect(
        "//",
        ";",
        "static Object {}({}) {{",
        "Object {}",
        "var {} = ",
        "class {} {{",
        ("}",),
        ('LOGGER.debug("reached with", {});', "Objects.requireNonNull({});", 'Metrics.count({}, "call");'),
        has_free_functions=False,
        allows_trailing_comma=False,
    ),
}
DIALECTS["typescript"] = DIALECTS["tsx"] = DIALECTS["javascript"]


def dialect_of(file: SourceFile) -> Dialect:
    return DIALECTS[file.language.name]


def indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
