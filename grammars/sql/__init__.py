from myc.grammars.language import Language, Spelling


def _preprocess(source: bytes) -> bytes:
    # Imported late, since every command loads this record.
    from myc.grammars.sql.brackets import in_brackets

    return in_brackets(source)


def _tokens(source: bytes) -> list[tuple[int, str]]:
    from myc.grammars.sql.tokens import compared

    return compared(source)


# The pack's SQL grammar loses most procedures, and each dialect in its own way. So the statements are found from their
# tokens, and the parser is only shown where they lie, in the simplest syntax that has brackets and comments.
LANGUAGE = Language(
    name="sql",
    extensions=(".sql", ".ddl", ".mysql", ".pgsql", ".psql", ".tsql"),
    family="sql",
    grammar="scheme",
    has_naming=True,
    preprocess=_preprocess,
    spelling=Spelling(tokens=_tokens),
)
