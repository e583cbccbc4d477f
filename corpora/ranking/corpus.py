"""Read the notes and queries. `data/README.md` describes them."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, NamedTuple

DATA = Path(__file__).parent / "data"
PARTS = ("tuning", "borderline", "held-back")
ANSWERABLE = ("keyword", "question", "paraphrase", "code", "boosted", "control")
UNANSWERABLE = ("off_topic", "unstored")


class CorpusNote(NamedTuple):
    id: str
    text: str
    anchors: list[str]
    kind: str
    priority: int
    age_days: int
    tags: list[str]
    links: list[str]


class Query(NamedTuple):
    id: str
    type: str
    text: str
    # Any one of these is a right answer. With none, the right answer is to return nothing.
    relevant: list[str]
    # For a query that names a function, where the answer is anchored: "own", "caller" or "callee".
    via: str | None = None


def read_notes() -> list[CorpusNote]:
    return [CorpusNote(**fields) for fields in _records("notes.jsonl")]


def read_queries(part: str | None = None) -> list[Query]:
    return [Query(**fields) for name in ([part] if part else PARTS) for fields in _records(f"{name}.jsonl")]


def _records(file: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (DATA / file).read_text(encoding="utf-8").splitlines()]
