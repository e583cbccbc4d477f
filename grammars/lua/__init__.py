from myc.grammars.language import Language, Spelling

LANGUAGE = Language(
    name="lua",
    extensions=(".lua", ".rockspec"),
    family="lua",
    wrappers=("variable_declaration",),
    has_naming=True,
    spelling=Spelling(
        # `f "a"` is `f("a")`. But `(f())` keeps only the first result, so other parentheses stay.
        optional_parentheses=("arguments",),
        optional_separators=("table_constructor",),
        strings=("string",),
        raw_quotes=("[",),
        labels=(("dot_index_expression", "field"), ("method_index_expression", "method"), ("field", "=")),
    ),
)
