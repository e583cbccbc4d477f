"""Which files are read together with a file."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import basename

from myc.indexer.file_summary import include_mention
from myc.indexer.resolution.linked.predicates import unit_of
from myc.indexer.resolution.project import File, Project

# A header that leans on those which include it is included by few. One that more files include stands by itself.
MOST_INCLUDERS = 24

# Used as a set that keeps its order.
Files = dict[File, None]


class Includes:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._direct: dict[File, list[File]] = {}
        self._taken_in: dict[File, Files] = {}
        self._surrounding: dict[File, Files] = {}

    def taken_in(self, file: File) -> Files:
        """The file, and all that it includes to any depth, the nearest first."""
        if file not in self._taken_in:
            found, pending = {file: None}, [file]
            for each in pending:
                for included in self._included_by(each):
                    if included not in found:
                        found[included] = None
                        pending.append(included)
            self._taken_in[file] = found
        return self._taken_in[file]

    def surrounding(self, file: File) -> Files:
        """All that is taken in by the nearest of the files that include this one."""
        if file not in self._surrounding:
            includers = [file]
            for each in includers:
                for includer in self._including(each):
                    if len(includers) > MOST_INCLUDERS:
                        break
                    if includer not in includers:
                        includers.append(includer)
            self._surrounding[file] = {seen: None for each in includers[1:] for seen in self.taken_in(each)}
        return self._surrounding[file]

    def is_included(self, file: File) -> bool:
        return any(self._including(file))

    def are_incomplete(self, file: File) -> bool:
        """Whether a macro names some file that this one takes in."""
        return any(specifier.isidentifier() for each in self.taken_in(file) for _, specifier in unit_of(each).includes)

    def places(self, includer: File, file: File) -> list[int]:
        """The positions at which one file includes another directly."""
        name = basename(file.path)
        alike = ((at, specifier) for at, specifier in unit_of(includer).includes if specifier.endswith(name))
        return [at for at, specifier in alike if file.path in (self._project.locate(specifier, includer) or ())]

    def _included_by(self, file: File) -> list[File]:
        if file not in self._direct:
            project = self._project
            specifiers = (star[1] for star in file.summary.star_imports if star[0] == "module")
            paths = (path for specifier in specifiers for path in project.locate(specifier, file) or ())
            self._direct[file] = [found for path in paths if (found := project.file_of(file.family, path))]
        return self._direct[file]

    def _including(self, file: File) -> Iterator[File]:
        for path in sorted(self._project.index.paths_mentioning(include_mention(file.path))):
            other = self._project.file_of(file.family, path)
            if other and file in self._included_by(other):
                yield other
