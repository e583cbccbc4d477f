"""Tell quickly whether the changes since a page was checked could have outdated some of its lines."""

from __future__ import annotations

import re
from collections.abc import Collection

from myc.memory.docs.spelling import CHAIN, is_code_like, parts_of

# Past this many changed files, a new check costs little more than reading them.
MOST_CHANGED = 100
_LINE_LINK = r"\w(?::|#L|#lines-)\d"


def words_lost_since(root: str, commit: str) -> list[str] | None:
    """The words that the code and the paths have lost between the commit and the working tree. None if unknown."""
    from myc.workspace import git

    if git.missing_objects(root, [commit]):
        return None
    changed = [path for path in git.files_changed_since(root, commit) if not path.startswith(".myc/")]
    if len(changed) > MOST_CHANGED:
        return None
    if not changed:
        return []
    from myc.indexer import sources
    from myc.indexer.prose.paths import format_of
    from myc.memory.docs.lost_words import lost_words

    blobs = git.blobs_at(root, commit, changed)
    committed = git.blobs(root, list(blobs.values()))
    lost: set[str] = set()
    for path, blob in blobs.items():
        try:
            now = sources.read_bytes(root, path)
        except (FileNotFoundError, sources.Unreadable):
            now = b""
            lost.update(re.findall(r"\w+", path))
        if blob not in committed:
            return None
        if format_of(path) is None:
            lost |= lost_words(committed[blob], now)
    return sorted(lost)


def may_be_outdated(text: str, lost: Collection[str]) -> bool:
    """Any edit can shift the lines that a link points at."""
    return bool(re.search(_LINE_LINK, text)) or not _code_words(text).isdisjoint(lost)


def _code_words(text: str) -> set[str]:
    """Those of code spans, examples, paths, calls and flags, and those that no sentence would have."""
    written = re.findall(
        r"(?s:```.*?(?:```|\Z))|``.+?``|`[^`]+`|(?m:^(?:\s|\.\. |:::).*)|\S*(?:/|\w[.(]\w|\(\)|--\w)\S*", text
    )
    names = (part for chain in CHAIN.findall(text) for part in parts_of(chain))
    return {*re.findall(r"\w+", " ".join(written)), *filter(is_code_like, names)}
