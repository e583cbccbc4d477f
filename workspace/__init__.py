"""What every layer stands on: the root, git, SQLite, text, secrets and errors.

Invariant: nothing here knows about code or notes.
"""

VERSION = "0.2.0"
