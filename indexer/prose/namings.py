"""Find the sections that name a definition or a file, and could mean no other."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from myc.indexer import layouts
from myc.indexer.index import Index
from myc.indexer.prose.code_like import is_code_like
from myc.indexer.prose.index import Entry, PassageIndex
from myc.indexer.records import Symbol
from myc.workspace.search.terms import name_phrase

# Of the sections that hold a name's words, so many are read to see how they use it.
MOST_READ = 300
# Every library has these, so one that stands alone is as likely to be another's.
_COMMON_NAMES = frozenset(
    "add all append apply args build call check clean clear close config connect context copy count create data debug "  # noqa: SIM905
    "decode default delete dict done encode end error exec execute exists file filter find first flush format get "
    "handle has headers id index info init insert install items join json key keys last len length list load log main "
    "map match merge message name new next object open options parse patch path pop post print process push put read "
    "remove render replace request reset resolve response result run save send set setup size sort split start status "
    "stop str string test text tostring type update url use validate value values version wait write".split()
)
# Docs also use these for the files of their reader's own project.
_COMMON_FILES = ("__init__", "app", "config", "index", "main", "models", "settings", "setup", "test", "utils", "views")
_SEPARATOR = r"(?:\.|::|#|->|\\)"

# How plainly a section is about the code, from least to most.
OF_ITS_FILE, IN_AN_EXAMPLE, IN_A_SENTENCE, IN_THE_TITLE = range(1, 5)


class Naming(NamedTuple):
    entry: Entry
    strength: int
    times: int


def sections_with(passages: PassageIndex, name: Name | FileName) -> list[Naming]:
    candidates = passages.sections_matching(name.expression, MOST_READ) if name.expression else []
    return list(filter(None, map(name.naming_in, candidates)))


class FileName:
    """A file is named by its path, or by any end of its path that no other file has."""

    def __init__(self, paths: Collection[str], path: str) -> None:
        self._path = path
        self._name = name = path.rpartition("/")[2]
        self._namesakes = [f"/{other}" for other in paths if other != path and f"/{other}".endswith(f"/{name}")]
        self._pattern = re.compile(rf"(?<![\w./-])(?:[\w.@:-]*/)*{re.escape(name)}(?![\w/-]|\.\w)")
        # For FTS5. It matches every section that may name the file.
        self.expression = name_phrase(name.encode(errors="replace").decode())

    def naming_in(self, entry: Entry) -> Naming | None:
        times = sum(self._is_meant(found[0], entry.path) for found in self._pattern.finditer(entry.text))
        return Naming(entry, OF_ITS_FILE, times) if times and entry.path != self._path else None

    def _is_meant(self, written: str, page: str) -> bool:
        if self._path in (written, os.path.normpath(os.path.join(os.path.dirname(page), written))):
            # A word such as `Makefile` or `build` is a name only where it is written as a path.
            return "." in written or "/" in written
        if "://" in written:
            return bool(re.search(rf"/(?:blob|tree|src)/[^/]+/{re.escape(self._path)}$", written))
        end = "/" + re.sub(r"^(?:\.{0,2}/)+", "", written)
        if "." not in self._name or (end == f"/{self._name}" and self._name.partition(".")[0] in _COMMON_FILES):
            return False
        return f"/{self._path}".endswith(end) and not any(other.endswith(end) for other in self._namesakes)


class Name:
    """The ways in which one definition can be named without doubt."""

    def __init__(self, index: Index, symbol: Symbol) -> None:
        self._symbol = symbol
        self._name = name = symbol.name
        is_test = layouts.has_shared_layout(symbol.path)
        rivals = [other for other in index.symbols_named(name) if not _is_same(other, symbol)]
        # Docs speak of the product, so a namesake in a test is no rival, while a test has to be named in full.
        self._rivals = [other for other in rivals if is_test or not layouts.has_shared_layout(other.path)]
        is_common = name.lower() in _COMMON_NAMES or len(name) < 3 or name.startswith("__")
        self._is_distinctive = not is_common and is_code_like(name)
        self._stands_alone = not (self._rivals or is_common or (is_test and not self._is_distinctive))
        self._owner = symbol.qualified_name.removesuffix(name).rstrip(".").rpartition(".")[2]
        self._pattern = re.compile(rf"(?<![\w$])((?:[\w$]+(?:\(\))?{_SEPARATOR})*){re.escape(name)}(?![\w$]|-\w)")
        # A page that names it has each of these.
        self.needles = [name, self._owner] if self._owner and not self._stands_alone else [name]
        phrase = name_phrase(name)
        qualifiers = " OR ".join(map(name_phrase, [self._owner] if self._owner else _modules(symbol)))
        self.expression = "" if phrase == '""' else phrase if self._stands_alone else f"{phrase} AND ({qualifiers})"

    def naming_in(self, entry: Entry) -> Naming | None:
        places = list(self._places_in(entry.text, entry.trail))
        title = "".join(entry.headings[-1:])
        if entry.is_opening and any(self._places_in(title if " " in title else f"`{title}`", entry.trail)):
            return Naming(entry, IN_THE_TITLE, len(places))
        is_in_sentence = any(not _is_in_example(entry.text, place) for place in places)
        return Naming(entry, IN_A_SENTENCE if is_in_sentence else IN_AN_EXAMPLE, len(places)) if places else None

    def _places_in(self, text: str, trail: str) -> Iterator[int]:
        for found in self._pattern.finditer(text):
            qualifiers = re.findall(r"[\w$]+", found[1])
            is_code = text.startswith("(", found.end()) or _is_marked_as_code(text, found.start())
            if re.match(r"\.[a-z]{1,4}\b(?!\()", text[found.end() :]) and not self._is_distinctive:
                continue
            if self._is_qualified(qualifiers) if qualifiers else self._is_meant_alone(text, trail, is_code):
                yield found.end()

    def _is_qualified(self, qualifiers: list[str]) -> bool:
        best = _fit(self._symbol, qualifiers)
        if best:
            return all(_fit(rival, qualifiers) < best for rival in self._rivals)
        # What precedes a method may be any variable.
        return bool(self._owner) and self._stands_alone and self._is_distinctive and not qualifiers[-1][0].isupper()

    def _is_meant_alone(self, text: str, trail: str, is_code: bool) -> bool:
        if self._stands_alone and (self._is_distinctive or (is_code and not self._owner)):
            return True
        if not self._owner or not (is_code or self._is_distinctive):
            return False
        if self._stands_alone and re.search(rf"\b{re.escape(self._name)}\(", text):
            return True
        # The qualifier may stand in a heading, or as code elsewhere in the section.
        if not self._is_distinctive and not re.search(rf"\b{re.escape(self._name)}\(", text):
            return False
        words = set(re.findall(r"[\w$]+", " ".join([trail, *re.findall(r"`[^`\n]+`|\b\w+[a-z][A-Z]\w*", text)])))
        rival_owners = {owner for rival in self._rivals for owner in rival.qualified_name.split(".")[-2:-1]}
        return self._owner in words and not words & rival_owners


def _is_same(one: Symbol, other: Symbol) -> bool:
    """Overloads are one to a reader, and so are a class and its constructors, or a header and its source."""
    names = {one.qualified_name, f"{one.qualified_name}.{one.name}"} & {
        other.qualified_name,
        f"{other.qualified_name}.{other.name}",
    }
    return bool(names) and _stem(one.path) == _stem(other.path)


def _stem(path: str) -> str:
    stem, extension = os.path.splitext(path)
    return os.path.basename(stem) if extension in (".h", ".hpp", ".c", ".cc", ".cpp") else stem


def _modules(symbol: Symbol) -> list[str]:
    return os.path.splitext(symbol.path)[0].split("/")


def _fit(symbol: Symbol, qualifiers: list[str]) -> int:
    """How many of the written qualifiers, from the last, are the definition's. A package may skip its modules."""
    owners = symbol.qualified_name.split(".")[:-1]
    if owners and qualifiers[-1].lower() != owners[-1].replace("_", "").lower() and qualifiers[-1] != owners[-1]:
        return 0
    remaining: Iterable[str] = (part.lower().lstrip("_") for part in reversed([*_modules(symbol), *owners]))
    return sum(qualifier.lower().lstrip("_") in remaining for qualifier in reversed(qualifiers))


def _is_marked_as_code(text: str, position: int) -> bool:
    before = text[max(position - 8, 0) : position]
    return bool(re.search(r"(?:`[~.@!#]?|<code>|:: )$", before))


def _is_in_example(text: str, position: int) -> bool:
    """Between fences, or on an indented line with no mark of inline code."""
    line = text[text.rfind("\n", 0, position) + 1 : position]
    fences = re.findall(r"(?m)^\s*(?:```|~~~|----$)", text[:position])
    return len(fences) % 2 == 1 or (line.startswith(("    ", "\t")) and "`" not in line)
