"""A progress bar for a terminal. It appears only once the work has proved slow."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from myc.workspace.text import counted

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.2
_REDRAW_SECONDS = 0.1
_WIDTH = 30


class ProgressBar:
    """Call it with the work done and the total. It clears itself when they are equal, and can then be used again."""

    def __init__(self, doing: str = "Indexing", noun: str = "file") -> None:
        self._doing = doing
        self._noun = noun
        self._next_draw: float | None = None
        self._display: Progress | None = None

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if self._next_draw is None:
            self._next_draw = now + _QUIET_SECONDS
        if done == total:
            if self._display is not None:
                self._display.stop()
            self._next_draw, self._display = None, None
        elif now >= self._next_draw:
            self._draw(done, total)
            self._next_draw = now + _REDRAW_SECONDS

    def _draw(self, done: int, total: int) -> None:
        if self._display is None:
            self._display = _start_display(self._doing)
            self._display.add_task("")
        count = f"{done:,} of {counted(total, self._noun)}"
        self._display.update(self._display.task_ids[0], completed=done, total=total, description=count, refresh=True)


def _start_display(doing: str) -> Progress:
    # Importing rich takes about as long as a whole quick command.
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    display = Progress(
        doing,
        BarColumn(_WIDTH),
        "{task.description}",
        console=Console(stderr=True),
        # Refreshing by itself would start a thread, and a process with threads cannot fork its workers.
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    display.start()
    # Interrupted work never stops the display, and would leave the terminal without a cursor.
    display.console.show_cursor()
    return display
