from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="python",
    extensions=(".py", ".pyi", ".pyw"),
    family="python",
    wrappers=("decorated_definition",),
    disguise=late("python.disguise.disguise"),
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
