from myc.grammars.language import Language, Spelling

LANGUAGE = Language(
    name="kotlin",
    extensions=(".kt", ".kts"),
    family="kotlin",
    # The grammar fails on a primary constructor on a line of its own, on `..<`, and on binary literals.
    unparsed=(
        rb"\bclass \w+(?:<.*>)?([ \t]*\n(?:[ \t]*@.*\n)*[ \t]*(?:[@\w]+ )*constructor)(?=\()"
        rb"|\.\.(<)|\b(0[bB][0_]*)(?=[01])"
    ),
    spelling=Spelling(
        optional_parentheses=("parenthesized_expression", "parenthesized_type"),
        optional_tokens=(";",),
        strings=("string_literal",),
        raw_quotes=('"""',),
        labels=(("navigation_suffix", "*"), ("value_argument", "=")),
        variables=("simple_identifier", "interpolated_identifier"),
    ),
)
