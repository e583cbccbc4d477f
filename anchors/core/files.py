"""Pair each old file with the file that it became."""

from __future__ import annotations

from posixpath import basename, splitext

from myc.anchors.core.document import Document
from myc.anchors.core.similarity import overlap

# The share of words that a file must keep to count as renamed. The same stem lowers that, and again in the same folder.
RENAMED = 0.6
SAME_STEM_BONUS = 0.25
# Two new files closer than this are rival copies, and neither is the successor.
RENAME_MARGIN = 0.02


def pair_files(
    old: list[Document], new: list[Document]
) -> tuple[dict[Document, Document], dict[Document, list[Document]]]:
    """Return the successors, and for files that have none, the copies that tie."""
    new_by_path = {document.path: document for document in new}
    successors = {document: new_by_path[document.path] for document in old if document.path in new_by_path}
    vanished = [document for document in old if document not in successors]
    old_paths = {document.path for document in old}
    added = [document for document in new if document.path not in old_paths]
    scored = []
    for before in vanished:
        for after in added:
            score = _resemblance(before, after)
            if score >= RENAMED:
                scored.append((score, before, after))
    scored.sort(key=lambda pair: -pair[0])
    ties: dict[Document, list[Document]] = {}
    taken: set[Document] = set()
    for score, before, after in scored:
        if before in successors or before in ties or after in taken:
            continue
        free = [
            (rival_score, rival) for rival_score, source, rival in scored if source is before and rival not in taken
        ]
        close = [rival for rival_score, rival in free if score - rival_score < RENAME_MARGIN]
        if len(close) > 1:
            ties[before] = close
        else:
            successors[before] = after
            taken.add(after)
    return successors, ties


def _resemblance(old: Document, new: Document) -> float:
    if not 0.2 * len(old.text) <= len(new.text) <= 5 * len(old.text):
        return 0.0
    same_stem = splitext(basename(old.path))[0].lstrip("_") == splitext(basename(new.path))[0].lstrip("_")
    same_place = splitext(old.path)[0] == splitext(new.path)[0]
    shared = 1.0 if old.text == new.text else overlap(old.words, new.words)
    return shared + SAME_STEM_BONUS * (same_stem + same_place)
