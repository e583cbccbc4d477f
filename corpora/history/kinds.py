"""Name what happened to a span that survived, from its two ends."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence

from myc.anchors.records import Place
from myc.corpora.cases import Case
from myc.corpora.reading import File, likeness, token_pairs

# The tag of a span that was edited as well as relocated. Its kind names only the relocation.
ALSO_EDITED = "edited"


class Survivors:
    def __init__(
        self, pair: str, moves: Sequence[tuple[str, str]], first_paths: Collection[str], last_paths: Collection[str]
    ) -> None:
        """`moves` has the first and the last path of everything that was followed to the end."""
        self.pair = pair
        sizes = Counter(old for old, _ in moves)
        # A file that is gone was renamed if most of what it held went to one new file.
        self._renames = {
            (old, new)
            for (old, new), count in Counter(moves).items()
            if old not in last_paths and new not in first_paths and count > sizes[old] / 2
        }

    def case(self, unit: str, old: tuple[File, Place], new: tuple[File, Place], evidence: Sequence[str]) -> Case:
        (old_file, before), (new_file, after) = old, new
        old_tokens, new_tokens = old_file.tokens_of(before), new_file.tokens_of(after)
        is_edited = old_tokens != new_tokens
        similarity = round(likeness(token_pairs(old_tokens), token_pairs(new_tokens)), 3)
        kind = self._relocation(before, after)
        tags = (ALSO_EDITED,) if kind and is_edited else ()
        if kind is None:
            is_same = old_file.text_of(before) == new_file.text_of(after)
            kind = "unchanged" if is_same else "edited" if is_edited else "reformatted"
        return Case(self.pair, kind, unit, before, after, similarity, tags, tuple(evidence))

    def _relocation(self, old: Place, new: Place) -> str | None:
        is_same_file = old.path == new.path or (old.path, new.path) in self._renames
        if old.symbol != new.symbol:
            return "renamed" if is_same_file else "moved_renamed"
        if old.path != new.path:
            return "file_renamed" if is_same_file else "moved"
        return None
