"""Fit `memory/doubt/weights.json` to `tuning_truth.jsonl` and `tuning_edits.jsonl`.

It first prints figures by cross-validation, in which whole projects are held out. `myc eval truth` then scores the new
weights on projects that had no part in this.
"""

from __future__ import annotations

import argparse
import json
import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

from myc.anchors.core.document import Document, Span
from myc.anchors.differences.pairing import difference
from myc.anchors.differences.records import Difference
from myc.corpora import truth
from myc.memory.doubt import network
from myc.memory.doubt.mentions import Mentions
from myc.memory.doubt.signs import SignReader
from myc.memory.doubt.weighing import SUSPECT_FROM, weigh

Array = NDArray[np.float64]

HERE = Path(__file__).parent
HIDDEN_UNITS = 16
FOLDS = 5
STEPS = 400
RATE = 0.03
DECAY = 0.0005
# Each step hides this share of the signs, so that the network leans on no single one.
HIDDEN_SIGNS = 0.05
# Notes that were written blind are the most like real ones. Pairs on the same code as a blind note add the least.
WORTH = {"blind": 2.0, "pair": 1.0, "edit": 1.0, "second pair": 0.5}


class Example(NamedTuple):
    project: str
    kind: str
    text: str
    difference: Difference
    is_bad: bool


class Data(NamedTuple):
    # A row of signs for each change, which starts with 1, and the number of the example that it belongs to.
    signs: Array
    owner: NDArray[np.int64]
    is_bad: NDArray[np.bool_]
    worth: Array


def real_examples(mirrors: Path) -> Iterator[Example]:
    """The differences are those that a real check weighs. A note's own code is weighed before what that uses."""
    labelled = truth.read_notes(HERE / "tuning_truth.jsonl")
    with_blind_note = {(note.before, note.place) for note in labelled if note.is_blind}
    with patch("myc.memory.statuses.doubt.assessment.weigh", wraps=weigh) as watched:
        judged = list(truth.judged(labelled, mirrors))
    differences = dict(call.args for call in watched.call_args_list)
    for note, _ in judged:
        if note.text in differences:
            kind = (
                "blind" if note.is_blind else "second pair" if (note.before, note.place) in with_blind_note else "pair"
            )
            yield Example(note.repo, kind, note.text, differences[note.text], note.is_bad)


def written_examples() -> Iterator[Example]:
    for number, line in enumerate((HERE / "tuning_edits.jsonl").read_text(encoding="utf-8").splitlines()):
        edit = json.loads(line)
        old, new = (Document(edit["path"], edit[side]) for side in ("before", "after"))
        found = difference(Span(old, 1, len(old.lines)), Span(new, 1, len(new.lines)))
        for text, label in edit["notes"]:
            yield Example(f"edits {number % FOLDS}", "edit", text, found, label != "holds")


def tabulated(examples: list[Example]) -> tuple[list[str], Data]:
    rows = [
        (number, signs)
        for number, example in enumerate(examples)
        for _, signs in SignReader(Mentions(example.text), example.difference)
    ]
    names = sorted({name for _, signs in rows for name in signs})
    return names, Data(
        np.array([[1.0, *(signs.get(name, 0.0) for name in names)] for _, signs in rows]),
        np.array([number for number, _ in rows]),
        np.array([example.is_bad for example in examples]),
        np.array([WORTH[example.kind] for example in examples]),
    )


def forward(data: Data, inner: Array, outer: Array) -> tuple[Array, Array, Array]:
    """The hidden layer and the odds of each change, and the odds of each example."""
    hidden = np.hstack([np.ones((len(data.signs), 1)), np.tanh(data.signs @ inner)])
    odds = np.exp(hidden @ outer)
    return hidden, odds, network.BASE_ODDS + np.bincount(data.owner, odds, len(data.is_bad))


def slopes(data: Data, inner: Array, outer: Array) -> list[Array]:
    """Of the log loss, with a decay on all weights but the biases."""
    hidden, odds, total = forward(data, inner, outer)
    error = (total / (1 + total) - data.is_bad) * data.worth / data.worth.sum()
    by_change = (error / total)[data.owner] * odds
    by_unit = np.outer(by_change, outer[1:]) * (1 - hidden[:, 1:] ** 2)
    found = [data.signs.T @ by_unit, hidden.T @ by_change]
    for slope, weights in zip(found, (inner, outer), strict=True):
        slope[1:] += 2 * DECAY * weights[1:]
    return found


def fit(data: Data) -> list[Array]:
    """By Adam, with a rate that falls to zero."""
    random = np.random.default_rng(0)
    weights = [random.normal(0, 0.06, (data.signs.shape[1], HIDDEN_UNITS)), random.normal(0, 0.15, HIDDEN_UNITS + 1)]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    for step in range(1, STEPS + 1):
        shown = (random.random(data.signs.shape, np.float32) >= HIDDEN_SIGNS) / (1 - HIDDEN_SIGNS)
        shown[:, 0] = 1
        rate = RATE * (1 + np.cos(np.pi * step / STEPS)) / 2
        found = slopes(data._replace(signs=data.signs * shown), *weights)
        for own, mean, square, slope in zip(weights, means, squares, found, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            own -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
    return weights


def print_held_out(examples: list[Example], data: Data) -> None:
    """These are the network's own figures, without the floors in `weighing.py`."""
    projects = sorted({example.project for example in examples})
    folds = np.array([projects.index(example.project) % FOLDS for example in examples])
    doubt = np.zeros(len(examples))
    for fold in range(FOLDS):
        odds = forward(data, *fit(data._replace(worth=data.worth * (folds != fold))))[2]
        doubt[folds == fold] = (odds / (1 + odds))[folds == fold]
    kinds = np.array([example.kind for example in examples])
    for kind in WORTH:
        bad, good = doubt[(kinds == kind) & data.is_bad], doubt[(kinds == kind) & ~data.is_bad]
        auc = ((bad[:, None] > good).mean() + (bad[:, None] >= good).mean()) / 2
        caught, spared = (bad >= SUSPECT_FROM).mean(), (good < SUSPECT_FROM).mean()
        print(f"{kind:12}{len(bad) + len(good):6,} notes, AUC {auc:.3f}, {caught:.1%} caught, {spared:.1%} spared")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirrors", type=Path, help="a folder with each repository's clone as owner+name/repo")
    parser.add_argument("--cache", type=Path, help="keep the differences in this file, to try other signs quickly")
    options = parser.parse_args()
    if options.cache and options.cache.exists():
        examples = pickle.loads(options.cache.read_bytes())
    else:
        examples = list(real_examples(options.mirrors))
        if options.cache:
            options.cache.write_bytes(pickle.dumps(examples))
    examples += written_examples()
    names, data = tabulated(examples)
    print_held_out(examples, data)
    inner, outer = fit(data)
    rows = {"OUTPUT": outer, **dict(zip(("BIAS", *names), inner, strict=True))}
    lines = (f" {json.dumps(name)}: {json.dumps(row.round(3).tolist())}" for name, row in rows.items())
    Path(network.WEIGHTS_FILE).write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
