"""Read Go's expressions and imports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import FOREIGN, NOTHING, UNKNOWN, Expression
from myc.grammars.go.builds import built_together
from myc.grammars.go.modules import OTHERWISE_NAMED, OWN_PACKAGE, GoModules
from myc.grammars.go.types import TYPES, embedded_name, read_type, type_name
from myc.grammars.rules import Link, Parameter, Read, Reader, Rules, SpecialMethods, field, parts, text
from myc.grammars.tuples import element, tuple_of

if TYPE_CHECKING:
    from tree_sitter import Node

# The member of `type Items []Item` that holds the slice.
_UNDERLYING = "<underlying>"
# What the outline calls the value that a loop's first variable gets.
_RANGED = "ranged_"
# Only a generic function needs its arguments, and few take their type from any but the first ones.
_MOST_ARGUMENTS = 3
_COMPARISONS = ("==", "!=", "<", ">", "<=", ">=", "&&", "||")


def _links(node: Node, read: Read) -> Iterator[Link]:
    match node.type:
        case "package_clause":
            name = text(next(iter(parts(node)), None))
            yield Link("package", name)
            yield Link("import", "*", ("module", OTHERWISE_NAMED))
            yield Link("import", "*", ("module", OWN_PACKAGE + name))
        case "import_spec":
            path, alias = text(field(node, "path"))[1:-1], text(field(node, "name"))
            yield Link("import", "*" if alias == "." else alias or _usual_name(path), ("module", path))
        case "parameter_list":
            yield from _receiver_type_parameters(node)
        case "type_case" if node.parent:
            yield from _narrowed(node, node.parent)
        case "type_spec":
            underlying = read_type(field(node, "type"))
            # `type A B` has none of the methods of `B`.
            is_named = underlying[0] == "instance" and text(field(node, "type"))[:4] not in ("map[", "chan", "<-ch")
            yield Link("import", _UNDERLYING, ("member", underlying, _UNDERLYING) if is_named else underlying)


def _usual_name(path: str) -> str:
    """A package is named after its folder, less a version and a `go-`. But `api/v1` may really be `v1`."""
    folder = re.sub(r"[./]v\d+$", "", path).rpartition("/")[2]
    return "v1" if path.endswith("/v1") else re.sub(r"^go-|[-.]go$|-", "", folder)


def _receiver_type_parameters(receiver: Node) -> Iterator[Link]:
    """In `func (s *Stack[T])`, the `T` is whatever the first parameter of a `Stack` is."""
    written = field(parts(receiver)[0], "type") if parts(receiver) else None
    if written and written.type == "pointer_type":
        written = parts(written)[0]
    for position, name in enumerate(parts(field(written, "type_arguments")) if written else ()):
        generic = type_name(field(written or receiver, "type"))
        yield Link("import", text(name), ("redeclared", name.start_byte, UNKNOWN, generic, position))


def _narrowed(case: Node, switch: Node) -> Iterator[Link]:
    """In a case that lists one type, the switch's variable has that type."""
    listed = [each for each in case.children_by_field_name("type") if each.is_named]
    if (alias := field(switch, "alias")) and len(listed) == 1 and text(listed[0]) != "nil":
        yield Link("import", text(alias), read_type(listed[0]))


def _call(node: Node, read: Read) -> Expression:
    function = field(node, "function")
    callee, arguments = read(function), parts(field(node, "arguments"))
    if callee[0] == "name" and callee[1] in ("new", "make", "append", "min", "max") and arguments:
        # Since Go 1.26, `new` also takes a value.
        is_a_type = callee[1] == "make" or (
            callee[1] == "new" and arguments[0].type.endswith(("_type", "type_identifier"))
        )
        return read_type(arguments[0]) if is_a_type else read(arguments[0])
    types = parts(field(node, "type_arguments"))
    if function and function.type == "index_expression" and _is_type(function):
        types = parts(function)[1:]
    return _result(callee, arguments, types, read)


def _result(callee: Expression, arguments: list[Node], types: list[Node], read: Read) -> Expression:
    values = tuple(map(read, arguments[:_MOST_ARGUMENTS]))
    if types or any(value not in (UNKNOWN, FOREIGN) for value in values):
        return ("call", callee, values, tuple(map(read_type, types)))
    return ("call", callee)


