"""Resolve names across files, on demand and from stored facts alone.

Invariant: no answer is stored, so an edit to one file can never leave a stale edge in another.
"""
