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
