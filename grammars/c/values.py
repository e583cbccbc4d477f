"""Read the expressions of C and C++, and the arguments of calls."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.c.types import CLASS_NAMES, constant, path_of, read_type, simple_name, template_arguments
from myc.grammars.expressions import OWN_CLASS, OWN_OBJECT, UNKNOWN, Expression, built_in, referenced_name
from myc.grammars.linking import CLOSURE, LASTING, MADE_BY, NULL, ONLY_FUNCTIONS, TEMPORARY, ZERO
from myc.grammars.overloading import Argument
from myc.grammars.readers import offering
from myc.grammars.rules import Read, Reader, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# These give the type in their angle brackets.
_CASTS = {"static_cast", "dynamic_cast", "reinterpret_cast", "const_cast", "bit_cast", "qobject_cast", "down_cast"}
# These run a constructor of that type, and give such a pointer.
_FACTORIES = {"make_unique": "unique_ptr", "make_shared": "shared_ptr", "make_optional": "optional"}
_TESTS = {"==", "!=", "<", ">", "<=", ">=", "&&", "||", "and", "or", "!", "not"}
_LASTING = {"identifier", "field_expression", "subscript_expression"}
_TEMPORARY = {"number_literal", "char_literal", "new_expression", "compound_literal_expression", "lambda_expression"}
_LISTS = ("argument_list", "initializer_list")
_INTEGER = re.compile(r"[-+]?(?:0x[\da-f']+|0b[01']+|[\d']+)(\w*)")
_CHARACTERS = {"L": "wchar_t", "u": "char16_t", "U": "char32_t"}
_TRUTH = built_in("bool")


def _name(node: Node, read: Read) -> Expression:
    if (around := node.parent) and around.type == "field_initializer":
        return _initialised(node)
    name, arguments = path_of(node, "type" if node.type in ("type_identifier", "template_type") else "name")
    made = _made_by_a_factory(name, arguments)
    return path_of(made, "type")[0] if made else name


def _made_by_a_factory(name: Expression, arguments: Node | None) -> Node | None:
    made = field(parts(arguments)[0], "type") if referenced_name(name) in _FACTORIES and parts(arguments) else None
    return made if made and made.type in CLASS_NAMES else None


def _initialised(node: Node) -> Expression:
    """`name(...)` after a constructor's colon builds a base, or else a field's class."""
    target, _ = path_of(node, "name")
    name = referenced_name(target) or ""
    return ("member", offering(name, ("member", target, OWN_CLASS)), name)


def _field(node: Node, read: Read) -> Expression:
    owner, name = read(field(node, "argument")), field(node, "field")
    if name is None or name.type == "qualified_identifier":
        return read(name)  # `this->Base::f`
    return ("member", _behind("->", owner) if _operator(node) == "->" else owner, simple_name(name)[0])


def _operator(node: Node) -> str:
    """The parser may have been shown another operator than the text has."""
    operator = field(node, "operator")
    return operator.type if operator else ""


def _behind(operator: str, pointer: Expression) -> Expression:
    return pointer[1] if pointer[0] == "sequence" else ("operator", operator, (pointer,))


def _pointer(node: Node, read: Read) -> Expression:
    operand = read(field(node, "argument"))
    if _operator(node) == "&":
        return ("sequence", operand)
    # `(*callback)(x)` calls `callback`.
    is_called = (around := node.parent) and around.parent and field(around.parent, "function") == around
    return operand if is_called else _behind("*", operand)


def _subscript(node: Node, read: Read) -> Expression:
    """The parser is shown a CUDA kernel's `<<<blocks, threads>>>` as a subscript."""
    subject, indices = read(field(node, "argument")), field(node, "indices")
    if indices is None:
        return ("lookup", subject)
    return subject if text(indices).startswith("<") else ("operator", "[]", (subject, *map(read, parts(indices))))


def _binary(node: Node, read: Read) -> Expression:
    operator = _operator(node)
    if operator in _TESTS:
        return _TRUTH
    return ("operator", operator, (read(field(node, "left")), read(field(node, "right"))))


def _unary(node: Node, read: Read) -> Expression:
    operator = _operator(node)
    return _TRUTH if operator in _TESTS else ("operator", operator, (read(field(node, "argument")),))


def _conditional(node: Node, read: Read) -> Expression:
    choices = (read(field(node, "consequence")), read(field(node, "alternative")))
    typed = tuple(each for each in choices if each not in (built_in(NULL), built_in(ZERO)))
    return ("either", typed) if typed else choices[0]


def _call(node: Node, read: Read) -> Expression:
    function, arguments = field(node, "function"), field(node, "arguments")
    if function is None or arguments is None:
        return UNKNOWN
    if node.kind_id == _call_in_c():
        return ("call", read(function))
    if function.type == "primitive_type":
        return read_type(function)
    if function.type in ("template_function", "qualified_identifier"):
        name, listed = path_of(function, "name")
        last, types = referenced_name(name) or "", template_arguments(listed)
        if types and last in _CASTS:
            return types[0]
        if types and last in _FACTORIES:
            return ("operator", MADE_BY, (name, types[0], built_in(_FACTORIES[last], types[0])))
    return ("invocation", arguments.start_byte)


