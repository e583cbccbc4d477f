"""What each key does."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from prompt_toolkit.application import get_app
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, Filter
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from myc.cli.triage.pages import MOST_CANDIDATES
from myc.cli.triage.screen import Screen
from myc.cli.triage.sitting import Sitting
from myc.memory.triage.records import Action, TriageAnswer, TriageItem

_FAR = 10**9


class Keys:
    def __init__(self, sitting: Sitting, screen: Screen, leave: Callable[[bool], None]) -> None:
        """`leave` is told whether it was an interruption."""
        self._sitting = sitting
        self._screen = screen
        self._leave = leave
        # The text that goes with the target which is being typed.
        self._text: str | None = None
        self.bindings = KeyBindings()
        self._bind_reading()
        self._bind_answers()
        self._bind_field()

    def keep_draft(self) -> None:
        if self._screen.mode == "text" and (item := self._sitting.item):
            typed = self._screen.field.text
            if typed.strip() and typed not in (item.text, item.offered):
                self._sitting.drafts[item.anchor] = typed
            else:
                self._sitting.drafts.pop(item.anchor, None)

    def _bind(self, keys: str, act: Callable[[], object], when: Filter | bool = True) -> None:
        def handle(event: KeyPressEvent) -> None:
            act()

        for key in keys.split():
            self.bindings.add(key, filter=when, eager=True)(handle)

    def _bind_reading(self) -> None:
        screen, reading = self._screen, ~self._screen.is_typing
        self._bind("c-c <sigint>", partial(self._leave, True))
        self._bind("c-z", lambda: get_app().suspend_to_background())
        self._bind("q c-d", partial(self._leave, False), reading)
        self._bind("?", lambda: screen.switch("item" if screen.mode == "help" else "help"), reading)
        self._bind("enter escape", self._go_on, reading)
        self._bind("down", partial(screen.scroll, 1), reading)
        self._bind("up", partial(screen.scroll, -1), reading)
        self._bind("space", partial(screen.scroll, pages=1), reading)
        self._bind("b", partial(screen.scroll, pages=-1), reading)
        self._bind("pagedown", partial(screen.scroll, pages=1))
        self._bind("pageup", partial(screen.scroll, pages=-1))
        self._bind("home", screen.scroll_to_top, reading)
        self._bind("end", partial(screen.scroll, _FAR), reading)
        self._bind("n", screen.scroll_to_next_change, reading)

    def _bind_answers(self) -> None:
        sitting = self._sitting
        answers: dict[str, Callable[[TriageItem], None]] = {
            "k": lambda item: self._reply([item], "keep"),
            "K": lambda _: self._reply(sitting.group, "keep"),
            "d": lambda item: self._reply([item], "drop"),
            "D": lambda _: self._reply(sitting.group, "drop"),
            "x": lambda item: self._reply([item], "detach"),
            "a": lambda item: self._accept([item]),
            "A": lambda _: self._accept(sitting.group),
            "s": lambda item: sitting.skip([item]),
            "S": lambda _: sitting.skip(sitting.group),
            "e": self._edit,
            "E": partial(self._edit, in_editor=True),
            "r": lambda _: self._ask_for_target(None),
            **{str(number): partial(self._choose, number, None) for number in range(1, MOST_CANDIDATES + 1)},
        }
        for key, answer in answers.items():
            self._bind(key, partial(self._answer, answer), ~self._screen.is_typing)
        self._bind("u", self._undo, ~self._screen.is_typing)

    def _bind_field(self) -> None:
        screen, is_text = self._screen, Condition(lambda: self._screen.mode == "text")
        self._bind("enter", self._submit, screen.is_typing)
        self._bind("escape", self._close_field, screen.is_typing)
        self._bind("c-o", partial(screen.field.insert_text, "\n"), is_text)
        self._bind("c-g", screen.field.open_in_editor, is_text)

    def _is_ready(self) -> bool:
        """A refusal must be read first. Keys that were typed ahead of it were meant for other notes."""
        self._sitting.write()
        if self._screen.mode == "help":
            self._screen.switch("item")
            return False
        return self._sitting.refusal is None

    def _answer(self, answer: Callable[[TriageItem], None]) -> None:
        if self._is_ready() and (item := self._sitting.item):
            answer(item)

    def _undo(self) -> None:
        if self._is_ready():
            self._sitting.undo()

    def _go_on(self) -> None:
        sitting = self._sitting
        if sitting.write() and sitting.refusal:
            return
        if sitting.refusal or self._screen.mode == "help":
            sitting.refusal = None
            self._screen.switch("item")
        elif sitting.item is None:
            self._leave(False)

    def _reply(self, items: list[TriageItem], action: Action) -> None:
        if action == "keep" and items[0].place is None:
            self._sitting.message = "Its code was not found. Say where it is with r, or drop the note."
        else:
            self._sitting.answer([TriageAnswer(item.anchor, action, seen=item.seen) for item in items])

    def _accept(self, items: list[TriageItem]) -> None:
        if replies := [
            TriageAnswer(item.anchor, "edit", item.offered, seen=item.seen) for item in items if item.offered
        ]:
            self._sitting.answer(replies)
        else:
            self._sitting.message = "No new text is offered for this note. e edits it."

    def _choose(self, number: int, text: str | None, item: TriageItem) -> None:
        if 1 <= number <= len(item.candidates):
            self._reanchor(item, item.candidates[number - 1].target, text)
        else:
            self._sitting.message = f"No place has the number {number}. r takes any target."

    def _reanchor(self, item: TriageItem, target: str, text: str | None) -> None:
        self._sitting.answer([TriageAnswer(item.anchor, "reanchor", text, target, item.seen)])

    def _edit(self, item: TriageItem, *, in_editor: bool = False) -> None:
        self._screen.field.reset(Document(self._sitting.drafts.get(item.anchor) or item.offered or item.text))
        self._screen.switch("text")
        if in_editor:
            self._screen.field.open_in_editor()

    def _ask_for_target(self, text: str | None) -> None:
        self._text = text
        self._screen.field.reset()
        self._screen.switch("target")

    def _close_field(self) -> None:
        self.keep_draft()
        self._screen.switch("item")

    def _submit(self) -> None:
        item, mode, typed = self._sitting.item, self._screen.mode, self._screen.field.text.strip()
        self._close_field()
        if item is None or not typed:
            return
        if mode == "text" and item.place is None:
            self._ask_for_target(typed)
        elif mode == "text":
            self._sitting.answer([TriageAnswer(item.anchor, "edit", typed, seen=item.seen)])
        elif len(typed) == 1 and typed in "123456789":
            self._choose(int(typed), self._text, item)
        else:
            self._reanchor(item, typed, self._text)
