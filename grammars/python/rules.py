"""Read Python's expressions, annotations, parameters and imports."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.expressions import BASE_OBJECT, FOREIGN, NOTHING, OWN_CLASS, UNKNOWN, Expression, referenced_name
from myc.grammars.guards import guarded_spans
from myc.grammars.indirect import wrapping
from myc.grammars.python.annotations import TYPES, is_special_form, read_type
from myc.grammars.python.conventions import WRAPPER_FACTORIES, WRAPPERS
from myc.grammars.python.implied import implied
from myc.grammars.python.modules import PythonModules
from myc.grammars.rules import (
    Guard,
    Link,
    ListedExports,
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

if TYPE_CHECKING:
    from tree_sitter import Node

_LITERALS = (
    *("string", "concatenated_string", "integer", "float", "true", "false", "comparison_operator", "not_operator"),
    *("dictionary", "dictionary_comprehension", "list_comprehension", "set", "set_comprehension"),
    "generator_expression",
)
# A longer tuple is a table, not something to unpack.
_LONGEST_TUPLE = 6
_GIVE_THE_ITEMS = ("list", "tuple", "set", "frozenset", "sorted", "reversed", "iter", "deque")
_GIVE_FOREIGN = ("dict", "str", "bytes", "int", "float", "open", "defaultdict", "OrderedDict")
_KNOWN_FUNCTIONS = frozenset(
    {
        *_GIVE_THE_ITEMS,
        *_GIVE_FOREIGN,
        "super",
        "cast",
        "type",
        "TypeVar",
        "enumerate",
        "zip",
        "next",
        "copy",
        "deepcopy",
        "import_module",
    }
)
_KNOWN_MODULES = tuple(("name", module) for module in ("typing", "t", "copy", "importlib"))


def _call(node: Node, read: Read) -> Expression:
    callee = read(field(node, "function"))
    name = referenced_name(callee)
    if name in WRAPPERS or (callee[0] == "call" and referenced_name(callee[1]) in WRAPPER_FACTORIES):
        return _wrapper(node, callee, read)
    if name is None or name not in _KNOWN_FUNCTIONS:
        return ("call", callee)
    if callee == ("name", "super"):
        return BASE_OBJECT
    is_plain = callee[0] != "member" or callee[1] in _KNOWN_MODULES
    known = _known_result(name, node, read) if is_plain else None
    if known and referenced_name(known) == OWN_CLASS:
        return known
    return ("library", callee, known, ("call", callee)) if known else ("call", callee)


def _wrapper(call: Node, callee: Expression, read: Read) -> Expression:
    wrapped = read(next(iter(parts(field(call, "arguments"))), None))
    return ("call", callee) if wrapped in (UNKNOWN, FOREIGN, NOTHING) else wrapping(("call", callee), wrapped)


def _known_result(function: str, call: Node, read: Read) -> Expression | None:
    """What a function of the standard library gives."""
    written = field(call, "arguments")
    arguments = parts(written) if written and written.type == "argument_list" else []
    if function in _GIVE_FOREIGN or not arguments:
        return FOREIGN if function in _GIVE_FOREIGN or function in _GIVE_THE_ITEMS else None
    if function == "cast":
        return read_type(arguments[0])
    if function == "import_module":
        return _imported_module(arguments)
    if function == "TypeVar":
        bounds = (field(argument, "value") for argument in arguments if text(field(argument, "name")) == "bound")
        return ("generic", call.start_byte, read_type(next(bounds, None)))
    first = read(arguments[0])
    if function == "type":
        return ("member", first, OWN_CLASS) if len(arguments) == 1 else None
    if function == "enumerate":
        return ("sequence", ("tuple", (FOREIGN, ("item", first))))
    if function == "zip":
        items: list[Expression] = [("item", read(argument)) for argument in arguments]
        return ("sequence", ("tuple", tuple(items)))
    if function == "next":
        return ("item", first)
    return ("sequence", ("item", first)) if function in _GIVE_THE_ITEMS else first


def _imported_module(arguments: list[Node]) -> Expression | None:
    """A relative name is followed only from the file's own package."""
    name = re.fullmatch(r"""["']([\w.]+)["']""", text(arguments[0]))
    if name is None or (name[1].startswith(".") and not text(arguments[-1]).endswith("__package__")):
        return None
    return ("module", name[1])


def _subscript(node: Node, read: Read) -> Expression:
    value = read(field(node, "value"))
    index = field(node, "subscript")
    if is_special_form(referenced_name(value) or ""):
        return ("alias", read_type(node))
    if index and index.type == "integer" and text(index).isdigit():
        return ("element", value, int(text(index)))
    if index and index.type == "slice":
        return value
    # `Stack[int]()` makes a `Stack`.
    is_class = value[0] == "name" and re.match("[A-Z][a-z]", value[1])
    return ("applied", value, tuple(map(read_type, parts(node)[1:]))) if is_class else ("lookup", value)


