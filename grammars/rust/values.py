"""Read Rust's expressions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression, built_in
from myc.grammars.readers import ancestors, child
from myc.grammars.rules import Read, Reader, field, parts, text
from myc.grammars.rust import tokens
from myc.grammars.rust.literals import LITERALS
from myc.grammars.rust.paths import path, segments
from myc.grammars.rust.results import constructed, result_of, unwrapped
from myc.grammars.rust.types import applied, read_type, tuple_of, type_arguments

if TYPE_CHECKING:
    from tree_sitter import Node

# In `Display::fmt(x, f)`, it is the first argument whose method runs.
_STANDARD_TRAITS = {
    *("Display", "Debug", "Clone", "Hash", "PartialEq", "PartialOrd", "Ord", "Iterator", "IntoIterator", "Deref")
}
# All branches have one type, so the first few that say something are enough.
_MOST_BRANCHES = 3
_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=", "&&", "||")
_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem", "|": "bitor", "&": "bitand", "^": "bitxor"}


def listed(node: Node | None) -> list[Node]:
    """The expressions between a pair of brackets."""
    return [part for part in parts(node) if part.type != "attribute_item"]


def trait_called(call: Node) -> str:
    """The trait in `Trait::method(object)`, if it is one of the standard library's."""
    function = field(call, "function")
    trait = "".join(segments(function)[-2:-1]) if function and function.type == "scoped_identifier" else ""
    return trait if trait in _STANDARD_TRAITS else ""


def expected(node: Node, read: Read) -> Expression:
    """The type that an expression must have where it stands."""
    parent = node.parent
    if parent is None:
        return UNKNOWN
    match parent.type:
        case "arguments" if parent.parent:
            if text(field(parent.parent, "function")) in ("Box::new", "Rc::new", "Arc::new"):
                return expected(parent.parent, read)
            return ("argument", ("invocation", parent.start_byte), listed(parent).index(node))
        case "let_declaration" | "const_item" | "static_item":
            return read_type(field(parent, "type"))
        case "assignment_expression":
            return read(field(parent, "left"))
        case "field_initializer" | "base_field_initializer":
            whole = read(next(ancestors(parent, ("struct_expression",)), None))
            return ("member", whole, f".{text(name)}") if (name := field(parent, "field")) else whole
        case "reference_expression" | "parenthesized_expression":
            return expected(parent, read)
        case "block" if parent.parent:
            is_body = parent.parent.type == "function_item"
            return read_type(field(parent.parent, "return_type")) if is_body else expected(parent, read)
    return UNKNOWN


def declared_type(let: Node, read: Read) -> Expression:
    """A type with a `_` in it says less than the value does, when that is collected."""
    written = field(let, "type")
    return UNKNOWN if written and _has_a_hole(written) and _is_collected(field(let, "value")) else read(written)


def _path(node: Node, read: Read) -> Expression:
    names, call = segments(node), node.parent
    if call and call.type == "call_expression" and len(names) > 1:
        if names[-2] in _STANDARD_TRAITS and trait_called(call):
            return ("member", read(next(iter(listed(field(call, "arguments"))), None)), names[-1])
        if names[-2] == "Default" and call.parent and call.parent.type != "arguments":
            return ("member", expected(call, read), names[-1])
    owner = field(node, "path")
    if owner and owner.type == "generic_type" and (generic := read_type(owner))[0] == "instance":
        return ("member", generic[1], names[-1])
    return path(names, node)


def _field(node: Node, read: Read) -> Expression:
    """A field is named `.x`, since its type may have a method `x` too."""
    owner, name = read(field(node, "value")), text(field(node, "field"))
    parent = node.parent
    is_called = parent is not None and parent.type in ("call_expression", "generic_function")
    return ("member", owner, name if is_called and not name.isdecimal() else f".{name}")


def _call(node: Node, read: Read) -> Expression:
    function, arguments = field(node, "function"), field(node, "arguments")
    if function is None or arguments is None:
        return UNKNOWN
    name = called_name(function)
    if name == "collect" and (target := _collected_type(node, function)):
        callee = read(function)
        return _filled(target, ("item", callee[1])) if callee[0] == "member" else UNKNOWN
    if name in ("get", "get_mut") and child(arguments, "range_expression"):
        return built_in("Option", read(field(function, "value")))
    if name == "default" and text(function).endswith("Default::default"):
        callee = read(function)
        return callee[1] if callee[0] == "member" else UNKNOWN
    return result_of(name, arguments.start_byte, lambda: read(function), lambda: map(read, listed(arguments)))


def called_name(function: Node) -> str:
    function = field(function, "function") or function if function.type == "generic_function" else function
    return text(field(function, "field") or field(function, "name") or function)


