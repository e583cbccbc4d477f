from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="javascript",
    extensions=(".js", ".jsx", ".mjs", ".cjs"),
    family="javascript",
    queries=("javascript/common", "javascript/jsx", "javascript"),
    wrappers=(
        *("export_statement", "lexical_declaration", "variable_declaration"),
        *("expression_statement", "ambient_declaration"),
    ),
    preludes=("decorator",),
    has_naming=True,
    disguise=late("javascript.disguise.javascript"),
    spelling=Spelling(
        optional_parentheses=("parenthesized_expression", "parenthesized_type", "formal_parameters"),
        optional_tokens=(";", "export", "default"),
        exact_tokens_in=("for_statement", "empty_statement", "switch_default", "export_specifier", "import_specifier"),
        optional_separators=("object_type", "interface_body"),
        leading_operators=("union_type", "intersection_type"),
        strings=("string", "template_string"),
        shorthands=("shorthand_property_identifier", "shorthand_property_identifier_pattern"),
    ),
)
