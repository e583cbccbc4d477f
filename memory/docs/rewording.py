"""Write a name as it is now, in the way that the page wrote it."""

import re

from myc.memory.docs.declarations import Declared
from myc.memory.docs.qualifiers import module_of
from myc.memory.docs.records import Mention
from myc.memory.docs.spelling import IDENTIFIER, SEPARATOR, parts_of


def renamed(parts: tuple[str, ...], old: Declared, new: Declared) -> tuple[str, ...] | None:
    """What stands for `new` as `parts` stood for `old`. None if that cannot be told."""
    if len(old.names) != len(new.names):
        # A method that became a function is called in another way.
        return None
    before, after = (*module_of(old.path), *old.names), (*module_of(new.path), *new.names)
    if len(parts) <= len(old.names) and old.names[-len(parts) :] == parts:
        return new.names[-len(parts) :]
    if before[-len(parts) :] == parts:
        # A crate's name is in its manifest, and not in its path.
        is_in_crate = not old.path.endswith(".rs") or old.path.partition("src/")[0] == new.path.partition("src/")[0]
        return from_the_same_start(parts, before, after) if is_in_crate else None
    folders = [each.path.rpartition("/")[0] for each in (old, new)]
    is_in_place = old.path == new.path or (folders[0] == folders[1] and not module_of(old.path))
    return (*parts[:-1], new.names[-1]) if is_in_place and old.names[:-1] == new.names[:-1] else None


def from_the_same_start(
    parts: tuple[str, ...], before: tuple[str, ...], after: tuple[str, ...]
) -> tuple[str, ...] | None:
    """The end of `after`, as `parts` is the end of `before`. Folders such as `src` are no part of a name."""
    if parts[0] in after[:-1]:
        return after[after.index(parts[0]) :]
    left_out = before[: -len(parts)]
    rest = after[len(left_out) :]
    return rest if after[: len(left_out)] == left_out and rest and rest[0] not in ("src", "lib") else None


def respelled(mention: Mention, parts: tuple[str, ...]) -> str | None:
    """None if they differ in a part that the page only implies."""
    shown = parts_of(mention.text)
    implied = mention.parts[: len(mention.parts) - len(shown)]
    # The first word may be a variable or an alias, which stands for the parts up to it.
    is_alias = shown[0] != mention.parts[len(implied)]
    kept = len(implied) + is_alias
    if parts[:kept] != mention.parts[:kept] or parts == mention.parts:
        return None
    words = [*shown[:is_alias], *parts[kept:]]
    if len(words) == len(shown):
        return re.sub(IDENTIFIER, lambda _: words.pop(0), mention.text)
    separators = set(re.findall(SEPARATOR, mention.text)) or {"."}
    return separators.pop().join(words) if len(separators) == 1 and words else None
