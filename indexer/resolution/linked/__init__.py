"""The parts of resolution for languages with headers, pointers and a linker, whose rules have a `Linking`.

Invariant: no build is known. Every branch of a conditional compilation counts, and any folder may be searched for a
header.
"""
