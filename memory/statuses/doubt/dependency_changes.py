"""Look one step out from an anchor's code, and weigh what has changed there against its note."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from hashlib import blake2s
from itertools import islice
from posixpath import basename
from typing import NamedTuple

from myc.anchors.core.document import Span
from myc.anchors.dependencies import fingerprints
from myc.anchors.dependencies.extents import bare
from myc.anchors.dependencies.following import Fate, Follower, Recorded
from myc.anchors.dependencies.naming import is_end_of, paths_in
from myc.anchors.differences.pairing import difference
from myc.anchors.differences.records import Difference
from myc.anchors.records import VALUE_KINDS, ChangedDependency, CodeChange, Place, Renaming, own_name
from myc.memory.doubt.dependencies import CONTRADICTED, Reliance, combined
from myc.memory.doubt.values import by_value
from myc.memory.doubt.weighing import Doubt
from myc.memory.statuses.doubt.masking import without_secrets
from myc.memory.statuses.grounds import ANY_FILE, DoubtFields, all_of
from myc.memory.statuses.hunks import code_of_span
from myc.workspace.secrets.detection import find_secret
from myc.workspace.secrets.masking import MARK

# Each guess of an old literal is tried against a fingerprint of 32 bits, so few enough never match by chance.
_MOST_GUESSES = 2_000


class Finding(NamedTuple):
    doubt: Doubt
    dependency: ChangedDependency


class Trace(NamedTuple):
    """What one anchor's findings rest on. See `Grounds`."""

    places: set[Place]
    weighed: dict[str, DoubtFields | None]


