"""Score recall on a corpus of notes and queries, and code search on a package's own docstrings.

Invariant: the labels are fixed. They were written before the ranking was tuned, and no score changes one.
"""
