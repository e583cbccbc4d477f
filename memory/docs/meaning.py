"""Whether a name in the docs meant a declaration that has gone, and means nothing else today."""

from __future__ import annotations

import re
import sys
from functools import cache
from typing import NamedTuple

from myc.memory.docs.declarations import EXPORT, FIELD, KEY, MINOR_KINDS, PARAMETER, Declared
from myc.memory.docs.history import History
from myc.memory.docs.pages import is_within_reach
from myc.memory.docs.qualifiers import Fit, fit, module_of
from myc.memory.docs.records import Mention
from myc.memory.docs.spelling import is_code_like, plain
from myc.memory.docs.survival import Survival
from myc.memory.docs.today import Today, upwards

# Products are written as classes are: GitHub, PostgreSQL, iOS.
_PRODUCT_LIKE = re.compile(r"(?=.{,10}$)(?:(?:[A-Z]+[a-z\d]*){1,2}|[a-z]+[A-Z]+)")


class Name(NamedTuple):
    """One part of a mention, with the parts before it."""

    qualifiers: tuple[str, ...]
    word: str
    is_call: bool


class Meanings:
    def __init__(self, today: Today, history: History, survival: Survival) -> None:
        self._today = today
        self._history = history
        self._survival = survival
        self.fit_if_dead = cache(self._fit_if_dead)
        self.is_foreign = cache(self._is_foreign)

    def is_meant(self, page: str, mention: Mention, name: Name, declared: Declared, found: Fit) -> bool:
        """Whether the way in which it is written leaves little doubt. `found` is how well its qualifiers fit."""
        if not is_within_reach(page, declared.path, name.word):
            return False
        is_imported = mention.is_imported and not mention.source
        is_placed = not name.qualifiers or found or name.qualifiers[-1][:1].isupper() or self._is_own(name)
        if is_imported and not is_placed:
            return False
        is_run = is_imported and mention.form != "marked" and declared.path.endswith(".py")
        if is_run and not is_top_level(self._today, self._history, mention.parts[0], declared.path):
            return False
        if declared.kind in (PARAMETER, KEY) and (name.is_call or not is_code_like(name.word)):
            return False
        if declared.kind == KEY:
            return mention.form in ("span", "marked") and not name.qualifiers
        if mention.form == "key":
            return declared.kind in (FIELD, PARAMETER) or len(declared.names) > 1
        if declared.kind == PARAMETER and mention.form == "example":
            return False
        if mention.form == "import":
            return bool(name.qualifiers or mention.source)
        if (name.qualifiers and found) or mention.form == "marked":
            return True
        if mention.form == "span":
            is_telling = name.is_call or declared.kind not in (FIELD, EXPORT)
            return is_code_like(name.word) or (len(name.word) > 2 and is_telling)
        is_type_like = name.word[0].isupper() and not (name.qualifiers or name.is_call)
        if mention.form == "example" and is_type_like and declared.kind == FIELD and declared.path.endswith(".py"):
            # A field is never used without its object, so this stands for a class of the reader's.
            return False
        if mention.form == "word":
            return name.is_call or (is_code_like(name.word) and not _PRODUCT_LIKE.fullmatch(name.word))
        return bool(mention.source or name.qualifiers) or is_code_like(name.word)

    def _fit_if_dead(self, name: Name, declared: Declared, is_recent: bool) -> Fit | None:
        """How well the name fits the declaration. None if it cannot have meant that, or if it still resolves."""
        qualifiers, word, is_call = name
        survival, left_over = self._survival, declared if is_recent else None
        owners = tuple(each for each in declared.names[:-1] if each not in ("__init__", "constructor", "initialize"))
        found = fit(qualifiers, declared.path, owners, (*self._today.project_names, *declared.package))
        is_python = declared.path.endswith(".py")
        is_rooted = bool(qualifiers) and is_top_level(self._today, self._history, qualifiers[0], declared.path)
        is_in_module = found == Fit.MODULE and (len(qualifiers) > 1 or is_rooted)
        if declared.kind == EXPORT and module_of(declared.path) and not is_in_module:
            return None
        is_elsewhere = bool(qualifiers) and is_python and not is_rooted
        # `queue` is a module, and also what a `Queue` is usually called.
        is_an_object = found == Fit.OWNER and is_code_like(word)
        if is_elsewhere and qualifiers[0] in sys.stdlib_module_names and not is_an_object:
            return None
        if is_elsewhere and f"/{qualifiers[0]}/" in declared.path and self.is_foreign(qualifiers[0]):
            # The project had a copy of that library.
            return None
        if qualifiers and not found and not (self._may_be_receiver(qualifiers, declared) or self._is_own(name)):
            return None
        # `client.get` may be any client's, and a parameter is an option wherever it is taken.
        is_loose = found == Fit.OWNER and qualifiers[-1] != owners[-1]
        if not (qualifiers and found) or is_loose or declared.kind in (PARAMETER, KEY):
            is_alive = survival.is_used(word, is_call, left_over)
        elif found == Fit.OWNER:
            is_alive = survival.is_member(declared, is_call, left_over)
        elif is_in_module:
            is_alive = survival.is_in_module(qualifiers, word)
        else:
            is_alive = survival.is_in_package(qualifiers, declared, is_call, left_over)
        is_written_so = bool(qualifiers) and not is_alive and survival.is_written(qualifiers[-1], word, left_over)
        return None if is_alive or is_written_so else found

    def is_in_full(self, name: Name, declared: Declared) -> bool:
        """Whether it starts with the project's package, or spells out a long way to the declaration."""
        if not name.qualifiers or declared.kind in MINOR_KINDS:
            return False
        is_spelled_out = len(name.qualifiers) > 2 and fit(name.qualifiers, declared.path, declared.names[:-1], ())
        return bool(is_spelled_out) or self._is_own(name)

    def _is_foreign(self, package: str) -> bool:
        """Whether nothing in today's tree has this name, and no package at its top ever had."""
        today = self._today
        if plain(package) in today.project_names or today.ending_with(package) or today.modules((package,)):
            return False
        return not any(
            path.removeprefix("src/").startswith((f"{package}/", f"{package}.")) for path in self._history.deletions
        )

    def _is_own(self, name: Name) -> bool:
        return plain(name.qualifiers[0]) in self._today.project_names and is_code_like(name.word)

    def _may_be_receiver(self, qualifiers: tuple[str, ...], declared: Declared) -> bool:
        """Whether they may name an object, or a subclass, that had the declaration as a member."""
        last = qualifiers[-1]
        if len(declared.names) < 2 and declared.kind != FIELD:
            return False
        if last[:1].isupper():
            return any(self._survival.fit_of(qualifiers[:-1], each) for each in self._today.symbols(last))
        is_alike = len(last) > 2 and plain(last) in plain("".join(declared.names[:-1]))
        is_standard = declared.path.endswith(".py") and qualifiers[0] in sys.stdlib_module_names
        return not is_standard and (is_alike or is_code_like(declared.names[-1]))


def is_top_level(today: Today, history: History, package: str, path: str) -> bool:
    """Whether `import package` could lead to this file, as it could not if that package lies in another."""
    above, found, _ = f"/{path.removesuffix('.py')}/".partition(f"/{package}/")
    markers = {f"{folder}/__init__.py" for folder in upwards(above[1:]) if folder}
    return bool(found) and markers.isdisjoint(today.paths) and history.deletions.keys().isdisjoint(markers)
