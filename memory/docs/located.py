"""Find the names that a page gives with their file, as in `cart.py::total`, and that have left that file."""

from __future__ import annotations

import re
from collections.abc import Mapping

from myc.memory.docs import following
from myc.memory.docs.addresses import Address, Addresses, rewritten
from myc.memory.docs.declarations import MINOR_KINDS, declarations
from myc.memory.docs.following import Loss, Successor
from myc.memory.docs.history import History
from myc.memory.docs.records import Mention, Reference, outdated
from myc.memory.docs.spelling import IDENTIFIER, parts_of
from myc.memory.docs.survival import Survival
from myc.memory.docs.today import Today


class Located:
    def __init__(self, today: Today, history: History, addresses: Addresses, survival: Survival) -> None:
        self._today = today
        self._history = history
        self._addresses = addresses
        self._survival = survival

    def outdated(self, pages: Mapping[str, list[Mention]]) -> list[Reference]:
        lost = [
            (page, mention, *found)
            for page, mentions in pages.items()
            for mention in mentions
            if mention.file and (found := self._loss(page, mention))
        ]
        successors = following.successors(self._history, self._today, {loss for *_, loss in lost})
        references = (self._reference(*each, successors[each[3]]) for each in lost)
        return list(filter(None, references))

    def _loss(self, page: str, mention: Mention) -> tuple[Address, Loss] | None:
        names, today = mention.parts, self._today
        addresses = {each.path: each for each in self._addresses.of(page, _file_of(mention), bool)}
        here = (each for each in today.symbols(names[-1]) if each.path in addresses)
        if any(parts_of(each.qualified_name)[-len(names) :] == names for each in here):
            return None
        is_class_here = len(names) > 1 and any(each.path in addresses for each in today.symbols(names[-2]))
        if is_class_here and self._survival.has_member(*names[-2:]):
            return None
        edits = {edit for name in names for edit in self._history.losses(name) if edit.path in addresses}
        for edit in sorted(edits, reverse=True):
            questions = [(edit.path, blob, names[-1]) for blob in (edit.old, edit.new) if blob]
            known = declarations(self._history, questions)
            old, *new = (
                [each for each in known[asked] if each.names[-len(names) :] == names and each.kind not in MINOR_KINDS]
                for asked in questions
            )
            if old and not any(new):
                return addresses[edit.path], (edit, old[0])
        return None

    def _reference(
        self, page: str, mention: Mention, address: Address, loss: Loss, successor: Successor | None
    ) -> Reference | None:
        edit, old = loss
        name = mention.text.removeprefix(mention.file)
        if not name and (successor is None or successor.declared.path == old.path):
            # The file is still right. The name is a mention of its own.
            return None
        replacement = None
        if successor and successor.is_certain and len(successor.declared.names) == len(old.names):
            words = list(successor.declared.names[-len(mention.parts) :])
            path = rewritten(_file_of(mention), address, successor.declared.path)
            replacement = path and path + re.sub(IDENTIFIER, lambda _: words.pop(0), name)
        now = successor.declared.place if successor else None
        return outdated(page, mention, old.place, now, self._history.cause(edit.step), replacement)


def _file_of(mention: Mention) -> Mention:
    return Mention(mention.line, mention.column, mention.file, "path", "span", (mention.file,))
