"""Read text that a command is given in a file or on standard input."""

from __future__ import annotations

import sys

from myc.workspace.errors import InputError
from myc.workspace.text import NOT_TEXT, decode

MAX_INPUT_BYTES = 200_000_000


def read_input(path: str | None) -> str:
    """Without a path, read standard input."""
    name = path or "standard input"
    try:
        with open(sys.stdin.fileno() if path is None else path, "rb", closefd=path is not None) as file:
            data = file.read(MAX_INPUT_BYTES + 1)
    except OSError as error:
        raise InputError(
            "no_such_file", f"Cannot read {name}: {error.strerror}. Give a file, or - for stdin."
        ) from None
    if len(data) > MAX_INPUT_BYTES:
        raise InputError("input_too_large", f"There is more than {MAX_INPUT_BYTES // 10**6} MB in {name}. Split it.")
    if (text := decode(data)) is None:
        raise InputError("bad_text", f"What is in {name} is {NOT_TEXT}. Give text, saved as UTF-8.")
    return text


def given_text(written: str) -> str:
    """A dash stands for standard input, which spares long text the shell's quoting."""
    return read_input(None) if written == "-" else written
