"""Read a question into the words that are searched for."""

import re
from typing import NamedTuple

from myc.workspace.search.terms import STOP_WORDS, query_words, word_expression, words

# These frame a question, or say when something happened, and the note that answers it seldom repeats them.
_LIGHT_WORDS = frozenset(
    "has have had having he she his her him they them me my mine your been being am about after before during into "  # noqa: SIM905
    "over than then these those some any all both each other such also just ever get gets got getting kind kinds type "
    "types sort thing things many much might may could must here not no up out off while whom whose but please "
    "use uses used using know anything something need needs want way happen happens "
    "january february march april june july august september october november december".split()
)


class Term(NamedTuple):
    word: str
    # For FTS5: any spelling of the word, and the single phrase that `^` needs.
    expression: str
    phrase: str
    is_light: bool
    # Whether it is written as the name of something, such as `Kafka` or `getUser`. A name has no synonym.
    is_name: bool


def has_only_stop_words(question: str) -> bool:
    """Such as "what is the". It has no meaning to search by, and is looked for as it stands."""
    found = words(question)
    return bool(found) and all(word.lower() in STOP_WORDS for word in found)


def terms_of(question: str) -> list[Term]:
    """In their order, each once."""
    found = query_words(question)
    if len(found) > 1 and has_only_stop_words(question):
        phrase = " ".join(found)
        return [Term(phrase, f'"{phrase}"', f'"{phrase}"', is_light=False, is_name=False)]
    light = _LIGHT_WORDS if any(word.lower() not in _LIGHT_WORDS for word in found) else frozenset()
    # Capitals mean nothing at the start of a sentence, or if most words have them.
    openers = {word for sentence in re.split(r"[.?!:]\s", question) for word in words(sentence)[:1]}
    has_plain_words = any(word.islower() for word in words(question))
    terms: dict[str, Term] = {}
    for word in found:
        is_name = has_plain_words and word != word.lower() and not (word in openers and word.istitle())
        expression = word_expression(word)
        phrase = f'"{word}"' if expression.startswith("(") else expression
        terms.setdefault(expression, Term(word, expression, phrase, word.lower() in light, is_name))
    return list(terms.values())
