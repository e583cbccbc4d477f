"""What changed between two versions of some code, as structure and in plain words.

Nothing here does I/O or knows of notes. A `Difference` is plain data, so it can come back from a worker process.
"""
