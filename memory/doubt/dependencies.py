"""Whether a note depends on a constant or a callee that has changed.

Code uses much that its note says nothing about, and a false alarm has a cost. So a change counts only if the note names
what changed, gives its old value, or speaks of the very part that changed.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from myc.anchors.dependencies.extents import CONSTRUCTORS, bare
from myc.anchors.dependencies.naming import names_in
from myc.anchors.differences.describing import described, is_change
from myc.anchors.differences.records import LITERALS, Clause, Difference, Pair, Token
from myc.anchors.records import VALUE_KINDS, CodeChange, Dependency
from myc.memory.doubt.mentions import Mentions
from myc.memory.doubt.values import by_value, is_same_value, shown, units_in
from myc.memory.doubt.vocabulary import number_in, roots_of
from myc.memory.doubt.weighing import Doubt, weigh

# Levels set by judgement. The note is wrong on its face, is probably wrong, may be wrong, or is probably right.
CONTRADICTED = 0.9
LIKELY = 0.6
POSSIBLE = 0.3
UNLIKELY = 0.1

_MOST_CHANGES = 2
# A longer class counts only by its name and its constructor.
_LONGEST_TYPE = 40
_WORD = re.compile(r"\w+")
_DASHED = re.compile(r"\b\w++(?:-\w+)+")
# A word such as sha256 or UTF-8 is no English, so it is a name however it is written.
_WITH_DIGITS = re.compile(r"\b[a-z]{2,}-?\d[a-z\d]*\b")
_IN_A_LINE = re.compile(r"""["']([^"'\n]*)["']|(\d[\w.]*|\w+)""")
# Nearly any change to a callee of so few statements changes what a note that names it relies on.
_SHORT_CALLEE = 3
# Any note may have these by chance.
_EVERYDAY = frozenset({"0", "1", "2", "true", "false", "none", "null", "nil", '""'})
_SWITCHES = frozenset({"true", "false"})


class Reliance:
    """What one note says, as far as that may rest on other code than its own."""

    def __init__(self, text: str, own_code: str) -> None:
        self.text = text
        self.own_code = own_code
        self._note = Mentions(text)
        self._lower = text.lower()

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(word for name in names_in(self.text) for word in name.split("."))

    @cached_property
    def _names_with_digits(self) -> frozenset[str]:
        """In lower case, and without those that its own code has."""
        found = {word.replace("-", "") for word in _WITH_DIGITS.findall(self._lower)}
        return frozenset(found and found - {word.lower() for word in self._own_words})

    def guesses(self) -> list[str]:
        """The tokens that an old value could have had, if the note gives it."""
        numbers = [number for number in self._note.quantities if not isinstance(number, str)]
        whole = [int(number) for number in numbers if float(number).is_integer()]
        written = [*map(str, whole), *(f"{each:_}" for each in whole), *(str(float(each)) for each in numbers)]
        strings = [f'"{each.strip(chr(34) + chr(39))}"' for each in (*self._note.strings, *self._note.words)]
        return [*sorted(set(written)), *sorted(strings), "True", "False", "true", "false"]

    def is_named(self, dependency: Dependency) -> bool:
        return _spoken_name(dependency) in self.names

    def is_still_used(self, dependency: Dependency) -> bool:
        return _spoken_name(dependency) in self._own_words

    @cached_property
    def _own_words(self) -> frozenset[str]:
        return frozenset(_DASHED.findall(self.own_code) + _WORD.findall(self.own_code))

    def may_rest_on(self, dependency: Dependency, old: str | None, new: str) -> bool:
        """A test of the two texts that spares most dependencies a parse. `old` is None if it is not to be had."""
        name, is_value = _spoken_name(dependency), dependency.kind in VALUE_KINDS
        if dependency.kind == "counted":
            return bool(self._note.quantities)
        if dependency.kind == "type" and dependency.end - dependency.start > _LONGEST_TYPE:
            return False
        if self.is_named(dependency) and (is_value or dependency.is_used):
            return True
        if old is None:
            return dependency.is_used or self.is_named(dependency)
        before, after = ({line.strip() for line in text.split("\n")} for text in (old, new))
        gone, come = "\n".join(before - after), "\n".join(after - before)
        if is_value and (self._touches(name) or units_in([gone]) & self._note.roots):
            return True
        lost = _in_lines(gone) - _in_lines(come)
        if self._names_one_with_digits(lost):
            return True
        if is_value:
            return any(map(self._says, _in_lines(f"{old}\n{come}")))
        if any(
            self._says(each) or (each.lower() in _SWITCHES and self._touches(gone))
            for each in lost
            if _is_literal(each)
        ):
            return True
        return self._has_words_of({each for each in lost if not _is_literal(each)}, set(), name)

    def on_value(
        self, dependency: Dependency, old: list[str] | None, new: list[str], was: str, now: str
    ) -> Doubt | None:
        """`old` and `new` are tokens, and `was` and `now` are for people. None if the note does not depend on it."""
        name = _spoken_name(dependency)
        change = f"`{name}` is now {shown(now, was)}, " + (f"was {shown(was, now)}" if was else "not what it was")
        level = self._level_of_value(dependency, old, new)
        return Doubt(level, level >= POSSIBLE, (CodeChange("constant", change),)) if level else None

    def on_lost_value(self, dependency: Dependency, path: str, old: list[str], was: str) -> Doubt | None:
        """For a constant that the code still uses, and that is no longer defined anywhere."""
        name = _spoken_name(dependency)
        if not any(self._says(token) and self._is_telling(token, self._touches(name)) for token in old):
            return None
        return Doubt(LIKELY, True, (CodeChange("removed", f"`{name}` is gone from {path}, was {shown(was)}"),))

    def on_redefinition(self, dependency: Dependency) -> Doubt | None:
        """An alias has become a class or a function of its own, or the other way round. The two cannot be compared."""
        change = CodeChange("callee", f"`{_spoken_name(dependency)}` is now defined in another way")
        return Doubt(UNLIKELY, False, (change,)) if self.is_named(dependency) else None

    def on_callee(self, dependency: Dependency, difference: Difference) -> Doubt | None:
        changed = [pair for pair in difference.pairs if is_change(pair) and not _is_harmless(pair)]
        name = _spoken_name(dependency)
        kept = {literal for pair in difference.pairs for literal in _literals(pair.new)}
        words = {word for pair in difference.pairs for word in _words(pair.new)}.union(
            kept, *map(_WORD.findall, difference.helpers)
        )
        contradicted = [
            pair
            for pair in changed
            if self._gives_an_old_literal(pair, name, kept) or self._names_one_with_digits(_words(pair.old), words)
        ]
        spoken_of = contradicted or [pair for pair in changed if self._speaks_of(pair, name)]
        is_relied_on = dependency.is_used and self.is_named(dependency) and dependency.kind == "function"
        if not (spoken_of or (is_relied_on and changed)):
            return None
        body = sum(bool(pair.old and pair.old.kind not in ("signature", "parameter")) for pair in difference.pairs)
        if contradicted:
            level = CONTRADICTED if contradicted[0].fate == "edited" else POSSIBLE
        elif is_relied_on and body <= _SHORT_CALLEE and any(map(_is_lost, changed)):
            level = POSSIBLE
        else:
            # The callee's name is all over its own code, and says nothing of which part the note means.
            rest = re.sub(rf"`?\b{re.escape(name)}\b`?", "it", self.text)
            level = POSSIBLE if spoken_of and weigh(rest, difference).suspect else UNLIKELY
        if level == UNLIKELY and not is_relied_on:
            return None
        worded = map(described, (spoken_of or changed)[:_MOST_CHANGES])
        changes = tuple(CodeChange("callee", f"in `{name}`, {change.text}") for change in worded)
        return Doubt(level, level >= POSSIBLE, changes)

    def on_unseen_callee(self, dependency: Dependency, swap: tuple[str, str] | None) -> Doubt | None:
        """For one whose old code is not to be had. `swap` is an old literal and its successor, if that was guessed."""
        name = _spoken_name(dependency)
        if swap and self._says(swap[0]) and self._is_telling(swap[0], self._touches(name)):
            return Doubt(CONTRADICTED, True, (CodeChange("callee", f"in `{name}`, {swap[0]} is now {swap[1]}"),))
        if dependency.kind == "function" and dependency.is_used and self.is_named(dependency):
            text = f"`{name}` has changed, and this clone lacks its old code, so it cannot be told how"
            return Doubt(POSSIBLE, True, (CodeChange("callee", text),))
        return None

    def _level_of_value(self, dependency: Dependency, old: list[str] | None, new: list[str]) -> float:
        name = _spoken_name(dependency)
        is_named = self.is_named(dependency)
        is_near = is_named or self._touches(name)
        # With no value, it is only declared here now, and gets its value elsewhere.
        if not new or (old and is_same_value(old, new)):
            return 0.0
        gone, come = _lacking(old or [], new), _lacking(new, old or [])
        if self._names_one_with_digits(gone, come):
            return CONTRADICTED
        if units_in(come) and (units_in(gone) - units_in(new)) & self._note.roots:
            # If the number has changed with the unit, the two may cancel out.
            return LIKELY if any(token[0].isdigit() for token in come) else CONTRADICTED
        if any(self._says(token) and self._is_telling(token, is_near) for token in gone):
            return CONTRADICTED if any(map(_is_literal, come)) or not come else POSSIBLE
        if dependency.kind == "counted" or not (is_named or dependency.is_used):
            return 0.0
        literals = [token for token in come if _is_literal(token)]
        if literals and all(map(self._says, literals)):
            # The note has been brought up to date.
            return UNLIKELY if is_near or not all(each.lower() in _EVERYDAY for each in literals) else 0.0
        is_listed = sum(token[0] == '"' and self._says(token) for token in set(old or ())) > 1
        is_switched = any(token.lower() in _SWITCHES for token in come) and len(new) == 1
        if is_listed or (is_switched and is_near):
            return LIKELY
        if is_named:
            return LIKELY if all(map(_is_literal, new)) else POSSIBLE
        is_spelled_out = len(roots_of(name)) > 1 and roots_of(name) <= self._note.roots
        return UNLIKELY if is_spelled_out else 0.0

    def _gives_an_old_literal(self, pair: Pair, name: str, kept: set[str]) -> bool:
        """`kept` has the literals of the callee as it is now."""
        if pair.old is None or pair.fate not in ("edited", "removed"):
            return False
        gone = set(_literals(pair.old)) - set(_literals(pair.new))
        is_near = self._touches(pair.old.text) or self._touches(name)
        if pair.new and set(_literals(pair.new)) - set(_literals(pair.old)):
            is_default = pair.old.kind == "parameter" and self._touches(pair.old.text)
            if is_default and any(each.lower() in _SWITCHES for each in gone):
                return True
            gone = {each for each in gone if is_near or each.lower() not in _EVERYDAY}
        elif pair.new and _words(pair.new) - _words(pair.old):
            # A literal that gives way to a name has most often become a constant.
            return False
        else:
            gone = {each for each in gone - kept if each.lower() not in _EVERYDAY}
        # A long callee has many numbers, so one counts only in the company of a word.
        return any(self._says(each) and (is_near or each not in self.own_code) for each in gone)

    def _names_one_with_digits(self, gone: Iterable[str], kept: Iterable[str] = ()) -> bool:
        """Whether it has a name such as sha256 that is gone, and is no part of one that is still there."""
        named = self._names_with_digits and self._names_with_digits.intersection(map(str.lower, gone))
        return any(name not in " ".join(kept).lower().replace("-", "") for name in named)

    def _speaks_of(self, pair: Pair, name: str) -> bool:
        return self._has_words_of(_words(pair.old) - _words(pair.new), _words(pair.new), name)

    def _has_words_of(self, gone: set[str], kept: set[str], name: str) -> bool:
        """Whether the note has a name that has left the callee, or two words of what did, which its own code lacks."""
        if (gone & self.names) - self._own_words:
            return True
        shared = self._note.roots & _roots(gone) - _roots(kept) - roots_of(name)
        return bool(shared) and len(shared - _roots(self._own_words)) >= (1 if self._touches(name) else 2)

    def _touches(self, code: str) -> bool:
        return not self._note.roots.isdisjoint(roots_of(code))

    def _says(self, token: str) -> bool:
        if token[0].isdigit():
            return number_in(token) in self._note.quantities
        word = token.strip('"')
        if not (word.strip() and any(map(str.isalnum, word))):
            return word in self._note.strings
        word = word.lstrip(".").lower()
        return word in self._lower and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", self._lower) is not None

    def _is_telling(self, token: str, is_near: bool) -> bool:
        """Whether the note can be taken to mean this token, and not the same one in its own code or in English."""
        if not _is_literal(token):
            return is_near and (token in self.names or token.isupper())
        is_own = re.search(rf"(?<![\w.]){re.escape(token.strip(chr(34)))}(?![\w.])", self.own_code) is not None
        return is_near or not (is_own or token.lower() in _EVERYDAY)


def _spoken_name(dependency: Dependency) -> str:
    """People call a constructor by the name of its class."""
    container, _, name = dependency.name.rpartition(".")
    return bare(container if container and name in CONSTRUCTORS else name)


def _in_lines(code: str) -> set[str]:
    """Its strings, numbers and words."""
    return {word or f'"{string}"' for string, word in _IN_A_LINE.findall(code)}


def _roots(words: Iterable[str]) -> frozenset[str]:
    return frozenset().union(*map(roots_of, words))


def _lacking(tokens: list[str], others: list[str]) -> list[str]:
    values = set(map(by_value, others))
    return [token for token in tokens if by_value(token) not in values]


def _is_harmless(pair: Pair) -> bool:
    """Whether it only logs, or only writes a number in another way."""
    clauses = [clause for clause in (pair.old, pair.new) if clause]
    if pair.fate == "edited" and not (pair.entered or pair.left):
        old, new = (
            [by_value(text) if role == "number" else (role, text) for role, text in each.tokens] for each in clauses
        )
        if old == new:
            return True
    return all(clause.kind == "log" for clause in clauses)


def _is_literal(token: str) -> bool:
    return token[0] == '"' or token[0].isdigit() or token.lower() in _EVERYDAY


def _literals(clause: Clause | None) -> list[str]:
    tokens = clause.tokens if clause else ()
    return [f'"{text}"' if role == "string" else text for role, text in tokens if role in LITERALS]


def _is_lost(pair: Pair) -> bool:
    """Whether the callee no longer does what it did.

    A reworded message, a respelt name, one more argument or a new guard around a statement leaves what that does.
    """
    if pair.old is None or pair.old.kind == "signature":
        return False
    if pair.new is None:
        return True
    old, new = (Counter(map(_respelt, filter(_is_behaviour, each.tokens))) for each in (pair.old, pair.new))
    return bool(old - new) or any(token.role != "name" for token in new - old)


def _respelt(token: Token) -> Token:
    return token._replace(text=token.text.lower().strip("_#")) if token.role == "name" else token


def _is_behaviour(token: Token) -> bool:
    return token.role not in ("string", "type") and token.text not in (":", "->", ".", "$")


def _words(clause: Clause | None) -> set[str]:
    return {text for role, text in clause.tokens if role == "name"} if clause else set()


def combined(doubts: Iterable[Doubt]) -> Doubt:
    """One change is enough to make a note false, so the gravest counts, and its changes come first."""
    ordered = sorted(doubts, key=lambda doubt: (not doubt.suspect, -doubt.level))
    return Doubt(
        max((doubt.level for doubt in ordered), default=0.0),
        any(doubt.suspect for doubt in ordered),
        tuple(dict.fromkeys(change for doubt in ordered for change in doubt.changes)),
        tuple(dict.fromkeys(renaming for doubt in ordered for renaming in doubt.renamed)),
    )
