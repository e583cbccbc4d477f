from typing import TYPE_CHECKING

from myc.grammars.language import Language, Spelling, late

if TYPE_CHECKING:
    from tree_sitter import Node


def _may_hide_items(root: "Node") -> bool:
    return b"! {" in (root.text or b"")


LANGUAGE = Language(
    name="rust",
    extensions=(".rs",),
    family="rust",
    preludes=("attribute_item",),
    has_naming=True,
    disguise=late("rust.disguise.disguise"),
    is_misread=_may_hide_items,
    spelling=Spelling(
        lone_comma_matters=("tuple_expression", "tuple_type", "tuple_pattern", "token_tree"),
        optional_separators=("match_arm",),
        labels=(("scoped_identifier", "path"), ("scoped_identifier", "name"), ("macro_invocation", "macro")),
    ),
)
