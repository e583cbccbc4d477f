"""What each host's files must hold, as pairs of functions that put it into a file's text and take it out."""

from __future__ import annotations

import os
import re
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

import tomlkit

from myc.cli.hosts import jsonc
from myc.cli.hosts.hooks import EVENTS, kimi_home

_SERVER = {"command": "myc", "args": ["mcp"]}
_BLOCK = r"<!-- myc -->[\s\S]*?<!-- /myc -->(?:\r?\n)?"
_ADVICE = """\
<!-- myc -->
## Project memory

myc keeps notes attached to this project's code, and knows who uses what.

- Before changing unfamiliar code, ask `myc why NAME`, `myc recall "QUESTION"` and `myc callers NAME`.
- To find code, use `myc search WORDS`, `myc symbol NAME` or `myc skeleton FILE`.
- `myc read NAME` prints code with its notes. `myc refs NAME` lists every use of a constant, type, field or function.
- When you make a decision or learn of a pitfall: `myc remember "WHAT, because WHY" --anchor path::Name`.
- A note tagged `[suspect]` may be false now: read its code before relying on it. `[code unverified]` alone means that
  the code changed, probably not in what the note says.
- If your edit makes a note suspect, settle it: `myc triage --json` lists them, and `myc triage --batch -` keeps, edits
  or drops them. Keep only what you have checked against the code.
- After you rename, move or delete code, `myc docs check --since HEAD` lists the docs that still name it.
<!-- /myc -->
"""
# Checksums of the blocks that earlier versions wrote. These are replaced, and one that someone has edited is kept.
_EARLIER_ADVICE = (0xDBB7F992, 0xDFB615DF, 0xF0777126)


class Part(NamedTuple):
    """Both functions change nothing if there is nothing to do, and raise ValueError for text that does not parse."""

    # From the root, or absolute for a file of the user's.
    path: str
    add: Callable[[str], str]
    remove: Callable[[str], str]


def parts_of(agent: str, root: str) -> list[Part]:
    if agent == "claude":
        hooks = _json_hooks(".claude/settings.json", agent, "Read|Edit|MultiEdit|Write|NotebookEdit")
        return [hooks, _json_server(".mcp.json", "mcpServers", _SERVER), _advice("CLAUDE.md")]
    if agent == "codex":
        hooks = _json_hooks(".codex/hooks.json", agent, "Edit|Write|apply_patch")
        return [hooks, Part(".codex/config.toml", _add_codex_server, _remove_codex_server), _advice("AGENTS.md")]
    if agent == "opencode":
        config = "opencode.jsonc" if os.path.exists(f"{root}/opencode.jsonc") else "opencode.json"
        server = _json_server(config, "mcp", {"type": "local", "command": ["myc", "mcp"], "enabled": True})
        return [Part(".opencode/plugins/myc.js", _add_plugin, _remove_plugin), server, _advice("AGENTS.md")]
    hooks = Part(f"{kimi_home()}/config.toml", _add_kimi_hooks, _remove_kimi_hooks)
    return [hooks, _json_server(".kimi-code/mcp.json", "mcpServers", _SERVER), _advice("AGENTS.md")]


def _hook(event: str, agent: str) -> dict[str, Any]:
    # On a teammate's machine without myc, this says nothing and succeeds.
    command = f"command -v myc >/dev/null 2>&1 && myc hook {event} --agent {agent} || true"
    return {"command": command, "timeout": 60 if event == "pre-compact" else 20}


def _is_our_hook(value: Any) -> bool:
    return isinstance(value, dict) and re.search(r"&& myc hook [\w-]+ --agent", str(value.get("command"))) is not None


def _json_hooks(path: str, agent: str, file_tools: str) -> Part:
    def add(text: str) -> str:
        text = text if text.strip() else "{}\n"
        for event, (_, name) in EVENTS.items():
            hooks = jsonc.parse(text).value.get("hooks")
            if not isinstance(hooks, dict) or _hook(event, agent)["command"] not in str(hooks.get(name)):
                # Without a matcher, SessionStart fires for every source, `compact` included.
                matcher = {"matcher": file_tools} if event == "file" else {}
                entry = {**matcher, "hooks": [{"type": "command", **_hook(event, agent)}]}
                text = jsonc.add(text, ("hooks", name), entry, append=True)
        return text

    return Part(path, add, lambda text: text.strip() and jsonc.remove(text, lambda _, value: _is_our_hook(value)))


