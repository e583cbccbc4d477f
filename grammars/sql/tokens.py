"""Split the SQL of PostgreSQL, MySQL, SQLite or SQL Server into tokens."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_IS_MYSQL = re.compile(
    rb"(?i)\bENGINE\s*=|\bAUTO_INCREMENT\b|/\*!\d|\n[ \t]*+DELIMITER\s+[^\s']|\b(?:TABLE|INTO|FROM|EXISTS)\s+`"
)
_STRING = rb"'(?:[^']++|'')*+'"
_ESCAPING_STRING = rb"'(?:[^'\\]++|''|\\.)*+'"
_PLAIN_VALUES = rb"(?:[\s\d,.]++|-\d|NULL\b|N?%b)*+"
_FOREIGN_LANGUAGE = re.compile(rb"(?i)\bLANGUAGE\s+['\"]?(?!(?:sql|plpgsql)\b)(?:pl\w+|javascript|python)")
# How far from a body its `LANGUAGE` clause is sought.
_LONGEST_HEAD = 2_000
_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_END_OF_ROWS = re.compile(rb"\n\\\.|\Z")
_IN_ROWS = re.compile(rb"%b|\w+|\S" % _ESCAPING_STRING, re.DOTALL)


class Token(NamedTuple):
    """Its kind is a group of `_pattern`, `body` for a quote around code, or `copied` for the data of a `COPY`."""

    kind: str
    start: int
    end: int
    # In lower case and without quotes, for a `word` or a `quoted` name. Empty for a string, a comment or data.
    text: str

    @property
    def is_name(self) -> bool:
        return self.kind in ("word", "quoted")

    @property
    def syntax(self) -> str:
        """The keyword or the mark that it may be. A quoted name is neither."""
        return self.text if self.kind in ("word", "mark") else ""


@lru_cache(maxsize=2)
def tokens_of(source: bytes) -> list[Token]:
    return list(_Lexer(source).tokens())


def compared(source: bytes) -> list[tuple[int, str]]:
    """What an anchor compares. Quotes stay, since they make a name's case count, and MySQL reads `"a"` as a string."""
    found = []
    for kind, start, end, text in tokens_of(source):
        if kind == "rows":
            found += [(part.start(), _as_written(part[0])) for part in _IN_ROWS.finditer(source, start, end)]
        elif kind in ("string", "quoted", "copied", "unclosed"):
            # A span may start inside a long one, so each of its lines is a token.
            found += [(line.start(), line[0].decode(errors="replace")) for line in _LINE.finditer(source, start, end)]
        elif kind != "comment":
            found.append((start, text))
    return found


def _as_written(value: bytes) -> str:
    return (value if value.startswith(b"'") else value.lower()).decode(errors="replace")


@lru_cache
def _pattern(is_mysql: bool, delimiter: bytes) -> re.Pattern[bytes]:
    string = _ESCAPING_STRING if is_mysql else _STRING
    row = rb"\(%b\)" % (_PLAIN_VALUES % string)
    groups = {
        # These end a statement whatever it has left open.
        "separator": re.escape(delimiter) if delimiter != b";" else rb"(?!)",
        "batch": rb"^[ \t]*+(?:GO(?:[ \t]+\d+)?;?(?=[ \t]*+(?:--|$))|/(?=[ \t]*+\n(?:\n|\Z|CREATE\b)))",
        "delimiter": rb"^[ \t]*+DELIMITER[ \t]+[^\s']+(?=[ \t]*$)",
        # MySQL runs what stands in `/*! ... */`, and `/*+` gives the planner a hint.
        "hint": rb"/\*M?[!+]\d*|\*/",
        "comment": rb"(?:--(?!\S)|(?<!\S)--|#)[^\n]*|/\*" if is_mysql else rb"(?:--|^#(?![#]?\w))[^\n]*|/\*",
        # A dump is mostly these, which need no closer look.
        "rows": rb"(?<=VALUES)\s*+%b(?:\s*+,\s*+%b)*+" % (row, row),
        "string": rb"E%b|[NXB]?%b" % (_ESCAPING_STRING, string) + (rb'|"(?:[^"\\]++|\\.)*+"' if is_mysql else b""),
        "quoted": rb'"(?:[^"]++|"")*+"|`[^`]*+`|(?<![\w)\]])\[[^\W\d][^\[\]\n,(\'"]*+\]',
        "dollars": rb"\$(?:[^\W\d]\w*+)?\$",
        "number": rb"\d[\w.]*+",
        "variable": rb"[@#$]++[\w\x80-\xff]++",
        "word": rb"[\w\x80-\xff]++(?:\$\w++(?!\$))*+",
        "unclosed": rb"['\"`][^\n]*",
        "mark": rb"::|:=|[<>=!~&|]++|\S",
    }
    alternatives = b"|".join(rb"(?P<%b>%b)" % (name.encode(), pattern) for name, pattern in groups.items())
    return re.compile(alternatives, re.IGNORECASE | re.MULTILINE | re.DOTALL)


