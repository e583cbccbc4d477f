"""Resolve names across files, on demand and from stored facts alone.

`calls` finds the references worth reading, `sites` judges each, and `evaluator` says what an expression stands for.

Invariant: no answer is stored, so an edit to one file can never leave a stale edge in another.
"""
