"""Tell from a path whether a page is meant to describe today's code, and whose code a source file is."""

import re
from functools import cache

from myc.indexer.layouts import has_shared_layout
from myc.indexer.prose.paths import is_foreign, is_prose
from myc.memory.docs.spelling import is_code_like

# A folder or a file whose whole name says that it tells of the past, or of what may come.
_OF_THE_PAST = (
    r"/[._\d-]*(?:changes?|changelogs?(?:\.d)?|changesets?|history|news|newsfragments|releases?|upcoming|migration"
    r"|migrate|deprecations?|deprecated|blog|posts|announcements?|archived?|archives|legacy|old|obsolete|attic"
    r"|proposals?|rfcs?|[a-z]eps?|post-?mortems?|advisories|versions|previous[-_]versions)(?:/|\.[a-z]+$|$)"
    r"|change[-_]?log|release[-_]?notes?|relnotes|what[-_]?s[-_]?new|breaking[-_]?changes|upgrad(?:e|ing)|migrating"
    r"|migration[-_](?:guide|from|to|notes|v?\d)|\d[-_.]migration|migrate[-_](?:from|to|v?\d)|[-_]deprecations?\."
    r"|/(?:changes|history|news|releases?|announc\w+|new[-_]in)[-_.]+v?\d|porting[-_](?:to|from)"
    r"|historical|[-_/]compar(?:e|ison)s?\."
)
# A copy of the docs for one release, a page about one, or a dated post.
_VERSIONED = (
    r"/versioned[-_]|/version[-_]v?\d|/v?\d+(?:\.(?:\d+|x))+[^/]*(?:/|$)|/(?:docs?|site|content)/(?:.*/)?v\d+/"
    r"|[-_]v?\d+(?:\.\d+)+\.[a-z]+$|/\d{4}-\d\d-\d\d[^/]*(?:/|$)"
)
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
    if re.search(_OF_THE_PAST, lower):
        return "it tells of the past, as a changelog does"
    # A numbered chapter, such as `1.2-setup.md`, is not a version.
    if re.search(_VERSIONED, re.sub(r"/\d+\.\d+[-_ ](?!alpha|beta|rc)[a-z][^/]*", "/", lower)):
        return "it belongs to one version or date"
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
