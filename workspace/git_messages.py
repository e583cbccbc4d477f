"""Read commits' messages, and tell what they explain from their bookkeeping."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from myc.workspace import git
from myc.workspace.text import timestamp

_LOG = ("log", "--no-walk=unsorted", "--stdin", "-z", "--no-show-signature", "--no-notes", "--encoding=UTF-8")
_FIELDS = ("%H", "%aN", "%at", "%s", "%b")
# Git takes any last paragraph such as "Note: this is slow" for a trailer. Here the key must be one that tools use.
_TRAILER = re.compile(
    r"""[\w-]+-(?:by|id|to|on|url|link|bug|with|revid|position):\s.*
    | (?:cc|cq|differential\ revision|reviewe(?:rs|d\ by)):\s.*
    | (?:bugs?|issues?|fix(?:es|ed)?|closes?|resolves?|refs?|see|link|pr|ticket|jira)[:=]?(?:\ +(?=\S*[\d/])\S+)+
    | fixes:\ [0-9a-f]{7,}\ .*
    | \(cherry\ picked\ from\ commit\ \w+\)""",
    re.IGNORECASE | re.VERBOSE,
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
    log = git.run(root, *_LOG, "--ignore-missing", f"--format={'%x00'.join(_FIELDS)}", "--", stdin=request)
    fields = iter(log.decode(errors="replace").split("\0"))
    found = {}
    for commit, author, seconds, subject, rest in zip(*[fields] * len(_FIELDS), strict=False):
        found[commit] = Message(subject, *split_trailers(rest), author, timestamp(min(int(seconds or 0), 2**37)))
    return found


def split_trailers(text: str) -> tuple[str, tuple[str, ...]]:
    """Trailers may end any paragraph, since a squashed commit joins several messages."""
    paragraphs: list[str] = []
    trailers: list[str] = []
    for paragraph in re.split(r"\n\s*\n", text.replace("\r\n", "\n").strip("\n")):
        lines = [line.rstrip() for line in paragraph.split("\n")]
        kept = len(lines)
        while kept and _TRAILER.fullmatch(lines[kept - 1].strip()):
            kept -= 1
        trailers += map(str.strip, lines[kept:])
        if any(line.strip("- ") for line in lines[:kept]):
            paragraphs.append("\n".join(lines[:kept]))
    return "\n\n".join(paragraphs), tuple(dict.fromkeys(trailers))
