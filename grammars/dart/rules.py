"""Read Dart's expressions and types. The grammar keeps both as flat runs of siblings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.dart.libraries import Libraries, links
from myc.grammars.expressions import BASE_OBJECT, FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.per_file import descendants
from myc.grammars.readers import child, children
from myc.grammars.rules import Link, Parameter, Read, Reader, Rules, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

MEMBER_LINKS = ("unconditional_assignable_selector", "conditional_assignable_selector", "cascade_selector")
_LINKS = ("selector", "argument_part", *MEMBER_LINKS)
_CONSTRUCTIONS = ("new_expression", "const_object_expression", "constructor_invocation")
CONSTRUCTORS = (
    *("constructor_signature", "constant_constructor_signature"),
    *("factory_constructor_signature", "redirecting_factory_constructor_signature"),
)
_STATES = ("State", "ConsumerState")
# `await` is read as what it waits for, so these are read as what they give.
_AWAITED = ("Future", "FutureOr")


def _chain(node: Node, read: Read) -> Expression:
    """The value of a run such as `a.b(c)`, up to and with this link of it."""
    link = child(node, *_LINKS) if node.type == "selector" else node
    earlier = before(node)
    if node.type == "cascade_selector" and node.parent:
        earlier = before(node.parent)
    value = read(earlier)
    if link is None:
        return value  # It is a `!`.
    if link.type == "argument_part":
        return value if are_type_arguments(child(link, "arguments")) else ("call", value)
    name = child(link, "identifier")
    return ("member", value, text(name)) if name else ("lookup", value)


def are_type_arguments(arguments: Node | None) -> bool:
    """Whether they are only shown to the parser as values."""
    return arguments is not None and text(arguments.child(0)) == "<"


def before(node: Node) -> Node | None:
    """The link before this one. A cascade is stepped over, since it gives back its target."""
    earlier = node.prev_named_sibling
    while earlier and (earlier.is_extra or earlier.type == "cascade_section"):
        earlier = earlier.prev_named_sibling
    return earlier


def _last(node: Node, read: Read) -> Expression:
    """The value of the run that a node ends with."""
    run = [part for part in parts(node) if part.type != "cascade_section"]
    return read(run[-1]) if run else UNKNOWN


def _initial_value(node: Node, read: Read) -> Expression:
    run = [part for part in parts(node) if part.type not in ("cascade_section", "initialized_identifier")]
    return read(run[-1]) if child(node, "=", "in") else UNKNOWN


def _name(node: Node, read: Read) -> Expression:
    around, earlier = node.parent, node.prev_sibling
    if around and earlier and earlier.type == ".":
        if around.type in _CONSTRUCTIONS:
            return rules.dotted(".".join(text(part) for part in _names(around) if part.start_byte <= node.start_byte))
        if around.type in ("initializer_list_entry", "redirection"):
            return ("member", read(parts(around)[0]), text(node))
    return ("name", text(node))


def _names(construction: Node) -> list[Node]:
    return children(construction, "type_identifier", "identifier")


def _written_type(run: Sequence[Node]) -> Expression:
    """The first type in a run of nodes, such as `final`, `a`, `.`, `List`, `<B>`, `?`, `name`."""
    start = next((at for at, part in enumerate(run) if part.type == "type_identifier"), None)
    if start is None:
        return UNKNOWN
    written = list(takewhile(lambda part: part.type in ("type_identifier", "."), run[start:]))
    name = "".join(map(text, written))
    after = run[start + len(written) :][:1]
    arguments = after[0].children if after and after[0].type == "type_arguments" else []
    last = arguments[max((at for at, part in enumerate(arguments) if part.type == ","), default=0) :]
    if name in ("dynamic", "Object", "Function"):
        return UNKNOWN
    if name in _AWAITED:
        return _written_type(last)
    if last and name in ("List", "Set", "Iterable", "Queue", "Stream", "Map"):
        return ("mapping" if name == "Map" else "sequence", _written_type(last))
    return ("instance", rules.dotted(name) if "." in name else ("type", name))


def _declared(node: Node, read: Read) -> Expression:
    """The type that is written before the name. A parameter that has parameters of its own is a function."""
    if node.type == "formal_parameter" and child(node, "formal_parameter_list"):
        return UNKNOWN
    return _written_type(list(takewhile(lambda part: part.type != "identifier", node.children)))


def _declared_before(listed: Node, read: Read) -> Expression:
    """At the top of a file, even a variable's type has no node in common with it."""
    run: list[Node] = []
    earlier = listed.prev_sibling
    while earlier and earlier.type in ("type_identifier", "type_arguments", "nullable_type", "."):
        run.insert(0, earlier)
        earlier = earlier.prev_sibling
    return _written_type(run)


