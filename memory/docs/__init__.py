"""Find the names, paths and line links in the docs that once pointed at the project's code, and no longer do.

Invariant: nothing is reported without a commit, or an uncommitted change, that took away what it pointed at.
"""
