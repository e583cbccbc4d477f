"""Choose the pages that one change may have outdated by their words alone, so that the others need not be parsed."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING

from myc.memory.docs.declarations import declared_in
from myc.memory.docs.history import History
from myc.memory.docs.spelling import is_code_like
from myc.memory.docs.today import Today, upwards
from myc.memory.docs.words import has_word, words_in

if TYPE_CHECKING:
    from myc.anchors.symbol_diff import Revision


def touched_pages(today: Today, history: History, files: Mapping[str, Revision], pages: Iterable[str]) -> list[str]:
    """`files` has both versions of each file that the uncommitted step of the history changes."""
    changed = [posixpath.basename(path) for path, (old, _) in history.changes(history.last_step).items() if old]
    if not changed:
        return []
    line_link = re.compile(rb"(?::|#L|#lines-)\d")
    names = [os.fsencode(name) for name in changed]
    gone = {each for path in history.deletions for each in upwards(path) if each and each not in today.paths}
    file_words = set(map(_longest_word, gone))
    lost = {word.encode(): word for word in history.pending_losses}

    @cache
    def was_declared(word: str) -> bool:
        for revision in (files[edit.path] for edit in history.pending_losses[word] if edit.path in files):
            old, new = ({each.names for each in declared_in(side, word)} for side in (revision.old, revision.new))
            if old - new or _is_a_literal(word, revision.old.text):
                return True
        return False

    def is_touched(data: bytes) -> bool:
        words = words_in(data) if lost or file_words else set()
        if not file_words.isdisjoint(words) or any(was_declared(lost[word]) for word in words.intersection(lost)):
            return True
        return any(name in data for name in names) and line_link.search(data) is not None

    def as_utf8(page: str) -> bytes:
        data = today.data(page)
        return today.text(page).encode() if data.startswith((b"\xff\xfe", b"\xfe\xff")) else data

    return sorted(page for page in pages if is_touched(as_utf8(page)))


def _is_a_literal(word: str, code: str) -> bool:
    """Whether a string has it as part of a flag's name, or is just this name."""
    if is_code_like(word) and has_word(code, word, before="[\"']", after="[\"']"):
        return True
    # Many libraries add the dashes themselves.
    flag = r"""["'](?:-\w,? )?--[\w-]*|(?i:option|flags?|long)\b.*["'][\w-]*"""
    return has_word(code, word, before=flag)


def _longest_word(path: str) -> bytes:
    """Of its name without the extension, which a module's name has too."""
    name = posixpath.basename(path)
    return max(sorted(words_in(os.fsencode(name.partition(".")[0] or name))), key=len, default=b"")
