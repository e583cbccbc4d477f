from myc.grammars.language import Language, Spelling

LANGUAGE = Language(
    name="dart",
    extensions=(".dart",),
    family="dart",
    preludes=("annotation",),
    has_naming=True,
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
