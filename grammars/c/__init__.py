from functools import partial
from typing import TYPE_CHECKING

from myc.grammars.language import Language, Spelling

if TYPE_CHECKING:
    from tree_sitter import Node


def _preprocess(source: bytes) -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.c.preprocessing import preprocessed

    return bytes(preprocessed(source).shown)


def contained(language: str, source: bytes, root: "Node") -> bytes:
    from myc.grammars.c.containment import contained

    return contained(language, source, root)


LANGUAGE = Language(
    name="c",
    extensions=(".c",),
    family="c",
    queries=("c/common", "c"),
    wrappers=("declaration", "template_declaration"),
    has_naming=True,
    preprocess=_preprocess,
    disguise=partial(contained, "c"),
    spelling=Spelling(labels=(("qualified_identifier", "name"),)),
)
