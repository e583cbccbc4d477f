"""How the commits in an answer of `myc why` look as text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from myc.cli.answer import Answer, count_within, left_out
from myc.cli.views.budgets import fitted, size_of
from myc.workspace.text import counted, one_item, quoted, stacked

if TYPE_CHECKING:
    from myc.anchors.records import Place
    from myc.memory.service.paging import Paging
    from myc.memory.service.why import ShapingCommit, WhyPage

# A list that is too long for the budget in any case leaves this share of it to the reasons of the commits that it has.
_SHARE_FOR_REASONS = 1 / 3
_LONGEST_SUBJECT = 160
# Unless a budget is given, one message does not fill the screen.
_MOST_LINES = 20
# Trailers such as `Change-Id` and `git-svn-id` tell a reader nothing.
_IDENTIFIER = re.compile(r"[\w-]+-id:", re.IGNORECASE)
# A squashed commit lists the subjects of its parts, and its own subject ends with the number of its pull request.
_AROUND_A_SUBJECT = re.compile(r"^[*-] | \(#\d+\)$")
_WORDS = {
    "commented": "comments changed",
    "documented": "doc comment changed",
    "merged": "changed in a merge",
    "unclear": "arrived from an unclear place",
}


class CommitList:
    def __init__(self, page: WhyPage, paging: Paging) -> None:
        self._page = page
        self._paging = paging
        self._headings: list[str] = []
        # Each message without its subject and trailers, and with the trailers.
        self._reasons: list[str] = []
        self._messages: list[str] = []
        # The numbers of those that were cut for their length alone.
        self._too_long: set[int] = set()
        implied = page.why.places[0]
        for commit in map(_with_a_short_subject, page.why.commits):
            self._headings.append(_heading(commit, implied))
            reasons = _reasons(commit)
            trailers = [trailer for trailer in commit.trailers if not _IDENTIFIER.match(trailer)]
            if len(reasons) > _MOST_LINES and not paging.budget:
                self._too_long.add(len(self._reasons))
                reasons, trailers = [*reasons[: _MOST_LINES - 1], "…"], []
            self._reasons.append("\n".join(reasons))
            self._messages.append("\n".join(reasons + trailers))
            implied = commit.came_from or commit.place

    @property
    def size(self) -> int:
        """Of all of it."""
        return self.size_of_headings + sum(map(_message_size, self._messages))

    @property
    def size_of_headings(self) -> int:
        return size_of(self._headings)

    def rows(self, room: int) -> list[str]:
        """Trailers are the first to go, then the longest reasons, and commits last."""
        count = self._count_within(room)
        headings, reasons, messages = self._headings[:count], self._reasons[:count], self._messages[:count]
        shown = messages if self.size <= room else fitted(reasons, room - size_of(headings), _message_size)
        rows: list[str] = []
        for heading, message in zip(headings, shown, strict=True):
            rows += [heading, _message_row(message)] if message else [heading]
        cut = [number for number in range(count) if shown[number] not in (reasons[number], messages[number])]
        remarks = messages_cut(len(self._too_long.intersection(range(count)).union(cut)))
        if shown != messages and not remarks:
            remarks = ["Trailers left out by the budget."]
        remarks += left_out(
            Answer({}, following=self._page.following), self._paging, count, len(self._headings) - count
        )
        return rows + [f"… {remark}" for remark in remarks]

    def _count_within(self, room: int) -> int:
        count = count_within(self._headings, room)
        if count == len(self._headings):
            return count
        for_reasons = min(sum(map(_message_size, self._reasons[:count])), int(room * _SHARE_FOR_REASONS))
        return max(count_within(self._headings, room - for_reasons), 1)


def messages_cut(count: int) -> list[str]:
    return [f"{counted(count, 'message')} cut by the budget. Raise --budget, or use `git show -s ID`."] if count else []


def actions_text(actions: Sequence[str]) -> str:
    return ", ".join(_WORDS.get(action, action) for action in actions)


def place_text(place: Place, beside: Place | None = None) -> str:
    """Without what it has in common with the other place."""
    if beside and beside.path == place.path:
        return place.symbol or "at the top level"
    has_own_symbol = place.symbol and not (beside and beside.symbol == place.symbol)
    return f"{place.path}::{place.symbol}" if has_own_symbol else place.path


def _with_a_short_subject(commit: ShapingCommit) -> ShapingCommit:
    """Some people write all their reasoning in one paragraph, which git takes for the subject."""
    subject = commit.subject
    if len(subject) <= _LONGEST_SUBJECT:
        return commit
    sentence_end = subject.rfind(". ", 0, _LONGEST_SUBJECT) + 1
    word_end = subject.rfind(" ", 0, _LONGEST_SUBJECT) + 1
    cut = sentence_end or word_end or _LONGEST_SUBJECT
    short = subject[:cut].strip() + ("" if sentence_end else " …")
    return commit._replace(subject=short, body=f"{subject[cut:].strip()}\n\n{commit.body}")


def _reasons(commit: ShapingCommit) -> list[str]:
    """The lines of its body, without blank ones and without the paragraphs that repeat another or the subject."""
    said = {_gist(commit.subject)}
    lines = []
    for paragraph in filter(None, commit.body.split("\n\n")):
        if (gist := _gist(paragraph)) not in said:
            said.add(gist)
            lines += paragraph.split("\n")
    return lines


def _gist(text: str) -> str:
    return _AROUND_A_SUBJECT.sub("", text).casefold()


def _heading(commit: ShapingCommit, implied: Place) -> str:
    """The code's place is named only where it is not what the row above implies."""
    here, did = commit.place, actions_text(commit.actions)
    if commit.came_from:
        joint = " from" if commit.actions == ("extracted",) else "; was"
        did += f"{joint} {place_text(commit.came_from, here)}"
    row = f"{commit.id[:10]} {commit.time[:10]} {commit.author}: {commit.subject} [{did}]"
    is_elsewhere = here.path != implied.path or implied.symbol not in (None, here.symbol)
    return stacked(row, f"    as {place_text(here)}") if is_elsewhere else one_item(row)


def _message_row(message: str) -> str:
    return quoted(f"    > {message}")


def _message_size(message: str) -> int:
    return size_of([_message_row(message)]) if message else 0
