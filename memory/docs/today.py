"""The tree as it is now: its files, its definitions, and the words that its code still has."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from myc.indexer import sources
from myc.indexer.prose.paths import format_of
from myc.indexer.records import Symbol
from myc.memory.docs.pages import is_own_code
from myc.memory.docs.qualifiers import module_of
from myc.memory.docs.spelling import parts_of, plain
from myc.memory.docs.word_index import WordIndex
from myc.memory.docs.words import text_of, without_prose, words_in
from myc.workspace import git

if TYPE_CHECKING:
    from myc.indexer.index import Index
    from myc.indexer.resolution.project import Catalogue
    from myc.workspace.database import Database

# These repeat old names, or hold none.
_NO_EVIDENCE = (
    r"\.(?:po|pot|mo|lock|sum|snap|map|svg|png|jpe?g|gif|ico|pdf|zip|gz|jar|woff2?|ttf|patch|diff|\d)$|-lock\."
)
_NEWS = r"(?i)^(?:changes|changelog(?:\.d)?|news|\.changeset)/|/newsfragments/"
_MANIFESTS = ("package.json", "Cargo.toml", "go.mod", "pyproject.toml")
_TOP_PACKAGE = r"(?:src/|lib/)?(?!tests?/|docs?/|examples?/)\w+/__init__\.py"
# Past this many names, listing all that are defined is quicker than asking for each of their spellings.
_FEW_NAMES = 300


class Today:
    def __init__(self, index: Index, database: Database, texts: Mapping[str, str | None] | None = None) -> None:
        """`texts` stand in for files on disk, as what is staged does. None stands for no file."""
        self._index = index
        self._database = database
        self.root = index.workspace.root
        self._texts = texts or {}
        self._code: dict[str, str] = {}
        self._code_lines: dict[str, list[str]] = {}
        self._lines: dict[str, list[str]] = {}
        self._modules: dict[tuple[str, ...], list[str]] = {}
        self._holders: dict[str, list[str]] = {}
        self._symbols: dict[str, list[Symbol]] = {}
        # How many files outside a sparse checkout git could not supply.
        self.unseen = 0

    @cached_property
    def catalogue(self) -> Catalogue:
        if not self._texts:
            return self._index
        from myc.indexer.overlay import OverlayIndex

        return OverlayIndex(self._index, self._texts)

    @cached_property
    def listed(self) -> set[str]:
        given = {path for path, text in self._texts.items() if text is not None}
        return self._index.paths().difference(self._texts) | given

    @cached_property
    def unlisted(self) -> dict[str, str]:
        """With their blobs, the tracked files that are excluded from the index, or outside a sparse checkout."""
        sparse = self._index.sparse_files()
        if not (sparse or os.path.exists(f"{self.root}/.mycignore")):
            return {}
        tracked = git.tree(self.root, self._index.workspace.head()) or {}
        others = tracked.keys() - self.listed - self._texts.keys()
        return {path: tracked[path] for path in others if (sparse and sparse.blob(path)) or self._is_on_disk(path)}

    @cached_property
    def outside(self) -> dict[str, str]:
        return {path: blob for path, blob in self.unlisted.items() if not self._is_on_disk(path)}

    @cached_property
    def paths(self) -> set[str]:
        """Of files and folders, without a slash at the end."""
        found = {path.removesuffix("/") for path in (*self.listed, *self.unlisted)}
        return found | folders_of(found)

    def exists(self, path: str) -> bool:
        """What is ignored, or inside a submodule, exists too."""
        return path in self.paths or (not self._texts and self._is_on_disk(path))

    def ending_with(self, path: str) -> list[str]:
        return [each for each in self._by_name.get(path.rpartition("/")[2], ()) if f"/{each}".endswith(f"/{path}")]

    def has_template_of(self, name: str) -> bool:
        """Whether a file such as `config.py.in` or `settings.py-tpl` makes one of this name."""
        return f"\0{name}." in self._names or f"\0{name}-" in self._names

    def modules(self, parts: tuple[str, ...]) -> list[str]:
        """The source files that a dotted name may stand for."""
        if parts not in self._modules:
            named = self._by_module.get(parts[-1], ())
            self._modules[parts] = [path for path in named if module_of(path)[-len(parts) :] == parts]
        return self._modules[parts]

    def symbols(self, name: str) -> list[Symbol]:
        if name not in self._symbols:
            spellings = [name, f"${name}", f"{name}!", f"{name}?", f"{name}="]
            if len(self._symbols) > _FEW_NAMES and not self._texts and "." not in name:
                spellings = [each for each in spellings if each in self._defined]
            self._symbols[name] = [symbol for each in spellings for symbol in self.catalogue.symbols_named(each)]
        return self._symbols[name]

    def text(self, path: str) -> str:
        if path in self._texts:
            return self._texts[path] or ""
        return text_of(self.data(path)) or ""

    def data(self, path: str) -> bytes:
        if path in self._texts:
            return (self._texts[path] or "").encode(errors="replace")
        with suppress(FileNotFoundError, sources.Unreadable):
            return sources.read_bytes(self.root, path)
        return self._outside_data.get(path, b"")

    def code(self, path: str) -> str:
        if path not in self._code:
            self._code[path] = without_prose(path, self.text(path))
        return self._code[path]

    def line(self, page: str, number: int) -> str:
        if page not in self._lines:
            self._lines[page] = self.text(page).split("\n")
        return "".join(self._lines[page][number - 1 : number])

    def holders(self, word: str) -> list[str]:
        """The files, other than docs, that have the word anywhere."""
        if word not in self._holders:
            self._holders[word] = self._words.holders(word.encode())
        return self._holders[word]

    def likely_holders(self, word: str) -> Iterator[str]:
        """The same, in the order in which a use of the word is soonest found."""
        if "_words" in vars(self):
            yield from [path for path in self.holders(word) if path in self._code]
        yield from sorted(self.catalogue.paths_mentioning(word))
        yield from self.holders(word)

    @cached_property
    def project_names(self) -> set[str]:
        """What the project's packages are called, as `plain` writes them."""
        found = {
            path.split("/")[-2] for path in self._by_name.get("__init__.py", ()) if re.fullmatch(_TOP_PACKAGE, path)
        }
        for path in self._by_name.get("composer.json", ()):
            found.update(re.findall(r'"([A-Z]\w+)\\\\[\w\\]*"\s*:', self.text(path)))
        for path in (path for name in _MANIFESTS for path in self._by_name.get(name, ()) if is_own_code(path)):
            named = re.search(r'(?m)^[\s{]*(?:"name":\s*"|name\s*=\s*"|module )([^"\s]+)', self.text(path))
            if named and not re.search(r"(?:^|/)(?:examples?|tests?|playground|templates?)[/-]", path):
                found |= {named[1], re.sub(r"/v\d+$", "", named[1]).rpartition("/")[2]}
        return set(map(plain, found))

    def bases(self, symbol: Symbol) -> set[str]:
        """The last names of the types that a class takes members from."""
        from myc.grammars.expressions import last_names
        from myc.indexer.summary_storage import unpack

        packed = self.catalogue.packed_summary(symbol.path)
        if not packed:
            return set()
        summary = unpack(packed)
        numbers = summary.definitions_by_name.get(symbol.qualified_name, [])
        bases = [base for number in numbers for base in summary.bases.get(number, [])]
        return {name for base in bases for name in last_names(base.expression)}

    def source_of(self, symbol: Symbol) -> str:
        if symbol.path not in self._code_lines:
            self._code_lines[symbol.path] = self.code(symbol.path).split("\n")
        return "\n".join(self._code_lines[symbol.path][symbol.start - 1 : symbol.end])

    def find(self, path: str, names: tuple[str, ...]) -> Symbol | None:
        fitting = (each for each in self.symbols(names[-1]) if each.path == path)
        return next((each for each in fitting if parts_of(each.qualified_name) == names), None)

    def _is_on_disk(self, path: str) -> bool:
        """A folder that holds nothing but caches was left behind by git."""
        absolute = f"{self.root}/{path}"
        with suppress(OSError, ValueError):
            if path.rpartition("/")[2] not in os.listdir(os.path.dirname(absolute)):
                return False
            if os.path.islink(absolute) or not os.path.isdir(absolute):
                return True
            return any(not name.endswith(".pyc") for _, _, names in os.walk(absolute) for name in names)
        return False

    @cached_property
    def _outside_data(self) -> dict[str, bytes]:
        wanted = self.outside
        found = git.blobs(self.root, [blob for path, blob in wanted.items() if not re.search(_NO_EVIDENCE, path)])
        self.unseen = sum(blob not in found for path, blob in wanted.items() if not re.search(_NO_EVIDENCE, path))
        return {path: found.get(blob, b"") for path, blob in wanted.items()}

    @cached_property
    def _defined(self) -> set[str]:
        return set(self._index.names_starting("", -1))

    @cached_property
    def _words(self) -> WordIndex:
        return WordIndex(self._database, self._index, self._words_of, {*self._texts, *self.unlisted})

    def _words_of(self, path: str) -> set[bytes]:
        if not _is_evidence(path):
            return set()
        data = self.data(path)
        if data.startswith((b"\xff\xfe", b"\xfe\xff")):
            return words_in(self.text(path).encode(errors="replace"))
        return set() if b"\0" in data[:200] else words_in(data)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in sorted(self.paths):
            found[path.rpartition("/")[2]].append(path)
        return found

    @cached_property
    def _names(self) -> str:
        return "\0".join(["", *self._by_name])

    @cached_property
    def _by_module(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for path in sorted((*self.listed, *self.unlisted)):
            if module := module_of(path):
                found[module[-1]].append(path)
        return found


def _is_evidence(path: str) -> bool:
    is_page = format_of(path) and not path.endswith("CMakeLists.txt")
    return not (re.search(_NO_EVIDENCE, path) or is_page or re.search(_NEWS, path))


def folders_of(paths: Collection[str]) -> set[str]:
    return {folder for parent in {path.rpartition("/")[0] for path in paths} for folder in upwards(parent)} - {""}


def upwards(folder: str) -> Iterator[str]:
    """The folder, those above it, and last the root, which is empty."""
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]
    yield ""
