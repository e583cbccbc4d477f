from myc.grammars.language import Language, Spelling

LANGUAGE = Language(
    name="go",
    extensions=(".go",),
    family="go",
    wrappers=("type_declaration", "var_declaration", "const_declaration"),
    spelling=Spelling(
        optional_parentheses=("parenthesized_expression", "parenthesized_type", "parameter_list"),
        optional_tokens=(";",),
        exact_tokens_in=("for_clause",),
    ),
)
