"""Lay out the screen: a heading, a page that scrolls, a field to type in, and the keys."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import ConditionalContainer, Dimension, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl, UIContent, UIControl

from myc.cli.triage import pages
from myc.cli.triage.histories import Histories
from myc.cli.triage.rows import BLANK, Row, prose
from myc.cli.triage.sitting import Sitting
from myc.cli.views.triage import tally
from myc.workspace.text import counted, one_item

# In "text" and "target", keys go to the field.
Mode = Literal["item", "help", "text", "target"]

_FIELD_KEYS: dict[Mode, dict[str, str]] = {
    "text": {"Enter": "save", "^O": "new line", "^G": "$EDITOR", "Esc": "back"},
    "target": {"Enter": "re-anchor", "Esc": "back"},
}
_PROMPTS: dict[Mode, str] = {
    "text": "The note's new text:",
    "target": "Where is the code? A name, path:START-END or a folder:",
}
# With fewer rows than this, the keys get only one.
_SHORT = 16


class Screen:
    def __init__(self, sitting: Sitting, histories: Histories) -> None:
        self._sitting = sitting
        self._histories = histories
        self.mode: Mode = "item"
        self.field = Buffer(tempfile_suffix=".txt")
        self.is_typing = Condition(lambda: self.mode in _PROMPTS)
        self._page = _Pager(self._page_rows)
        self._drawn: tuple[object, list[Row]] = (None, [])
        field = Window(BufferControl(self.field), height=self._field_height, wrap_lines=True, dont_extend_height=True)
        self._field_window, self._page_window = field, Window(self._page, always_hide_cursor=True)
        parts = [
            _fixed(self._heading),
            self._page_window,
            _fixed(self._status),
            ConditionalContainer(field, self.is_typing),
            _fixed(self._keys),
        ]
        self.layout = Layout(HSplit(parts), self._page_window)

    def switch(self, mode: Mode) -> None:
        if "help" in (mode, self.mode):
            self._page.top = 0
        self.mode = mode
        self.layout.focus(self._field_window if self.is_typing() else self._page_window)

    def scroll(self, rows: int = 0, pages: int = 0) -> None:
        self._page.top = max(self._page.top + rows + pages * max(self._page.height - 2, 1), 0)

    def scroll_to_top(self) -> None:
        self._page.top = 0

    def scroll_to_next_change(self) -> None:
        """To the first that is below the screen, with a line above it."""
        rows, bottom = self._drawn[1], self._page.top + self._page.height - 1
        below = (number - 1 for number in range(bottom, len(rows)) if rows[number].is_change)
        self._page.top = next(below, self._page.top)

    def _heading(self, width: int, height: int) -> list[Row]:
        sitting = self._sitting
        if sitting.item is None or self.mode == "help":
            return [Row([("reverse bold", " myc triage ")])]
        return [Row(pages.heading(sitting.item, sitting.total - len(sitting.waiting) + 1, sitting.total, width))]

    def _page_rows(self, width: int) -> list[Row]:
        sitting = self._sitting
        if self.mode == "help":
            return pages.help_page(width)
        if sitting.item is None:
            done = tally(outcome.action for settled in sitting.settled for outcome in settled.outcomes)
            return [BLANK, *prose(f"That was the last one{f': {done}' if done else ''}.", width)]
        shown = (self._histories.with_commits(sitting.item), sitting.group[1:], width)
        if self._drawn[0] != shown:
            self._drawn = (shown, pages.item_page(*shown))
        return self._drawn[1]

    def _status(self, width: int, height: int) -> list[Row]:
        sitting = self._sitting
        if self.is_typing():
            return [Row([("reverse", f"{_PROMPTS[self.mode]:{width}}")])]
        if sitting.refusal:
            return prose(one_item(sitting.refusal), width, "ansired bold")[: max(height - 4, 1)]
        rows = prose(one_item(sitting.message), width, "dim")[:1]
        for warning in sitting.warnings:
            rows += prose(f"warning: {one_item(warning)}", width, "ansiyellow")
        return rows[: max(height // 4, 1)]

    def _keys(self, width: int, height: int) -> list[Row]:
        sitting = self._sitting
        if sitting.refusal:
            keys = {"q": "quit", "Enter": "go on; nothing was stored"}
        elif self.mode != "item":
            keys = _FIELD_KEYS.get(self.mode, {"?": "back"})
        elif sitting.item is None:
            keys = {"u": "undo", "q": "quit"}
        else:
            keys = pages.keys_for(sitting.item, sitting.group) | {"?": "help"}
        return pages.key_rows(keys, width, 1 if height < _SHORT else 2)

    def _field_height(self) -> Dimension:
        return Dimension(min=1, max=max(get_app().output.get_size().rows // 3, 1))


class _Pager(UIControl):
    """Shows as many rows as fit, and says how many follow."""

    def __init__(self, rows: Callable[[int], list[Row]]) -> None:
        self._rows = rows
        self.top = 0
        self.height = 1

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        rows = self._rows(width)
        self.height = height
        self.top = max(min(self.top, len(rows) - height), 0)
        shown = rows[self.top : self.top + height]
        if self.top + height < len(rows) and height > 1:
            below = rows[self.top + height - 1 :]
            changes = sum(row.is_change for row in below)
            more = f"↓ {counted(len(below), 'more row')}{f', {changes:,} changed (n)' if changes else ''}"
            shown[-1] = Row([("reverse ansiyellow" if changes else "reverse", more)])
        return UIContent(lambda number: list(shown[number].fragments), len(shown), show_cursor=False)


def _fixed(rows: Callable[[int, int], list[Row]]) -> Window:
    """A part of the screen that is as high as its rows."""

    def now() -> list[Row]:
        size = get_app().output.get_size()
        return rows(size.columns, size.rows)

    def text() -> StyleAndTextTuples:
        lines = [fragment for row in now() for fragment in (("", "\n"), *row.fragments)]
        return [*lines[1:]]

    return Window(FormattedTextControl(text), height=lambda: len(now()))
