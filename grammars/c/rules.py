"""Read the expressions, types and includes of C and C++.

A pointer, smart or not, is a sequence of what it points at. That keeps `p.reset()` apart from `p->reset()`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.c.declarators import declared, qualified
from myc.grammars.expressions import FOREIGN, NOTHING, OWN_OBJECT, UNKNOWN, Expression, NameForm
from myc.grammars.included import IncludedFiles
from myc.grammars.rules import HiddenName, Link, Located, Parameter, Read, Reader, Role, Rules, field, parts, text
from myc.grammars.signatures import signature_text

if TYPE_CHECKING:
    from tree_sitter import Node

_SEQUENCES = {
    "unique_ptr",
    "shared_ptr",
    "optional",
    "vector",
    "deque",
    "list",
    "set",
    "unordered_set",
    "array",
    "span",
}
_MAPPINGS = {"map", "unordered_map"}
_CASTS = {"static_cast", "dynamic_cast", "reinterpret_cast", "const_cast"}
_FACTORIES = {"make_unique", "make_shared"}
# The module that `::f` is taken from. It cannot be located, so such a call is only possible.
_GLOBAL = "::"


class _Headers(IncludedFiles):
    def locate(self, specifier: str, importer: str) -> Located:
        if specifier == _GLOBAL:
            return None
        if specifier.startswith("<"):
            # A bare `<time.h>` is the system's, whatever the project calls its own files.
            return (super().locate(specifier[1:], "") or ()) if "/" in specifier else ()
        return super().locate(specifier, importer) or ()

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return self._files.in_package(name)


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "preproc_include":
        header: Expression = ("module", text(field(node, "path")).strip('">'))
        yield from (Link("import", "*", header), Link("export", "*", header))
    elif node.type == "namespace_definition":
        yield from (Link("package", name) for name in re.findall(r"\w+", text(field(node, "name"))) if name != "std")
    elif node.type == "namespace_alias_definition":
        yield Link("import", text(field(node, "name")), rules.dotted(text(parts(node)[-1]), "::"))
    elif all(child.type != "namespace" for child in node.children):
        # `using a::f`. In a class it only brings back what the bases have.
        used = read(parts(node)[-1]) if parts(node) else UNKNOWN
        if used[0] == "member" and node.parent and node.parent.type != "field_declaration_list":
            yield Link("import", used[2], used)


def _name(node: Node, read: Read) -> Expression:
    scopes, last = qualified(node)
    first, *rest = (*(scopes[1:] if len(scopes) > 1 and not scopes[0] else scopes), text(last))
    # A variable may be named as a namespace or a tag is, as in `log::Writer log` and `struct stat stat`.
    sort: NameForm = "type" if first.islower() and (rest or node.type in _TYPE_NAMES) else "name"
    # `::f` asks for a global, so neither a member nor a local of that name is meant.
    expression: Expression = (sort, first) if first else ("module", _GLOBAL)
    for name in rest:
        expression = ("member", expression, name)
    return expression


def _field(node: Node, read: Read) -> Expression:
    owner, name = read(field(node, "argument")), field(node, "field")
    if name is None or name.type == "qualified_identifier":
        return read(name)  # `this->Base::f`
    return ("member", _pointee(owner) if text(field(node, "operator")) == "->" else owner, text(qualified(name)[1]))


def _pointee(pointer: Expression) -> Expression:
    return pointer[1] if pointer[0] == "sequence" else ("item", pointer)


def _pointer(node: Node, read: Read) -> Expression:
    operand = read(field(node, "argument"))
    if text(field(node, "operator")) == "*":
        # `(*callback)(x)` calls `callback`.
        is_called = (around := node.parent) and around.parent and field(around.parent, "function") == around
        return operand if is_called else _pointee(operand)
    return ("sequence", operand)


def _subscript(node: Node, read: Read) -> Expression:
    """The parser is shown a CUDA kernel's `<<<blocks, threads>>>` as a subscript."""
    subject = read(field(node, "argument"))
    return subject if text(field(node, "indices")).startswith("<") else ("lookup", subject)


def _call(node: Node, read: Read) -> Expression:
    function = field(node, "function")
    if function and function.type in ("template_function", "qualified_identifier"):
        name, arguments = _template(function)
        if arguments and name in _CASTS | _FACTORIES:
            return _read_type(arguments[0]) if name in _CASTS else ("sequence", _read_type(arguments[0]))
    return ("call", read(function))


def _template(node: Node) -> tuple[str, list[Node]]:
    last = qualified(node)[1]
    return text(last), parts(last.next_named_sibling if last != node else None)


def _named_type(node: Node, read: Read) -> Expression:
    name, arguments = _template(node)
    if arguments and name in _SEQUENCES | _MAPPINGS:
        return ("sequence", read(arguments[0])) if name in _SEQUENCES else ("mapping", read(arguments[:2][-1]))
    return ("instance", _name(node, read))


def _behind(indirections: int, kind: Expression) -> Expression:
    for _ in range(indirections):
        kind = ("sequence", kind)
    return kind


