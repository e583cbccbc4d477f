"""Anchors in doubt, in the forms that CI services show beside the code: GitHub's workflow commands, and SARIF."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple
from urllib.parse import quote

from myc.anchors.records import Place
from myc.cli.views.anchors import change_lines, preview
from myc.memory.records import Anchor
from myc.memory.service.anchors import Owner
from myc.workspace import VERSION
from myc.workspace.text import quoted, stacked

# For each status, and for suspect code that has not changed itself: what happened, and the way out.
_RULES = {
    "moved": ("A note's code has moved", "`myc anchor confirm --moved` records the new place."),
    "unverified": (
        "A note's code has changed",
        "`myc triage --all` shows the change, and keeps, edits or drops the note.",
    ),
    "gone": ("A note's code is gone", "`myc triage` re-attaches or drops the note."),
    "suspect": ("Something that a note relies on has changed", "`myc triage` keeps, edits or drops the note."),
}


class Annotation(NamedTuple):
    anchor: Anchor
    place: Place
    level: str
    message: str


def annotate(in_doubt: Iterable[tuple[Anchor, Owner]], failing: Collection[str]) -> list[Annotation]:
    """`failing` has the statuses that fail the check, and "suspect" if that does."""
    found = []
    for anchor, owner in in_doubt:
        cause = f"Anchor {anchor.id} of {anchor.note}: {anchor.reason}."
        changes = [f"- {change}" for change in change_lines(anchor)] if anchor.place else []
        remedy = _RULES["suspect" if anchor.suspect and anchor.place else anchor.status][1]
        message = stacked(quoted(preview(owner)), cause, *changes, remedy)
        found.append(Annotation(anchor, anchor.place or anchor.origin, _level(anchor, failing), message))
    return found


def _level(anchor: Anchor, failing: Collection[str]) -> str:
    if anchor.status in failing or (anchor.suspect and "suspect" in failing):
        return "error"
    return "warning" if anchor.suspect or (anchor.status == "unverified" and "suspect" not in failing) else "note"


def _rule(anchor: Anchor) -> str:
    return "suspect" if anchor.suspect and anchor.status in ("fresh", "moved") else anchor.status


def as_workflow_commands(found: Iterable[Annotation]) -> Iterator[str]:
    for anchor, place, level, message in found:
        details = {"file": place.path, "line": place.start, "endLine": place.end, "title": _RULES[_rule(anchor)][0]}
        if place.is_area:
            # Only a file can be annotated, so the title says where it is.
            details = {"title": f"{details['title']}: {place}"}
        properties = ",".join(f"{name}={_escaped(str(value), ':,')}" for name, value in details.items())
        yield f"::{'notice' if level == 'note' else level} {properties}::{_escaped(message)}"


def as_sarif(found: Iterable[Annotation]) -> str:
    results = list(map(_result, found))
    rules = [
        {
            "id": f"anchor-{status}",
            "shortDescription": {"text": summary},
            "fullDescription": {"text": f"{summary}, so the note may no longer hold."},
            "help": {"text": remedy},
        }
        for status, (summary, remedy) in _RULES.items()
        if status != "suspect" or any(result["ruleId"] == "anchor-suspect" for result in results)
    ]
    run = {"tool": {"driver": {"name": "myc", "version": VERSION, "rules": rules}}, "results": results}
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def _result(annotation: Annotation) -> dict[str, Any]:
    anchor, place, level, message = annotation
    location = {
        "artifactLocation": {"uri": quote(os.fsencode(place.path)), "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": place.start, "endLine": place.end},
    }
    if place.is_area:
        del location["region"]
    return {
        "ruleId": f"anchor-{_rule(anchor)}",
        "level": level,
        # In a SARIF message, `[text](target)` is a link, and single braces are placeholders.
        "message": {"text": re.sub(r"[{}]", r"\g<0>\g<0>", message.replace("](", "] ("))},
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"anchor/v1": anchor.id},
        "properties": {"doubt": anchor.doubt, "suspect": anchor.suspect},
    }


def _escaped(text: str, also: str = "") -> str:
    return re.sub(f"[%\r\n{also}]", lambda found: f"%{ord(found[0]):02X}", text)
