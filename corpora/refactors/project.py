"""The code to be refactored: which functions can be worked on, and where new code can go."""

from __future__ import annotations

import os
import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from myc.corpora.cases import Tree
from myc.corpora.reading import Definition, SourceFile, source_files
from myc.corpora.refactors.changes import Piece
from myc.corpora.refactors.dialects import DIALECTS, dialect_of
from myc.grammars import language_of
from myc.indexer.listing import list_files
from myc.indexer.sources import Unreadable, read_bytes
from myc.workspace import git
from myc.workspace.errors import InputError
from myc.workspace.root import Workspace

# Below this a function is a getter or a stub, and after an edit nobody could say that it is the same one.
FEWEST_TOKENS = 30
_VERBS = ("gather", "settle", "derive", "prepare", "arrange", "convey", "refine", "measure", "compose", "inspect")
_NOUNS = ("ledger", "parcel", "window", "batch", "cursor", "bundle", "roster", "digest", "margin", "ticket", "quota")


def read_folder(folder: str) -> Tree:
    """The source files that git, or else the folder's ignore files, would list. Nothing is written."""
    if not os.path.isdir(folder):
        raise InputError("no_such_folder", f"{folder} is not a folder. Check the path.")
    in_git = git.run(folder, "rev-parse", "--is-inside-work-tree", may_fail=True).strip() == b"true"
    tree = {}
    for path in (in_git and git.listed_files(folder)) or list_files(Workspace(folder, None, None, folder)):
        try:
            if language_of(path):
                tree[path] = read_bytes(folder, path)
        except (FileNotFoundError, Unreadable):
            continue
    return tree


class Project:
    def __init__(self, tree: Tree, random: Random) -> None:
        self.random = random
        self.files = {
            file.path: file
            for file in source_files(tree)
            if file.language.name in DIALECTS and file.lines and not file.is_embedded and not file.root.has_error
        }
        definitions = [found for file in self.files.values() for found in file.definitions]
        self.names = Counter(found.name for found in definitions)
        self._copies = Counter(found.pairs for found in definitions)
        self._symbols = Counter(found.place.identity for found in definitions)
        self._used = {*self.names, *(posixpath.basename(path).partition(".")[0] for path in tree)}
        self.functions = [found for found in definitions if found.statements and self.is_workable(found)]

    def is_workable(self, found: Definition) -> bool:
        """Whether it can be cut out by lines, and told from all other code afterwards."""
        holder = found.outlined.whole.parent
        is_member = found.parent is not None and not found.parent.is_function and holder == found.parent.body
        return (
            (holder == found.file.root or is_member)
            and found.file.fills_lines([found.outlined.whole])
            and len(found.tokens) >= FEWEST_TOKENS
            and self._copies[found.pairs] == self._symbols[found.place.identity] == 1
        )

    def new_name(self, file: SourceFile) -> str:
        verb, noun = self.random.choice(_VERBS), self.random.choice(_NOUNS)
        name = f"{verb}_{noun}" if file.language.name == "python" else verb + noun.title()
        while name in self._used:
            name += str(self.random.randrange(10))
        self._used.add(name)
        return name

    def new_names(self, file: SourceFile) -> Iterator[str]:
        while True:
            yield self.new_name(file)

    def elsewhere(self, file: SourceFile) -> str:
        """Another file of the same language, as often a new one as an old one."""
        extension = posixpath.splitext(file.path)[1]
        others = [path for path in self.files if path.endswith(extension) and path != file.path]
        return self.random.choice(others) if others and self.random.random() < 0.5 else self.new_path(file)

    def new_path(self, file: SourceFile) -> str:
        return posixpath.join(posixpath.dirname(file.path), self.new_name(file) + posixpath.splitext(file.path)[1])

    def appended(self, path: str, source: SourceFile, lines: Sequence[str], *, in_class: bool) -> tuple[Piece, int]:
        """Put code at the end of a file. Gives the piece, and how many of its lines come before the code."""
        dialect = dialect_of(source)
        opening = [""]
        closing: tuple[str, ...] = ()
        if in_class or not dialect.has_free_functions:
            opening.append(dialect.class_.format(self.new_name(source).title().replace("_", "")))
            closing = dialect.closing
        length = len(self.files[path].lines) if path in self.files else 0
        return Piece(path, length + 1, length, [*opening, *lines, *closing]), len(opening)
