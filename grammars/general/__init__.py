"""The languages that have no folder. They have structural anchors and symbols, but uses are not followed."""

from myc.grammars.general.table import GENERAL
from myc.grammars.language import Language, Spelling

FAMILY = "general"


def general_language(name: str) -> Language:
    row = GENERAL[name]
    # Nothing is known of these languages' style, so only comments and layout make no difference.
    spelling = Spelling(
        optional_parentheses=(), variables=(), is_exact=True, indentation_matters=row.indentation_matters
    )
    extensions = tuple(row.extensions.split())
    return Language(name, extensions, FAMILY, has_naming=True, has_uses=False, spelling=spelling)
