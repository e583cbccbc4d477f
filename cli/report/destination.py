"""Write the page without harming another file, and tell whether git would see it."""

from __future__ import annotations

import os
import stat
import tempfile
from contextlib import suppress

from myc.workspace import git
from myc.workspace.errors import InputError, StorageError

# The template has this near its start.
_SIGNATURE = b'<meta name="generator" content="myc report">'
_OPENING_BYTES = 500


def checked(written: str) -> str:
    """The real path to write to. This is asked first, since gathering a report can take a while."""
    try:
        path = os.path.realpath(written)
        if fault := _fault(path, names_folder=written.endswith("/")):
            raise _refusal(written, fault)
    except OSError as error:
        raise _refusal(written, error.strerror or "it cannot be opened") from error
    except ValueError:
        raise _refusal(repr(written), "it holds a character that no path can") from None
    return path


def write(path: str, page: str) -> None:
    """All or nothing, and readable by its owner alone."""
    try:
        descriptor, partial = tempfile.mkstemp(prefix=".myc-report-", dir=os.path.dirname(path))
        try:
            with open(descriptor, "wb") as file:
                file.write(page.encode())
            os.replace(partial, path)
        finally:
            with suppress(FileNotFoundError):
                os.remove(partial)
    except OSError as error:
        raise StorageError(
            "cannot_write", f"Cannot write {path}: {error.strerror}. Check its disk space and permissions."
        ) from error


def is_seen_by_git(path: str) -> bool:
    """Whether it is tracked, or `git add` would take it, in whichever repository it lies."""
    folder, name = os.path.split(path)
    listing = ("--literal-pathspecs", "ls-files", "--cached", "--others", "--exclude-standard", "--", name)
    try:
        return bool(git.run(folder, *listing, may_fail=True))
    except StorageError:
        return False  # Git is not installed.


def _fault(path: str, *, names_folder: bool) -> str | None:
    folder = os.path.dirname(path)
    if names_folder or os.path.isdir(path):
        return "it is a folder"
    if not os.path.isdir(folder):
        return "its folder does not exist"
    if _is_read_only(folder):
        return "its folder is read-only"
    try:
        about = os.stat(path)
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(about.st_mode):
        return "it is not a regular file"
    if _is_read_only(path):
        return "it is read-only"
    with open(path, "rb") as file:
        opening = file.read(_OPENING_BYTES)
    return "it exists, and is not an earlier report" if opening and _SIGNATURE not in opening else None


def _is_read_only(path: str) -> bool:
    """Root may write anything, but the mode still says what its owner meant."""
    return not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222)


def _refusal(written: str, fault: str) -> InputError:
    return InputError("bad_output", f"Cannot write the report to {written}: {fault}. Give --output another file.")
