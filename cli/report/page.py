"""Turn a report into one page that needs nothing else."""

from __future__ import annotations

import base64
import hashlib
from functools import cache
from importlib.resources import files
from typing import Any

import jinja2

from myc.anchors.records import WEIGHTS
from myc.memory.report import neighbours, pairing, stretches
from myc.memory.report.records import Exact, PrivateCounts, Report
from myc.workspace.text import counted, printable

# They share one scope, and each uses only those before it.
_READING = ("elements.js", "address.js", "counts.js", "treemap.js", "list.js", "code.js", "graph.js", "commands.js")
_SETTLING = ("saving.js", "editor.js", "actions.js")
_LAST = ("detail.js", "main.js")
# Each has its name in `actions.js`, its key, its label and its meaning. Undo comes last.
_ACTIONS = (
    ("keep", "k", "Keep", "The note holds for the code that is shown"),
    ("edit", "e", "Edit", "Change the note's text, and keep it"),
    ("rewrite", "a", "Accept new names", "Keep the note, with today's names in its text"),
    ("drop", "d", "Drop", "Retract the note"),
    ("reanchor", "r", "Re-anchor", "Say where the note's code is now"),
    ("skip", "s", "Skip", "Go on to the next note in doubt"),
    ("undo", "u", "Undo", "Take back the last answer"),
)


def render(report: Report, warnings: list[str], *, is_served: bool = False) -> str:
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(counted=counted, printable=printable, in_words=in_words)
    data = {name: plain(getattr(report, name)) for name in ("name", "totals", "withheld", "files", "notes", "graphs")}
    return environment.from_string(_asset("page.html")).render(
        report=report,
        warnings=warnings,
        is_served=is_served,
        statuses=["suspect", *WEIGHTS, "none"],
        actions=_ACTIONS,
        data={**data, "is_served": is_served},
        pairing=pairing,
        stretches=stretches,
        neighbours=neighbours,
        style=_asset("page.css"),
        script=_script(is_served),
        policy=policy(is_served=is_served),
    )


def policy(*, is_served: bool) -> str:
    """Only the page's own style and script may run, and only a served page may ask for anything."""
    digests = f"script-src '{_digest(_script(is_served))}'; style-src '{_digest(_asset('page.css'))}'"
    requests = "; connect-src 'self'" if is_served else ""
    return f"default-src 'none'; {digests}; base-uri 'none'; form-action 'none'{requests}"


def in_words(counts: PrivateCounts) -> str:
    nouns = ("private note", "private anchor", "unreviewed candidate")
    return ", ".join(counted(count, noun) for count, noun in zip(counts, nouns, strict=True) if count)


def plain(value: Any) -> Any:
    """Records become objects. Control characters become escapes, since some can reorder what a reader sees."""
    if isinstance(value, str):
        return value if isinstance(value, Exact) else printable(value)
    if hasattr(value, "_fields"):
        return dict(zip(value._fields, map(plain, value), strict=True))
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


def _script(is_served: bool) -> str:
    return "\n".join(map(_asset, (*_READING, *(_SETTLING if is_served else ()), *_LAST)))


@cache
def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
