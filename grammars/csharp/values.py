"""Read C#'s expressions and types, each of which may hold the other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.csharp.built_ins import CLASS_OF_KEYWORD, literal_type
from myc.grammars.expressions import (
    BASE_OBJECT,
    CLASS_OF_OWN_OBJECT,
    NOTHING,
    OWN_CLASS,
    OWN_OBJECT,
    UNKNOWN,
    Expression,
    built_in,
)
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Read, Reader, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

_NAME_TYPES = ("base_list", "type_argument_list", "qualified_name", "attribute")
_CLASSES = ("class_declaration", "record_declaration", "struct_declaration")
_FUNCTIONS = (
    *("lambda_expression", "anonymous_method_expression", "method_declaration", "local_function_statement"),
    *("property_declaration", "indexer_declaration", "operator_declaration", "conversion_operator_declaration"),
)
_READ_A_VALUE = ("member_access_expression", "conditional_access_expression", "argument")
_TESTS = ("==", "!=", "<", ">", "<=", ">=", "&&", "||")
_BOOLEAN = built_in("Boolean")
_STRING = built_in("String")


def expected(node: Node, read: Read) -> Expression:
    """The type that a value must have where it stands."""
    parent = node.parent
    if parent is None or parent.parent is None:
        return UNKNOWN
    match parent.type:
        case "argument" if parent.parent.type == "argument_list":
            listed = parent.parent
            return ("argument", ("invocation", listed.start_byte), children(listed, "argument").index(parent))
        case "variable_declarator":
            return read_type(field(parent.parent, "type"))
        case "cast_expression" | "property_declaration" | "parameter":
            return read_type(field(parent, "type"))
        case "assignment_expression":
            return read(field(parent, "left"))
        case "binary_expression" if text(field(parent, "operator")) == "??":
            return read(field(parent, "left"))
        case "parenthesized_expression" | "conditional_expression":
            return expected(parent, read)
        case "switch_expression_arm":
            return expected(parent.parent, read)
        case "return_statement" | "arrow_expression_clause" | "lambda_expression":
            return _expected_result(next(ancestors(node, _FUNCTIONS), None), read)
    return UNKNOWN


def _expected_result(function: Node | None, read: Read) -> Expression:
    if function is None:
        return UNKNOWN
    if function.type.endswith("_expression"):
        return ("call", expected(function, read))
    written = field(function, "returns") or field(function, "type")
    is_asynchronous = any(text(modifier) == "async" for modifier in children(function, "modifier"))
    if is_asynchronous:
        return read_type(next(iter(parts(child(written, "type_argument_list"))), None))
    return read_type(written)


def unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    """`var (a, b)` takes a tuple's items, or a pair's key and value."""
    if node.type == "declaration_expression" and (listed := child(node, "parenthesized_variable_designation")):
        yield listed, value
    elif node.type in ("parenthesized_variable_designation", "tuple_pattern"):
        yield from ((part, ("member", value, f"Item{number}")) for number, part in enumerate(parts(node), 1))


def last_value(node: Node, read: Read) -> Expression:
    """The grammar's `this` is no named node, so it is not among a node's parts."""
    return read(node.children[-1])


def _simple_name(node: Node | None) -> str:
    return text(parts(node)[0] if node and node.type == "generic_name" else node)


def _as_written(node: Node, name: str) -> str:
    """`[Audit]` is short for `[AuditAttribute]`."""
    is_attribute = node.parent and node.parent.type == "attribute"
    return name.removesuffix("Attribute") + "Attribute" if is_attribute else name


def _name(node: Node, read: Read) -> Expression:
    """A call is captured by its last name, since the calls of a chain all start at one byte."""
    around = node.parent
    if around and around.type == "member_access_expression" and field(around, "name") == node:
        return read(around)
    if around and around.type == "member_access_expression" and node.type == "generic_name":
        return ("applied", ("type", _simple_name(node)), tuple(map(read_type, parts(parts(node)[-1]))))
    if around and around.type in _READ_A_VALUE and (implied := _implied_variable(node)):
        return implied
    if around and (initialized := _initialized_by(node, around)):
        return ("member", read(initialized), text(node))
    is_type = around and (around.type in _NAME_TYPES or node in (field(around, "type"), field(around, "returns")))
    return ("type" if is_type else "name", _as_written(node, _simple_name(node)))


def _implied_variable(name: Node) -> Expression | None:
    """In an accessor, `value` and `field` have the property's type, unless something else has their name."""
    if text(name) not in ("value", "field"):
        return None
    member = next(ancestors(name, ("property_declaration", "indexer_declaration", "event_declaration")), None)
    written: Expression = ("name", text(name))
    return ("library", written, read_type(field(member, "type")), written) if member else None


