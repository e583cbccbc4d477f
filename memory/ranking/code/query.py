"""Read a query for code: its words, which of them stand together, and the names that they may spell."""

import re
from itertools import pairwise
from typing import NamedTuple

from myc.indexer.queries.descriptions import name_key
from myc.workspace.search import terms

_MOST_CHARACTERS = 10_000
# More words than this in a row are not tried as one name.
_LONGEST_NAME = 6
# As in "parser: accept tabs" or "fix(parser): accept tabs".
_AREA = re.compile(r"\w+\(([^)]+)\)!?:|(?!(?:fix|feat|perf|refactor)!?:)([\w/.,\- ]{2,30}?):\s", re.IGNORECASE)
_WRITTEN_AS_CODE = re.compile(r"`[^`]+`|\b\w+\(\)|\b\w+(?:(?:\.|::|#|->)\w+)+")
# "Tests of the parser" asks for tests, but "skip slow tests when offline" does not.
_ASKING_FOR = r"^(?:{0})\b|\b(?:{0}) (?:for|of|that)\b|^(?:\w+ ){{1,3}}(?:{0})$"
_TESTS = "(?:unit )?tests?|specs?"
_ACCESSORIES = "examples?|samples?|demos?|bench(?:marks?)?|scripts?"


class CodeQuery(NamedTuple):
    """The first four fields hold FTS5 expressions."""

    # A name of several parts is taken apart here.
    words: list[str]
    # Those names whole.
    compounds: list[str]
    # Neighbouring words, to be found near each other or written as one.
    pairs: list[str]
    # The words before a colon, which name a part of the project.
    area: list[str]
    # The key of each name that some words in a row may spell, with the share of the query that they are.
    names: dict[str, float]
    # The keys of the names that are written as code.
    code_names: set[str]
    asks_for_tests: bool
    asks_for_accessories: bool


def read_query(text: str) -> CodeQuery:
    text = " ".join(text.split()[: terms.MOST_QUERY_WORDS])[:_MOST_CHARACTERS]
    in_order = _parts(text)[: terms.MOST_QUERY_WORDS]
    meaningful = [word for word in in_order if word not in terms.STOP_WORDS]
    compounds = dict.fromkeys(name_key(word) for word in re.findall(r"\w+", text) if len(_parts(word)) > 1)
    quoted = [name_key(word) for code in _WRITTEN_AS_CODE.findall(text) for word in re.findall(r"\w+", code)]
    area = _AREA.match(text)
    spaced = " ".join(in_order)
    return CodeQuery(
        words=_expressions(text),
        compounds=[f'"{key}"' for key in compounds][: terms.MOST_QUERY_WORDS],
        pairs=[f'"{one}{two}" OR NEAR("{one}" "{two}", 1)' for one, two in dict.fromkeys(pairwise(meaningful))],
        area=_expressions(area[1] or area[2]) if area else [],
        names=_names(in_order),
        code_names={*compounds, *quoted},
        asks_for_tests=re.search(_ASKING_FOR.format(_TESTS), spaced) is not None,
        asks_for_accessories=re.search(_ASKING_FOR.format(_ACCESSORIES), spaced) is not None,
    )


def _expressions(text: str) -> list[str]:
    apart = re.sub(r"[A-Za-z0-9]+", lambda word: " ".join(terms.parts(word[0])), text)
    return terms.query_terms(apart)[: terms.MOST_QUERY_WORDS]


def _parts(text: str) -> list[str]:
    return [part.lower() for word in terms.words(text) for part in terms.parts(word)]


def _names(words: list[str]) -> dict[str, float]:
    return {
        "".join(words[start : start + length]): length / len(words)
        for length in range(1, _LONGEST_NAME + 1)
        for start in range(len(words) - length + 1)
    }
