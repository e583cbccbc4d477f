"""Say in plain words what became of a clause."""

from __future__ import annotations

from collections import Counter

from rapidfuzz.distance import Prefix

from myc.anchors.differences.records import LITERALS, Clause, Difference, Pair, Token
from myc.anchors.records import CodeChange, Renaming
from myc.workspace.text import shortened

_MOST_NAMES = 2
_LONGEST_QUOTE = 60
# How much of the text that two versions share is kept before the first difference.
_LEAD = 20
_KINDS = {
    "signature": "signature", "parameter": "signature", "decorator": "signature", "condition": "condition",
    "loop": "condition", "handler": "error", "raise": "error", "assertion": "error", "return": "return", "log": "call",
    "declaration": "type", "member": "statement", "statement": "statement", "line": "lines",
}  # fmt: skip
_NOUNS = {
    "signature": "the definition", "parameter": "the parameter", "decorator": "the decorator",
    "condition": "the condition", "loop": "the loop", "handler": "the handler", "line": "the line",
}  # fmt: skip


def is_change(pair: Pair) -> bool:
    """Whether more than names, types and comments differ."""
    return pair.fate in ("reordered", "edited", "removed", "added") or bool(pair.entered or pair.left)


def described(pair: Pair) -> CodeChange:
    """For a pair that `is_change`."""
    kind, text = _described(pair)
    clause = pair.new or pair.old
    return CodeChange(kind, f"{text}, under {_quote(clause.heading)}" if clause and clause.heading else text)


def _described(pair: Pair) -> CodeChange:
    old, new = pair.old, pair.new
    if old is None or new is None:
        clause = old or new
        assert clause
        return _added(clause) if new else _removed(clause)
    if pair.fate == "edited":
        return _edited(old, new)
    if pair.entered:
        return CodeChange("condition", f"{_quote(new.text)} is now under {_quote(pair.entered[-1].text)}")
    if pair.left:
        return CodeChange("condition", f"{_quote(new.text)} is no longer under {_quote(pair.left[-1].text)}")
    if new.kind == "parameter":
        return CodeChange("signature", f"the parameter {_quote(_parameter_name(new))} has changed its position")
    assert pair.passed
    other, is_after = pair.passed
    return CodeChange("order", f"{_quote(new.text)} now comes {'after' if is_after else 'before'} {_quote(other.text)}")


def cosmetic_changes(difference: Difference, first: tuple[Renaming, ...] = ()) -> list[CodeChange]:
    """Those of names, types and comments, at most one of each. `first` has the renamings that matter most."""
    changes = []
    if renamed := [
        f"{_quote(was)} is now called {_quote(now)}" for was, now in dict.fromkeys(first + difference.renamed)
    ]:
        shown = max(len(first), _MOST_NAMES)
        more = f", and {len(renamed) - shown} more" if len(renamed) > shown else ""
        changes.append(CodeChange("name", ", ".join(renamed[:shown]) + more))
    paired = [(pair, pair.old, pair.new) for pair in difference.pairs if pair.old and pair.new]
    if retyped := [(old, new) for pair, old, new in paired if pair.fate == "retyped"]:
        now, was = _contrast(retyped[0][1].text, retyped[0][0].text)
        more = f", and {len(retyped) - 1} more" if len(retyped) > 1 else ""
        changes.append(CodeChange("type", f"types changed: {now}, was {was}{more}"))
    if any(old.comment.split() != new.comment.split() for _, old, new in paired):
        changes.append(CodeChange("comment", "comments changed"))
    return changes


def _added(clause: Clause) -> CodeChange:
    kind = _KINDS[clause.kind]
    if clause.kind == "raise":
        return CodeChange(kind, f"now raises {_error(clause)}")
    if clause.kind in _NOUNS:
        return CodeChange(kind, f"{_NOUNS[clause.kind]} {_quote(clause.text)} is new")
    if clause.calls and kind in ("statement", "call"):
        return CodeChange("call", f"has a new call of {_quote(clause.calls[0])}: {_quote(clause.text)}")
    return CodeChange(kind, f"{_quote(clause.text)} is new")


def _removed(clause: Clause) -> CodeChange:
    kind = _KINDS[clause.kind]
    if clause.kind == "raise":
        return CodeChange(kind, f"no longer raises {_error(clause)} where it did")
    if clause.kind in _NOUNS:
        return CodeChange(kind, f"{_NOUNS[clause.kind]} {_quote(clause.text)} is gone")
    if clause.calls and kind in ("statement", "call"):
        return CodeChange("call", f"a call of {_quote(clause.calls[0])} is gone: {_quote(clause.text)}")
    return CodeChange(kind, f"{_quote(clause.text)} is gone")


