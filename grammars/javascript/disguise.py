"""Valid JavaScript and TypeScript that the grammars lack, and what the parser is shown in its place."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from myc.grammars import languages, parsing
from myc.grammars.javascript.flow import without_types
from myc.grammars.stand_ins import StandIn, as_name, as_spaces, spelled, with_stand_ins

if TYPE_CHECKING:
    from tree_sitter import Node

_NAME = rb"[A-Za-z_$][\w$]*"
_STRING = rb"""(?:'[^'\n]*'|"[^"\n]*")"""
_IMPORT_CALL = rb"import\(\s*" + _STRING + rb",?\s*\)"
_MODIFIER = rb"(?:public|private|protected|static|declare|abstract|override|readonly)"
_KEYWORD = rb"(?:class|for|default|in|new|delete|if|case|switch|const|this|function|import|export|catch|void|do)"
_TYPE_KEYWORD = rb"(?:any|boolean|function|new|number|object|readonly|string|symbol|type|unknown)"
# Type arguments, nested up to four deep.
_ANGLED = rb"<(?:=>|[^<>]|<(?:=>|[^<>]|<(?:=>|[^<>]|<[^<>]*+>)*+>)*+>)*+>"
_LONGEST_TYPE_PARAMETERS = 2_000


def _module_type(written: bytes) -> bytes:
    """A name can stand wherever a type can. A call that is set out over several lines is left as it is."""
    return written if b"\n" in written else as_name(written)


def _operator_for_attributes(written: bytes) -> bytes:
    """`with {...}` becomes a statement of its own."""
    return b";void" if written.endswith(b"with") else b";typeof"


_IN_BOTH: list[StandIn] = [
    # A line that starts with `in_stock` is taken to go on with the operator `in`.
    (rb"^[ \t]*(i)n(?:stanceof)?(?:[_$\d]|\??:)", as_name),
    (rb"\bimport (defer|source) (?:\*|" + _NAME + rb" from\b)", as_spaces),
    (rb"\bimport(\.(?:defer|source))\(", as_spaces),
    (rb"\bexport\b[^;'\"]{0,2000}?\bfrom " + _STRING + rb"( with| assert) ?\{", _operator_for_attributes),
    (rb"\bfrom " + _STRING + rb" (assert) ?\{", spelled(b"with")),
    (
        rb"(?:^[ \t]*|[{;] |@[\w.]+(?:\([^()\n]*\))? |" + _MODIFIER + rb" )(accessor) #?" + _NAME + rb" ?[=:;?!}\n]",
        as_spaces,
    ),
    (rb"\bfor \(((?:await )?using) " + _NAME + rb" of\b", spelled(b"let")),
    # The escapes of a tagged template need not be valid.
    (rb"\\(u(?![\da-fA-F]{4}|\{[\da-fA-F]+\})|x(?![\da-fA-F]{2}))", spelled(b"_")),
]

_IN_JAVASCRIPT: list[StandIn] = [
    # Reserved words may name an attribute, a member in an element's name, an import or an export.
    (rb"\s(" + _KEYWORD + rb")=[\"'{]", as_name),
    (rb"</?(this)\.", as_name),
    (rb"</?[\w$.]+\.(" + _KEYWORD + rb")[\s/>]", as_name),
    (rb"[{,]\s*((?!default)" + _KEYWORD + rb") as " + _NAME + rb"\s*[,}]", as_name),
    (rb"\bas ((?!default)" + _KEYWORD + rb")\s*[,}]", as_name),
]

