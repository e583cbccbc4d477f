"""Read Java's expressions and imports, and find a package's files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import (
    BASE_OBJECT,
    CLASS_OF_OWN_OBJECT,
    NOTHING,
    OWN_OBJECT,
    UNKNOWN,
    Expression,
    built_in,
)
from myc.grammars.java.accessors import accessors
from myc.grammars.java.mentions import mentions
from myc.grammars.java.types import CONVERSIONS, PRIMITIVES, TYPES, read_type, type_name
from myc.grammars.kotlin.interop import JvmPackages
from myc.grammars.overloading import Argument, Overloading
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Link, Parameter, Read, Reader, Role, Rules, SpecialMethods, field, parts, text
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "program":
        starred = (_path(line) for line in children(node, "import_declaration") if child(line, "asterisk"))
        yield from readers.file_links(".".join(_path(child(node, "package_declaration"))), starred)
    elif not child(node, "asterisk"):
        yield readers.import_link(_path(node))


def _path(declaration: Node | None) -> list[str]:
    return text(child(declaration, "identifier", "scoped_identifier")).split(".")


def _identifier(node: Node, read: Read) -> Expression:
    """A variable never hides a method."""
    after = node.next_sibling
    if not after or after.type != "argument_list" or _is_constant(node):
        return ("name", text(node))
    # A disguise shows these two as plain names where they follow other statements.
    return {"this": CLASS_OF_OWN_OBJECT, "super": BASE_OBJECT}.get(text(node), ("function", text(node)))


def _is_constant(name: Node) -> bool:
    return name.parent is not None and name.parent.type == "enum_constant"


def _field_access(node: Node, read: Read) -> Expression:
    owner, name = read(field(node, "object")), text(field(node, "field"))
    if name in ("this", "super"):
        return ("instance", owner)
    if _QUALIFIED_CLASS.fullmatch(written := text(node)):
        first: Expression = ("name", written.partition(".")[0])
        return ("library", first, readers.qualified(written.split(".")), ("member", owner, name))
    return ("member", owner, name)


def _method_reference(node: Node, read: Read) -> Expression:
    owner, name = rules.inner(node, read), text(node.children[-1])
    return owner if name == "new" else ("member", owner, name)


def _this(node: Node, read: Read) -> Expression:
    return CLASS_OF_OWN_OBJECT if node.parent and node.parent.type == "explicit_constructor_invocation" else OWN_OBJECT


def _own_enum(arguments: Node, read: Read) -> Expression:
    """A constant's arguments are for a constructor of its enum."""
    return CLASS_OF_OWN_OBJECT


def _creation(node: Node, read: Read) -> Expression:
    """With `<>`, the arguments say what the type's parameters stand for."""
    written, arguments = field(node, "type"), field(node, "arguments")
    if arguments and text(written).endswith("<>") and not child(node, "class_body"):
        return ("invocation", arguments.start_byte)
    return read_type(written)


def _binary(node: Node, read: Read) -> Expression:
    operator = text(field(node, "operator"))
    if operator in _TESTS:
        return _BOOLEAN
    left, right = read(field(node, "left")), read(field(node, "right"))
    if operator in ("&", "|", "^") and _BOOLEAN in (left, right):
        return _BOOLEAN
    return ("widest", (left,) if operator in ("<<", ">>", ">>>") else (left, right))


def _unary(node: Node, read: Read) -> Expression:
    return _BOOLEAN if text(field(node, "operator")) == "!" else ("widest", (read(field(node, "operand")),))


def _number(plain: str, suffix: str, with_suffix: str) -> Reader:
    return lambda node, read: built_in(with_suffix if text(node).lower().endswith(suffix) else plain)


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node) if node.type != "identifier" else (node,):
        if parameter.type == "spread_parameter":
            yield Parameter(field(parts(parameter)[-1], "name") or parameter, parameter, is_variadic=True)
        elif parameter.type == "formal_parameter":
            yield Parameter(field(parameter, "name") or parameter, parameter)
        elif parameter.type == "identifier":
            yield Parameter(parameter)


def _role(header: str, name: str) -> Role:
    words = header.split()
    roles: dict[str, Role] = {"static": "static", "private": "private", "default": "fallback"}
    return next((role for word, role in roles.items() if word in words), "plain")


def _arguments(node: Node, read: Read) -> Iterator[Argument]:
    return (Argument(read(argument)) for argument in parts(node))


