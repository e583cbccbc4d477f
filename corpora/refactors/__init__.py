"""Seeded mechanical refactors of real code, whose truth is known by construction.

Invariant: the result parses, but need not run. Imports and types are not kept in order.
"""
