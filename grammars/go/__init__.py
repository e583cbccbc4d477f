from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="go",
    extensions=(".go",),
    family="go",
    wrappers=("type_declaration", "var_declaration", "const_declaration"),
    disguise=late("go.disguise.disguise"),
    spelling=Spelling(
        optional_parentheses=("parenthesized_expression", "parenthesized_type", "parameter_list"),
        optional_tokens=(";",),
        exact_tokens_in=("for_clause",),
    ),
)
