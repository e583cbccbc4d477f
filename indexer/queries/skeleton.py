"""A file's signatures without their bodies."""

from __future__ import annotations

import re
from typing import NamedTuple

from tree_sitter import Node

from myc.grammars import language_of, parsing
from myc.grammars.language import Language
from myc.grammars.recovery import mend
from myc.indexer import sources
from myc.indexer.index import Index
from myc.indexer.outline import Outlined, outline
from myc.indexer.parse_guard import ParseGuard
from myc.indexer.records import Symbol
from myc.workspace.errors import InputError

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
    language = language_of(path)
    if language is None:
        raise InputError("no_grammar", f"{path} is in no language that myc parses. `myc grep` searches any file.")
    try:
        data = sources.read_bytes(index.workspace.root, path)
        text = sources.as_text(data)
        if sources.is_minified(text):
            raise sources.Unreadable("minified")
        if ParseGuard(index).unparsable({(path, sources.content_id(data)): text}):
            raise sources.Unreadable("more than the parser can take")
    except sources.Unreadable as refusal:
        raise InputError("unreadable_file", f"{path} is not indexed, because it is {refusal}.") from None
    source = text.encode(errors="replace")
    queries = ("definitions", "prototypes", "shape") if prototypes else ("definitions", "shape")
    root = parsing.parse(language, source).root_node
    found = _signatures(language, queries, path, source, root)
    # As in the index, the parser's own recovery is kept unless it lost or misplaced a definition.
    can_mend = root.has_error and not language.unparsed
    if can_mend and (mended := mend(source, lambda part: not parsing.parse(language, part).root_node.has_error)):
        found_in_mended = _signatures(language, queries, path, mended, parsing.parse(language, mended).root_node)
        if not {each.symbol for each in found_in_mended} <= {each.symbol for each in found}:
            return found_in_mended
    return found


def _signatures(language: Language, queries: tuple[str, ...], path: str, source: bytes, root: Node) -> list[Signature]:
    found = parsing.matches(language, queries, root)
    code = bytearray(source)
    for comment in (node for _, captures in found for node in captures.get("comment", ())):
        code[comment.start_byte : comment.end_byte] = b" " * (comment.end_byte - comment.start_byte)
    signatures: list[Signature] = []
    for definition in outline(language, (match for match in found if "name" in match[1])):
        depth = signatures[definition.parent].depth + 1 if definition.parent >= 0 else 0
        text = _head(definition, code)
        text_names_owner = definition.owner.rpartition(".")[2] in text.partition(definition.name)[0]
        only_declares = _body(definition) is None or re.search(r"@(?:\w+\.)?overload\b", text) is not None
        symbol = Symbol(
            definition.name, definition.qualified_name, definition.kind, path, definition.start, definition.end
        )
        signatures.append(Signature(symbol, depth, text, "" if text_names_owner else definition.owner, only_declares))
    return signatures


def _head(definition: Outlined, code: bytearray) -> str:
    body = _body(definition)
    written = code[definition.start_byte : body.start_byte if body else definition.whole.end_byte].decode()
    if not body and definition.kind in ("struct", "interface", "enum"):
        # The members lie deeper in the tree, as in Go's types and C's typedefs.
        written = re.sub(r"\{.*\}", "{…}", written, flags=re.DOTALL)
    text = _LAYOUT.sub(lambda found: found["string"] or " " * bool(found["space"]), written).strip().rstrip(" :;{")
    longest = LONGEST_VARIABLE if definition.kind == "variable" else LONGEST_SIGNATURE
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def _body(definition: Outlined) -> Node | None:
    """A variable has none, unless it is a property with accessors."""
    content = definition.content
    if definition.kind == "variable":
        return next((child for child in content.named_children if child.type in _ACCESSORS), None)
    bodies = (child for child in content.named_children if child.type.endswith(("body", "block", *_ACCESSORS)))
    return content.child_by_field_name("body") or next(bodies, None)
