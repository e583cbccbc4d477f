"""The parts of a difference."""

from typing import Literal, NamedTuple

from myc.anchors.records import Renaming

Role = Literal["name", "number", "string", "constant", "keyword", "symbol", "type"]
ClauseKind = Literal[
    "signature", "parameter", "decorator", "condition", "loop", "handler", "return", "raise", "assertion", "log",
    "declaration", "member", "statement", "line",
]  # fmt: skip
# "retyped" and "renamed" clauses differ in nothing else.
Fate = Literal["kept", "retyped", "renamed", "reordered", "edited", "removed", "added"]

LITERALS = ("number", "string", "constant")


class Token(NamedTuple):
    role: Role
    # A string's text is without its quotes.
    text: str


class Clause(NamedTuple):
    """A simple statement, the head of a compound one, a parameter or an entry. Without a grammar, a line.

    In a long span, a function that both versions have unchanged is one clause of the kind "member".
    """

    kind: ClauseKind
    # As it is written, on one line.
    text: str
    tokens: tuple[Token, ...]
    # The positions of the clauses that it stands under, from the outside in.
    under: tuple[int, ...] = ()
    calls: tuple[str, ...] = ()
    # The comments that stand before it or in it.
    comment: str = ""
    # For a line: the first words of those that it stands under, as in `prod.db`.
    heading: str = ""


class Pair(NamedTuple):
    fate: Fate
    old: Clause | None
    new: Clause | None
    # The conditions, loops and handlers that it has come under, and those that it has left.
    entered: tuple[Clause, ...] = ()
    left: tuple[Clause, ...] = ()
    # For a reordered clause: one that it has passed, and whether it now comes after that.
    passed: tuple[Clause, bool] | None = None
    # For an added clause: the positions of the old ones that it stands under, and of those before and after it.
    inside: tuple[int, ...] = ()
    beside: tuple[int, ...] = ()
    # Whether it is part of a function that was added or removed as a whole, and so no change of its own to speak of.
    is_part: bool = False


class Difference(NamedTuple):
    # One for each old clause in order, so that `Clause.under` counts in these too. The added ones follow.
    pairs: tuple[Pair, ...]
    # Names that were changed throughout. `replaced` has those that may well stand for something else now.
    renamed: tuple[Renaming, ...] = ()
    replaced: tuple[Renaming, ...] = ()
    # The code of the definitions that only the new version uses. Work that was moved there has not been dropped.
    helpers: tuple[str, ...] = ()

    @property
    def new_names(self) -> set[str]:
        """The names that only the new version has."""
        new = (token for pair in self.pairs if pair.new and pair.fate != "kept" for token in pair.new.tokens)
        names = {token.text for token in new if token.role == "name"}
        return names and names - {token.text for pair in self.pairs if pair.old for token in pair.old.tokens}
