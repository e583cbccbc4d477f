from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="java",
    extensions=(".java",),
    family="java",
    wrappers=("field_declaration", "constant_declaration"),
    disguise=late("java.disguise.disguise"),
    spelling=Spelling(
        optional_parentheses=("parenthesized_expression", "inferred_parameters"),
        labels=(("field_access", "field"), ("method_invocation", "name"), ("element_value_pair", "key")),
    ),
)
