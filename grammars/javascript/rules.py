"""Read the expressions and parameters of JavaScript and TypeScript."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import (
    BASE_OBJECT,
    FOREIGN,
    NOTHING,
    OWN_CLASS,
    OWN_MODULE,
    OWN_OBJECT,
    UNKNOWN,
    Expression,
    is_import,
    referenced_name,
)
from myc.grammars.javascript import annotations as types
from myc.grammars.javascript import contexts, wrappers
from myc.grammars.javascript.annotations import read_type
from myc.grammars.javascript.implied import implied
from myc.grammars.javascript.jsdoc import documented
from myc.grammars.javascript.links import links, required_module
from myc.grammars.javascript.modules import JavaScriptModules
from myc.grammars.javascript.syntax import arguments_of
from myc.grammars.readers import last_part
from myc.grammars.rules import (
    CallbackArgument,
    Parameter,
    Read,
    Reader,
    Role,
    Rules,
    SpecialMethods,
    field,
    parts,
    text,
)
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node

_LITERALS = ("string", "template_string", "number", "regex", "true", "false", "unary_expression")
# Arguments are kept only to tell a generic function's types, which the first few decide.
_MOST_ARGUMENTS = 3
_LITERAL_ARGUMENTS = ("object", "array", "template_string")
_LONGEST_LIST = 6

# What well-known functions make of their first argument.
_KNOWN_RESULTS: dict[str, Callable[[Expression], Expression]] = {
    **dict.fromkeys(("Object.freeze", "Object.seal", "Object.create", "Promise.resolve"), lambda first: first),
    **dict.fromkeys(("memo", "React.memo", "useCallback", "React.useCallback"), lambda first: first),
    **dict.fromkeys(("useMemo", "React.useMemo"), lambda first: ("call", first)),
    "Object.values": lambda first: ("sequence", ("lookup", first)),
    "Object.entries": lambda first: ("sequence", ("tuple", (FOREIGN, ("lookup", first)))),
    "Array.from": lambda first: ("sequence", ("item", first)),
}
_GLOBALS = (
    *("Array", "Boolean", "Date", "Error", "JSON", "Map", "Math", "Number", "Object", "Promise", "Reflect", "RegExp"),
    *("Set", "String", "Symbol", "WeakMap", "WeakSet", "console", "document", "process"),
)
_PARAMETER_MARKS = {"rest_pattern": "...", "this": "this:"}
_VISIT_ITEMS = (
    "forEach",
    "map",
    "flatMap",
    "filter",
    "find",
    "findIndex",
    "findLast",
    "findLastIndex",
    "some",
    "every",
)
_CALLBACKS: dict[str, tuple[CallbackArgument, ...]] = {
    **dict.fromkeys(_VISIT_ITEMS, ("item", "foreign")),
    **dict.fromkeys(("sort", "toSorted"), ("item", "item")),
    **dict.fromkeys(("reduce", "reduceRight"), ("unknown", "item")),
    # A promise is not told apart from what it holds.
    "then": ("receiver",),
}
# What is destructured from these may be a method. A parameter's members are left out: most are data.
_OBJECTS_WITH_METHODS = ("call", "name", "member", "perhaps", "picked", "library")
_OWN_MODULE: Expression = ("module", OWN_MODULE)


def _call(node: Node, read: Read) -> Expression:
    if module := required_module(node):
        return module
    callee, written = read(field(node, "function")), arguments_of(node)
    return wrappers.result(node, callee, written, _plain_result(node, callee, written, read), read)


def _plain_result(node: Node, callee: Expression, written: list[Node], read: Read) -> Expression:
    name = f"{referenced_name(callee[1])}.{callee[2]}" if callee[0] == "member" else referenced_name(callee) or ""
    if name == "Object.assign" and written:
        return ("library", callee, ("both", tuple(map(read, written))), UNKNOWN)
    if name == "Promise.all" and written and written[0].type == "array" and len(parts(written[0])) <= _LONGEST_LIST:
        return ("library", callee, ("tuple", tuple(map(read, parts(written[0])))), UNKNOWN)
    if name in _KNOWN_RESULTS and (len(written) == 1 or (written and name != "Array.from")):
        return ("library", callee, _KNOWN_RESULTS[name](read(written[0])), ("call", callee))
    arguments = [UNKNOWN if part.type in _LITERAL_ARGUMENTS else read(part) for part in written[:_MOST_ARGUMENTS]]
    while arguments and arguments[-1] in (UNKNOWN, FOREIGN):
        arguments.pop()
    type_arguments = _type_arguments(node)
    return (
        ("call", callee, tuple(arguments), tuple(type_arguments)) if arguments or type_arguments else ("call", callee)
    )


def _type_arguments(node: Node) -> list[Expression]:
    return list(map(read_type, parts(field(node, "type_arguments"))))


def _new(node: Node, read: Read) -> Expression:
    return types.generic_type(read(field(node, "constructor")), _type_arguments(node))


def _base(node: Node, read: Read) -> Expression:
    base, arguments = read(field(node, "value")), _type_arguments(node)
    return ("applied", base, tuple(arguments)) if arguments else base


def _member(node: Node, read: Read) -> Expression:
    owner, name = read(field(node, "object")), text(field(node, "property"))
    if name == "prototype":
        return ("instance", owner)
    return ("member", owner, OWN_CLASS if name == "constructor" else name)


def _subscript(node: Node, read: Read) -> Expression:
    owner, index = read(field(node, "object")), field(node, "index")
    if index and index.type == "string":
        return ("member", owner, text(index)[1:-1])
    return (
        ("element", owner, int(text(index)))
        if index and index.type == "number" and text(index).isdigit()
        else ("lookup", owner)
    )


def _array(node: Node, read: Read) -> Expression:
    """Only new objects and spread collections say what a list holds."""
    items = parts(node) if node.named_child_count <= _LONGEST_LIST else []
    if not items or any(item.type not in ("new_expression", "spread_element") for item in items):
        return FOREIGN
    return ("sequence", ("either", tuple(dict.fromkeys(map(read, items)))))


def _non_null(node: Node, read: Read) -> Expression:
    """The grammar takes `a - b!.c` for `(a - b)!.c`."""
    operand = next(iter(parts(node)), None)
    while operand and operand.type in ("binary_expression", "unary_expression"):
        operand = parts(operand)[-1]
    return read(operand)


def _binary(node: Node, read: Read) -> Expression:
    operator = text(field(node, "operator"))
    if operator in ("||", "??"):
        return rules.any_part(node, read)
    return read(field(node, "right")) if operator == "&&" else FOREIGN


def _ternary(node: Node, read: Read) -> Expression:
    return ("either", (read(field(node, "consequence")), read(field(node, "alternative"))))


def _record(node: Node, read: Read) -> Expression:
    entries = []
    for entry in parts(node):
        if entry.type == "spread_element":
            entries.append(("*", rules.inner(entry, read)))
        elif (value := read(field(entry, "value") or entry)) is not FOREIGN:
            entries.append((text(field(entry, "key") or field(entry, "name") or entry).strip("'\""), value))
    return ("record", tuple(entries))


def _role(header: str, name: str) -> Role:
    words = header.split()
    if words[-1:] in (["get"], ["set"]):
        return "getter"
    return "class" if "static" in words else "plain"


def _cast(node: Node, read: Read) -> Expression:
    pieces = parts(node)
    if len(pieces) < 2:  # `as const`
        return rules.inner(node, read)
    return read_type(pieces[0] if node.type == "type_assertion" else pieces[1])


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node) if node.type == "formal_parameters" else (node,):
        if pattern := field(parameter, "pattern"):
            is_field = any(child.type in ("accessibility_modifier", "readonly") for child in parameter.children)
            yield Parameter(pattern, field(parameter, "type"), is_field, is_own_object=pattern.type == "this")
        else:
            yield Parameter(parameter, is_own_object=parameter.type == "this")


def _signature(function: Node) -> str:
    """`_` stands for a parameter without a type. A static method may have the name of an instance's."""
    listed = field(function, "parameters")
    written = ["_"] if listed is None and field(function, "parameter") else []
    for parameter in parts(listed):
        pattern = field(parameter, "pattern") or parameter
        declared = text(field(parameter, "type"))[1:] or "_"
        optional = "?" if parameter.type == "optional_parameter" else ""
        written.append(_PARAMETER_MARKS.get(pattern.type, "") + declared + optional)
    is_static = any(child.type == "static" for child in function.children)
    return signature_text(written, before="static" if is_static else "")


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    if node.type in ("assignment_pattern", "rest_pattern"):
        yield from ((part, value) for part in parts(node)[:1])
    elif node.type == "array_pattern":
        index = 0
        for part in node.children:
            index += part.type == ","
            if part.is_named and not part.is_extra:
                yield part, FOREIGN if part.type == "rest_pattern" else ("element", value, index)
    elif node.type == "object_pattern":
        for part in parts(node):
            key = field(part, "key") or field(part, "left") or part
            taken = UNKNOWN if part.type == "rest_pattern" else ("member", value, text(key))
            if taken is not UNKNOWN and value[0] in _OBJECTS_WITH_METHODS and not is_import(value):
                taken = ("picked", taken)
            yield field(part, "value") or key, taken


