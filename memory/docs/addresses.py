"""Turn a path or a link, as a page writes it, into the paths in the repository that it may mean, and back."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from myc.memory.docs.homes import Homes, home_of
from myc.memory.docs.records import Mention
from myc.memory.docs.today import Today, upwards
from myc.workspace import git

_USUAL_BRANCHES = ("main", "master", "HEAD", "trunk", "develop")


class Address(NamedTuple):
    # From the root, with no slash at the end.
    path: str
    # The folder that the page counts from.
    base: str
    # Whether it is a link to an address that the project once had, and that may be a fork by now.
    is_former: bool = False


class Addresses:
    def __init__(self, root: str, today: Today) -> None:
        self._root = root
        self._homes = Homes(root, today)

    def of(self, page: str, mention: Mention, is_wanted: Callable[[str], object]) -> list[Address]:
        """The likeliest comes first. Empty for a link to another repository, or to one commit or release.

        It takes time to learn the project's former addresses, so that is done only for a path that `is_wanted`.
        """
        written, folder = mention.parts[0], posixpath.dirname(page)
        if mention.source:
            home, path = home_of(mention.source), self._on_a_branch(written)
            if path and home in self._homes.present:
                return [Address(path, "")]
            return (
                [Address(path, "", is_former=True)] if path and is_wanted(path) and home in self._homes.former else []
            )
        if written.startswith("/") and mention.form != "marked":
            return []
        # A site counts from its own root, which is some folder above the page.
        bases = list(upwards(folder))
        if written.startswith("/") or (mention.form != "marked" and not written.startswith("..")):
            bases.reverse()
        found = (Address(posixpath.normpath(posixpath.join(base, written.lstrip("/"))), base) for base in bases)
        return [address for address in found if address.path != "." and not address.path.startswith("../")]

    def is_about_another(self, mention: Mention) -> bool:
        """Whether it is among the words of a link to another repository, or to one commit or release."""
        home, _, path = mention.link.partition(" ")
        return bool(home) and not (home_of(home) in self._homes.present and self._on_a_branch(path))

    def _on_a_branch(self, written: str) -> str | None:
        branch = next((each for each in self._branches if written.startswith(f"{each}/")), None)
        return branch and written.removeprefix(f"{branch}/").rstrip("/")

    @cached_property
    def _branches(self) -> list[str]:
        """A link to any other branch is about that branch's code."""
        refs = ("HEAD", "refs/remotes/origin/HEAD")
        named = (
            git.run(self._root, "symbolic-ref", "-q", "--short", ref, may_fail=True).decode(errors="replace").strip()
            for ref in refs
        )
        return [*_USUAL_BRANCHES, *(name.removeprefix("origin/") for name in named if name)]


def rewritten(mention: Mention, address: Address, path: str, lines: tuple[int, int] | None = None) -> str | None:
    """The mention's text for another path, and other lines. None if the page's way of writing cannot reach it."""
    written, text = mention.parts[0], mention.text
    if address.is_former:
        return None
    if mention.source:
        old, new = address.path, path.rstrip("/")
    else:
        old, new = written.rstrip("/"), posixpath.relpath(f"/{path}", f"/{address.base}")
        if new.startswith("../") and (
            written.startswith("/") or not (mention.form == "marked" or written.startswith(".."))
        ):
            return None
        start = re.match(r"\./|/|", written)
        new = f"{start[0]}{new}" if start and not new.startswith("../") else new
    if old not in text:
        old, new = quote(old), quote(new)
    elif re.search(r"[^\w./@+-]", new) and new != old:
        # A space is written in one way in a link, and in another in an include.
        return None
    before, found, after = text.rpartition(old)
    if lines:
        numbers = [str(lines[0]), str(lines[1])]
        # Columns would be stale too.
        if re.search(r"\dC\d", after) or (lines[0] != lines[1] and mention.start == mention.end):
            return None
        query, mark, after = after.rpartition("#")
        after = query + mark + re.sub(r"\d+", lambda _: numbers.pop(0), after, count=2)
    return f"{before}{new}{after}" if found else None
