"""The uses that are not the call graph's, found by reading the files that hold a name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from myc.grammars.expressions import WHOLE_EXPORT, referenced_name
from myc.grammars.uses import use_rules_of
from myc.indexer.file_summary import FILE_END, MODULE
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.namesakes import ONLY_THE_NAME
from myc.indexer.resolution.project import Entity, File
from myc.indexer.uses.fields import Fields
from myc.indexer.uses.meanings import SEVERAL, Meanings
from myc.indexer.uses.records import Declaration, Meaning, Occurrence, field_name
from myc.indexer.uses.texts import Texts, positions_of, word_of, words_in


class Found(NamedTuple):
    file: File
    occurrence: Occurrence
    used: Declaration
    doubt: str | None


class Search:
    def __init__(self, evaluator: Evaluator, texts: Texts) -> None:
        self._evaluator = evaluator
        self._project = evaluator.project
        self._texts = texts
        self.fields = Fields(self._project, texts)
        self.meanings = Meanings(evaluator, self.fields.declares)
        self._occurrences: dict[tuple[File, str], list[Occurrence]] = {}
        self._meanings: dict[int, Meaning] = {}

    def uses_of(self, targets: Collection[Declaration]) -> Iterator[Found]:
        """Each file is read once for all the targets."""
        for file, by_word in self._places(targets).items():
            # This list grows while it is being walked, as imports give new names.
            words = list(by_word.items())
            for word, sought in words:
                for found in self._spelled(file, word, sought):
                    yield found
                    alias = word_of(found.occurrence.alias)
                    if alias and not any(alias == other and found.used in named for other, named in words):
                        words.append((alias, [found.used]))

    def uses_in(self, file: File, lines: range, words: Collection[str] | None = None) -> Iterator[Found]:
        """The uses on some lines whose declarations are known. With `words`, only those so spelled."""
        for word in self.words_on(file, lines) if words is None else words:
            for occurrence in self.occurrences(file, word):
                if occurrence.line in lines:
                    for used, doubt in self._meaning(file, occurrence).declarations.items():
                        if used.sort == "field" or not occurrence.call:
                            yield Found(file, occurrence, used, doubt)

    def words_on(self, file: File, lines: range) -> list[str]:
        text = b"\n".join(self._texts.source(file.path).split(b"\n")[lines.start - 1 : lines.stop - 1])
        return sorted(word.decode() for word in words_in(text) if not word[:1].isdigit())

    def occurrences(self, file: File, word: str) -> list[Occurrence]:
        if (file, word) not in self._occurrences:
            parsed = self._texts.parsed(file.path)
            self._occurrences[file, word] = parsed.occurrences(word) if parsed else []
        return self._occurrences[file, word]

    def owner_of(self, member: Declaration) -> Entity | None:
        """The type or object that has this member. None for anything else."""
        classes = self._evaluator.classes
        entities = member.entities()
        if entities and entities[-1].definition.owner:
            return self._evaluator.memo.ask(lambda: classes.class_of(entities[-1]), None)
        owner = member.owner()
        is_member = owner and (owner.kind == "variable" or owner.number in owner.file.summary.members)
        return classes.whole(owner) if owner and is_member else None

    def _spelled(self, file: File, word: str, targets: list[Declaration]) -> Iterator[Found]:
        fields = [target for target in targets if target.sort == "field"]
        if not fields and self._is_only_called(file, word):
            return
        for occurrence in self.occurrences(file, word):
            name = field_name(referenced_name(occurrence.expression) or "")
            for target in fields if occurrence.call else targets:
                meaning = self._meaning(file, occurrence)
                if target in meaning.declarations:
                    yield Found(file, occurrence, target, meaning.declarations[target])
                elif name == target.name and occurrence.action != "given":
                    yield from self._by_name(file, occurrence, meaning, target)

    def _meaning(self, file: File, occurrence: Occurrence) -> Meaning:
        # The occurrences are kept for as long as this is.
        key = id(occurrence)
        if key not in self._meanings:
            self._meanings[key] = self.meanings.at(file, occurrence)
        return self._meanings[key]

    def _is_only_called(self, file: File, word: str) -> bool:
        """Whether the summary's calls account for the word wherever it stands, which spares parsing the file."""
        calls = sum(reference.kind == "call" for reference in file.summary.references.get(word, ()))
        if not calls:
            return False
        source = self._texts.source(file.path)
        ends = [position + len(word.encode()) for position in positions_of(word, source)]
        return len(ends) == calls and all(source[end : end + 1] == b"(" for end in ends)

    def _by_name(self, file: File, occurrence: Occurrence, meaning: Meaning, target: Declaration) -> Iterator[Found]:
        """A use that the evidence does not lead to, but leaves open."""
        owner = self.owner_of(target)
        if target.sort != "field" and referenced_name(occurrence.expression) != target.name:
            return
        if meaning.is_unbound and target.sort == "field" and (owner is None or owner.kind == "enum"):
            if use_rules_of(file.family).bare_enum_members:
                yield Found(file, occurrence, target, self._doubt_of_bare_member(file, target))
                return
        if owner is None:
            if meaning.may_be_anything and "." not in target.qualified_name:
                yield Found(file, occurrence, target, ONLY_THE_NAME)
            return
        ancestors = self._evaluator.memo.ask(lambda: self._evaluator.hierarchy.lineage(owner).classes[1:], [])
        if any(receiver in ancestors for receiver in meaning.receivers) and self._may_override(target, meaning):
            yield Found(file, occurrence, target, "through a base class")
        elif meaning.may_be_any_member or (meaning.may_be_anything and occurrence.expression[0] == "member"):
            yield Found(file, occurrence, target, ONLY_THE_NAME)

    def _may_override(self, target: Declaration, meaning: Meaning) -> bool:
        """Where fields are declared with their types, a subclass's field only hides its base's."""
        is_data = target.sort != "definition" and any(each.sort != "definition" for each in meaning.declarations)
        return not (is_data and target.file.rules.shadowing)

    def _doubt_of_bare_member(self, file: File, target: Declaration) -> str | None:
        namesakes = [each for each in self.fields.named(target.name) if self._project.file_of(file.family, each.path)]
        is_own = [each.path for each in namesakes if each.path == file.path] == [target.file.path]
        return None if len(namesakes) == 1 or is_own else SEVERAL

    def _places(self, targets: Collection[Declaration]) -> dict[File, dict[str, list[Declaration]]]:
        """For each file that may use a target, the words by which it would."""
        spellings = [(target, *spelling) for target in targets for spelling in self._spellings(target)]
        for family in {target.file.family for target in targets}:
            words = {word for target, word, file in spellings if file is None and target.file.family == family}
            self._texts.search(family, words)
        found: dict[File, dict[str, list[Declaration]]] = defaultdict(lambda: defaultdict(list))
        for target, word, only_file in spellings:
            paths = [only_file.path] if only_file else self._texts.holding(target.file.family, word)
            for file in filter(None, map(self._project.file, paths)):
                if target not in found[file][word]:
                    found[file][word].append(target)
        return found

    def _spellings(self, target: Declaration) -> Iterator[tuple[str, File | None]]:
        """The words that may name a target, each with the one file in which it does, or None for any file."""
        entities = target.entities()
        if entities and entities[-1].kind != "method" and target.file.summary.is_local(entities[-1].number):
            yield word_of(target.name), target.file
            return
        # This list grows while it is being walked, as each name leads to its aliases.
        shared_names = [target.name]
        for name in shared_names:
            if name != WHOLE_EXPORT:
                yield word_of(name), None
            for path in sorted(self._project.index.paths_mentioning(name)):
                file = self._project.file_of(target.file.family, path)
                for alias, is_shared in file.summary.aliases.get(name, ()) if file else ():
                    assert file
                    if not is_shared:
                        yield word_of(alias), file
                        continue
                    if target in self.meanings.of(file, MODULE, FILE_END, ("name", alias)).declarations:
                        yield word_of(alias), file
                    if target in self.meanings.exported(file, alias).declarations:
                        yield word_of(name), file
                        if alias not in shared_names:
                            shared_names.append(alias)
