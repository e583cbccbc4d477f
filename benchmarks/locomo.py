"""Score recall on LoCoMo beside plain BM25: `python -m benchmarks.locomo LABELS [--model]`.

LoCoMo (Maharana et al., 2024; snap-research/locomo) has ten long conversations, with questions and the turns that
answer each. A conversation's observations are stored as notes. A result is right if it cites a turn that the question
gives as evidence. The strangers are the next conversation's questions, to which the right answer is nothing, or weak
matches only.

The ranking was tuned on the second half of the conversations, so the first half gives the figure to quote.
"""

from __future__ import annotations

import argparse
import json
import re
import zipfile
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import apsw

from myc.corpora.ranking.scoring import DEPTH
from myc.corpora.ranking.scratch import scratch_request
from myc.memory.notes.writing import Draft
from myc.memory.service import models, notes
from myc.memory.service.search import recall
from myc.workspace.errors import MycError

# These questions are made to have no answer.
_ADVERSARIAL = 5


class Conversation(NamedTuple):
    # Each text, and the turns that it cites.
    notes: list[tuple[str, set[str]]]
    # The questions that some note answers, each with its evidence.
    answerable: list[tuple[str, set[str]]]
    questions: list[str]


def read(labels: Path) -> list[Conversation]:
    if zipfile.is_zipfile(labels):
        with zipfile.ZipFile(labels) as archive:
            names = sorted(name for name in archive.namelist() if re.search(r"^data/.*/\d+\.json$", name))
            return [_conversation(json.loads(archive.read(name))) for name in names]
    raise SystemExit(f"{labels} is no zip file. Give data/locomo10.zip of snap-research/locomo.")


def _conversation(stored: dict[str, Any]) -> Conversation:
    observations = [
        (text, set(re.findall(r"D\d+:\d+", str(turns))))
        for key, by_speaker in stored.items()
        if key.endswith("_observation")
        for rows in by_speaker.values()
        for text, turns in rows
    ]
    cited = {turn for _, turns in observations for turn in turns}
    answerable = [
        (question["question"], set(question["evidence"]))
        for question in stored["qa"]
        if question["category"] != _ADVERSARIAL and cited.intersection(question["evidence"])
    ]
    return Conversation(observations, answerable, [question["question"] for question in stored["qa"]])


def reciprocal_rank(results: Iterable[set[str]], evidence: set[str]) -> float:
    return next((1 / rank for rank, turns in enumerate(results, 1) if turns & evidence), 0.0)


def plain_bm25(conversation: Conversation) -> list[float]:
    database = apsw.Connection(":memory:")
    database.execute("CREATE VIRTUAL TABLE texts USING fts5 (text, tokenize = porter)")
    texts = [text for text, _ in conversation.notes]
    database.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(texts))
    ranks = []
    for question, evidence in conversation.answerable:
        words = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", question))
        found = database.execute("SELECT rowid FROM texts(?) ORDER BY rank LIMIT ?", (words, DEPTH))
        ranks.append(reciprocal_rank((conversation.notes[number][1] for (number,) in found), evidence))
    return ranks


def score(conversations: list[Conversation], with_model: bool) -> dict[str, list[float]]:
    """Each measure's value for every question."""
    names = ("MRR", "BM25's MRR", "wrongly silent", "not weak", "strangers: nothing", "strangers: nothing or weak")
    measures: dict[str, list[float]] = {name: [] for name in names}
    for conversation, other in zip(conversations, conversations[1:] + conversations[:1], strict=True):
        measures["BM25's MRR"] += plain_bm25(conversation)
        with scratch_request({"README": b""}) as request:
            stored = notes.remember(request, [Draft(text) for text, _ in conversation.notes])
            cites = {note.id: turns for note, (_, turns) in zip(stored, conversation.notes, strict=True)}
            if with_model:
                models.embed(request)
            for question, evidence in conversation.answerable:
                results = recall(request, question, lexical=not with_model).results
                measures["MRR"].append(reciprocal_rank((cites[result.note.id] for result in results), evidence))
                measures["wrongly silent"].append(not results)
                measures["not weak"].append(not all(result.weak for result in results))
            for question in other.questions:
                results = recall(request, question, lexical=not with_model).results
                measures["strangers: nothing"].append(not results)
                measures["strangers: nothing or weak"].append(all(result.weak for result in results))
    return measures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labels", type=Path, help="the path of locomo10.zip")
    parser.add_argument("--model", action="store_true", help="search by meaning too")
    options = parser.parse_args()
    conversations = read(options.labels)
    middle = len(conversations) // 2
    for title, half in (("First half", conversations[:middle]), ("Second half, tuned on", conversations[middle:])):
        try:
            measures = score(half, options.model)
        except MycError as error:
            raise SystemExit(error.message) from error
        print(title)
        for name, values in measures.items():
            print(f"  {name:28}{fmean(values):.3f} of {len(values)}", flush=True)


if __name__ == "__main__":
    main()
