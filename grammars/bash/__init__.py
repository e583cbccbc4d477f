from typing import TYPE_CHECKING

from myc.grammars.language import Language, Spelling

if TYPE_CHECKING:
    from tree_sitter import Node


def _disguise(source: bytes, root: "Node") -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.bash.disguise import disguise

    return disguise(source, root)


LANGUAGE = Language(
    name="bash",
    extensions=(".sh", ".bash"),
    family="bash",
    wrappers=("declaration_command",),
    disguise=_disguise,
    spelling=Spelling(optional_tokens=(";",), exact_tokens_in=("c_style_for_statement",), variables=("variable_name",)),
)