@cache
def _call_in_c() -> int:
    """C has no overloads, so its calls' arguments are not kept. A node tells its grammar only by the id of its kind."""
    from tree_sitter_language_pack import get_language

    return get_language("c").id_for_node_kind("call_expression", True) or -1


def _number(node: Node, read: Read) -> Expression:
    written = text(node).lower()
    integer = _INTEGER.fullmatch(written)
    if integer is None or integer[1].startswith("e"):
        return built_in("float" if written.endswith("f") else "double")
    if "l" not in integer[1] and _may_be_wider_than_int(written):
        return UNKNOWN
    if not integer[1]:
        return built_in(ZERO if written == "0" else "int")
    if set(integer[1]) - set("ul"):
        return UNKNOWN  # A function gives this suffix its meaning.
    return built_in(" ".join(["unsigned"] * ("u" in integer[1]) + (["long"] * integer[1].count("l") or ["int"])))


def _may_be_wider_than_int(literal: str) -> bool:
    digits = literal.lstrip("+-").rstrip("u").replace("'", "")
    return len(digits) > 9 and not re.fullmatch(r"0x[0-7].{7}|1.{9}", digits)


def _character(node: Node, read: Read) -> Expression:
    prefix = re.match(r"[LuU](?=R?['\"])", text(node))
    return built_in(_CHARACTERS[prefix[0]] if prefix else "char")


def _string(node: Node, read: Read) -> Expression:
    return ("sequence", constant(_character(node, read)))


def _written_type(node: Node, read: Read) -> Expression:
    return read_type(field(node, "type"))


def through(operator: str, expression: Expression, name: str) -> Expression:
    """Apply an operator to a name, in a form that a search for that name still finds."""
    return ("member", offering(name, ("operator", operator, (expression,))), name)


def implied(node: Node, read: Read) -> Iterator[tuple[Node, Expression]]:
    """The call of a function whose name the parser gives as a type, or which is read as a constructor's call."""
    whole = node
    while whole.parent and whole.parent.type in ("template_function", "qualified_identifier"):
        whole = whole.parent
    called, listed = path_of(whole, "name")
    is_in_a_type = node == whole and node.type in CLASS_NAMES
    if (is_in_a_type or _made_by_a_factory(called, listed)) and (name := referenced_name(called)):
        yield node, through(ONLY_FUNCTIONS, called, name)


def arguments(listed: Node, read: Read) -> Iterator[Argument]:
    if listed.type == "function_declarator":
        # `Lock lock(mutex);` parses as a prototype, and its arguments as types.
        for parameter in parts(field(listed, "parameters")):
            name = field(parameter, "type")
            is_a_name = name and name.type in CLASS_NAMES and not field(parameter, "declarator")
            yield Argument(path_of(name, "name")[0], mode=LASTING) if name and is_a_name else Argument(UNKNOWN)
    elif listed.type in _LISTS:
        for argument in parts(listed):
            yield Argument(read(argument), mode=_mode(argument), is_spread=argument.type == "parameter_pack_expansion")


def _mode(argument: Node) -> str:
    kind = argument.type
    if kind == "pointer_expression":
        return LASTING if _operator(argument) == "*" else TEMPORARY
    if kind in _TEMPORARY or (kind == "call_expression" and text(field(argument, "function")) == "std::move"):
        return TEMPORARY
    return LASTING if kind in _LASTING else ""


def type_arguments(listed: Node) -> tuple[Expression, ...]:
    call = listed.parent
    if call and call.type == "init_declarator":
        call = call.parent
    called = call and (field(call, "function") or field(call, "type"))
    if called and called.type == "field_expression":
        called = field(called, "field")
    if not called or called.child_count == 0:
        return ()
    name, written = path_of(called, "name")
    made = _made_by_a_factory(name, written)
    return template_arguments(path_of(made, "type")[1] if made else written)


VALUES: dict[str, Reader] = {
    "identifier": rules.name,
    **dict.fromkeys((*CLASS_NAMES, "field_identifier", "template_function", "template_method"), _name),
    **dict.fromkeys(("string_literal", "raw_string_literal", "concatenated_string"), _string),
    **dict.fromkeys(("cast_expression", "compound_literal_expression"), _written_type),
    **dict.fromkeys(("true", "false"), rules.constant(_TRUTH)),
    **dict.fromkeys(("sizeof_expression", "alignof_expression"), rules.constant(built_in("unsigned long"))),
    "number_literal": _number,
    "char_literal": _character,
    "null": rules.constant(built_in(NULL)),
    "this": rules.constant(("sequence", OWN_OBJECT)),
    "lambda_expression": rules.constant(built_in(CLOSURE)),
    "parenthesized_expression": rules.inner,
    "update_expression": rules.through("argument"),
    "assignment_expression": rules.through("left"),
    "field_expression": _field,
    "pointer_expression": _pointer,
    "subscript_expression": _subscript,
    "binary_expression": _binary,
    "unary_expression": _unary,
    "conditional_expression": _conditional,
    "call_expression": _call,
    "new_expression": lambda node, read: ("sequence", _written_type(node, read)),
}
read_value: Read = rules.reading(VALUES)
