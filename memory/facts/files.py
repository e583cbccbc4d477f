"""The tiers as files. People edit them, so a line that myc does not understand is always kept."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from myc.memory.facts.syntax import Fact, parse
from myc.workspace.errors import StorageError
from myc.workspace.text import decode, split_lines

BY_AGENT = "  # stated by the agent"
_MARK = re.compile(r"#\s*(forget|restore)\s+(\d{1,9}):(.*)")


class Entry(NamedTuple):
    fact: Fact
    by_agent: bool = False
    # For a mark, how many times the fact has been forgotten or restored. An odd count means forgotten.
    # Only the highest counts, so the order in which a merge leaves the lines does not matter.
    turn: int = 0

    @property
    def text(self) -> str:
        if self.turn:
            return f"# {'forget' if self.turn % 2 else 'restore'} {self.turn}: {self.fact.line}"
        return self.fact.line + BY_AGENT * self.by_agent


def entry_of(line: str) -> Entry | None:
    """None for a blank line or a comment. Raises ValueError for a line that is neither these nor a fact."""
    line = line.strip().removeprefix("\ufeff")
    if mark := _MARK.fullmatch(line):
        return Entry(parse(mark[3]), turn=int(mark[2]))
    if not line or line.startswith("#"):
        return None
    return Entry(parse(line), " ".join(line.split()).endswith(BY_AGENT[1:]))


def read_bytes(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError:
        return b""


def lines_of(path: str, data: bytes) -> list[str]:
    if (text := decode(data)) is None:
        raise StorageError("bad_facts", f"{path} is not text, and was left as it is. Restore it from git.")
    return split_lines(text)


def append(path: str, entries: Sequence[Entry], *, is_plain: bool) -> bytes | None:
    """On disk when this returns. Returns the bytes added, or None if the file had to be written anew."""
    texts = [entry.text for entry in entries]
    if not is_plain:
        _replace(path, [*lines_of(path, read_bytes(path)), *texts])
        return None
    data = "".join(f"{text}\n" for text in texts).encode()
    with open(_create(path, os.O_APPEND), "wb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        if file.write(data) != len(data):
            # Half a line could read as another fact.
            file.truncate(size)
            raise StorageError("cannot_write", f"Cannot add to {path}. Check its disk space.")
        os.fsync(file.fileno())
    return data


def drop(path: str, is_unwanted: Callable[[Entry], bool]) -> None:
    def is_kept(line: str) -> bool:
        try:
            entry = entry_of(line)
        except ValueError:
            return True
        return entry is None or not is_unwanted(entry)

    lines = lines_of(path, read_bytes(path))
    if len(kept := list(filter(is_kept, lines))) < len(lines):
        _replace(path, kept)


def _replace(path: str, lines: list[str]) -> None:
    with open(_create(partial := f"{path}.partial", os.O_TRUNC), "wb") as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
        file.flush()
        os.fsync(file.fileno())
    os.replace(partial, path)


def _create(path: str, flags: int) -> int:
    mode = 0o600 if "/local/facts/" in path else 0o666
    return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW | flags, mode)
