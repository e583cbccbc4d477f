"""Keep a database of what the code says, and answer questions from it.

Invariants: nothing here knows about anchors or notes. Each file's row holds what that file alone
says, and names are resolved across files only when asked, so an updated index equals a rebuilt one.
"""
