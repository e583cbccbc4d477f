"""Read a workspace's files, and refuse quickly those that would cost too much or must stay shut."""

from __future__ import annotations

import os
from stat import S_ISLNK, S_ISREG

from myc.workspace.secrets.detection import is_credential_file
from myc.workspace.text import decode

# The largest hand-written sources that we know of are under 3 MB.
MAX_FILE_BYTES = 4_000_000
# Most of a notebook is the pictures in its outputs, which are not parsed.
MAX_NOTEBOOK_BYTES = 32_000_000
# A file whose lines average more than this is minified or generated.
MAX_AVERAGE_LINE = 1_000
_SMALL_FILE = 20_000
_LONGEST_FIRST_LINE = 512

CREDENTIAL_FILE = "a credential file"
BINARY = "binary"


class Unreadable(Exception):
    """The file is there, but its text is not to be had. The message is the reason."""


def size_limit(path: str) -> int:
    return MAX_NOTEBOOK_BYTES if path.endswith(".ipynb") else MAX_FILE_BYTES


def too_large(path: str) -> str:
    return f"larger than {size_limit(path) // 1_000_000} MB"


def read_bytes(root: str, path: str, most: int = -1) -> bytes:
    """Raises FileNotFoundError for a missing file, and Unreadable for any other refusal."""
    if is_credential_file(path):
        raise Unreadable(CREDENTIAL_FILE)
    absolute = f"{root}/{path}"
    try:
        about = os.lstat(absolute)
        if S_ISLNK(about.st_mode):
            raise Unreadable("a symbolic link")
        if not S_ISREG(about.st_mode):
            raise Unreadable("not a regular file")
        if about.st_size > size_limit(path):
            raise Unreadable(too_large(path))
        with open(absolute, "rb", buffering=0) as file:
            return file.read(most)
    except (FileNotFoundError, NotADirectoryError):
        raise FileNotFoundError(path) from None
    except OSError as error:
        raise Unreadable(f"unreadable ({error.strerror})") from error


def as_text(data: bytes) -> str:
    text = decode(data)
    if text is None:
        raise Unreadable(BINARY)
    return text


def read_text(root: str, path: str) -> str:
    return as_text(read_bytes(root, path))


def first_line(root: str, path: str) -> str:
    """Empty unless the file begins with a sign that may tell its language, as `#!` and `<?php` do."""
    try:
        start = read_bytes(root, path, _LONGEST_FIRST_LINE)
    except (FileNotFoundError, Unreadable):
        return ""
    # Most files need no decoder, which is slow to load. A byte order mark may come first.
    may_tell = any(sign in start[:8] for sign in b"#/<")
    return (decode(start) or "").partition("\n")[0] if may_tell else ""


def is_minified(text: str) -> bool:
    return len(text) > _SMALL_FILE and len(text) > MAX_AVERAGE_LINE * (text.count("\n") + 1)


def content_id(data: bytes) -> str:
    """The id that git gives these bytes, so that git can hand them back later."""
    import hashlib

    return hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()
