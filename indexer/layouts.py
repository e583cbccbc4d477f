"""Tell the files of a test suite by their paths."""

import re
from functools import lru_cache

from myc.grammars import language_of
from myc.grammars.suites import conventions_of

_KINDS = "unit|integration|functional|acceptance|regression|system|smoke|e2e|ui"
_SHARED_LAYOUTS = (
    rf"/(?:[Tt]ests?|specs?|__tests__|e2e|(?:{_KINDS})[_-]?tests?)/|/test_[^/]*$|[._](?:test|unittest)\.|\.spec\."
)


@lru_cache(maxsize=4096)
def is_test(path: str) -> bool:
    """Whether the file is laid out as tests are, in any language or in its own."""
    conventions = conventions_of(language_of(path))
    if conventions.production and re.search(conventions.production, f"/{path}"):
        return False
    return has_shared_layout(path) or bool(conventions.files and re.search(conventions.files, f"/{path}"))


def has_shared_layout(path: str) -> bool:
    """These leave little doubt, whereas `BloodTest.php` may well be about blood."""
    return re.search(_SHARED_LAYOUTS, f"/{path}") is not None
