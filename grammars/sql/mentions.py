"""Find the names of tables, routines and types in a statement, by the keywords before them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from myc.grammars.sql.statements import KINDS, Statement
from myc.grammars.sql.tokens import Token

# Things of different sorts may share a name. Tables, views and types may not.
Sort = Literal["relation", "routine", "index", "trigger"]
Action = Literal["call", "read", "write", "type", "extends"]

_EVENTS = ("select", "insert", "update", "delete")
_WRITES = ("insert", "replace", "merge", "ignore", "rollback", "abort", "fail")
# After these, `UPDATE` or `INSERT` is an event, a privilege or a clause, and no table follows.
_BEFORE_AN_EVENT = ("on", "for", "do", "key", "before", "after", "of", "or", ",", "grant", "revoke", "deny")
_ENDS_A_LIST_OF_TABLES = {
    *("where", "group", "order", "having", "window", "limit", "union", "intersect", "except", "returning", "set"),
    *("select", "into", "for", "loop", "values", "to", "option", "declare", "exec", "execute", "begin", "update"),
}
_SKIPPED = ("only", "lateral", "if", "not", "exists", "concurrently", "setof", "low_priority", "ignore")
_NOT_NAMES = ("select", "with", "values", "table", "into", "from", "set", "function", "procedure", "or", "on", "as")
_FROM_IS_AN_OPERATOR_IN = ("extract", "substring", "trim", "overlay", "position")
_BEFORE_A_DECLARED_NAME = ("(", ",", "in", "out", "inout", "variadic")


class Mention(NamedTuple):
    action: Action
    sort: Sort
    # The name, after any schema.
    parts: list[Token]


class _Brackets:
    """What is known inside one pair of parentheses."""

    def __init__(self, opener: str = "", listing: Action | None = None, declares: bool = False) -> None:
        # The word before them.
        self.opener = opener
        # Set while a comma leads to one more table.
        self.listing = listing
        # Whether they list columns or parameters, each with its type.
        self.declares = declares


def sort_of(keyword: str) -> Sort:
    if keyword == "index":
        return "index"
    if keyword == "trigger":
        return "trigger"
    return "routine" if KINDS[keyword] == "function" else "relation"


def mentions(statement: Statement) -> Iterator[Mention]:
    return _Walk(statement).mentions()


class _Walk:
    def __init__(self, statement: Statement) -> None:
        self._tokens = statement.tokens
        self._defined = statement.defined
        self._open = [_Brackets()]
        # The words since the last semicolon.
        self._seen: set[str] = set()
        # The names that `WITH` has given to queries, each with the place from which it hides a table.
        self._queries: dict[str, int] = {}
        # Whether names are being declared with their types, outside any parentheses.
        self._is_declaring = False
        # Whether the next `ON` leads to a table.
        self._is_on_a_table = False

    def mentions(self) -> Iterator[Mention]:
        tokens, at = self._tokens, 0
        while at < len(tokens.all):
            parts, after = tokens.name_at(at)
            may_be_a_use = len(parts) > 1 or (parts and parts[0].syntax not in (*_NOT_NAMES, *_SKIPPED))
            if may_be_a_use and not self._is_own_name(after - 1) and (mention := self._mention(at, parts, after)):
                yield mention
            if tokens[at - 1].syntax == "on" and tokens[at].syntax != "only":
                self._is_on_a_table = False
            if len(parts) < 2:
                self._pass(at)
            at = max(after, at + 1)

    def _pass(self, at: int) -> None:
        """Note what a keyword or a mark changes for the names after it."""
        token, previous, inside = self._tokens[at], self._tokens[at - 1].syntax, self._open[-1]
        word = token.syntax
        self._seen.add(word)
        if word == "(":
            holds_joins = inside.listing if previous == "," else self._leads_to_a_table(at - 1) and previous != "using"
            self._open.append(_Brackets(previous, "read" if holds_joins else None, self._opens_declarations(at)))
        elif word == ")" and len(self._open) > 1:
            self._open.pop()
        elif word == ";" or token.kind == "body":
            self._open, self._queries, self._seen = [_Brackets()], {}, set()
            self._is_on_a_table = False
        elif word == "from" and self._leads_to_a_table(at):
            inside.listing = "read"
        elif word == "truncate" or (previous == "drop" and word in ("table", "view", "type")):
            inside.listing = "write"
        elif word in ("declare", "begin"):
            self._is_declaring = word == "declare"
        elif word in ("index", "trigger", "policy", "grant", "revoke", "deny") and self._tokens[at + 1].syntax != "(":
            self._is_on_a_table = True
        if word in _ENDS_A_LIST_OF_TABLES:
            inside.listing = None

    def _mention(self, at: int, parts: list[Token], after: int) -> Mention | None:
        tokens = self._tokens
        if len(parts) == 1 and self._names_a_query(at):
            return None
        before = at - 1
        while tokens[before].syntax in _SKIPPED:
            before -= 1
        keyword, earlier = tokens[before].syntax, tokens[before - 1].syntax
        has_arguments = tokens[after].syntax == "("
        if keyword in KINDS and (action := self._action_on_object(before)):
            return Mention(action, sort_of(keyword), parts)
        # SQL Server may keep the result, as in `EXEC @a = b`.
        if tokens[before - 2 if keyword == "=" else before].syntax in ("call", "exec", "execute"):
            return Mention("call", "routine", parts) if tokens[after].syntax != "=" else None
        if (keyword, earlier) == ("column", "on"):
            return Mention("read", "relation", parts[:-1]) if parts[1:] else None
        if tokens[after].syntax == "%" and tokens[after + 1].syntax in ("type", "rowtype"):
            table = parts if tokens[after + 1].syntax == "rowtype" else parts[:-1]
            return Mention("type", "relation", table) if table else None
        action = self._action_on_table(before) or ("type" if self._is_a_type(before) else None)
        if action and not (action == "read" and has_arguments and keyword not in ("references", "on")):
            is_hidden = len(parts) == 1 and self._queries.get(parts[0].text, at) < at
            return None if is_hidden else Mention(action, "relation", parts)
        # The parentheses after an index's name, or after an alias, hold columns.
        is_declared = keyword in ("key", "index") or (keyword, earlier) == ("as", ")")
        return Mention("call", "routine", parts) if has_arguments and not is_declared else None

    def _names_a_query(self, at: int) -> bool:
        """Whether it is the `a` of `WITH a (b) AS (...)`. Only a recursive query sees its own name."""
        tokens = self._tokens
        if tokens[at - 1].syntax not in ("with", "recursive", ","):
            return False
        after = tokens.after_brackets(at + 1) if tokens[at + 1].syntax == "(" else at + 1
        if tokens[after].syntax != "as":
            return False
        after += 1
        while tokens[after].syntax in ("not", "materialized"):
            after += 1
        if tokens[after].syntax != "(":
            return False
        self._queries[tokens[at].text] = at if "recursive" in self._seen else tokens.after_brackets(after) - 1
        return True

    def _action_on_object(self, keyword: int) -> Action | None:
        """For a name after the word for its kind, as in `DROP VIEW a`."""
        verb = keyword - 1
        if self._tokens[verb].syntax in ("materialized", "foreign", "temporary"):
            verb -= 1
        match self._tokens[verb].syntax:
            case "execute":
                return "call"
            case "alter" | "drop" | "truncate" | "refresh" | "into" | "rename" | "enable" | "disable":
                return "write"
            case "on" | "lock" | "with" | "analyze" | "reindex" | "optimize" | "for" | "add":
                return "read"
        return None

    def _action_on_table(self, before: int) -> Action | None:
        keyword, earlier = self._tokens[before].syntax, self._tokens[before - 1].syntax
        if keyword == "into":
            return "write" if earlier in _WRITES else None
        if keyword in ("update", "insert", "delete", "merge", "truncate", "copy"):
            return None if earlier in _BEFORE_AN_EVENT else "write"
        if keyword == "from" and earlier == "delete":
            return "write"
        if (keyword, earlier) in (("of", "partition"), ("(", "inherits")):
            return "extends"
        if keyword == "references" or (keyword == "on" and self._is_on_a_table) or (keyword, earlier) == ("like", "("):
            return "read"
        if keyword == "to" and self._tokens[before - 2].syntax == "on" and earlier in _EVENTS:
            return "read"  # A rule's table.
        if keyword in (",", "("):
            return self._open[-1].listing
        return "read" if self._leads_to_a_table(before) else None

    def _leads_to_a_table(self, at: int) -> bool:
        keyword, earlier = self._tokens[at].syntax, self._tokens[at - 1].syntax
        if keyword == "from":
            is_operator = earlier == "distinct" or self._open[-1].opener in _FROM_IS_AN_OPERATOR_IN
            return not (is_operator or "revoke" in self._seen or "fetch" in (earlier, self._tokens[at - 2].syntax))
        if keyword == "using":
            return "delete" in self._seen or "merge" in self._seen
        return keyword in ("join", "straight_join", "apply") or (keyword == "(" and self._open[-1].listing is not None)

    def _is_a_type(self, before: int) -> bool:
        tokens, inside = self._tokens, self._open[-1]
        keyword, earlier = tokens[before].syntax, tokens[before - 1].syntax
        if keyword in ("::", "returns") or (keyword == "as" and inside.opener in ("cast", "try_cast")):
            return True
        if keyword == "type" and "alter" in self._seen:
            return True
        # Any other follows the name of a column, a parameter or a variable.
        if tokens[before].kind == "variable":
            return earlier in ("declare", ",", "(") or self._is_own_name(before - 1)
        if not tokens[before].is_name or keyword in ("constraint", "key", "index", "unique", "primary", "foreign"):
            return False
        if earlier in ("add", "column", "exists") and "alter" in self._seen:
            return keyword != "column"
        if len(self._open) == 1:
            return self._is_declaring and earlier in ("declare", ";")
        return inside.declares and earlier in _BEFORE_A_DECLARED_NAME

    def _opens_declarations(self, at: int) -> bool:
        if self._defined is None:
            return False
        is_composite = self._defined.kind == "type" and self._tokens[at - 1].syntax == "as"
        return is_composite or self._tokens[at - 1].syntax == "table" or self._is_own_name(at - 1)

    def _is_own_name(self, at: int) -> bool:
        return self._defined is not None and self._tokens[at] == self._defined.parts[-1]
