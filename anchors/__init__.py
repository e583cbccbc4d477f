"""Capture a span of code, and find it again after the code has changed.

Invariant: nothing here knows about notes or ranking. In `core`, nothing reads a file, git or SQLite,
so equal snapshots always give equal verdicts.
"""
