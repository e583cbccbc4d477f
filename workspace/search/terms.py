"""Split text into search terms, the same way for what is stored and for what is asked.

SQLite's tokenizer then folds case and accents, and strips English endings.
"""

from __future__ import annotations

import re
import unicodedata

TOKENIZER = "porter unicode61 remove_diacritics 2"

MOST_QUERY_WORDS = 200

STOP_WORDS = frozenset(
    "a an and are as at be by can did do does for from how i if in is it its of on or our should so that the "  # noqa: SIM905
    "their there this to us was we were what when where which who why will with would you "
    "а в где для зачем и из как когда ли мы на о по почему с у что это".split()  # noqa: RUF001
)

# What is left of "don't" or "user's" would count as a rare word.
_CONTRACTION = r"(?i)\b[a-z]+n['\u2019]t\b|(?<=[a-z])['\u2019](?:s|d|m|re|ve|ll)\b"
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_RUSSIAN_WORD = "[а-я]{3,}"  # noqa: RUF001
# A shorter stem is the start of too many unrelated words.
_SHORTEST_STEM = 3


def index_terms(text: str) -> str:
    """A name is stored whole and in parts, so that `getUser`, `get_user` and `user` all find it."""
    return " ".join(term for word in words(text) for term in dict.fromkeys([word, *parts(word)]))


def words(text: str) -> list[str]:
    if text.isascii():
        return re.findall(r"[A-Za-z0-9]+", text)
    # Vietnamese đ and Russian ё are letters of their own to SQLite, but people type them without their marks.
    text = unicodedata.normalize("NFKC", text).translate(str.maketrans("đĐёЁ", "dDеЕ"))  # noqa: RUF001
    # A word includes its combining marks, such as Hindi's vowels, which `\w` leaves out.
    text = "".join(character if unicodedata.category(character)[0] in "LNM" else " " for character in text)
    found = []
    for unspaced, word in re.findall(rf"([{_UNSPACED}]+)|(\w[^ {_UNSPACED}]*)", text):
        # Scripts without spaces are cut into overlapping pairs, and single characters.
        found += [word] if word else [*unspaced, *(unspaced[i : i + 2] for i in range(len(unspaced) - 1))]
    return found


def parts(word: str) -> list[str]:
    """The humps of `camelCase`."""
    if word.islower() or word.isupper() or word.istitle() or not word.isascii():
        return [word]
    return re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+", word)


def query_terms(query: str) -> list[str]:
    """One FTS5 expression for each word that matters. Quoting keeps operators in the query as text."""
    found = [word for word in words(re.sub(_CONTRACTION, "", query)) if word.lower() not in STOP_WORDS] or words(query)
    return list(dict.fromkeys(map(_expression, found)))


def name_phrase(name: str) -> str:
    """An FTS5 phrase that finds a name such as `get_user` only where its words stand together."""
    return f'"{index_terms(name)}"'


def _expression(word: str) -> str:
    if not word.isascii() and re.fullmatch(_RUSSIAN_WORD, word.lower()):
        # SQLite strips only English endings, so the stem is asked for with any ending.
        return f'"{_russian_stem(word.lower())}"*'
    pieces = parts(word)
    whole = f'"{word.lower()}"'
    return whole if len(pieces) == 1 else f'({whole} OR "{" ".join(pieces).lower()}")'


def _russian_stem(word: str) -> str:
    # Importing the library loads all its languages, and most queries need none.
    import snowballstemmer

    stem: str = snowballstemmer.stemmer("russian").stemWord(word)
    return stem if len(stem) >= _SHORTEST_STEM else word[:_SHORTEST_STEM]
