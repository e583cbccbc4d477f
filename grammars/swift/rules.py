"""Read Swift's expressions and types. An `import` binds nothing: every file sees every other's definitions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import BASE_OBJECT, CLASS_OF_OWN_OBJECT, FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Parameter, Read, Reader, Role, Rules, field, parts, text
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node

_OPERATIONS = (
    *("additive_expression", "multiplicative_expression", "comparison_expression", "equality_expression"),
    *("conjunction_expression", "disjunction_expression", "nil_coalescing_expression", "range_expression"),
    *("infix_expression", "bitwise_operation", "ternary_expression"),
)


def _identifier(node: Node, read: Read) -> Expression:
    name = text(node)
    # Nothing declares these, yet they are no names from outside the project.
    if name.startswith("$") or name in ("newValue", "oldValue"):
        return UNKNOWN
    return CLASS_OF_OWN_OBJECT if name == "Self" else ("name", name)


def _navigation(node: Node, read: Read) -> Expression:
    owner, suffix = rules.inner(node, read), field(node, "suffix")
    name = text(field(suffix, "suffix")) if suffix else ""
    if name == "init" and owner is not BASE_OBJECT:
        if owner is OWN_OBJECT:
            return CLASS_OF_OWN_OBJECT
        return owner if owner[0] == "name" and owner[1][:1].isupper() else UNKNOWN
    return owner if name == "self" else ("member", owner, name)


def _operation(node: Node, read: Read) -> Expression:
    """The grammar reads `a + b.f()` as `(a + b).f()`, and `!f()` as `(!f)()`. The last operand is what is meant."""
    around = node.parent
    while around and around.type in _OPERATIONS:
        around = around.parent
    is_misread = around is not None and around.type in ("call_expression", "navigation_expression")
    return readers.last_part(node, read) if is_misread else UNKNOWN


def _prefix(node: Node, read: Read) -> Expression:
    """In `.make()`, the type that the context expects is left out."""
    if not child(node, "."):
        return _operation(node, read)
    name = text(field(node, "target"))
    return UNKNOWN if name == "init" else ("member", UNKNOWN, name)


def _call(node: Node, read: Read) -> Expression:
    is_subscript = child(child(child(node, "call_suffix"), "value_arguments"), "[")
    operand = rules.inner(node, read)
    return ("lookup", operand) if is_subscript else ("call", operand)


def _type_name(node: Node, read: Read) -> Expression:
    written = ".".join(text(part) for part in children(node, "type_identifier"))
    return CLASS_OF_OWN_OBJECT if written == "Self" else rules.dotted(written) if "." in written else ("type", written)


def _user_type(node: Node, read: Read) -> Expression:
    if text(node) == "Self":
        return OWN_OBJECT
    arguments = parts(child(node, "type_arguments"))
    return readers.generic(text(parts(node)[0]), arguments, read, ("instance", _type_name(node, read)))


def _declared(name: Node, read: Read) -> Expression:
    """What follows a name in `let a: A = b` or `if let a`: its type, or else its value."""
    after = name.next_sibling
    if after and after.type == "type_annotation":
        return read(after)
    if after and after.type == "=":
        return _read_value(after.next_named_sibling)
    return UNKNOWN


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    """In `case .some(let a)`, only what is under a `let` is bound."""
    if node.type != "pattern":
        return
    patterns = [node, *ancestors(node, ("pattern",))]
    is_case = patterns[-1].parent is not None and patterns[-1].parent.type in ("switch_pattern", "catch_block")
    binds = not is_case or any(child(pattern, "value_binding_pattern") for pattern in patterns)
    if binds and not child(node, "."):
        yield from ((name, value) for name in children(node, "simple_identifier"))
    yield from ((part, UNKNOWN) for part in children(node, "pattern"))


def _parameters(node: Node) -> Iterator[Parameter]:
    if names := children(node, "simple_identifier"):
        yield Parameter(names[-1], None if child(node, "...") else parts(node)[-1])


def _signature(function: Node) -> str:
    """Overloads may differ in their labels, in their result, and in being `static` or `async`."""
    written = []
    for parameter in children(function, "parameter"):
        label = text(child(parameter, "simple_identifier"))
        written.append(f"{label}:{text(parameter).partition(':')[2]}")
    is_static = any(text(modifier) in ("static", "class") for modifier in parts(child(function, "modifiers")))
    after = "async" if child(function, "async") else ""
    if arrow := child(function, "->"):
        after += f"->{text(arrow.next_named_sibling)}"
    return signature_text(written, "static" if is_static else "", after)


def _role(header: str, name: str) -> Role:
    if re.search(r"\bvar\s+$", header):
        return "getter"
    # As with C's `static`, other files do not see it.
    return "static" if re.search(r"\b(?:file)?private\s", header) else "plain"


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("try_expression", "await_expression"), readers.last_part),
    **dict.fromkeys(("line_string_literal", "array_literal", "dictionary_literal"), rules.constant(FOREIGN)),
    **dict.fromkeys(("self_expression", "enum_entry"), rules.constant(OWN_OBJECT)),
    **dict.fromkeys(_OPERATIONS, _operation),
    "simple_identifier": _identifier,
    "user_type": _type_name,
    "nil": rules.constant(NOTHING),
    "super_expression": rules.constant(BASE_OBJECT),
    "navigation_expression": _navigation,
    "prefix_expression": _prefix,
    "postfix_expression": rules.inner,
    "tuple_expression": lambda node, read: rules.inner(node, read) if len(parts(node)) == 1 else UNKNOWN,
    "call_expression": _call,
    "constructor_expression": lambda node, read: rules.inner(node, _read_type),
    "as_expression": lambda node, read: readers.last_part(node, _read_type),
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("type_annotation", "lambda_parameter", "opaque_type", "existential_type"), readers.last_part),
    **dict.fromkeys(("pattern", "simple_identifier"), _declared),
    "user_type": _user_type,
    "optional_type": rules.inner,
    "array_type": lambda node, read: ("sequence", rules.inner(node, read)),
    "dictionary_type": lambda node, read: ("mapping", readers.last_part(node, read)),
}
_read_value: Read = rules.reading(_VALUES)
_read_type: Read = rules.reading(_TYPES)

RULES = Rules(
    _VALUES,
    _TYPES,
    lambda node, read: (),
    rules.Packages,
    _parameters,
    _unpack,
    role=_role,
    signature=_signature,
    one_namespace=True,
    open_classes=True,
    constructors=("init",),
    implicit_self=True,
    shadowing=True,
    overloads=True,
)
