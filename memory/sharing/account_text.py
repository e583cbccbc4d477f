"""Write the Markdown that tells a reviewer what one file of the log does.

Invariant: equal arguments give equal text, on any machine and in any release with this `FORMAT`. An account is checked
by writing it again, so nothing here asks the clock or Unicode's tables, which differ between versions of Python.

What people wrote stands in indented blocks and code spans, where Markdown gives no character a meaning.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from myc.anchors.records import Place
from myc.memory.records import Author, Operation, author_of
from myc.memory.sharing.changes import NoteChange, changes_in
from myc.memory.sharing.reach import FOLDER
from myc.memory.storage.log import Log
from myc.workspace.text import counted

FORMAT = 1
# Enough of an operation's id to find it again.
ID_LENGTH = 12

_FOOTER = re.compile(r"^<!-- myc account (\{.*\}) -->$", re.MULTILINE)
# These would break a line, reorder the text, or be read by an agent and not by the reviewer.
_HIDDEN = re.compile(
    "[\0-\x08\x0a-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff\U000e0000-\U000e01ef]"
)
_PLAIN_NAME = re.compile(r"(?:[A-Za-z0-9 ,'-]|\.(?= |$)|[^\0-\x9f])+")
_RELATIONS = {"superseded": "By", "linked": "With", "unlinked": "From"}


class Basis(NamedTuple):
    """What an account was written from, besides its file of the log."""

    publisher: str
    # The publisher's replicas, where their operations name no author.
    replicas: list[str]
    # The starts of the ids of the earlier operations that it quotes.
    earlier: list[str]
    format: int = FORMAT

    def author_of(self, operation: Operation) -> Author | None:
        return author_of(operation) or (Author(self.publisher) if operation.replica in self.replicas else None)


def account_text(log_name: str, operations: Sequence[Operation], earlier: Sequence[Operation], basis: Basis) -> str:
    readable = list(filter(Log.can_read, operations))
    changes = changes_in(readable, earlier, basis.author_of)
    tasks = _task_rows(readable, sorted(earlier, key=lambda each: (each.clock, each.replica, each.id)))
    counts = [f"{count:,} {action}" for action, count in Counter(change.action for change in changes).items()]
    counts += [counted(len(tasks), "task")] if tasks else []
    if unread := len(operations) - len(readable):
        counts.append(f"{counted(unread, 'operation')} from a newer myc, not shown")
    paragraphs = [
        f"# Shared by {_name(basis.publisher)}: {', '.join(counts) or 'no change to a note'}",
        f"`myc sync` wrote this from {_span(f'{FOLDER}/{log_name}')}.\n"
        "Editing it changes no note. `myc impact` and `myc doctor` check that the two agree.",
        *(paragraph for change in changes for paragraph in _paragraphs(change)),
        *(["## Tasks", "Their descriptions and comments are in the log.", _block(tasks)] if tasks else []),
        _footer(basis),
    ]
    return "\n\n".join(paragraphs) + "\n"


def basis_in(text: str) -> Basis | None:
    """None if the account's last line is missing or damaged."""
    try:
        fields = json.loads(_FOOTER.findall(text)[-1])
        if type(fields["format"]) is int and fields["format"] > FORMAT:
            return Basis("", [], [], fields["format"])
        basis = Basis(**fields)
    except (LookupError, TypeError, ValueError, RecursionError):
        return None
    if not (isinstance(basis.replicas, list) and isinstance(basis.earlier, list) and basis.format == FORMAT):
        return None
    return basis if all(isinstance(each, str) for each in (basis.publisher, *basis.replicas, *basis.earlier)) else None


def _paragraphs(change: NoteChange) -> Iterator[str]:
    heading = f"## {change.action.capitalize()} {change.note}, by {_author(change.author)}"
    facts = []
    if change.code:
        facts.append(f"{'Taken off' if change.action == 'unanchored' else 'On'} {_places(change.code)}.")
    if change.old_code:
        facts.append(f"Was on {_places(change.old_code)}.")
    if change.labels:
        facts.append(f"Labels: {', '.join(map(_span, change.labels))}.")
    yield "\n".join([heading, *facts])
    if change.action in ("changed", "changed and confirmed"):
        yield from ("Was:", _text(change.old_text), "Now:")
    yield _text(change.text)
    if change.other:
        yield from (f"{_RELATIONS[change.action]} {change.other}:", _text(change.other_text))


def _task_rows(operations: Sequence[Operation], earlier: Sequence[Operation]) -> list[str]:
    known = {each.item: each.fields["title"] for each in earlier if each.entity == "task" and "title" in each.fields}
    changed: dict[str, dict[str, object]] = {}
    for operation in operations:
        if operation.entity == "task":
            changed.setdefault(operation.item, {}).update(operation.fields)
    rows = []
    for task, fields in changed.items():
        is_new = task not in known and "title" in fields
        names = dict.fromkeys(name.partition(":")[0] for name in fields)
        what = "added" if is_new else f"changed {', '.join(names)}"
        status = " [closed]" if fields.get("status") == "closed" else ""
        rows.append(f"{task} {what}{status}: {fields.get('title', known.get(task, ''))}")
    return rows


def _footer(basis: Basis) -> str:
    fields = json.dumps(basis._asdict(), separators=(",", ":"))
    # A name must not end the comment.
    return "<!-- myc account " + re.sub("[<>-]", lambda found: f"\\u{ord(found[0]):04x}", fields) + " -->"


def _text(text: str | None) -> str:
    return "The text is not shown." if text is None else _block(text.split("\n"))


def _block(lines: Iterable[str]) -> str:
    # Editors and commit hooks strip the spaces at the ends of lines, which would make the account look edited.
    return "\n".join(f"    {_visible(line)}".rstrip(" \t") for line in lines).strip("\n") or "The text is empty."


def _places(places: Iterable[Place]) -> str:
    return ", ".join(_span(f"{place} {place.symbol}" if place.symbol else str(place)) for place in places)


def _author(author: Author | None) -> str:
    if author is None:
        return "an unknown author"
    return _name(author.name) + ("'s agent" if author.is_agent else "")


def _name(name: str) -> str:
    is_plain = _PLAIN_NAME.fullmatch(name) and not _HIDDEN.search(name) and name == name.strip(" ")
    return name if is_plain else _span(name)


def _span(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " if len(fence) > 1 or not text else ""
    return f"{fence}{padding}{_visible(text)}{padding}{fence}"


def _visible(text: str) -> str:
    return _HIDDEN.sub(lambda found: ascii(found[0])[1:-1], text)
