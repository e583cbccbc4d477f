"""Group SQL's tokens into statements, and tell what each one defines."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from myc.grammars.sql.tokens import Token, tokens_of

# The word after `CREATE`, with the kind of symbol that it makes.
KINDS = {
    **{word: word for word in ("table", "view", "index", "type")},
    **dict.fromkeys(("function", "procedure", "proc", "trigger", "aggregate"), "function"),
    "domain": "type",
}
_MODIFIERS = {
    *("or", "replace", "alter", "temp", "temporary", "global", "local", "unlogged", "foreign", "external", "virtual"),
    *("materialized", "recursive", "unique", "clustered", "nonclustered", "columnstore", "fulltext", "spatial"),
    *("constraint", "event", "editionable", "force", "algorithm", "merge", "temptable", "undefined", "="),
    *("definer", "invoker", "sql", "security", "current_user", "(", ")", "@"),
}
# SQL Server needs no semicolons, so there these start a statement when they follow a table or an index.
_AFTER_A_DECLARATION = {
    *("alter", "begin", "declare", "delete", "drop", "else", "end", "exec", "execute", "grant", "if", "insert"),
    *("print", "set", "update"),
}
_TRANSACTIONS = ("tran", "transaction", "distributed", "work", "dialog", "conversation", ";")
_CLOSED_BY_NAME = ("if", "loop", "while", "repeat", "for")
_NOTHING = Token("mark", 0, 0, "")


class Tokens:
    """Tokens without comments. Past either end there is only an empty one."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.all = tokens

    def __getitem__(self, at: int) -> Token:
        return self.all[at] if 0 <= at < len(self.all) else _NOTHING

    def name_at(self, at: int) -> tuple[list[Token], int]:
        """The parts of `a.b.c` that starts here, and the place after it."""
        parts = []
        while self[at].is_name:
            parts.append(self[at])
            if self[at + 1].syntax != "." or not self[at + 2].is_name:
                return parts, at + 1
            at += 2
        return parts, at

    def after_brackets(self, opening: int) -> int:
        depth = 0
        for at in range(opening, len(self.all)):
            depth += {"(": 1, ")": -1}.get(self.all[at].syntax, 0)
            if depth == 0 or self.all[at].syntax == ";":
                return at + 1
        return len(self.all)


class Defined(NamedTuple):
    # The word that says what it is, such as `table`.
    keyword: str
    # Its name, after any schema.
    parts: list[Token]

    @property
    def kind(self) -> str:
        return KINDS[self.keyword]


class Statement(NamedTuple):
    tokens: Tokens
    defined: Defined | None

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def end(self) -> int:
        return self.tokens.all[-1].end


@lru_cache(maxsize=2)
def statements_of(source: bytes) -> list[Statement]:
    tokens = Tokens([token for token in tokens_of(source) if token.kind not in ("comment", "hint")])
    has_batches = any(token.kind == "separator" and token.text.startswith("go") for token in tokens.all)
    statements, start = [], 0
    while start < len(tokens.all):
        defined = _defined(tokens, start)
        if defined and defined.kind == "function":
            end = _end_of_routine(tokens, start, has_batches)
        else:
            end = _end_of_statement(tokens, start, defined)
        statements.append(Statement(Tokens(tokens.all[start:end]), defined))
        start = end
    return statements


def statement_at(source: bytes, position: int) -> Statement:
    statements = statements_of(source)
    return statements[bisect_right(statements, position, key=lambda statement: statement.start) - 1]


