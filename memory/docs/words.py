"""The words of source code, read quickly and in any language."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from functools import lru_cache

from myc.workspace.text import decode

_SPACES = bytes(byte if chr(byte).isalnum() or byte == ord("_") or byte > 127 else ord(" ") for byte in range(256))
_STRINGS = "|".join(rf"{quote}[^{quote}\\\n]*+(?:\\.[^{quote}\\\n]*+)*+{quote}" for quote in "\"'")
_HASH_STYLE = rf'''"""[\s\S]*?"""|\'\'\'[\s\S]*?\'\'\'|{_STRINGS}|#(?<![^\s]#).*'''
_SLASH_STYLE = rf"{_STRINGS}|//(?<!:\/\/).*|/\*[\s\S]*?\*/"
_HASH_EXTENSIONS = (".py", ".pyi", ".pyx", ".rb", ".rake", ".sh", ".bash", ".pl", ".ex", ".exs", ".r", ".jl", ".cmake")
_HASH_DATA = (".toml", ".yml", ".yaml", ".cfg", ".ini", "Makefile")
# In these, neither sign starts a comment.
_MARKUP = (".html", ".xml", ".json", ".svg", ".txt", ".in")
_MESSAGE = re.compile(r"[a-z]{2} [a-z]+ [a-z]{2}")
_LETTER = re.compile(r"\w")
# How many characters on each side of a word a pattern sees.
_CONTEXT = 120
_compiled = lru_cache(maxsize=256)(re.compile)


def words_in(data: bytes) -> set[bytes]:
    return set(data.translate(_SPACES).split())


def text_of(data: bytes) -> str | None:
    """What `decode` gives. Most files need no decoder, and loading that would take a third of a short check."""
    if not (data.startswith(BOM_UTF8) or b"\r" in data or b"\0" in data):
        with suppress(UnicodeDecodeError):
            return data.decode()
    return decode(data)


def without_prose(path: str, text: str) -> str:
    """Without its comments, docstrings and messages. Other strings stay, since they may be keys."""
    if path.endswith(_MARKUP):
        return text
    return re.sub(_HASH_STYLE if path.endswith(_HASH_EXTENSIONS + _HASH_DATA) else _SLASH_STYLE, _unless_prose, text)


def _unless_prose(found: re.Match[str]) -> str:
    token = found[0]
    if token[0] not in "\"'" or token.startswith(('"""', "'''")) or (" " in token and _MESSAGE.search(token)):
        return "\n" * token.count("\n")
    return token


def has_word(text: str, word: str, before: str = "", after: str = "") -> bool:
    """`before` and `after` are patterns for what stands around it on its line."""
    position = text.find(word)
    if position < 0:
        return False
    leads, follows = _compiled(f"(?:{before})$"), _compiled(after)
    while position >= 0:
        end = position + len(word)
        is_whole = not (position and _LETTER.match(text, position - 1)) and not _LETTER.match(text, end)
        head = text[max(position - _CONTEXT, 0) : position].rpartition("\n")[2] if is_whole and before else ""
        if is_whole and follows.match(text, end, end + _CONTEXT) and leads.search(head):
            return True
        position = text.find(word, end)
    return False
