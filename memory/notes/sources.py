"""The last line of a note that was made from a passage, which says where that was.

It is plain text, so that it reaches every reader: older versions of myc, and reviewers of a sync.
"""

import re

_LABEL = "\nSource: "


def with_source(text: str, path: str, start: int, end: int) -> str:
    return f"{text}{_LABEL}{path}:{start}-{end}"


def split_source(text: str) -> tuple[str, str]:
    """The note's own words, and the place as `PATH:START-END`. That is empty for any other note."""
    own, _, place = text.rpartition(_LABEL)
    return (own, place) if own and re.fullmatch(r".+:\d+-\d+", place) else (text, "")
