from typing import TYPE_CHECKING

from myc.grammars.language import Language, Spelling

if TYPE_CHECKING:
    from tree_sitter import Node


def _disguise(source: bytes, root: "Node") -> bytes:
    from myc.grammars.kotlin.disguise import disguise

    return disguise(source, _is_misread(root))


def _is_misread(root: "Node") -> bool:
    """The grammar may take `@Preview private fun f() {}` for an expression, with `fun` as an infix function."""
    return any(node.type == "prefix_expression" for node in root.children)


LANGUAGE = Language(
    name="kotlin",
    extensions=(".kt", ".kts"),
    family="kotlin",
    # The grammar fails on a primary constructor on a line of its own, on `..<`, and on binary literals.
    # It takes the body in `class A : B by b { ... }` for a lambda that is passed to `b`.
    unparsed=(
        rb"\bclass \w+(?:<.*>)?([ \t]*\n(?:[ \t]*@.*\n)*[ \t]*(?:[@\w]+ )*constructor)(?=\()"
        rb"|\.\.(<)|\b(0[bB][0_]*)(?=[01])"
        rb"|(?:\)|\bobject(?: \w+)?|\bclass \w+)\s*:\s+(?:[\w.<>?*()]+(?: by \w+)?,\s+)*[\w.<>?*]+ (by [\w.]+)(?= \{)"
    ),
    disguise=_disguise,
    is_misread=_is_misread,
    spelling=Spelling(
        optional_parentheses=("parenthesized_expression", "parenthesized_type"),
        optional_tokens=(";",),
        strings=("string_literal",),
        raw_quotes=('"""',),
        labels=(("navigation_suffix", "*"), ("value_argument", "=")),
        variables=("simple_identifier", "interpolated_identifier"),
    ),
)
