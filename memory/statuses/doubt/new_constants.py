"""Read a constant that has taken the place of a literal as its value.

Extracting `30` into `TIMEOUT = 30` then changes nothing, and a later edit of `TIMEOUT` is a change of that literal.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from posixpath import dirname, splitext
from typing import NamedTuple

from myc.anchors.core.document import Span
from myc.anchors.dependencies.extents import spans_named
from myc.anchors.differences.lines import STYLE, tokens_in
from myc.anchors.differences.records import LITERALS, Clause, Difference, Pair, Token
from myc.anchors.records import CodeChange
from myc.memory.doubt.values import by_value, shown
from myc.memory.doubt.weighing import Doubt
from myc.workspace.secrets.detection import find_secret

_MOST_NAMES = 8
_MOST_TOKENS = 40
_QUALIFYING = (".", "::", "->")
_STRING_OR_COMMENT = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(?:#|// [A-Za-z]).*|/\*.*?\*/""")
_UNCHANGING = re.compile(r"\b(?:const|constexpr|final|readonly|val)\b")


class Constant(NamedTuple):
    written: str
    tokens: tuple[Token, ...]


def names_in_place_of_literals(difference: Difference) -> list[str]:
    """The new names in the clauses that have lost a literal, apart from the code's own variables."""
    clauses = [pair.new for pair in difference.pairs if pair.new and _has_lost_a_literal(pair)]
    names = {text for clause in clauses for role, text in clause.tokens if role == "name" and text not in clause.calls}
    names = names and names & difference.new_names
    return sorted(name for name in names if name.isupper() or not _is_variable(name, difference))[:_MOST_NAMES]


def constant_named(name: str, span: Span, definitions: Iterable[tuple[str, str]]) -> Constant | None:
    """`definitions` are the index's, each a path and a text. None unless they and the span's file show one value."""
    texts = list(_in_own_file(name, span))[:1] or [text for path, text in definitions if _is_in_reach(path, span)]
    constants = {_read(name, text) for text in texts}
    return constants.pop() if len(constants) == 1 else None


def with_values(difference: Difference, constants: dict[str, Constant]) -> tuple[Difference, dict[str, Constant]]:
    """Also return those of the constants that were put in."""
    if not constants:
        return difference, {}
    pairs = tuple(_with_values(pair, constants) if _has_lost_a_literal(pair) else pair for pair in difference.pairs)
    before, after = (
        Counter(token.text for pair in each if pair.new for token in pair.new.tokens)
        for each in (difference.pairs, pairs)
    )
    return difference._replace(pairs=pairs), {name: constants[name] for name in constants if after[name] < before[name]}


def naming_values(doubt: Doubt, constants: Mapping[str, Constant]) -> Doubt:
    """The changes quote the code as it is written, which does not show the values."""
    changes, unsaid = [], dict(constants)
    for kind, text in doubt.changes:
        quoted = [name for name in unsaid if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)]
        values = [f"`{name}` is {shown(unsaid.pop(name).written)}" for name in quoted]
        changes.append(CodeChange(kind, f"{text} ({', '.join(values)})" if values and kind != "literal" else text))
    changes += (CodeChange("constant", f"now uses `{name}`, which is {shown(unsaid[name].written)}") for name in unsaid)
    return doubt._replace(changes=tuple(changes))


def _has_lost_a_literal(pair: Pair) -> bool:
    if not (pair.fate == "edited" and pair.old and pair.new):
        return False
    old, new = pair.old.tokens, pair.new.tokens
    return any(token.role in LITERALS and old.count(token) > new.count(token) for token in old)


def _is_variable(name: str, difference: Difference) -> bool:
    """Whether it is a parameter, or is assigned, in the new version."""
    for clause in (pair.new for pair in difference.pairs if pair.new):
        words = [text for role, text in clause.tokens if role != "string"]
        sign = next((at for at, word in enumerate(words) if word in ("=", ":=", "in", "of")), None)
        if name in words[:sign] and (clause.kind == "parameter" or (sign and "(" not in words[:sign])):
            return True
    return False


def _in_own_file(name: str, span: Span) -> Iterator[str]:
    """From the innermost class out."""
    for unit in span.host.with_ancestors():
        qualified = f"{unit.qualified_name}.{name}" if unit.parent else name
        for found in spans_named(span.document, qualified):
            code = span.document.code_of(found.start, found.end)
            # An ordinary field has its first value here, and may have any other by the time that it is read.
            if name[0].isupper() or not unit.parent or _UNCHANGING.search(code):
                yield code


def _is_in_reach(path: str, span: Span) -> bool:
    """Whether the span's file stands beside this one, or names it or its folder, as an import would."""
    own = span.document
    if path == own.path:
        return False
    words = splitext(path)[0].split("/")[-2:]
    return dirname(path) == dirname(own.path) or any(re.search(rf"\b{re.escape(each)}\b", own.text) for each in words)


def _read(name: str, definition: str) -> Constant | None:
    """None for a function, a long value or a secret."""
    word = re.escape(name)
    found = re.search(rf"#\s*define\s+{word}\s(.*)|(?<!\w){word}\b[^=(){{\n]*=(?![=>])(.*)", definition, re.DOTALL)
    if found is None or find_secret(definition):
        return None
    code = _STRING_OR_COMMENT.sub(lambda each: each[1] or "", found[1] or found[2])
    written = " ".join(code.split()).strip(" ;,")
    tokens = tuple(token for token in tokens_in(written) if token.role == "string" or token.text not in STYLE)
    is_simple = len(tokens) <= _MOST_TOKENS and any(token.role in LITERALS for token in tokens)
    return Constant(written, tokens) if is_simple else None


def _with_values(pair: Pair, constants: Mapping[str, Constant]) -> Pair:
    assert pair.old
    assert pair.new
    tokens: list[Token] = []
    for token in pair.new.tokens:
        is_qualified = bool(tokens) and tokens[-1].text in _QUALIFYING
        # `options.limit` is a field, whatever else is called `limit`.
        if token.role != "name" or token.text not in constants or (is_qualified and not token.text[0].isupper()):
            tokens.append(token)
            continue
        while len(tokens) > 1 and tokens[-1].role == "symbol" and tokens[-1].text in _QUALIFYING:
            del tokens[-2:]
        tokens += constants[token.text].tokens
    new = pair.new._replace(tokens=tuple(tokens))
    return pair._replace(new=new, fate="kept" if _meaning(pair.old) == _meaning(new) else pair.fate)


def _meaning(clause: Clause) -> str:
    """Joined, since a grammar and `tokens_in` cut operators differently."""
    words = (f'"{text}"' if role == "string" else text for role, text in clause.tokens if role != "type")
    return "".join(map(by_value, words))
