"""One folder per language: its record, its queries and its rules.

Invariant: nothing here knows how anything is stored. A language is found by its folder alone.
"""

from __future__ import annotations

import os
from functools import cache
from importlib import import_module

from myc.grammars.language import Language

FOLDER = os.path.dirname(__file__)


@cache
def languages() -> dict[str, Language]:
    names = sorted(name for name in os.listdir(FOLDER) if os.path.isfile(f"{FOLDER}/{name}/__init__.py"))
    return {name: import_module(f"{__name__}.{name}").LANGUAGE for name in names}


def language_of(path: str) -> Language | None:
    return _by_extension().get(path[path.rfind(".") :])


@cache
def _by_extension() -> dict[str, Language]:
    return {extension: language for language in languages().values() for extension in language.extensions}
