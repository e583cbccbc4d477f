"""Findings in the forms that CI services show beside the code: GitHub's workflow commands, and SARIF."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote

from myc.cli.answer import Answer
from myc.workspace import VERSION

if TYPE_CHECKING:
    from myc.anchors.records import Place


class Rule(NamedTuple):
    id: str
    title: str
    description: str
    remedy: str


class Annotation(NamedTuple):
    rule: Rule
    place: Place
    level: str
    message: str
    # These two are for SARIF. The first tells a service that it has seen the finding before.
    fingerprints: dict[str, str]
    properties: dict[str, Any]


def for_ci(answer: Answer, form: str, found: list[Annotation], rules: Mapping[str, Rule]) -> Answer:
    """In place of a check's usual answer. SARIF lists `rules` even if nothing breaks them."""
    lines = [_sarif(found, rules.values())] if form == "sarif" else [*_workflow_commands(found), answer.footer]
    return Answer({}, lines, exit_code=answer.exit_code, style="verbatim", following=answer.following)


def _workflow_commands(found: Iterable[Annotation]) -> Iterator[str]:
    for rule, place, level, message, *_ in found:
        details = {"file": place.path, "line": place.start, "endLine": place.end, "title": rule.title}
        if place.is_area:
            # Only a file can be annotated, so the title says where it is.
            details = {"title": f"{rule.title}: {place}"}
        properties = ",".join(f"{name}={_escaped(str(value), ':,')}" for name, value in details.items())
        yield f"::{'notice' if level == 'note' else level} {properties}::{_escaped(message)}"


def _sarif(found: list[Annotation], usual: Iterable[Rule]) -> str:
    rules = [
        {
            "id": rule.id,
            "shortDescription": {"text": rule.title},
            "fullDescription": {"text": rule.description},
            "help": {"text": rule.remedy},
        }
        for rule in dict.fromkeys((*usual, *(each.rule for each in found)))
    ]
    run = {
        "tool": {"driver": {"name": "myc", "version": VERSION, "rules": rules}},
        "results": list(map(_result, found)),
    }
    schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def _result(annotation: Annotation) -> dict[str, Any]:
    rule, place, level, message, fingerprints, properties = annotation
    location = {
        "artifactLocation": {"uri": quote(os.fsencode(place.path)), "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": place.start, "endLine": place.end},
    }
    if place.is_area:
        del location["region"]
    return {
        "ruleId": rule.id,
        "level": level,
        # In a SARIF message, `[text](target)` is a link, and single braces are placeholders.
        "message": {"text": re.sub(r"[{}]", r"\g<0>\g<0>", message.replace("](", "] ("))},
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": fingerprints,
        "properties": properties,
    }


def _escaped(text: str, also: str = "") -> str:
    return re.sub(f"[%\r\n{also}]", lambda found: f"%{ord(found[0]):02X}", text)
