"""Say which files an area covers. Nothing here reads a file."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache

ROOT = "./"
# Each pair of braces multiplies the alternatives, and a glob may come from a colleague's log.
MOST_ALTERNATIVES = 64


def covers(area: str, path: str) -> bool:
    """As in a shell, `*` stays within one folder. A glob that matches a folder covers all that is in it."""
    if area.endswith("/"):
        return area == ROOT or path.startswith(area)
    names = path.split("/")
    return any(_matches(parts, names) for parts in alternatives(area))


def is_glob(written: str) -> bool:
    return re.search(r"[*?]|\[.+\]|\{.*,.*\}", written) is not None


def fixed_start(area: str) -> str:
    """What every covered path starts with. A folder may be a submodule, which is listed without its slash."""
    return "" if area == ROOT else area[:-1] if area.endswith("/") else re.split(r"[*?\[{]", area, maxsplit=1)[0]


def rebased(area: str, folder: str, new_folder: str) -> str:
    """The area after its folder has moved. Here the root is an empty text."""
    return new_folder + ("" if area == ROOT else area.removeprefix(folder)) or ROOT


def new_folder(area: str, folder: str, moved: str) -> str:
    """The inverse of `rebased`."""
    return moved.removeprefix(ROOT).removesuffix(area.removeprefix(folder))


@lru_cache(maxsize=1_024)
def alternatives(glob: str) -> list[list[str]]:
    """The parts of each glob that its braces stand for. There is one too many if they had to be cut."""
    found = [""]
    for position, piece in enumerate(re.split(r"\{([^{},]*,[^{}]*)\}", glob)):
        choices = piece.split(",") if position % 2 else [piece]
        found = [start + choice for start in found for choice in choices][: MOST_ALTERNATIVES + 1]
    return [each.split("/") for each in found]


def _matches(parts: list[str], names: list[str]) -> bool:
    # How many of the names the parts so far may have taken.
    taken = {0}
    for part in parts:
        if part == "**":
            taken = set(range(min(taken), len(names) + 1))
        else:
            # Web frameworks have folders such as `[id]`, so a part also matches itself.
            taken = {at + 1 for at in taken if at < len(names) and (names[at] == part or fnmatchcase(names[at], part))}
        if not taken:
            return False
    return True
