"""Find every use of a name: calls, reads, writes, types, imports and bases.

Calls come from `resolution`. The index stores nothing for the other kinds. `texts` finds the files that hold a word,
`occurrences` parses one and says what the word is doing at each place, and `meanings` says which declaration it names
there. `graph` puts the three together.

Invariant: nothing here knows any one language. Whatever differs between languages is read from its `UseRules`.
"""
