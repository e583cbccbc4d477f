"""Evaluation: labels, readers, scoring and history mining.

Invariant: the relocator is scored through the same library calls that users run. Nothing here knows
about terminals.
"""
