"""Replace secrets with a mark, in text and in lines of JSON."""

from __future__ import annotations

import json
from typing import Any

from myc.workspace.secrets import find_secrets

MARK = "[masked]"


def mask(text: str) -> str:
    pieces = []
    reached = 0
    for _, start, end in sorted(find_secrets(text), key=lambda secret: secret.start):
        if start >= reached:
            pieces += [text[reached:start], MARK]
        reached = max(reached, end)
    return "".join([*pieces, text[reached:]])


def mask_lines(data: bytes) -> bytes:
    """Lines of JSON stay JSON, and those without a secret keep their bytes.

    Parsing every line would be slow, so a rough reading of the whole first finds those worth the trouble.
    """
    rough = data.replace(b"\\\\", b"\\").replace(b"\\\\", b"\\")
    for escape, plain in ((b'\\"', b'"'), (b"\\n", b"\r"), (b"\\r", b"\r"), (b"\\t", b"\t"), (b"\\/", b"/")):
        rough = rough.replace(escape, plain)
    text = rough.decode(errors="replace")
    suspects: set[int] = set()
    line = position = 0
    for _, start, end in sorted(find_secrets(text), key=lambda secret: secret.start):
        line, position = line + text.count("\n", position, start), start
        suspects.update(range(line, line + text.count("\n", start, end) + 1))
    if not suspects:
        return data
    lines = data.split(b"\n")
    plain_run: list[int] = []
    for number in [*sorted(suspects), len(lines) + 1]:
        if plain_run and number != plain_run[-1] + 1:
            _mask_plain(lines, plain_run)
            plain_run = []
        if number < len(lines):
            try:
                lines[number] = json.dumps(_masked(json.loads(lines[number]))).encode()
            except (ValueError, RecursionError):
                plain_run.append(number)
    return b"\n".join(lines)


def _mask_plain(lines: list[bytes], numbers: list[int]) -> None:
    """Lines that are cut off or were never JSON are masked together, since a key spans several."""
    text = b"\n".join(lines[number] for number in numbers).decode(errors="replace")
    masked = mask(text.replace("\\n", "\r").replace('\\"', '"')).replace("\r", "\\n").encode().split(b"\n")
    for number, line in zip(numbers, masked + [b""] * len(numbers), strict=False):
        lines[number] = line


def _masked(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {mask(name): _masked(item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_masked(item) for item in value]
    if not isinstance(value, str):
        return value
    if value.startswith(("{", "[")) and "\\" in value:
        try:
            # Tool arguments are often JSON inside JSON.
            return json.dumps(_masked(json.loads(value)))
        except ValueError:
            pass
    # The key may be what makes the value a secret.
    label = f'"{key}": "'
    if (
        key
        and len(value) < 1_000
        and any(s.start >= len(label) for s in find_secrets(f'{label}{value}"'))
        and mask(value) == value
    ):
        return MARK
    return mask(value)