def _is_collected(value: Node | None) -> bool:
    function = field(value, "function") if value and value.type == "call_expression" else None
    return function is not None and called_name(function) == "collect"


def _has_a_hole(written: Node) -> bool:
    return bool(re.search(r"\b_\b", text(written)))


def _collected_type(call: Node, function: Node) -> Node | None:
    is_bound = call.parent and call.parent.type == "let_declaration"
    return next(iter(type_arguments(function)), field(call.parent, "type") if is_bound and call.parent else None)


def _filled(target: Node, item: Expression) -> Expression:
    """The collection that is made of such items, where its type leaves them out, as `Vec<_>` does."""
    arguments = type_arguments(target)
    if not arguments or not _has_a_hole(target):
        return read_type(target)
    name = "".join(segments(target)[-1:])
    if name in ("Result", "Option"):
        return applied(target, [_filled(arguments[0], unwrapped(item))])
    held: list[Expression] = [("member", item, ".0"), ("member", item, ".1")] if name.endswith("Map") else [item]
    pairs = zip(arguments, held, strict=False)
    return applied(target, [value if text(each) == "_" else read_type(each) for each, value in pairs])


def _index(node: Node, read: Read) -> Expression:
    collection, key = parts(node)[0], parts(node)[-1]
    if key.type == "range_expression":
        return read(collection)
    return ("invocation", next((each for each in node.children if each.type == "["), node).start_byte)


def _binary(node: Node, read: Read) -> Expression:
    operator = text(field(node, "operator"))
    if operator in _COMPARISONS:
        return built_in("bool")
    return ("call", ("member", read(field(node, "left")), _OPERATORS[operator])) if operator in _OPERATORS else UNKNOWN


def _block(node: Node, read: Read) -> Expression:
    last = next(reversed(parts(node)), None)
    if last and last.type == "expression_statement":
        last = None if last.children[-1].type == ";" else last.children[0]
    return _at_the_end_of(node, read(last))


def _at_the_end_of(scope: Node, value: Expression) -> Expression:
    """An invocation knows its own scope."""
    return value if value[0] in ("unknown", "invocation", "inside") else ("inside", scope.end_byte, value)


def _first_known(branches: Iterable[Expression]) -> Expression:
    known = []
    for branch in branches:
        known += [branch] if branch is not UNKNOWN and branch[-1] != ("name", "None") else []
        if len(known) == _MOST_BRANCHES:
            break
    value = known.pop() if known else UNKNOWN
    for branch in reversed(known):
        value = ("typed", branch, value)
    return value


def _arms(node: Node, read: Read) -> Iterator[Expression]:
    for arm in parts(field(node, "body")):
        yield _at_the_end_of(arm, read(field(arm, "value")))


def _array(node: Node, read: Read) -> Expression:
    return built_in("slice", read(next(iter(listed(node)), None)))


VALUES: dict[str, Reader] = {
    **LITERALS,
    **dict.fromkeys(("identifier", "type_identifier", "shorthand_field_identifier", "self"), rules.name),
    **dict.fromkeys(("scoped_identifier", "scoped_type_identifier", "generic_type_with_turbofish"), _path),
    **dict.fromkeys(("parenthesized_expression", "await_expression", "unary_expression"), rules.inner),
    **dict.fromkeys(("else_clause", "unsafe_block", "async_block", "const_block"), rules.inner),
    "field_identifier": lambda node, read: ("name", f".{text(node)}"),
    "field_expression": _field,
    "call_expression": _call,
    "generic_function": rules.through("function"),
    "reference_expression": rules.through("value"),
    "try_expression": lambda node, read: unwrapped(rules.inner(node, read)),
    "struct_expression": lambda node, read: constructed(read(field(node, "name"))),
    "tuple_expression": lambda node, read: tuple_of(map(read, listed(node))),
    "array_expression": _array,
    "range_expression": lambda node, read: built_in("Iterator", rules.inner(node, read)),
    "index_expression": _index,
    "binary_expression": _binary,
    "type_cast_expression": lambda node, read: read_type(field(node, "type")),
    "closure_expression": lambda node, read: ("scope", node.start_byte),
    "block": _block,
    "if_expression": lambda node, read: _first_known(
        read(field(node, each)) for each in ("consequence", "alternative")
    ),
    "match_expression": lambda node, read: _first_known(_arms(node, read)),
    "macro_invocation": tokens.macro_result,
    "enum_variant_list": rules.constant(OWN_OBJECT),
    "[": lambda node, read: ("member", rules.inner(node.parent or node, read), "index"),
    "!": tokens.macro,
    "(": tokens.callee,
}
