from myc.grammars.language import Language, Spelling

LANGUAGE = Language(
    name="bash",
    extensions=(".sh", ".bash"),
    family="bash",
    wrappers=("declaration_command",),
    spelling=Spelling(optional_tokens=(";",), exact_tokens_in=("c_style_for_statement",), variables=("variable_name",)),
)
