from myc.grammars.language import Language, Spelling

LANGUAGE = Language(
    name="scala",
    extensions=(".scala", ".sc", ".sbt"),
    family="scala",
    has_naming=True,
    spelling=Spelling(optional_tokens=(";",), labels=(("field_expression", "field"),)),
)
