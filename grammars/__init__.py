"""One folder per language: its record, its queries and its rules.

Invariant: nothing here knows how anything is stored. A language is found by its folder alone.
"""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from myc.grammars.language import Language

FOLDER = os.path.dirname(__file__)
# The packages here that serve many languages.
SHARED_PACKAGES = ("general", "regions")


@cache
def folder_names() -> list[str]:
    names = (name for name in os.listdir(FOLDER) if "." not in name and name not in SHARED_PACKAGES)
    return sorted(name for name in names if os.path.isfile(f"{FOLDER}/{name}/__init__.py"))


@cache
def languages() -> dict[str, Language]:
    """Those that have a folder. This imports each of them, which a query should not have to."""
    return {name: language_named(name) for name in folder_names()}


@cache
def language_named(name: str) -> Language:
    """A folder wins over the table of general languages."""
    if os.path.isfile(f"{FOLDER}/{name}/__init__.py"):
        language: Language = import_module(f"{__name__}.{name}").LANGUAGE
        return language
    from myc.grammars.general import general_language

    return general_language(name)


def language_of(path: str) -> Language | None:
    """By the file's name alone. `Index.language_of` also knows its first line, and the workspace's settings."""
    from myc.grammars.detection import BY_DEFAULT

    return BY_DEFAULT.language_of(path)
