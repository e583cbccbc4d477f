"""Tell quickly whether the changes since a page was checked could have outdated some of its lines."""

from __future__ import annotations

import os
import re
from collections.abc import Collection

from myc.memory.docs.spelling import CHAIN, is_code_like, parts_of

# Past this many changed files, a new check costs little more than reading them.
MOST_CHANGED = 100
_LINE_LINK = r"\w(?::|#L|#lines-)\d"


def words_lost_since(root: str, commit: str) -> list[str] | None:
    """The words of the lines and the paths that the commit has, and the working tree lacks. None if unknown."""
    from myc.indexer import sources
    from myc.indexer.prose.paths import format_of
    from myc.memory.docs.words import words_in
    from myc.workspace import git

    if git.missing_objects(root, [commit]):
        return None
    changed = [path for path in git.files_changed_since(root, commit) if not path.startswith(".myc/")]
    if len(changed) > MOST_CHANGED:
        return None
    blobs = git.blobs_at(root, commit, changed) if changed else {}
    committed = git.blobs(root, list(blobs.values())) if blobs else {}
    lost: set[bytes] = set()
    for path, blob in blobs.items():
        try:
            now = sources.read_bytes(root, path)
        except (FileNotFoundError, sources.Unreadable):
            now = b""
            lost |= words_in(os.fsencode(path))
        if blob not in committed:
            return None
        if format_of(path) is None:
            lost |= words_in(b" ".join(set(committed[blob].splitlines()).difference(now.splitlines())))
    return sorted(word.decode(errors="replace") for word in lost)


def may_be_outdated(text: str, lost: Collection[str]) -> bool:
    """Any edit can shift the lines that a link points at."""
    return bool(re.search(_LINE_LINK, text)) or not _code_words(text).isdisjoint(lost)


def _code_words(text: str) -> set[str]:
    """Those of code spans, examples, paths and calls, and those that no sentence would have."""
    written = re.findall(
        r"(?s:```.*?(?:```|\Z))|``.+?``|`[^`]+`|(?m:^(?:\s|\.\. |:::).*)|\S*(?:/|\w[.(]\w|\(\))\S*", text
    )
    names = (part for chain in CHAIN.findall(text) for part in parts_of(chain))
    return {*re.findall(r"\w+", " ".join(written)), *filter(is_code_like, names)}
