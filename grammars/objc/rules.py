"""Read Objective-C's messages and types. Every class and function has one name in the whole program."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.c.declarators import declared
from myc.grammars.c.rules import RULES as C
from myc.grammars.expressions import (
    BASE_OBJECT,
    CLASS_OF_OWN_OBJECT,
    FOREIGN,
    OWN_CLASS,
    OWN_OBJECT,
    UNKNOWN,
    Expression,
)
from myc.grammars.objc.declared import among_methods, is_instance_variable
from myc.grammars.per_file import descendants
from myc.grammars.readers import ancestors, child, children, offering
from myc.grammars.rules import Link, Parameter, Read, Reader, Role, Rules, field, parts, text
from myc.grammars.uses import is_field, parent_type

if TYPE_CHECKING:
    from tree_sitter import Node

_COLLECTION = re.compile(r"NS(?:Mutable)?(Array|Set|OrderedSet|Dictionary)")
_TYPE_NODES = ("type_identifier", "generic_specifier", "typedefed_specifier", "primitive_type", "type_name")
# By convention these give an object of the receiver's class.
_INITIALIZER = re.compile(r"init(?![a-z])|(?:copy|self|retain|autorelease)$")


def _selector(message: Node) -> str:
    colons = [part for part in message.children if part.type == ":"]
    labels = (colon.prev_sibling for colon in colons)
    pieces = (text(label) if label in message.children_by_field_name("method") else "" for label in labels)
    return "".join(f"{piece}:" for piece in pieces) or text(field(message, "method"))


def _identifier(node: Node, read: Read) -> Expression:
    around, name = node.parent, text(node)
    if around and around.type == "message_expression" and field(around, "method") == node:
        return ("member", receiver(field(around, "receiver"), read), _selector(around))
    if name == "self":
        method = next(ancestors(node, ("method_definition",)), None)
        return CLASS_OF_OWN_OBJECT if child(method, "+") else OWN_OBJECT
    if name == "super":
        return BASE_OBJECT
    if around and around.type == "call_expression":
        return among_methods(node) or ("function", name)
    return ("name", name) if is_field(node, "declarator") else among_methods(node) or ("name", name)


def receiver(node: Node | None, read: Read) -> Expression:
    """An instance variable is either declared, or lies behind the property of its name."""
    if node is None or node.type != "identifier" or not is_instance_variable(node):
        return read(node)
    name = text(node)
    return ("member", ("both", (OWN_OBJECT, offering(name, ("member", OWN_OBJECT, name[1:])))), name)


def _links(node: Node, read: Read) -> Iterator[Link]:
    """The links of a body tell a search that the property `size` also goes by `_size` and `setSize` there."""
    if node.type == "preproc_include":
        yield from C.links(node, read)
        return
    for name in {text(name): name for name in descendants(node, "identifier")}.values():
        if is_instance_variable(name) or (parent_type(name) == "message_expression" and property_set_by(text(name))):
            yield Link("import", text(name), ("member", OWN_OBJECT, property_set_by(text(name)) or text(name)[1:]))


def property_set_by(selector: str) -> str:
    setter = re.fullmatch(r"set([A-Z])(\w*):?", selector)
    return setter[1].lower() + setter[2] if setter else ""


def _sent(to: Node | None, selector: str, read: Read) -> Expression:
    """What a message gives back."""
    value = receiver(to, read)
    if selector in ("alloc", "new", "allocWithZone:"):
        return ("instance", value)
    if selector == "class":
        return value if text(to)[:1].isupper() else ("member", value, OWN_CLASS)
    if _INITIALIZER.match(selector):
        return OWN_OBJECT if value == BASE_OBJECT else value
    return ("call", ("member", value, selector)) if ":" in selector else ("member", value, selector)


def _named_selector(node: Node, read: Read) -> Expression:
    return ("member", UNKNOWN, re.sub(r"@selector|[\s()]", "", text(node)))


def _named_type(node: Node, read: Read) -> Expression:
    name = text(node)
    if name == "instancetype":
        return OWN_OBJECT
    return UNKNOWN if name in ("id", "Class", "__auto_type") else _object_of(name)


def _object_of(name: str) -> Expression:
    """A name that nothing defines may be that of a library's protocol, which the project's classes meet."""
    named: Expression = ("type", name)
    is_apples = re.match(r"(?:NS|UI|CG|CF|CA|CI)[A-Z]", name)
    return ("instance", named) if is_apples else ("library", named, UNKNOWN, ("instance", named))


def _generic(node: Node, read: Read) -> Expression:
    name, *arguments = parts(node)
    collection = _COLLECTION.fullmatch(text(name))
    if collection and arguments:
        return ("mapping" if collection[1] == "Dictionary" else "sequence", read(arguments[-1]))
    return read(name)


def _with_protocols(node: Node, read: Read) -> Expression:
    protocols = parts(child(node, "protocol_reference_list"))
    return _object_of(text(protocols[0])) if len(protocols) == 1 else UNKNOWN


def _written_type(node: Node, read: Read) -> Expression:
    return read(child(node, "method_type", *_TYPE_NODES))


def _parameters(node: Node) -> Iterator[Parameter]:
    if node.type == "method_definition":
        for parameter in children(node, "method_parameter"):
            if name := child(parameter, "identifier"):
                yield Parameter(name, parameter)
        return
    for parameter in parts(node if node.type == "parameter_list" else declared(node).parameters):
        if declarator := field(parameter, "declarator"):
            yield Parameter(declarator, field(parameter, "type"))


def _unpack(declarator: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    """Every object is behind a pointer. A prototype declares no variable."""
    name, parameters, _ = declared(declarator)
    if name != declarator and not parameters:
        initial = field(declarator, "value")
        yield name, _read_value(initial) if value == UNKNOWN and initial else value


def _role(header: str, name: str) -> Role:
    return "static" if re.search(r"\bstatic\b|^#", header) else "plain"


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("field_identifier", "type_identifier"), rules.name),
    **dict.fromkeys(("string_literal", "array_literal", "dictionary_literal"), rules.constant(FOREIGN)),
    "identifier": _identifier,
    "message_expression": lambda node, read: _sent(field(node, "receiver"), _selector(node), read),
    "field_expression": lambda node, read: _sent(field(node, "argument"), text(field(node, "field")), read),
    "selector_expression": _named_selector,
    "call_expression": rules.call("function"),
    "parenthesized_expression": rules.inner,
    "cast_expression": lambda node, read: _read_type(field(node, "type")),
    "subscript_expression": lambda node, read: ("lookup", receiver(field(node, "argument"), read)),
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("method_definition", "method_declaration", "method_parameter", "method_type"), _written_type),
    **dict.fromkeys(("function_definition", "struct_declaration", "type_descriptor", "type_name"), _written_type),
    "type_identifier": _named_type,
    "generic_specifier": _generic,
    "typedefed_specifier": _with_protocols,
    "primitive_type": rules.constant(FOREIGN),
}
_read_value: Read = rules.reading(_VALUES)
_read_type: Read = rules.reading(_TYPES)

RULES = Rules(
    values=_VALUES,
    types=_TYPES,
    links=_links,
    modules=C.modules,
    parameters=_parameters,
    unpack=_unpack,
    role=_role,
    one_namespace=True,
    open_classes=True,
    reopened_classes=True,
    shadowing=True,
    kin=("c",),
    give_an_item=("objectAtIndex:", "objectForKey:"),
    give_items=(),
)
