"""Mine labels from a git repository's history.

Invariant: the repository is only read, and no label depends on the relocator.
"""