def _tuple(node: Node, read: Read) -> Expression:
    if node.named_child_count > _LONGEST_TUPLE or any(part.type == "list_splat" for part in node.named_children):
        return FOREIGN
    return ("tuple", tuple(map(read, parts(node))))


def _list(node: Node, read: Read) -> Expression:
    """Only a short list of new objects says what it holds."""
    if not 0 < node.named_child_count <= _LONGEST_TUPLE or any(part.type != "call" for part in node.named_children):
        return FOREIGN
    return ("sequence", ("either", tuple(dict.fromkeys(map(read, node.named_children)))))


def _binary(node: Node, read: Read) -> Expression:
    """`A | B` may name a type. Text that is joined or formatted is still text."""
    if text(field(node, "operator")) == "|" and re.fullmatch(r"[A-Z][\w\s.|]*|[\w\s.|]*\| None", text(node)):
        return ("alias", read_type(node))
    left = field(node, "left")
    return FOREIGN if left and left.type in ("string", "list") else UNKNOWN


def _conditional(node: Node, read: Read) -> Expression:
    choices = parts(node)
    return ("either", (read(choices[0]), read(choices[-1])))


def _guards(call: Node, read: Read) -> Iterator[Guard]:
    arguments = parts(field(call, "arguments"))
    if len(arguments) == 2:
        yield from (Guard(read(arguments[0]), read_type(arguments[1]), *span) for span in guarded_spans(call))


def _links(node: Node, read: Read) -> Iterator[Link]:
    source = field(node, "module_name")
    module: Expression = ("module", "".join(text(source).split()))
    if source and any(child.type == "wildcard_import" for child in node.named_children):
        yield Link("import", "*", module)
    for imported in node.children_by_field_name("name"):
        alias = text(field(imported, "alias"))
        name = text(field(imported, "name") or imported)
        if source:
            yield Link("import", alias or name, ("member", module, name))
        elif alias:
            yield Link("import", alias, ("module", name))
        else:
            package = name.partition(".")[0]
            yield Link("import", package, ("module", package))


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in node.named_children:
        kind = parameter.type
        if kind == "identifier":
            yield Parameter(parameter)
        elif kind in ("default_parameter", "typed_default_parameter"):
            yield Parameter(field(parameter, "name") or parameter, field(parameter, "type"))
        elif kind == "typed_parameter":
            yield Parameter(parameter.named_children[0], field(parameter, "type"))
        elif kind.endswith("_pattern"):
            yield Parameter(parameter)


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    # Past a `*rest`, positions cannot be counted.
    is_counted = True
    for index, part in enumerate(parts(node)):
        is_counted = is_counted and part.type != "list_splat_pattern"
        if node.type == "list_splat_pattern":
            yield part, ("sequence", value)
        elif node.type == "dictionary_splat_pattern":
            yield part, ("mapping", value)
        elif node.type != "subscript":
            yield part, ("element", value, index) if is_counted and value is not UNKNOWN else UNKNOWN


def _listed_exports(node: Node) -> list[str] | None:
    """The names in `__all__ = [...]`, where it is spelled out."""
    items = parts(node)
    if node.type in ("list", "tuple") and all(item.type == "string" for item in items):
        return [text(item).strip("\"'") for item in items]
    return None


def _role(header: str, name: str) -> Role:
    if "@" in header and re.search(r"@[\w.]*(?:property|\.setter|\.deleter)\b", header):
        return "getter"
    if "@classmethod" in header or name in ("__new__", "__init_subclass__", "__class_getitem__"):
        return "class"
    return "static" if "@staticmethod" in header else "plain"


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(_LITERALS, rules.constant(FOREIGN)),
    "none": rules.constant(NOTHING),
    "identifier": rules.name,
    "attribute": rules.member("object", "attribute"),
    "call": _call,
    "tuple": _tuple,
    "expression_list": _tuple,
    "list": _list,
    "binary_operator": _binary,
    "subscript": _subscript,
    "await": rules.inner,
    "parenthesized_expression": rules.inner,
    "assignment": rules.through("right"),
    "named_expression": rules.through("value"),
    "boolean_operator": rules.any_part,
    "conditional_expression": _conditional,
}

RULES = Rules(
    values=_VALUES,
    types=TYPES,
    links=_links,
    modules=PythonModules,
    parameters=_parameters,
    unpack=_unpack,
    listed_exports=ListedExports("__all__", _listed_exports, private_prefix="_"),
    role=_role,
    constructors=("__init__", "__new__"),
    special_methods=SpecialMethods(
        call=("__call__",),
        lookup=("__getitem__",),
        iterate=("__iter__", "__aiter__"),
        enter=("__enter__", "__aenter__"),
    ),
    explicit_self=True,
    own_class_parameter="cls",
    own_object_results=(("name", "self"), ("call", ("name", "cls"))),
    interface_bases=("Protocol",),
    empty_bases=("object", "ABC", "Generic", "Protocol"),
    own_class_may_differ=True,
    guards=_guards,
    implied=implied,
    assignments_narrow=True,
)
