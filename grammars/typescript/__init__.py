from typing import TYPE_CHECKING

from myc.grammars.javascript import LANGUAGE as JAVASCRIPT

if TYPE_CHECKING:
    from tree_sitter import Node


def _disguise(source: bytes, root: "Node") -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.javascript.disguise import typescript

    return typescript(source, root)


LANGUAGE = JAVASCRIPT._replace(
    name="typescript",
    extensions=(".ts", ".mts", ".cts"),
    queries=("javascript/common", "typescript"),
    disguise=_disguise,
)
