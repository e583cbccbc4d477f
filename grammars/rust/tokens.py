"""Read the calls among a macro's arguments. Those are mere tokens, so each is read backwards from its parenthesis."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from myc.grammars.expressions import UNKNOWN, Expression, accessor_name, built_in
from myc.grammars.rules import DEEPEST_EXPRESSION, Read, text
from myc.grammars.rust.literals import LITERALS, as_argument
from myc.grammars.rust.paths import path, segments
from myc.grammars.rust.results import result_of, unwrapped

if TYPE_CHECKING:
    from tree_sitter import Node

# Far more than any chain that people write inside a macro's arguments, or any list of type arguments.
_LONGEST_CHAIN = 12
_LONGEST_TURBOFISH = 24
# The grammar has tokens of their own for words that are only sometimes keywords.
_NAMES = ("identifier", "primitive_type", "default", "union", "gen")
_IN_A_CHAIN = (*_NAMES, *LITERALS, "self", "crate", "super", "token_tree", ".", "::", "?")
# What follows a variable where it is declared: a plain type, or else the end of some pattern.
_TYPED = r":\s*&?(?:mut )?([A-Z]\w*)\s*[,|=)]"
_UNTYPED = r":[^:]|(?:,[\w\s,&.]{0,80})?(?:\s?[)}\]]){0,8}\s*(?:\|(?!\|)|=(?!=)|\bi[nf]\b)"


def macro(bang: Node, read: Read | None = None) -> Expression:
    *module, name = segments(bang.prev_named_sibling) or [""]
    return ("name", f"{name}!") if module in ([], ["crate"], ["$crate"]) else path([*module, f"{name}!"], bang)


def callee(parenthesis: Node, read: Read) -> Expression:
    arguments = parenthesis.parent
    outermost = _outermost(arguments) if arguments else None
    if not (arguments and outermost and outermost.parent) or outermost.parent.type == "attribute":
        return UNKNOWN
    before = arguments.prev_sibling
    if before and before.type == "!" and before.prev_sibling and before.prev_sibling.type == "identifier":
        return macro(before)
    name = _called_name(arguments)
    return _chain(name, outermost, _LONGEST_CHAIN) if name else UNKNOWN


def is_a_call(tree: Node) -> bool:
    """Whether these are the arguments of a function, and not those of a variant or a macro."""
    name = _called_name(tree)
    return name is not None and not text(name)[0].isupper()


def arguments(tree: Node, read: Read) -> Iterator[Expression]:
    """The value of each piece between commas, where that is a plain chain."""
    outermost = _outermost(tree)
    for piece in pieces(tree):
        while len(piece) > 1 and piece[0].type in ("&", "*", "mutable_specifier"):
            piece = piece[1:]
        if len(piece) == 1 and piece[0].type in LITERALS:
            yield as_argument(piece[0], read)
        elif [token.type for token in piece] == ["identifier", "!", "token_tree"]:
            yield _macro_result(text(piece[0]), UNKNOWN)
        elif all(token.type in _IN_A_CHAIN for token in piece):
            yield _chain(piece[-1], outermost, _LONGEST_CHAIN, is_value=True)
        else:
            yield UNKNOWN


def type_arguments(tree: Node) -> Iterator[Expression]:
    """Only a lone name is read, as in `read::<Header>()`."""
    name = _called_name(tree)
    last = tree.prev_sibling.prev_sibling if tree.prev_sibling and name != tree.prev_sibling else None
    if last and last.type in _NAMES and text(last.prev_sibling) == "<":
        yield ("instance", ("name", text(last)))


def macro_result(invocation: Node, read: Read) -> Expression:
    name, tree = text(invocation.children[0]), invocation.children[-1]
    return _macro_result(name, next(arguments(tree, read), UNKNOWN) if name in ("vec", "ready") else UNKNOWN)


def _macro_result(name: str, first: Expression) -> Expression:
    """What the standard library's macros give."""
    if name == "ready":
        return ("member", ("member", first, accessor_name("Ready")), ".0")
    return built_in("Vec", first) if name == "vec" else built_in("String") if name == "format" else UNKNOWN


