from typing import TYPE_CHECKING

from myc.grammars.javascript import LANGUAGE as JAVASCRIPT

if TYPE_CHECKING:
    from tree_sitter import Node


def _disguise(source: bytes, root: "Node") -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.javascript.disguise import tsx

    return tsx(source, root)


LANGUAGE = JAVASCRIPT._replace(
    name="tsx", extensions=(".tsx",), queries=("javascript/common", "javascript/jsx", "typescript"), disguise=_disguise
)
