"""Rewrite outdated references in a page, and change no other byte of it."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from stat import S_IMODE, S_ISREG

from myc.memory.docs.records import Reference
from myc.workspace.text import SINGLE_BYTE_ENCODINGS, decode

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_UNDERLINE = re.compile(r"""([-=~^"'`#*+_])\1+""")
_CHANGED = "it changed while it was being checked"


class NotRewritten(Exception):
    """The page is as it was. The message is the reason."""


def rewrite(root: str, page: str, checked: str, references: Sequence[Reference]) -> list[Reference]:
    """`checked` is the text that the references were found in. Return those that were rewritten."""
    path = f"{root}/{page}"
    try:
        about = os.lstat(path)
        if not S_ISREG(about.st_mode) or os.path.realpath(path) != path:
            raise NotRewritten("it is reached through a symbolic link")
        if not about.st_mode & 0o200:
            raise NotRewritten("it is read-only")
        with open(path, "rb") as file:
            data = file.read()
        if decode(data) != checked:
            raise NotRewritten(_CHANGED)
        new, done = replaced(data, references, is_laid_out=not page.endswith((".md", ".mdx", ".markdown")))
        if done:
            _store(path, data, new, about)
    except OSError as error:
        raise NotRewritten(f"it cannot be written ({error.strerror})") from error
    return done


def loose_end(text: str, reference: Reference) -> str | None:
    """What a person should look at after this reference was rewritten in the page `text`."""
    line = text.split("\n")[reference.line - 1]
    label = re.search(r"\[([^\[\]]*)\]\($", line[: reference.column - 1])
    if reference.kind == "lines" and label and re.search(rf"(?<![\w:#]){reference.was.start}\b", label[1]):
        return "the link's words still give the old lines"
    if re.match(r"#+ ", line):
        return "it is in a heading, so links to that heading need the new name"
    return None


def replaced(data: bytes, references: Sequence[Reference], *, is_laid_out: bool) -> tuple[bytes, list[Reference]]:
    """If the page `is_laid_out`, the widths of its titles and table cells count, so those are left alone."""
    mark, encoding, text = _decoded(data)
    # Lines and their ends take turns.
    pieces = re.split(r"(\r+\n|\r|\n)", text)
    done = []
    for reference in sorted(references, key=lambda each: (each.line, each.column), reverse=True):
        at, start, new = 2 * (reference.line - 1), reference.column - 1, reference.replacement
        if new is None or not pieces[at].startswith(reference.text, start):
            continue
        line = pieces[at][:start] + new + pieces[at][start + len(reference.text) :]
        # A legacy encoding is only assumed, and ASCII is what all of them share.
        is_writable = encoding.startswith("utf") or new.isascii()
        if is_writable and not (is_laid_out and _breaks_the_layout(pieces[::2], at // 2, line)):
            pieces[at] = line
            done.append(reference)
    return mark + "".join(pieces).encode(encoding), done[::-1]


def _breaks_the_layout(lines: list[str], number: int, new: str) -> bool:
    old = lines[number]
    if len(new) == len(old):
        return False
    below = lines[number + 1].strip() if number + 1 < len(lines) else ""
    if _UNDERLINE.fullmatch(below) and len(new.rstrip()) > len(below):
        return True
    borders = [row for row, line in enumerate(lines) if re.fullmatch(r"\s*(?:\+[-=+]+\+|=+(?: +=+)+)\s*", line)]
    is_between = any(row < number for row in borders) and any(row > number for row in borders)
    return is_between and bool(re.match(r"\s*\|.*\|\s*$", old) or re.search(r"\S {2,}\S", old))


def _decoded(data: bytes) -> tuple[bytes, str, str]:
    """The byte order mark, and an encoding in which the text gives back the very same bytes."""
    mark, named = next((pair for pair in _MARKS if data.startswith(pair[0])), (b"", "utf-8"))
    for encoding in (named, *SINGLE_BYTE_ENCODINGS):
        with suppress(UnicodeError):
            text = data[len(mark) :].decode(encoding)
            if mark + text.encode(encoding) == data:
                return mark, encoding, text
    raise NotRewritten("its encoding is not known")


def _store(path: str, old: bytes, new: bytes, about: os.stat_result) -> None:
    """A full disk or a crash leaves the old page whole."""
    from tempfile import mkstemp

    if about.st_nlink > 1:
        raise NotRewritten("it has another name too, by a hard link")
    descriptor, draft = mkstemp(dir=os.path.dirname(path), prefix=".myc-fix-")
    try:
        with open(descriptor, "wb") as file:
            file.write(new)
            file.flush()
            with suppress(PermissionError):
                os.fchown(descriptor, about.st_uid, about.st_gid)
            os.fchmod(descriptor, S_IMODE(about.st_mode))
            os.fsync(descriptor)
        with open(path, "rb") as again:
            if again.read() != old:
                raise NotRewritten(_CHANGED)
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
