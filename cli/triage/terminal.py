"""Run the screen until the person leaves, and then say what was done.

prompt_toolkit reads the keys, draws, follows the terminal's size, and puts the terminal back as it was.
"""

from __future__ import annotations

import asyncio
import signal
from contextlib import suppress
from typing import TYPE_CHECKING

from prompt_toolkit.application import Application

from myc.cli.answer import Answer
from myc.cli.triage.histories import Histories
from myc.cli.triage.keys import Keys
from myc.cli.triage.screen import Screen
from myc.cli.triage.sitting import Sitting
from myc.cli.views.triage import tally
from myc.workspace.text import counted, quoted

if TYPE_CHECKING:
    from myc.memory.service.paging import Page
    from myc.memory.service.request import Request
    from myc.memory.triage.records import TriageItem

_INTERRUPTED = 130
# The commits of this many items are looked up ahead, the one on the screen included.
_LOOKED_AHEAD = 3
# How long Esc waits to see if it is the start of another key.
_ESCAPE_SECONDS = 0.05


def go_through(request: Request, found: Page[TriageItem]) -> Answer:
    sitting = Sitting(request, found.rows)
    was_interrupted = _Terminal(request, sitting).run()
    if sitting.write() and sitting.refusal:
        request.warn(f"The last answer was not stored. {sitting.refusal}")
    return _summary(sitting, found)._replace(exit_code=_INTERRUPTED if was_interrupted else 0)


class _Terminal:
    def __init__(self, request: Request, sitting: Sitting) -> None:
        self._sitting = sitting
        self._histories = Histories(request, lambda: self._application.invalidate())
        self._screen = Screen(sitting, self._histories)
        self._keys = Keys(sitting, self._screen, self._leave)
        self._shown: str | None = None
        self._application: Application[bool] = Application(
            self._screen.layout,
            key_bindings=self._keys.bindings,
            full_screen=True,
            before_render=self._before_drawing,
            after_render=self._after_drawing,
        )
        self._application.ttimeoutlen = _ESCAPE_SECONDS

    def run(self) -> bool:
        """Return whether it was interrupted."""
        was_interrupted = True
        # These come when the terminal has gone away.
        with suppress(EOFError, OSError):
            was_interrupted = self._application.run(pre_run=self._listen, set_exception_handler=False)
        self._keys.keep_draft()
        return was_interrupted

    def _listen(self) -> None:
        loop = asyncio.get_running_loop()
        for ending in (signal.SIGTERM, signal.SIGHUP):
            loop.add_signal_handler(ending, self._leave, True)
        loop.set_exception_handler(lambda _, context: self._fail(context.get("exception")))

    def _leave(self, was_interrupted: bool) -> None:
        if not self._application.is_done:
            self._application.exit(result=was_interrupted)

    def _fail(self, error: BaseException | None) -> None:
        """A bug ends the screen, and is then reported like any other."""
        if error and self._application.is_running and not self._application.is_done:
            self._application.exit(exception=error)

    def _before_drawing(self, application: Application[bool]) -> None:
        item = self._sitting.item
        if (shown := item and item.anchor) != self._shown:
            self._shown = shown
            self._screen.scroll_to_top()
            # Another note is written out whole, and not as a patch on the last one, which a screen reader cannot read.
            application.renderer.erase(leave_alternate_screen=False)

    def _after_drawing(self, application: Application[bool]) -> None:
        if application.is_done:
            return
        if self._sitting.write():
            application.invalidate()
        self._histories.look_up(self._sitting.waiting[:_LOOKED_AHEAD])


def _summary(sitting: Sitting, found: Page[TriageItem]) -> Answer:
    outcomes = [outcome for settled in sitting.settled for outcome in settled.outcomes]
    notes = {item.anchor: item.note for item in found.rows}
    rows = [quoted(f"Typed for {notes[anchor]}, and not stored: {text}") for anchor, text in sitting.drafts.items()]
    dropped = dict.fromkeys(each.note for each in outcomes if each.action == "drop")
    rows += (quoted(f"Dropped {note}. `myc restore {note}` brings it back.") for note in dropped)
    answered = {outcome.anchor for outcome in outcomes}
    left = found.total - sum(item.anchor in answered or item.note in dropped for item in found.rows)
    footer = f"{tally(outcome.action for outcome in outcomes) or 'Nothing was settled'}."
    footer += f" {counted(left, 'anchor')} left." if left else ""
    footer += " `myc sync` and a commit share what is not private." if outcomes else ""
    return Answer({}, rows, footer)
