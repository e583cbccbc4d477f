"""Read Rust's expressions, types and patterns. An `Option` or a `Result` is a sequence of what it holds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import FOREIGN, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.rules import Parameter, Read, Reader, Rules, field, parts, text
from myc.grammars.rust.modules import RustModules
from myc.grammars.rust.paths import links, path, segments
from myc.grammars.tuples import element, tuple_of

if TYPE_CHECKING:
    from tree_sitter import Node

# A method call passes through these to what they hold.
_POINTERS = {"Box", "Rc", "Arc", "Pin", "Cow", "Ref", "RefMut", "MutexGuard"}
_SEQUENCES = {"Option", "Result", "Vec", "VecDeque", "HashSet", "BTreeSet"}
_MAPPINGS = {"HashMap", "BTreeMap"}
# Far more than any chain that people write inside a macro's arguments.
_LONGEST_TOKEN_CHAIN = 12
# What follows a variable where it is declared: a plain type, or else the end of some pattern.
_TYPED = r":\s*&?(?:mut )?([A-Z]\w*)\s*[,|=)]"
_UNTYPED = r":[^:]|(?:,[\w\s,&]{0,80})?\)*\s*(?:\|(?!\|)|=(?!=)|\bin\b)"


def _path(node: Node, read: Read) -> Expression:
    return path(segments(node), node)


def _field(node: Node, read: Read) -> Expression:
    """A field is named `.x`, since its type may have a method `x` too."""
    owner, name = read(field(node, "value")), text(field(node, "field"))
    parent = node.parent
    is_called = parent is not None and parent.type in ("call_expression", "generic_function")
    return element(owner, int(name)) if name.isdecimal() else ("member", owner, name if is_called else f".{name}")


def _call(node: Node, read: Read) -> Expression:
    callee = read(field(node, "function"))
    if callee[0] == "member" and callee[1][0] == "name" and callee[1][1] in _POINTERS and callee[2] in ("new", "clone"):
        return read(next(iter(parts(field(node, "arguments"))), None))
    return _result_of(callee)


def _result_of(callee: Expression) -> Expression:
    """These methods are nearly always derived or the library's, so no definition tells what they give."""
    if callee[0] == "member":
        owner: Expression = callee[1]
        name = callee[2]
        if name in ("clone", "default"):
            return owner if name == "clone" else ("instance", owner)
    return ("call", callee)


def _macro(bang: Node, read: Read) -> Expression:
    *module, name = segments(bang.prev_named_sibling) or [""]
    return ("name", f"{name}!") if module in ([], ["crate"], ["$crate"]) else path([*module, f"{name}!"], bang)


def _call_in_tokens(parenthesis: Node, read: Read) -> Expression:
    outermost = arguments = parenthesis.parent
    while outermost and (parent := outermost.parent) and parent.type in ("token_tree", "token_repetition"):
        outermost = parent
    if not (arguments and outermost and outermost.parent) or outermost.parent.type == "attribute":
        return UNKNOWN
    before = arguments.prev_sibling
    if before and before.type == "!" and before.prev_sibling and before.prev_sibling.type == "identifier":
        return _macro(before, read)
    return _tokens(before, outermost, _LONGEST_TOKEN_CHAIN) if before and before.type == "identifier" else UNKNOWN


def _tokens(last: Node | None, macro: Node, room: int, prefix: str = "") -> Expression:
    """Read the chain of names, fields and calls that ends with a token."""
    if last is None or room == 0:
        return UNKNOWN
    before = last.prev_sibling
    if last.type == "?":
        return ("lookup", _tokens(before, macro, room - 1, "."))
    if last.type == "token_tree" and text(last)[0] == "(" and before and before.type == "identifier":
        return _result_of(_tokens(before, macro, room - 1))
    if last.type not in ("identifier", "self") or text(before) == "fn":
        return UNKNOWN
    if text(before) == "." and before:
        return ("member", _tokens(before.prev_sibling, macro, room - 1, "."), prefix + text(last))
    names = [text(last)]
    while before and text(before) == "::" and (segment := before.prev_sibling):
        is_name = segment.type in ("identifier", "crate", "self", "super") or text(segment) == "$crate"
        names.insert(0, text(segment) if is_name else "")
        before = segment.prev_sibling
    if names == ["self"]:
        return OWN_OBJECT
    return _variable_in_tokens(last, macro) if prefix and len(names) == 1 else path(names, last)


def _variable_in_tokens(variable: Node, macro: Node) -> Expression:
    """A variable that the tokens themselves declare is in no scope that the index knows."""
    name = text(variable)
    before = (macro.text or b"")[: variable.start_byte - macro.start_byte].decode()
    endings = set(re.findall(rf"(?<![\w.]){name}(?:{_TYPED}|{_UNTYPED})", before))
    if not endings:
        return ("name", name)
    return ("instance", ("name", kind)) if (kind := endings.pop()) and not endings else UNKNOWN


