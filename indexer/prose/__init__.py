"""What a repository says in words: its docs, cut into sections, and the comments that give a reason.

Invariant: a file's passages depend on its path and its text alone, so an updated index equals a rebuilt one.
"""
