"""Read the types in `@param`, `@return` and `@var`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.php.names import named
from myc.grammars.rules import Documented, field, text
from myc.grammars.written_types import read_written_type

if TYPE_CHECKING:
    from tree_sitter import Node

_TAG = re.compile(
    r"@(?:phpstan-|psalm-)?(param|return|var) +((?:[^\s<|]| *\| *|<(?:[^<>\n]|<[^<>\n]*>)*>)+)(?: +&?(\$\w+))?"
)
# Their last argument is what they hold.
_COLLECTIONS = frozenset(
    {"array", "list", "iterable", "non_empty_array", "non_empty_list", ".Traversable", ".Iterator", "Traversable"}
)
_SCALARS = frozenset({"string", "int", "integer", "float", "bool", "boolean", "true", "false", "resource"})


def documented(comment: Node) -> Iterator[Documented]:
    subject = comment.next_named_sibling
    for tag, written, variable in _TAG.findall(text(comment)) if subject else ():
        value = _read(written, comment)
        if subject is None or value in (UNKNOWN, FOREIGN, NOTHING):
            continue
        if tag == "param":
            yield Documented("parameter", variable, value)
        elif tag == "return" and (value is OWN_OBJECT or not _names_a_class(field(subject, "return_type"))):
            yield Documented("result", "", value)
        elif tag == "var" and (not variable or variable == _first_bound(subject)):
            yield Documented("variable", "", value)


def _read(written: str, place: Node) -> Expression:
    def type_named(name: str, arguments: list[Expression]) -> Expression:
        name = name.removeprefix("$ROOT")
        if name in _COLLECTIONS:
            return ("sequence", arguments[-1]) if arguments else FOREIGN
        if name in ("static", "$this"):
            return OWN_OBJECT
        if name in ("null", "void", "never"):
            return NOTHING
        if name in _SCALARS:
            return FOREIGN
        is_class = name == "self" or not name.islower()
        return ("instance", named(name.replace(".", "\\"), place)) if is_class else UNKNOWN

    # The reader of written types knows only dotted names.
    dotted = re.sub(r"(?<!\w)\\", "$ROOT.", written).replace("\\", ".").replace("-", "_")
    return read_written_type(dotted, type_named)


def _names_a_class(declared: Node | None) -> bool:
    """Such a declaration is kept, because the comment may name a template's parameter, which says less."""
    return not text(declared).islower() and declared is not None


def _first_bound(statement: Node) -> str:
    pattern = r"\bas +&?(\$\w+) *\)" if statement.type == "foreach_statement" else r"^[^$(]*(\$\w+) *[=;]"
    found = re.search(pattern, text(statement).partition("\n")[0])
    return found[1] if found else ""
