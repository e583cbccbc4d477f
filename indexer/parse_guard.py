"""Which versions of files may be parsed outside a worker, where a crash or a hang would take the command with it.

The index remembers how each version that it has met fared. Any other is first tried in a worker.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from myc.grammars import language_named, parsing
from myc.grammars.code import Code
from myc.indexer.workers import parse_seconds
from myc.workspace.processes import cpu_limit, forked_map

if TYPE_CHECKING:
    from myc.indexer.index import Index

# A path, and the id of its content.
Version = tuple[str, str]

_QUERIES = ("definitions", "shape")


class ParseGuard:
    def __init__(self, index: Index) -> None:
        self._database = index.database
        self._languages = index.languages()
        self._process = os.getpid()
        self._failed = set(self._database.rows("SELECT language, content FROM trials WHERE NOT passed"))

    def unparsable(self, texts: Mapping[Version, str]) -> set[Version]:
        """Those of the versions that crash or hang their parser."""
        # The index records a trial under the language and the content.
        keys: dict[Version, tuple[str, str]] = {}
        for (path, content), text in texts.items():
            if language := self._languages.language_of(path, text):
                keys[path, content] = (language.name, content)
        untried = [version for version, key in keys.items() if self._needs_trial(key)]
        # Grammars that are loaded here are ready in every worker, and afterwards for the caller.
        for name in {keys[version][0] for version in untried}:
            _parse(Code(language_named(name), ""))

        def try_out(version: Version) -> bool:
            with cpu_limit(parse_seconds(keys[version][0])):
                return _parse(self._languages.code(version[0], texts[version]))

        passes = forked_map(try_out, untried, lambda version: False)
        self._failed.update(keys[version] for version, passed in zip(untried, passes, strict=True) if not passed)
        return {version for version, key in keys.items() if key in self._failed}

    def _needs_trial(self, key: tuple[str, str]) -> bool:
        # A worker needs no trial, because its crash is already handled, and it must not use the database.
        if key in self._failed or os.getpid() != self._process:
            return False
        return not self._database.value("SELECT passed FROM trials WHERE language = ? AND content = ?", *key)


def _parse(code: Code | None) -> bool:
    assert code, "only source files are tried"
    parsing.matches(code.language, _QUERIES, code.root)
    return True
