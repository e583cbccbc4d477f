"""Turn bytes into text, and text into something fit to print.

Beautiful Soup chooses every encoding. It is slow to import, so it is loaded only when a file is read.
"""

from __future__ import annotations

import io
import os
import re
import sys
import time
from functools import cache
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TextIO

if TYPE_CHECKING:
    from bs4.dammit import UnicodeDammit

# After a byte order mark, the first of these that fits the whole file is used. Latin-1 fits any bytes, so the library
# never goes on to guess. A guess could change with each edit, and with what else is installed.
SINGLE_BYTE_ENCODINGS = ("windows-1252", "latin-1")
_ENCODINGS = ("utf-8", *SINGLE_BYTE_ENCODINGS)
# As in git, a NUL this near the start makes a file binary.
_BINARY_PREFIX = 8000

# What to tell a user whose file `decode` refuses. The two cannot be told apart without guessing.
NOT_TEXT = "binary, or UTF-16 with no byte order mark"
ASSUMED_ENCODING = "not UTF-8, and was read as Windows-1252"


class Decoded(NamedTuple):
    # With `\n` line ends. None for binary data.
    text: str | None
    # Whether the bytes are not Unicode, so that the text is right only if it is in a Western European code page.
    is_assumed: bool


def decoded(data: bytes) -> Decoded:
    reading = load_decoder()(data, user_encodings=_ENCODINGS)
    text = reading.unicode_markup
    if text is None or "\0" in text[:_BINARY_PREFIX]:
        return Decoded(None, is_assumed=False)
    if "\r" in text:
        text = re.sub(r"\r+\n", "\n", text).replace("\r", "\n")
    return Decoded(text, reading.original_encoding in SINGLE_BYTE_ENCODINGS)


def decode(data: bytes) -> str | None:
    return decoded(data).text


def decode_records(data: bytes) -> list[str]:
    """The lines of a file in which each line stands alone, so that one bad line must not spoil the others.

    A merge can join lines that were saved in different encodings, and a power cut can leave zeros. A line that is not
    text keeps its bytes as escapes, so that it can be written back unchanged.
    """
    text, is_assumed = decoded(data)
    if text is not None and not is_assumed:
        return split_lines(text)
    return [decode(line) or line.decode(errors="surrogateescape") for line in data.splitlines()]


def open_text(file: BinaryIO) -> TextIO:
    """Read a program's output that is too large to `decode` at once. It is UTF-8 unless a mark says otherwise."""
    load_decoder()
    from bs4.dammit import EncodingDetector

    start = file.read(4)
    after_mark, encoding = EncodingDetector.strip_byte_order_mark(start)
    file.seek(len(start) - len(after_mark))
    return io.TextIOWrapper(file, encoding or "utf-8", errors="replace")


@cache
def load_decoder() -> type[UnicodeDammit]:
    """Call this before forking workers that read files, so that they do not each import the library."""
    import logging
    import warnings

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The soupsieve package")
        from bs4.dammit import UnicodeDammit

    # It wrongly warns of lost characters for every empty file.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    return UnicodeDammit


def leave_out_css_selectors() -> None:
    """Beautiful Soup's optional CSS library is most of its load time. Call this only in a process that is myc's own."""
    sys.modules.setdefault("soupsieve", None)  # type: ignore[arg-type]  # None makes the import fail.


def decoder_files() -> list[str]:
    """The library's files that hold its version and its decoder, found without importing it."""
    from importlib.util import find_spec

    spec = find_spec("bs4")
    assert spec and spec.origin, "beautifulsoup4 is a dependency"
    return [spec.origin, os.path.join(os.path.dirname(spec.origin), "dammit.py")]


def split_lines(text: str) -> list[str]:
    """Split as editors count lines. `str.splitlines` also breaks at form feeds and U+2028."""
    return text.removesuffix("\n").split("\n") if text else []


def printable(text: str) -> str:
    """Show control characters as escapes, so that a user's text cannot steer a terminal."""
    if text.isprintable():
        return text
    hidden = "[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(hidden, lambda found: ascii(found[0])[1:-1], text)


class Lines(str):
    """Text whose line breaks are myc's own. Adding to it gives a plain string, whose breaks are not trusted."""

    __slots__ = ()


def one_item(text: str) -> str:
    """Show line breaks as escapes too, so that a title or a file's name cannot start a row of its own."""
    return printable(text) if isinstance(text, Lines) else printable(text).replace("\n", "\\n")


def stacked(*items: str) -> Lines:
    """Each item starts a line."""
    return Lines("\n".join(map(one_item, items)))


def quoted(text: str, indent: str = "    ") -> Lines:
    """For prose, which keeps its lines. Each after the first starts with `>`, as no line of myc's own does."""
    return Lines(printable(text).replace("\n", f"\n{indent}> "))


def shortened(text: str, longest: int) -> str:
    """At most `longest` characters, of which the last is `…` if any were cut."""
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def timestamp(seconds: float | None = None) -> str:
    """In ISO 8601 and UTC. By default, now."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
