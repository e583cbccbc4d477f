from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="ruby",
    extensions=(".rb", ".rake", ".gemspec", ".ru"),
    family="ruby",
    has_naming=True,
    disguise=late("ruby.disguise.disguise"),
    spelling=Spelling(
        optional_parentheses=("parenthesized_statements", "argument_list", "method_parameters"),
        # `|a,|` and `a, = pair` take the first of several.
        lone_comma_matters=("block_parameters", "left_assignment_list", "array_pattern"),
        optional_tokens=(";",),
        exact_tokens_in=("block_parameters",),
        strings=("string",),
        raw_quotes=("'",),
        labels=(("call", "method"),),
    ),
)
