from myc.grammars.language import Language, Spelling


def _preprocess(source: bytes) -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.objc.preprocessing import preprocessed

    return preprocessed(source)


LANGUAGE = Language(
    name="objc",
    extensions=(".m", ".mm"),
    family="objc",
    wrappers=("declaration",),
    has_naming=True,
    preprocess=_preprocess,
    spelling=Spelling(labels=(("message_expression", "method"), ("message_expression", ":"))),
)
