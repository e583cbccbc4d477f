"""Read Python's expressions, annotations, parameters and imports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import FOREIGN, NOTHING, SELF, SUPER, UNKNOWN, Expression
from myc.grammars.python.modules import PythonModules
from myc.grammars.rules import Link, Parameter, Read, Reader, Role, Rules, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_LITERALS = (
    *("string", "concatenated_string", "integer", "float", "true", "false", "comparison_operator", "not_operator"),
    *("dictionary", "dictionary_comprehension", "list", "list_comprehension", "set", "set_comprehension"),
    *("tuple", "generator_expression"),
)
_COLLECTIONS = {
    *("list", "set", "frozenset", "deque", "List", "Set", "FrozenSet", "Deque", "Sequence", "MutableSequence"),
    *("Collection", "Iterable", "Iterator", "Generator", "AsyncIterable", "AsyncIterator"),
}
_MAPPINGS = {"dict", "defaultdict", "Dict", "DefaultDict", "OrderedDict", "Mapping", "MutableMapping"}
# These say something about their first argument, and leave its type as it is.
_QUALIFIERS = {"Optional", "Annotated", "ClassVar", "Final", "Required", "NotRequired", "Awaitable"}
_SPECIAL_TYPES = {"None": NOTHING, "Self": SELF, "Any": UNKNOWN, "object": UNKNOWN, "Callable": UNKNOWN}


def _call(node: Node, read: Read) -> Expression:
    callee = read(field(node, "function"))
    if callee == ("name", "super"):
        return SUPER
    if callee[-1] in ("cast", "type") and (arguments := parts(field(node, "arguments"))):
        if callee[-1] == "cast" and len(arguments) == 2 and callee[1] in ("cast", ("name", "typing"), ("name", "t")):
            return _read_type(arguments[0])
        if callee == ("name", "type") and len(arguments) == 1:
            return ("member", read(arguments[0]), "__class__")
    return ("call", callee)


def _subscript(node: Node, read: Read) -> Expression:
    value = read(field(node, "value"))
    index = field(node, "subscript")
    return value if index and index.type == "slice" else ("lookup", value)


def _conditional(node: Node, read: Read) -> Expression:
    choices = parts(node)
    return ("either", read(choices[0]), read(choices[-1]))


def _generic(node: Node, read: Read) -> Expression:
    head, *arguments = parts(node)
    if node.type == "generic_type":
        arguments = parts(arguments[0])
    if not arguments:
        return UNKNOWN
    name = text(head).rpartition(".")[2]
    if name in _QUALIFIERS:
        return read(arguments[0])
    if name == "Union":
        return ("either", *map(read, arguments))
    if name in ("type", "Type"):
        return ("member", read(arguments[0]), "__class__")
    if name in _COLLECTIONS or (name in ("tuple", "Tuple") and text(arguments[-1]) == "..."):
        return ("sequence", read(arguments[0]))
    if name in _MAPPINGS:
        return ("mapping", read(arguments[-1]))
    return read(head)


def _named_type(written: str) -> Expression:
    return _SPECIAL_TYPES.get(written.rpartition(".")[2]) or ("instance", rules.dotted(written))


def _quoted_type(node: Node, read: Read) -> Expression:
    """A forward reference. Names, unions and `Optional` cover nearly all that are written."""
    written = re.sub(r"^(?:\w+\.)?Optional\[(.*)\]$", r"\1", text(node).strip("\"' "))
    choices = [choice.strip() for choice in re.sub(r"\[.*\]", "", written).split("|")]
    return ("either", *(_named_type(name) if re.fullmatch(r"[\w.]+", name) else UNKNOWN for name in choices))


def _links(node: Node, read: Read) -> Iterator[Link]:
    source = field(node, "module_name")
    module = ("module", "".join(text(source).split()))
    if source and any(child.type == "wildcard_import" for child in node.named_children):
        yield Link("import", "*", module)
    for imported in node.children_by_field_name("name"):
        alias = text(field(imported, "alias"))
        name = text(field(imported, "name") or imported)
        if source:
            yield Link("import", alias or name, ("member", module, name))
        elif alias:
            yield Link("import", alias, ("module", name))
        else:
            package = name.partition(".")[0]
            yield Link("import", package, ("module", package))


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in node.named_children:
        kind = parameter.type
        if kind == "identifier":
            yield Parameter(parameter)
        elif kind in ("default_parameter", "typed_default_parameter"):
            yield Parameter(field(parameter, "name") or parameter, field(parameter, "type"))
        elif kind == "typed_parameter":
            yield Parameter(parameter.named_children[0], field(parameter, "type"))
        elif kind.endswith("_pattern"):
            yield Parameter(parameter)


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    for part in parts(node):
        if node.type == "list_splat_pattern":
            yield part, ("sequence", value)
        elif node.type == "dictionary_splat_pattern":
            yield part, ("mapping", value)
        elif node.type != "subscript":
            yield part, UNKNOWN


def _listed_exports(node: Node) -> list[str] | None:
    """The names in `__all__ = [...]`, where it is spelled out."""
    items = parts(node)
    if node.type in ("list", "tuple") and all(item.type == "string" for item in items):
        return [text(item).strip("\"'") for item in items]
    return None


def _role(header: str, name: str) -> Role:
    if "@" in header and re.search(r"@[\w.]*(?:property|\.setter|\.deleter)\b", header):
        return "getter"
    if "@classmethod" in header or name in ("__new__", "__init_subclass__", "__class_getitem__"):
        return "class"
    return "static" if "@staticmethod" in header else "plain"


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(_LITERALS, rules.constant(FOREIGN)),
    "none": rules.constant(NOTHING),
    "identifier": rules.name,
    "attribute": rules.member("object", "attribute"),
    "call": _call,
    "subscript": _subscript,
    "await": rules.inner,
    "parenthesized_expression": rules.inner,
    "assignment": rules.through("right"),
    "named_expression": rules.through("value"),
    "boolean_operator": rules.any_part,
    "conditional_expression": _conditional,
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("identifier", "attribute"), lambda node, read: _named_type(text(node))),
    **dict.fromkeys(("binary_operator", "union_type", "tuple"), rules.any_part),
    **dict.fromkeys(("generic_type", "subscript"), _generic),
    "none": rules.constant(NOTHING),
    "type": rules.inner,
    "parenthesized_expression": rules.inner,
    "string": _quoted_type,
}
_read_type = rules.reading(_TYPES)

RULES = Rules(
    values=_VALUES,
    types=_TYPES,
    links=_links,
    modules=PythonModules,
    parameters=_parameters,
    unpack=_unpack,
    listed_exports=("__all__", _listed_exports),
    role=_role,
    constructors=("__init__", "__new__"),
    explicit_self=True,
)
