"""Decide whether two spans are the same code. This is what separates fresh and moved from unverified."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from myc.anchors.core.document import Document, Span, Unit
from myc.anchors.core.extents import is_prose
from myc.anchors.core.normalize import IMPLIED_COLON, Token, normalized_tokens
from myc.anchors.core.similarity import in_order
from myc.grammars import parsing
from myc.grammars.expressions import UNKNOWN
from myc.grammars.rules import rules_of, text

# A variable is the same under a new name if this share of its uses are still there.
AGREEING_USES = 0.75
# And the line that declares it must be this alike.
AGREEING_DECLARATION = 0.7
_COMMENT_MARKS = re.compile(r"^[ \t]*(?:#+|//+|/?\*+/?)|\*/$", re.MULTILINE)
_OPTIONAL_WORDS = ("export", "default")
# Any word but the prefix of `u"text"`.
_WORD = re.compile(r"""\b(?![uU]["'])\w+""")
_SELF_WORDS = ("self", "cls", "this")


def is_same_code(old: Span, new: Span) -> bool:
    if old.text == new.text:
        return True
    if old.document.language is None or new.document.language is None:
        return _plain(old) == _plain(new)
    if without_comments(old) == without_comments(new):
        return True
    if _differ_in_length(old, new) or _differ_in_indentation(old, new):
        return False
    old_tokens, new_tokens = normalized_tokens(old), normalized_tokens(new)
    if len(old_tokens) != len(new_tokens):
        return False
    differing = _differing_positions(old_tokens, new_tokens)
    before, after = old.definition, new.definition
    if before and after and before.name != after.name:
        differing = [
            i for i in differing if not (_is_own_name(before, old_tokens, i) and _is_own_name(after, new_tokens, i))
        ]
        # A call of the old name that stayed behind now means something else.
        for i, token in enumerate(old_tokens):
            if token.variable and _is_own_name(before, old_tokens, i) and new_tokens[i].text == before.name:
                return False
    return not differing or _only_locals_renamed(old, new, old_tokens, new_tokens, differing)


def has_only_variables_renamed(old: Unit, new: Unit) -> bool:
    """Whether two functions have the same body, but for the names of their own variables and parameters."""
    if len(old.body) != len(new.body):
        return False
    pairs = set(zip(old.body, new.body, strict=True))
    if not len(pairs) == len(set(old.body)) == len(set(new.body)):
        return False
    old_names, new_names = ({unit.name_token, *_own_variables(unit)} for unit in (old, new))
    return all(was == now or (was in old_names and now in new_names) for was, now in pairs)


def _own_variables(function: Unit) -> set[str]:
    return {name.lstrip("_") for name, _ in _locals(function.span, with_parameters=True)}


def is_same_comment(old: Span, new: Span) -> bool:
    """Comments compare by their words, so that they may be wrapped anew."""
    return _COMMENT_MARKS.sub("", old.text).split() == _COMMENT_MARKS.sub("", new.text).split()


def _differing_positions(old: list[Token], new: list[Token]) -> list[int]:
    differing = [i for i, (before, after) in enumerate(zip(old, new, strict=True)) if before.text != after.text]
    # Renaming `a` turns `{a}` into `{a: b}`. The colon is then no difference of its own.
    colons = {":", IMPLIED_COLON}
    return [i for i in differing if not ({old[i].text, new[i].text} == colons and i + 1 in differing)]


def without_comments(span: Span) -> list[str]:
    document, start, end = span
    pairs = zip(document.source_of(start, end).split("\n"), document.code_of(start, end).split("\n"), strict=False)
    return [line if line == code else code.rstrip() for line, code in pairs if line == code or code.strip()]


def _differ_in_length(old: Span, new: Span) -> bool:
    """Most edits add or remove a word, and counting words is far cheaper than walking two trees."""
    before, after = (required_words(span.document.code_of(span.start, span.end)) for span in (old, new))
    # Renaming a variable in `{a}` adds a word.
    may_expand = old.document.language and old.document.language.spelling.shorthands and set(before) != set(after)
    return len(before) != len(after) and not may_expand


def _differ_in_indentation(old: Span, new: Span) -> bool:
    """Where indentation has a meaning, a tree shows it only if the grammar is a known one and understood the lines."""
    assert old.document.language
    spelling = old.document.language.spelling
    if not spelling.indentation_matters:
        return False
    is_understood = not (spelling.is_exact or old.touches(old.document.broken) or new.touches(new.document.broken))
    return not is_understood and _indentation_levels(old) != _indentation_levels(new)


def _indentation_levels(span: Span) -> list[int]:
    lines = span.document.code_of(span.start, span.end).split("\n")
    indents = [len(line) - len(line.lstrip()) for line in lines if line.strip()]
    levels = {indent: level for level, indent in enumerate(sorted(set(indents)))}
    return [levels[indent] for indent in indents]


def required_words(code: str) -> list[str]:
    """The words that no change of style adds or removes."""
    return [word for word in _WORD.findall(code) if word not in _OPTIONAL_WORDS]


def _plain(span: Span) -> list[str]:
    """What is compared in a file with no grammar: the words of prose, or else the lines and their indentation."""
    if is_prose(span.document) and "```" not in span.text:
        return span.text.split()
    lines = [line.rstrip() for line in textwrap.dedent(span.text).split("\n") if line.strip()]
    # In JSON, the last entry gains a comma when another follows it.
    return [line.removesuffix(",") for line in lines] if span.document.path.endswith(".json") else lines


def _is_own_name(unit: Unit, tokens: list[Token], index: int) -> bool:
    """Whether a token is the definition's own name: where it is declared, or where it calls itself."""
    token = tokens[index]
    assert unit.name_node
    if token.position == unit.name_node.start_byte:
        return True
    if token.text != unit.name:
        return False
    if index >= 2 and tokens[index - 1].text == ".":
        return unit.kind == "method" and tokens[index - 2].text in _SELF_WORDS
    assert unit.document.language
    return unit.kind != "method" or rules_of(unit.document.language.family).implicit_self


def _only_locals_renamed(old: Span, new: Span, before: list[Token], after: list[Token], differing: list[int]) -> bool:
    if not all(before[index].variable and after[index].variable for index in differing):
        return False
    renames = {(before[index].text, after[index].text) for index in differing}
    # Text that the parser did not understand may still use the variable by its old name.
    unread = {word for token in before if token.is_unread for word in re.findall(r"\w+", token.text)}
    if any(name in unread for pair in renames for name in pair):
        return False
    old_locals, new_locals = _locals(old), _locals(new)
    for index in differing:
        if not (_is_local(before[index], old_locals) and _is_local(after[index], new_locals)):
            return False
    # One old name must give one new name, and no two names may merge.
    renamed_from, renamed_to = {a for a, _ in renames}, {b for _, b in renames}
    pairs = {
        (a.text, b.text)
        for a, b in zip(before, after, strict=True)
        if a.variable and b.variable and (a.text in renamed_from or b.text in renamed_to)
    }
    if not len(pairs) == len(renamed_from) == len(renamed_to):
        return False
    if old.definition and new.definition:
        return True
    # Inside a function, `return a` becoming `return b` is a rename only if all of `a` became `b`.
    old_names, new_names = {name for name, _ in old_locals}, {name for name, _ in new_locals}
    return all(a not in new_names and b not in old_names and _uses_agree(old.host, a, new.host, b) for a, b in renames)


def _uses_agree(old: Unit, was: str, new: Unit, now: str) -> bool:
    """A variable that is used otherwise is another variable, though it may be declared in the same way."""
    before, after = _uses(old, was), _uses(new, now)
    is_used_alike = (before & after).total() >= AGREEING_USES * max(before.total(), 1)
    return is_used_alike and in_order(_declaration(old, was), _declaration(new, now)) >= AGREEING_DECLARATION


def _declaration(host: Unit, name: str) -> list[str]:
    """The tokens of the first line that has a name, with a blank for the name."""
    lines = (host.document.tokens(line, line) for line in range(host.start, host.end + 1))
    tokens = next((tokens for tokens in lines if name.lstrip("_") in tokens), [])
    return ["" if token == name.lstrip("_") else token for token in tokens]


def _uses(host: Unit, name: str) -> Counter[tuple[str, str]]:
    """The marks on each side of every use of a name. The names beside it are left out, since they may change too."""
    code = host.document.code_of(host.start, host.end)
    tokens = ["", *re.findall(r"\w+|[-+*/%=<>!&|^]+|[.(\[\]]", code), ""]
    marks = ["" if token.isidentifier() else token for token in tokens]
    return Counter((marks[at - 1], marks[at + 1]) for at, token in enumerate(tokens) if token == name)


def _is_local(token: Token, local_names: list[tuple[str, tuple[int, int]]]) -> bool:
    return any(name == token.text and first <= token.position < last for name, (first, last) in local_names)


def _locals(span: Span, *, with_parameters: bool = False) -> list[tuple[str, tuple[int, int]]]:
    """The variables that the functions in and around a span declare, each with the bytes it is seen in.

    Parameters are left out unless they are asked for, because callers may name them.
    """
    document = span.document
    language = document.language
    assert language and document.syntax
    rules = rules_of(language.family)
    functions = [unit for unit in span.host.with_ancestors() if unit.is_function]
    top = (functions[-1].node if functions else span.host.node) or document.syntax.root
    found = [captures for _, captures in parsing.matches(language, ("references",), top)]
    scopes = [unit.node for unit in document.units if unit.node and unit.kind != "variable"]
    scopes += [node for captures in found for name in ("scope", "scope.unbound") for node in captures.get(name, ())]
    classes = {unit.node for unit in document.units if not unit.is_function}

    def declared(node: Node) -> Iterator[tuple[str, tuple[int, int]]]:
        around = [scope for scope in scopes if scope.start_byte <= node.start_byte < scope.end_byte]
        scope = min(around, key=lambda scope: scope.end_byte - scope.start_byte, default=None)
        if scope and scope not in classes:
            yield from ((name, scope.byte_range) for name in _bound_names(document, node))

    variables = [
        node for captures in found for name in ("variable", "variable.hoisted") for node in captures.get(name, ())
    ]
    fixed = [
        parameter.pattern
        for captures in found
        for node in captures.get("parameters", ())
        for parameter in rules.parameters(node)
    ]
    if with_parameters:
        variables, fixed = variables + fixed, []
    fixed += [node for captures in found for node in captures.get("outer", ())]
    not_local = {name for node in fixed for name in declared(node)}
    return [name for node in variables for name in declared(node) if name not in not_local]


def _bound_names(document: Document, pattern: Node) -> Iterator[str]:
    assert document.language
    spelling = document.language.spelling
    unpack = rules_of(document.language.family).unpack
    pending = [pattern]
    while pending:
        node = pending.pop()
        if node.type in spelling.variables or node.type in spelling.shorthands:
            yield text(node)
        elif node.type not in (kind for kind, _ in spelling.labels):
            pending += [part for part, _ in unpack(node, UNKNOWN)]