_IN_TYPESCRIPT: list[StandIn] = [
    (rb"\bexport (type) \*", as_spaces),
    # The variance of a type parameter.
    (rb"(?:[<,]|\*/|^)[ \t]*(?:const )?(in out|in|out) " + _NAME + rb"(?=\s*[,>]| =[^=]| extends\b)", as_spaces),
    (rb"\btypeof (" + _IMPORT_CALL + rb")", _module_type),
    (rb"\b(" + _IMPORT_CALL + rb")\.(?!then\b|catch\b|finally\b)", _module_type),
    # The grammar knows only some orders of modifiers.
    (rb"\b(?:abstract (?=override )|static (?=declare )|override (?=abstract ))(\w+) (?=[\w$#\[])", as_spaces),
    (rb"\b(static) (?:readonly )?\[" + _NAME + rb":", as_spaces),
    (rb"[\[,]\s*(?:\.\.\.)?(" + _TYPE_KEYWORD + rb")\??: ", as_name),
    # Words that are keywords only in some places.
    (rb"(?<![\w$.])(abstract|accessor|using)(?=\??:| =[^>]|[.,;()])", as_name),
    (rb"\b(asserts) is\b", as_name),
    # Type arguments before an optional call, and a tagged template's where they are an object or an array.
    (rb"[\w$](<[\w$., ]+>)\?\.\(", as_spaces),
    (rb"[\w$)](?=<\s*\{[^`:]{0,200}+:|<[\w$.]+\[\])(" + _ANGLED + rb")`", as_spaces),
    (rb"^[ \t]+(global) \{", as_spaces),
]

# An ampersand that starts no entity, in an element's text or in an attribute's.
_AMPERSAND = re.compile(rb"&(?![A-Za-z]{1,30};|#\d{1,5};|#[xX][\da-fA-F]{1,6};)")
_TEXT_WITH_AMPERSAND = re.compile(
    rb"""(?<=\w=)(?:"[^"&]*+&[^"]*+"|'[^'&]*+&[^']*+')(?=\s|/?>)|(?<=[>}])[^<>{}&]*+&[^<>{}]*+(?=[<{])"""
)
_MEMBER_START = re.compile(rb"^[ \t]+(?:<(?=\s*\n|/|[\w$])|\*(?=[\w$#]+ ?[(<]|\[))", re.MULTILINE)
_GENERIC_CALL_SIGNATURE = re.compile(_ANGLED + rb"\(")


def javascript(source: bytes, root: Node) -> bytes:
    shown = with_stand_ins(without_types(source), None, _IN_BOTH + _IN_JAVASCRIPT)
    return _without_ampersands(_ended(shown, root), "javascript")


def typescript(source: bytes, root: Node) -> bytes:
    return _ended(with_stand_ins(source, None, _IN_BOTH + _IN_TYPESCRIPT), root)


def tsx(source: bytes, root: Node) -> bytes:
    return _without_ampersands(typescript(source, root), "tsx")


def _ended(source: bytes, root: Node) -> bytes:
    """Put a semicolon before `<T>(...)` and `*name(...)`, which are taken to go on from the member above."""
    shown = bytearray(source)
    for found in _MEMBER_START.finditer(source):
        start = found.end() - 1
        if found[0].endswith(b"<") and not _GENERIC_CALL_SIGNATURE.match(
            source, start, start + _LONGEST_TYPE_PARAMETERS
        ):
            continue
        before = _code_before(source, root, start)
        if re.search(rb"""(?:[\w$\])}'"`]|[^=]>)$""", before) and not re.search(rb"\b(?:extends|return)$", before):
            shown[start - 1] = ord(";")
    return bytes(shown)


def _code_before(source: bytes, root: Node, position: int) -> bytes:
    """The last few bytes of code before a position, past any comments."""
    while position > 0:
        if source[position - 1 : position].isspace():
            position -= 1
        elif (node := root.descendant_for_byte_range(position - 1, position)) and node.type == "comment":
            position = node.start_byte
        else:
            break
    return source[max(position - 10, 0) : position]


def _without_ampersands(source: bytes, language: str) -> bytes:
    """Only the parser can tell an element's text from code such as `a > b && c < d`.

    So each doubtful ampersand is first shown as `|`, which does as well in either, and then put back where it is code.
    """
    doubtful = [
        ampersand.start()
        for text in _TEXT_WITH_AMPERSAND.finditer(source)
        for ampersand in _AMPERSAND.finditer(source, *text.span())
    ]
    if not doubtful:
        return source
    shown = bytearray(source)
    for position in doubtful:
        shown[position] = ord("|")
    root = parsing.parse(languages()[language]._replace(disguise=None), bytes(shown)).root_node
    for position in doubtful:
        node = root.descendant_for_byte_range(position, position + 1)
        if node is None or node.type not in ("jsx_text", "string_fragment"):
            shown[position] = ord("&")
    return bytes(shown)