def _outermost(tree: Node) -> Node:
    for _ in range(DEEPEST_EXPRESSION):
        if not (parent := tree.parent) or parent.type not in ("token_tree", "token_repetition"):
            break
        tree = parent
    return tree


def pieces(tree: Node) -> Iterator[list[Node]]:
    """The commas among a closure's parameters or in a list of type arguments divide nothing."""
    piece: list[Node] = []
    angles, in_parameters = 0, False
    for token in tree.children[1:-1]:
        kind = token.type
        if kind == "," and not (angles > 0 or in_parameters):
            yield from [piece] if piece else []
            piece = []
            continue
        if kind == "|":
            in_parameters = not in_parameters and (not piece or text(piece[-1]) in ("move", "async", "&", "mut"))
        elif kind == "<" and (angles or not piece or piece[-1].type == "::"):
            angles += 1
        elif angles and kind in (">", ">>"):
            angles = max(angles - len(kind), 0)
        piece += [] if token.is_extra else [token]
    yield from [piece] if piece else []


def _called_name(arguments: Node) -> Node | None:
    name = _before_turbofish(arguments.prev_sibling)
    return name if name and name.type in _NAMES else None


def _before_turbofish(last: Node | None) -> Node | None:
    """Step back over `::<T>`, if that is what ends with this token."""
    token, angles = last, 0
    for _ in range(_LONGEST_TURBOFISH if last and last.type in (">", ">>") else 0):
        if token is None:
            break
        angles += {">": 1, ">>": 2, "<": -1}.get(token.type, 0)
        token = token.prev_sibling
        if angles == 0:
            return token.prev_sibling if token and token.type == "::" else last
    return last


def _chain(last: Node | None, outermost: Node, room: int, is_value: bool = False) -> Expression:
    """Read the chain of names, fields and calls that ends with a token. Unless it `is_value`, that is called."""
    if last is None or room == 0:
        return UNKNOWN
    before = last.prev_sibling
    if last.type == "?":
        return unwrapped(_chain(before, outermost, room - 1, is_value=True))
    if last.type == "token_tree":
        return _applied(last, outermost, room - 1)
    if before and before.type == "." and last.type in (*_NAMES, "integer_literal"):
        if text(last) == "await":
            return _chain(before.prev_sibling, outermost, room - 1, is_value=True)
        return ("member", _chain(before.prev_sibling, outermost, room - 1, is_value=True), "." * is_value + text(last))
    if last.type in LITERALS:
        return LITERALS[last.type](last, lambda node: UNKNOWN)
    if last.type not in (*_NAMES, "self") or text(before) == "fn":
        return UNKNOWN
    names = [text(last)]
    while before and before.type == "::" and (segment := _before_turbofish(before.prev_sibling)):
        is_name = segment.type in (*_NAMES, "crate", "self", "super") or text(segment) == "$crate"
        names.insert(0, text(segment) if is_name else "")
        before = segment.prev_sibling
    return _variable(last, outermost) if is_value and len(names) == 1 else path(names, last)


def _applied(tree: Node, outermost: Node, room: int) -> Expression:
    """A chain that ends with a call's arguments, or with an index."""
    opening = tree.children[0].type
    if opening == "(" and (name := _called_name(tree)):
        called = partial(_chain, name, outermost, room)
        return result_of(text(name), tree.start_byte, called, lambda: (UNKNOWN for _ in pieces(tree)))
    if opening == "[":
        collection = _chain(tree.prev_sibling, outermost, room, is_value=True)
        return collection if ".." in text(tree) else ("lookup", collection)
    return UNKNOWN


def _variable(variable: Node, outermost: Node) -> Expression:
    """A variable that the tokens themselves declare is in no scope that the index knows."""
    name = text(variable)
    before = (outermost.text or b"")[: variable.start_byte - outermost.start_byte].decode()
    endings = set(re.findall(rf"{name}(?<![\w.]{name})(?:{_TYPED}|{_UNTYPED})", before))
    if name == "self":
        # It is the method's around the macro, unless the tokens hold a method of their own.
        return UNKNOWN if re.search(r"\bfn\b", before) else ("name", name)
    if not endings:
        return ("name", name)
    return ("instance", ("name", kind)) if (kind := endings.pop()) and not endings else UNKNOWN
