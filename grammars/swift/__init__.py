from myc.grammars.language import Language, Spelling


def _disguise(source: bytes, _root: object) -> bytes:
    from myc.grammars.swift.disguise import disguise

    return disguise(source)


LANGUAGE = Language(
    name="swift",
    extensions=(".swift",),
    family="swift",
    has_naming=True,
    # The grammar fails on an attribute's empty parentheses, a macro as a default value, and typed `throws`.
    unparsed=rb"@\w+(\(\))|= (#)_|\bthrows(\([\w. ]+\))",
    disguise=_disguise,
    spelling=Spelling(
        # The grammar gives `a + b.f()` the tree of `(a + b).f()`, so `shape.scm` lists the safe places instead.
        optional_parentheses=(),
        optional_tokens=(";",),
        strings=("line_string_literal",),
        variables=("simple_identifier",),
        labels=(("navigation_suffix", "suffix"), ("value_argument_label", "*")),
    ),
)
