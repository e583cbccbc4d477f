"""Read C#'s expressions, types and `using` directives, and find a namespace's files."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from posixpath import dirname
from typing import TYPE_CHECKING

from myc.grammars import readers, rules
from myc.grammars.expressions import BASE_OBJECT, CLASS_OF_OWN_OBJECT, FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression
from myc.grammars.readers import ancestors, child, children
from myc.grammars.rules import Link, Located, Parameter, Read, Reader, Rules, field, parts, text
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node

# The files with a `global using` make up this package, which no namespace can be named as.
_GLOBAL_USINGS = "global using"
_NAMESPACES = ("namespace_declaration", "file_scoped_namespace_declaration")
_NAME_TYPES = ("base_list", "type_argument_list", "qualified_name", "attribute")
_BY_REFERENCE = ("ref", "out", "in")
_CLASSES = ("class_declaration", "record_declaration", "struct_declaration")


class _Namespaces(rules.Packages):
    """A namespace's files follow its own name and a `/`, by which those nested in it are found."""

    def locate(self, specifier: str, importer: str) -> Located:
        found = self._files.in_package(specifier)
        if specifier == _GLOBAL_USINGS:
            return tuple(path for path in found if self._project(path) == self._project(importer))
        return (f"{specifier}/", *found) if found or not specifier or self._files.in_package(f"{specifier}.") else ()

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return (self.locate(f"{module[:-1]}.{name}".lstrip("."), module) or ()) if module.endswith("/") else ()

    def _project(self, path: str) -> str:
        while path and path not in self._projects:
            path = dirname(path)
        return path

    @cached_property
    def _projects(self) -> set[str]:
        return {dirname(path) for path in self._files.paths if path.endswith(".csproj")}


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "using_directive":
        yield from _using(node, read)
    elif node.type in _NAMESPACES:
        nested = [*reversed(list(ancestors(node, _NAMESPACES))), node]
        names = ".".join(text(field(namespace, "name")) for namespace in nested).split(".")
        visible = list(accumulate(names, "{}.{}".format))
        yield from readers.package_links(*visible)
        # A final dot says that a namespace holds others, though it may have no file of its own.
        yield from (Link("package", f"{outer}.") for outer in visible[:-1])
    else:
        yield Link("import", "*", ("module", _GLOBAL_USINGS))
        yield Link("import", "*", ("module", ""))
        if any(part.type.endswith("_declaration") and part.type not in _NAMESPACES for part in parts(node)):
            yield Link("package", "")


def _using(node: Node, read: Read) -> Iterator[Link]:
    alias, target = text(field(node, "name")), parts(node)[-1]
    meaning = read(target) if alias or child(node, "static") else ("module", text(target).removeprefix("global::"))
    yield Link("import", alias or "*", meaning)
    if child(node, "global"):
        yield Link("package", _GLOBAL_USINGS)
        yield Link("export", alias or "*", meaning)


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
    is_type = around and (around.type in _NAME_TYPES or node in (field(around, "type"), field(around, "returns")))
    return ("type" if is_type else "name", _as_written(node, _simple_name(node)))


def _member(owner: str) -> Reader:
    return lambda node, read: ("member", read(field(node, owner)), _as_written(node, _simple_name(field(node, "name"))))


def _member_binding(node: Node, read: Read) -> Expression:
    """The `.b` of `a?.b`."""
    accesses = (field(access, "condition") for access in ancestors(node, ("conditional_access_expression",)))
    owner = next((owner for owner in accesses if owner and owner.end_byte <= node.start_byte), None)
    return ("member", read(owner), _simple_name(field(node, "name")))


def _implied_class(new: Node, read: Read) -> Expression:
    """The class that `new()` makes, where the declaration around it says so."""
    holder = new.parent.parent if new.parent else None
    if holder and holder.type in ("variable_declarator", "arrow_expression_clause"):
        holder = holder.parent
    if holder is None or not holder.type.endswith("_declaration"):
        return UNKNOWN
    return read(field(holder, "type") or field(holder, "returns"))


