"""Read and write one fact: `[¬]subject predicate object [^owner] [@when]`, in brackets if only mentioned."""

import re
from datetime import date
from typing import NamedTuple

LONGEST_FACT = 2_000
# A line may be longer than its fact, by a comment or by spaces.
_LONGEST_LINE = 10 * LONGEST_FACT
SHAPE = (
    "A fact is `subject predicate object`, then optionally ^owner and @date."
    ' Put a term in "quotes" if it has spaces or starts with a sign.'
)

_QUOTED = r'"(?:[^"\\]|\\["\\]|\\(?!["\\]))*"'
# A bare term may hold brackets, as in `list[str]`, but starts with no sign that has a meaning here.
# Curly quotes are among those, or two words in them would be read as two terms.
_BARE = r'(?!#(?!\S))[^\s"“”„¬!^@\[][^\s"]*'
_TERM = f"({_QUOTED}|{_BARE})"
# `#42` starts no comment, or `bug fixed-in PR #42` would quietly lose its number.
_COMMENT = r"(?:\s+#(?!\w).*)?"
_FACT = re.compile(
    rf"([¬!])?\s*(\[\s*)?{_TERM}\s+{_TERM}\s+{_TERM}(?(2)\s*\])((?:\s+(?:\^(?:{_QUOTED}|[^\s\"]+)|@\S+)){{0,2}}){_COMMENT}"
)
# As a subject this is a bullet, another language's comment, or git's conflict marker.
_SIGNS = re.compile(r"[-*+•/;%<>=|]+")
_NEEDS_NO_QUOTES = re.compile(rf"(?!#|\?$){_BARE}")
_UNPRINTABLE = re.compile(r"[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")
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
        subject = f'"{self.subject}"' if _SIGNS.fullmatch(self.subject) else _written(self.subject)
        triple = f"{subject} {_written(self.predicate)} {_written(self.object)}"
        when = f"{self.since or ''}..{self.until}" if self.until else self.since
        qualifiers = (f" ^{_written(self.owner)}" if self.owner else "") + (f" @{when}" if when else "")
        return ("¬" if self.negated else "") + (f"[{triple}]" if self.mentioned else triple) + qualifiers

    def holds_on(self, day: str) -> bool:
        return (self.since or day) <= day <= (self.until or day)


def parse(line: str) -> Fact:
    """Raises ValueError, with the fault as its message."""
    line = line.strip()
    if len(line) > _LONGEST_LINE:
        raise ValueError(f"it is longer than {LONGEST_FACT:,} characters")
    if _UNPRINTABLE.search(line):
        raise ValueError("it holds a control character, or is more than one line")
    found = None if line.startswith("#") else _FACT.fullmatch(line)
    if found is None or _SIGNS.fullmatch(found[3]):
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
    fact = Fact(
        subject,
        predicate,
        target,
        bool(found[1]),
        bool(found[2]),
        owner,
        (since and day(since)) or None,
        (until and day(until)) or None,
    )
    # The limit is on what myc writes, so that whatever it accepts it can read back.
    if len(line) > LONGEST_FACT // 3 and len(fact.line) > LONGEST_FACT:
        raise ValueError(f"it is longer than {LONGEST_FACT:,} characters")
    return fact


def asked_term(written: str) -> str | None:
    """A term in a question, where quotes are optional. None matches anything."""
    return None if written == "?" else _unquoted(written)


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
    if not (term := _unquoted(written)).strip():
        raise ValueError("a term is empty")
    return term


def _unquoted(written: str) -> str:
    is_quoted = len(written) > 1 and written[0] == written[-1] == '"'
    return re.sub(r'\\(["\\])', r"\1", written[1:-1]) if is_quoted else written


def _written(term: str) -> str:
    if _NEEDS_NO_QUOTES.fullmatch(term):
        return term
    return '"' + term.replace("\\", "\\\\").replace('"', '\\"') + '"'
