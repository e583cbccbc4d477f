"""Check that replies make sense, each by itself and together."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from myc.memory.records import Anchor
from myc.memory.triage.records import ACTIONS, TriageAnswer
from myc.workspace.errors import InputError
from myc.workspace.text import Lines, one_item, stacked

CONFIRMING = ("keep", "edit", "reanchor")


def check_shape(reply: TriageAnswer) -> None:
    action = reply.action
    if action not in ACTIONS:
        raise InputError("bad_action", f"The action is one of {', '.join(ACTIONS)}, not {action!r}.")
    if action == "edit" and reply.text is None:
        raise InputError("usage", "To edit, give the new text.")
    if action == "reanchor" and not reply.target:
        raise InputError("usage", "To reanchor, give the target where the code is now.")
    if reply.text is not None and action not in ("edit", "reanchor"):
        raise InputError("usage", f"{action} takes no text. To change the note, the action is edit.")
    if reply.target is not None and action not in CONFIRMING:
        raise InputError("usage", f"{action} takes no target. To move the anchor, the action is reanchor.")


def check_agreement(note: str, replies: list[TriageAnswer]) -> None:
    """For the replies on one note's anchors."""
    anchors = [reply.anchor for reply in replies]
    if twice := next((anchor for anchor in anchors if anchors.count(anchor) > 1), None):
        raise InputError("conflict", f"{twice} has two answers. Give one.")
    actions = {reply.action for reply in replies}
    if "drop" in actions and not actions.isdisjoint(CONFIRMING):
        raise InputError(
            "conflict", f"{note} is both dropped and kept. To take it off some of its code, the action is detach."
        )
    if len({reply.text.strip() for reply in replies if reply.text is not None}) > 1:
        raise InputError("conflict", f"{note} is given two texts. Edit it for one anchor, and keep the others.")


def check_is_placed(anchor: Anchor) -> None:
    if anchor.place is None:
        among = f", such as {' or '.join(map(str, anchor.candidates[:3]))}" if anchor.candidates else ""
        raise InputError(
            "no_place",
            f"{anchor.id} is {anchor.status}: {anchor.reason}. Reanchor it to a target{among}, or drop or detach it.",
        )


def changed(item: str) -> InputError:
    return InputError("changed", f"{item}: the code or the note has changed since it was shown. Look at it again.")


@contextmanager
def naming(reply: TriageAnswer) -> Iterator[None]:
    """Say which of several replies an error is about."""
    try:
        yield
    except InputError as error:
        if not reply.label:
            raise
        cause = Lines(f"{one_item(reply.label)}: {one_item(error.message)}")
        raise InputError(error.code, stacked(cause, "Nothing was settled.")) from None
