from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="bash",
    extensions=(".sh", ".bash"),
    family="bash",
    wrappers=("declaration_command",),
    disguise=late("bash.disguise.disguise"),
    spelling=Spelling(optional_tokens=(";",), exact_tokens_in=("c_style_for_statement",), variables=("variable_name",)),
)
