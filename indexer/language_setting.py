"""The `[languages]` table of a project's settings, which says what language the files of some names are in."""

from __future__ import annotations

import os
from binascii import crc32
from typing import TYPE_CHECKING

from myc.workspace import derived
from myc.workspace.database import Database
from myc.workspace.errors import InputError
from myc.workspace.root import STATE_FOLDER, Workspace
from myc.workspace.trust import SETTINGS_FILE

if TYPE_CHECKING:
    from myc.grammars.detection import LanguageMap

# Each glob with the name of its format, in the order in which they are written.
Globs = list[list[str]]

_NAME = "languages"
_PART = "language setting"
_EXAMPLE = '"*.module" = "php"'
_OTHER_SPELLINGS = {
    "arduino": "cpp",
    "c#": "csharp",
    "c++": "cpp",
    "js": "javascript",
    "objective-c": "objc",
    "sh": "bash",
    "shell": "bash",
    "starlark": "python",
    "ts": "typescript",
}


def globs(database: Database, workspace: Workspace, *, remember: bool = False) -> Globs:
    """Reading TOML takes longer than a query, so the index keeps the answer. Only an update may `remember` it."""
    file = workspace.absolute(f"{STATE_FOLDER}/{SETTINGS_FILE}")
    data = _bytes_of(file)
    # The zeros are those of UTF-16. The start of the word is enough, so that a misspelling is refused.
    if b"lang" not in data.replace(b"\0", b"").lower():
        return []
    sources = {"settings": crc32(data)}
    if not remember and not derived.is_current(database, _PART, sources):
        return _read(file)
    known: Globs = derived.remembered(database, _PART, sources, lambda: _read(file))
    return known


def as_map(written: Globs) -> LanguageMap:
    from myc.grammars.detection import LanguageMap

    return LanguageMap(tuple((glob, name) for glob, name in written))


def _bytes_of(file: str) -> bytes:
    if not os.path.isfile(file):
        return b""
    with open(file, "rb", buffering=0) as opened:
        return opened.readall()


def _read(file: str) -> Globs:
    from myc.workspace.settings import table

    return [[_glob(file, key), _format(file, key, value)] for key, value in table(file, _NAME, _EXAMPLE).items()]


def _glob(file: str, key: str) -> str:
    from myc.grammars.detection import matcher

    glob = key
    if key.startswith("./"):
        glob = key[1:]
    elif key.startswith(".") and not set(key) & set("/*?["):
        glob = f"*{key}"
    try:
        if not key.strip() or key.startswith(("!", "#", "../")):
            raise ValueError(key)
        matcher(glob)
    except ValueError:
        advice = f'Write it as a line of .gitignore, as in {_EXAMPLE}. To leave some files out, map them to "text".'
        raise InputError(
            "bad_setting", f"In {file}, {key!r} under [{_NAME}] is no extension or glob. {advice}"
        ) from None
    return glob


def _format(file: str, key: str, value: object) -> str:
    from difflib import get_close_matches

    from myc.grammars.detection import format_names

    if not isinstance(value, str):
        advice = f"Put both the glob and the language in quotes, as in {_EXAMPLE}."
        raise InputError("bad_setting", f"In {file}, {key} under [{_NAME}] names no language. {advice}")
    name = _OTHER_SPELLINGS.get(value.lower(), value.lower())
    if name not in format_names():
        close = get_close_matches(name, sorted(format_names()), n=1)
        advice = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(sorted(format_names()))}."
        raise InputError("bad_setting", f"In {file}, {key} is mapped to {value!r}, which myc does not know. {advice}")
    return name
