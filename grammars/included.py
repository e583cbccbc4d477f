"""Find a file that another takes in by its path, as `#include` and `source` do."""

from __future__ import annotations

import re
from collections import defaultdict
from posixpath import basename, commonprefix, dirname, join, normpath

from myc.grammars.rules import Files, Located


class IncludedFiles:
    """The search path is a matter of the build, so any folder is taken to be on it."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in files.paths:
            self._by_name[basename(path)].append(path)

    def locate(self, specifier: str, importer: str) -> Located:
        namesakes = self._by_name.get(basename(specifier), [])
        if (beside := normpath(join(dirname(importer), specifier))) in namesakes:
            return (beside,)
        ending = "/" + re.sub(r"^(\.\.?/)+", "", normpath(specifier))
        folders = importer.split("/")
        nearness = {
            path: len(commonprefix([path.split("/"), folders])) for path in namesakes if f"/{path}".endswith(ending)
        }
        nearest = tuple(path for path in nearness if nearness[path] == max(nearness.values()))
        return nearest if len(nearest) <= 1 else None

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return ()
