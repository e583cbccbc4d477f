"""What prose is made of."""

from typing import Literal, NamedTuple


class Block(NamedTuple):
    """A heading, a paragraph or an example. Lines count from 1, and `end` is the last."""

    kind: Literal["heading", "text", "code"]
    start: int
    end: int
    # Of a heading. The outermost level is 1, and a title from the front matter has level 0.
    level: int = 0
    title: str = ""
    # Of code, in lower case, as the author named it. Empty if they did not.
    language: str = ""


class Piece(NamedTuple):
    """A passage as its file alone says it: a section, a part of a long one, or a comment."""

    start: int
    end: int
    # The headings above it, outermost first. For a comment, the names in the code around it.
    trail: tuple[str, ...]
    # What it is found by: its sentences without their markup, and its examples or the code that it stands before.
    prose: str
    code: str
    # Whether it is the first part of its section.
    is_opening: bool = True