def _this_or_base(node: Node, read: Read) -> Expression:
    if not (node.parent and node.parent.type == "constructor_initializer"):
        return OWN_OBJECT if node.type == "this" else BASE_OBJECT
    bases = child(next(ancestors(node, _CLASSES), None), "base_list")
    return CLASS_OF_OWN_OBJECT if node.type == "this" else rules.inner(bases, read) if bases else UNKNOWN


def _declarator(node: Node, read: Read) -> Expression:
    return readers.last_part(node, read) if child(node, "=") else UNKNOWN


def _named_type(node: Node, read: Read) -> Expression:
    return ("instance", _read_value(node))


def _generic(node: Node, read: Read) -> Expression:
    name, arguments = _simple_name(node), parts(parts(node)[-1])
    if name in ("Task", "ValueTask") and arguments:
        return read(arguments[0])  # As it is once awaited.
    return readers.generic(name, arguments, read, _named_type(node, read))


def _parameters(node: Node) -> Iterator[Parameter]:
    if node.type == "implicit_parameter":
        yield Parameter(node)
    # A `params` parameter has no node of its own.
    for parameter in (*children(node, "parameter"), node):
        if name := field(parameter, "name"):
            yield Parameter(name, field(parameter, "type"))


def _signature(method: Node) -> str:
    """Overloads may differ in the interface that they implement, in their type parameters, and in `ref` or `out`."""
    listed = field(method, "parameters")
    written = []
    for parameter in children(listed, "parameter"):
        words = [text(modifier) for modifier in children(parameter, "modifier") if text(modifier) in _BY_REFERENCE]
        written.append(" ".join([*words, text(field(parameter, "type"))]))
    if listed and (params_type := field(listed, "type")):
        written.append(text(params_type))
    before = text(child(method, "explicit_interface_specifier")) + text(field(method, "type_parameters"))
    is_conversion = method.type == "conversion_operator_declaration"
    return signature_text(written, before, text(field(method, "type")) if is_conversion else "")


_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("parenthesized_expression", "await_expression", "postfix_unary_expression"), rules.inner),
    **dict.fromkeys(("string_literal", "interpolated_string_expression", "predefined_type"), rules.constant(FOREIGN)),
    **dict.fromkeys(("this", "base"), _this_or_base),
    **dict.fromkeys(("identifier", "generic_name"), _name),
    "implicit_parameter": rules.name,
    "nullable_type": rules.inner,
    "qualified_name": _member("qualifier"),
    "alias_qualified_name": lambda node, read: ("member", ("module", ""), _simple_name(field(node, "name"))),
    "null_literal": rules.constant(NOTHING),
    "new": _implied_class,
    "member_access_expression": _member("expression"),
    "member_binding_expression": _member_binding,
    "conditional_access_expression": readers.last_part,
    "invocation_expression": rules.call("function"),
    "variable_declarator": _declarator,
    "object_creation_expression": lambda node, read: _read_type(field(node, "type")),
    "cast_expression": lambda node, read: _read_type(field(node, "type")),
    "as_expression": lambda node, read: _read_type(field(node, "right")),
    "element_access_expression": lambda node, read: ("lookup", read(field(node, "expression"))),
}
_TYPES: dict[str, Reader] = {
    "identifier": lambda node, read: UNKNOWN if text(node) == "dynamic" else _named_type(node, read),
    "qualified_name": _named_type,
    "generic_name": _generic,
    "predefined_type": rules.constant(FOREIGN),
    "nullable_type": rules.inner,
    "array_type": lambda node, read: ("sequence", read(field(node, "type"))),
}
_read_value: Read = rules.reading(_VALUES)
_read_type: Read = rules.reading(_TYPES)

RULES = Rules(
    _VALUES,
    _TYPES,
    _links,
    _Namespaces,
    _parameters,
    open_classes=True,
    implicit_self=True,
    overloads=True,
    signature=_signature,
    reopened_classes=True,
)
