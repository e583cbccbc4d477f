"""Tell from a path whether a page is meant to describe today's code, and whose code a source file is."""

import re
from functools import cache

from myc.indexer.layouts import has_shared_layout
from myc.indexer.prose.past import past_of
from myc.indexer.prose.paths import is_foreign, is_prose
from myc.memory.docs.spelling import is_code_like

# Pages about what may come, or about other projects. Some projects call their changelog `RELEASE.md`.
_NOT_OF_TODAY = r"/[._\d-]*(?:proposals?|rfcs?|[a-z]eps?|release|change)(?:/|\.[a-z]+$|$)|[-_/]compar(?:e|ison)s?\."
_FOR_CONTRIBUTORS = (
    r"contribut|hacking|develop|architecture|internals?\b|maintain|releasing|\bagents?\.md|claude\.md|gemini\.md"
    r"|copilot-instructions|\.cursor|rules$|/design|/adrs?/|/decisions/|building\b|/dev/"
)
_SAMPLES = (
    r"/(?:(?:[\w-]*[-_.])?(?:examples?|samples?|demos?)(?:[-_.][\w-]*)?|playground|bench(?:es|marks?)?|docs?|docs_src"
    r"|website|site|tutorials?|extras|notebooks?)/|\.ipynb$"
)
_TOOLING = r"^(?:scripts?|hack|ci|\.github)/"
_TESTS = r"[._-](?:[A-Z]\w*)?[Tt]ests?[./]|/tests?\.\w+$|_spec\.|/conftest\.|/\w+Test/"


def is_checked(path: str) -> bool:
    return is_prose(path) and why_left_alone(path) is None


def why_left_alone(path: str) -> str | None:
    """Of a page that is prose."""
    lower = f"/{path.lower()}"
    if re.search(r"/(?:src|lib)/(?!.*(?:readme|/docs?/)).*\.txt$", lower):
        return "a text file among the sources is most likely data"
    if past := past_of(path):
        return (
            "it belongs to one version or date" if past == "old docs" else "it tells of the past, as a changelog does"
        )
    if re.search(_NOT_OF_TODAY, lower):
        return "it tells of plans, releases or other projects"
    return None


@cache
def is_for_contributors(path: str) -> bool:
    """Such a page speaks of the repository's own files and tests. Any other may speak of the reader's."""
    return re.search(_FOR_CONTRIBUTORS, f"/{path.lower()}") is not None


def is_own_code(path: str) -> bool:
    return not is_foreign(path) and not re.search(r"[.-]min\.\w+$", path)


@cache
def sample_folder(path: str) -> str | None:
    """The folder of examples, benchmarks or the website that holds a file. Its names are not the project's API."""
    if re.fullmatch(r"doc/[^/]+\.go", path):
        # In Go that is a package which writes docs.
        return None
    # In Java and its kin, `com/example/` is a package.
    outside_packages = re.sub(r"/src/main/.*", "/", f"/{path}")
    found = re.search(_SAMPLES, outside_packages, re.IGNORECASE)
    return outside_packages[1 : found.end()] if found else None


@cache
def is_test_code(path: str) -> bool:
    """A package's own tools for its users' tests, such as `django/test/client.py`, are part of its API."""
    if re.fullmatch(r"(?:src/)?\w+/test/(?!test_)\w+\.py|packages/[\w-]+-test/src/\w+\.[jt]s", path):
        return False
    return has_shared_layout(path) or re.search(_TESTS, f"/{path}") is not None


def is_within_reach(page: str, path: str, name: str) -> bool:
    """Tests and examples define names such as `Article`, which the docs use for the reader's own."""
    is_sample, is_test = sample_folder(path) is not None, is_test_code(path)
    if not (is_sample or is_test or re.search(_TOOLING, path)):
        return True
    if (sample_folder(page) or is_test_code(page)) and path.startswith(f"{page.rpartition('/')[0]}/"):
        return True
    is_a_test = is_test and re.match(r"test_|[Tt]est[A-Z][a-z]+[A-Z]", name) is not None
    return not is_sample and (is_a_test or (is_for_contributors(page) and is_code_like(name)))
