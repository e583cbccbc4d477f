"""The project's addresses on forges: those that it has, and those that it once had."""

from __future__ import annotations

import re
from functools import cached_property

from myc.memory.docs.today import Today
from myc.workspace import git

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
_HOME = r"(?:github|gitlab|codeberg|bitbucket)\.\w+[/:][\w.-]+/[\w.-]+"
_DECLARED = re.compile(
    r"(?im)(?:^[-+]?module |repository\W+(?:type\W+git\W+)?(?:url\W+)?|(?:source(?: code)?|homepage|\burl|github)\W+)"
    rf"(?:git\+)?(?:\w+://)?({_HOME})"
)
_BADGE = re.compile(r"github\.com/([\w.-]+/[\w.-]+)/(?:actions/)?workflows/|travis-ci\.\w+/([\w.-]+/[\w-]+)")


class Homes:
    def __init__(self, root: str, today: Today) -> None:
        self._root = root
        self._today = today

    @cached_property
    def present(self) -> set[str]:
        """By its remotes, its manifests, and the first badge of its README."""
        remotes = self._git("config", "--get-regexp", r"^remote\..*\.url$")
        found = [line.partition(" ")[2] for line in remotes.splitlines()]
        for text in map(self._today.text, filter(self._today.listed.__contains__, _MANIFESTS)):
            found += _DECLARED.findall(text)[:1]
        for path in self._today.listed:
            if re.fullmatch(r"(?i)readme(?:\.\w+)?", path) and (badge := _BADGE.search(self._today.text(path))):
                found.append(f"github.com/{badge[1] or badge[2]}")
        return set(map(home_of, found))

    @cached_property
    def former(self) -> set[str]:
        """By what its manifests once said, and by where its merges came from. Forks are among them."""
        log = ("log", *git.PLAIN_LOG)
        merges = self._git(*log, "--merges", "--format=%s", "HEAD", "--")
        patches = ("-p", "-U0", "--no-renames", "--format=")
        manifests = self._git(*log, *patches, "HEAD", "--", *_MANIFESTS)
        named = re.findall(rf"(?m)^Merge .* of \S*?({_HOME})", merges) + _DECLARED.findall(manifests)
        found = self.present | set(map(home_of, named))
        # A project may change its owner and its name at different times.
        owners = {home.rpartition("/")[0] for home in found}
        owners.update(f"github.com/{owner}" for owner in re.findall(r"request #\d+ from ([\w.-]+)/", merges.lower()))
        names = {home.rpartition("/")[2] for home in found}
        return {f"{owner}/{name}" for owner in owners for name in names}

    def _git(self, *arguments: str) -> str:
        return git.run(self._root, *arguments, may_fail=True).decode(errors="replace")


def home_of(url: str) -> str:
    """The same for every way to write a repository's address."""
    return re.sub(r"^(?:[\w+]+://)?(?:[^@/]*@)?(?:www\.)?|(?:\.git)?/*$", "", url.lower()).replace(":", "/")
