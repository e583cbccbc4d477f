"""Find notes by their words and by those of their code, at a cost that does not grow with the number of notes.

SQLite's BM25 picks the candidates. Each is then weighed word by word, since BM25 cannot say how much of a question a
note holds, nor count a synonym or a word of the code for less.
"""

import json
import math
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from myc.memory.ranking.everyday_words import is_everyday
from myc.memory.ranking.floor import Circumstances
from myc.memory.ranking.question import Term, has_only_stop_words
from myc.memory.ranking.related_words import related_to
from myc.workspace.database import Database
from myc.workspace.search.terms import name_phrase

# Scoring a note takes about 2 µs, so common words are not allowed to bring in more notes than this.
MOST_SCORED = 2_000
# A word that more notes than this use is the project's own word for the thing, and no other is looked for.
MOST_USES_FOR_RELATED = 100

# What a word counts for, beside 1 in the note's own text: a related word there, the word in the path or the symbol of
# its code, and the word anywhere in that code.
RELATED = 0.6
IN_ADDRESS = 0.6
IN_CODE = 0.4
# The share of that which a word still adds if the note's text has it too.
REPEATED_IN_CODE = 0.3
# Words such as "has" and "after" say little, however rare they are in the notes.
LIGHT = 0.25
# Notes are short, so that a word is in few of them is partly chance. This power evens the weights out.
RARITY = 0.7
# A note usually opens with what it is about. That word adds as much as a word of this weight would.
OPENING = 0.6
# How much a note of twice the usual length loses.
LENGTH = 0.08
# BM25's own share of the score. It alone knows how often a note repeats a word.
BM25 = 0.05

# Nearly all code in some language has these, so they say nothing of a note's.
_KEYWORDS = frozenset(
    "and auto bool break case catch char class const continue def elif else elsif end enum err export extends false "  # noqa: SIM905
    "final finally fn fun func function impl import int let mut namespace new nil none null override package pass "
    "private protected pub public return self static str string struct then true try val var void while".split()
)

_OWN = "note_terms"
_CODE = "code_terms"


class Match(NamedTuple):
    # About 1 for a note of the usual length that holds every word.
    score: float = 0.0
    # The share of the question that it holds, with rare words counting for more.
    coverage: float = 0.0
    holds_every_word: bool = False
    # How many of the words that matter its text has, and which of them only its code has.
    own_words: int = 0
    code_words: tuple[str, ...] = ()
    # How many it has in any way.
    words: int = 0
    # Whether one of those is not an everyday word.
    has_telling_word: bool = False


class _Uses(NamedTuple):
    """How many notes have a word of the question."""

    term: Term
    own: int
    in_code: int
    # An expression for the related words, if they are looked for, and the notes that have the word or one of them.
    related: str | None
    with_related: int


