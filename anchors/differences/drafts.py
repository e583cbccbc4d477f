"""A clause while it is being read, and the last touches that make it comparable."""

from __future__ import annotations

from dataclasses import dataclass, field

from myc.anchors.differences.node_kinds import kind_by_words, role_of
from myc.anchors.differences.records import Clause, ClauseKind, Token


@dataclass(slots=True)
class Draft:
    kind: ClauseKind | None
    parent: Draft | None
    tokens: list[Token] = field(default_factory=list)
    calls: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    # The runs of bytes that are its own, and not those of a clause under it.
    runs: list[list[int]] = field(default_factory=list)
    position: int = -1
    # The first byte, where that comes before the first token.
    start: int | None = None

    def finished(self, code: bytes, is_in_a_function: bool) -> Clause:
        """`code` is the file without its comments."""
        above = self._above()
        tokens, text = _trimmed(self.tokens, self._text(code))
        kind = self.kind or _kind_of(tokens)
        # The type of a field is all that there is to say of it.
        if kind == "declaration" and not (is_in_a_function or any(each.kind == "signature" for each in above)):
            tokens = [Token(role_of(text) if role == "type" else role, text) for role, text in tokens]
        under = tuple([each.position for each in above])
        return Clause(kind, text, tuple(tokens), under, tuple(self.calls), " ".join(self.comments))

    def _above(self) -> list[Draft]:
        """From the outside in. A draft that got no tokens has no position, and is no clause."""
        above, parent = [], self.parent
        while parent:
            if parent.position >= 0:
                above.append(parent)
            parent = parent.parent
        return above[::-1]

    def _text(self, code: bytes) -> str:
        runs = [code[first:last].decode(errors="replace") for first, last in self.runs]
        return " ".join(" … ".join(runs).split()).replace("( … )", "(…)")


def _trimmed(tokens: list[Token], text: str) -> tuple[list[Token], str]:
    # Some grammars give the `else` to the `if`, whose own meaning does not change when one is added.
    if len(tokens) > 1 and tokens[-1] == ("keyword", "else"):
        tokens, text = tokens[:-1], text.rpartition(" … ")[0] or text
    if tokens[-1:] == [("symbol", ":")]:
        tokens = tokens[:-1]
    if tokens == [("keyword", "return"), ("constant", "None")]:
        tokens = tokens[:1]
    return tokens, text.rstrip(" {;,")


def _kind_of(tokens: list[Token]) -> ClauseKind:
    words = [token.text for token in tokens[:8]] or [""]
    kind = kind_by_words(words)
    if kind == "return" and words[1:2] == ["Err"]:
        return "raise"
    return "declaration" if kind == "statement" and _only_declares(tokens) else kind


def _only_declares(tokens: list[Token]) -> bool:
    return not any(token.text in ("=", ":=", "(") for token in tokens) and any(token.role == "type" for token in tokens)
