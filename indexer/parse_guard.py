"""Which versions of files may be parsed outside a worker, where a crash or a hang would take the command with it.

The index remembers how each version that it has met fared. Any other is first tried in a worker.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from myc.grammars import language_of, parsing
from myc.indexer.workers import MAX_PARSE_SECONDS
from myc.workspace.processes import cpu_limit, forked_map

if TYPE_CHECKING:
    from myc.indexer.index import Index

# A path, and the id of its content.
Version = tuple[str, str]

_QUERIES = ("definitions", "shape")


class ParseGuard:
    def __init__(self, index: Index) -> None:
        self._database = index.database
        self._process = os.getpid()
        self._failed = set(self._database.rows("SELECT language, content FROM trials WHERE NOT passed"))

    def unparsable(self, texts: Mapping[Version, str]) -> set[Version]:
        """Those of the versions that crash or hang their parser."""
        # The index records a trial under the language and the content.
        keys: dict[Version, tuple[str, str]] = {}
        for path, content in texts:
            if language := language_of(path):
                keys[path, content] = (language.name, content)
        untried = [version for version, key in keys.items() if self._needs_trial(key)]
        # Grammars that are loaded here are ready in every worker, and afterwards for the caller.
        one_path_per_language = {language_of(path): path for path, _ in untried}
        for path in one_path_per_language.values():
            _parse(path, "")
        passes = forked_map(lambda version: _parse(version[0], texts[version]), untried, lambda version: False)
        self._failed.update(keys[version] for version, passed in zip(untried, passes, strict=True) if not passed)
        return {version for version, key in keys.items() if key in self._failed}

    def _needs_trial(self, key: tuple[str, str]) -> bool:
        # A worker needs no trial, because its crash is already handled, and it must not use the database.
        if key in self._failed or os.getpid() != self._process:
            return False
        return not self._database.value("SELECT passed FROM trials WHERE language = ? AND content = ?", *key)


def _parse(path: str, text: str) -> bool:
    language = language_of(path)
    assert language, "only source files are tried"
    with cpu_limit(MAX_PARSE_SECONDS):
        parsing.matches(language, _QUERIES, parsing.parse(language, text.encode(errors="replace")).root_node)
    return True