def _type_arguments(arguments: Node) -> Iterator[Expression]:
    call = arguments.parent or arguments
    listed = field(call, "type_arguments") or child(field(call, "type"), "type_arguments")
    return map(read_type, parts(listed))


def _expected(node: Node, read: Read) -> Expression:
    """The type that a lambda must have where it stands."""
    parent = node.parent
    if parent is None:
        return UNKNOWN
    match parent.type:
        case "argument_list":
            return ("argument", ("invocation", parent.start_byte), parts(parent).index(node))
        case "variable_declarator" if parent.parent:
            return read_type(field(parent.parent, "type"))
        case "cast_expression":
            return read_type(field(parent, "type"))
        case "assignment_expression":
            return read(field(parent, "left"))
        case "parenthesized_expression" | "ternary_expression":
            return _expected(parent, read)
        case "return_statement" | "lambda_expression":
            function = next(ancestors(node, ("method_declaration", "lambda_expression")), None)
            if function and function.type == "lambda_expression":
                return ("call", _expected(function, read))
            return read_type(field(function, "type")) if function else UNKNOWN
    return UNKNOWN


def _signature(method: Node) -> str:
    written = []
    for parameter in parts(field(method, "parameters")):
        if parameter.type == "formal_parameter":
            # In `int a[]`, part of the type follows the name.
            written.append(text(field(parameter, "type")) + text(field(parameter, "dimensions")))
        elif dots := child(parameter, "..."):
            written.append(f"{text(dots.prev_named_sibling)}...")
    return signature_text(written)


_QUALIFIED_CLASS = re.compile(r"(?:[a-z]\w*\.){2,}[A-Z]\w*")
_BOOLEAN = built_in("boolean")
_TESTS = ("==", "!=", "<", ">", "<=", ">=", "&&", "||")
_OF_EVERY_OBJECT = {"equals", "hashCode", "toString", "getClass", "clone", "finalize", "wait", "notify", "notifyAll"}

_VALUES: dict[str, Reader] = {
    "identifier": _identifier,
    **dict.fromkeys(("type_identifier", "scoped_type_identifier"), lambda node, read: type_name(node)),
    **dict.fromkeys(("parenthesized_expression", "generic_type", "update_expression"), rules.inner),
    "string_literal": rules.constant(built_in("String")),
    "character_literal": rules.constant(built_in("char")),
    **dict.fromkeys(("true", "false", "instanceof_expression"), rules.constant(_BOOLEAN)),
    **dict.fromkeys(
        ("decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal"),
        _number("int", "l", "long"),
    ),
    "decimal_floating_point_literal": _number("double", "f", "float"),
    "class_literal": lambda node, read: built_in("Class", read_type(parts(node)[0])),
    "null_literal": rules.constant(NOTHING),
    "this": _this,
    "enum_constant": rules.constant(OWN_OBJECT),
    "argument_list": _own_enum,
    "super": rules.constant(BASE_OBJECT),
    "field_access": _field_access,
    "method_invocation": rules.invocation("arguments"),
    "method_reference": _method_reference,
    "lambda_expression": lambda node, read: ("scope", node.start_byte),
    "object_creation_expression": _creation,
    "array_creation_expression": lambda node, read: read_type(node),
    "cast_expression": lambda node, read: read_type(field(node, "type")),
    "array_access": lambda node, read: ("lookup", read(field(node, "array"))),
    "assignment_expression": rules.through("left"),
    "binary_expression": _binary,
    "unary_expression": _unary,
    "ternary_expression": lambda node, read: ("either", tuple(map(read, parts(node)[1:]))),
}

RULES = Rules(
    _VALUES,
    TYPES,
    _links,
    JvmPackages,
    _parameters,
    role=_role,
    implicit_self=True,
    shadowing=True,
    overloads=True,
    signature=_signature,
    overloading=Overloading(
        _arguments,
        _type_arguments,
        conversions=CONVERSIONS,
        any_type=("Object",),
        never_null=PRIMITIVES,
        arithmetic=("int", "long", "float", "double", "String"),
        spreads_last=True,
        single_method_interfaces=True,
    ),
    implied=mentions,
    expected=_expected,
    library_modules=("java",),
    special_methods=SpecialMethods(lookup=("$item",), iterate=("iterator",), advance=("next",)),
    is_universal_member=_OF_EVERY_OBJECT.__contains__,
    accessors=accessors,
    kin=("kotlin", "scala"),
)
