"""Split text into search terms, the same way for what is stored and for what is asked.

Accents are taken off here. SQLite's tokenizer then folds case, and strips English endings.
"""

from __future__ import annotations

import re
import unicodedata

# It goes between single quotes in SQL. Without `M*`, the vowels of Hindi and Thai would count as spaces.
TOKENIZER = "porter unicode61 remove_diacritics 2 categories ''L* N* Co M*''"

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

# The marks that people leave out when they type. The vowels of Hindi and Thai are not among them.
_OPTIONAL_MARKS = (
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"  # Accents that any script may use.
    "\u0483-\u0489\u0951-\u0954"  # Those of Church Slavonic and of the Vedas.
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"  # Hebrew points.
    "\u0610-\u061a\u0640\u064b-\u065f\u0670\u06d6-\u06ed\u0711\u0730-\u074a"  # Arabic and Syriac ones, and the tatweel.
    "\u00ad\ufe00-\ufe0f\U000e0100-\U000e01ef]"  # The soft hyphen, and selectors of a glyph's shape.
)
# In other scripts, a letter that Unicode composes with a mark is nearly always a letter of its own.
_ACCENTED_SCRIPTS = ("LATIN", "GREEK")
_PLAIN_SPELLINGS = {
    **dict(zip("ßẞæÆœŒþÞ", ("ss", "SS", "ae", "Ae", "oe", "Oe", "th", "Th"), strict=True)),
    **dict(zip("ðÐςёЁѐЀѝЍأإآٱ", "dDσеЕеЕиИاااا", strict=True)),  # noqa: RUF001
}
# Unicode does not take a stroke or a hook apart from its letter, but the letter's name does.
_MARKED_LATIN = r"LATIN (SMALL|CAPITAL) LETTER (?:DOTLESS )?([A-Z])(?: WITH .*| BAR)?"


def index_terms(text: str) -> str:
    """A name is stored whole and in parts, so that `getUser`, `get_user` and `user` all find it."""
    return " ".join(term for word in words(text) for term in dict.fromkeys([word, *parts(word)]))


def words(text: str) -> list[str]:
    if text.isascii():
        return re.findall(r"[A-Za-z0-9]+", text)
    return words_as_written(unicodedata.normalize("NFKC", text).translate(_WITHOUT_ACCENTS))


def words_as_written(text: str) -> list[str]:
    """With their accents."""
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
    return list(dict.fromkeys(map(word_expression, query_words(query))))


def query_words(query: str) -> list[str]:
    """The words that matter, or all of them if none does."""
    return [word for word in words(re.sub(_CONTRACTION, "", query)) if word.lower() not in STOP_WORDS] or words(query)


def name_phrase(name: str) -> str:
    """An FTS5 phrase that finds a name such as `get_user` only where its words stand together."""
    return f'"{index_terms(name)}"'


def word_expression(word: str) -> str:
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


class _PlainCharacters(dict[int, str]):
    """A table for `str.translate`, filled as characters are met."""

    def __missing__(self, code: int) -> str:
        self[code] = _plain(chr(code))
        return self[code]


def _plain(character: str) -> str:
    if character.isascii():
        return character
    if re.match(_OPTIONAL_MARKS, character):
        return ""
    if unicodedata.name(character, "").startswith(_ACCENTED_SCRIPTS):
        character = unicodedata.normalize("NFD", character)[0]
    if marked := re.fullmatch(_MARKED_LATIN, unicodedata.name(character, "")):
        return marked[2].lower() if marked[1] == "SMALL" else marked[2]
    return _PLAIN_SPELLINGS.get(character, character)


_WITHOUT_ACCENTS = _PlainCharacters()
