"""Turn a report into one page that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
from collections import Counter
from importlib.resources import files
from typing import Any

import jinja2

from myc.anchors.records import WEIGHTS
from myc.memory.report import neighbours, pairing
from myc.memory.report.records import PrivateCounts, Report
from myc.workspace.text import counted, printable

# They share one scope, and each uses only those before it.
_SCRIPTS = ("elements.js", "treemap.js", "list.js", "code.js", "graph.js", "detail.js", "main.js")


def render(report: Report, warnings: list[str]) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(counted=counted, printable=printable, in_words=in_words)
    style, script = _asset("page.css"), "\n".join(map(_asset, _SCRIPTS))
    return environment.from_string(_asset("page.html")).render(
        report=report,
        warnings=warnings,
        statuses=[*WEIGHTS, None],
        counts=Counter(note.status for note in report.notes),
        anchors=sum(len(note.anchors) for note in report.notes),
        data={name: _plain(getattr(report, name)) for name in ("name", "files", "notes", "graphs")},
        pairing=pairing,
        neighbours=neighbours,
        style=style,
        script=script,
        style_hash=_digest(style),
        script_hash=_digest(script),
    )


def in_words(counts: PrivateCounts) -> str:
    nouns = ("private note", "private anchor", "unreviewed candidate")
    return ", ".join(counted(count, noun) for count, noun in zip(counts, nouns, strict=True) if count)


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    """The page's policy lets only the style and the script with these digests run."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"


def _plain(value: Any) -> Any:
    """Records become objects. Control characters become escapes, since some can reorder what a reader sees."""
    if isinstance(value, str):
        return printable(value)
    if hasattr(value, "_fields"):
        return dict(zip(value._fields, map(_plain, value), strict=True))
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
