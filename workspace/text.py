"""Decode files as people really save them, so that each reads the same as its clean UTF-8 twin."""

from __future__ import annotations

import codecs
import re
import time
from contextlib import suppress

# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODING_LINE = rb"(?:[^\n]*\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)"
_SNIFFED_BYTES = 8000


def decode(data: bytes) -> str | None:
    """Return the text with `\\n` line ends, or None for binary data."""
    text = _characters(data)
    if text is None or "\r" not in text:
        return text
    return re.sub(r"\r+\n", "\n", text).replace("\r", "\n")


def split_lines(text: str) -> list[str]:
    """Split as editors count lines. `str.splitlines` also breaks at form feeds and U+2028."""
    return text.removesuffix("\n").split("\n") if text else []


def _characters(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if b"\0" in data[:_SNIFFED_BYTES]:
        return _unmarked_utf16(data)
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    if declared := re.match(_CODING_LINE, data[:_SNIFFED_BYTES]):
        with suppress(LookupError, ValueError):
            return data.decode(declared[1].decode())
    # Only the stray bytes are read as Windows-1252, so that one pasted character cannot garble the rest.
    return data.decode(errors="surrogateescape").translate(
        {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0x100)}
    )


def _unmarked_utf16(data: bytes) -> str | None:
    """Mostly-ASCII text in UTF-16 has a zero in every other byte, and hardly any between."""
    sample = data[:_SNIFFED_BYTES]
    for encoding, high, low in (("utf-16-le", sample[1::2], sample[::2]), ("utf-16-be", sample[::2], sample[1::2])):
        if high.count(0) > 0.7 * len(high) and low.count(0) < 0.02 * len(low):
            text = data.decode(encoding, "replace")
            return None if re.search(r"[\0-\x08]", text) else text
    return None


def printable(text: str) -> str:
    """Show control characters as escapes, so that a user's text cannot steer a terminal."""
    if text.isprintable():
        return text
    hidden = "[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(hidden, lambda found: ascii(found[0])[1:-1], text)


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def timestamp(seconds: float | None = None) -> str:
    """In ISO 8601 and UTC. By default, now."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
