"""Read Kotlin's expressions, types and imports. The grammar names few fields, so parts are found by their type."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import BASE_OBJECT, FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Link, Parameter, Read, Reader, Rules, field, parts, text
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node

_TYPE_NODES = ("user_type", "nullable_type", "function_type", "parenthesized_type")
_CLASSES = ("class_declaration", "object_declaration", "object_literal")
# The standard functions whose lambda keeps the `this` around it. Any other may give it a new one.
_KEEP_THIS = (
    *("let", "also", "use", "lazy", "repeat", "synchronized", "require", "check", "take", "drop", "getOr"),
    *("forEach", "onEach", "map", "flatMap", "filter", "fold", "reduce", "first", "last", "single", "find", "indexOf"),
    *("any", "all", "none", "count", "sum", "min", "max", "sort", "group", "associate", "partition", "distinct"),
    *("joinTo", "zip", "remove", "compute", "assert"),
)


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "source_file":
        imports = (header for group in children(node, "import_list") for header in children(group, "import_header"))
        starred = (_path(header) for header in imports if child(header, "wildcard_import"))
        yield from readers.file_links(".".join(_path(child(node, "package_header"))), starred)
    elif (path := _path(node)) and not child(node, "wildcard_import"):
        yield readers.import_link(path, text(child(child(node, "import_alias"), "type_identifier")))


def _path(header: Node | None) -> list[str]:
    return [text(part) for part in parts(child(header, "identifier"))]


def _receivers(node: Node, read: Read) -> Iterator[Expression]:
    """The objects that lambdas and extensions put in the place of `this`, from the inside out."""
    for around in ancestors(node, ("lambda_literal", "function_declaration", "property_declaration", *_CLASSES)):
        if around.type in _CLASSES:
            return
        if around.type == "lambda_literal":
            if receiver := _lambda_receiver(around, read):
                yield receiver
        elif (extended := field(around, "receiver")) and not _is_method_of_its_receiver(around):
            yield _read_type(extended)


def _is_method_of_its_receiver(node: Node) -> bool:
    return node.type == "function_declaration" and node.parent is not None and node.parent.type == "source_file"


def _lambda_receiver(function: Node, read: Read) -> Expression | None:
    call = next(ancestors(function, ("call_expression", "statements")), None)
    if call is None or call.type != "call_expression":
        return None
    callee = parts(call)[0]
    is_member = callee.type == "navigation_expression"
    name = _member_name(callee) if is_member else text(callee) if callee.type == "simple_identifier" else ""
    if name in ("apply", "run"):
        return rules.inner(callee, read) if is_member else None
    if name == "with":
        argument = child(child(child(call, "call_suffix"), "value_arguments"), "value_argument")
        return readers.last_part(argument, read) if argument else UNKNOWN
    return None if name.startswith(_KEEP_THIS) else UNKNOWN


def _identifier(node: Node, read: Read) -> Expression:
    name = text(node)
    if name == "it":
        return UNKNOWN  # Nothing declares it, yet it is no name from outside the project.
    if name[:1].isupper() or not (node.parent and node.parent.type == "call_expression"):
        return ("name", name)
    receiver = next(_receivers(node, read), None)
    if receiver is None:
        return ("name", name)
    return ("member", ("either", (receiver, readers.offering(name, ("name", name)))), name)


def _this(node: Node, read: Read) -> Expression:
    if label := child(node, "type_identifier"):
        return ("instance", ("name", text(label))) if text(label)[:1].isupper() else UNKNOWN
    return next(_receivers(node, read), OWN_OBJECT)


def _super(node: Node, read: Read) -> Expression:
    return _read_type(child(node, "user_type")) if parts(node) else BASE_OBJECT


def _member_name(navigation: Node) -> str:
    return text(child(child(navigation, "navigation_suffix"), "simple_identifier"))


def _call(node: Node, read: Read) -> Expression:
    callee = parts(node)[0]
    if callee.type == "navigation_expression" and _member_name(callee) in ("apply", "also"):
        return rules.inner(callee, read)
    return ("call", read(callee))


def _callable_reference(node: Node, read: Read) -> Expression:
    owner, name = child(node, "type_identifier"), text(child(node, "simple_identifier"))
    if owner is None:
        return ("name", name)
    return ("member", OWN_OBJECT if text(owner) == "this" else ("name", text(owner)), name)


def _initial_value(node: Node, read: Read) -> Expression:
    equals = child(node, "=")
    return read(equals.next_named_sibling) if equals else UNKNOWN


def _type_name(node: Node, read: Read) -> Expression:
    return readers.qualified([text(part) for part in children(node, "type_identifier")] or [""])


def _user_type(node: Node, read: Read) -> Expression:
    arguments = parts(child(node, "type_arguments"))
    return readers.generic(text(parts(node)[0]), arguments, read, ("instance", _type_name(node, read)))


def _declared(node: Node, read: Read) -> Expression:
    return read(child(node, *_TYPE_NODES))


def _result(function: Node, read: Read) -> Expression:
    """The declared result, or else the value of a body that is one expression."""
    body = child(function, "function_body")
    return _declared(function, read) if child(function, ":") or not body else _initial_value(body, _read_value)


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in children(node, "parameter", "class_parameter", "parameter_with_optional_type"):
        before = parameter.prev_named_sibling
        modifiers = before if before and before.type == "parameter_modifiers" else child(parameter, "modifiers")
        if name := child(parameter, "simple_identifier"):
            yield Parameter(name, None if "vararg" in text(modifiers) else child(parameter, *_TYPE_NODES))


def _signature(function: Node) -> str:
    """Extensions of one name may differ in nothing but the type that they extend."""
    written = []
    for parameter in children(child(function, "function_value_parameters"), "parameter"):
        before = parameter.prev_named_sibling
        is_vararg = before is not None and before.type == "parameter_modifiers" and "vararg" in text(before)
        written.append(text(parameter).partition(":")[2] + ("..." if is_vararg else ""))
    receiver = field(function, "receiver")
    return signature_text(written, before=f"{text(receiver)}." if receiver else "")


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("parenthesized_expression", "postfix_expression"), rules.inner),
    **dict.fromkeys(("delegation_specifier", "constructor_invocation", "explicit_delegation"), rules.inner),
    **dict.fromkeys(("property_declaration", "when_subject"), _initial_value),
    **dict.fromkeys(("null_literal", "jump_expression"), rules.constant(NOTHING)),
    "simple_identifier": _identifier,
    "user_type": _type_name,
    "string_literal": rules.constant(FOREIGN),
    "this_expression": _this,
    "super_expression": _super,
    "enum_entry": rules.constant(OWN_OBJECT),
    "navigation_expression": lambda node, read: ("member", rules.inner(node, read), _member_name(node)),
    "call_expression": _call,
    "callable_reference": _callable_reference,
    "elvis_expression": rules.any_part,
    "object_literal": lambda node, read: ("instance", ("written", node.end_byte)),
    "as_expression": lambda node, read: readers.last_part(node, _read_type),
    "indexing_expression": lambda node, read: ("lookup", rules.inner(node, read)),
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("variable_declaration", "nullable_type", "receiver_type", "type_projection"), _declared),
    "user_type": _user_type,
    "function_declaration": _result,
}
_read_value: Read = rules.reading(_VALUES)
_read_type: Read = rules.reading(_TYPES)

RULES = Rules(
    _VALUES,
    _TYPES,
    _links,
    rules.Packages,
    _parameters,
    open_classes=True,
    constructors=("constructor",),
    implicit_self=True,
    shadowing=True,
    overloads=True,
    signature=_signature,
)
