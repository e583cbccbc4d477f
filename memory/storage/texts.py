"""Check a person's text before it is written to the log."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from myc.memory.records import Edit, Warn
from myc.workspace.errors import InputError
from myc.workspace.secrets.detection import Secret, find_secret
from myc.workspace.secrets.titled import find_secret_under

# A note is read into an agent's context. Anything longer is a document, and belongs in a file.
MAX_NOTE_CHARACTERS = 100_000
# Ids, digests, times and authors, which a search for secrets would only be slowed by.
# These say what a text was written in sight of, and go wherever it goes.
_WITH_THE_TEXT = ("made_on", "saw", "wording")
_WORDLESS = ("imported", "parent", "status", "claim", "adopts", "by", *_WITH_THE_TEXT)
# What people write beneath a task's title.
_TITLED = ("text:description", "text:notes", "comment:")


def checked_text(text: str, private: bool, field: str = "note", *, title: str = "") -> str:
    """A secret is refused here. Text that only might be one passes, and is left to `screened`.

    `field` names the text in an error. `title` is that of the task which the text belongs to.
    """
    text = text.replace("\r\n", "\n").strip()
    if not text:
        advice = "Say what should be remembered." if field == "note" else "Give it a text, or leave it out."
        raise InputError("empty_note", f"The {field} is empty. {advice}")
    if len(text) > MAX_NOTE_CHARACTERS:
        raise InputError(
            "note_too_long",
            f"A {field} holds up to {MAX_NOTE_CHARACTERS:,} characters. Put this in a file, and anchor a note to it.",
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(
            "bad_text", f"The {field} is not valid UTF-8. Convert it, or check the terminal's locale."
        ) from None
    if not private and (secret := _surest([find_secret(text), _secret_under(title, text)])) and secret.is_certain:
        # The message says where, since quoting the secret would copy it into logs.
        raise InputError(
            "secret",
            f"The {field} seems to hold {secret.kind} at character {secret.start + 1:,}, and what is shared travels in"
            " git. Take it out, or store it with `myc remember --private`.",
        )
    return text


def screened(edit: Edit, warn: Warn, *, not_secret: bool, is_new: bool, title: str = "") -> list[Edit]:
    """Make private what might be a secret, unless its author says that it is none. Other changes are still shared."""
    title = edit.fields.get("title", title)
    doubted = {name: secret for name, value in edit.fields.items() if (secret := _secret_in({name: value}, title))}
    if edit.private or not doubted:
        return [edit]
    if not_secret:
        return [edit._replace(fields={**edit.fields, "not_secret": True})]
    found = f"might hold {next(iter(doubted.values())).kind}, so it stays on this machine. If it does not,"
    if is_new:
        ending = "retract" if edit.entity == "note" else "close"
        warn(f"{edit.item} {found} store it again with --not-secret, and {ending} this one.")
        return [edit._replace(private=True)]
    warn(f"The new text of {edit.item} {found} give it again with --not-secret.")
    private = {name: value for name, value in edit.fields.items() if name in doubted}
    if "text" in private:
        private |= {name: edit.fields[name] for name in _WITH_THE_TEXT if name in edit.fields}
    shared = {name: value for name, value in edit.fields.items() if name not in private}
    return [edit._replace(fields=private, private=True), *([edit._replace(fields=shared)] if shared else [])]


def is_unfit_to_share(fields: dict[str, Any], title: str = "") -> bool:
    """Whether they hold a secret, or what might be one and their author has not said otherwise."""
    secret = _secret_in(fields, fields.get("title") or title)
    return secret is not None and (secret.is_certain or not fields.get("not_secret"))


def _secret_in(fields: dict[str, Any], title: str) -> Secret | None:
    """Each text is judged alone and under the title, so that a name in one is not paired with a value in the next."""
    worded = [value for name, value in fields.items() if name.partition(":")[0] not in _WORDLESS]
    titled = [value for name, value in fields.items() if name.startswith(_TITLED)]
    texts = _texts([value.get("text") if isinstance(value, dict) else value for value in titled])
    return _surest([*map(find_secret, _texts(worded)), *(_secret_under(title, text) for text in texts)])


def _secret_under(title: str, text: str) -> Secret | None:
    return find_secret_under(title, text) if title else None


def _surest(secrets: Iterable[Secret | None]) -> Secret | None:
    return max(filter(None, secrets), key=lambda secret: secret.is_certain, default=None)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for part in value:
            yield from _texts(part)
    elif isinstance(value, dict):
        for name, part in value.items():
            yield from _texts(part)
            # Some secrets are known only by the name that they are given.
            if isinstance(part, str) and name != "text":
                yield f'"{name}": "{part}"'