def _edited(old: Clause, new: Clause) -> CodeChange:
    if new.kind == "parameter" and _default(old) != _default(new):
        name, was, now = _quote(_parameter_name(new)), _default(old), _default(new)
        if now is None:
            return CodeChange("default", f"{name} no longer has a default, was {_value(was or '')}")
        return CodeChange(
            "default",
            f"{name} now defaults to {_value(now)}, " + (f"was {_value(was)}" if was else "and had no default"),
        )
    gone, come = _lacking(old, new), _lacking(new, old)
    now, was = _contrast(new.text, old.text)
    if old.kind == new.kind == "raise" and _error(old) != _error(new):
        return CodeChange("error", f"now raises {_error(new)}, was {_error(old)}")
    if len(gone) == len(come) == 1 and gone[0].role in LITERALS and come[0].role in LITERALS:
        return _of_a_literal(gone[0], come[0], now)
    kind = _KINDS[new.kind]
    dropped, added = (
        [name for name in one.calls if name not in other.calls] for one, other in ((old, new), (new, old))
    )
    if len(gone) == len(come) == 1 and [gone[0].text, come[0].text] == dropped + added:
        return CodeChange("call", f"calls {_quote(added[0])} in place of {_quote(dropped[0])}")
    if kind in ("statement", "call") and (dropped or added):
        calls = f"calls {_quote(added[0])}" if added else f"no longer calls {_quote(dropped[0])}"
        instead = f" in place of {_quote(dropped[0])}" if added and dropped else ""
        return CodeChange("call", f"{calls}{instead}: {now}, was {was}")
    if noun := _NOUNS.get(new.kind):
        return CodeChange(kind, f"{noun} is now {now}, was {was}")
    return CodeChange(kind, f"now {now}, was {was}")


def _lacking(one: Clause, other: Clause) -> list[Token]:
    return [token for token in (Counter(one.tokens) - Counter(other.tokens)).elements() if token.role != "type"]


def _default(parameter: Clause) -> str | None:
    if ("symbol", "=") not in parameter.tokens:
        return None
    return parameter.text.partition(" = " if " = " in parameter.text else "=")[2].strip()


def _parameter_name(parameter: Clause) -> str:
    return next((text for role, text in parameter.tokens if role == "name"), parameter.text)


def _error(clause: Clause) -> str:
    """The error's name if the clause has one, and else all of it."""
    names = [text for role, text in clause.tokens[1:] if role == "name" and text != "Err"]
    if len(clause.tokens) == 1:
        return "what it caught"
    if clause.tokens[0].text not in ("raise", "throw") or not names:
        return _quote(clause.text)
    return _quote(clause.calls[0] if clause.calls else names[0])


def _of_a_literal(old: Token, new: Token, clause: str) -> CodeChange:
    """A long string is shown only where it differs, and without its clause."""
    texts = _near_the_difference(old.text, new.text)
    was, now = (_literal(token._replace(text=text)) for token, text in zip((old, new), texts, strict=True))
    is_long = max(len(old.text), len(new.text)) > _LONGEST_QUOTE // 2
    return CodeChange("literal", f"{was} is now {now}" + ("" if is_long else f" in {clause}"))


def _literal(token: Token) -> str:
    if token.role != "string":
        return _value(token.text)
    # The spaces in a short string may be the very change.
    return f'"{token.text if token.text.isprintable() and len(token.text) < _LEAD else _cut(token.text)}"'


def _value(text: str) -> str:
    """Numbers and strings show what they are without backticks."""
    return _cut(text) if text[:1].isdigit() or text[:1] in "\"'-" else _quote(text)


def _contrast(one: str, other: str) -> tuple[str, str]:
    """Quote two texts so that where they first differ is in view."""
    one, other = _near_the_difference(one, other)
    return _quote(one), _quote(other)


def _near_the_difference(one: str, other: str) -> tuple[str, str]:
    """Long texts lose most of the start that they share."""
    shared = Prefix.similarity(one, other)
    if max(len(one), len(other)) > _LONGEST_QUOTE and shared > _LONGEST_QUOTE - _LEAD:
        return f"…{one[shared - _LEAD :]}", f"…{other[shared - _LEAD :]}"
    return one, other


def _quote(text: str) -> str:
    """Backticks inside would seem to end the quote."""
    return "`" + _cut(text.removesuffix(":")).replace("`", "'") + "`"


def _cut(text: str) -> str:
    return shortened(" ".join(text.split()), _LONGEST_QUOTE)
