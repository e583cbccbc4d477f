"""Keep the index current as files change, and say which did.

Invariant: events are only hints about where to look. What the index holds is always read from the files.
"""