class _Lexer:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self._is_mysql = _IS_MYSQL.search(b"\n" + source) is not None
        self._pattern = _pattern(self._is_mysql, b";")
        # Where the body that is being read ends, with its closing quote.
        self._body: tuple[int, int] | None = None
        self._previous = ""

    def tokens(self) -> Iterator[Token]:
        position, is_copying = 0, False
        while token := self._next(position):
            yield token
            position = token.end
            if is_copying and token.syntax == ";" and (end := _END_OF_ROWS.search(self._source, position)):
                yield Token("copied", position, end.end(), "")
                position, is_copying = end.end(), False
            elif token.kind != "comment":
                is_copying = is_copying or (self._previous, token.syntax) == ("from", "stdin")
                self._previous = token.syntax

    def _next(self, position: int) -> Token | None:
        limit = self._body[0] if self._body else len(self._source)
        found = self._pattern.search(self._source, position, limit)
        if found is None:
            closing, self._body = self._body, None
            return Token("body", *closing, "$$") if closing else None
        kind, written, end = found.lastgroup or "", found[0], found.end()
        start = end - len(written.lstrip())
        if kind == "dollars":
            return self._dollar_quoted(start, end, limit)
        if kind == "comment" and written == b"/*":
            return self._block_comment(start, limit)
        if kind == "delimiter":
            self._pattern = _pattern(self._is_mysql, written.split()[-1])
        if kind in ("string", "comment", "rows"):
            return Token(kind, start, end, "")
        text = (written[1:-1] if kind == "quoted" else written.lstrip()).lower().decode(errors="replace")
        return Token("separator" if kind in ("batch", "delimiter") else kind, start, end, text)

    def _dollar_quoted(self, start: int, end: int, limit: int) -> Token:
        """The body of a function or a `DO` is code, unless it is in another language. Any other is a string."""
        quote = self._source[start:end]
        closing = self._source.find(quote, end, limit)
        if self._previous == "end":
            return Token("separator", start, end, quote.decode())  # MySQL's, whose `DELIMITER` is out of sight.
        if closing < 0:
            return Token("unclosed", start, end, "")
        after = closing + len(quote)
        head = self._source[max(start - _LONGEST_HEAD, 0) : start].rpartition(b";")[2]
        tail = self._source[after : after + _LONGEST_HEAD].partition(b";")[0]
        if self._body or self._previous not in ("as", "do", "plpgsql") or _FOREIGN_LANGUAGE.search(head + tail):
            return Token("string", start, after, "")
        self._body = (closing, after)
        return Token("body", start, end, "$$")

    def _block_comment(self, start: int, limit: int) -> Token:
        """Only some dialects nest comments. Ending at the first `*/` at worst takes a comment for code."""
        closing = self._source.find(b"*/", start + 2, limit)
        return Token("comment", start, closing + 2, "") if closing >= 0 else Token("unclosed", start, limit, "")
