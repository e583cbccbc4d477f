"""The `myc eval` commands that score searches. They work in scratch repositories."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from myc.cli.command import Answer, Argument, Context, command
from myc.workspace.environment import Environment
from myc.workspace.errors import InputError
from myc.workspace.text import counted, printable, stacked

if TYPE_CHECKING:
    from myc.corpora.cases import Tree
    from myc.corpora.ranking.scoring import Figure, Outcome

_CACHE = Argument("--cache", metavar="DIR", help="where releases are kept (default: ~/.cache/myc-corpus)")
_MISSES = Argument("--misses", action="store_true", help="list each query that the full system did not get right")
# These systems each add a step to the one before.
_HEADINGS = {"boosts": "+ boosts", "expansion": "+ expansion"}
_SHOWN_OF_A_MISS = 3


@command(
    Argument(
        "--part",
        choices=("tuning", "borderline", "held-back"),
        default="tuning",
        help="which queries (default: tuning)",
    ),
    _CACHE,
    _MISSES,
    example="myc eval ranking --part tuning --misses",
)
def eval_ranking(context: Context, options: Namespace) -> Answer:
    """Score recall on model-labelled notes and queries about Flask.

    It needs the model: run `myc models fetch` first. The first run downloads Flask 3.0.0 with pip.
    Tune on the other parts only, and keep the held-back part for the final figure.
    """
    from myc.corpora.ranking.corpus import read_notes, read_queries
    from myc.corpora.ranking.recalling import recall_outcomes

    notes, queries = read_notes(), read_queries(options.part)
    outcomes = recall_outcomes(_flask(context, options), notes, queries)
    about = {"part": options.part, "notes": len(notes), "queries": len(queries)}
    return _answer(outcomes, about, f"The {options.part} part, on {counted(len(notes), 'note')}.", options.misses)


@command(
    Argument("folder", nargs="?", metavar="PATH", help="a folder of Python code (default: Flask 3.0.0, downloaded)"),
    _CACHE,
    _MISSES,
    example="myc eval search src --misses",
)
def eval_search(context: Context, options: Namespace) -> Answer:
    """Score code search by finding functions from their docstrings.

    Each query is a docstring's first sentence, and the copy that is searched has no docstrings.
    It needs the model: run `myc models fetch` first.
    """
    from myc.corpora.ranking.docstrings import without_docstrings
    from myc.corpora.ranking.searching import search_outcomes
    from myc.corpora.refactors.project import read_folder

    folder = options.folder and os.path.realpath(context.path(options.folder))
    sources = read_folder(folder) if folder else _flask(context, options)
    tree, queries = without_docstrings(sources)
    if not queries:
        raise InputError("no_cases", f"{folder} has no Python function with a docstring. Check the path.")
    if left_out := len(sources) - len(tree):
        context.warn(f"Left out {counted(left_out, 'source file')} that could not be read as Python.")
    about = {"files": len(tree), "queries": len(queries)}
    summary = f"Searched {counted(len(tree), 'file')}, without docstrings."
    return _answer(search_outcomes(tree, queries), about, summary, options.misses)


def _flask(context: Context, options: Namespace) -> Tree:
    from pathlib import Path

    from myc.corpora.ranking.scratch import flask_sources

    return flask_sources(Path(context.path(options.cache)) if options.cache else None)


def _answer(outcomes: Mapping[str, list[Outcome]], about: dict[str, Any], summary: str, with_misses: bool) -> Answer:
    from myc.corpora.ranking import scoring
    from myc.workspace.search.models import chosen_model

    # A scratch repository has no settings of its own, so a project's choice of model does not apply.
    model = chosen_model(Environment.of_this_process(), None).name
    data = {**about, "model": model}
    rows: list[str] = []
    if with_misses:
        misses = scoring.misses(list(outcomes.values())[-1])
        data["misses"] = [{**miss.query._asdict(), "rank": miss.rank, "found": miss.found} for miss in misses]
        rows += [*map(_miss_text, misses), ""] if misses else []
    has_weak = any(outcome.weak for own in outcomes.values() for outcome in own)
    for key, title, measure, style in (
        ("mrr", f"MRR@{scoring.DEPTH}", scoring.mean_reciprocal_ranks, ".3f"),
        ("mrr_without_weak", "without weak", scoring.ranks_without_weak, ".3f"),
        ("nothing_or_weak", "nothing, or weak", scoring.abstentions, ".0%"),
        ("returned_nothing", "returned nothing", scoring.silences, ".0%"),
    ):
        figures = {system: measure(own) for system, own in outcomes.items()}
        if any(figures.values()) and (has_weak or "weak" not in key):
            data[key] = {system: {name: f._asdict() for name, f in own.items()} for system, own in figures.items()}
            rows += [*_table(title, figures, style), ""]
    return Answer(data, [*rows, f"{summary} The model is {printable(model)}."])


def _table(title: str, figures: Mapping[str, Mapping[str, Figure]], style: str) -> Iterator[str]:
    table = [[title, "queries", *(_HEADINGS.get(system, system) for system in figures)]]
    for name, figure in next(iter(figures.values())).items():
        table.append([name, str(figure.queries), *(format(own[name].score, style) for own in figures.values())])
    for name, *cells in table:
        yield f"{name:<16}" + "".join(f"{cell:>13}" for cell in cells)


def _miss_text(miss: Outcome) -> str:
    verdict = f"rank {miss.rank}" if miss.rank else "not found" if miss.query.relevant else "answered"
    return stacked(
        f"{miss.query.id} ({verdict}): {miss.query.text}",
        f"  wanted: {', '.join(miss.query.relevant) or 'nothing'}",
        f"  got:    {', '.join(miss.found[:_SHOWN_OF_A_MISS]) or 'nothing'}",
    )
