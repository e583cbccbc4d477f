"""Read Rust's types. A reference is the type that it points to, and a tuple is a record with the fields `.0`, `.1`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression, built_in
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Read, Reader, field, parts, text
from myc.grammars.rust.paths import impl_around, path, segments

if TYPE_CHECKING:
    from tree_sitter import Node

# Well-known crates have types of these names that are used just as the standard library's are.
_FROM_ANY_CRATE = {
    **{name: name for name in ("Result", "Arc", "Mutex", "RwLock", "MutexGuard", "Receiver", "OnceCell", "SmallVec")},
    **dict.fromkeys(("HashMap", "IndexMap", "FxHashMap", "FxIndexMap", "AHashMap", "SlotMap"), "HashMap"),
    **dict.fromkeys(("HashSet", "IndexSet", "FxHashSet", "FxIndexSet", "AHashSet"), "HashSet"),
    **dict.fromkeys(("Vec", "ArrayVec", "ThinVec", "Slab"), "Vec"),
    "Lazy": "LazyLock",
}
# The outline gives these traits their associated type as a parameter.
_ASSOCIATED = {
    **dict.fromkeys(("Iterator", "IntoIterator", "DoubleEndedIterator", "ExactSizeIterator"), "Item"),
    **dict.fromkeys(("Deref", "DerefMut"), "Target"),
    "Future": "Output",
}


def tuple_of(elements: Iterable[Expression]) -> Expression:
    return ("record", tuple((f".{position}", element) for position, element in enumerate(elements)))


def type_arguments(generic: Node | None) -> list[Node]:
    listed = field(generic, "type_arguments") if generic else None
    return [part for part in parts(listed) if part.type not in ("lifetime", "type_binding", "trait_bounds")]


def bounds_of(parameter: Node) -> list[Node]:
    """All that a type parameter must be. That of an `impl` also gets the bounds which its methods add."""
    name = text(field(parameter, "name"))
    item = parameter.parent.parent if parameter.parent else None
    methods = parts(field(item, "body")) if item and item.type == "impl_item" else []
    predicates = (each for holder in (item, *methods) for each in parts(child(holder, "where_clause")))
    lists = [field(each, "bounds") for each in predicates if text(field(each, "left")) == name]
    return [bound for listed in (field(parameter, "bounds"), *lists) for bound in parts(listed)]


def all_of(bounds: Iterable[Node], read: Read) -> Expression:
    traits = dict.fromkeys(read(each) for each in bounds if each.type not in ("lifetime", "removed_trait_bound"))
    # Only calling tells a function from another, so its marks such as `Send` add nothing.
    function = next((trait for trait in traits if trait[0] == "scope"), None)
    return function or (("both", tuple(traits)) if len(traits) > 1 else next(iter(traits), UNKNOWN))


def applied(node: Node, arguments: list[Expression]) -> Expression:
    """A value of the type that a node names, with these arguments."""
    names = segments(node) or [""]
    named = path(names, node)
    if names[-1] in _FROM_ANY_CRATE:
        named = ("library", named, ("built_in", _FROM_ANY_CRATE[names[-1]]), named)
    return ("instance", ("applied", named, tuple(arguments)) if arguments else named)


def _has_associated_type(impl: Node | None, name: str) -> bool:
    """If it has, the `impl` binds that as `Self::Name`."""
    return impl is not None and re.search(rf"\btype\s+{re.escape(name)}\b".encode(), impl.text or b"") is not None


def _named(node: Node, read: Read) -> Expression:
    written = text(node)
    if written == "_":
        return UNKNOWN
    if written == "Self" and not impl_around(node):
        return OWN_OBJECT
    if written.startswith("Self::") and _has_associated_type(impl_around(node), written.removeprefix("Self::")):
        return ("instance", ("name", written))
    name = written.rpartition("::")[2]
    if name in _ASSOCIATED and node.parent and node.parent.type == "impl_item":
        associated: Expression = ("instance", ("name", f"Self::{_ASSOCIATED[name]}"))
        has_it = _has_associated_type(node.parent, _ASSOCIATED[name])
        return applied(node, [("inside", node.parent.end_byte, associated)]) if has_it else applied(node, [])
    return applied(node, [])


def _generic(node: Node, read: Read) -> Expression:
    name = "".join(segments(node)[-1:])
    arguments = list(map(read, type_arguments(node)))
    if name in _ASSOCIATED:
        arguments += [read(field(each, "type")) for each in children(field(node, "type_arguments"), "type_binding")]
    if name == "Peekable" and arguments:
        return built_in("Iterator", ("item", arguments[0]))
    return applied(node, arguments)


def _tuple(node: Node, read: Read) -> Expression:
    """The grammar takes the parentheses of `&(dyn A + B)` for a tuple."""
    elements = list(map(read, parts(node)))
    return elements[0] if len(elements) == 1 and not child(node, ",") else tuple_of(elements)


def _parameter(node: Node, read: Read) -> Expression:
    """In `fn f<F: Fn(A)>(g: F)`, the parameter is as good as `impl Fn(A)`."""
    declared = read(field(node, "type"))
    function = node.parent.parent if node.parent else None
    for generic in parts(field(function, "type_parameters")) if function else ():
        if declared == ("instance", ("name", text(field(generic, "name")))):
            bound = all_of(bounds_of(generic), read)
            return bound if bound[0] == "scope" else declared
    return declared


def _type_parameter(node: Node, read: Read) -> Expression:
    bounds = bounds_of(node)
    return all_of(bounds, read) if bounds else read(field(node, "default_type"))


def _own_object(node: Node, read: Read) -> Expression:
    item = next(ancestors(node, ("impl_item", "trait_item")), None)
    return ("instance", ("name", "Self")) if item and item.type == "impl_item" else OWN_OBJECT


def _sum(node: Node) -> Iterator[Node]:
    """The terms of `A + B + C`."""
    while node.type == "bounded_type" and len(terms := parts(node)) == 2:
        node, last = terms
        yield last
    yield node


def _fields(node: Node, read: Read) -> Expression:
    declared = children(node, "field_declaration")
    return ("record", tuple((f".{text(field(each, 'name'))}", read(field(each, "type"))) for each in declared))


TYPES: dict[str, Reader] = {
    **dict.fromkeys(("type_identifier", "scoped_type_identifier"), _named),
    **dict.fromkeys(("reference_type", "pointer_type", "higher_ranked_trait_bound"), rules.through("type")),
    **dict.fromkeys(("dynamic_type", "abstract_type"), rules.through("trait")),
    **dict.fromkeys(("self", "self_parameter"), _own_object),
    "primitive_type": lambda node, read: built_in(text(node)),
    "trait_bounds": lambda node, read: all_of(parts(node), read),
    "bounded_type": lambda node, read: all_of(list(_sum(node))[::-1], read),
    "generic_type": _generic,
    "array_type": lambda node, read: built_in("slice", read(field(node, "element"))),
    "tuple_type": _tuple,
    "function_type": lambda node, read: ("scope", node.start_byte),
    "parameter": _parameter,
    "type_parameter": _type_parameter,
    "field_declaration_list": _fields,
    "ordered_field_declaration_list": lambda node, read: tuple_of(map(read, node.children_by_field_name("type"))),
}
read_type: Read = rules.reading(TYPES)
