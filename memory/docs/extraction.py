"""Tell a commit that handed code over to another library from one that dropped it.

The docs may well go on describing such code, and its names are then that library's.
"""

from __future__ import annotations

import re

from myc.memory.docs.history import History, Step
from myc.memory.docs.records import Cause
from myc.memory.docs.spelling import plain
from myc.memory.docs.today import Today

_SAYS_SO = re.compile(
    r"\b(?:separate|own|external|standalone|dedicated) (?:\w+ )?(?:repo\w*|projects?|gems?|librar\w+|plug-?ins?)\b"
    r"|\buse external\b|\b(?:at|to) https?://|\b(?:from|out of) (?:the )?core\W*$",
    re.IGNORECASE,
)
_MANIFEST = re.compile(
    r"(?:^|/)(?:setup\.(?:py|cfg)|pyproject\.toml|requirements\.txt|(?:package|composer)\.json|go\.mod|Cargo\.toml"
    r"|\w+\.gemspec)$"
)
_IMPORT = re.compile(r"""(?m)^\s*(?:(?:from|import|use|require)\b.*|.*\brequire\(.*|\}? *from ['"].*|"[\w./-]+")$""")
_WORD = re.compile(r"[a-z][a-z\d]{3,}")
_NAMES_A_PACKAGE = re.compile(r"(?i)\bprovided by\b|\bthird[- ]party\b|[`\])] (?:package|library|plug-?in|gem)\b")
_INSTALLS = re.compile(r"\b(?:(?:pip3?|npm|gem) install|composer require|yarn add) +(?:-\S+ +)*(@?\w[\w/-]*)")
_LINES_AFTER_INSTALLING = 50
# Of a larger commit, only so many files are read.
_MOST_FILES = 60


def was_handed_over(history: History, step: Step, cause: Cause | None, path: str) -> bool:
    """Whether the commit says so, or takes on a dependency and imports it near the file that lost the code."""
    if cause is None:
        return False
    if says_so(cause):
        return True
    return bool(history.memo.answer("handed over", (cause.id, path), lambda: _takes_on_a_library(history, step, path)))


def says_so(cause: Cause | None) -> bool:
    return cause is not None and _SAYS_SO.search(cause.subject) is not None


def is_said_to_be_anothers(today: Today, page: str, line: int) -> bool:
    """Whether the text around a line speaks of another package, or has just had the reader install one."""
    near = " ".join(today.line(page, number) for number in range(max(line - 1, 1), line + 2))
    above = "\n".join(today.line(page, number) for number in range(max(line - _LINES_AFTER_INSTALLING, 1), line))
    installed = {plain(name) for name in _INSTALLS.findall(above)}
    return bool(_NAMES_A_PACKAGE.search(near) or installed - today.project_names)


def _takes_on_a_library(history: History, step: Step, path: str) -> bool:
    changes = history.changes(step)

    def gained(paths: list[str], lines: re.Pattern[str]) -> set[str]:
        texts = history.texts([(each, blob) for each in paths for blob in changes[each] if blob])
        old, new = (
            " ".join(lines.findall("\n".join(texts.get(changes[each][side] or "", "") for each in paths)))
            for side in (0, 1)
        )
        return set(_WORD.findall(new.lower())) - set(_WORD.findall(old.lower()))

    manifests = [each for each, (old, _) in changes.items() if old and _MANIFEST.search(each)]
    libraries = gained(manifests, re.compile(".+")) if manifests else set()
    is_kept = changes.get(path, (None, None))[1] is not None
    near = [path] if is_kept else [each for each in changes if each.rpartition(".")[2] == path.rpartition(".")[2]]
    return bool(libraries and libraries & gained(near[:_MOST_FILES], _IMPORT))
