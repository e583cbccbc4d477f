"""Turn a transcript, in either of its layouts, into JSON lines in UTF-8 with their secrets masked."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO, TextIO

from myc.workspace.errors import InputError
from myc.workspace.processes import forked_map
from myc.workspace.secrets.masking import mask_lines
from myc.workspace.text import NOT_TEXT, open_text

# Each worker masks this many characters at a time, and the rest of the last line.
_CHUNK = 2_000_000
# A transcript can be gigabytes long, so only this many chunks are in memory at once.
_CHUNKS_AT_ONCE = 16


def masked_records(records: Iterable[object]) -> list[bytes]:
    return [mask_lines("".join(f"{json.dumps(record)}\n" for record in records).encode())]


def masked_chunks(file: BinaryIO) -> Iterator[bytes]:
    """The file is closed once the last chunk has been taken."""
    with open_text(file) as text:
        start = text.tell()
        head = text.read(64)
        if "\0" in head:
            # Secrets would go unnoticed with a NUL between their letters.
            raise InputError("bad_text", f"The transcript is {NOT_TEXT}. Save it as UTF-8.")
        text.seek(start)
        if re.match(r"\s*(?:\[|\{\n)", head) and (records := _exported_records(text)):
            yield from masked_records(records)
            return
        text.seek(start)
        chunks = _chunks(text)
        while batch := list(islice(chunks, _CHUNKS_AT_ONCE)):
            yield from forked_map(mask_lines, batch, mask_lines) if len(batch) > 1 else map(mask_lines, batch)
            batch.clear()


def _chunks(text: TextIO) -> Iterator[bytes]:
    while chunk := text.read(_CHUNK):
        yield (chunk + text.readline()).encode()


def _exported_records(text: TextIO) -> list[object] | None:
    """An export is one document: a list of records, or an object whose `messages` are."""
    try:
        document = json.load(text)
    except (ValueError, RecursionError):
        return None
    if isinstance(document, dict):
        return document["messages"] if isinstance(document.get("messages"), list) else [document]
    return list(document)
