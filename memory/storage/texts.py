"""Check a person's text before it is written to the log."""

from __future__ import annotations

from myc.workspace.errors import InputError
from myc.workspace.secrets.detection import find_secret

# A note is read into an agent's context. Anything longer is a document, and belongs in a file.
MAX_NOTE_CHARACTERS = 100_000


def checked_text(text: str, private: bool) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise InputError("empty_note", "The note is empty. Say what should be remembered.")
    if len(text) > MAX_NOTE_CHARACTERS:
        raise InputError(
            "note_too_long",
            f"A note holds up to {MAX_NOTE_CHARACTERS:,} characters. Put this in a file, and anchor a note to it.",
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(
            "bad_text", "The note is not valid UTF-8. Convert it, or check the terminal's locale."
        ) from None
    if not private and (secret := find_secret(text)):
        # The message says where, since quoting the secret would copy it into logs.
        raise InputError(
            "secret",
            f"The note seems to hold {secret.kind} at character {secret.start + 1:,}, and shared notes travel in git."
            " Take it out, or store it with `myc remember --private`.",
        )
    return text
