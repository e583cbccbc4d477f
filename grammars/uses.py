"""What a language's `uses.py` provides: how to tell what a name is doing where it stands.

Definitions, declared variables, calls and bases are known from the language's queries, and need no mention here.

A *place* says where a node stands in its parent. `assignment.left` is that field of an `assignment`, `assignment.0` its
first named child, `assignment` any child, and `*.type` that field of any parent.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

from myc.grammars import FOLDER
from myc.grammars.expressions import Expression
from myc.grammars.not_code import QUOTED
from myc.grammars.readers import children, qualified
from myc.grammars.rules import Read, text

if TYPE_CHECKING:
    from tree_sitter import Node

# `given` is a key that gives a member its first value. It is a write, but only where its owner is known.
Action = Literal["read", "write", "given", "type", "import", "extends"]
Meant = list[tuple[Action, Expression]]
# Given the smallest node that holds a word, and the word, says all that the word stands for there.
# None leaves the word to the other rules.
WordReader = Callable[["Node", str, Read], Meant | None]

HASH_COMMENTS = rb"#.*|" + QUOTED


class Accessor(NamedTuple):
    """How a language writes one kind of use of a member that a related language declares."""

    word: str
    written_as: Literal["call", "read", "write"]
    # What it does to the member.
    kind: Literal["call", "read", "write"]


class UseRules(NamedTuple):
    """The defaults are the names that most grammars use."""

    # The places of what is assigned, incremented or deleted.
    written: tuple[str, ...] = (
        *("assignment.left", "assignment_expression.left", "assignment_statement.left"),
        *("augmented_assignment_expression.left", "update_expression"),
    )
    # The nodes that may lie between a name and such a place, as in `(a, b) = ...`.
    patterns: tuple[str, ...] = ("parenthesized_expression",)
    # Has the last word on whether the node in such a place is written, as where `++a` and `-a` are one type of node.
    is_written: Callable[[Node], bool] = lambda node: True
    # Every name in these places, however deep, is a type. So is every `type_identifier`.
    types: tuple[str, ...] = ()
    # Every name in these places, however deep, is imported.
    imports: tuple[str, ...] = ("import_statement", "import_declaration")
    # The places of bases that `references.scm` does not capture one by one.
    bases: tuple[str, ...] = ()
    # A bare name in these places refers to nothing: it is being declared, or it labels an argument or a statement.
    labels: tuple[str, ...] = ("*.name", "*.label")
    # The exceptions to `labels`.
    not_labels: tuple[str, ...] = ()
    # Names in these places, however deep, are looked up outside the function or class whose head they are in.
    read_outside: tuple[str, ...] = ()
    # The places of names that declare a member of the type around them, and that no query captures.
    members: tuple[str, ...] = ()
    # Given a name, gives that of the variable whose object has it as a key. Such keys serve as an enum's members do.
    key_of: Callable[[Node], Node | None] | None = None
    # Whether a name that the parser was kept from seeing is read, as a macro in a signature is.
    reads_hidden_names: bool = False
    # The endings of files whose top-level names every other file sees, unless they export some.
    global_declarations: tuple[str, ...] = ()
    # Whether an enum's members are also named without their enum.
    bare_enum_members: bool = False
    # Given the name of a variable where it is defined, says whether reading it is a call.
    is_property: Callable[[Node], bool] | None = None
    # Given a bare name, gives the object whose members it may name before any outer name, where there is one.
    implied_receiver: Callable[[Node, Read], Expression | None] | None = None
    # Given the name of a related language's member, and whether it is a variable, gives its other spellings here.
    accessors: Callable[[str, bool], Iterable[Accessor]] = lambda name, is_variable: ()
    # A pattern for the comments and strings that a skim of the text steps over.
    not_code: bytes = rb"//.*|/\*[\s\S]*?(?:\*/|\Z)|" + QUOTED
    # For words that the rules above would misread, by the type of their node.
    words: Mapping[str, WordReader] = {}
    # For a language whose tree is only an outline: all that the word at a byte of a source stands for.
    word_at: Callable[[bytes, int], Meant] | None = None
    # Whether names ignore case. Sources are then searched in lower case, in which the language must export each name.
    ignores_case: bool = False


@cache
def use_rules_of(family: str) -> UseRules:
    if not os.path.exists(f"{FOLDER}/{family}/uses.py"):
        return UseRules()
    rules: UseRules = import_module(f"myc.grammars.{family}.uses").USES
    return rules


def inside_a_flat_type(node: Node, word: str, read: Read) -> Meant | None:
    """The `B` of `A.B.C`, in a grammar that gives the three names as siblings."""
    names = children(node.parent, node.type) if parent_type(node) == "user_type" else []
    if node not in names[1:-1]:
        return None
    return [("type", qualified([text(each) for each in names[: names.index(node) + 1]]))]


def is_field(node: Node, name: str) -> bool:
    """Whether a node is this field of its parent."""
    return node.parent is not None and node.parent.child_by_field_name(name) == node


def parent_type(node: Node | None) -> str:
    return node.parent.type if node and node.parent else ""
