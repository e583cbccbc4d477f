"""What is declared, but is no symbol of the index: fields, enums' members, and variables that are bound in passing."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator

from myc.grammars import languages
from myc.grammars.expressions import is_import
from myc.grammars.uses import use_rules_of
from myc.indexer.file_summary import MODULE, Binding
from myc.indexer.records import Symbol
from myc.indexer.resolution.project import Entity, File, Project
from myc.indexer.uses.parses import Parses
from myc.indexer.uses.records import FIELD, field_name
from myc.indexer.uses.texts import WORD, Texts, positions_of, word_of

_NOT_FIELDS = ("definition", "variable", "generic", "scope")


class Fields:
    def __init__(self, project: Project, texts: Texts, parses: Parses) -> None:
        self._project = project
        self._texts = texts
        self._parses = parses
        self._unlisted: dict[tuple[File, str], list[tuple[int, str, int]]] = {}

    def named(self, name: str, path: str | None = None) -> list[Symbol]:
        """`name` may be the end of a qualified name, and may lack a mark such as the `@` of `@total`."""
        owner, _, last = name.rpartition(".")
        word = word_of(last)
        if path is not None:
            paths = [path]
        elif owner:
            paths = sorted({symbol.path for symbol in self._project.index.symbols_named(owner)})
        else:
            families = sorted({language.family for language in languages().values()})
            paths = [path for family in families for path in self._texts.holding(family, word)]
        found = (field for file in filter(None, map(self._project.file, paths)) for field in self._in_file(file, word))
        owned = [field for field in found if field.answers_to(f"{owner}.{field.name}" if owner else field.name)]
        return [field for field in owned if field.name == last] or owned

    def on_line(self, path: str, line: int) -> list[Symbol]:
        """The fields that a line declares, or assigns for the first time."""
        file = self._project.file(path)
        text = self._texts.source(path)[slice(*self._texts.span(path, line, line))]
        words = dict.fromkeys(word.decode() for word in WORD.findall(text))
        return [field for word in words if file for field in self._in_file(file, word) if field.start == line]

    def declares(self, owner: Entity, name: str) -> bool:
        """Whether a type has a member that its file's summary lacks."""
        return any(member[:2] == (owner.number, name) for member in self._unlisted_in(owner.file, word_of(name)))

    def _in_file(self, file: File, word: str) -> Iterator[Symbol]:
        summary = file.summary
        lines: dict[tuple[int, str], int] = {}
        for number, names in ((-1, summary.scopes[MODULE].names), *summary.members.items()):
            for name in names:
                if word in name and word_of(name) == word and all(map(_is_a_field, names[name])):
                    is_defined = _qualified(file, number, name) in summary.definitions_by_name
                    if not is_defined and not (number >= 0 and file.rules.is_universal_member(name)):
                        lines[number, field_name(name)] = self._line(file, word, names[name][0])
        for number, name, line in self._unlisted_in(file, word):
            if _qualified(file, number, name) not in summary.definitions_by_name:
                lines.setdefault((number, name), line)
        for (number, name), line in sorted(lines.items(), key=lambda item: item[1]):
            yield Symbol(name, _qualified(file, number, name), FIELD, file.path, line, line)

    def _line(self, file: File, word: str, binding: Binding) -> int:
        """A binding holds from the end of its statement, or from the start of its list of parameters."""
        code = self._texts.code(file.path)
        source = code.source if code else b""
        positions = list(positions_of(word, source)) or [0]
        earlier = [position for position in positions if position < binding.holds_from]
        is_parameter = source[binding.holds_from : binding.holds_from + 1] == b"("
        position = earlier[-1] if earlier and not is_parameter else positions[min(len(earlier), len(positions) - 1)]
        return bisect_right(code.line_starts, position) if code else 1

    def _unlisted_in(self, file: File, word: str) -> list[tuple[int, str, int]]:
        if (file, word) not in self._unlisted:
            may_have = (
                use_rules_of(file.family).members
                and not file.is_outline
                and self._texts.holds(file.path, file.family, word)
            )
            parsed = self._parses.parsed(file) if may_have else None
            self._unlisted[file, word] = list(parsed.declared_members(word)) if parsed else []
        return self._unlisted[file, word]


def _is_a_field(binding: Binding) -> bool:
    return binding.value[0] not in _NOT_FIELDS and not is_import(binding.value)


def _qualified(file: File, owner: int, name: str) -> str:
    return f"{file.summary.definitions[owner].qualified_name}.{name}" if owner >= 0 else name
