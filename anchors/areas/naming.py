"""Find where some prose names a folder that has moved."""

import re
from collections.abc import Callable, Iterator

from myc.anchors.records import Renaming

_PATH = re.compile(r"[^\s`'\"()<>;:!]+")


def old_paths_in(text: str, old: str, new: str, exists: Callable[[str], bool]) -> Iterator[Renaming]:
    """`old` and `new` are folders. A path may name the folder, its end, something in it, or a parent that moved."""
    before, after = old.split("/")[:-1], new.split("/")[:-1]
    for found in _PATH.finditer(text) if before else ():
        written = found[0].rstrip(".,?")
        is_quoted = text[found.start() - 1 : found.start()] == "`" == text[found.end() : found.end() + 1]
        # A plain word is too likely to be English.
        if "/" not in written and not (is_quoted or (written.isidentifier() and "_" in written)):
            continue
        path = written.removeprefix("./").strip("/")
        parts = _rewritten(path.split("/"), before, after, exists, is_a_path="/" in written)
        if parts and "/".join(parts) != path:
            start = written.index(path)
            yield Renaming(written, written[:start] + "/".join(parts) + written[start + len(path) :])


def _rewritten(
    parts: list[str], before: list[str], after: list[str], exists: Callable[[str], bool], *, is_a_path: bool
) -> list[str] | None:
    if parts[: len(after)] == after and len(after) > len(before):
        return None
    if is_a_path and parts[: len(before)] == before:
        return after + parts[len(before) :]
    shared = next(at for at in range(len(before), -1, -1) if before[:at] == after[:at])
    for start in range(len(before)):
        end = before[start:]
        if parts[: len(end)] == end:
            # An end that is also the new folder's still holds, and one that is a path of its own means that.
            if after[-len(end) :] == end or (start and exists("/".join(end) + "/")):
                return None
            return (after[start:] if start <= shared else after[-len(end) :]) + parts[len(end) :]
    below = before[len(parts) :]
    if before[: len(parts)] == parts and after[-len(below) :] == below and not exists("/".join(parts) + "/"):
        return after[: -len(below)]
    return None
