from myc.grammars.language import Language, Spelling


def _disguise(source: bytes, root: object) -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.dart.disguise import disguise

    return disguise(source)


LANGUAGE = Language(
    name="dart",
    extensions=(".dart",),
    family="dart",
    preludes=("annotation",),
    has_naming=True,
    disguise=_disguise,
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
