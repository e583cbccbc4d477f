"""The files that may use a declaration, and the words by which they would."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator

from myc.grammars.expressions import WHOLE_EXPORT
from myc.indexer.file_summary import FILE_END, MODULE
from myc.indexer.resolution.constructors import is_constructor
from myc.indexer.resolution.project import File, Project
from myc.indexer.uses.meanings import Meanings
from myc.indexer.uses.records import Declaration
from myc.indexer.uses.texts import Texts, word_of

# For each word, the declarations that it may name.
Sought = dict[str, list[Declaration]]


class Spellings:
    def __init__(self, project: Project, texts: Texts, meanings: Meanings) -> None:
        self._project = project
        self._texts = texts
        self._meanings = meanings

    def by_file(self, targets: Collection[Declaration]) -> dict[File, Sought]:
        spellings = [(target, *spelling) for target in targets for spelling in self.of(target)]
        words: dict[str, set[str]] = defaultdict(set)
        for target, word, only_file in spellings:
            for family in _families(target) if only_file is None else ():
                words[family].add(word)
        for family in words:
            self._texts.search(family, words[family])
        found: dict[File, Sought] = defaultdict(lambda: defaultdict(list))
        for target, word, only_file in spellings:
            paths = (path for family in _families(target) for path in self._texts.holding(family, word))
            for file in [only_file] if only_file else filter(None, map(self._project.file, paths)):
                if target not in found[file][word]:
                    found[file][word].append(target)
        return found

    def of(self, target: Declaration) -> Iterator[tuple[str, File | None]]:
        """The words that may name a target, each with the one file in which it does, or None for any file."""
        entity = next(reversed(target.entities()), None)
        if entity and is_constructor(entity) and entity.file.rules.implicit_self:
            return  # It can only be called.
        if entity and entity.kind != "method" and target.file.summary.is_local(entity.number):
            yield word_of(target.name), target.file
            return
        # This list grows while it is being walked, as each name leads to its aliases.
        shared_names = [target.name]
        for name in shared_names:
            if name != WHOLE_EXPORT:
                yield word_of(name), None
            for file, alias, is_shared in self._aliases(name, target.file.family):
                if not is_shared or target in self._meanings.of(file, MODULE, FILE_END, ("name", alias)).declarations:
                    yield word_of(alias), file
                if is_shared and target in self._meanings.exported(file, alias).declarations:
                    yield word_of(name), file
                    if alias not in shared_names:
                        shared_names.append(alias)

    def _aliases(self, name: str, family: str) -> Iterator[tuple[File, str, bool]]:
        for path in sorted(self._project.index.paths_mentioning(name)):
            if file := self._project.file_of(family, path):
                yield from ((file, *alias) for alias in file.summary.aliases.get(name, ()))


def _families(target: Declaration) -> tuple[str, ...]:
    return (target.file.family, *target.file.rules.kin)
