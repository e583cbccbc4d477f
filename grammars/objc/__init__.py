from myc.grammars.language import Language, Spelling, late

LANGUAGE = Language(
    name="objc",
    extensions=(".m", ".mm"),
    family="objc",
    wrappers=("declaration",),
    has_naming=True,
    preprocess=late("objc.preprocessing.preprocessed"),
    spelling=Spelling(labels=(("message_expression", "method"), ("message_expression", ":"))),
)
