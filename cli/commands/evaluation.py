"""The `myc eval` commands. They work in scratch repositories, and never open the user's workspace."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from myc.cli.command import Answer, Argument, Context, command
from myc.workspace.text import counted, printable

if TYPE_CHECKING:
    from myc.corpora.cases import Pair

_MISSES = Argument("--misses", action="store_true", help="list each wrong answer, and each edit that was called fresh")


@command(
    Argument("--pair", action="append", default=[], metavar="ID", help="only pairs whose id starts so; repeatable"),
    Argument("--cache", metavar="DIR", help="where releases are kept (default: ~/.cache/myc-corpus)"),
    _MISSES,
    example="myc eval corpus --pair flask --misses",
)
def eval_corpus(context: Context, options: Namespace) -> Answer:
    """Score the relocator on labelled releases of real packages.

    The first run downloads them with pip and npm. Nothing from them is built or run.
    """
    from pathlib import Path

    from myc.corpora.labelled import labelled_pairs

    return _scored(labelled_pairs(options.pair, options.cache and Path(context.path(options.cache))), options)


def _scored(pairs: Iterable[Pair], options: Namespace) -> Answer:
    from myc.cli import score_views
    from myc.corpora.scoring import score

    report = score(_announced(pairs))
    return Answer(score_views.report_data(report, options.misses), score_views.report_rows(report, options.misses))


def _announced(pairs: Iterable[Pair]) -> Iterator[Pair]:
    for pair in pairs:
        if sys.stderr.isatty():
            print(f"Scoring {printable(pair.id)}: {counted(len(pair.cases), 'case')}", file=sys.stderr)
        yield pair