def _conversion(node: Node, read: Read) -> Expression:
    """`f[T](x)` parses as a conversion."""
    written = field(node, "type")
    if written and written.type == "generic_type":
        return _result(read(written), parts(node)[-1:], parts(field(written, "type_arguments")), read)
    return read_type(written)


def _index(node: Node, read: Read) -> Expression:
    """What is called by index is far more often a generic function than an entry of a table."""
    operand, parent = read(field(node, "operand")), node.parent
    return operand if parent and parent.type == "call_expression" and _is_type(node) else ("lookup", operand)


def _is_type(node: Node) -> bool:
    return bool(re.match(r"\*?(\w+\.)?[A-Z]|(u?int|float)\d*$|(string|bool|byte|any)$", text(field(node, "index"))))


def _unary(node: Node, read: Read) -> Expression:
    operand = read(field(node, "operand"))
    return ("member", operand, _RANGED) if text(field(node, "operator")) == "<-" else operand


def _binary(node: Node, read: Read) -> Expression:
    """Both operands have one type, unless one is a constant without any."""
    operator, left = text(field(node, "operator")), field(node, "left")
    if operator in _COMPARISONS:
        return FOREIGN
    is_a_number = left and left.type.endswith("_literal") and operator not in ("<<", ">>")
    return read(field(node, "right") if is_a_number else left)


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node):
        annotation = parameter if parameter.type == "variadic_parameter_declaration" else field(parameter, "type")
        yield from (Parameter(name, annotation) for name in parameter.children_by_field_name("name") or [parameter])


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    if node.type == "keyed_element":
        yield from ((key, UNKNOWN) for key in parts(field(node, "key")))
    targets = parts(node) if node.type == "expression_list" else []
    for position, target in enumerate(targets):
        if text(target) == "_":
            continue
        if len(targets) > 1 and value[0] in ("call", "tuple"):
            yield target, element(value, position)
        else:
            # The second of `value, ok := table[key]` is a plain boolean.
            yield target, FOREIGN if position else value


def _ranged(node: Node, read: Read) -> Expression:
    """What a loop gives to its one or two variables."""
    collection = read(field(node, "right"))
    values: list[Expression] = [("member", collection, _RANGED), ("lookup", collection)]
    return tuple_of(values[: len(parts(field(node, "left")))])


def _initial_value(node: Node, read: Read) -> Expression:
    """Of `var a, b = f()`, the whole stands for the value of `a`, and the comma for that of `b`."""
    spec = node.parent if node.type == "," and node.parent else node
    names = [name for name in spec.children_by_field_name("name") if name.is_named]
    values = read(field(spec, "value"))
    position = sum(name.start_byte < node.start_byte for name in names)
    if len(names) > 1 and values[0] in ("call", "tuple"):
        return element(values, position)
    return FOREIGN if position else values


def _as_type(node: Node, read: Read) -> Expression:
    return read_type(field(node, "type"))


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("identifier", "type_identifier", "field_identifier", "package_identifier"), rules.name),
    **dict.fromkeys(("interpreted_string_literal", "raw_string_literal", "int_literal"), rules.constant(FOREIGN)),
    **dict.fromkeys(("composite_literal", "type_assertion_expression"), _as_type),
    **dict.fromkeys(("var_spec", ","), _initial_value),
    "range_clause": _ranged,
    "nil": rules.constant(NOTHING),
    "parenthesized_expression": rules.inner,
    "expression_list": lambda node, read: tuple_of([read(part) for part in parts(node)]),
    "selector_expression": rules.member("operand", "field"),
    "qualified_type": rules.member("package", "name"),
    "generic_type": rules.through("type"),
    "call_expression": _call,
    "type_conversion_expression": _conversion,
    "index_expression": _index,
    "slice_expression": rules.through("operand"),
    "unary_expression": _unary,
    "binary_expression": _binary,
    "func_literal": lambda node, read: ("scope", node.start_byte),
    "field_declaration": lambda node, read: ("name", embedded_name(node)),
}

RULES = Rules(
    _VALUES,
    TYPES,
    _links,
    GoModules,
    _parameters,
    _unpack,
    open_classes=True,
    special_methods=SpecialMethods(lookup=("at_",), forward=(_UNDERLYING,)),
    # Functions have types, though every literal spells its own out.
    expected=lambda node, read: UNKNOWN,
    shadowing=True,
    library_modules=("iter", "slices", "maps", "cmp", "errors", "sync/atomic"),
    built_together=built_together,
    implicit_interfaces=True,
)
