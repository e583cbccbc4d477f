"""Find the mentioned names that the code had only as strings: command-line flags, events and error codes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from itertools import takewhile
from typing import Any

from myc.anchors.records import Place
from myc.memory.docs import authorship
from myc.memory.docs.authorship import Claim
from myc.memory.docs.declarations import declarations
from myc.memory.docs.extraction import was_handed_over
from myc.memory.docs.history import Edit, History
from myc.memory.docs.pages import is_within_reach
from myc.memory.docs.records import Mention, Reference, outdated
from myc.memory.docs.spelling import TELLING_LENGTH, is_code_like, plain
from myc.memory.docs.today import Today
from myc.memory.docs.words import has_word, without_prose

# Of the edits that lost each word of a name, this many of the latest are read.
MOST_EDITS = 8
_DECLARES_A_FLAG = re.compile(r"(?i:add_?argument|option|\bflags?\b|\.long\b|\blong *=|\.on\()")
# How many lines above a flag the call that declares it may start.
_CALL_LINES = 2


class Literals:
    def __init__(self, today: Today, history: History) -> None:
        self._today = today
        self._history = history
        self._edits = cache(self._edits_of)

    def outdated(self, pages: Mapping[str, list[Mention]]) -> list[Reference]:
        suspects = [
            (page, mention, edit)
            for page, mentions in pages.items()
            for mention in mentions
            if self._may_be_one(mention)
            for edit in self._edits(mention.text)
            if is_within_reach("", edit.path, "")
        ]
        if not suspects:
            return []
        questions = {(*edit[1:], mention.text) for _, mention, edit in suspects}
        answers = self._history.memo.answers("literal", questions, self._read)
        lost: dict[tuple[str, Mention], tuple[Edit, int, str]] = {}
        for page, mention, edit in suspects:
            if answer := answers[*edit[1:], mention.text]:
                lost.setdefault((page, mention), (edit, answer[0], answer[1]))
        # What was also declared is judged as any other name is.
        declared = declarations(self._history, {(edit.path, edit.old, key[1].text) for key, (edit, *_) in lost.items()})
        claims = {
            (page, mention): Claim.of(page, self._today.line(page, mention.line), mention.text, edit.step)
            for (page, mention), (edit, *_) in lost.items()
            if not declared[edit.path, edit.old, mention.text]
        }
        upheld = authorship.upheld(self._history, set(claims.values()))
        found = (
            self._reference(page, each, *lost[page, each]) for (page, each), claim in claims.items() if claim in upheld
        )
        return list(filter(None, found))

    def _may_be_one(self, mention: Mention) -> bool:
        if not mention.text.startswith("--"):
            is_bare = mention.parts == (mention.text,) and not (mention.is_call or mention.is_imported)
            return is_bare and mention.form in ("span", "marked") and is_code_like(mention.text)
        # Other programs have flags of the same name.
        program, today = mention.source, self._today
        return bool(
            not program
            or plain(program) in today.project_names
            or today.ending_with(program)
            or today.modules((program,))
        )

    def _edits_of(self, name: str) -> list[Edit]:
        """Latest first. None at all if today's code has the name."""
        words = [word for word in name.removeprefix("--no-").split("-") if len(word) > 1]
        if not any(map(self._history.has_lost, words)) or self._is_used(name, words):
            return []
        losses = [self._history.losses(word) for word in words]
        lost_all = sorted(set(losses[0]).intersection(*losses), key=_latest_first)
        return sorted({edit for edits in (lost_all, *losses) for edit in edits[:MOST_EDITS]}, key=_latest_first)

    def _is_used(self, name: str, words: list[str]) -> bool:
        """Many libraries make a flag from the name of a field or a parameter."""
        today, camel = self._today, "".join(map(str.capitalize, words))
        spellings = {name, "-".join(words), "_".join(words), camel, camel[0].lower() + camel[1:]}
        tail = name.partition("_")[2]
        if name.isupper() and "_" in tail and any(_line_of(today.code(path), tail) for path in today.holders(tail)):
            # The names of environment variables are often put together from a prefix and the rest.
            return True
        return any(
            has_word(today.code(path), spelling)
            for spelling in (spellings if name.startswith("--") else [name])
            for path in today.likely_holders(max(spelling.split("-"), key=len))
        )

    def _read(self, questions: list[tuple[str, str, str | None, str]]) -> list[Any]:
        texts = self._history.texts({(path, blob) for path, *blobs, _ in questions for blob in blobs if blob})
        return [
            _loss(path, texts[old], texts.get(new or "", ""), name) if old in texts else None
            for path, old, new, name in questions
        ]

    def _reference(self, page: str, mention: Mention, edit: Edit, line: int, successor: str) -> Reference | None:
        was, cause = Place(edit.path, line, line, mention.text), self._history.cause(edit.step)
        if successor and (here := _line_of(self._today.code(edit.path), successor)):
            return outdated(page, mention, was, Place(edit.path, here, here, successor), cause, None)
        # An old string may live on in a plug-in or a database, or be put together from parts.
        is_telling = mention.form == "marked" or mention.source or len(mention.text) >= TELLING_LENGTH
        is_vague = self._history.is_long_ago(edit.step) and (edit.new is None or not is_telling)
        if is_vague or was_handed_over(self._history, edit.step, cause, edit.path):
            return None
        return outdated(page, mention, was, None, cause, None)


def _latest_first(edit: Edit) -> tuple[int, str]:
    return -edit.step.position, edit.path


def _loss(path: str, old: str, new: str, name: str) -> list[object]:
    """The line that had the name, and the name that took its place if nothing else on that line changed."""
    if name.lstrip("-") not in old:
        return []
    before, after = without_prose(path, old), without_prose(path, new)
    line = _line_of(before, name)
    if not line or _line_of(after, name):
        return []
    head, _, tail = old.split("\n")[line - 1].partition(name.lstrip("-"))
    others = {each for each in re.findall(rf"(?m)^{re.escape(head)}([\w-]+){re.escape(tail)}$", new) if each not in old}
    return [line, f"{'--' * name.startswith('--')}{others.pop()}" if len(others) == 1 else ""]


def _line_of(code: str, name: str) -> int:
    """Where a string is just this name, or a call declares this flag. 0 if nowhere."""
    is_flag = name.startswith("--")
    pattern = rf"""["'](?:(?:-\w,? )?{name}["'= /]|{name[2:]}["'])""" if is_flag else rf"""["']{name}["']"""
    for found in re.finditer(pattern, code):
        lines = code[: found.start()].split("\n")
        above = takewhile(lambda line: line.rstrip().endswith(("(", ",")), lines[-2::-1][:_CALL_LINES])
        if not is_flag or any(map(_DECLARES_A_FLAG.search, (lines[-1], *above))):
            return len(lines)
    return 0
