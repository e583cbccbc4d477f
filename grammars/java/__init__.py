from typing import TYPE_CHECKING

from myc.grammars.language import Language, Spelling

if TYPE_CHECKING:
    from tree_sitter import Node


def _disguise(source: bytes, root: "Node") -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.java.disguise import disguise

    return disguise(source)


LANGUAGE = Language(
    name="java",
    extensions=(".java",),
    family="java",
    wrappers=("field_declaration", "constant_declaration"),
    disguise=_disguise,
    spelling=Spelling(
        optional_parentheses=("parenthesized_expression", "inferred_parameters"),
        labels=(("field_access", "field"), ("method_invocation", "name"), ("element_value_pair", "key")),
    ),
)
