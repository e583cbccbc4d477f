"""A transcript in any encoding or layout, as JSON lines in UTF-8 with their secrets masked."""

from __future__ import annotations

import json
import os
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE
from collections.abc import Iterable
from typing import BinaryIO

from myc.workspace.processes import forked_map
from myc.workspace.secrets.masking import mask_lines
from myc.workspace.text import decode

# Each worker masks this many bytes at a time, and the rest of the last line.
_CHUNK = 2_000_000
_WIDE_MARKS = (BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_BE)


def masked_records(records: Iterable[object]) -> list[bytes]:
    return [mask_lines("".join(f"{json.dumps(record)}\n" for record in records).encode())]


def masked_chunks(file: BinaryIO) -> Iterable[bytes]:
    head = file.read(64)
    file.seek(0)
    if head.startswith(_WIDE_MARKS) or b"\0" in head:
        return [mask_lines((decode(file.read()) or "").encode(errors="replace"))]
    if re.match(rb"\s*(?:\[|\{\r?\n)", head) and (records := _exported_records(file)):
        return masked_records(records)
    size = os.fstat(file.fileno()).st_size
    bounds = [len(BOM_UTF8) if head.startswith(BOM_UTF8) else 0]
    while bounds[-1] < size:
        file.seek(bounds[-1] + _CHUNK)
        bounds.append(min(bounds[-1] + _CHUNK + len(file.readline()), size))

    def masked(index: int) -> bytes:
        data = os.pread(file.fileno(), bounds[index + 1] - bounds[index], bounds[index])
        return mask_lines(data.replace(b"\r\n", b"\n") if b"\r" in data else data)

    chunks = range(len(bounds) - 1)
    return forked_map(masked, chunks, masked) if len(chunks) > 1 else map(masked, chunks)


def _exported_records(file: BinaryIO) -> list[object] | None:
    """An export is one document: a list of records, or an object whose `messages` are."""
    try:
        document = json.loads(file.read())
    except (ValueError, RecursionError):
        return None
    if isinstance(document, dict):
        return document["messages"] if isinstance(document.get("messages"), list) else [document]
    return list(document)
