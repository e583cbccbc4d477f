"""How Rust's calls take their arguments, and the record of all its rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import Expression, built_in
from myc.grammars.overloading import Argument, Overloading
from myc.grammars.rules import Parameter, Read, Rules, SpecialMethods, field, parts, text
from myc.grammars.rust import tokens
from myc.grammars.rust.implied import implied
from myc.grammars.rust.items import links, signature
from myc.grammars.rust.literals import as_argument
from myc.grammars.rust.modules import STANDARD, RustModules
from myc.grammars.rust.paths import GLOBS, PRIMITIVES, impl_around, segments
from myc.grammars.rust.patterns import unpack
from myc.grammars.rust.types import TYPES, read_type, type_arguments
from myc.grammars.rust.values import VALUES, called_name, declared_type, expected, listed, trait_called

if TYPE_CHECKING:
    from tree_sitter import Node

# Each of these has a method `fmt`, which takes the same argument. So that argument is labelled with the trait.
_FORMATS = ("Display", "Debug", "LowerHex", "UpperHex", "Binary", "Octal", "Pointer")
_FINAL_TYPES = (*PRIMITIVES, "String", "Vec", "slice", "Option", "Result", "Range")


def _format_implemented(node: Node) -> str:
    impl = impl_around(node)
    trait = "".join(segments(field(impl, "trait"))[-1:]) if impl else ""
    return trait if trait in _FORMATS else ""


def _parameters(node: Node) -> Iterator[Parameter]:
    function = node.parent or node
    label = _format_implemented(node) if text(field(function, "name")) == "fmt" else ""
    for parameter in node.children:
        # A closure's `_` is no named node, but it takes a place.
        if (
            parameter.is_extra
            or parameter.type == "attribute_item"
            or not (parameter.is_named or parameter.type == "_")
        ):
            continue
        pattern = field(parameter, "pattern") if parameter.type == "parameter" else None
        if parameter.type == "self_parameter" or text(pattern) == "self":
            continue
        if pattern:
            yield Parameter(pattern, parameter, label=label)
        elif parameter.type == "variadic_parameter":
            yield Parameter(node, is_variadic=True)
        else:
            # A closure may list names alone, and a function's type may list types alone.
            yield Parameter(parameter) if node.type == "closure_parameters" else Parameter(node, parameter)


def _arguments(node: Node, read: Read) -> Iterator[Argument]:
    call = node.parent or node
    if node.type == "token_tree":
        return map(Argument, tokens.arguments(node, read) if tokens.is_a_call(node) else ())
    if node.type == "[":
        return iter([Argument(as_argument(parts(call)[-1], read))])
    function = field(call, "function") or call
    name = called_name(function)
    if name[:1].isupper():
        return iter(())  # A struct or a variant has no overloads to choose from.
    trait = trait_called(call) if function.type == "scoped_identifier" else ""
    label = (trait or _format_implemented(node)) if name == "fmt" else ""
    return (Argument(as_argument(each, read), label) for each in listed(node)[bool(trait) :])


def _type_arguments(node: Node) -> Iterator[Expression]:
    if node.type == "token_tree":
        return tokens.type_arguments(node)
    return map(read_type, type_arguments(field(node.parent or node, "function")))


RULES = Rules(
    VALUES,
    {**TYPES, "let_declaration": declared_type},
    links,
    RustModules,
    _parameters,
    unpack,
    signature=signature,
    open_classes=True,
    special_methods=SpecialMethods(
        lookup=("index",), iterate=("__items",), advance=("__item",), forward=("deref", GLOBS)
    ),
    built_ins={"None": built_in("Option"), **dict.fromkeys(("std::", "core::", "alloc::"), ("module", STANDARD))},
    implied=implied,
    expected=expected,
    shadowing=True,
    overloads=True,
    overloading=Overloading(
        _arguments,
        _type_arguments,
        conversions={**dict.fromkeys(_FINAL_TYPES, ()), "{float}": ("f64", "f32")},
        by_traits=True,
        open_ended=("from", "try_from", "from_iter", "extend", "eq", "partial_cmp", "index"),
    ),
    library_modules=(STANDARD,),
    built_together=lambda files, one, other: True,
    implicit_interfaces=True,
)
