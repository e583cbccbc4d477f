from typing import TYPE_CHECKING

from myc.grammars.language import Language, Spelling, late

if TYPE_CHECKING:
    from tree_sitter import Node


def _is_misread(root: "Node") -> bool:
    from myc.grammars.dart.disguise import misread_type_arguments

    return bool(misread_type_arguments(root))


LANGUAGE = Language(
    name="dart",
    extensions=(".dart",),
    family="dart",
    preludes=("annotation",),
    has_naming=True,
    disguise=late("dart.disguise.disguise"),
    is_misread=_is_misread,
    spelling=Spelling(
        variables=("identifier", "identifier_dollar_escaped"),
        labels=(
            ("unconditional_assignable_selector", "*"),
            ("conditional_assignable_selector", "*"),
            ("cascade_selector", "*"),
            ("label", "*"),
        ),
    ),
)
