"""The rules of C and C++, with their includes and namespaces."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars import rules
from myc.grammars.c import platforms, signatures, units, values, variables
from myc.grammars.c.headers import Headers, is_header
from myc.grammars.c.types import ARITHMETIC, NUMBERS, PROMOTIONS, TYPES, path_of
from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.linking import OR_ANYWHERE, Linking
from myc.grammars.overloading import Overloading
from myc.grammars.rules import HiddenName, Link, Read, Role, Rules, SpecialMethods, dotted, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# The namespaces whose common types `library.hpp` outlines.
_LIBRARIES = ("std", "boost", "absl")


def _links(node: Node, read: Read) -> Iterator[Link]:
    if node.type == "preproc_include":
        header: Expression = ("module", text(field(node, "path")).strip('">'))
        yield from (Link("import", "*", header), Link("export", "*", header))
    elif node.type == "namespace_definition":
        yield from (Link("package", name) for name in re.findall(r"\w+", text(field(node, "name"))) if name != "std")
    elif node.type == "preproc_arg":
        yield from (Link("package", name) for name in units.opened_by_a_macro(node))
    elif node.type == "namespace_alias_definition":
        yield Link("import", text(field(node, "name")), _namespace(dotted(text(parts(node)[-1]).lstrip(":"), "::")))
    elif all(child.type != "namespace" for child in node.children):
        used = path_of(parts(node)[-1], "name")[0] if parts(node) else UNKNOWN
        # In a class, `using Base::f` only brings back what the base has. `using Base::Base` brings no name.
        is_in_class = node.parent is not None and node.parent.type == "field_declaration_list"
        if used[0] == "member" and not (is_in_class and text(node).count(used[2]) > 1):
            # A base that is a template's parameter may be any class.
            yield Link("import", used[2], values.through(OR_ANYWHERE, used, used[2]) if is_in_class else used)


def _namespace(path: Expression) -> Expression:
    if path[0] == "member":
        return ("member", _namespace(path[1]), path[2])
    return ("type", path[1]) if path[0] == "name" else UNKNOWN


def _role(header: str, name: str) -> Role:
    if header.startswith("#"):
        return "macro"
    words = re.findall(r"\w+", header)
    if "static" in words or "explicit" in words:
        return "static" if "static" in words else "explicit"
    return "conversion" if re.match(r"operator (?!new\b|delete\b)", name) else "plain"


def _hidden_names(source: bytes) -> Iterator[HiddenName]:
    # Imported late, since a query needs the rules but never reads a source.
    from myc.grammars.c.hidden import hidden_names

    return hidden_names(source)


RULES = Rules(
    values=values.VALUES,
    types={**TYPES, "decltype": lambda node, read: rules.inner(node, values.read_value)},
    links=_links,
    modules=Headers,
    parameters=variables.parameters,
    unpack=variables.unpack,
    implied=values.implied,
    role=_role,
    hidden_names=_hidden_names,
    one_namespace=True,
    kin=("objc",),
    open_classes=True,
    implicit_self=True,
    shadowing=True,
    special_methods=SpecialMethods(
        call=("operator()",), lookup=("operator[]",), iterate=("begin",), advance=("operator*",)
    ),
    overloads=True,
    signature=signatures.signature,
    overloading=Overloading(
        values.arguments, values.type_arguments, never_null=NUMBERS, arithmetic=ARITHMETIC, hides_inherited=True
    ),
    library_modules=_LIBRARIES,
    linking=Linking(
        unit=units.unit,
        without_overloads=("c",),
        is_for_a_platform=platforms.is_for_a_platform,
        may_be_built_together=platforms.may_be_built_together,
        is_header=is_header,
        comparable=signatures.comparable,
        keeps_its_object=signatures.keeps_its_object,
        takes_a_temporary_object=signatures.takes_a_temporary_object,
        is_constrained=signatures.is_constrained,
        promotions=PROMOTIONS,
        truth="bool",
    ),
)
