"""Line up a host with its successor, to tell what became of a block from where it stood."""

from __future__ import annotations

import re
from collections import Counter
from math import fsum
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from myc.anchors.core import extents
from myc.anchors.core.document import Span, Unit
from myc.anchors.core.similarity import LONGEST_ORDERED, is_specific, specificity
from myc.anchors.core.windows import Layout, Pattern, Window

# A name counts as renamed if this share of its uses, and at least two, became one new name.
RENAMED_USES = 0.6
# A block may grow to this many times its lines, plus as many lines again, and still be one block.
MOST_GROWTH = 3
# An edited block keeps this share of the words that it alone had in its host. Its lookalikes do not.
OWN_WORDS_KEPT = 0.3
# How a statement begins: its keyword, or all that stands before it assigns, calls or opens something.
_HEAD = re.compile(r"(?:if|elif|while|for|return|raise|throw|yield|assert)\b|[^=(:]*[=(:]")


class Alignment:
    """A line diff of a host and its successor, which ignores style and renamed variables."""

    def __init__(self, host: Unit, new: Layout) -> None:
        # The old host is read with the successor's names, so that a renamed variable is no difference.
        self.old = Layout(host, _renames(host, new.host))
        self.new = new
        self._old_lines, self._new_lines = _token_lines(self.old), _token_lines(new)
        self._old_counts, self._new_counts = Counter(self._old_lines.values()), Counter(self._new_lines.values())
        self._old_tokens = Counter(self.old.tokens(host.start, host.end))
        self._kept = _kept_lines(self._old_lines, self._new_lines)

    def has_old_neighbour(self, old: Span, new: Span) -> bool:
        """Whether the line before, or the line after, is the one that stood beside the old span."""
        pairs = zip(_beside(self._old_lines, old), _beside(self._new_lines, new), strict=True)
        return any(self._old_lines.get(before) == self._new_lines.get(after) for before, after in pairs)

    def with_kept_lines(self, old: Span, new: Span) -> Span:
        """Widen a part that was found, to take in those lines of the old span that an insertion has cut off."""
        lines = [new.start, new.end, *self.landmarks(old)]
        whole = Span(new.document, min(lines), max(lines))
        # Lines that are further off than the found part is long no longer form one block with it.
        return whole if whole.line_count <= 2 * new.line_count else new

    def landmarks(self, old: Span) -> list[int]:
        """Today's numbers for those of the span's lines that are unchanged, and occur once in each version."""
        lines = range(old.start, old.end + 1)
        return [self._kept[line] for line in lines if line in self._kept and self._is_landmark(line)]

    def section_under_old_heading(self, old: Span) -> Span | None:
        """If the span is a section whose first line is still there, what stands under that line now."""
        if not (extents.is_section(old) and self._is_landmark(old.start)):
            return None
        heading = self._old_lines[old.start]
        start = next(line for line, text in self._new_lines.items() if text == heading)
        return extents.section_at(Span(self.new.host.document, start, start), start)

    def replacement(self, old: Span) -> Span | None:
        """New code that begins as the span did, and stands between the span's old neighbours."""
        document = self.new.host.document
        before, after = _beside(self._old_lines, old)
        low = self._kept.get(before) if before in self._old_lines else self.new.host.start - 1
        high = self._kept.get(after) if after in self._old_lines else self.new.host.end + 1
        head = _head(old)
        if low is None or high is None or not head:
            return None
        gap = [line for line in range(low + 1, high) if line in self._new_lines]
        starts = [line for line in gap if _head(Span(document, line, line)) == head]
        if not starts or self._new_lines[starts[0]] in self._old_counts:
            return None
        found = Span(document, starts[0], gap[-1])
        if old.start == old.end:
            found = self.to_statement_end(old, found._replace(end=found.start))
        return found if found.line_count <= MOST_GROWTH * (old.line_count + 1) else None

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

    def only_occurrence(self, old: Span) -> Span | None:
        """The lines that hold the span's tokens in one run, if there is just one such run in each version."""
        tokens = self.old.tokens(old.start, old.end)
        if sum(map(is_specific, tokens)) < 2:
            return None
        found = self.new.occurrences(tokens)
        if len(found) != 1 or len(self.old.occurrences(tokens)) != 1:
            return None
        return self.to_statement_end(old, found[0])

    def to_statement_end(self, old: Span, new: Span) -> Span:
        """If the old span was whole statements, extend the new one to the end of its last statement."""
        if not self.old.is_run_of_statements(old.start, old.end):
            return new
        return new._replace(end=self.new.statement_end(new.start, new.end))

    def _is_landmark(self, old_line: int) -> bool:
        text = self._old_lines[old_line]
        return self._old_counts[text] == self._new_counts[text] == 1 and any(map(is_specific, text.split()))


class AlignedBlock(NamedTuple):
    """A block that is looked for in the successor of its own host."""

    span: Span
    pattern: Pattern
    alignment: Alignment

    def window_at(self, found: Span) -> Window:
        return self.alignment.new.window(self.pattern, found.start, found.end)

    def completed(self, found: Span) -> Span:
        """Extend what was found to the end of the statement, section or brackets that the block filled."""
        return extents.completed(self.span, self.alignment.to_statement_end(self.span, found))


def _renames(old: Unit, new: Unit) -> dict[str, str]:
    """The new name of a function, and of each name in it that was replaced consistently."""
    before, after = old.header + old.body, new.header + new.body
    if not old.is_function or len(before) > LONGEST_ORDERED:
        return {}
    edits = Levenshtein.editops(before, after)
    swaps = Counter((before[edit.src_pos], after[edit.dest_pos]) for edit in edits if edit.tag == "replace")
    renames = {old.name_token: new.name_token}
    for (was, now), uses in swaps.items():
        if was in new.bag or now in old.bag or not (was.isidentifier() and now.isidentifier()):
            continue
        if uses >= max(2, RENAMED_USES * old.bag[was]):
            renames[was] = now
    return renames


def _token_lines(layout: Layout) -> dict[int, str]:
    """The tokens of each line of code, as one string."""
    return {line: " ".join(layout.tokens(line, line)) for line, _ in layout.lines}


def _kept_lines(old: dict[int, str], new: dict[int, str]) -> dict[int, int]:
    """Today's number for each old line that a diff leaves alone."""
    if min(len(old), len(new)) > LONGEST_ORDERED:
        return {}
    old_numbers, new_numbers = list(old), list(new)
    runs = Indel.editops(list(old.values()), list(new.values())).as_matching_blocks()
    return {old_numbers[run.a + step]: new_numbers[run.b + step] for run in runs for step in range(run.size)}


def _beside(lines: dict[int, str], span: Span) -> tuple[int, int]:
    """The nearest line of code on each side, or 0 at the host's edge."""
    before = max((line for line in lines if line < span.start), default=0)
    after = min((line for line in lines if line > span.end), default=0)
    return before, after


def _head(span: Span) -> list[str]:
    found = _HEAD.match(span.document.code_of(span.start, span.start).strip())
    return re.findall(r"\w+", found[0]) if found else []