def _json_server(path: str, section: str, server: dict[str, Any]) -> Part:
    def add(text: str) -> str:
        text = text if text.strip() else "{}\n"
        servers = jsonc.parse(text).value.get(section)
        # An entry that someone has made their own is left as it is.
        return (
            text
            if isinstance(servers, dict) and "myc" in servers
            else jsonc.add(text, (section, "myc"), server, append=False)
        )

    return Part(
        path,
        add,
        lambda text: text.strip() and jsonc.remove(text, lambda at, value: (at, value) == ((section, "myc"), server)),
    )


def _advice(path: str) -> Part:
    def add(text: str) -> str:
        newline = "\r\n" if "\r\n" in text else "\n"
        gap = "" if not text else newline if text.endswith("\n") else 2 * newline
        advice = _ADVICE.replace("\n", newline)
        if not (block := re.search(_BLOCK, text)):
            return text + gap + advice
        checksum = zlib.crc32(" ".join(block[0].split()).encode(errors="replace"))
        return text.replace(block[0], advice) if checksum in _EARLIER_ADVICE else text

    return Part(path, add, lambda text: re.sub(rf"(?:(?<=\n)\r?\n)?{_BLOCK}", "", text))


def _add_plugin(text: str) -> str:
    if _remove_plugin(text):
        raise ValueError("it is not the plugin that myc writes")
    with open(os.path.join(os.path.dirname(__file__), "opencode.js"), encoding="utf-8") as file:
        return file.read()


def _remove_plugin(text: str) -> str:
    return "" if text.startswith("// Written by `myc wire`") else text


def _toml_edit(edit: Callable[[Any], bool]) -> Callable[[str], str]:
    """`edit` changes the document, and says whether it did."""

    def on_text(text: str) -> str:
        mark = "\ufeff" if text.startswith("\ufeff") else ""
        document = tomlkit.parse(text.removeprefix(mark).replace("\r\n", "\n"))
        try:
            is_changed = edit(document)
        except (TypeError, AttributeError) as error:
            raise ValueError(f"a setting has an unexpected type: {error}") from error
        return mark + tomlkit.dumps(document).replace("\n", "\r\n" if "\r\n" in text else "\n") if is_changed else text

    return on_text


@_toml_edit
def _add_codex_server(document: Any) -> bool:
    if "myc" in document.get("mcp_servers", {}):
        return False
    document.setdefault("mcp_servers", tomlkit.table(is_super_table=True))["myc"] = _SERVER
    return True


@_toml_edit
def _remove_codex_server(document: Any) -> bool:
    if document.get("mcp_servers", {}).get("myc") != _SERVER:
        return False
    del document["mcp_servers"]["myc"]
    if not document["mcp_servers"]:
        del document["mcp_servers"]
    return True


@_toml_edit
def _add_kimi_hooks(document: Any) -> bool:
    # Kimi shows the model only what its prompt hook prints, and refuses any key but these.
    wanted = [{"event": EVENTS[event][1], **_hook(event, "kimi")} for event in ("pre-compact", "prompt", "stop")]
    missing = [
        hook for hook in wanted if hook["command"] not in (known.get("command") for known in document.get("hooks", ()))
    ]
    if missing and not document.get("hooks"):
        document.pop("hooks", None)
        document["hooks"] = tomlkit.aot()
    for hook in missing:
        document["hooks"].append(hook)
    return bool(missing)


@_toml_edit
def _remove_kimi_hooks(document: Any) -> bool:
    ours = [position for position, hook in enumerate(document.get("hooks", ())) if _is_our_hook(hook)]
    for position in reversed(ours):
        del document["hooks"][position]
    if ours and not document["hooks"]:
        del document["hooks"]
    return bool(ours)
