"""How an ecosystem lays out and marks its tests. A language says so in its folder's `suites.py`, if it has one.

Each text is a regular expression, and an empty one matches nothing.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from myc.grammars.language import Language


class Declared(NamedTuple):
    """A function of a runner that hands fixtures to those who ask for them by name."""

    qualified_name: str
    start: int
    end: int
    asks_for: frozenset[str]
    # The name under which it is a fixture. Empty for any other function.
    provides: str = ""
    # Whether it runs for every test that can see it.
    is_automatic: bool = False


class Declarations(NamedTuple):
    """What one file says about fixtures."""

    functions: list[Declared]
    # Each class's bases, as they are written.
    bases: dict[str, list[str]]
    # Each name that is taken from a module, or `*`, with the end of that module's path without its extension.
    imports: list[tuple[str, str]]


class Fixtures(NamedTuple):
    # Searched for in the text before a function's name.
    mark: str
    # The name of a file whose fixtures serve its folder and all below it.
    shared_file: str
    # Given a path and its text.
    read: Callable[[str, str], Declarations]


class Conventions(NamedTuple):
    # Searched for in a path that starts with `/`. These add to the layouts that all languages share.
    files: str = ""
    # Paths that hold no tests, whatever else they look like.
    production: str = ""
    # Names match a function's whole name, and count only in test code. Marks are searched for in the text before a
    # definition's name, and count in any file.
    test_names: str = ""
    test_marks: str = ""
    # For functions that run before or after each test of their class, or else of their file.
    set_up_names: str = ""
    set_up_marks: str = ""
    # For one that serves the tests of its whole folder.
    folder_set_up_names: str = ""
    # Makes test code of all that a definition holds, as in a module of tests inside a source file.
    suite_marks: str = ""
    # Whether a runner makes an object of the class for its tests, so that the constructor and the fields set them up.
    constructs_classes: bool = False
    # These match the start of a line, up to the quoted title that follows it.
    titled_tests: str = r"(?:it|test|specify|\w+Test)(?:\.\w+)*[( ]"
    titled_groups: str = r"(?:describe|context)(?:\.\w+)*[( ]"
    # These two match the start of a line, and need no title.
    untitled_tests: str = ""
    set_up_blocks: str = ""
    # Whether a titled test is one in any file.
    titles_count_anywhere: bool = False
    fixtures: Fixtures | None = None


@cache
def conventions_of(language: Language | None) -> Conventions:
    for folder in (language.name, language.family) if language else ():
        name = f"myc.grammars.{folder}"
        if find_spec(name) and find_spec(f"{name}.suites"):
            conventions: Conventions = import_module(f"{name}.suites").CONVENTIONS
            return conventions
    return Conventions()
