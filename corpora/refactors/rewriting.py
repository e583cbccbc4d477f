"""Rewrite the inside of one function: its layout, its names, or a single token of its meaning."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from tree_sitter import Node

from myc.corpora.reading import Definition, is_comment, leaves, lines_of
from myc.corpora.refactors.dialects import dialect_of, indentation

_OPPOSITES = (
    ("<", "<="), (">", ">="), ("==", "!="), ("===", "!=="), ("+", "-"), ("+=", "-="), ("&&", "||"), ("and", "or"),
    ("true", "false"), ("True", "False"), ("break", "continue"),
)  # fmt: skip
_OPPOSITE = {one: other for pair in _OPPOSITES for one, other in (pair, pair[::-1])}
_ARGUMENTS = ("argument_list", "arguments")
_PLAIN_STRING = re.compile(r"""(["'])[\w .,:/-]+\1""")
_NAMES = ("identifier", "property_identifier", "type_identifier", "shorthand_property_identifier")


class Splice(NamedTuple):
    """New text for a range of the file's bytes."""

    start: int
    end: int
    text: str


def spliced(function: Definition, splices: Iterable[Splice]) -> list[str]:
    """The function's lines afterwards. Of splices that overlap, only the first applies."""
    file, place = function.file, function.place
    position = sum(len(line.encode(errors="replace")) + 1 for line in file.lines[: place.start - 1])
    last = position + len(function.text.encode(errors="replace"))
    parts = []
    for start, end, text in sorted(splices):
        if start >= position:
            parts += [file.source[position:start].decode(), text]
            position = end
    return "".join([*parts, file.source[position:last].decode()]).split("\n")


def over(node: Node, text: str) -> Splice:
    return Splice(node.start_byte, node.end_byte, text)


def parameters(function: Definition) -> list[str]:
    """Those that are plain names."""
    return [function.file.written(node) for node in _parameter_nodes(function)]


def declared(function: Definition, statement: Node) -> str | None:
    """The variable that a statement gives its value to, if it is that simple."""
    if statement.type == "assignment":
        name = statement.child_by_field_name("left")
    else:
        declarators = [node for node in statement.named_children if node.type == "variable_declarator"]
        name = declarators[0].child_by_field_name("name") if len(declarators) == 1 else None
    return function.file.written(name) if name and name.type == "identifier" else None


def local_renaming(function: Definition, new_name: str, random: Random) -> list[Splice]:
    """Empty unless some local variable's name is used for nothing else, so that no scopes need resolving."""
    choices = []
    for statement in function.statements:
        if name := declared(function, statement):
            uses = _uses(function, name)
            if uses and statement.start_byte <= uses[0].start_byte and sum(_is_in(use, statement) for use in uses) == 1:
                choices.append(uses)
    return [over(use, new_name) for use in random.choice(choices)] if choices else []


def reformatting(function: Definition, random: Random) -> list[Splice]:
    """What a formatter and a commenter might do. None of it changes the code."""
    file, dialect = function.file, dialect_of(function.file)
    splices = []
    for statement in function.statements:
        if file.fills_lines([statement]) and random.random() < 0.4:
            margin = indentation(file.lines[statement.start_point[0]])
            splices.append(_before(statement, f"{dialect.comment} This step matters.\n\n{margin}"))
    for leaf in _body_leaves(function):
        text, parent = file.written(leaf), leaf.parent
        if _PLAIN_STRING.fullmatch(text) and leaf.type == "string":
            quote = "'" if text[0] == '"' else '"'
            splices.append(over(leaf, quote + text[1:-1] + quote))
        elif text == "(" and parent and parent.type in _ARGUMENTS and _is_flat(parent) and random.random() < 0.6:
            margin = indentation(file.lines[leaf.start_point[0]])
            splices += [_before(argument, f"\n{margin}    ") for argument in parent.named_children]
            needs_comma = dialect.allows_trailing_comma and parent.children[-2].type != ","
            splices.append(_before(parent.children[-1], f"{',' * needs_comma}\n{margin}"))
    return splices


def additions(function: Definition, random: Random) -> list[Splice]:
    """A new statement for about every four old ones, and at least one."""
    file = function.file
    places = [statement for statement in function.statements if file.fills_lines([statement])]
    splices = []
    for statement in random.sample(places, min(len(places), 1 + len(places) // 4)):
        added = random.choice(dialect_of(file).additions).format(random.choice(parameters(function) or ["state"]))
        splices.append(_before(statement, f"{added}\n{indentation(file.lines[statement.start_point[0]])}"))
    return splices


def changes_of_meaning(function: Definition) -> dict[str, list[list[Splice]]]:
    """Every smallest change that makes the function different code, by its sort. None adds or removes a line."""
    found = defaultdict(list)
    for sort, splice in _token_changes(function):
        found[sort].append([splice])
    for name in parameters(function):
        if uses := _uses(function, name):
            found["parameter"].append([over(use, f"{name}2") for use in uses])
    return found


def disguise(function: Definition, words: Iterable[str]) -> list[Splice]:
    """The same skeleton about something else: every name, number and string is another."""
    new_words: dict[str, str] = {}
    supply = iter(words)
    splices = []
    for leaf in leaves(function.outlined.whole):
        text = function.file.written(leaf)
        is_string = "string" in leaf.type and leaf.is_named
        if is_string or (leaf.type in _NAMES and text != "self"):
            word = new_words.get(text) or new_words.setdefault(text, next(supply))
            splices.append(over(leaf, f'"{word}"' if is_string else word))
        elif text.isdecimal():
            splices.append(over(leaf, str(int(text) + 7)))
    return splices + [over(node, "") for node in _comments(function.outlined.whole)]


def _token_changes(function: Definition) -> Iterator[tuple[str, Splice]]:
    file, names = function.file, parameters(function)
    for leaf in leaves(function.outlined.content):
        text, parent = file.written(leaf), leaf.parent
        assert parent
        is_in_body = function.body is not None and _is_in(leaf, function.body)
        if leaf.type == "type_identifier" or (leaf.type == "identifier" and parent.type == "type"):
            yield "type", over(leaf, f"Other{text}")
        elif not is_in_body:
            continue
        elif text in _OPPOSITE and (text[0] not in "<>" or parent.type.startswith(("binary", "comparison"))):
            yield "keyword" if text.isalpha() else "operator", over(leaf, _OPPOSITE[text])
        elif text in ("not", "!", "await") and parent.children[0] == leaf and parent.child_count == 2:
            yield "dropped_operator", Splice(leaf.start_byte, parent.children[1].start_byte, "")
        elif text.isascii() and text.isdecimal():
            yield "number", over(leaf, str(int(text) + 1))
        elif _PLAIN_STRING.fullmatch(text) and leaf.type != "character_literal":
            yield "string", over(leaf, f"{text[:-1]} {text[-1]}")
        elif leaf.type in _NAMES and file.source.startswith(b"(", leaf.end_byte) and _is_called(leaf):
            yield "called_name", over(leaf, f"{text}2")
        elif leaf.type == "identifier" and parent.type in _ARGUMENTS:
            yield from (("argument", over(leaf, other)) for other in names if other != text)
    if file.language.name == "python":
        yield from (("indentation", splice) for splice in _dedents(function))


def _dedents(function: Definition) -> Iterator[Splice]:
    """Take the last statement of an `if`, a loop or a `with` out of it."""
    for statement in function.statements:
        block = statement.children[-1] if statement.child_count else statement
        if block.type == "block" and len(inner := [node for node in block.named_children if not node.is_extra]) > 1:
            last = inner[-1]
            if len(set(lines_of([last]))) == 1 and function.file.fills_lines([last]) and last.type != "string":
                yield Splice(last.start_byte - (last.start_point[1] - statement.start_point[1]), last.start_byte, "")


def _parameter_nodes(function: Definition) -> Iterator[Node]:
    listed = function.outlined.content.child_by_field_name("parameters")
    for node in listed.named_children if listed else ():
        name = next((part for part in (node, *node.named_children) if part.type == "identifier"), None)
        if name and function.file.written(name) not in ("self", "cls"):
            yield name


def _uses(function: Definition, name: str) -> list[Node]:
    """Empty if the word also occurs as anything but this variable: an attribute, a keyword, in a string."""
    file = function.file
    uses = [
        leaf for leaf in leaves(function.outlined.whole) if leaf.type == "identifier" and file.written(leaf) == name
    ]
    for use in uses:
        assert use.parent
        is_label = use.parent.type in ("keyword_argument", "method_invocation") and (
            use.parent.child_by_field_name("name") == use
        )
        is_member = use.prev_sibling is not None and use.prev_sibling.type in (".", "::")
        if is_label or is_member or use.parent.type.startswith(("global", "nonlocal", "jsx", "dotted")):
            return []
    return uses if len(uses) == len(re.findall(rf"(?<![\w$]){re.escape(name)}(?![\w$])", function.text)) else []


def _comments(node: Node) -> list[Node]:
    return [node] if is_comment(node) else [comment for child in node.named_children for comment in _comments(child)]


def _body_leaves(function: Definition) -> Iterator[Node]:
    return (leaf for statement in function.statements for leaf in leaves(statement))


def _is_called(name: Node) -> bool:
    """Not so the name of an inner function where it is defined, which is a local variable."""
    return name.parent is not None and name.parent.child_by_field_name("body") is None


def _is_flat(arguments: Node) -> bool:
    is_one_line = arguments.start_point[0] == arguments.end_point[0]
    return is_one_line and arguments.named_child_count > 1 and not any(node.is_extra for node in arguments.children)


def _is_in(node: Node, outer: Node) -> bool:
    return outer.start_byte <= node.start_byte < outer.end_byte


def _before(node: Node, text: str) -> Splice:
    return Splice(node.start_byte, node.start_byte, text)
