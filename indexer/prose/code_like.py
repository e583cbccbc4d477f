"""Tell a name in prose from a word by its spelling."""

import re
from functools import lru_cache


# The same few thousand names come up again and again.
@lru_cache(maxsize=50_000)
def is_code_like(name: str) -> bool:
    """Whether no word of a human language is written so."""
    return re.search(r"[^\W_]_+[^\W_]|^_+[^\W_]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}", name) is not None
