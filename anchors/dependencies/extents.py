"""Where a named thing stands in a document. It need not be a definition: a field or an enum's member will do."""

from __future__ import annotations

import re

from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.records import own_name

CONSTRUCTORS = ("__init__", "constructor", "initialize", "init", "__construct", "new")
_MOST_LINES_IN_A_VALUE = 200
_GIVEN_A_VALUE = r"(\w+)(?=\s*(?::[^=\n]+)?=(?![=>]))"
_ASSIGNED = re.compile(rf"(?<![\w.]){_GIVEN_A_VALUE}")
_ASSIGNED_TO_SELF = re.compile(rf"(?:\.|->|@)#?{_GIVEN_A_VALUE}")
_DECLARED = re.compile(r"(?<![\w.])(\w+)")
# As in an enum that has no name.
_LISTED = re.compile(r"(?:^|[{,])\s*([A-Z]\w*)\s*(?=[,}]|$)")
_IMPORT = re.compile(r"import|^(export_clause|use_declaration|object_pattern)$")


def spans_named(document: Document, name: str) -> list[Span]:
    """There are several for overloads."""
    if units := [unit for unit in document.units if unit.qualified_name == name]:
        return [unit.span for unit in units]
    container = name.rpartition(".")[0]
    owners = [unit for unit in document.units if unit.qualified_name == container] if container else [document.root]
    lines = (_line_of_field(owner, own_name(name)) for owner in owners if not owner.is_function)
    return [_statement_at(document, line) for line in lines if line][:1]


def unit_at(span: Span, name: str) -> Unit | None:
    return next((each for each in span.document.starting_near(span.start) if each.qualified_name == name), None)


def constructor_of(unit: Unit) -> Unit | None:
    return next((each for each in unit.children if each.is_function and each.name in (*CONSTRUCTORS, unit.name)), None)


def bare(name: str) -> str:
    """Without the marks that a language adds, as in `@limit` and `$limit`."""
    return own_name(name).strip("@$#!?") or name


def _line_of_field(owner: Unit, name: str) -> int | None:
    """Where it is given a value, outside the methods or else in the constructor. Failing that, where it is declared."""
    document, word = owner.document, bare(name)
    lines = dict(enumerate(document.code_of(owner.start, owner.end).split("\n"), owner.start))
    holding = [number for number, line in lines.items() if word in line]
    members = [each for each in owner.children if each.kind != "variable"]
    own = [number for number in holding if not any(each.start <= number <= each.end for each in members)]
    maker = constructor_of(owner) if owner.parent else None
    in_constructor = [number for number in holding if maker and maker.start <= number <= maker.end]
    for numbers, pattern in (
        (own, _ASSIGNED),
        (in_constructor, _ASSIGNED_TO_SELF),
        (own, _DECLARED if owner.parent else _LISTED),
    ):
        for number in numbers:
            if word in pattern.findall(lines[number]) and not _is_in_an_import(document, number, word):
                return number
    return None


def _is_in_an_import(document: Document, line: int, word: str) -> bool:
    """The names that an import lists look like the members of an enum."""
    if document.syntax is None:
        return False
    first, last = document.byte_range(line, line)
    start = max(document.syntax.code.find(word.encode(errors="replace"), first, last), first)
    node = document.syntax.root.descendant_for_byte_range(start, start + 1)
    while node and not _IMPORT.search(node.type):
        node = node.parent
    return node is not None


def _statement_at(document: Document, start: int) -> Span:
    """It goes on until the brackets that it opens are closed."""
    depth = 0
    for end in range(start, min(start + _MOST_LINES_IN_A_VALUE, len(document.lines)) + 1):
        code = document.code_of(end, end)
        depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        if depth <= 0:
            return Span(document, start, end)
    return Span(document, start, start)
