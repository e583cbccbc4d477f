"""Find every use of a name: calls, reads, writes, types, imports and bases.

Calls come from `resolution`. The index stores nothing for the other kinds. `spellings` finds the files that hold a
word, `occurrences` says what the word is doing at each place in one, and `meanings` which declaration it names there.
`search` puts the three together, and `graph` joins that to the calls. `skim` is a quick estimate, for ranking.

Invariant: nothing here knows any one language. Whatever differs between languages is read from its `UseRules`.
"""
