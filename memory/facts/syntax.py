"""Read and write one fact: `[¬]subject predicate object [^owner] [@when]`, in brackets if only mentioned."""

from __future__ import annotations

import re
from datetime import date
from typing import NamedTuple

LONGEST_LINE = 2_000
SHAPE = 'A fact is `subject predicate object`, then optionally ^owner and @date. Put a term with spaces in "quotes".'

_QUOTED = r'"(?:[^"\\]|\\["\\]|\\(?!["\\]))*"'
# A bare term may hold brackets, as in `list[str]`, but starts with no sign that has a meaning here.
_BARE = r'[^\s"¬!^@\[][^\s"]*'
_TERM = f"({_QUOTED}|{_BARE})"
_FACT = re.compile(
    rf"([¬!])?\s*(\[\s*)?{_TERM}\s+{_TERM}\s+{_TERM}(?(2)\s*\])((?:\s+(?:\^(?:{_QUOTED}|[^\s\"]+)|@\S+)){{0,2}})(?:\s+#.*)?"
)
_QUALIFIER = re.compile(rf"([\^@])({_QUOTED}|\S+)")


class Fact(NamedTuple):
    subject: str
    predicate: str
    object: str
    negated: bool = False
    mentioned: bool = False
    owner: str | None = None
    # The first and the last day on which it holds.
    since: str | None = None
    until: str | None = None

    @property
    def line(self) -> str:
        """The one way to write it, which is also its key."""
        triple = " ".join(map(_written, self[:3]))
        when = f"{self.since or ''}..{self.until}" if self.until else self.since
        qualifiers = (f" ^{_written(self.owner)}" if self.owner else "") + (f" @{when}" if when else "")
        return "¬" * self.negated + (f"[{triple}]" if self.mentioned else triple) + qualifiers


def parse(line: str) -> Fact:
    """Raises ValueError, with the fault as its message."""
    line = line.strip()
    if len(line) > LONGEST_LINE:
        raise ValueError(f"it is longer than {LONGEST_LINE:,} characters")
    if re.search(r"[\0-\x08\n-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", line):
        raise ValueError("it holds a control character, or is more than one line")
    found = None if line.startswith("#") else _FACT.fullmatch(line)
    if found is None:
        raise ValueError("it is not three terms and their qualifiers")
    written = _QUALIFIER.findall(found[6])
    qualifiers = dict(written)
    if len(qualifiers) < len(written):
        raise ValueError("it has two owners or two times")
    subject, predicate, target = map(_term, found.group(3, 4, 5))
    owner = _term(qualifiers["^"]) if "^" in qualifiers else None
    since, _, until = qualifiers.get("@", "").partition("..")
    if ("@" in qualifiers and not (since or until)) or (since and until and day(until) < day(since)):
        raise ValueError("its time ends before it starts, or is empty")
    return Fact(
        subject,
        predicate,
        target,
        bool(found[1]),
        bool(found[2]),
        owner,
        (since and day(since)) or None,
        (until and day(until)) or None,
    )


def day(written: str) -> str:
    try:
        if date.fromisoformat(written).isoformat() == written:
            return written
    except ValueError:
        pass
    raise ValueError(f"{written} is not a date of the form 2026-03-01")


def _term(written: str) -> str:
    if written == "?":
        raise ValueError("? is for questions")
    term = re.sub(r'\\(["\\])', r"\1", written[1:-1]) if written.startswith('"') else written
    if not term.strip():
        raise ValueError("a term is empty")
    return term


def _written(term: str) -> str:
    if re.fullmatch(_BARE, term) and term != "?" and not term.startswith("#"):
        return term
    return '"' + term.replace("\\", "\\\\").replace('"', '\\"') + '"'