def _defined(tokens: Tokens, start: int) -> Defined | None:
    """What the statement that starts here creates. SQL Server also gives a routine a new body with `ALTER`."""
    verb = tokens[start].syntax
    if verb not in ("create", "alter") or tokens[start - 1].syntax in ("grant", "revoke", "deny", "show", ",", "or"):
        return None
    at = start + 1
    while tokens[at].syntax not in KINDS:
        is_account = tokens[at - 1].syntax in ("=", "@") or tokens[at].kind == "variable"
        if not (tokens[at].syntax in _MODIFIERS or is_account):
            return None
        at += 1
    keyword = tokens[at].syntax
    at += 1
    while tokens[at].syntax in ("concurrently", "nonconcurrently", "if", "not", "exists"):
        at += 1
    parts, after = tokens.name_at(at)
    # An index need not have a name.
    if not parts or tokens[at].syntax == "on" or (verb == "alter" and not _has_new_body(tokens, keyword, after)):
        return None
    return Defined(keyword, parts)


def _has_new_body(tokens: Tokens, keyword: str, after: int) -> bool:
    if KINDS[keyword] not in ("function", "view"):
        return False
    if tokens[after].syntax == "(":
        after = tokens.after_brackets(after)
    if keyword == "trigger":
        return tokens[tokens.name_at(after + 1)[1]].syntax in ("after", "for", "instead", "with")
    return tokens[after].syntax in ("as", "returns", "with") or tokens[after].kind == "variable"


def _end_of_statement(tokens: Tokens, start: int, defined: Defined | None) -> int:
    """A definition inside an `IF` or a `DO` is a statement of its own."""
    depth, is_query = 0, defined is None or defined.kind == "view"
    for at in range(start, len(tokens.all)):
        token = tokens.all[at]
        word = token.syntax
        if word == ";" or token.kind in ("separator", "copied"):
            return at + 1
        if at > start and depth == 0:
            is_inside = is_query or tokens[at - 1].syntax in (*KINDS, "concurrently", "on", "or", "commit", "character")
            if (word in _AFTER_A_DECLARATION and not is_inside) or (
                word in ("create", "alter") and _defined(tokens, at)
            ):
                return at
        is_query = is_query or (depth == 0 and word in ("as", "where"))
        depth += {"(": 1, ")": -1}.get(word, 0)
    return len(tokens.all)


def _end_of_routine(tokens: Tokens, start: int, has_batches: bool) -> int:
    """A semicolon ends it only outside its body. After a bare `AS`, the body is the rest of the batch."""
    blocks = brackets = 0
    is_quoted = has_bare_body = False
    for at in range(start + 1, len(tokens.all)):
        token, following = tokens.all[at], tokens[at + 1]
        word, previous = token.syntax, tokens[at - 1].syntax
        is_quoted ^= token.kind == "body"
        if is_quoted or previous == ".":
            continue
        if token.kind == "separator":
            return at + 1
        if word == "create" and (next_one := _defined(tokens, at)):
            # Only SQL Server's bodies are unmarked, and they may make tables but no routines.
            if next_one.kind in ("function", "view") or not (blocks or has_bare_body):
                return at
        elif word in ("(", ")"):
            brackets += 1 if word == "(" else -1
        elif word == "as" and not (blocks or brackets) and previous not in ("new", "old", "table"):
            has_bare_body = has_bare_body or following.kind == "word"
        elif (word == "begin" and following.syntax not in _TRANSACTIONS) or (word == "case" and previous != "end"):
            blocks += 1
        elif word == "end" and not _closes_by_name(tokens, at):
            blocks = max(blocks - 1, 0)
        elif word == ";" and not blocks and not (has_bare_body and (has_batches or not _follows_end(tokens, at))):
            return at + 1
    return len(tokens.all)


def _closes_by_name(tokens: Tokens, end: int) -> bool:
    """`END IF;` closes no `BEGIN`. In SQL Server, an `END` may also be followed by a new `IF`."""
    after = end + 3 if tokens[end + 2].is_name else end + 2
    return tokens[end + 1].syntax in _CLOSED_BY_NAME and (
        tokens[after].syntax == ";" or tokens[after].kind == "separator"
    )


def _follows_end(tokens: Tokens, semicolon: int) -> bool:
    return "end" in (tokens[semicolon - 1].syntax, tokens[semicolon - 2].syntax)
