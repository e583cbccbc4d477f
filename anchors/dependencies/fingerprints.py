"""Short, salted hashes that tell whether a definition has changed, where its old text is not to be had.

These are stored in git. Any change to what is hashed needs a new `METHOD` in `anchors/records.py`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from hashlib import blake2s

from tree_sitter import Node

from myc.anchors.core.document import Span
from myc.anchors.dependencies.extents import bare, unit_at
from myc.anchors.records import Dependency, DependencyKind

_TOKEN = re.compile(
    r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`|\d[\w.]*|\w+|[-+*/%<>=!&|^~?:]+|[^\w\s]""", re.ASCII
)
# Formatters add and drop these, or swap one for another. A colon may be all that is left of an annotation.
_STYLE = frozenset(
    {*";,(){}:\\", "->", "const", "let", "var", "export", "public", "private", "protected", "final", "readonly", "pub"}
)
_MEMBERS = ("const_spec", "enumerator", "enum_variant", "enum_member_declaration", "enum_assignment")
_ARITHMETIC = re.compile(r"(\d{1,9})(?: (\+|-|\*|<<) (\d{1,2}))?")
_WORD = re.compile(rb"[\w\x80-\xff]+")
_HOLDS_A_FUNCTION = re.compile(r"[( ]*(async )?(function\b|func\b|lambda\b|\([^{}]*\)[^=(){}]*=>|\w+ =>)")
# A property whose getter or setter has a body is code, and has no one value.
_HAS_ACCESSORS = re.compile(r"[^={]*\{[^=]*?\b(get|set|init|willSet|didSet) ?(\(\w*\) ?)?(=>|\{)")
_TEXT_DIGITS = 6


def fingerprint(salt: str, span: Span, tokens: list[str]) -> str:
    """One part is of the text as it is, and the other of its tokens."""
    return _of_text(salt, span.text) + _of_tokens(salt, tokens)


def salt_of(content: str, name: str) -> str:
    """Equal values then have unequal fingerprints."""
    return f"{content} {name}"


def has_text(salt: str, dependency: Dependency, text: str) -> bool:
    """This takes no parse, and holds whatever a later grammar makes of the text."""
    return dependency.fingerprint[:_TEXT_DIGITS] == _of_text(salt, text)


def has_tokens(salt: str, dependency: Dependency, tokens: list[str]) -> bool:
    return dependency.fingerprint[_TEXT_DIGITS:] == _of_tokens(salt, tokens)


def kind_at(span: Span, name: str) -> DependencyKind | None:
    """None for a namespace, which is nothing to depend on."""
    unit = unit_at(span, name)
    if unit and unit.kind != "variable":
        return "function" if unit.is_function else None if unit.kind == "namespace" else "type"
    if counted_value(span, name) is not None:
        return "counted"
    if _HOLDS_A_FUNCTION.match(written_value(span, name, "value")) or _HAS_ACCESSORS.match(_after_name(span, name)):
        return "function"
    return "value" if unit else "field"


def tokens_of(span: Span, name: str, kind: DependencyKind) -> list[str]:
    """Without layout, comments, types and its own name. Of a constant, only its value."""
    word = bare(name)
    if kind == "counted" and (counted := counted_value(span, name)) is not None:
        return counted
    tokens = _split(_untyped(span))
    if kind in ("value", "field", "counted"):
        tokens = _value_among(tokens, word)
    return [token for token in tokens if token not in _STYLE and token != word]


def written_value(span: Span, name: str, kind: DependencyKind) -> str:
    """On one line, for people to read."""
    if kind == "counted":
        return " ".join(tokens_of(span, name, kind))
    rest = _after_name(span, name).removeprefix(" =>")
    return re.split(r"(?<![<>=!])=(?![=>])", rest, maxsplit=1)[-1].strip(" ;,")


def counted_value(span: Span, name: str) -> list[str] | None:
    """For a constant that takes its value from its position, as in an enum or with Go's `iota`. Otherwise None."""
    member = _member_named(span, bare(name))
    if member is None:
        return None
    members = [member, *_earlier(member)]
    steps, given = next(((at, value) for at, each in enumerate(members) if (value := _given(each))), (None, None))
    position = str(len(members) - 1)
    if given is None:
        return [position]
    if member.type == "const_spec":
        return _worked_out([position if each == "iota" else each for each in given]) if "iota" in given else None
    return _worked_out([*given, "+", str(steps)]) if steps else None


def _after_name(span: Span, name: str) -> str:
    code = " ".join(span.document.code_of(span.start, span.end).split())
    return re.split(rf"\b{re.escape(bare(name))}\b", code, maxsplit=1)[-1]


def _member_named(span: Span, word: str) -> Node | None:
    document = span.document
    first, last = document.byte_range(span.start, span.end)
    if document.syntax is None:
        return None
    words = _WORD.finditer(document.syntax.code, first, last)
    found = next((each for each in words if each[0] == word.encode(errors="replace")), None)
    node = document.syntax.root.descendant_for_byte_range(*found.span()) if found else None
    if node is None or node.parent is None:
        return None
    if node.parent.type == "enum_body":
        return node
    return node.parent if node.parent.type in _MEMBERS else None


def _earlier(member: Node) -> Iterator[Node]:
    node = member.prev_named_sibling
    while node:
        if node.type in (member.type, *_MEMBERS):
            yield node
        node = node.prev_named_sibling


def _given(member: Node) -> list[str]:
    value = member.child_by_field_name("value")
    tokens = _split((value.text or b"").decode(errors="replace")) if value else []
    return [token for token in tokens if token not in _STYLE]


def _worked_out(tokens: list[str]) -> list[str]:
    found = _ARITHMETIC.fullmatch(" ".join(tokens))
    if found is None or found[2] is None:
        return tokens
    one, other = int(found[1]), int(found[3])
    return [str({"+": one + other, "-": one - other, "*": one * other, "<<": one << other}[found[2]])]


def _untyped(span: Span) -> str:
    document = span.document
    first, last = document.byte_range(span.start, span.end)
    return (document.syntax.untyped if document.syntax else document.source)[first:last].decode(errors="replace")


def _split(code: str) -> list[str]:
    """Every string gets double quotes."""
    return [f'"{each[1:-1]}"' if each[0] in "'`" and len(each) > 1 else each for each in _TOKEN.findall(code)]


def _value_among(tokens: list[str], word: str) -> list[str]:
    rest = tokens[tokens.index(word) + 1 :] if word in tokens else tokens
    sign = next((at for at, token in enumerate(rest) if token in ("=", ":=", "<-", "=-")), None)
    if sign is None:
        return rest
    value = ["-"] * (rest[sign] == "=-") + rest[sign + 1 :]
    # Another constant may follow on the same line.
    depth = 0
    for at, token in enumerate(value):
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
        if depth < 0 or (depth == 0 and (token == ";" or (token == "," and value[at + 2 : at + 3] == ["="]))):
            return value[:at]
    return value


def _of_text(salt: str, text: str) -> str:
    return _digest([salt, text], _TEXT_DIGITS // 2)


def _of_tokens(salt: str, tokens: list[str]) -> str:
    return _digest([salt, *tokens], 4)


def _digest(parts: Iterable[str], size: int) -> str:
    return blake2s("\0".join(parts).encode(errors="replace"), digest_size=size).hexdigest()
