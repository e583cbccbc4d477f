"""Read commits' messages with their secrets masked, and tell what they explain from their bookkeeping."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from myc.workspace import git
from myc.workspace.text import timestamp

_FIELDS = ("%H", "%aN", "%at", "%s", "%b")
# A commit may claim any time. This one is in the year 6325, and a far later one cannot be written as a date.
_LATEST_TIME = 2**37
# Git takes any last paragraph such as "Note: this is slow" for a trailer. Here the key must be one that tools use.
_TRAILER = re.compile(
    r"""[\w-]+-(?:by|id|to|on|url|link|bug|with|revid|position):\s.*
    | (?:cc|cq|differential\ revision|reviewe(?:rs|d\ by)):\s.*
    | (?:bugs?|issues?|fix(?:es|ed)?|closes?|resolves?|refs?|see|link|pr|ticket|jira)[:=]?(?:\ +(?=\S*[\d/])\S+)+
    | fixes:\ [0-9a-f]{7,}\ .*
    | \(cherry\ picked\ from\ commit\ \w+\)""",
    re.IGNORECASE | re.VERBOSE,
)
# Lists of files that no person wrote: those of a conversion from Mercurial, and git's own of a merge's conflicts.
_FILE_LISTS = re.compile(
    r"""^--HG-- (?:\n (?:rename|extra|branch)\ :\ .*)* $
    | ^(?:\#\ )?Conflicts: \n* (?:\n \#? (?:\t|\ {4,}) \S+)+ $""",
    re.MULTILINE | re.VERBOSE,
)


class Message(NamedTuple):
    subject: str
    body: str
    trailers: tuple[str, ...]
    author: str
    # When it was written, in ISO 8601 and UTC.
    time: str


def messages(root: str, commits: Sequence[str]) -> dict[str, Message]:
    """Those that this clone lacks are left out."""
    request = "".join(f"{commit}\n" for commit in commits if git.is_object_id(commit)).encode()
    if not request:
        return {}
    options = ("--no-walk=unsorted", "--ignore-missing", "--stdin", "-z", f"--format={'%x00'.join(_FIELDS)}")
    fields = iter(git.log(root, *options, "--", stdin=request).decode(errors="replace").split("\0"))
    found = {}
    for commit, author, seconds, subject, rest in zip(*[fields] * len(_FIELDS), strict=False):
        time = timestamp(min(int(seconds or 0), _LATEST_TIME))
        found[commit] = Message(*masked_parts(subject, rest), author, time)
    return found


def subject_of(root: str, commit: str) -> str:
    """Empty if this clone lacks the commit."""
    message = messages(root, [commit]).get(commit)
    return message.subject if message else ""


def masked_parts(subject: str, rest: str) -> tuple[str, str, tuple[str, ...]]:
    """The subject, body and trailers of a message as git gives it, fit to be shown or stored."""
    from myc.workspace.secrets.masking import mask_each

    subject, rest = mask_each([subject, rest])
    return subject, *split_trailers(rest)


def split_trailers(text: str) -> tuple[str, tuple[str, ...]]:
    """Trailers may end any paragraph, since a squashed commit joins several messages."""
    paragraphs: list[str] = []
    trailers: list[str] = []
    written = _FILE_LISTS.sub("", text.replace("\r\n", "\n"))
    for paragraph in re.split(r"\n\s*\n", written.strip("\n")):
        lines = [line.rstrip() for line in paragraph.split("\n")]
        kept = len(lines)
        while kept and _TRAILER.fullmatch(lines[kept - 1].strip()):
            kept -= 1
        trailers += map(str.strip, lines[kept:])
        if any(line.strip("- ") for line in lines[:kept]):
            paragraphs.append("\n".join(lines[:kept]))
    return "\n\n".join(paragraphs), tuple(dict.fromkeys(trailers))
