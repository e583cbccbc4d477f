"""Decide which language a file is in: by the workspace's settings, by its name, and then by its text.

Invariant: the answer depends on the arguments alone. So it holds for an old version of a file, and for any workspace.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars import file_names, folder_names, language_named, languages
from myc.grammars.language import Language

if TYPE_CHECKING:
    from myc.grammars.code import Code

# What a setting calls a file that is not to be parsed.
TEXT = "text"
NOTEBOOK = "jupyter"
COMPONENTS = ("vue", "svelte", "astro")
_TOLD_BY_FIRST_LINE = (*file_names.SCRIPT_EXTENSIONS, *file_names.INCLUDED_EXTENSIONS)


class LanguageMap(NamedTuple):
    # The settings: each glob with the name of a format, which is a language or a kind of file that holds one.
    globs: tuple[tuple[str, str], ...] = ()

    def format_of(self, path: str) -> str | None:
        """As far as the path tells. Of the globs that match, the last wins."""
        for glob, name in reversed(self.globs):
            if matcher(glob)(path):
                return name
        return _format_by_name(path.rpartition("/")[2])

    def may_be_script(self, path: str) -> bool:
        """Whether only the file's first line can tell its language."""
        _, dot, extension = path.rpartition("/")[2].lstrip(".").rpartition(".")
        is_untold = not dot or extension.isdigit() or extension in _TOLD_BY_FIRST_LINE
        return is_untold and not path.endswith("/") and self.format_of(path) is None

    def is_told_by_text(self, path: str) -> bool:
        """Whether even the family of its language depends on what the file holds."""
        return self.may_be_script(path) or self.format_of(path) == NOTEBOOK or self._is_shared(path)

    def telling_line(self, path: str, text: str) -> int:
        """The first line that shows a file to be in the other language of its extension, or 0."""
        if not self._is_shared(path):
            return 0
        _, pattern = file_names.TELLING_LINES[path[path.rfind(".") :]]
        found = re.search(f"\n(?:{pattern})", f"\n{text}")
        return text.count("\n", 0, found.start()) + 1 if found else 0

    def _is_shared(self, path: str) -> bool:
        """A setting has the last word."""
        return path.endswith(tuple(file_names.TELLING_LINES)) and not any(matcher(glob)(path) for glob, _ in self.globs)

    def language_of(self, path: str, text: str = "") -> Language | None:
        """Without its text, a script has no language, a component is JavaScript, and a notebook is Python."""
        name = self.format_of(path)
        if name is None and text.startswith("#!") and self.may_be_script(path):
            name = _script_language(text)
        elif name is None and path.rpartition(".")[2] in file_names.INCLUDED_EXTENSIONS:
            name = next((each for each, openings in file_names.OPENINGS.items() if text.startswith(openings)), None)
        elif self.telling_line(path, text):
            name, _ = file_names.TELLING_LINES[path[path.rfind(".") :]]
        elif name in COMPONENTS:
            from myc.grammars.regions import components

            name = components.language_name(name, text)
        elif name == NOTEBOOK:
            from myc.grammars.regions import notebooks

            name = notebooks.language_name(text)
        return language_named(name) if name and name in language_names() else None

    def code(self, path: str, text: str) -> Code | None:
        """None for a file in no known language. Nothing is parsed until the tree is asked for."""
        from myc.grammars.code import Code

        language, name = self.language_of(path, text), self.format_of(path)
        if language is None:
            return None
        if name in COMPONENTS:
            from myc.grammars.regions import components

            return Code(language, text, components.read(name, path, text))
        if name == NOTEBOOK:
            from myc.grammars.regions import notebooks

            return Code(language, text, notebooks.read(text))
        return Code(language, text)


BY_DEFAULT = LanguageMap()


@cache
def language_names() -> frozenset[str]:
    from myc.grammars.general.table import GENERAL

    return frozenset((*folder_names(), *GENERAL))


def format_names() -> frozenset[str]:
    return language_names().union(COMPONENTS, (NOTEBOOK, TEXT))


@cache
def matcher(glob: str) -> Callable[[str], bool]:
    """A glob is read as a line of `.gitignore` is. Raises ValueError for one that is not valid."""
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines([glob]).match_file


@lru_cache(maxsize=1024)
def _format_by_name(name: str) -> str | None:
    extension = name[name.rfind(".") :]
    return _by_name().get(name) or _by_extension().get(extension) or _by_extension().get(extension.lower())


@cache
def _by_name() -> dict[str, str]:
    return _inverted(file_names.NAMES)


@cache
def _by_extension() -> dict[str, str]:
    from myc.grammars.general.table import GENERAL

    general = _inverted({name: row.extensions for name, row in GENERAL.items()})
    own = {extension: language.name for language in languages().values() for extension in language.extensions}
    return general | _inverted(file_names.EXTENSIONS) | own


def _script_language(text: str) -> str | None:
    """The language of the program that the first line names, directly or through `env` or another launcher."""
    interpreters = _inverted(file_names.INTERPRETERS)
    words = iter(text[2:500].partition("\n")[0].replace(" -S", " ").split())
    for word in words:
        program = re.sub(r"(?:[-.]?\d[\d.]*[a-z]?)?(?:\.exe)?$", "", word.strip("'\"").rpartition("/")[2], count=1)
        if program in interpreters:
            return interpreters[program]
        if word in file_names.OPTIONS_WITH_A_VALUE:
            next(words, None)
        elif not (word.startswith("-") or "=" in word or program in file_names.LAUNCHERS):
            break
    return None


def _inverted(table: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in table.items() for word in words.split()}