def _generic(node: Node, read: Read) -> Expression:
    name = "".join(segments(node)[-1:])
    arguments = [part for part in parts(field(node, "type_arguments")) if part.type != "lifetime"]
    if arguments and name in _POINTERS:
        return read(arguments[0])
    if arguments and name in _SEQUENCES:
        return ("sequence", read(arguments[0]))
    if len(arguments) > 1 and name in _MAPPINGS:
        return ("mapping", read(arguments[1]))
    return read(field(node, "type"))


def _named_type(node: Node, read: Read) -> Expression:
    written = text(node)
    return OWN_OBJECT if written == "Self" else UNKNOWN if written == "_" else ("instance", _path(node, read))


def _bounds(node: Node, read: Read) -> Expression:
    traits = [read(part) for part in parts(node) if part.type not in ("lifetime", "removed_trait_bound")]
    return ("both", tuple(traits)) if len(traits) > 1 else next(iter(traits), UNKNOWN)


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node):
        if parameter.type not in ("self_parameter", "attribute_item"):
            is_typed = parameter.type == "parameter"
            yield Parameter(field(parameter, "pattern") or parameter, field(parameter, "type") if is_typed else None)


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    if node.type == "field_initializer_list":
        yield from ((parts(part)[-1], UNKNOWN) for part in parts(node) if part.type == "shorthand_field_initializer")
    if not node.type.endswith("_pattern"):
        return
    kind, label = field(node, "type"), field(node, "name") if field(node, "pattern") else field(node, "condition")
    # `_` binds nothing, but it takes a place.
    inside = [part for part in node.children if part.type == "_" or (part.is_named and not part.is_extra)]
    inside = [part for part in inside if part not in (kind, label)]
    in_order = node.type == "tuple_pattern" and all(part.type != "remaining_field_pattern" for part in inside)
    for position, part in enumerate(inside):
        # A capital tells a constant or a variant, such as `None`, from a new variable.
        if part.type == "scoped_identifier" or (part.type == "identifier" and text(part)[:1].isupper()):
            continue
        if in_order and len(inside) > 1:
            yield part, element(value, position)
        elif node.type == "struct_pattern":
            yield part, ("member", ("instance", path(segments(kind), node)), f".{text(field(part, 'name'))}")
        elif text(kind) in ("Some", "Ok"):
            yield part, ("lookup", value)
        else:
            yield part, value if node.type in _TRANSPARENT_PATTERNS else UNKNOWN


_TRANSPARENT_PATTERNS = ("match_pattern", "mut_pattern", "ref_pattern", "reference_pattern", "field_pattern")
_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("identifier", "type_identifier", "shorthand_field_identifier"), rules.name),
    **dict.fromkeys(("scoped_identifier", "scoped_type_identifier", "generic_type_with_turbofish"), _path),
    **dict.fromkeys(("string_literal", "raw_string_literal", "integer_literal"), rules.constant(FOREIGN)),
    **dict.fromkeys(("parenthesized_expression", "await_expression", "unary_expression"), rules.inner),
    "self": rules.constant(OWN_OBJECT),
    "field_identifier": lambda node, read: ("name", f".{text(node)}"),
    "field_expression": _field,
    "call_expression": _call,
    "generic_function": rules.through("function"),
    "reference_expression": rules.through("value"),
    "try_expression": lambda node, read: ("lookup", rules.inner(node, read)),
    "struct_expression": lambda node, read: ("instance", read(field(node, "name"))),
    "tuple_expression": lambda node, read: tuple_of([read(part) for part in parts(node)]),
    "index_expression": lambda node, read: UNKNOWN if ".." in text(node) else ("lookup", rules.inner(node, read)),
    "!": _macro,
    "(": _call_in_tokens,
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("type_identifier", "scoped_type_identifier"), _named_type),
    **dict.fromkeys(("reference_type", "pointer_type"), rules.through("type")),
    **dict.fromkeys(("dynamic_type", "abstract_type"), rules.through("trait")),
    **dict.fromkeys(("trait_bounds", "bounded_type"), _bounds),
    "generic_type": _generic,
    "array_type": lambda node, read: ("sequence", read(field(node, "element"))),
    "tuple_type": lambda node, read: tuple_of([read(part) for part in parts(node)]),
}

RULES = Rules(
    _VALUES,
    _TYPES,
    links,
    RustModules,
    _parameters,
    _unpack,
    open_classes=True,
    give_an_item=("unwrap", "expect", "unwrap_or", "unwrap_or_else", "unwrap_or_default"),
    give_items=(
        *("iter", "iter_mut", "into_iter", "values", "filter", "rev", "skip", "take", "cloned", "copied", "as_ref"),
        *("as_mut", "get", "get_mut", "first", "last", "next", "find", "pop", "ok", "ok_or", "ok_or_else", "map_err"),
    ),
    shadowing=True,
    implicit_interfaces=True,
)
