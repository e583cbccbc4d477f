"""Read TypeScript's types."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Literal

from myc.grammars import rules
from myc.grammars.expressions import FOREIGN, NOTHING, OWN_CLASS, OWN_OBJECT, UNKNOWN, Expression, last_name
from myc.grammars.rules import Read, Reader, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_COLLECTIONS = {
    *("Array", "ReadonlyArray", "Set", "ReadonlySet", "ArrayLike", "Iterable", "IterableIterator", "Generator"),
    *("AsyncIterable", "AsyncIterableIterator", "AsyncGenerator"),
}
_MAPPINGS = {"Map", "ReadonlyMap", "WeakMap", "Record"}
# These leave their first argument's members as they are. So does `Promise`, since `await` is read as a plain wrapper.
_QUALIFIERS = {
    *("Readonly", "Partial", "Required", "NonNullable", "Pick", "Omit", "Exclude", "NoInfer"),
    *("Promise", "PromiseLike", "Awaited", "PropsWithChildren"),
}


def generic_type(name: Expression, arguments: list[Expression]) -> Expression:
    """`name<arguments>`."""
    if not arguments:
        return ("instance", name)
    applied: Expression = ("instance", ("applied", name, tuple(arguments)))
    last = last_name(name)
    if last in _QUALIFIERS:
        built_in = arguments[0]
    elif last in _COLLECTIONS:
        built_in = ("sequence", arguments[0])
    elif last in _MAPPINGS:
        built_in = ("mapping", arguments[-1])
    elif last in ("ReturnType", "InstanceType"):
        built_in = ("call", arguments[0]) if last == "ReturnType" else ("instance", arguments[0])
    elif last in ("RefObject", "MutableRefObject"):
        built_in = ("record", (("current", arguments[0]),))
    elif last in ("FC", "FunctionComponent"):
        built_in = ("tuple", (arguments[0],))
    else:
        return applied
    return ("library", name, built_in, applied)


def predefined_type(name: str) -> Expression:
    if name in ("null", "undefined", "void", "never"):
        return NOTHING
    return UNKNOWN if name in ("any", "unknown", "object") else FOREIGN


def function(node: Node, read: Read) -> Expression:
    """A function or its type. Its parameters and result are read where it stands, as a scope."""
    return ("scope", node.start_byte)


def _path(written: str) -> Expression:
    """Read `a.B`, or `import("a").B`."""
    imported = re.match(r"""\s*import\(\s*['"](.*?)['"],?\s*\)""", written) if "(" in written else None
    if imported is None:
        return rules.dotted(written)
    path: Expression = ("module", imported[1])
    for name in written[imported.end() :].split(".")[1:]:
        path = ("member", path, name.strip())
    return path


def _named(node: Node, read: Read) -> Expression:
    return ("instance", _path(text(node)))


def _generic(node: Node, read: Read) -> Expression:
    arguments = [read(part) for part in parts(field(node, "type_arguments"))]
    return generic_type(_path(text(field(node, "name"))), arguments)


def _object(node: Node, read: Read) -> Expression:
    entries = []
    for member in parts(node):
        if member.type == "property_signature":
            entries.append((text(field(member, "name")).strip("'\""), read(field(member, "type"))))
        elif member.type in SPECIAL_MEMBERS or member.type == "method_signature":
            entries.append((SPECIAL_MEMBERS.get(member.type) or text(field(member, "name")), function(member, read)))
    return ("record", tuple(entries))


def _lookup(node: Node, read: Read) -> Expression:
    owner, *_, key = parts(node)
    name = text(key)
    return ("member", read(owner), name[1:-1]) if name[:1] in "'\"" else ("lookup", read(owner))


def _flat(kind: Literal["either", "both"]) -> Reader:
    """The grammar nests `A | B | C` to the left, which a long union would overflow."""

    def read_flat(node: Node, read: Read) -> Expression:
        later: list[Node] = []
        first = node
        while first.type == node.type and (pieces := parts(first)):
            first = pieces[0]
            later += pieces[1:]
        choices = dict.fromkeys(map(read, (first, *reversed(later))))
        return (kind, tuple(choices)) if len(choices) > 1 else next(iter(choices))

    return read_flat


def _query(node: Node, read: Read) -> Expression:
    named = _path(text(node).removeprefix("typeof"))
    return ("member", OWN_OBJECT, OWN_CLASS) if named == ("name", "this") else named


# `(x): T` and `[key: string]: T` are members without a name, so they are given these.
CALL_SIGNATURE = "__call__"
INDEX_SIGNATURE = "__getitem__"
SPECIAL_MEMBERS = {"call_signature": CALL_SIGNATURE, "index_signature": INDEX_SIGNATURE}

TYPES: dict[str, Reader] = {
    **dict.fromkeys(
        (
            *("type_annotation", "parenthesized_type", "readonly_type", "type_arguments", "optional_type"),
            "type_predicate_annotation",
        ),
        rules.inner,
    ),
    **dict.fromkeys(("type_identifier", "nested_type_identifier", "member_expression"), _named),
    **dict.fromkeys(("predefined_type", "literal_type"), lambda node, read: predefined_type(text(node))),
    **dict.fromkeys(("function_type", "constructor_type", *SPECIAL_MEMBERS), function),
    **dict.fromkeys(("required_parameter", "optional_parameter"), rules.through("type")),
    "union_type": _flat("either"),
    "intersection_type": _flat("both"),
    "generic_type": _generic,
    "array_type": lambda node, read: ("sequence", rules.inner(node, read)),
    "tuple_type": lambda node, read: ("tuple", tuple(map(read, parts(node)))),
    "object_type": _object,
    "lookup_type": _lookup,
    "this_type": rules.constant(OWN_OBJECT),
    "type_query": _query,
    "type_predicate": lambda node, read: ("predicate", read(field(node, "type"))),
}
read_type = rules.reading(TYPES)
