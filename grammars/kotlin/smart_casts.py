"""Find the code in which a test has narrowed the type of a name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, OWN_OBJECT_NAME, Expression
from myc.grammars.kotlin.types import read_type
from myc.grammars.readers import ancestors, child
from myc.grammars.rules import Guard, Read, field, parts, text

if TYPE_CHECKING:
    from tree_sitter import Node

# The operation whose right side runs only after the left was true, and only after it was false.
_GOES_ON = {True: "conjunction_expression", False: "disjunction_expression"}
# These return only if their argument is true.
_ASSERTIONS = ("require", "check", "assertTrue")


def guards(test: Node, read: Read) -> Iterator[Guard]:
    if test.type == "type_test":
        subject, spans = _in_when(test, read)
    else:
        subject = read(parts(test)[0])
        spans = _after_a_cast(test) if test.type == "as_expression" else list(_guarded(test))
    subject = ("name", OWN_OBJECT_NAME) if subject == OWN_OBJECT else subject
    return (Guard(subject, read_type(parts(test)[-1]), start, end) for start, end in spans)


def _in_when(test: Node, read: Read) -> tuple[Expression, list[tuple[int, int]]]:
    entry = next(ancestors(test, ("when_entry",)), test)
    written = child(entry.parent, "when_subject")
    subject = child(child(written, "variable_declaration"), "simple_identifier") or next(iter(parts(written)), None)
    # A guard is shown to the parser as one more condition, but keeps its own text.
    is_alone = not any(text(part) == "," for part in entry.children)
    return read(subject), [(test.end_byte, entry.end_byte)] if is_alone and child(test, "is") else []


def _after_a_cast(cast: Node) -> list[tuple[int, int]]:
    is_statement = cast.parent is not None and cast.parent.type == "statements" and child(cast, "as") is not None
    return [(cast.end_byte, cast.parent.end_byte)] if cast.parent and is_statement else []


def _guarded(test: Node) -> Iterator[tuple[int, int]]:
    # Whether the type is proven when `node` is true, or else when it is false.
    node, when = test, child(test, "is") is not None
    while parent := node.parent:
        if parent.type == "prefix_expression" and node.type == "parenthesized_expression" and child(parent, "!"):
            when = not when
        elif parent.type == _GOES_ON[when]:
            yield node.end_byte, parent.end_byte
        elif parent.type != "parenthesized_expression":
            yield from _decided_by(parent, node, when)
            return
        node = parent


def _decided_by(choice: Node, condition: Node, when: bool) -> Iterator[tuple[int, int]]:
    around = choice.parent or choice
    if choice.type == "when_condition" and when:
        yield choice.end_byte, around.end_byte
    elif choice.type == "value_argument" and when:
        call = next(ancestors(choice, ("call_expression",)), None)
        if call and call.parent and text(parts(call)[0]) in _ASSERTIONS:
            yield call.end_byte, call.parent.end_byte
    elif field(choice, "condition") == condition and (taken := field(choice, "consequence")):
        if when:
            yield taken.byte_range
        else:
            last = parts(child(taken, "statements") or taken)[-1:]
            exits = around.type == "statements" and any(each.type == "jump_expression" for each in last)
            yield taken.end_byte, (around if exits else choice).end_byte
