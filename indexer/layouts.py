"""Tell the files of a test suite by their paths."""

import re

from myc.grammars.language import Language
from myc.grammars.suites import conventions_of

_KINDS = "unit|integration|functional|acceptance|regression|system|smoke|e2e|ui"
_SHARED_LAYOUTS = (
    rf"/(?:[Tt]ests?|specs?|__tests__|e2e|(?:{_KINDS})[_-]?tests?)/|/test_[^/]*$|[._](?:test|unittest)\.|\.spec\."
)


def is_test(path: str, language: Language | None) -> bool:
    """Whether the file is laid out as tests are, in any language or in its own."""
    conventions = conventions_of(language)
    if conventions.production and re.search(conventions.production, f"/{path}"):
        return False
    return has_shared_layout(path) or bool(conventions.files and re.search(conventions.files, f"/{path}"))


def has_shared_layout(path: str) -> bool:
    """These leave little doubt, whereas `BloodTest.php` may well be about blood."""
    return re.search(_SHARED_LAYOUTS, f"/{path}") is not None