def _links(node: Node, read: Read) -> Iterator[Link]:
    """Flutter's `State<A>` has its `A` as `widget`."""
    superclass = field(node, "superclass")
    widget = child(superclass, "type_arguments")
    if node.type == "program":
        yield from links(node, read)
    elif widget and text(child(superclass, "type_identifier")) in _STATES:
        yield Link("import", "widget", _written_type(widget.children))


def _bases(node: Node, read: Read) -> Expression:
    """Mixins are searched first, the last of them before the others."""
    superclass = field(node, "superclass")
    mixins = _listed_types(child(superclass, "mixins") or child(node, "mixins"))
    others = (superclass, node if node.type == "mixin_declaration" else None, child(node, "interfaces"))
    return readers.bases(node, [*reversed(mixins), *(base for each in others for base in _listed_types(each))])


def _listed_types(node: Node | None) -> list[Expression]:
    names = children(node, "type_identifier")
    found: list[Expression] = []
    for name in names:
        is_qualified = found and name.prev_sibling and name.prev_sibling.type == "."
        found.append(("member", found.pop(), text(name)) if is_qualified else ("name", text(name)))
    return found


def _parameters(node: Node) -> Iterator[Parameter]:
    around = node.parent
    if around and around.type in ("formal_parameter", "type_alias"):
        return  # They only describe a function.
    for listed in (node, child(node, "optional_formal_parameters")):
        for parameter in children(listed, "formal_parameter"):
            if name := child(parameter, "identifier"):
                yield Parameter(name, parameter)


def _unpack(pattern: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    for part in descendants(pattern, "constant_pattern"):
        if name := child(part, "identifier"):
            yield name, UNKNOWN


def _if_null(node: Node, read: Read) -> Expression:
    operators = (part for part in node.children if part.type == "??")
    return ("either", (*(read(before(operator)) for operator in operators), _last(node, read)))


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(_LINKS, _chain),
    **dict.fromkeys(("identifier", "type_identifier"), _name),
    **dict.fromkeys(("parenthesized_expression", "await_expression"), _last),
    **dict.fromkeys(_CONSTRUCTIONS, lambda node, read: ("call", read(_names(node)[-1] if _names(node) else None))),
    **dict.fromkeys(("initialized_variable_definition", "initialized_identifier"), _initial_value),
    **dict.fromkeys(("static_final_declaration", "for_loop_parts"), _initial_value),
    **dict.fromkeys(("string_literal", "list_literal", "set_or_map_literal"), rules.constant(FOREIGN)),
    **dict.fromkeys(("this", "enum_constant"), rules.constant(OWN_OBJECT)),
    **dict.fromkeys(("null_literal", "throw_expression"), rules.constant(NOTHING)),
    **dict.fromkeys(("class_definition", "mixin_declaration", "enum_declaration"), _bases),
    "super": rules.constant(BASE_OBJECT),
    "unary_expression": lambda node, read: read(child(node, "await_expression")),
    "postfix_expression": lambda node, read: read(child(node, "constructor_invocation")),
    "type_cast_expression": lambda node, read: _written_type(parts(node)[-1].children),
    "if_null_expression": _if_null,
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(("formal_parameter", "declaration", "initialized_variable_definition"), _declared),
    **dict.fromkeys(("function_signature", "getter_signature", "for_loop_parts"), _declared),
    **dict.fromkeys(("variable_pattern", "type_bound"), _declared),
    **dict.fromkeys(("initialized_identifier_list", "static_final_declaration_list"), _declared_before),
    **dict.fromkeys(CONSTRUCTORS, lambda node, read: ("instance", ("type", text(child(node, "identifier"))))),
}

RULES = Rules(
    values=_VALUES,
    types=_TYPES,
    links=_links,
    modules=Libraries,
    parameters=_parameters,
    unpack=_unpack,
    open_classes=True,
    implicit_self=True,
    shadowing=True,
    give_an_item=("firstWhere", "lastWhere", "singleWhere", "elementAt", "removeAt", "removeLast", "putIfAbsent"),
    give_items=("where", "toList", "toSet", "skip", "take", "sublist"),
)