def _declared_type(node: Node, read: Read) -> Expression:
    """The type in a cast or a typedef, or a function's result."""
    declarator = field(node, "declarator")
    trailing = [part for part in parts(declarator) if part.type == "trailing_return_type"]
    if trailing:
        return rules.inner(trailing[0], read)
    return _behind(declared(declarator).indirections if declarator else 0, read(field(node, "type")))


def _parameters(node: Node) -> Iterator[Parameter]:
    for parameter in parts(node if node.type == "parameter_list" else declared(node).parameters):
        # In an old-style definition, a parameter is a bare name.
        if pattern := parameter if parameter.type == "identifier" else field(parameter, "declarator"):
            yield Parameter(pattern, field(parameter, "type"))


def _unpack(node: Node, value: Expression) -> Iterator[tuple[Node, Expression]]:
    name, parameters, indirections = declared(node)
    if name.type == "structured_binding_declarator":
        yield from ((part, UNKNOWN) for part in parts(name))
    elif name != node and name.type in ("identifier", "field_identifier"):
        declaration = node.parent
        kind = field(declaration, "type") if declaration else None
        if kind and kind.type == "placeholder_type_specifier":
            initial = field(node, "value")
            yield name, _read_value(initial) if initial else value
        elif not parameters:
            yield name, _behind(indirections, value)
        elif declaration and _is_construction(declaration):
            yield name, value


def _is_construction(declaration: Node) -> bool:
    """In a body, `Lock lock(mutex);` parses as a prototype. `int f(int);` is one."""
    kind, block = field(declaration, "type"), declaration.parent
    return bool(kind and block and block.type == "compound_statement" and kind.type in _CLASS_NAMES)


def _signature(function: Node) -> str:
    """The parameters without their names, and the `const` or `&` after them. A macro has no signature."""
    template = ""
    if function.type == "template_declaration":
        template = text(field(function, "parameters"))
        function = parts(function)[-1]
    declarator = field(function, "declarator")
    if declarator and declarator.type == "operator_cast":
        declarator = field(declarator, "declarator")
    listed = declared(declarator).parameters if declarator else None
    if listed is None:
        return ""
    written = [
        _without_name(part) for part in listed.children if part.type == "..." or (part.is_named and not part.is_extra)
    ]
    qualifiers = [text(part) for part in parts(listed.parent) if part.type in ("type_qualifier", "ref_qualifier")]
    return signature_text([] if written == ["void"] else written, template, " ".join(qualifiers))


def _without_name(parameter: Node) -> str:
    """The name lies in the middle of the type, as in `void (*name)(int)`. A default value is left out too."""
    source, start = parameter.text or b"", parameter.start_byte
    if declarator := field(parameter, "declarator"):
        name = declared(declarator).name
        if name.type == "identifier":
            source = source[: name.start_byte - start] + source[name.end_byte - start :]
    return source.decode().partition("=")[0]


def _role(header: str, name: str) -> Role:
    """A macro, too, is seen only by the files that include its own."""
    return "static" if re.search(r"\bstatic\b|^#", header) else "plain"


_TYPE_NAMES = ("type_identifier", "template_type")
_CLASS_NAMES = (*_TYPE_NAMES, "qualified_identifier")
_VALUES: dict[str, Reader] = {
    **dict.fromkeys(("identifier", "field_identifier"), rules.name),
    **dict.fromkeys((*_CLASS_NAMES, "template_function"), _name),
    **dict.fromkeys(("string_literal", "number_literal"), rules.constant(FOREIGN)),
    **dict.fromkeys(
        ("cast_expression", "compound_literal_expression"), lambda node, read: _read_type(field(node, "type"))
    ),
    "null": rules.constant(NOTHING),
    "this": rules.constant(("sequence", OWN_OBJECT)),
    "parenthesized_expression": rules.inner,
    "field_expression": _field,
    "pointer_expression": _pointer,
    "subscript_expression": _subscript,
    "call_expression": _call,
    "new_expression": lambda node, read: ("sequence", _read_type(field(node, "type"))),
}
_TYPES: dict[str, Reader] = {
    **dict.fromkeys(_CLASS_NAMES, _named_type),
    **dict.fromkeys(("primitive_type", "sized_type_specifier"), rules.constant(FOREIGN)),
    **dict.fromkeys(("struct_specifier", "class_specifier", "union_specifier"), rules.through("name")),
    **dict.fromkeys(("type_descriptor", "type_definition", "function_definition", "field_declaration"), _declared_type),
}
_read_value: Read = rules.reading(_VALUES)
_read_type: Read = rules.reading(_TYPES)


def _hidden_names(source: bytes) -> Iterator[HiddenName]:
    # Imported late, since a query needs the rules but never reads a source.
    from myc.grammars.c.hidden import hidden_names

    return hidden_names(source)


RULES = Rules(
    values=_VALUES,
    types=_TYPES,
    links=_links,
    modules=_Headers,
    parameters=_parameters,
    unpack=_unpack,
    role=_role,
    hidden_names=_hidden_names,
    one_namespace=True,
    open_classes=True,
    implicit_self=True,
    give_an_item=("front", "back", "at", "value"),
    give_items=("get", "release", "data", "begin"),
    shadowing=True,
    overloads=True,
    signature=_signature,
)
