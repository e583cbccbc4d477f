from myc.grammars.language import Language, Spelling


def _disguise(source: bytes, root: object) -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.zig.disguise import disguise

    return disguise(source)


LANGUAGE = Language(
    name="zig",
    extensions=(".zig",),
    family="zig",
    has_naming=True,
    disguise=_disguise,
    spelling=Spelling(
        optional_parentheses=("GroupedExpr",),
        variables=("IDENTIFIER",),
        labels=(("FieldOrFnCall", "*"), ("FieldInit", "*"), ("SuffixExpr", "field_constant"), ("ContainerField", "*")),
    ),
)
