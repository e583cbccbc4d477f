"""Read one parsed file into its `FileSummary`.

Invariants: nothing here looks at any other file, and nothing here knows any one language.
"""
