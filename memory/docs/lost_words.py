"""Find the words that an edit took out of a file, without parsing it.

Every removal of a definition is among them, so only those few versions have to be parsed.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing

from rapidfuzz.distance import Indel

from myc.indexer.sources import MAX_FILE_BYTES
from myc.memory.docs.words import words_in
from myc.workspace import git
from myc.workspace.git_streams import ObjectReader
from myc.workspace.text import decode

# A path, with its old and new blob.
FileEdit = tuple[str, str, str | None]

# How much is read from git at once.
_BATCH_BYTES = 24_000_000
# The ends of two versions are compared in pieces of these sizes.
_BLOCKS = (4_096, 512)
_DEFINES = re.compile(
    rb"(?:def|class|f(?:n|un|unc|unction)|type|struct|interface|enum|const) (\w+)|\n(\w++) =| (\w++)\("
)
_COMMENT = re.compile(rb"\n[^\S\n]*+(?:# |//|/\*|\* ).*")


def lost_words(old: bytes, new: bytes) -> set[str]:
    """Each run of changed lines counts by itself, so that a method which moves to another class is lost too."""
    before, after = _differing_lines(_as_utf8(old), _as_utf8(new))
    lost: set[bytes] = set()
    position = new_position = 0
    # The last of these blocks is empty, and stands at the end of both.
    for start, new_start, size in Indel.editops(before, after).as_matching_blocks():
        if start > position:
            lost |= _lost_from(_code(before[position:start]), _code(after[new_position:new_start]))
        position, new_position = start + size, new_start + size
    return {word.decode(errors="replace") for word in lost if len(word) > 1 and not word[:1].isdigit()}


def batches(root: str, edits: Sequence[FileEdit]) -> Iterator[list[FileEdit]]:
    """The versions of one file stay together, since git stores each as a change to another."""
    blobs = {blob for _, old, new in edits for blob in (old, new) if blob}
    absent = git.missing_objects(root, blobs) if _is_partial(root) else set()
    request = "".join(f"{blob}\n" for blob in blobs - absent).encode()
    rows = map(str.split, git.run(root, "cat-file", "--batch-check", "--buffer", stdin=request).decode().splitlines())
    sizes = {row[0]: int(row[2]) for row in rows if len(row) == 3}
    batch: list[FileEdit] = []
    total = 0
    for edit in sorted(edits, key=lambda edit: edit[0]):
        size = max(sizes.get(blob or "", 0) for blob in edit[1:])
        if size <= MAX_FILE_BYTES:
            batch.append(edit)
            total += size
        if total > _BATCH_BYTES:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def lost_in(root: str, batch: Sequence[FileEdit]) -> list[str | None]:
    """For each edit, its words with spaces between. None where this clone lacks a version."""
    with closing(ObjectReader(root)) as reader:
        data = reader.blobs([blob for _, old, new in batch for blob in (new, old) if blob]) | {"": b""}
    return [
        " ".join(lost_words(data[old], data[new or ""])) if old in data and (new or "") in data else None
        for _, old, new in batch
    ]


def _is_partial(root: str) -> bool:
    return bool(git.run(root, "config", "--get-regexp", r"\.promisor$|^extensions\.partialclone$", may_fail=True))


def _lost_from(old: bytes, new: bytes) -> set[bytes]:
    """A name may stay as a variable, or in a message that tells of its successor, and still lose its definition."""
    lost = words_in(old) - words_in(new)
    if new and (defined := [found for found in _DEFINES.findall(old) if b"".join(found) not in lost]):
        lost.update(map(b"".join, set(defined).difference(_DEFINES.findall(new))))
    return lost


def _code(lines: list[bytes]) -> bytes:
    return _COMMENT.sub(b"", b"\n" + b"\n".join(lines)) if lines else b""


def _as_utf8(data: bytes) -> bytes:
    return (decode(data) or "").encode() if data.startswith((b"\xff\xfe", b"\xfe\xff")) else data


def _differing_lines(old: bytes, new: bytes) -> tuple[list[bytes], list[bytes]]:
    """Most edits are small, and comparing bytes is much quicker than splitting them into lines."""
    shorter = min(len(old), len(new))
    start = tail = 0
    for block in _BLOCKS:
        while start + block <= shorter and old.startswith(new[start : start + block], start):
            start += block
    start = old.rfind(b"\n", 0, start) + 1
    for block in _BLOCKS:
        while tail + block <= shorter - start and old.endswith(
            new[-tail - block : len(new) - tail], 0, len(old) - tail
        ):
            tail += block
    line_end = old.find(b"\n", len(old) - tail)
    tail = len(old) - line_end if line_end >= 0 else 0
    return old[start : len(old) - tail].splitlines(), new[start : len(new) - tail].splitlines()
