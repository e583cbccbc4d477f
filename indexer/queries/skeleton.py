"""A file's signatures without their bodies."""

from __future__ import annotations

import re
from typing import NamedTuple

from tree_sitter import Node

from myc.grammars import parsing
from myc.grammars.code import Code
from myc.indexer import sources
from myc.indexer.file_code import read_code
from myc.indexer.index import Index
from myc.indexer.outline import Outlined, outline
from myc.indexer.records import Symbol
from myc.workspace.errors import InputError
from myc.workspace.text import shortened

LONGEST_SIGNATURE = 400
# A variable's value is not its signature, but the start of it says what the variable is.
LONGEST_VARIABLE = 80

_ACCESSORS = ("accessor_list", "computed_property")
# A string is kept as it is, padding inside brackets goes, and other white space becomes one space.
_LAYOUT = re.compile(r"""(?P<string>"[^"\n]*"|'[^'\n]*')|(?<=[(\[])\s+|,?(?<!\s)\s+(?=[)\]])|(?P<space>\s+)""")


class Signature(NamedTuple):
    symbol: Symbol
    # How many definitions hold this one.
    depth: int
    text: str
    # The type that it is attached to from outside, unless the text names it.
    owner: str
    # Whether it has no code of its own, as the signature of an overload has none.
    only_declares: bool


def skeleton(index: Index, path: str, *, prototypes: bool = False) -> list[Signature]:
    """With `prototypes`, also the functions that are only declared here, which are no symbols."""
    try:
        code = read_code(index, path)
    except sources.Unreadable as refusal:
        raise InputError("unreadable_file", f"{path} is not indexed, because it is {refusal}.") from None
    if code is None:
        raise InputError("no_grammar", f"{path} is in no language that myc parses. `myc grep` searches any file.")
    queries = ("definitions", "prototypes", "shape") if prototypes else ("definitions", "shape")
    found = _signatures(code, queries, path)
    # As in the index, the parser's own recovery is kept unless it lost or misplaced a definition.
    if mended := code.mended():
        found_in_mended = _signatures(mended, queries, path)
        if not {each.symbol for each in found_in_mended} <= {each.symbol for each in found}:
            return found_in_mended
    return found


def _signatures(parsed: Code, queries: tuple[str, ...], path: str) -> list[Signature]:
    language = parsed.language
    found = parsing.matches(language, queries, parsed.root)
    code = bytearray(parsed.source)
    for comment in (node for _, captures in found for node in captures.get("comment", ())):
        code[comment.start_byte : comment.end_byte] = b" " * (comment.end_byte - comment.start_byte)
    signatures: list[Signature] = []
    for definition in outline(language, (match for match in found if "name" in match[1])):
        depth = signatures[definition.parent].depth + 1 if definition.parent >= 0 else 0
        text = _head(definition, code, is_general=not language.has_uses)
        before_name = re.split(rf"(?<!\w){re.escape(definition.name)}(?!\w)", text)[0]
        text_names_owner = definition.owner.rpartition(".")[2] in before_name
        only_declares = _body(definition) is None or re.search(r"@(?:\w+\.)?overload\b", text) is not None
        symbol = Symbol(
            definition.name, definition.qualified_name, definition.kind, path, definition.start, definition.end
        )
        if parsed.is_own_symbol(definition.qualified_name):
            symbol, text = symbol._replace(start=1, end=parsed.line_count), f"<{definition.name}>"
        signatures.append(Signature(symbol, depth, text, "" if text_names_owner else definition.owner, only_declares))
    return signatures


def _head(definition: Outlined, code: bytearray, *, is_general: bool) -> str:
    body = _body(definition)
    written = code[definition.start_byte : body.start_byte if body else definition.whole.end_byte].decode()
    if is_general and (not body or not written.strip()):
        # Nothing tells where the head ends, so it is taken to end with the line of the name.
        line_end = code.find(b"\n", definition.name_node.end_byte, definition.whole.end_byte)
        written = code[definition.start_byte : line_end if line_end >= 0 else definition.whole.end_byte].decode()
    if not body and definition.kind in ("struct", "interface", "enum"):
        # The members lie deeper in the tree, as in Go's types and C's typedefs.
        written = re.sub(r"\{.*\}", "{…}", written, flags=re.DOTALL)
    text = _LAYOUT.sub(lambda found: found["string"] or " " * bool(found["space"]), written).strip().rstrip(" :;{")
    longest = LONGEST_VARIABLE if definition.kind == "variable" else LONGEST_SIGNATURE
    return shortened(text, longest)


def _body(definition: Outlined) -> Node | None:
    """A variable has none, unless it is a property with accessors."""
    content = definition.content
    if definition.named.body:
        return definition.named.body
    if definition.kind == "variable":
        return next((child for child in content.named_children if child.type in _ACCESSORS), None)
    bodies = (child for child in content.named_children if child.type.endswith(("body", "block", *_ACCESSORS)))
    return content.child_by_field_name("body") or next(bodies, None)
