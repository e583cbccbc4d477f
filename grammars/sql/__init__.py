from myc.grammars.language import Language, Spelling, late

# The pack's SQL grammar loses most procedures, and each dialect in its own way. So the statements are found from their
# tokens, and the parser is only shown where they lie, in the simplest syntax that has brackets and comments.
LANGUAGE = Language(
    name="sql",
    extensions=(".sql", ".ddl", ".mysql", ".pgsql", ".psql", ".tsql"),
    family="sql",
    grammar="scheme",
    has_naming=True,
    preprocess=late("sql.brackets.in_brackets"),
    spelling=Spelling(tokens=late("sql.tokens.compared")),
)
