"""Resolve names across files, on demand and from the stored file summaries alone.

`calls` finds the references that are worth reading, and `sites` says which definitions each one leads to. `namesakes`
says which others it might still reach. All of them ask `evaluator` what an expression stands for.

Invariants: no answer is stored, so an edit to one file can never leave a stale edge in another. Nothing here knows any
one language: whatever differs between languages is read from the file's `Rules`.
"""
