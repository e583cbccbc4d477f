from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="scala",
    extensions=(".scala", ".sc", ".sbt"),
    family="scala",
    has_naming=True,
    disguise=late("scala.disguise.disguise"),
    spelling=Spelling(optional_tokens=(";",), labels=(("field_expression", "field"),)),
)
