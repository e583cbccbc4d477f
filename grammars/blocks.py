"""Find the block that a node stands in. The grammars name their blocks alike, so one walk serves them all."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

_BLOCK_ENDINGS = ("block", "body", "_statement", "_clause", "_case", "_definition", "_function", "lambda")
# These are named like blocks, but whatever follows them runs only after they have.
_SIMPLE_STATEMENTS = ("expression_statement", "export_statement", "with_clause")


def enclosing_block(node: Node) -> Node | None:
    """The nearest block around the node that control may skip or leave. None at the top of a file."""
    ancestor = node.parent
    while ancestor and (not ancestor.type.endswith(_BLOCK_ENDINGS) or ancestor.type in _SIMPLE_STATEMENTS):
        ancestor = ancestor.parent
    return ancestor
