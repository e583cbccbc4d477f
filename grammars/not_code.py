"""Patterns for strings and comments, which many languages write alike.

Each also takes one that is left open, as in a half-typed edit. Otherwise a search would take quadratic time.
"""

# On one line: in double quotes, and in either kind.
DOUBLE_QUOTED = rb'"(?:[^"\\\n]++|\\.)*+"?'
QUOTED = DOUBLE_QUOTED + rb"|'(?:[^'\\\n]++|\\.)*+'?"
TRIPLE_QUOTED = rb'"""[\s\S]*?(?:"""|\Z)'
SLASH_COMMENTS = rb"//.*|/\*[\s\S]*?(?:\*/|\Z)"