def _matched(pattern: Node, read: Read) -> Expression:
    """The value that a pattern is tried on."""
    around = pattern.parent
    if around is None or around.parent is None:
        return UNKNOWN
    match around.type:
        case "is_pattern_expression":
            return read(field(around, "expression"))
        case "switch_expression_arm":
            return rules.inner(around.parent, read)
        case "switch_section" if around.parent.parent:
            return read(field(around.parent.parent, "value"))
        case "negated_pattern" | "parenthesized_pattern":
            return _matched(around, read)
        case "list_pattern":
            return ("item", _matched(around, read))
        case "subpattern" if (outer := around.parent.parent) and parts(around)[0].type == "identifier":
            written = field(outer, "type")
            return ("member", read_type(written) if written else _matched(outer, read), text(parts(around)[0]))
    return UNKNOWN


def _anonymous_object(node: Node, read: Read) -> Expression:
    """A member is written `Name = value`, or takes the last name of its value."""
    entries = []
    for part in (each for each in node.children if each.type == "this" or (each.is_named and not each.is_extra)):
        before, after = part.prev_sibling, part.next_sibling
        if before and before.type == "=":
            entries.append((text(before.prev_sibling), read(part)))
        elif not (after and after.type == "="):
            entries.append((text(field(part, "name") or part), read(part)))
    return ("record", tuple(entries))


def _initialized_by(name: Node, assignment: Node) -> Node | None:
    """In `new Cart { Total = 1 }`, `Total` is a member of the new object."""
    listed = assignment.parent
    if assignment.type != "assignment_expression" or field(assignment, "left") != name or listed is None:
        return None
    return listed.parent if listed.type == "initializer_expression" else None


def _member(owner: str) -> Reader:
    return lambda node, read: ("member", read(field(node, owner)), _as_written(node, _simple_name(field(node, "name"))))


def _member_binding(node: Node, read: Read) -> Expression:
    """The `.b` of `a?.b`."""
    return ("member", read(_tested_for_null(node)), _simple_name(field(node, "name")))


def _tested_for_null(binding: Node) -> Node | None:
    accesses = (field(access, "condition") for access in ancestors(binding, ("conditional_access_expression",)))
    return next((owner for owner in accesses if owner and owner.end_byte <= binding.start_byte), None)


def _implied_class(new: Node, read: Read) -> Expression:
    """The class that `new()` makes, where the code around it names that."""
    wanted = expected(new.parent, read) if new.parent else UNKNOWN
    if wanted[0] != "instance":
        return UNKNOWN if wanted is UNKNOWN else ("member", wanted, OWN_CLASS)
    return wanted[1][1] if wanted[1][0] == "applied" else wanted[1]


def _this_or_base(node: Node, read: Read) -> Expression:
    if not (node.parent and node.parent.type == "constructor_initializer"):
        return OWN_OBJECT if node.type == "this" else BASE_OBJECT
    bases = child(next(ancestors(node, _CLASSES), None), "base_list")
    return CLASS_OF_OWN_OBJECT if node.type == "this" else rules.inner(bases, read) if bases else UNKNOWN


def _declarator(node: Node, read: Read) -> Expression:
    return last_value(node, read) if child(node, "=") else UNKNOWN


def _invocation(node: Node, read: Read) -> Expression:
    return _STRING if text(field(node, "function")) == "nameof" else rules.invocation("arguments")(node, read)


def _element(node: Node, read: Read) -> Expression:
    """A range of a string, an array or a span is another of the same."""
    collection = read(field(node, "expression"))
    is_range = child(child(field(node, "subscript"), "argument"), "range_expression")
    return collection if is_range else ("lookup", collection)


def _binary(node: Node, read: Read) -> Expression:
    operator = text(field(node, "operator"))
    if operator in _TESTS:
        return _BOOLEAN
    left, right = read(field(node, "left")), read(field(node, "right"))
    if operator == "??":
        return left if left is not UNKNOWN else right
    if operator in ("&", "|", "^") and left[0] == "member":
        return left  # Most often a combination of an enum's flags.
    return ("widest", (left,) if operator in ("<<", ">>", ">>>") else (left, right))


def _prefixed(node: Node, read: Read) -> Expression:
    match node.children[0].type:
        case "!":
            return _BOOLEAN
        case "-" | "+" | "~" | "++" | "--":
            return rules.inner(node, read)
    return UNKNOWN


def _arms(node: Node, read: Read) -> Expression:
    return ("either", tuple(last_value(arm, read) for arm in children(node, "switch_expression_arm")))


def _tuple(items: list[tuple[str, Expression]]) -> Expression:
    """Each item goes by its number, and by its name if it has one."""
    numbered = [(f"Item{number}", value) for number, (_, value) in enumerate(items, 1)]
    return ("record", (*numbered, *((name, value) for name, value in items if name)))


def _named_type(node: Node, read: Read) -> Expression:
    if text(node) == "dynamic":
        return UNKNOWN
    name = read_value(node)
    if name[0] == "name":
        name = ("type", name[1])
    arguments = tuple(map(read, parts(child(field(node, "name") or node, "type_argument_list"))))
    return ("instance", ("applied", name, arguments) if arguments else name)


