"""Compare a capture with a file whose bytes are now decoded differently from when the capture was made."""

from __future__ import annotations

import io
import tokenize
from collections.abc import Iterator
from contextlib import suppress

from myc.anchors.core.document import Document
from myc.anchors.records import Capture
from myc.workspace.text import SINGLE_BYTE_ENCODINGS, decode


def as_read_in(capture: Capture, document: Document) -> Capture | None:
    """The capture as its bytes would read in this file. None if the file has none of its lines that are not ASCII.

    The same bytes need not give the same text. One stray byte changes how a whole file is read, and myc 0.1.0 read
    some files that are not UTF-8 by other rules.
    """
    if capture.text.isascii():
        return None
    lines = {line.strip() for line in document.lines if not line.isascii()}

    def lines_found(reading: Capture) -> int:
        return sum(line.strip() in lines for line in reading.text.split("\n"))

    if lines_found(capture) == sum(not line.isascii() for line in capture.text.split("\n")):
        return capture
    best = max((capture, *_other_readings(capture, document)), key=lines_found)
    return best if lines_found(best) else None


def _other_readings(capture: Capture, document: Document) -> Iterator[Capture]:
    for read_as in SINGLE_BYTE_ENCODINGS:
        # An encoding that does not fit, or a `coding:` comment that names none, gives no reading.
        with suppress(UnicodeError, SyntaxError, LookupError):
            data = document.text.encode(read_as)
            # Otherwise the file is UTF-8, and any garbled characters are really in it.
            if decode(data) == document.text:
                yield _reread(capture, "utf-8", read_as)
                yield _reread(capture, "windows-1252", read_as)
                declared, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
                yield _reread(capture, declared, read_as)


def _reread(capture: Capture, written_as: str, read_as: str) -> Capture:
    def reread(text: str) -> str:
        # myc 0.1.0 read a byte that Windows-1252 leaves undefined as the character with the same number.
        pieces = (char.encode(written_as, "ignore") or char.encode("latin-1", "backslashreplace") for char in text)
        return b"".join(pieces).decode(read_as, "replace")

    symbol = capture.symbol and reread(capture.symbol)
    return capture._replace(
        symbol=symbol, text=reread(capture.text), before=reread(capture.before), after=reread(capture.after)
    )
