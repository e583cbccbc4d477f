"""Pick out the sentences in which someone states a choice that has been made.

These are rules of thumb for English. What they find is only ever a candidate for a person to review.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST_STATEMENT = 600


class Decision(NamedTuple):
    text: str
    reason: str | None


def _any(phrases: str) -> str:
    return f"(?:{'|'.join(phrase.strip() for phrase in phrases.split(','))})"


def _either(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_ADVERB = _any("just, also, now, already, finally, all, both, deliberately, therefore, ultimately, have")
_WE = rf"\b(?:we|i|the team)(?:'ve|'re|'m| have| are| am| had)?(?: {_ADVERB})*"
_OPENING = rf"^(?:{_any('ok, okay, so, right, alright, fine, yes, yeah, no, agreed, great, good, done')}[,.:]? )*"
_CHOSE = _any(
    """decided, chose, chosen, picked, selected, opted, opting, choosing, settled on, settling, agreed, went with,
    gone with, going with, ruled out, landed on, sticking, staying, standardi[sz](?:ed|ing), adopt(?:ed|ing),
    committed to, committing to, rejected, dropping, keeping"""
)
_CHOOSE = _any(
    """use, keep, stick, stay, drop, store, pin, switch, require, treat, move, ship, support, remove, replace, make,
    put, leave, split, version, cap, serve, vendor, return, reject, call it, name it, default, go for, not, never"""
)
_LABEL = _any("decision, decided, verdict, final call, final answer, final choice, settled, agreed, convention, policy")
# Phrases that state a choice outright.
_STATED = _either(
    rf"{_WE} {_CHOSE}\b",
    rf"{_OPENING}(?:{_CHOSE}|go with|stick with)\b",
    rf"\b{_LABEL}(?: made)? ?[:—–]",
    r"\b(?:the|our|my|final) (?:decision|choice|call)(?: \w+)? (?:is|was) (?:to|that|final|made)\b",
    r"\b(?:it's|that's|it is|it was) (?:settled|decided|final)\b|\bit is(?=[,.:])",
    r"\b(?:from (?:now|here) on|going forward|we're not going to)\b",
    r"\b(?:let's|we'll|we will|i'll) (?:just )?(?:go with|stick (?:with|to)|standardi[sz]e|settle on|adopt)\b",
)
# These count as a choice only if they come with a reason or a rejected alternative.
_IMPLIED = _either(
    rf"\b(?:let's|we'll|we will|we're going to) (?:just |also )?{_CHOOSE}\b|\bwe won't\b",
    r"\bi'll (?:keep(?! \w+ing)|stay|drop|store|pin|use(?=.* (?:instead of|rather than)))\b",
    rf"{_WE} {_any('switched, switching, moved, moving, dropped, kept, using, use, keep, store, storing, pinned')}\b",
    rf"{_WE} (?:not \w+ing|pinning|replaced)\b",
    rf"{_OPENING}(?:use|keep|store|pin|drop|always|never|don't use|switched|switching)\b",
    r"\b(?:stays|remains|will (?:stay|live|remain)|(?:was|is) (?:ruled out|chosen|picked))\b",
)
_REASON = _either(
    r"\b(?:because|since|so that|given that|due to|to avoid)\b",
    r"\b(?:as|so) (?=it|they|we|the|that|\w+ can)|, (?:so|as) |[:;] | [—–] ",
)
_ALTERNATIVE = _either(r"\b(?:instead of|rather than|in favou?r of|over)\b|, not ")
_DOUBTS = _any(
    """if, unless, whether, suppose, maybe, perhaps, might, could, would, should, probably, either, once, until,
    before, when, had we, i think, not yet, not sure, haven't, hasn't, nobody, no one, suggest, propose, recommend,
    consider, leaning, why, pretend, imagine, assume, assuming"""
)
_DOUBT = _either(rf"\b{_DOUBTS}\b")
# The agent's next step is no decision about the project.
_STEPS = _any("read, look, check, re-?run, grep, search, open, inspect, investigate, start, begin, try, debug, print")
_NEXT_STEP = _either(
    rf"^\W*(?:to )?(?:{_STEPS}|see|wait|ask)\b",
    r"\b(?:first|for now|temporar\w+|for this (?:run|session)|next(?! to))\b",
)
_NO_DECISION = re.compile(
    r"(?i)\b(?:no|pending|open|undecided|tbd|none yet|needed|deferred|postponed)\b\W*(?:decision|$)"
)
_NOT_SAID = re.compile(r"```[\s\S]*?(?:```|\Z)|^[ \t]*>.*$|^(?: {4}|\t)(?![-*\d ]).*$", re.MULTILINE)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)\s+(?=[^a-z])|\n\s*\n|\n(?=\s*(?:[-*#]|\d+\.|[A-Z]))"
)


def decisions_in(text: str) -> Iterator[Decision]:
    """Code blocks and quotations are someone else's words, and are passed over."""
    sentences = [" ".join(sentence.split()) for sentence in _SENTENCE_END.split(_NOT_SAID.sub("\n\n", text))]
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=True):
        sentence = re.sub(r"^(?:[-*#]+|\d+\.)\s+", "", sentence)
        if len(sentence) > LONGEST_STATEMENT or not (cue := _cue(sentence)):
            continue
        reason = _reason(sentence[cue:])
        if reason is None and following and len(following) < LONGEST_STATEMENT // 2 and _explains(following):
            sentence, reason = f"{sentence} {following}", following
        yield Decision(sentence, reason)


def _cue(sentence: str) -> int | None:
    """The position after the words that announce a choice, if they really do."""
    # Words in quotes or backticks are mentioned, not said. Blanking keeps the positions.
    plain = re.sub(r'`[^`]*`|"[^"]*"|“[^”]*”', lambda found: "X" * len(found[0]), sentence.replace("’", "'"))  # noqa: RUF001
    plain = plain.replace("**", "  ")
    lead = len(plain) - len(plain.lstrip())
    plain = plain.strip()
    stated = _STATED.search(plain)
    cue = stated or _IMPLIED.search(plain)
    if cue is None or plain.rstrip(" *)").endswith("?") or _DOUBT.search(plain, 0, cue.start()):
        return None
    rest = plain[cue.end() :]
    choice = _REASON.split(rest)[0]
    if (
        _NEXT_STEP.search(choice)
        or _NO_DECISION.search(plain[: cue.end()] + choice)
        or (not stated and re.search(r"\b(?:if|or)\b", choice))
    ):
        return None
    return lead + cue.end() if stated or _REASON.search(rest) or _ALTERNATIVE.search(rest) else None


def _reason(rest: str) -> str | None:
    found = _REASON.search(rest)
    return (rest[found.end() :].strip(" .") or None) if found else None


def _explains(sentence: str) -> bool:
    return (
        not sentence.endswith("?")
        and re.match(r"(?:Because|Reason|The reason|It|That|This|They|Otherwise)\b", sentence) is not None
    )
