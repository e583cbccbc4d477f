"""Tell from its path that a page is about the past. Such a page ranks lower, and may rightly name code that is gone."""

import re
from typing import Literal

Past = Literal["changelog", "upgrade guide", "old docs"]

# What follows a word that is the whole name of a folder or a file.
_END = r"(?:/|\.[a-z]+$|$)"
_START = r"/[._\d-]*"
_CHANGELOG = (
    rf"{_START}(?:changes|changesets?|news(?:\.d|fragments)?|releases|upcoming|blog|posts|announcements?|advisories)"
    rf"{_END}|{_START}history(?:/index|/readme)?(?:\.[a-z]+)?$"
    r"|change[-_]?log|release[-_]?notes?|relnotes|what'?[-_]?s[-_]?new"
    r"|/(?:changes|history|news|releases?|announc\w+|new[-_]in)[-_./]+v?\d"
)
_UPGRADE_GUIDE = (
    rf"{_START}(?:migration|migrate|deprecations?|deprecated){_END}|[-_/]upgrades?{_END}"
    r"|upgrading|migrating|breaking[-_]?changes|[-_]deprecations?\.|\d[-_.]migration|porting[-_](?:to|from)"
    r"|(?:upgrade|migration|migrate)[-_.]?(?:guide|from|to\b|to_|notes|instructions|version|v?\d)"
)
_ARCHIVE = (
    rf"{_START}(?:archived?|archives|legacy|old|obsolete|attic|post-?mortems?|versions|previous[-_]versions){_END}"
    r"|historical"
)
# A copy of the docs for one release, a page about one, or a dated post.
_VERSIONED = (
    r"/versioned[-_]|/version[-_]v?\d|/v?\d+(?:\.(?:\d+|x))+[^/]*(?:/|$)|/(?:docs?|site|content)/(?:.*/)?v\d+/"
    r"|[-_]v?\d+(?:\.\d+)+\.[a-z]+$|/\d{4}-\d\d-\d\d[^/]*(?:/|$)"
)
# Such as `1.2-setup.md`, which is not a version.
_NUMBERED_CHAPTER = r"/\d+\.\d+[-_ ](?!alpha|beta|rc)[a-z][^/]*"


def past_of(path: str) -> Past | None:
    """None for a page that is meant to hold today."""
    lower = f"/{path.lower()}"
    if re.search(_CHANGELOG, lower):
        return "changelog"
    if re.search(_UPGRADE_GUIDE, lower):
        return "upgrade guide"
    is_old = re.search(_ARCHIVE, lower) or re.search(_VERSIONED, re.sub(_NUMBERED_CHAPTER, "/", lower))
    return "old docs" if is_old else None
