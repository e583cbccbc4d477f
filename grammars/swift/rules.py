"""Read Swift's expressions. An `import` binds nothing: every file sees every other's definitions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import (
    BASE_OBJECT,
    CLASS_OF_OWN_OBJECT,
    NOTHING,
    OWN_OBJECT,
    OWN_OBJECT_NAME,
    UNKNOWN,
    Expression,
    built_in,
    extending,
    last_name,
)
from myc.grammars.overloading import Overloading
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Link, Read, Reader, Rules, SpecialMethods, field, parts, text
from myc.grammars.swift import functions
from myc.grammars.swift.functions import OPERATIONS
from myc.grammars.swift.types import CONVERSIONS, TYPES, read_type, type_name

if TYPE_CHECKING:
    from tree_sitter import Node

# In `if case .a = b`, the whole pattern has no node of its own.
CONDITIONAL = ("if_statement", "guard_statement", "while_statement")
_MATCHING = ("switch_pattern", "catch_block", *CONDITIONAL)


def _links(extended: Node, read: Read) -> Iterator[Link]:
    yield Link("package", extending(last_name(type_name(extended))))


def _identifier(node: Node, read: Read) -> Expression:
    name = text(node)
    # Nothing declares these, yet they are no names from outside the project.
    if (name.startswith("$") and not name[1:].isdigit()) or name in ("newValue", "oldValue"):
        return UNKNOWN
    if name == "Self":
        return CLASS_OF_OWN_OBJECT
    # A closure takes no labels, so a call with one steps over the variables of its name.
    listed = child(node.next_sibling, "value_arguments") if name[:1].islower() else None
    return ("function" if any(field(each, "name") for each in parts(listed)) else "name", name)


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
    while around and around.type in OPERATIONS:
        around = around.parent
    is_misread = around is not None and around.type in ("call_expression", "navigation_expression")
    return readers.last_part(node, read) if is_misread else UNKNOWN


def _prefix(node: Node, read: Read) -> Expression:
    """In `.make()`, the type that the context expects is left out."""
    if child(node, "&"):
        return readers.last_part(node, read)
    if not child(node, "."):
        return _operation(node, read)
    return ("member", functions.expected(node, read), text(field(node, "target")))


def _call(node: Node, read: Read) -> Expression:
    if child(child(child(node, "call_suffix"), "value_arguments"), "["):
        return ("lookup", rules.inner(node, read))
    callee = parts(node)[0]
    if callee.type in ("array_literal", "dictionary_literal"):
        return _empty_collection(callee, read)
    suffix = functions.suffix_of(node)
    return ("invocation", suffix.start_byte) if suffix else UNKNOWN


def _empty_collection(written: Node, read: Read) -> Expression:
    """`[A]()`, whose type the grammar takes for a literal."""
    held: list[Expression] = [("instance", read(each)) for each in parts(written)]
    return built_in("Array" if written.type == "array_literal" else "Dictionary", *held)


def _closing_brace(node: Node, read: Read) -> Expression:
    """What a closure gives is read at its end.

    It is wrapped in `either`, so that a bare name is not listed as passed as a value.
    """
    statements = parts(child(node.parent, "statements"))
    returns = [field(each, "result") for each in statements if each.type == "control_transfer_statement"]
    return ("either", (read(returns[-1] if returns else statements[0] if len(statements) == 1 else None),))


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
    is_case = patterns[-1].parent is not None and patterns[-1].parent.type in _MATCHING
    binds = not is_case or any(child(each, "value_binding_pattern") for each in patterns) or _follows_let(patterns[-1])
    if binds and not child(node, "."):
        yield from ((name, value) for name in children(node, "simple_identifier"))
    if dot := child(node, "."):
        value = ("member", value, _payload_name(dot.next_named_sibling))
    for position, part in enumerate(children(node, "pattern")):
        yield part, ("element", value, position) if child(node, "(") else UNKNOWN


def _follows_let(pattern: Node) -> bool:
    """In `if case let .a(b) = c`, the `let` lies outside the pattern."""
    before = pattern.prev_sibling
    while before and before.type not in ("case", "value_binding_pattern"):
        before = before.prev_sibling
    return before is not None and before.type != "case"


def _payload_name(case: Node | None) -> str:
    """The member under which an enum keeps what a case holds. No real name can clash with it."""
    return f"{text(case)}(...)"


def _payload(listed: Node, read: Read) -> Expression:
    return ("tuple", tuple(read(each) for each in parts(listed) if each.type.endswith("_type")))


def _subject(pattern: Node, read: Read) -> Expression:
    switch = next(ancestors(pattern, ("switch_statement",)), None)
    return read(field(switch, "expr")) if switch else UNKNOWN


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("try_expression", "await_expression"), readers.last_part),
    **dict.fromkeys(("line_string_literal", "multi_line_string_literal"), rules.constant(built_in("String"))),
    **dict.fromkeys(("call_expression", "constructor_expression"), _call),
    **dict.fromkeys(("self_expression", "enum_entry"), rules.constant(OWN_OBJECT)),
    **dict.fromkeys(OPERATIONS, _operation),
    "simple_identifier": _identifier,
    "type_identifier": rules.name,
    "lambda_parameter": rules.inner,
    "user_type": lambda node, read: type_name(node),
    "integer_literal": rules.constant(built_in("Int")),
    "real_literal": rules.constant(built_in("Double")),
    "boolean_literal": rules.constant(built_in("Bool")),
    "array_literal": lambda node, read: built_in("Array", rules.inner(node, read)),
    "dictionary_literal": rules.constant(built_in("Dictionary")),
    "lambda_literal": lambda node, read: ("scope", node.start_byte),
    "enum_type_parameters": lambda node, read: ("name", _payload_name(node.prev_named_sibling)),
    "switch_pattern": _subject,
    "extension": rules.constant(("name", OWN_OBJECT_NAME)),
    "}": _closing_brace,
    "nil": rules.constant(NOTHING),
    "super_expression": rules.constant(BASE_OBJECT),
    "navigation_expression": _navigation,
    "prefix_expression": _prefix,
    "postfix_expression": rules.inner,
    "tuple_expression": lambda node, read: rules.inner(node, read) if len(parts(node)) == 1 else UNKNOWN,
    "as_expression": lambda node, read: readers.last_part(node, read_type),
}
_TYPES = {**TYPES, **dict.fromkeys(("pattern", "simple_identifier"), _declared), "enum_type_parameters": _payload}
_read_value: Read = rules.reading(_VALUES)

RULES = Rules(
    _VALUES,
    _TYPES,
    _links,
    rules.Packages,
    functions.parameters,
    _unpack,
    role=functions.role,
    signature=functions.signature,
    one_namespace=True,
    open_classes=True,
    constructors=("init",),
    implicit_self=True,
    shadowing=True,
    overloads=True,
    overloading=Overloading(
        functions.arguments,
        functions.type_arguments,
        conversions=CONVERSIONS,
        any_type=("Any", "AnyObject"),
        labels_required=True,
        inherits_constructors=True,
    ),
    expected=functions.expected,
    library_modules=("Swift", "Foundation"),
    special_methods=SpecialMethods(
        call=("callAsFunction",), lookup=("subscript",), iterate=("makeIterator",), advance=("next",)
    ),
)