def _constraints(parameter: Node, read: Read) -> Expression:
    """The bounds of a type parameter, which follow its function or class as `where T : Cart`."""
    declaration = parameter.parent.parent if parameter.parent else None
    bounds = [
        read(field(constraint, "type"))
        for clause in children(declaration, "type_parameter_constraints_clause")
        if text(parts(clause)[0]) == text(field(parameter, "name"))
        for constraint in children(clause, "type_parameter_constraint")
        if field(constraint, "type")
    ]
    return ("both", tuple(bounds)) if len(bounds) > 1 else bounds[0] if bounds else UNKNOWN


def _nullable(node: Node, read: Read) -> Expression:
    """The mark is kept only on a type parameter that must be a struct. Elsewhere it seldom tells overloads apart."""
    written, inner = text(field(node, "type")), rules.inner(node, read)
    for declaration in ancestors(node, ("method_declaration", *_CLASSES)):
        for clause in children(declaration, "type_parameter_constraints_clause"):
            name, *constraints = map(text, parts(clause))
            if name == written and "struct" in constraints:
                return built_in("Nullable", inner)
    return inner


def _of_its_type(name: str) -> Reader:
    return lambda node, read: read_type(field(node, name))


VALUES: dict[str, Reader] = {
    **dict.fromkeys(
        ("parenthesized_expression", "postfix_unary_expression", "nullable_type", "checked_expression"), rules.inner
    ),
    **dict.fromkeys(("with_expression", "ref_expression"), rules.inner),
    **dict.fromkeys(
        ("string_literal", "verbatim_string_literal", "raw_string_literal", "interpolated_string_expression"),
        lambda node, read: UNKNOWN if child(node, "string_literal_encoding") else _STRING,
    ),
    **dict.fromkeys(("integer_literal", "real_literal"), lambda node, read: built_in(literal_type(node))),
    **dict.fromkeys(("boolean_literal", "is_expression", "is_pattern_expression"), rules.constant(_BOOLEAN)),
    **dict.fromkeys(("null_literal", "throw_expression"), rules.constant(NOTHING)),
    **dict.fromkeys(("this", "base"), _this_or_base),
    **dict.fromkeys(("identifier", "generic_name"), _name),
    **dict.fromkeys(
        ("lambda_expression", "anonymous_method_expression"), lambda node, read: ("scope", node.start_byte)
    ),
    **dict.fromkeys(
        ("object_creation_expression", "array_creation_expression", "cast_expression", "default_expression"),
        _of_its_type("type"),
    ),
    **dict.fromkeys(("declaration_pattern", "recursive_pattern", "list_pattern"), _matched),
    "anonymous_object_creation_expression": _anonymous_object,
    "declaration_expression": _of_its_type("type"),
    "implicit_type": lambda node, read: expected(node.parent or node, read),
    "as_expression": _of_its_type("right"),
    "character_literal": rules.constant(built_in("Char")),
    "typeof_expression": rules.constant(built_in("Type")),
    "predefined_type": lambda node, read: ("built_in", CLASS_OF_KEYWORD.get(text(node), text(node))),
    "implicit_parameter": rules.name,
    "enum_member_declaration": rules.constant(OWN_OBJECT),
    "qualified_name": _member("qualifier"),
    "alias_qualified_name": lambda node, read: ("member", ("module", ""), _simple_name(field(node, "name"))),
    "new": _implied_class,
    "implicit_object_creation_expression": lambda node, read: (
        UNKNOWN if node.parent and node.parent.type == "argument" else expected(node, read)
    ),
    "implicit_array_creation_expression": lambda node, read: built_in("_Array", rules.inner(parts(node)[-1], read)),
    "member_access_expression": _member("expression"),
    "member_binding_expression": _member_binding,
    "element_binding_expression": lambda node, read: ("lookup", read(_tested_for_null(node))),
    "conditional_access_expression": readers.last_part,
    "await_expression": lambda node, read: ("member", rules.inner(node, read), "Result"),
    "invocation_expression": _invocation,
    "variable_declarator": _declarator,
    "element_access_expression": _element,
    "assignment_expression": rules.through("left"),
    "binary_expression": _binary,
    "prefix_unary_expression": _prefixed,
    "conditional_expression": lambda node, read: ("either", tuple(map(read, parts(node)[1:]))),
    "switch_expression": _arms,
    "tuple_expression": lambda node, read: _tuple(
        [(text(field(item, "name")), last_value(item, read)) for item in parts(node)]
    ),
}
TYPES: dict[str, Reader] = {
    **dict.fromkeys(
        ("identifier", "qualified_name", "generic_name", "predefined_type", "alias_qualified_name"), _named_type
    ),
    "nullable_type": _nullable,
    **dict.fromkeys(("ref_type", "scoped_type", "primary_constructor_base_type"), rules.through("type")),
    "array_type": lambda node, read: built_in("_Array", read(field(node, "type"))),
    "pointer_type": lambda node, read: built_in("_Pointer", read(field(node, "type"))),
    "tuple_type": lambda node, read: _tuple(
        [(text(field(item, "name")), read(field(item, "type"))) for item in parts(node)]
    ),
    "type_parameter": _constraints,
}
read_value: Read = rules.reading(VALUES)
read_type: Read = rules.reading(TYPES)
