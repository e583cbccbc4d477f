"""Work out which names an edit replaced, from how the code that uses them changed."""

from __future__ import annotations

from collections import Counter

from rapidfuzz.distance import Levenshtein

from myc.anchors.core.document import Unit
from myc.anchors.core.similarity import LONGEST_ORDERED

# A name counts as renamed if this share of its uses, and at least two, became one new name.
RENAMED_USES = 0.6


def swaps(old: Unit, new: Unit) -> Counter[tuple[str, str]]:
    """How often each name that has vanished from a definition gave way to each that is new in it."""
    before, after = old.header + old.body, new.header + new.body
    if len(before) > LONGEST_ORDERED or before == after:
        return Counter()
    edits = Levenshtein.editops(before, after)
    pairs = ((before[edit.src_pos], after[edit.dest_pos]) for edit in edits if edit.tag == "replace")
    return Counter(
        (was, now)
        for was, now in pairs
        if was not in new.bag and now not in old.bag and was.isidentifier() and now.isidentifier()
    )


def within(old: Unit, new: Unit) -> dict[str, str]:
    """The new name of each name in a function that was replaced consistently."""
    if not old.is_function:
        return {}
    return {was: now for (was, now), uses in swaps(old, new).items() if uses >= max(2, RENAMED_USES * old.bag[was])}
