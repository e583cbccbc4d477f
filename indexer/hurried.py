"""Read targets for a write, which must not wait while another process indexes."""

from __future__ import annotations

import os
from collections.abc import Callable

from myc.grammars import language_of
from myc.indexer.index import Index
from myc.indexer.questions.skeleton import skeleton
from myc.indexer.records import Symbol
from myc.indexer.targets import Targets


class HurriedTargets(Targets):
    """It parses the files in question itself."""

    def __init__(self, cwd: str, busy: Index, index: Callable[[], Index], warn: Callable[[str], None]) -> None:
        super().__init__(busy.workspace, cwd, index)
        self._busy = busy
        self._warn = warn

    def _any_index(self) -> Index:
        return self._busy

    def _symbols(self, path: str | None, name: str) -> list[Symbol]:
        paths = [path] if path else sorted({symbol.path for symbol in self._busy.symbols_named(name)})
        present = (path for path in paths if language_of(path) and os.path.isfile(self._workspace.absolute(path)))
        symbols = (signature.symbol for path in present for signature in skeleton(self._busy, path))
        found = [symbol for symbol in symbols if symbol.answers_to(name)]
        if found and not path:
            self._warn(f"The index is being updated, so a definition of {name} that is new would not have been seen.")
        return found or super()._symbols(path, name)
