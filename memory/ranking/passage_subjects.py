"""Find the passages on a short question's subject, when none has enough of its words to reach the floor.

In "what is the retry policy", only "retry" is the subject, and a section called "Retries" answers it. Words are weighed
here by what they are, and not by how rare they are, which a small project cannot tell.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from myc.indexer.prose import matching
from myc.memory.ranking.everyday_words import is_everyday
from myc.memory.ranking.related_words import related_to

if TYPE_CHECKING:
    from collections.abc import Mapping

    from myc.indexer.prose.index import PassageIndex
    from myc.indexer.prose.matching import Match, Occurrences

# Of the question's weight, a passage must hold this much.
LEAST_SHARE = 0.5
# What an everyday word weighs beside any other, unless a title has it.
EVERYDAY = 0.3
# What a synonym or another form counts for, in a sentence and in a title.
RELATED = 0.6
RELATED_IN_TITLE = 0.85
# Among more passages than this, some sentence has nearly any word, so only a title tells the subject.
FEW_PASSAGES = 150
_LONGEST_QUESTION = 6
_CANDIDATES = 40
# How much less of the question than the best a passage may hold.
_LAG = 0.15


class OnSubject(NamedTuple):
    match: Match
    # Of the question's weight.
    share: float
    # Whether it lacks a word that is not an everyday one.
    is_weak: bool


def on_subject(passages: PassageIndex, words: Mapping[str, str], count: int) -> list[OnSubject]:
    """`words` has the question's words by their FTS5 expressions, and `count` is the number of passages."""
    if len(words) > _LONGEST_QUESTION:
        return []
    is_small = count <= FEW_PASSAGES
    related = {term: other for term, word in words.items() if is_small and (other := related_to(word.lower()))}
    matches = matching.matches(passages, [*words, *related.values()], _CANDIDATES)
    judged = [each for match in matches if (each := _judged(match, words, related, is_small))]
    most = max((each.share for each in judged), default=0)
    if most < LEAST_SHARE:
        return []
    # One of the question's words may be in the project's first sentence, and the other be the answer's title.
    return [
        each
        for each in judged
        if each.share >= max(most - _LAG, LEAST_SHARE) or (is_small and each.is_weak and _has_title(each.match, words))
    ]


def may_be_chance(match: Match, words: Mapping[str, str], count: int) -> bool:
    """One shared word mostly is. Among few passages, so are everyday words, if the question has others."""
    if len(match.terms) < 2:
        return True
    if count > FEW_PASSAGES or all(map(is_everyday, words.values())):
        return False
    return all(is_everyday(words[term]) and not _is_title(match, found) for term, found in match.terms.items())


def _has_title(match: Match, words: Mapping[str, str]) -> bool:
    return any(found.in_title and term in words for term, found in match.terms.items())


def _judged(match: Match, words: Mapping[str, str], related: Mapping[str, str], is_small: bool) -> OnSubject | None:
    held = total = 0.0
    has_subject = is_weak = False
    everyday_held = 0
    for term, word in words.items():
        own, other = match.terms.get(term), match.terms.get(related.get(term, ""))
        found = own or other
        is_title = found is not None and _is_title(match, found)
        is_telling = not is_everyday(word)
        weight = 1.0 if is_telling else 2 * EVERYDAY if own and is_title else EVERYDAY
        total += weight
        held += weight * (1.0 if own else 0.0 if not other else RELATED_IN_TITLE if is_title else RELATED)
        is_weak |= is_telling and not own
        everyday_held += bool(own and not is_telling)
        has_subject |= (is_title and bool(own or is_telling)) or (is_small and is_telling and bool(found))
    if not (has_subject or (is_small and everyday_held > 1)):
        return None
    if not is_small and (is_weak or all(map(is_everyday, words.values()))):
        return None
    return OnSubject(match, held / total, is_weak or not has_subject)


def _is_title(match: Match, found: Occurrences) -> bool:
    """Each section of a decision record is about what the record's own title says."""
    return found.in_title or (found.is_above and match.entry.role.endswith("decision"))
