from myc.grammars.language import Language, Spelling, late

_NAMED_BY_FIELD = (
    *("member_access_expression", "nullsafe_member_access_expression", "member_call_expression"),
    *("nullsafe_member_call_expression", "scoped_call_expression", "argument"),
)


LANGUAGE = Language(
    name="php",
    extensions=(".php", ".phtml"),
    family="php",
    wrappers=("property_declaration", "const_declaration"),
    disguise=late("php.disguise.disguise"),
    spelling=Spelling(
        strings=("string", "encapsed_string"),
        raw_quotes=("'",),
        variables=("name",),
        labels=(("function_call_expression", "function"), *((parent, "name") for parent in _NAMED_BY_FIELD)),
    ),
)
