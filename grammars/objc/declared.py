"""Tell what a bare name means where the scopes alone do not: in an `@implementation`, and after an underscore."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.c.declarators import declared
from myc.grammars.expressions import Expression
from myc.grammars.per_file import descendants, per_file
from myc.grammars.readers import ancestors
from myc.grammars.rules import text

if TYPE_CHECKING:
    from tree_sitter import Node

_DECLARATIONS = ("declaration", "function_definition", "parameter_declaration")


def among_methods(name: Node) -> Expression | None:
    """A function or a variable of C may stand among a class's methods. It is named after that class, but is global."""
    owner = _c_names(name).get(text(name))
    return ("member", ("written", owner.end_byte), text(name)) if owner else None


def is_instance_variable(name: Node) -> bool:
    """By convention it starts with an underscore. Its declaration may be in a header, or be implied by a property."""
    written = text(name)
    return written.startswith("_") and written[1:2].isalpha() and written not in _c_names(name)


@per_file
def _c_names(root: Node) -> dict[str, Node | None]:
    """Each name that the file declares as C does, with the class among whose methods alone it is declared."""
    found: dict[str, Node | None] = {}
    for declaration in descendants(root, *_DECLARATIONS):
        around = next(ancestors(declaration, ("class_implementation", "method_definition", *_DECLARATIONS)), None)
        owner = around if around and around.type == "class_implementation" else None
        for declarator in declaration.children_by_field_name("declarator"):
            name = text(declared(declarator).name)
            found[name] = owner if found.get(name, owner) == owner else None
    return found
