"""Line up a host with its successor, to tell what became of a block from where it stood."""

from __future__ import annotations

import re
from collections import Counter
from math import fsum

from rapidfuzz.distance import Indel, Levenshtein

from myc.anchors.core import extents
from myc.anchors.core.document import Span, Unit
from myc.anchors.core.similarity import LONGEST_ORDERED, is_specific, specificity
from myc.anchors.core.windows import Layout

# A name counts as renamed if this share of its uses, and at least two, became one new name.
RENAMED_USES = 0.6
# A block may grow to this many times its lines, plus as many lines again, and still be one block.
MOST_GROWTH = 3
# An edited block keeps this share of the words that it alone had in its host. Its lookalikes do not.
OWN_WORDS_KEPT = 0.3
# What a statement is about: its keyword, or what stands before it assigns, calls or opens something.
_HEAD = re.compile(r"(?:if|elif|while|for|return|raise|throw|yield|assert)\b|[^=(:]*[=(:]")


class Alignment:
    def __init__(self, host: Unit, new: Layout) -> None:
        # Spelled with the successor's names.
        self.old = Layout(host, _renames(host, new.host))
        self.new = new
        self._old_lines, self._new_lines = _spelled_lines(self.old), _spelled_lines(new)
        self._old_counts, self._new_counts = Counter(self._old_lines.values()), Counter(self._new_lines.values())
        self._old_tokens = Counter(self.old.tokens(host.start, host.end))
        self._kept = _kept_lines(self._old_lines, self._new_lines)

    def has_old_neighbour(self, old: Span, new: Span) -> bool:
        """Whether the line before, or the line after, is the one that stood beside the old span."""
        pairs = zip(_beside(self._old_lines, old), _beside(self._new_lines, new), strict=True)
        return any(self._old_lines.get(before) == self._new_lines.get(after) for before, after in pairs)

    def stretched(self, old: Span, new: Span) -> Span:
        """Take in the old span's lines that an insertion has parted from the rest."""
        lines = [new.start, new.end, *self.landmarks(old)]
        start, end = min(lines), max(lines)
        # Further off than the found part is long, they are no longer one block with it.
        is_near = end - start + 1 <= 2 * (new.end - new.start + 1)
        return Span(new.document, start, end) if is_near else new

    def landmarks(self, old: Span) -> list[int]:
        """Where the span's unchanged, unmistakable lines are now."""
        lines = range(old.start, old.end + 1)
        return [self._kept[line] for line in lines if line in self._kept and self._is_landmark(line)]

    def rewritten(self, old: Span) -> Span | None:
        """New code that begins as the span did, between the span's old neighbours or under its old heading."""
        document = self.new.host.document
        if extents.is_section(old) and self._is_landmark(old.start):
            start = next(line for line, text in self._new_lines.items() if text == self._old_lines[old.start])
            return extents.section_at(Span(document, start, start), start)
        before, after = _beside(self._old_lines, old)
        low = self._kept.get(before) if before in self._old_lines else self.new.host.start - 1
        high = self._kept.get(after) if after in self._old_lines else self.new.host.end + 1
        if low is None or high is None or not (head := _head(old)):
            return None
        slot = [line for line in range(low + 1, high) if line in self._new_lines]
        starts = [line for line in slot if _head(Span(document, line, line)) == head]
        if not starts or self._new_lines[starts[0]] in self._old_counts:
            return None
        found = Span(document, starts[0], slot[-1])
        if old.start == old.end:
            found = self.to_statement_end(old, found._replace(end=found.start))
        return found if _may_grow_to(old, found) else None

    def keeps_own_words(self, old: Span, new: Span) -> bool:
        """Whether enough is left of what set the span apart from the rest of its host."""
        if extents.is_section(old):
            return self._old_lines[old.start] == self._new_lines.get(new.start)
        if any(new.start <= line <= new.end for line in self.landmarks(old)):
            return True
        bag = Counter(self.old.tokens(old.start, old.end))
        own = {token.lower() for token in bag if bag[token] == self._old_tokens[token] and is_specific(token)}
        kept = own.intersection(map(str.lower, self.new.tokens(new.start, new.end)))
        return fsum(map(specificity, kept)) >= OWN_WORDS_KEPT * fsum(map(specificity, own))

    def joined(self, old: Span) -> Span | None:
        """The lines that hold the span's tokens in one run, after a formatter joined them to others."""
        tokens = self.old.tokens(old.start, old.end)
        found = self.new.occurrences(tokens) if sum(map(is_specific, tokens)) > 1 else []
        return self.to_statement_end(old, found[0]) if len(found) == 1 == len(self.old.occurrences(tokens)) else None

    def to_statement_end(self, old: Span, new: Span) -> Span:
        """Whole statements stay whole, however they have grown."""
        if not self.old.is_run_of_statements(old.start, old.end):
            return new
        return new._replace(end=self.new.statement_end(new.start, new.end))

    def _is_landmark(self, old_line: int) -> bool:
        text = self._old_lines[old_line]
        return self._old_counts[text] == self._new_counts[text] == 1 and any(map(is_specific, text.split()))


def _renames(old: Unit, new: Unit) -> dict[str, str]:
    before, after = old.header + old.body, new.header + new.body
    if not old.is_function or len(before) > LONGEST_ORDERED:
        return {}
    edits = Levenshtein.editops(before, after)
    swaps = Counter((before[edit.src_pos], after[edit.dest_pos]) for edit in edits if edit.tag == "replace")
    return {old.name.lstrip("_#"): new.name.lstrip("_#")} | {
        was: now
        for (was, now), uses in swaps.items()
        if was not in new.bag and now not in old.bag and was.isidentifier() and now.isidentifier()
        if uses >= max(2, RENAMED_USES * old.bag[was])
    }


def _spelled_lines(layout: Layout) -> dict[int, str]:
    """Each line of code, without its style."""
    return {line: " ".join(layout.tokens(line, line)) for line, _ in layout.lines}


def _kept_lines(old: dict[int, str], new: dict[int, str]) -> dict[int, int]:
    if min(len(old), len(new)) > LONGEST_ORDERED:
        return {}
    old_numbers, new_numbers = list(old), list(new)
    runs = Indel.editops(list(old.values()), list(new.values())).as_matching_blocks()
    return {old_numbers[run.a + step]: new_numbers[run.b + step] for run in runs for step in range(run.size)}


def _beside(lines: dict[int, str], span: Span) -> tuple[int, int]:
    """The nearest line of code on each side, or 0 at the host's edge."""
    before = max((line for line in lines if line < span.start), default=0)
    return before, min((line for line in lines if line > span.end), default=0)


def _head(span: Span) -> list[str]:
    found = _HEAD.match(span.document.code_of(span.start, span.start).strip())
    return re.findall(r"\w+", found[0]) if found else []


def _may_grow_to(old: Span, new: Span) -> bool:
    return new.end - new.start + 1 <= MOST_GROWTH * (old.end - old.start + 2)
