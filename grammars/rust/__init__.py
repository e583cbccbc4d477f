from myc.grammars.language import Language, Spelling

LANGUAGE = Language(
    name="rust",
    extensions=(".rs",),
    family="rust",
    preludes=("attribute_item",),
    has_naming=True,
    spelling=Spelling(
        lone_comma_matters=("tuple_expression", "tuple_type", "tuple_pattern", "token_tree"),
        optional_separators=("match_arm",),
        labels=(("scoped_identifier", "path"), ("scoped_identifier", "name"), ("macro_invocation", "macro")),
    ),
)
