"""One person's way through the list: what is left, what was answered, and how to go back.

Nothing here knows of keys or of the screen.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from myc.cli.views.triage import DONE, tally
from myc.memory.service import triage
from myc.memory.service.request import Request
from myc.memory.triage.records import Settled, TriageAnswer, TriageItem
from myc.workspace.errors import MycError
from myc.workspace.grouping import grouped

Result = TypeVar("Result")


class _Step(NamedTuple):
    # The items that were waiting before it.
    waiting: list[TriageItem]
    # None for a skip.
    settled: Settled | None
    # The drafts that it stored.
    typed: dict[str, str]


class Sitting:
    def __init__(self, request: Request, items: list[TriageItem]) -> None:
        self._request = request
        self._steps: list[_Step] = []
        self._unwritten: tuple[list[TriageItem], Sequence[TriageAnswer]] | None = None
        self.total = len(items)
        # Notes that were hit by the same change follow the most doubtful of them.
        self.waiting = [item for group in grouped(items, lambda item: item.group) for item in group]
        # By anchor: text that was typed and is not stored.
        self.drafts: dict[str, str] = {}
        # What the last key did, and any warnings that came of it.
        self.message = ""
        self.warnings: list[str] = []
        # Why the last answer was not stored.
        self.refusal: str | None = None

    @property
    def item(self) -> TriageItem | None:
        return self.waiting[0] if self.waiting else None

    @property
    def group(self) -> list[TriageItem]:
        """The item on the screen, and the others that the same change hit."""
        return [each for each in self.waiting if each.group == self.waiting[0].group]

    @property
    def settled(self) -> list[Settled]:
        return [step.settled for step in self._steps if step.settled]

    def answer(self, replies: Sequence[TriageAnswer]) -> None:
        """Move on at once. `write` stores the replies, so that the next item can be drawn first."""
        self._unwritten = (self.waiting, replies)
        answered = {reply.anchor for reply in replies}
        dropped = {reply.anchor for reply in replies if reply.action == "drop"}
        retracted = {item.note for item in self.waiting if item.anchor in dropped and not item.is_task}
        self.waiting = [item for item in self.waiting if item.anchor not in answered and item.note not in retracted]
        self._say("")

    def write(self) -> bool:
        """Return whether there was anything to store. A refusal brings its item back."""
        if self._unwritten is None:
            return False
        (before, replies), self._unwritten = self._unwritten, None
        try:
            settled = self._ask(lambda request: triage.settle(request, replies))
        except MycError as error:
            self.waiting, self.refusal = before, error.message
            self._look_again({reply.anchor for reply in replies})
            return True
        self.message = f"{_in_words(settled)}."
        worded = {reply.anchor for reply in replies if reply.text is not None}
        typed = {anchor: self.drafts.pop(anchor) for anchor in worded & self.drafts.keys()}
        self._steps.append(_Step(before, settled, typed))
        edited = {item.note for item in before if item.anchor in worded}
        self._look_again({item.anchor for item in self.waiting if item.note in edited})
        return True

    def skip(self, items: Sequence[TriageItem]) -> None:
        self._steps.append(_Step(self.waiting, None, {}))
        skipped = {item.anchor for item in items}
        self.waiting = [item for item in self.waiting if item.anchor not in skipped]
        self._say("Skipped.")

    def undo(self) -> None:
        """Go back one step. Text that was typed for it becomes a draft again."""
        self._say("" if self._steps else "There is nothing to undo.")
        if not self._steps:
            return
        before, settled, typed = self._steps[-1]
        if settled:
            try:
                self._ask(lambda request: triage.undo(request, settled.receipt))
            except MycError as error:
                self.refusal = error.message
                return
            self.message = f"Undone: {_in_words(settled)}."
        self._steps.pop()
        self.waiting = before
        self.drafts |= typed

    def _say(self, message: str) -> None:
        self.message, self.warnings = message, []

    def _look_again(self, anchors: set[str]) -> None:
        now = (self._as_it_stands(item) if item.anchor in anchors else item for item in self.waiting)
        self.waiting = list(filter(None, now))

    def _as_it_stands(self, item: TriageItem) -> TriageItem | None:
        """None if someone else has dropped it meanwhile."""
        try:
            return self._ask(lambda request: triage.item(request, item.anchor, commits=False))
        except MycError as error:
            return None if error.code == "not_found" else item

    def _ask(self, use_case: Callable[[Request], Result]) -> Result:
        request = self._request.renewed()
        result = use_case(request)
        for warning in request.warnings:
            # The first request's warnings are printed at the end, when this screen is gone.
            if warning not in self._request.warnings:
                self.warnings.append(warning)
                self._request.warn(warning)
        return result


def _in_words(settled: Settled) -> str:
    if len(settled.outcomes) > 1:
        return tally(outcome.action for outcome in settled.outcomes)
    (outcome,) = settled.outcomes
    return f"{outcome.note} {DONE[outcome.action]}{f' at {outcome.place}' if outcome.place else ''}"
