"""Read the types of C and C++. A pointer or an array is a sequence of what it leads to."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.c.declarators import declared, inner_declarator
from myc.grammars.expressions import OWN_OBJECT, UNKNOWN, Expression, NameForm, built_in, referenced_name
from myc.grammars.linking import ANY_ARGUMENTS, CONSTANT, FUNCTION_POINTER, GLOBAL_NAMESPACE, REFERENCE
from myc.grammars.rules import Read, Reader, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# The numbers that arithmetic gives, from the narrowest up, and what each of the others becomes there.
ARITHMETIC = (
    *("int", "unsigned int", "long", "unsigned long", "long long", "unsigned long long"),
    *("float", "double", "long double"),
)
PROMOTIONS = {
    **dict.fromkeys(("bool", "char", "signed char", "unsigned char", "short", "unsigned short"), "int"),
    **dict.fromkeys(("wchar_t", "char8_t", "char16_t"), "int"),
    "char32_t": "unsigned int",
}
NUMBERS = frozenset((*ARITHMETIC, *PROMOTIONS))
# What the standard's other names for numbers stand for on 64-bit Unix.
_OTHER_NAMES = {
    **dict.fromkeys(("size_t", "uintptr_t", "uint64_t", "uintmax_t"), "unsigned long"),
    **dict.fromkeys(("ssize_t", "ptrdiff_t", "intptr_t", "int64_t", "intmax_t", "streamsize"), "long"),
    "int8_t": "signed char",
    "int16_t": "short",
    "int32_t": "int",
    "uint8_t": "unsigned char",
    "uint16_t": "unsigned short",
    "uint32_t": "unsigned int",
}
# The standard's traits that give one of their arguments. They are often written without `std::`.
_TRAIT = re.compile(r"(?:remove_(?:reference|cv|cvref|const|pointer)|decay|conditional)(?:_t)?")
# Templates of common libraries whose objects have all the members of the class that they are given.
_DERIVED_FROM_THEIR_ARGUMENT = ("NiceMock", "StrictMock", "NaggyMock", "CComObject")
CLASS_NAMES = ("type_identifier", "template_type", "qualified_identifier")
_TEMPLATES = ("template_type", "template_function", "template_method")


def path_of(node: Node, form: NameForm) -> tuple[Expression, Node | None]:
    """Read `a::B<T>::f<U>` as `f` in its scopes, and give its own template arguments apart."""
    owner: Expression | None = None
    while node.type == "qualified_identifier" and (inside := field(node, "name")):
        scope = field(node, "scope")
        if scope is None:
            owner = ("type", GLOBAL_NAMESPACE)
        else:
            owner = _applied(*_step(owner, scope, "type")) if scope.type != "decltype" else UNKNOWN
        node = inside
    return _step(owner, node, form)


def simple_name(node: Node) -> tuple[str, Node | None]:
    """The `f` and the `<T>` of `template f<T>`."""
    if node.type == "dependent_name" and parts(node):
        node = parts(node)[0]
    if node.type in _TEMPLATES:
        return text(field(node, "name")), field(node, "arguments")
    return text(node), None


def _step(owner: Expression | None, node: Node, form: NameForm) -> tuple[Expression, Node | None]:
    name, arguments = simple_name(node)
    return ("member", owner, name) if owner else (form, name), arguments


def _applied(name: Expression, arguments: Node | None) -> Expression:
    return ("applied", name, template_arguments(arguments)) if arguments else name


def template_arguments(listed: Node | None) -> tuple[Expression, ...]:
    return tuple(map(read_type, parts(listed)))


def _named(node: Node, read: Read) -> Expression:
    name, arguments = path_of(node, "type")
    if name[0] == "member" and name[1] == ("type", "std") and name[2] in _OTHER_NAMES:
        return built_in(_OTHER_NAMES[name[2]])
    if referenced_name(name) in _DERIVED_FROM_THEIR_ARGUMENT and parts(arguments):
        return read(parts(arguments)[0])
    if _is_computed(name, arguments):
        return UNKNOWN
    if name[0] == "type" and (name[1] in NUMBERS or name[1] in _OTHER_NAMES):
        return _number(name[1])
    return ("instance", _applied(name, arguments))


def _is_computed(name: Expression, arguments: Node | None) -> bool:
    """`std::decay<T>::type` and `std::decay_t<T>` may be any type."""
    if name[0] == "member" and name[1][0] == "applied" and name[2] == "type":
        template = name[1][1]
    elif arguments and (referenced_name(name) or "").endswith("_t"):
        template = name
    else:
        return False
    is_of_a_library = template[0] == "member" and template[1] in (("type", "std"), ("type", "boost"))
    return is_of_a_library or _TRAIT.fullmatch(referenced_name(template) or "") is not None


@lru_cache(maxsize=256)
def _number(written: str) -> Expression:
    """`long unsigned int` and `unsigned long` are one type."""
    words = re.findall(r"\w+", written)
    sizes = [word for word in words if word in ("long", "short")]
    kind = next((word for word in words if word not in ("signed", "unsigned", "long", "short")), "int")
    sign = ["unsigned"] if "unsigned" in words else ["signed"] if "signed" in words and kind == "char" else []
    name = " ".join([*sign, *sizes] + ([] if sizes and kind == "int" else [kind]))
    return built_in(_OTHER_NAMES.get(name, name))


def constant(kind: Expression) -> Expression:
    return ("operator", CONSTANT, (kind,))


def is_constant(node: Node) -> bool:
    if b"const" not in (node.text or b""):
        return False  # This is far quicker than making each child.
    # `constexpr` makes a variable constant, but not a function's result.
    words = (b"const",) if node.type == "function_definition" else (b"const", b"constexpr")
    return any(part.type == "type_qualifier" and part.text in words for part in node.children)


def _stated(declaration: Node, read: Read) -> Expression:
    """The type that stands before a declaration's names."""
    kind = read(field(declaration, "type"))
    return constant(kind) if kind is not UNKNOWN and is_constant(declaration) else kind


