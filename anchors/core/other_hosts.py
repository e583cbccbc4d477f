"""Choose the few definitions or files to which a block may have moved, and say what ties each to the block's own."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from functools import cached_property
from heapq import nlargest

from myc.anchors.core.document import Span, Unit
from myc.anchors.core.matching import Matching
from myc.anchors.core.similarity import specificity
from myc.anchors.core.tokens import plain_tokens, tokenize

# A host is searched if its new lines hold this share of the block's words.
SHARE_OF_WORDS = 0.5
_MOST_SEARCHED = 5
# A large host holds many words by chance.
_SIZE_PENALTY = 0.05
EXTRACTED = "extracted"


class OtherHosts:
    def __init__(self, matching: Matching) -> None:
        self._matching = matching
        self._forward = matching.mapping.forward
        self._backward = matching.mapping.backward

    def likely(self, span: Span, host: Unit) -> list[Unit]:
        """Small hosts are preferred, and so are those that the block's own host calls."""
        tokens = span.document.tokens(span.start, span.end)
        words = {token: specificity(token) for token in tokens if len(token) > 2 and token[0].isalnum()}
        held: dict[Unit, float] = defaultdict(float)
        for word, weight in words.items():
            for unit in self._gainers.get(word, ()):
                held[unit] += weight
        needed = SHARE_OF_WORDS * sum(words.values())
        new_host = self._forward.get(host)

        def promise(unit: Unit) -> float:
            is_called = new_host is not None and unit.name_token in new_host.bag
            return held[unit] - _SIZE_PENALTY * math.sqrt(len(unit.bag)) + (is_called or unit.name == host.name)

        likely = [unit for unit, weight in held.items() if weight >= needed and self._may_take_in(unit, host)]
        return nlargest(_MOST_SEARCHED, likely, key=promise)

    def link(self, span: Span, host: Unit, other: Unit) -> str:
        """What ties another host to the block's own, in words that follow "it was". Empty if nothing does."""
        new_host, old_other = self._forward.get(host), self._backward.get(other)
        if new_host and other.is_function and _has_gained_a_call(host, new_host, other, is_new=old_other is None):
            return EXTRACTED
        if old_other and other.is_function and old_other.bag[host.name_token]:
            if host.is_function and old_other.bag[host.name_token] > other.bag[host.name_token]:
                return "inlined"
            if host.kind == "variable":
                return "made local to a function that used it"
        if not old_other and other.name == host.name and other.parent is self._forward.get(host.parent or host):
            return "left under its function's old name"
        covered = [child for child in host.children if child.span.overlaps(span)]
        if any(self._forward.get(child) in other.children for child in covered):
            return "moved with its definitions"
        return ""

    def may_have_been_there(self, found: Span, host: Unit) -> bool:
        """Whether a place lies in a function that is known by its name to be old, though its old text is not at hand.

        One that the block's own host calls may be a new overload of that name, into which the block was extracted.
        """
        function = found.host
        if not function.is_function or function in self._backward or self._matching.is_unclaimed(function):
            return False
        return function.name != host.name and function.name_token not in self._forward.get(host, host).bag

    def _may_take_in(self, other: Unit, host: Unit) -> bool:
        """A function's statements move only to another function, to a new file, or out to a field or a constant."""
        new_host = self._forward.get(host)
        if other is new_host:
            return False
        is_new_file = other.kind == "file" and other not in self._backward
        is_around = new_host is not None and other in new_host.with_ancestors()
        return not host.is_function or other.is_function or is_new_file or is_around

    @cached_property
    def _gainers(self) -> dict[str, list[Unit]]:
        """For each token, the hosts that have it on a new line."""
        gainers = defaultdict(list)
        for document in self._matching.new_documents:
            for unit in (document.root, *document.units):
                for token in self._gained_by(unit):
                    gainers[token].append(unit)
        return gainers

    def _gained_by(self, unit: Unit) -> set[str]:
        old = self._backward.get(unit)
        if old is None:
            # A host that is not new, but whose old text is missing, may have held the very same lines.
            return set(unit.bag) if self._matching.is_unclaimed(unit) else set()
        if old.source == unit.source:
            return set()
        stayed = [child for child in old.children if child in self._forward and self._forward[child].parent is unit]
        before, after = _lines_outside(old, stayed), _lines_outside(unit, [self._forward[child] for child in stayed])
        text = "" if before == after else "\n".join(Counter(after) - Counter(before))
        return set(tokenize(text) if unit.document.language else plain_tokens(text))


def _has_gained_a_call(old: Unit, new: Unit, callee: Unit, *, is_new: bool) -> bool:
    """A new overload beside the function may have a name that the function called before."""
    is_overload = is_new and callee.parent is new.parent
    return new.body.count(callee.name_token) > (0 if is_overload else old.bag[callee.name_token])


def _lines_outside(unit: Unit, members: list[Unit]) -> list[str]:
    """The text of a unit's lines, without those of some of its members."""
    lines, start = [], unit.start
    for member in sorted(members, key=lambda member: member.start):
        lines += unit.document.lines[start - 1 : member.start - 1]
        start = max(start, member.end + 1)
    return [line.strip() for line in lines + unit.document.lines[start - 1 : unit.end]]
