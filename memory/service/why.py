"""Say why some code is as it is: by its notes, the passages that speak of it, and the commits that shaped it."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from myc.anchors.lineage.records import Action, Stop
from myc.anchors.lineage.tracing import Event, Lineage, trace
from myc.anchors.records import Place
from myc.indexer import sources
from myc.indexer.targets import Target
from myc.memory.ranking.passages import Passage
from myc.memory.records import Note
from myc.memory.service import passages, spans
from myc.memory.service.paging import check_at_least
from myc.memory.service.request import Request, use_case
from myc.workspace import git_messages
from myc.workspace.errors import InputError
from myc.workspace.git_messages import Message
from myc.workspace.text import counted

DEFAULT_SECONDS = 120
# Hosts give up on a tool after a minute.
SECONDS_FOR_AGENTS = 30
_LAST_LINE = 10**9
_MOST_PLACES_NAMED = 3
_NO_MESSAGE = Message("", "", (), "", "")


class ShapingCommit(NamedTuple):
    id: str
    subject: str
    # The code's place in that commit. A file's lines are 0.
    path: str
    symbol: str | None
    start: int
    end: int
    actions: tuple[Action, ...]
    # Where the code was before it was moved or renamed, or the code from which it was extracted.
    came_from: Place | None
    author: str
    time: str
    # The rest of the message, without its trailers.
    body: str
    trailers: tuple[str, ...]

    @property
    def place(self) -> Place:
        return Place(self.path, self.start, self.end, self.symbol)


class HistoryGap(NamedTuple):
    """Why older commits may be missing."""

    reason: str
    commit: str | None
    text: str


class Why(NamedTuple):
    # Today's places of the code. A name has one for each overload, and a file's lines are 0.
    places: tuple[Place, ...]
    notes: list[Note]
    passages: list[Passage]
    # Newest first.
    commits: list[ShapingCommit]
    # What has been done to the code since HEAD.
    uncommitted: tuple[Action, ...]
    # How many commits are left out because they only reformatted it, or only changed its doc comment.
    reformatted: int
    documented: int
    gaps: tuple[HistoryGap, ...]


class WhyPage(NamedTuple):
    why: Why
    # How many commits the whole answer has, how many of them come after this page, and the oldest.
    total: int
    following: int
    oldest: ShapingCommit | None


@use_case
def why(
    request: Request, target: str, *, everything: bool = False, deep: bool = False, seconds: int = DEFAULT_SECONDS
) -> WhyPage:
    """The rows that are paged are commits. Notes and passages come with the first page.

    `everything` keeps the commits that are otherwise only counted. `deep` goes on past an extraction.
    """
    check_at_least("The time limit in seconds", seconds, 1)
    targets = _targets(request, target)
    _check_is_readable(request, targets[0])
    lineage, gaps = _history(request, targets, seconds, deep)
    for gap in gaps:
        request.warn(gap.text)
    committed = [event for event in lineage.events if event.commit]
    events = [event for event in committed if everything or not event.is_minor]
    left_out = Counter(event.actions[0] for event in committed if event.is_minor and not everything)
    page = request.paging.page(events)
    if request.paging.offset and not page.rows:
        request.warn(f"The offset is past the end: the history has {counted(page.total, 'commit')}.")
    # The oldest commit is named on every page.
    commits = _with_messages(request, page.rows + events[-1:])
    is_first_page = not request.paging.offset
    found = Why(
        tuple(Place(path, *(lines or (0, 0)), symbol and symbol.qualified_name) for path, lines, symbol in targets),
        _notes(request, targets) if is_first_page else [],
        _passages(request, targets) if is_first_page else [],
        commits[: len(page.rows)],
        next((event.actions for event in lineage.events if not event.commit), ()),
        left_out["reformatted"],
        left_out["documented"],
        tuple(gaps),
    )
    return WhyPage(found, page.total, page.following, commits[-1] if commits else None)


def _targets(request: Request, written: str) -> list[Target]:
    try:
        return spans.targets_of(request, written)
    except InputError as error:
        if error.code not in ("no_such_symbol", "no_such_file") or not request.workspace.head():
            raise
        from myc.memory.service.former_targets import what_became_of

        if news := what_became_of(request, written):
            raise InputError(error.code, news) from None
        raise


def _check_is_readable(request: Request, target: Target) -> None:
    """A whole file has a history even if it is not text."""
    try:
        if target.lines and not target.symbol:
            lines = sources.read_text(request.workspace.root, target.path).split("\n")
            if not "".join(lines[target.lines[0] - 1 : target.lines[1]]).strip():
                place = Place(target.path, *target.lines)
                raise InputError("empty_span", f"{place} is blank, so it has no history. Give lines with text.")
    except sources.Unreadable as refusal:
        fault = f"myc does not read the lines of {target.path}, because it is {refusal}."
        raise InputError("unreadable_file", f"{fault} Give the path alone for the file's history.") from None


def _history(request: Request, targets: list[Target], seconds: int, deep: bool) -> tuple[Lineage, list[HistoryGap]]:
    workspace = request.workspace
    if workspace.git_dir is None:
        return Lineage([], [], []), [HistoryGap("no_git", None, "This is no git repository, so there are no commits.")]
    if not workspace.head():
        return Lineage([Event(None, Place(targets[0].path, 0, 0), ("introduced",), None)], [], []), []
    lineage = trace(request.current.index.current(), request.stores.lineage, targets, seconds, into_sources=deep)
    gaps = [HistoryGap(stop.reason, stop.commit, _in_words(stop)) for stop in lineage.stops]
    if lineage.unfinished:
        commit = lineage.unfinished[0]
        text = f"History was read only as far as {commit[:10]}, in the {counted(seconds, 'second')} allowed."
        gaps.append(HistoryGap("limit", commit, f"{text} Ask again to go on from there, or raise --seconds."))
    return lineage, gaps


def _in_words(stop: Stop) -> str:
    about = ", ".join(stop.about[:_MOST_PLACES_NAMED])
    reasons = {
        "shallow": "this clone is shallow. The code is older, and `git fetch --unshallow` gets the rest",
        "undecidable": f"the code may have come from any of {about}",
        "missing": f"this clone lacks an old version of {about or 'a folder'}. `git fetch --refetch --no-filter` gets"
        " what a partial clone has left out",
        "unreadable": f"an old version of {about} is binary, too large or stored through a git filter",
        "limit": f"the code is not in its own file before that, and {about}",
    }
    return f"History ends at {stop.commit[:10]}, because {reasons[stop.reason]}."


def _with_messages(request: Request, events: list[Event]) -> list[ShapingCommit]:
    messages = git_messages.messages(request.workspace.root, [event.commit for event in events if event.commit])
    commits = []
    for commit, (path, start, end, symbol), actions, came_from in events:
        assert commit
        subject, body, trailers, author, time = messages.get(commit, _NO_MESSAGE)
        commits.append(
            ShapingCommit(commit, subject, path, symbol, start, end, actions, came_from, author, time, body, trailers)
        )
    return commits


def _notes(request: Request, targets: list[Target]) -> list[Note]:
    """Those on the code itself come before those on all of its class, file or folder."""
    on_lines = (spans.notes_on(request, path, *(lines or (1, _LAST_LINE))) for path, lines, _ in targets)
    notes = {note.id: note for each in on_lines for note in each}
    path, lines, _ = targets[0]

    def extent(note: Note) -> int:
        places = (anchor.place for anchor in note.anchors if anchor.overlaps(*(lines or (1, _LAST_LINE))))
        sizes = (place.end - place.start for place in places if place and place.path == path and not place.is_area)
        return min(sizes, default=_LAST_LINE)

    return sorted(notes.values(), key=extent)


def _passages(request: Request, targets: list[Target]) -> list[Passage]:
    found = (passage for target in targets for passage in passages.about(request, target))
    return list({(passage.path, passage.start): passage for passage in found}.values())
