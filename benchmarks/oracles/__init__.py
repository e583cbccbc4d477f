"""Second opinions on what each call site calls, and on what each other name means.

Nothing here uses myc's own reading of the code.
"""

from __future__ import annotations

from typing import NamedTuple


class Declaration(NamedTuple):
    # Empty for one outside the tree.
    path: str
    line: int
    name: str
    # False for a variable, field or parameter, where the oracle does not say what it holds.
    is_code: bool


class Answer(NamedTuple):
    """One call site. No declarations means that the oracle is silent."""

    path: str
    line: int
    name: str
    declarations: list[Declaration]


class Named(NamedTuple):
    """One name that is not called. No declarations means that the oracle is silent."""

    path: str
    line: int
    # From 1, in characters.
    column: int
    name: str
    declarations: list[Declaration]