_NAMES = ("identifier", "property_identifier", "private_property_identifier", "type_identifier")
_FUNCTIONS = ("arrow_function", "function_expression", "generator_function", "method_definition", "class")
_SHORTHANDS = ("shorthand_property_identifier", "shorthand_property_identifier_pattern")
_VALUES: dict[str, Reader] = {
    **dict.fromkeys(_LITERALS, rules.constant(FOREIGN)),
    **dict.fromkeys(("null", "undefined"), rules.constant(NOTHING)),
    **dict.fromkeys(_NAMES + _SHORTHANDS, rules.name),
    **dict.fromkeys(("parenthesized_expression", "await_expression", "satisfies_expression"), rules.inner),
    **dict.fromkeys(("as_expression", "type_assertion"), _cast),
    **dict.fromkeys(_FUNCTIONS, types.function),
    **{kind: rules.constant(("name", name)) for kind, name in types.SPECIAL_MEMBERS.items()},
    "object": _record,
    "sequence_expression": last_part,
    "instantiation_expression": rules.inner,
    "this": rules.constant(OWN_OBJECT),
    "super": rules.constant(BASE_OBJECT),
    "member_expression": _member,
    "subscript_expression": _subscript,
    "call_expression": _call,
    "new_expression": _new,
    "extends_clause": _base,
    "array": _array,
    "spread_element": lambda node, read: ("item", rules.inner(node, read)),
    "non_null_expression": _non_null,
    "assignment_expression": rules.through("right"),
    "binary_expression": _binary,
    "ternary_expression": _ternary,
}

RULES = Rules(
    values=_VALUES,
    types=types.TYPES,
    links=links,
    modules=JavaScriptModules,
    parameters=_parameters,
    unpack=_unpack,
    role=_role,
    signature=_signature,
    shared_globals=True,
    constructors=("constructor",),
    special_methods=SpecialMethods(call=(types.CALL_SIGNATURE,), lookup=(types.INDEX_SIGNATURE,)),
    explicit_exports=True,
    built_ins={
        **dict.fromkeys(_GLOBALS, NOTHING),
        "exports": _OWN_MODULE,
        "module": ("record", (("exports", _OWN_MODULE),)),
    },
    give_an_item=("get", "pop", "shift", "find", "findLast", "at"),
    give_items=("values", "slice", "splice", "filter", "concat", "reverse", "sort", "toReversed", "toSorted"),
    built_in_callbacks=_CALLBACKS,
    loops_over_entries=True,
    own_class_may_differ=True,
    documented=documented,
    implied=implied,
    guards=contexts.guards,
    expected=contexts.expected,
    implicit_interfaces=True,
    merged_declarations=True,
)