class WordSearch:
    def __init__(self, database: Database, query: str, terms: list[Term], notes: int, most: int) -> None:
        """`notes` is the size of the store, and `most` how many candidates the notes' own words may bring."""
        self._database = database
        self._notes = notes
        counted = map(self._count, terms)
        # A light word that many notes have counts for next to nothing, and is slow to look up.
        self._uses = [uses for uses in counted if not (uses.term.is_light and uses.own > MOST_SCORED)]
        self._telling = [uses for uses in self._uses if not uses.term.is_light]
        # Whether so many notes fit that only the newest were scored.
        self.is_cut = False
        # By note number. The best scores 1.
        self.bm25 = self._by_own_words(most) if terms or not query else _holding(database, query, most)
        self.candidates = {*self.bm25, *self._by_other_words(most // 2)}

    def circumstances(self) -> Circumstances:
        unknown = sum(not (uses.with_related or uses.in_code) for uses in self._telling)
        has_unknown_name = any(uses.term.is_name and not (uses.own or uses.in_code) for uses in self._telling)
        return Circumstances(self._notes, len(self._telling), unknown / max(len(self._telling), 1), has_unknown_name)

    def word_weights(self) -> dict[str, float]:
        return {uses.term.word: self._weight(uses.term, uses.own or uses.in_code) for uses in self._uses}

    def weigh(self, numbers: Collection[int], *, with_code: bool = True) -> dict[int, Match]:
        """Those of the notes that match at all."""
        if not self._uses:
            return {number: Match(1.0, 1.0, True) for number in numbers if number in self.bm25}
        among, weights = _Among(self._database, numbers), self.word_weights()
        held, extra = dict.fromkeys(numbers, 0.0), dict.fromkeys(numbers, 0.0)
        own_words: Counter[int] = Counter()
        words: Counter[int] = Counter()
        telling: set[int] = set()
        code_words: dict[int, tuple[str, ...]] = dict.fromkeys(numbers, ())
        for uses in self._uses:
            term = uses.term
            own = among.holders(_OWN, term.expression, uses.own)
            related = among.holders(_OWN, uses.related, uses.with_related) if uses.related else set()
            in_code = self._credits_in_code(uses, among) if with_code else {}
            weight = weights[term.word]
            as_related = RELATED * min(self._weight(term, uses.with_related), weight)
            if not term.is_light:
                own_words.update(own)
                words.update(own | related | in_code.keys())
                if not is_everyday(term.word):
                    telling.update(own, related, in_code)
            for number in own:
                held[number] += weight
                extra[number] += REPEATED_IN_CODE * in_code.get(number, 0.0)
            for number in (related | in_code.keys()) - own:
                held[number] += max(as_related if number in related else 0.0, in_code.get(number, 0.0))
                code_words[number] += (term.word,) if number in in_code else ()
            for number in among.holders(_OWN, f"^{term.phrase}", uses.own) if own and uses.own <= MOST_SCORED else ():
                extra[number] += OPENING * (LIGHT if term.is_light else 1.0)
        total = sum(weights.values())
        return {
            number: Match(
                (held[number] + extra[number]) / total * brevity * (1 + BM25 * (self.bm25.get(number, 0.0) - 1)),
                min(held[number] / total, 1.0),
                own_words[number] == len(self._telling),
                own_words[number],
                code_words[number],
                words[number],
                number in telling,
            )
            for number, brevity in _brevities(self._database, [number for number in held if held[number]]).items()
        }

    def _count(self, term: Term) -> _Uses:
        own = count(self._database, term.expression)
        if term.is_light:
            return _Uses(term, own, 0, None, own)
        related = related_to(term.word.lower()) if own <= MOST_USES_FOR_RELATED else None
        with_related = count(self._database, f"{term.expression} OR {related}") if related else own
        is_syntax = term.word.lower() in _KEYWORDS or has_only_stop_words(term.word)
        in_code = count(self._database, term.expression, _CODE) if own <= MOST_SCORED and not is_syntax else 0
        return _Uses(term, own, in_code, related if with_related > own else None, with_related)

    def _weight(self, term: Term, holders: int) -> float:
        """A word that no note has counts as much as one that a single note has."""
        rarity = math.log((max(self._notes, holders) + 1) / (max(holders, 1) + 0.5))
        return float(max(rarity, 0.1) ** RARITY * (LIGHT if term.is_light else 1.0))

    def _credits_in_code(self, uses: _Uses, among: "_Among") -> dict[int, float]:
        term = uses.term
        anywhere = among.holders(_CODE, term.expression, uses.in_code)
        in_address = among.holders(_CODE, f"address: {term.expression}", uses.in_code) if anywhere else set()
        weight = self._weight(term, max(uses.own, uses.in_code))
        return {number: weight * (IN_ADDRESS if number in in_address else IN_CODE) for number in anywhere}

    def _by_own_words(self, most: int) -> dict[int, float]:
        database = self._database
        counts = {uses.term.expression: uses.own for uses in self._telling}
        present = sorted(filter(counts.__getitem__, counts), key=counts.__getitem__)
        if not present:
            return {}
        expression, oldest = _affordable(database, present, counts, max(MOST_SCORED, 4 * most), most)
        self.is_cut = oldest > 0
        sql = "SELECT rowid, -rank FROM note_terms(?) WHERE rowid > ? ORDER BY rank, rowid DESC LIMIT ?"
        scores = dict(database.rows(sql, expression, oldest, most))
        if len(present) == len(counts) > 1 and len(scores) == most:
            # A long note scores low, but one that holds every word must not be lost.
            sql = "SELECT rowid FROM note_terms(?) ORDER BY rowid DESC LIMIT ?"
            whole = database.rows(sql, " AND ".join(counts), most)
            scores = dict.fromkeys((number for (number,) in whole), min(scores.values())) | scores
        best = max(scores.values(), default=1.0)
        return {number: score / best for number, score in scores.items()}

    def _by_other_words(self, most: int) -> list[int]:
        """The best notes by related words, and the best by their code."""
        related = {uses.related: uses.with_related for uses in self._telling if uses.related}
        in_code = {uses.term.expression: uses.in_code for uses in self._telling if uses.in_code}
        found = []
        for table, counts in ((_OWN, related), (_CODE, in_code)):
            if rare := _rarest(counts, MOST_SCORED // 2):
                sql = f"SELECT rowid FROM {table}(?) ORDER BY rank, rowid DESC LIMIT ?"
                found += [number for (number,) in self._database.rows(sql, " OR ".join(rare), most)]
        return found


class _Among:
    """Asks which of a few notes have some words."""

    def __init__(self, database: Database, numbers: Collection[int]) -> None:
        self._database = database
        self._numbers = json.dumps(list(numbers))
        self._count = len(numbers)

    def holders(self, table: str, expression: str, most_in_store: int) -> set[int]:
        if not most_in_store:
            return set()
        # Unless a word is very common, reading all its notes is quicker than looking up each of ours.
        rowid = "+rowid" if most_in_store < 400 * self._count else "rowid"
        sql = f"SELECT rowid FROM {table}(?) WHERE {rowid} IN (SELECT value FROM json_each(?))"
        return {number for (number,) in self._database.rows(sql, expression, self._numbers)}


def match_away(database: Database, terms: list[str]) -> list[int]:
    """The numbers of other branches' notes that hold at least half of the words, those with the most first."""
    if not database.value("SELECT 1 FROM away_terms LIMIT 1"):
        return []
    held = Counter(number for term in terms for (number,) in database.rows("SELECT rowid FROM away_terms(?)", term))
    return [number for number, words in held.most_common() if 2 * words >= len(terms)]


def count(database: Database, expression: str, table: str = _OWN) -> int:
    return int(database.value(f"SELECT count(*) FROM {table}(?)", expression))


def spelling_out(database: Database, names: list[str], numbers: list[int]) -> set[int]:
    """Those of the notes that hold one of these names, its parts in order."""
    sql = "SELECT rowid FROM note_terms(?) WHERE +rowid IN (SELECT value FROM json_each(?))"
    return {number for (number,) in database.rows(sql, " OR ".join(map(name_phrase, names)), json.dumps(numbers))}


def _holding(database: Database, signs: str, most: int) -> dict[int, float]:
    """A query with no words, such as `??=`, is looked for as it stands."""
    sql = "SELECT number, 1.0 FROM notes WHERE live AND instr(CAST(text AS BLOB), ?) ORDER BY number DESC LIMIT ?"
    return dict(database.rows(sql, signs.encode(errors="surrogatepass"), most))


def _affordable(
    database: Database, rarest_first: list[str], counts: dict[str, int], allowance: int, most: int
) -> tuple[str, int]:
    """Choose the notes to score. Return an expression that matches them, and a number that they must be above."""
    any_term = " OR ".join(rarest_first)
    rare = _rarest({term: counts[term] for term in rarest_first}, allowance)
    if len(rare) == len(rarest_first):
        return any_term, 0
    if rare:
        # Common words still add to the score of the notes that the rare ones bring in.
        return f"({' OR '.join(rare)}) AND ({any_term})", 0
    # Every word is common, so require as many of them as still leaves something.
    for length in range(min(len(rarest_first), 4), 0, -1):
        required = " AND ".join(rarest_first if length == 4 else rarest_first[:length])
        sql = "SELECT count(*), min(rowid) FROM (SELECT rowid FROM note_terms(?) ORDER BY rowid DESC LIMIT ?)"
        holders, oldest = database.rows(sql, required, allowance + 1)[0]
        if holders:
            break
    return required, oldest if holders > allowance else 0


def _rarest(counts: dict[str, int], allowance: int) -> list[str]:
    """As many of the expressions as together match no more notes than the allowance."""
    rare = []
    for expression in sorted(counts, key=counts.__getitem__):
        allowance -= counts[expression]
        if allowance >= 0:
            rare.append(expression)
    return rare


def _brevities(database: Database, numbers: list[int]) -> dict[int, float]:
    """A long note holds more words by chance. The usual length is that of these notes."""
    sql = "SELECT number, length(CAST(text AS BLOB)) FROM notes WHERE number IN (SELECT value FROM json_each(?))"
    lengths = dict(database.rows(sql, json.dumps(numbers)))
    usual = max(sum(lengths.values()), 1) / max(len(lengths), 1)
    return {number: 1 / (1 + LENGTH * (length / usual - 1)) for number, length in lengths.items()}
