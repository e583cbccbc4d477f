"""Recognise a note that is stored already: the same words, anchors, reach and privacy."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import Any
from zlib import crc32

from myc.memory.records import DEFAULT_PRIORITY, Note

_FINAL_PUNCTUATION = ".!?,;:…\u3002\uff01\uff1f\u0964\u061f"
# Besides letters, marks and digits, a word may end with one of these.
_WORD_ENDS = "_)]}`'\"\u2019”»\u300d\uff09%+#"
# Spaces around other signs can matter, as in `rm -r /tmp` and `rm -r / tmp`.
_SPACED_SIGN = re.compile(r" ?([,;:=()]) ?")


def plain(text: str) -> str:
    """Equal for texts that differ only in case, spacing or final punctuation."""
    spaced = " ".join(unicodedata.normalize("NFC", text).casefold().split())
    return _SPACED_SIGN.sub(r"\1", _without_final_punctuation(spaced))


def _without_final_punctuation(text: str) -> str:
    """Only where it ends a word. In "the separator is ;" and "run it from ../.." it is what the note says."""
    rest = text.rstrip(_FINAL_PUNCTUATION)
    return rest if rest and (rest[-1] in _WORD_ENDS or unicodedata.category(rest[-1])[0] in "LMN") else text


def fingerprint(text: str) -> int:
    """For looking up repeats. Two texts may share one by chance, so compare their `plain` forms too."""
    return crc32(plain(text).encode(errors="replace"))


def joined_labels(known: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """The labels that a repeat changes. It adds tags, and a default never undoes what someone chose."""
    joined = {
        "kind": given.get("kind", known.get("kind")),
        "priority": given.get("priority", known.get("priority", DEFAULT_PRIORITY)),
        "tags": sorted({*known.get("tags", ()), *given.get("tags", ())}),
    }
    return {name: value for name, value in joined.items() if name in given and value != known.get(name)}


def without_repeats(notes: Iterable[Note], seen: set[object]) -> list[Note]:
    """Leave out the notes that repeat an earlier one, as when two clones each stored it. They come with their anchors.

    `seen` is filled in, so that a long list can be passed in parts.
    """
    kept = []
    for note in notes:
        if (identity := identity_of(note)) not in seen:
            seen.add(identity)
            kept.append(note)
    return kept


def identity_of(note: Note) -> tuple[object, ...]:
    """Equal for notes that repeat each other. The note comes with its anchors."""
    return plain(note.text), frozenset(each.place or each.origin for each in note.anchors), note.session, note.private
