"""Turn a path or a link, as a page writes it, into the paths in the repository that it may mean, and back."""

from __future__ import annotations

import posixpath
import re
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from myc.memory.docs.records import Mention
from myc.memory.docs.today import Today, upwards
from myc.workspace import git

_USUAL_BRANCHES = ("main", "master", "HEAD", "trunk", "develop")
_MANIFESTS = (
    "package.json",
    "Cargo.toml",
    "pyproject.toml",
    "setup.py",
    "setup.cfg",
    "go.mod",
    "composer.json",
    "pom.xml",
)


class Address(NamedTuple):
    # From the root, with no slash at the end.
    path: str
    # The folder that the page counts from.
    base: str


class Addresses:
    def __init__(self, root: str, today: Today) -> None:
        self._root = root
        self._today = today

    def of(self, page: str, mention: Mention) -> list[Address]:
        """The likeliest comes first. Empty for a link to another repository, or to one commit or release."""
        written, folder = mention.parts[0], posixpath.dirname(page)
        if mention.source:
            if _home(mention.source) not in self._homes:
                return []
            branch = next((each for each in self._branches if written.startswith(f"{each}/")), None)
            return [Address(written.removeprefix(f"{branch}/").rstrip("/"), "")] if branch else []
        if written.startswith("/") and mention.form != "marked":
            return []
        # A site counts from its own root, which is some folder above the page.
        bases = list(upwards(folder))
        if written.startswith("/") or (mention.form != "marked" and not written.startswith("..")):
            bases.reverse()
        found = (Address(posixpath.normpath(posixpath.join(base, written.lstrip("/"))), base) for base in bases)
        return [address for address in found if address.path != "." and not address.path.startswith("../")]

    @cached_property
    def _homes(self) -> set[str]:
        """The project's addresses on forges, by its remotes, or else by what its manifests say."""
        remotes = git.run(self._root, "config", "--get-regexp", r"^remote\..*\.url$", may_fail=True).decode(
            errors="replace"
        )
        found = {_home(line.partition(" ")[2]) for line in remotes.splitlines()}
        for text in map(self._today.text, filter(self._today.listed.__contains__, _MANIFESTS)):
            keys = r"^module |repository\W+(?:type\W+git\W+)?(?:url\W+)?|(?:source(?: code)?|homepage|\burl|github)\W+"
            urls = re.findall(
                rf"(?im)(?:{keys})(?:git\+)?(?:\w+://)?((?:github|gitlab|codeberg|bitbucket)\.\w+/[\w.-]+/[\w.-]+)",
                text,
            )
            found.update(map(_home, urls[:1]))
        return found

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


def _home(url: str) -> str:
    """The same for every way to write a repository's address."""
    return re.sub(r"^(?:[\w+]+://)?(?:[^@/]*@)?(?:www\.)?|(?:\.git)?/*$", "", url.lower()).replace(":", "/")
