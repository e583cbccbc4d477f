from myc.grammars.language import Language, Spelling

LANGUAGE = Language(
    name="elixir",
    extensions=(".ex", ".exs"),
    family="elixir",
    has_naming=True,
    spelling=Spelling(
        optional_parentheses=("arguments", "block"),
        optional_tokens=(";",),
        labels=(("dot", "right"), ("call", "target")),
    ),
)
