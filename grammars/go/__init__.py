from typing import TYPE_CHECKING

from myc.grammars.language import Language, Spelling

if TYPE_CHECKING:
    from tree_sitter import Node


def _disguise(source: bytes, root: "Node") -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.go.disguise import disguise

    return disguise(source)


LANGUAGE = Language(
    name="go",
    extensions=(".go",),
    family="go",
    wrappers=("type_declaration", "var_declaration", "const_declaration"),
    disguise=_disguise,
    spelling=Spelling(
        optional_parentheses=("parenthesized_expression", "parenthesized_type", "parameter_list"),
        optional_tokens=(";",),
        exact_tokens_in=("for_clause",),
    ),
)
