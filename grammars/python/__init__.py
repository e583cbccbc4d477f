from typing import TYPE_CHECKING

from myc.grammars.language import Language, Spelling

if TYPE_CHECKING:
    from tree_sitter import Node


def _disguise(source: bytes, root: "Node") -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.python.disguise import disguise

    return disguise(source, root)


LANGUAGE = Language(
    name="python",
    extensions=(".py", ".pyi", ".pyw"),
    family="python",
    wrappers=("decorated_definition",),
    disguise=_disguise,
    spelling=Spelling(
        optional_parentheses=(
            *("parenthesized_expression", "tuple", "tuple_pattern", "with_clause"),
            *("import_from_statement", "future_import_statement"),
        ),
        lone_comma_matters=("tuple", "tuple_pattern", "expression_list", "pattern_list", "subscript"),
        optional_tokens=(";",),
        strings=("string",),
        labels=(("attribute", "attribute"), ("keyword_argument", "name")),
        indentation_matters=True,
    ),
)
