from myc.grammars.language import Language, Spelling


def _unparsed(source: bytes) -> list[tuple[int, int]]:
    # Imported late, since every command loads this record.
    from myc.grammars.objc.unparsed import unparsed

    return unparsed(source)


LANGUAGE = Language(
    name="objc",
    extensions=(".m",),
    family="objc",
    wrappers=("declaration",),
    has_naming=True,
    unparsed=_unparsed,
    spelling=Spelling(labels=(("message_expression", "method"), ("message_expression", ":"))),
)
