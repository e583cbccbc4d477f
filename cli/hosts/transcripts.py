"""Read who said what, and which files were touched, from each host's transcript.

No host promises a stable format, so whatever cannot be read is counted and passed over.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from myc.cli.hosts.tools import touched_files
from myc.memory.records import Event
from myc.workspace.secrets.masking import COLOUR

Record = dict[str, Any]

# Text that a host puts into a user's message, and that the user never wrote.
_INJECTED = re.compile(
    r"<(command-\w+|local-command-\w+|task-notification|system-reminder|bash-std\w+|ide_\w+|hook_result|system"
    r"|environment_context|user_instructions|user_shell_command|INSTRUCTIONS|conversation-checkpoint|skill"
    r"|subagent_notification|teammate-message|turn_aborted)\b[^>]*>[\s\S]*?(?:</\1>|\Z)"
    # opencode 2 gives a command's output and an attached file as the user's text, with no tag.
    r"|\A(?:Shell command: |The following shell command was executed|Attachment .*:\n|\s*Attached \w+: )[\s\S]*"
)
_TEXT_PARTS = ("text", "input_text", "output_text")


class UnknownRecord(Exception):
    pass


class Transcript:
    def __init__(self, path: str, agent: str, offset: int = 0, holding: bytes = b"") -> None:
        """Only lines from `offset` on that hold those bytes are read. It then moves past each whole line."""
        self._path = path
        self._holding = holding
        self.offset = offset
        self._read = READERS[agent]
        self.damaged = 0
        self.unknown = 0

    def events(self) -> Iterator[Event]:
        with open(self._path, "rb") as file:
            file.seek(self.offset)
            for line in file:
                if line.endswith(b"\n"):
                    self.offset += len(line)
                if self._holding not in line or not line.strip():
                    continue
                try:
                    record = json.loads(line.decode(errors="replace"))
                except (ValueError, RecursionError):
                    self.damaged += 1
                    continue
                try:
                    yield from self._read(record)
                except (UnknownRecord, AttributeError, LookupError, TypeError):
                    self.unknown += 1


def _said(role: Any, content: Any) -> Iterator[Event]:
    if role not in ("user", "assistant"):
        return
    parts: list[Record] = [{"type": "text", "text": content}] if isinstance(content, str) else content or []
    for part in parts:
        kind = part.get("type")
        if kind in _TEXT_PARTS and not part.get("synthetic"):
            text = re.sub(COLOUR, "", part["text"])
            # An agent that names one of these tags is only talking about it.
            yield Event("user", _INJECTED.sub("\n\n", text)) if role == "user" else Event("agent", text)
        elif kind in ("tool_use", "tool-call"):
            yield from touched_files(part.get("name", ""), part.get("input"))
        elif kind == "tool":
            yield from touched_files(part.get("tool") or part.get("name", ""), part.get("state", {}).get("input"))


def _claude(record: Record) -> Iterator[Event]:
    kind = record["type"]
    if record.get("isMeta") or record.get("isSidechain") or record.get("isCompactSummary"):
        return
    if kind in ("user", "assistant"):
        yield from _said(kind, record["message"]["content"])
    elif kind == "attachment":
        if record["attachment"].get("type") == "queued_command":
            yield from _said("user", record["attachment"]["prompt"])
    elif kind not in ("system", "summary", "queue-operation", "file-history-snapshot", "progress"):
        raise UnknownRecord


def _codex(record: Record) -> Iterator[Event]:
    if record["type"] == "response_item":
        item = record["payload"]
        if item["type"] == "message":
            yield from _said(item["role"], item["content"])
        elif item["type"] in ("function_call", "custom_tool_call"):
            yield from touched_files(item.get("name", ""), item.get("arguments") or item.get("input"))
    elif record["type"] not in ("session_meta", "turn_context", "event_msg", "compacted"):
        raise UnknownRecord


def _opencode(record: Record) -> Iterator[Event]:
    info = record.get("info", record)
    if info.get("summary") is not True:
        yield from _said(info["role"], record.get("parts") or record.get("content"))


def _kimi(record: Record) -> Iterator[Event]:
    kind = record["type"]
    if kind == "context.append_message":
        message = record["message"]
        # Summaries, skills, hooks' output and commands' output also have the role of the user.
        if (message.get("origin") or {}).get("kind", "user") == "user":
            yield from _said(message["role"], message["content"])
    elif kind == "context.append_loop_event":
        event = record["event"]
        if event["type"] == "content.part":
            yield from _said("assistant", [event["part"]])
        elif event["type"] == "tool.call":
            yield from touched_files(event.get("name", ""), event.get("args"))
    elif kind != "metadata" and not re.fullmatch(r"\w+(?:\.\w+)+", kind):
        # Kimi logs dozens of dotted kinds, such as `usage.record`, and none holds anything more that was said.
        raise UnknownRecord


READERS: dict[str, Callable[[Record], Iterator[Event]]] = {
    "claude": _claude,
    "codex": _codex,
    "opencode": _opencode,
    "kimi": _kimi,
}
