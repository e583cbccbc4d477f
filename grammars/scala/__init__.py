from myc.grammars.language import Language, Spelling


def _disguise(source: bytes, root: object) -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.scala.disguise import disguise

    return disguise(source)


LANGUAGE = Language(
    name="scala",
    extensions=(".scala", ".sc", ".sbt"),
    family="scala",
    has_naming=True,
    disguise=_disguise,
    spelling=Spelling(optional_tokens=(";",), labels=(("field_expression", "field"),)),
)
