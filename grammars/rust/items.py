"""The names that Rust's items bind besides their own: `Self`, an impl's type parameters, and fields without a name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT_NAME, Expression, accessor_name, extending, last_name
from myc.grammars.readers import children
from myc.grammars.rules import Link, Read, field, text
from myc.grammars.rust.naming import owner_name
from myc.grammars.rust.paths import path, path_links, segments
from myc.grammars.rust.types import all_of, bounds_of, read_type, type_arguments
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node


def links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "type_parameters" and node.parent:
        yield from _type_parameters(node, node.parent)
    elif node.type == "declaration_list" and node.parent:
        yield from _own_type(node, node.parent)
    elif node.type == "enum_variant":
        yield Link("import", accessor_name(text(field(node, "name"))), read_type(field(node, "body")))
    elif node.type == "associated_type":
        yield Link("import", text(field(node, "name")), ("alias", read_type(field(node, "bounds"))))
    elif node.type == "ordered_field_declaration_list":
        for position, declared in enumerate(node.children_by_field_name("type")):
            yield Link("import", f".{position}", read_type(declared))
    else:
        yield from path_links(node)


def signature(function: Node) -> str:
    """One type's methods of one name differ by the `impl` that each is in."""
    impl = function.parent.parent if function.parent else None
    if impl is None or impl.type != "impl_item":
        return ""
    return signature_text([text(field(impl, "type"))], before=text(field(impl, "trait")))


def _implemented_type(impl: Node) -> Node:
    written = field(impl, "type") or impl
    while written.type == "reference_type" and (inside := field(written, "type")):
        written = inside
    return written


def _type_parameters(listed: Node, impl: Node) -> Iterator[Link]:
    """In `impl<T> Stack<T>`, the `T` is whatever the first parameter of a `Stack` is."""
    written = _implemented_type(impl)
    if written.type == "array_type":
        generic: Expression = ("built_in", "slice")
        arguments = [text(field(written, "element"))]
    else:
        generic, arguments = path(segments(written), written), list(map(text, type_arguments(written)))
    for parameter in children(listed, "type_parameter"):
        name, bound = text(field(parameter, "name")), all_of(bounds_of(parameter), read_type)
        if name in arguments:
            yield Link("import", name, ("redeclared", parameter.start_byte, bound, generic, arguments.index(name)))
        else:
            yield Link("import", name, ("generic", parameter.start_byte, bound))


def _own_type(body: Node, impl: Node) -> Iterator[Link]:
    written = _implemented_type(impl)
    own = read_type(written)
    yield Link("import", "Self", own[1] if own[0] == "instance" else ("alias", own))
    for item in children(body, "type_item"):
        associated: Expression = ("inside", impl.end_byte, read_type(field(item, "type")))
        yield Link("import", f"Self::{text(field(item, 'name'))}", ("alias", associated))
    extended = owner_name(written).rpartition(".")[2]
    for parameter in children(field(impl, "type_parameters"), "type_parameter"):
        if text(field(parameter, "name")) == extended:
            # `impl<T: A> B for T {}` gives every `A` the methods of `B`, unless it hides those with its own.
            bounds = [] if children(body, "function_item") else bounds_of(parameter)
            own = read_type(next(iter(bounds), None))
            extended = last_name(own)
    if field(impl, "trait") and extended:
        yield Link("import", OWN_OBJECT_NAME, own)
        yield Link("package", extending(extended))
