from typing import TYPE_CHECKING

from myc.grammars.language import Language, Spelling

if TYPE_CHECKING:
    from tree_sitter import Node


def _disguise(source: bytes, root: "Node") -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.rust.disguise import disguise

    return disguise(source, root)


def _may_hide_items(root: "Node") -> bool:
    return b"! {" in (root.text or b"")


LANGUAGE = Language(
    name="rust",
    extensions=(".rs",),
    family="rust",
    preludes=("attribute_item",),
    has_naming=True,
    disguise=_disguise,
    is_misread=_may_hide_items,
    spelling=Spelling(
        lone_comma_matters=("tuple_expression", "tuple_type", "tuple_pattern", "token_tree"),
        optional_separators=("match_arm",),
        labels=(("scoped_identifier", "path"), ("scoped_identifier", "name"), ("macro_invocation", "macro")),
    ),
)
