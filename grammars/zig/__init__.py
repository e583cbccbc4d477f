from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="zig",
    extensions=(".zig",),
    family="zig",
    has_naming=True,
    disguise=late("zig.disguise.disguise"),
    spelling=Spelling(
        optional_parentheses=("GroupedExpr",),
        variables=("IDENTIFIER",),
        labels=(("FieldOrFnCall", "*"), ("FieldInit", "*"), ("SuffixExpr", "field_constant"), ("ContainerField", "*")),
    ),
)
