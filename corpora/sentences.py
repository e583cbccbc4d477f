"""Score the lifting of decisions. The sentences are model-labelled, and were written apart from the rules."""

from __future__ import annotations

import json
from typing import NamedTuple

from myc.corpora.labelled import LABELS
from myc.memory.sessions.decisions import decisions_in


class Score(NamedTuple):
    sentences: int
    precision: float
    recall: float
    missed: list[str]
    wrong: list[str]


def score(part: str) -> Score:
    """Odd ids are for tuning, and even ones are held back."""
    rows = map(json.loads, (LABELS / "sentences.jsonl").read_text(encoding="utf-8").splitlines())
    truth = {row["text"]: row["decision"] for row in rows if row["id"] % 2 == (part == "tuning")}
    lifted = [text for text in truth if any(decisions_in(text))]
    wrong = [text for text in lifted if not truth[text]]
    missed = [text for text in truth if truth[text] and text not in lifted]
    right = len(lifted) - len(wrong)
    return Score(len(truth), right / max(len(lifted), 1), right / (right + len(missed)), missed, wrong)
