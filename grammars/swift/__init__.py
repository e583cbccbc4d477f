from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="swift",
    extensions=(".swift",),
    family="swift",
    has_naming=True,
    # The grammar fails on an attribute's empty parentheses, a macro as a default value, and typed `throws`.
    unparsed=rb"@\w+(\(\))|= (#)_|\bthrows(\([\w. ]+\))",
    disguise=late("swift.disguise.disguise"),
    spelling=Spelling(
        # The grammar gives `a + b.f()` the tree of `(a + b).f()`, so `shape.scm` lists the safe places instead.
        optional_parentheses=(),
        optional_tokens=(";",),
        strings=("line_string_literal",),
        variables=("simple_identifier",),
        labels=(("navigation_suffix", "suffix"), ("value_argument_label", "*")),
    ),
)
