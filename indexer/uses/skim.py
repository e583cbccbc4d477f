"""Estimate who uses what, other than by calls, from the text and the summaries alone.

Ranking needs the uses of many names at once, and parsing their files would cost as much as indexing them again. So a
skim steps over comments and strings, and looks up each dotted name in the definition that holds its line. It misses a
member of anything but a name, and may take a label for the variable of that name. No list of places rests on it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from itertools import groupby

from myc.grammars.rules import dotted
from myc.grammars.uses import use_rules_of
from myc.indexer.file_summary import FILE_END, MODULE
from myc.indexer.records import Symbol
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import Entity, File
from myc.indexer.uses.meanings import Meanings
from myc.indexer.uses.records import Declaration
from myc.indexer.uses.texts import Sources, Texts

_NAME = rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*+"
# A dotted name, with the bracket that makes it a call. The other branch is a member of something else.
_CHAIN = rb"(%b(?:(?:[?!]?\.|::|->)%b)*+\(?)|[.\d]\w++" % (_NAME, _NAME)
_PART = re.compile(r"[\w$]+")
_FIRST_PART = re.compile(_NAME + b"|")

# The number of the definition that makes a use, or -1, and what it uses.
Link = tuple[int, Symbol]


class Skim:
    def __init__(self, index: Sources, evaluator: Evaluator) -> None:
        self._project = evaluator.project
        self.texts = Texts(index)
        self._meanings = Meanings(evaluator, declares=lambda owner, name: False)

    def on_lines(self, path: str, first: int, last: int) -> set[Link]:
        return self._links(path, lambda chain: True, None, range(first, last + 1))

    def of_name(self, path: str, name: str) -> set[Link]:
        word = name.encode(errors="replace")
        return self._links(path, lambda chain: word in chain, {name})

    def declarations_on(
        self, path: str, first: int, last: int, names: Container[str]
    ) -> Iterator[tuple[Declaration, list[str]]]:
        """What these names surely mean on some lines, fields included. Each comes with the rest of its dotted name."""
        file, code = self._project.file(path), self.texts.code(path)
        if file is None or code is None:
            return
        for holder, start, end in _stretches(file, code.line_starts, range(first, last + 1)):
            chains = map(_parts, sorted(set(_tokens(file.family).findall(code.source, start, end))))
            wanted = [parts for parts in chains if any(part in names for part in parts)]
            scopes = _scopes_seen(file, holder) if wanted else []
            for parts in wanted:
                scope = _binding_scope(file, scopes, parts[0], start)
                for length, part in enumerate(parts, 1):
                    if part in names:
                        meaning = self._meanings.of(file, scope, FILE_END, dotted(".".join(parts[:length])))
                        sure = (each for each, doubt in meaning.declarations.items() if not doubt)
                        yield from ((each, parts[length:]) for each in sure if not each.file.is_outline)

    def of_shared_names(self, path: str, defined: Container[str]) -> set[Link]:
        """Leaves out the members of local variables, which are most of the work. Their types are used elsewhere."""
        file = self._project.file(path)
        if file is None:
            return set()
        bound = set(file.summary.scopes[MODULE].names)
        sees_others = file.summary.star_imports or file.rules.one_namespace or file.rules.implicit_self

        def is_wanted(chain: bytes) -> bool:
            first = _FIRST_PART.findall(chain)[0].decode(errors="replace")
            return first in bound or bool(sees_others and first in defined)

        return self._links(path, is_wanted, None)

    def _links(
        self, path: str, is_wanted: Callable[[bytes], bool], names: Container[str] | None, lines: range | None = None
    ) -> set[Link]:
        file, code = self._project.file(path), self.texts.code(path)
        if file is None or code is None or not code.language.has_uses:
            return set()
        stretches = [
            (holder, start, set(_tokens(file.family).findall(code.source, start, end)))
            for holder, start, end in _stretches(file, code.line_starts, lines)
        ]
        chains = set(filter(is_wanted, set().union(*(found for _, _, found in stretches))))
        used: dict[tuple[int, bytes], list[Entity]] = {}
        links: set[tuple[int, Entity]] = set()
        for holder, start, found in stretches:
            found &= chains
            scopes = _scopes_seen(file, holder) if found else []
            for chain in found:
                parts = _parts(chain)
                scope = _binding_scope(file, scopes, parts[0], start) if parts else MODULE
                if (scope, chain) not in used:
                    used[scope, chain] = list(self._named(file, scope, parts, names))
                links.update((holder, entity) for entity in used[scope, chain])
        return {
            (holder, entity.symbol())
            for holder, entity in links
            if not _is_part_of(file, holder, entity) and not _decorates(file, holder, entity)
        }

    def _named(self, file: File, scope: int, parts: list[str], names: Container[str] | None) -> Iterator[Entity]:
        """`a.b.c` uses `a`, `a.b` and `a.b.c`."""
        for length, part in enumerate(parts, 1):
            if names is None or part in names:
                meaning = self._meanings.of(file, scope, FILE_END, dotted(".".join(parts[:length])))
                for declaration, doubt in meaning.declarations.items():
                    if not doubt and not declaration.file.is_outline:
                        yield from (each for each in declaration.entities()[-1:] if each.kind != "namespace")


@cache
def _tokens(family: str) -> re.Pattern[bytes]:
    return re.compile(rb"[\s,()=]*+(?:%b|%b|[\s\S]|\Z)" % (use_rules_of(family).not_code, _CHAIN))


def _parts(chain: bytes) -> list[str]:
    """A name that is called is left to the call graph."""
    parts = _PART.findall(chain.decode(errors="replace"))
    return parts[:-1] if chain.endswith(b"(") else parts


def _stretches(file: File, line_starts: list[int], lines: range | None) -> Iterator[tuple[int, int, int]]:
    """Each run of lines that one definition holds: its number or -1, and the first and last byte."""
    holders = [-1] * len(line_starts)
    # An inner definition follows the one that holds it, and so takes its lines over.
    for number, definition in enumerate(file.summary.definitions):
        holders[definition.start : definition.end + 1] = [number] * (definition.end + 1 - definition.start)
    first, stop = (lines.start, min(lines.stop, len(line_starts))) if lines else (1, len(line_starts))
    for holder, run in groupby(holders[first:stop]):
        following = first + len(list(run))
        yield holder, line_starts[first - 1], line_starts[following - 1]
        first = following


def _scopes_seen(file: File, holder: int) -> list[int]:
    """A definition's blocks and closures, then its own scope, and then those around it."""
    summary, scopes = file.summary, file.summary.scopes
    while holder >= 0 and holder not in summary.scope_of:
        holder = summary.definitions[holder].parent
    own = summary.scope_of.get(holder, MODULE)
    inside = [own]
    for number in range(own + 1, len(scopes)) if scopes[own].kind not in ("module", "class") else ():
        if scopes[number].parent < own:
            break
        if scopes[number].definition < 0 and scopes[number].parent in inside:
            inside.append(number)
    seen = inside[::-1]
    while seen[-1] != MODULE:
        seen.append(scopes[seen[-1]].parent)
    return seen


def _binding_scope(file: File, scopes: list[int], name: str, position: int) -> int:
    """A summary does not say where a block starts, so one that binds the name and has not ended is taken."""
    for number in scopes:
        _, kind, _, end, names = file.summary.scopes[number]
        if kind == "class" and not (file.rules.implicit_self or number == scopes[0]):
            continue
        if (name in names and end > position) or (kind == "class" and file.rules.implicit_self):
            return number
    return MODULE


def _is_part_of(file: File, holder: int, entity: Entity) -> bool:
    """A definition's heading names it, and so may its own code, but neither is a use by other code."""
    if holder < 0 or entity.file is not file:
        return False
    return f"{file.summary.definitions[holder].qualified_name}.".startswith(f"{entity.definition.qualified_name}.")


def _decorates(file: File, holder: int, entity: Entity) -> bool:
    """A decorator stands on a definition's lines, but the call graph has it as a call by the code around that."""
    if holder < 0 or entity.kind == "variable":
        return False
    definition, own = file.summary.definitions[holder], file.summary.scope_of.get(holder, MODULE)
    references = file.summary.references.get(entity.name, ())
    return any(
        each.kind == "call" and each.scope < own and definition.start <= each.line <= definition.end
        for each in references
    )
