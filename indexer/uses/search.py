"""The uses that are not the call graph's, found by reading the files that hold a name."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from myc.grammars.expressions import bare_name
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import File
from myc.indexer.resolution.reasons import ONE_OF_SEVERAL
from myc.indexer.uses.fields import Fields
from myc.indexer.uses.meanings import Meanings
from myc.indexer.uses.namesakes import Namesakes
from myc.indexer.uses.parses import Parses
from myc.indexer.uses.records import Declaration, Found, Meaning, Occurrence
from myc.indexer.uses.spellings import Spellings
from myc.indexer.uses.texts import Texts, positions_of, word_of


class Search:
    def __init__(self, evaluator: Evaluator, texts: Texts, parses: Parses) -> None:
        self._project = evaluator.project
        self._texts = texts
        self._parses = parses
        self.fields = Fields(self._project, texts, parses)
        self.meanings = Meanings(evaluator, self.fields.declares)
        self.namesakes = Namesakes(evaluator)
        self._spellings = Spellings(self._project, texts, self.meanings)
        # By the identity of each occurrence, which `parses` keeps alive.
        self._meanings: dict[int, Meaning] = {}

    def uses_of(self, targets: Collection[Declaration]) -> Iterator[Found]:
        """Each file is read once for all the targets."""
        sought = {
            file: {word: named for word, named in by_word.items() if not self._is_only_called(file, word, named)}
            for file, by_word in self._spellings.by_file(targets).items()
        }
        self._parses.prepare(sought)
        for file, by_word in sought.items():
            # This list grows while it is being walked, as imports give new names.
            words = list(by_word.items())
            for word, named in words:
                for found in self._spelled(file, word, named):
                    yield found
                    alias = word_of(found.occurrence.alias)
                    if alias and not any(alias == other and found.used in each for other, each in words):
                        words.append((alias, [found.used]))

    def uses_in(self, file: File, lines: range, words: Iterable[str]) -> Iterator[Found]:
        """The uses of some words on some lines, as far as their declarations are known."""
        span = self._texts.span(file.path, lines[0], lines[-1])
        for word in words:
            parsed = self._parses.parsed(file)
            for occurrence in parsed.occurrences(word, *span) if parsed else ():
                for used, doubt in self.meanings.at(file, occurrence).declarations.items():
                    if (used.sort == "field" or not occurrence.call) and not used.file.is_outline:
                        yield Found(file, occurrence, used, doubt)

    def _spelled(self, file: File, word: str, targets: list[Declaration]) -> Iterator[Found]:
        # The call graph knows nothing of fields, so their calls are found here.
        fields = [target for target in targets if target.sort == "field"]
        for occurrence in self._parses.occurrences(file, word):
            for target in fields if occurrence.call else targets:
                meaning = self._meaning(file, occurrence)
                if target in meaning.declarations:
                    yield Found(file, occurrence, target, meaning.declarations[target])
                elif meaning.is_unbound and self.namesakes.may_be_named_alone(target):
                    if bare_name(occurrence.expression) == target.name:
                        yield Found(file, occurrence, target, self._doubt_of_bare_member(file, target))
                elif doubt := self.namesakes.reason(occurrence, meaning, target):
                    yield Found(file, occurrence, target, doubt)

    def _meaning(self, file: File, occurrence: Occurrence) -> Meaning:
        key = id(occurrence)
        if key not in self._meanings:
            self._meanings[key] = self.meanings.at(file, occurrence)
        return self._meanings[key]

    def _is_only_called(self, file: File, word: str, targets: list[Declaration]) -> bool:
        """Whether the call graph accounts for the word wherever it stands, which spares parsing the file."""
        calls = sum(reference.kind == "call" for reference in file.summary.references.get(word, ()))
        if not calls or any(target.sort == "field" for target in targets):
            return False
        source = self._texts.source(file.path)
        ends = [position + len(word.encode()) for position in positions_of(word, source)]
        return len(ends) == calls and all(source[end : end + 1] == b"(" for end in ends)

    def _doubt_of_bare_member(self, file: File, target: Declaration) -> str | None:
        namesakes = [each for each in self.fields.named(target.name) if self._project.file_of(file.family, each.path)]
        is_own = [each.path for each in namesakes if each.path == file.path] == [target.file.path]
        return None if len(namesakes) == 1 or is_own else ONE_OF_SEVERAL