class Outlook:
    """Serves one state of the tree."""

    def __init__(self, follower: Follower) -> None:
        self.follower = follower
        self.weighed: dict[str, DoubtFields | None] = {}
        self._difference = cache(_masked_difference)

    def look(
        self, recorded: Recorded, note: Reliance, successors: Mapping[str, str], trace: Trace, is_as_confirmed: bool
    ) -> Finding | None:
        """`successors` has the names that the anchored code has swapped."""
        dependency = recorded.dependency
        fate = self.follower.in_place(recorded)
        word = bare(dependency.name)
        is_named = note.is_named(dependency) if dependency.name else bool(_as_written(note, recorded.path))
        # A constructor, or what is imported under another name, is used without its name being written.
        is_used = dependency.is_used and (is_as_confirmed or note.is_still_used(dependency))
        if not (is_named or is_used or word in successors):
            return None
        if fate is None:
            sought = (recorded, successors.get(word), is_named)
            fate = self.follower.elsewhere(*sought)
            trace.places.update(map(all_of, self.follower.homes_of_candidates(*sought) if dependency.name else ()))
            if not (fate.place and fate.what == "same"):
                names = (own_name(dependency.name), successors.get(word, own_name(dependency.name)))
                trace.places.update(Place(ANY_FILE, 0, 0, name) for name in names)
        if fate.what == "removed" and not is_as_confirmed and note.is_still_used(dependency):
            # The code was edited and kept the name, so it now takes that from somewhere else.
            return None
        doubts = [self._of_its_name(recorded, fate, note) if is_named else None]
        if fate.what == "touched":
            doubts.append(self._of_its_change(recorded, fate, note, trace))
        elif (
            fate.what == "removed"
            and dependency.kind in VALUE_KINDS
            and not is_named
            and note.is_still_used(dependency)
        ):
            doubts.append(self._of_its_lost_value(recorded, note))
        if not any(doubts):
            return None
        origin = Place(recorded.path, dependency.start, dependency.end, dependency.name or None)
        return Finding(combined(filter(None, doubts)), ChangedDependency(origin, recorded.content, fate.place))

    @staticmethod
    def _of_its_name(recorded: Recorded, fate: Fate, note: Reliance) -> Doubt | None:
        name = recorded.dependency.name
        old = bare(name) if name else _as_written(note, recorded.path)
        if fate.what == "hidden":
            return Doubt(0.0, False, (CodeChange("unknown", f"cannot tell what became of `{old}`"),))
        if name and old not in note.names:
            # The note names its class, which is looked at by itself.
            return None
        if fate.what == "removed":
            where = f" from {recorded.path}" if name else ""
            return Doubt(CONTRADICTED, True, (CodeChange("removed", f"`{old}` is gone{where}"),))
        if name:
            new = bare(fate.name)
        else:
            new = old if is_end_of(old, fate.name) else fate.name if "/" in old else basename(fate.name)
        if new == old or (name and new in note.names):
            return None
        return Doubt(CONTRADICTED, True, (CodeChange("name", f"`{old}` is now called `{new}`"),), (Renaming(old, new),))

    def _of_its_lost_value(self, recorded: Recorded, note: Reliance) -> Doubt | None:
        dependency, old = recorded.dependency, self.follower.old_span(recorded)
        if old is None:
            guesses = ([guess] for guess in note.guesses()[:_MOST_GUESSES])
            tokens = next((each for each in guesses if fingerprints.has_tokens(recorded.salt, dependency, each)), None)
            return (
                note.on_lost_value(dependency, recorded.path, tokens, tokens[0])
                if tokens
                else _untold(recorded, "is gone")
            )
        tokens = fingerprints.tokens_of(old, dependency.name, dependency.kind)
        was = fingerprints.written_value(old, dependency.name, dependency.kind)
        return note.on_lost_value(dependency, recorded.path, tokens, was)

    def _of_its_change(self, recorded: Recorded, fate: Fate, note: Reliance, trace: Trace) -> Doubt | None:
        dependency, old, new = recorded.dependency, self.follower.old_span(recorded), fate.span
        assert new
        if not note.may_rest_on(dependency, old.text if old else None, new.text):
            return None
        # The value of a counted constant is not in its own text.
        code = new.document.text if dependency.kind == "counted" else new.text
        key = blake2s(ascii((recorded, old is None, fate.name, code, note.text, note.own_code)).encode()).hexdigest()[
            :16
        ]
        if key not in self.weighed:
            self.weighed[key] = self._of_its_code(recorded, fate, note)
        trace.weighed[key] = doubt = self.weighed[key]
        return doubt and Doubt(*doubt)

    def _of_its_code(self, recorded: Recorded, fate: Fate, note: Reliance) -> Doubt | None:
        dependency, old, new = recorded.dependency, self.follower.old_span(recorded), fate.span
        assert new
        is_value = dependency.kind in VALUE_KINDS
        if is_value != (fingerprints.kind_at(new, fate.name) in VALUE_KINDS):
            return note.on_redefinition(dependency)
        # Only the difference shows a statement that was indented into a block, or out of one.
        is_reindented = old is not None and not is_value and old.text.split() == new.text.split()
        if self.follower.is_same(recorded, new, fate.name) and not is_reindented:
            return None
        if old and not is_value:
            return note.on_callee(dependency, self._difference(old, new))
        tokens = fingerprints.tokens_of(new, fate.name, dependency.kind)
        is_secret = find_secret(new.text) is not None
        guessed = None if old else _guess_old_tokens(recorded, tokens, note.guesses())
        untold = None if old or guessed else _untold(recorded, "has changed")
        if not is_value:
            swaps = [(was, now) for was, now in zip(guessed or tokens, tokens, strict=True) if was != now]
            if swaps and by_value(swaps[0][0]) == by_value(swaps[0][1]):
                return None
            swap = (swaps[0][0], MARK if is_secret else swaps[0][1]) if swaps else None
            return note.on_unseen_callee(dependency, swap) or untold
        now = MARK if is_secret else fingerprints.written_value(new, fate.name, dependency.kind)
        if old is None:
            was = "" if is_secret else " ".join(guessed or ())
            doubt = note.on_value(dependency, guessed, tokens, was, now)
            if doubt and untold and not doubt.suspect:
                return combined([doubt, untold])
            return doubt or untold
        was = fingerprints.written_value(old, dependency.name, dependency.kind)
        return note.on_value(
            dependency, fingerprints.tokens_of(old, dependency.name, dependency.kind), tokens, was, now
        )


def _untold(recorded: Recorded, what: str) -> Doubt:
    text = f"`{bare(recorded.dependency.name)}` {what}, and this clone lacks the old {recorded.path} to compare with"
    return Doubt(0.0, False, (CodeChange("unknown", text),))


def _masked_difference(old: Span, new: Span) -> Difference:
    return without_secrets(difference(old, new), code_of_span(old), code_of_span(new))


def _as_written(note: Reliance, path: str) -> str:
    return next((written for written in paths_in(note.text) if is_end_of(written, path)), "")


def _guess_old_tokens(recorded: Recorded, tokens: list[str], guesses: list[str]) -> list[str] | None:
    """If one literal has changed and the note gives its old value, putting that back restores the fingerprint."""
    literals = [at for at, token in enumerate(tokens) if re.match(r'["\d]|(true|false|none|null)$', token.lower())]
    attempts = (
        [*tokens[:at], guess, *tokens[at + 1 :]]
        for at in literals
        for guess in guesses
        if (guess[0] == '"') == (tokens[at][0] == '"')
    )
    matching = (
        each
        for each in islice(attempts, _MOST_GUESSES)
        if fingerprints.has_tokens(recorded.salt, recorded.dependency, each)
    )
    return next(matching, None)
