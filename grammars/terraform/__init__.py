from myc.grammars.language import Language, Spelling

LANGUAGE = Language(
    name="terraform",
    extensions=(".tf", ".tfvars", ".tofu"),
    family="terraform",
    has_naming=True,
    spelling=Spelling(
        optional_separators=("object", "tuple"),
        # The grammar gives the spaces in a template to no node.
        verbatim=("quoted_template", "heredoc_template"),
        # Every name is seen in other files, so none may be renamed freely.
        variables=(),
    ),
)
