from myc.grammars.language import Language, Spelling


def _unparsed(source: bytes) -> list[tuple[int, int]]:
    # Imported late, since every command loads this record.
    from myc.grammars.c.unparsed import unparsed

    return unparsed(source)


LANGUAGE = Language(
    name="c",
    extensions=(".c",),
    family="c",
    queries=("c/common",),
    wrappers=("declaration", "template_declaration"),
    has_naming=True,
    unparsed=_unparsed,
    spelling=Spelling(labels=(("qualified_identifier", "name"),)),
)
