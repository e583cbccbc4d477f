"""Read Python's type annotations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import NOTHING, OWN_CLASS, OWN_OBJECT, UNKNOWN, UNSET, Expression
from myc.grammars.rules import Read, Reader, parts, text
from myc.grammars.written_types import read_written_type

if TYPE_CHECKING:
    from tree_sitter import Node

_COLLECTIONS = {
    *("list", "set", "frozenset", "deque", "List", "Set", "FrozenSet", "Deque", "Sequence", "MutableSequence"),
    *("Collection", "Iterable", "Iterator", "Generator", "AsyncIterable", "AsyncIterator", "AsyncGenerator"),
    *("AbstractSet", "MutableSet", "ContextManager", "AsyncContextManager"),
}
_MAPPINGS = {"dict", "defaultdict", "Dict", "DefaultDict", "OrderedDict", "Mapping", "MutableMapping"}
# These say something about their first argument, and leave its type as it is.
_QUALIFIERS = {"Optional", "Annotated", "ClassVar", "Final", "Required", "NotRequired", "Awaitable"}
_SPECIAL_FORMS = {*_COLLECTIONS, *_MAPPINGS, *_QUALIFIERS, "Union", "Tuple", "tuple", "Type", "Callable"}
_SPECIAL_TYPES: dict[str, Expression] = {
    **dict.fromkeys(("Any", "object", "Callable", "TypeAlias", "Final", "ClassVar", "type", "Type"), UNKNOWN),
    "None": NOTHING,
    "Self": OWN_OBJECT,
    "...": UNSET,
}


def is_special_form(name: str) -> bool:
    return name in _SPECIAL_FORMS


def _named(written: str, arguments: list[Expression]) -> Expression:
    """`written[arguments]`, or the name alone."""
    name = written.rpartition(".")[2] or written
    if not arguments or name == "Callable":
        return _SPECIAL_TYPES.get(name) or ("instance", rules.dotted(written))
    if name in _QUALIFIERS:
        return arguments[0]
    if name == "Union":
        return ("either", tuple(arguments))
    if name in ("type", "Type"):
        return ("member", arguments[0], OWN_CLASS)
    if name in ("tuple", "Tuple"):
        return ("sequence", arguments[0]) if arguments[-1] == _SPECIAL_TYPES["..."] else ("tuple", tuple(arguments))
    if name in _COLLECTIONS:
        return ("sequence", arguments[0])
    if name in _MAPPINGS:
        return ("mapping", arguments[-1])
    return ("instance", ("applied", rules.dotted(written), tuple(arguments)))


def _generic(node: Node, read: Read) -> Expression:
    head, *arguments = parts(node)
    if node.type == "generic_type":
        arguments = parts(arguments[0])
    return _named(text(head), list(map(read, arguments)))


TYPES: dict[str, Reader] = {
    **dict.fromkeys(("identifier", "attribute", "ellipsis"), lambda node, read: _named(text(node), [])),
    **dict.fromkeys(("binary_operator", "union_type", "tuple"), rules.any_part),
    **dict.fromkeys(("generic_type", "subscript"), _generic),
    "none": rules.constant(NOTHING),
    "type": rules.inner,
    "constrained_type": rules.inner,
    "parenthesized_expression": rules.inner,
    "string": lambda node, read: read_written_type(text(node), _named),
}
read_type = rules.reading(TYPES)
