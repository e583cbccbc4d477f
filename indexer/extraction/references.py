"""Record the places where a file uses names, and the type tests that guard them."""

from __future__ import annotations

from tree_sitter import Node

from myc.grammars.expressions import BASE_OBJECT, BASE_OBJECT_NAME, OWN_CLASS, Expression, referenced_name
from myc.grammars.rules import text
from myc.indexer.extraction.bindings import Binder
from myc.indexer.extraction.draft import Draft
from myc.indexer.file_summary import Invocation, Placed, Reference, ReferenceKind, TypeGuard


def read_references(draft: Draft, binder: Binder) -> None:
    read_value = draft.read_value
    for captures in draft.matches["call"]:
        node = captures["call"][0]
        if "receiver" in captures:
            callee: Expression = ("member", read_value(captures["receiver"][0]), text(node))
        else:
            callee = read_value(node)
        key = _read_invocation(draft, node, callee, captures["arguments"][0]) if "arguments" in captures else -1
        add_reference(draft, binder, "call", node, callee, key)
    for node in draft.nodes("implied"):
        for place, callee in draft.rules.implied(node, read_value):
            add_reference(draft, binder, "call", place, callee)
    # Deriving from a definition or exporting it names it without handing it on.
    only_named = {*draft.nodes("base"), *draft.nodes("exported")}
    for node in draft.nodes("reference"):
        if node not in only_named:
            add_reference(draft, binder, "value", node, read_value(node))


def add_reference(
    draft: Draft, binder: Binder, kind: ReferenceKind, node: Node, expression: Expression, invocation: int = -1
) -> None:
    """An expression that ends in no name is left out, because no search for a name could find it."""
    name = referenced_name(expression)
    if name is None:
        if kind != "call" or expression is not BASE_OBJECT:
            return
        name = BASE_OBJECT_NAME
    position = node.start_byte
    scope = draft.tree.at(position)
    if kind == "value" and expression[0] != "member" and binder.is_plain_local(name, scope):
        return
    if name == OWN_CLASS:
        binder.note_own_class(scope)
    reference = Reference(kind, node.end_point[0] + 1, scope, position, expression, invocation)
    draft.summary.references.setdefault(name, []).append(reference)


def read_guards(draft: Draft) -> None:
    for node in draft.nodes("guard"):
        for guard in draft.rules.guards(node, draft.read_value):
            name = referenced_name(guard.subject)
            if name is not None:
                proven = Placed(draft.tree.at(node.start_byte), node.start_byte, guard.value)
                draft.summary.guards.setdefault(name, []).append(
                    TypeGuard(guard.subject, proven, guard.start, guard.end)
                )


def _read_invocation(draft: Draft, called: Node, callee: Expression, listed: Node) -> int:
    """Record a call's arguments, and return the key to them."""
    language = draft.rules.overloading
    if language is None:
        return -1
    draft.summary.invocations[listed.start_byte] = Invocation(
        Placed(draft.tree.at(called.start_byte), called.start_byte, callee),
        list(language.arguments(listed, draft.read_value)),
        list(language.type_arguments(listed)),
    )
    return listed.start_byte
