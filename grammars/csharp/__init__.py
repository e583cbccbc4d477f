from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="csharp",
    extensions=(".cs", ".csx"),
    family="csharp",
    wrappers=("variable_declaration", "field_declaration", "event_field_declaration"),
    has_naming=True,
    unparsed=rb"(?m)^[ \t]*(#[ \t]*(?:if|elif|else|endif)\b[^\n]*)",
    disguise=late("csharp.conditionals.with_branches_joined"),
    # Two branches in a list of parameters parse without an error, as one parameter too many.
    is_misread=lambda root: b"#el" in (root.text or b""),
    spelling=Spelling(
        exact_tokens_in=("array_rank_specifier",),
        strings=("interpolated_string_expression",),
        labels=(
            *(("member_access_expression", "name"), ("member_binding_expression", "name")),
            *(("argument", "name"), ("qualified_name", "name"), ("anonymous_object_creation_expression", "*")),
        ),
    ),
)
