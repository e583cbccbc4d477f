"""Read the names that C and C++ declare: parameters, variables, fields, and the parameters of templates."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.c.declarators import declared, inner_declarator, is_in_a_body, parameters_of
from myc.grammars.c.types import CLASS_NAMES, constant, is_constant, wrapped
from myc.grammars.c.values import read_value
from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.linking import COPY, LASTING, TEMPORARY
from myc.grammars.rules import Parameter, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_VARIADIC = ("...", "variadic_parameter", "variadic_parameter_declaration")
_WITH_A_SCOPE = ("function_definition", "alias_declaration")


def parameters(node: Node) -> Iterator[Parameter]:
    listed = node if node.type == "parameter_list" else parameters_of(node)
    for parameter in listed.children if listed else ():
        kind = parameter.type
        if kind == "identifier":
            yield Parameter(parameter)  # In an old-style definition, a parameter is a bare name.
        elif (kind.endswith("_declaration") and parameter.text != b"void") or kind in _VARIADIC:
            declarator = field(parameter, "declarator")
            name = declared(declarator).name if declarator else None
            yield Parameter(
                name if name and name.type == "identifier" else parameter,
                parameter,
                is_optional=kind == "optional_parameter_declaration",
                is_variadic=kind in _VARIADIC,
                mode=_reference(declarator),
            )


def _reference(declarator: Node | None) -> str:
    while declarator and declarator.type.endswith("_declarator"):
        if declarator.type.endswith("reference_declarator"):
            return TEMPORARY if declarator.children[0].type == "&&" else LASTING
        declarator = inner_declarator(declarator)
    return ""


def unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    """`value` is the type that stands before the declarator, or else the item of a loop."""
    if value[0] == "generic":
        yield from _template_parameter(node, value)
        return
    name, listed, _ = declared(node)
    declaration = node.parent if node.type.endswith("_declarator") else None
    if declaration is None or name.type not in ("identifier", "field_identifier", "structured_binding_declarator"):
        return
    kind = field(declaration, "type")
    if kind and kind.type == "placeholder_type_specifier" and not listed:
        value = _deduced(declaration, node, value)
    elif listed and not _is_construction(declaration, kind):
        return
    else:
        value = wrapped(node, value)
    if name.type != "structured_binding_declarator":
        yield name, value
    elif len(names := parts(name)) == 2:
        yield from zip(names, (("member", value, "first"), ("member", value, "second")), strict=True)
    else:
        yield from ((each, UNKNOWN) for each in names)


def _deduced(declaration: Node, declarator: Node, item: Expression) -> Expression:
    initial = field(declarator, "value") or field(declaration, "value")
    if initial and initial.type in ("argument_list", "initializer_list"):
        initial = next(iter(parts(initial)), None)
    value = read_value(initial) if initial else item
    if is_constant(declaration):
        is_pointer = declared(declarator).indirections > 0
        return ("sequence", constant(("operator", "*", (value,)))) if is_pointer else constant(value)
    return value if _reference(declarator) else ("operator", COPY, (value,))


def _is_construction(declaration: Node, kind: Node | None) -> bool:
    """In a body, `Lock lock(mutex);` parses as a prototype. `int f(int);` is one."""
    return bool(kind and kind.type in CLASS_NAMES and is_in_a_body(declaration))


def _template_parameter(parameter: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    template = parameter.parent.parent if parameter.parent else None
    if template is None or not _has_own_parameters(template):
        return
    declarator = field(parameter, "declarator")
    names = (part for part in parts(parameter) if part.type == "type_identifier")
    if name := declared(declarator).name if declarator else field(parameter, "name") or next(names, None):
        yield name, value


def _has_own_parameters(template: Node) -> bool:
    """A declaration has no scope for them. A method outside its class only repeats those of the class."""
    subject = parts(template)[-1]
    if subject.type == "friend_declaration" or not (subject.type in _WITH_A_SCOPE or field(subject, "body")):
        return template.type == "lambda_expression"
    declarator = field(subject, "declarator")
    name = declared(declarator).name if declarator else field(subject, "name")
    is_of_a_template = name and name.type == "qualified_identifier" and ">::" in "".join(text(name).split())
    return not is_of_a_template or bool(template.parent and template.parent.type == "template_declaration")