def wrapped(declarator: Node | None, kind: Expression) -> Expression:
    """The type that a declarator makes of the stated one. For a function, that of its result."""
    while declarator and declarator.type.endswith("_declarator"):
        if declarator.type.endswith("pointer_declarator"):
            kind = constant(("sequence", kind)) if is_constant(declarator) else ("sequence", kind)
        elif declarator.type.endswith("array_declarator"):
            kind = ("sequence", kind)
        elif declarator.type.endswith("function_declarator"):
            return kind if declared(declarator).parameters else built_in(FUNCTION_POINTER)
        declarator = inner_declarator(declarator)
    return kind


def _whole(declaration: Node, read: Read) -> Expression:
    """The type in a cast, of a parameter or of a typedef, or a function's result."""
    declarator = field(declaration, "declarator")
    return _declared_by(declaration, declarator, read)


def _declared_by(declaration: Node, declarator: Node | None, read: Read) -> Expression:
    if declarator and declarator.type == "function_declarator":
        for part in declarator.children:
            if part.type == "trailing_return_type":
                return rules.inner(part, read)
    return wrapped(declarator, _stated(declaration, read))


def _result(function: Node, read: Read) -> Expression:
    name = field(function, "declarator") if field(function, "type") is None else None
    while name and name.type == "qualified_identifier":
        name = field(name, "name")
    kind = _whole(name if name and name.type == "operator_cast" else function, read)
    return _as_result(field(function, "declarator"), kind)


def _as_result(declarator: Node | None, kind: Expression) -> Expression:
    is_reference = declarator and declarator.type == "reference_declarator" and declarator.children[0].type == "&"
    return ("operator", REFERENCE, (kind,)) if is_reference else kind


def _of_declarator(declarator: Node, read: Read) -> Expression:
    return _as_result(declarator, _declared_by(declarator.parent, declarator, read)) if declarator.parent else UNKNOWN


def _parameter(parameter: Node, read: Read) -> Expression:
    declarator = field(parameter, "declarator")
    return built_in(FUNCTION_POINTER) if declarator and declared(declarator).parameters else _whole(parameter, read)


def _tagged(specifier: Node, read: Read) -> Expression:
    """The fields of a struct without a name are bound in the class around it, so it stands for that class."""
    if name := field(specifier, "name"):
        return read(name)
    around = specifier.parent
    return (
        OWN_OBJECT if around and around.type == "field_declaration" and specifier.type != "enum_specifier" else UNKNOWN
    )


TYPES: dict[str, Reader] = {
    **dict.fromkeys(CLASS_NAMES, _named),
    **dict.fromkeys(("primitive_type", "sized_type_specifier"), lambda node, read: _number(text(node))),
    **dict.fromkeys(("struct_specifier", "class_specifier", "union_specifier", "enum_specifier"), _tagged),
    **dict.fromkeys(("declaration", "field_declaration", "for_range_loop"), _stated),
    **dict.fromkeys(("type_descriptor", "type_definition"), _whole),
    **dict.fromkeys(("parameter_declaration", "optional_parameter_declaration"), _parameter),
    **dict.fromkeys(("function_declarator", "pointer_declarator", "reference_declarator"), _of_declarator),
    "function_definition": _result,
    "dependent_type": rules.inner,
    "variadic_parameter_declaration": lambda node, read: ("sequence", _whole(node, read)),
    **dict.fromkeys(("...", "variadic_parameter"), rules.constant(("sequence", built_in(ANY_ARGUMENTS)))),
}
read_type: Read = rules.reading(TYPES)
