"""The definitions and files that some prose may name."""

import re

_CHAIN = re.compile(r"[^\W\d]\w*(?:(?:\.|::|#|->)[^\W\d]\w*)*")
_SEPARATOR = re.compile(r"\.|::|#|->")
_IN_BACKTICKS = re.compile(r"`[^`\n]+`")
_CODE_LIKE = re.compile(r"_|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|^[A-Z\d]{3,}$|\w\w(\.|::|#|->)\w\w")
_IN_A_SENTENCE = re.compile(r"[a-z,] $")
_PATH = re.compile(r"(?<![\w/.:-])(?:[\w.-]+/)*[\w-][\w.-]*\.[A-Za-z]\w{0,9}(?![\w/-])")


def names_in(text: str) -> list[str]:
    """The names that are written as code, with dots between their parts. A plain word is too likely to be English."""
    quoted = [found.span() for found in _IN_BACKTICKS.finditer(text)]
    names = []
    for found in _CHAIN.finditer(text):
        start, end = found.span()
        is_marked = text[end : end + 1] == "(" or text[start - 1 : start] in ("$", "@")
        is_in_a_sentence = _IN_A_SENTENCE.search(text, max(start - 2, 0), start) is not None
        is_a_proper_name = is_in_a_sentence and found[0][0].isupper() and len(found[0]) > 2
        is_quoted = any(first < start < last for first, last in quoted)
        if is_quoted or is_marked or is_a_proper_name or _CODE_LIKE.search(found[0]):
            names.append(_SEPARATOR.sub(".", found[0]))
    return list(dict.fromkeys(names))


def paths_in(text: str) -> list[str]:
    return list(dict.fromkeys(_PATH.findall(text)))


def is_end_of(written: str, path: str) -> bool:
    return f"/{path}".endswith(f"/{written}")
