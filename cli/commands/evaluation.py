"""The `myc eval` commands. They work in scratch repositories, and never open the user's workspace."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.workspace.errors import InputError
from myc.workspace.text import counted, printable

if TYPE_CHECKING:
    from myc.corpora.cases import Pair

_SEED = Argument("--seed", type=at_least(0), default=0, metavar="N", help="for the random choices (default: 0)")
_SAVE = Argument("--save", metavar="FILE", help="also write the labels there, one JSON case a line")
# What `_scored` reads.
_SCORING = (
    Argument("--misses", action="store_true", help="list each wrong answer, and each edit that was called fresh"),
    Argument("--shallow", action="store_true", help="check without the older tree, as a shallow clone must"),
    Argument("--without", action="append", default=[], metavar="RULE", help="switch a rule off; may be repeated"),
    Argument("--each-rule", action="store_true", help="score again without each rule, and say what each is worth"),
)


@command(
    Argument(
        "--pair", action="append", default=[], metavar="ID", help="only pairs whose id starts so; may be repeated"
    ),
    Argument("--cache", metavar="DIR", help="where releases are kept (default: ~/.cache/myc-corpus)"),
    *_SCORING,
    example="myc eval corpus --pair flask --misses",
)
def eval_corpus(context: Context, options: Namespace) -> Answer:
    """Score the relocator on labelled releases of real packages.

    The first run downloads them with pip and npm. Nothing from them is built or run.
    """
    from pathlib import Path

    from myc.corpora.labelled import labelled_pairs
    from myc.corpora.scoring import rules_named

    without_rules = rules_named(options.without)
    cache = Path(context.path(options.cache)) if options.cache else None
    return _scored(labelled_pairs(options.pair, cache), without_rules, options)


@command(
    Argument("repository", nargs="?", default=".", metavar="REPO", help="a git repository (default: this one)"),
    Argument("--from", dest="start", metavar="REV", help="the older end (default: 300 commits before the newer)"),
    Argument("--to", dest="end", default="HEAD", metavar="REV", help="the newer end (default: HEAD)"),
    Argument("--path", action="append", default=[], help="only this folder or file, from REPO's root; may be repeated"),
    Argument("--per-kind", type=at_least(1), default=60, metavar="N", help="at most N cases of a kind (default: 60)"),
    _SEED,
    _SAVE,
    *_SCORING,
    example="myc eval history --from v1.0 --to v2.0 --path src",
)
def eval_history(context: Context, options: Namespace) -> Answer:
    """Score the relocator on a git repository's history.

    Labels come from following definitions commit by commit, while the relocator sees only the two
    ends. The repository is only read.
    """
    from myc.corpora.history.mining import mine
    from myc.corpora.scoring import rules_named

    without_rules = rules_named(options.without)
    repository = context.path(options.repository)
    sampling = {"per_kind": options.per_kind, "seed": options.seed}
    pair = mine(repository, options.start, options.end, folders=options.path, **sampling)
    if not pair.cases:
        raise InputError("no_cases", "The older end has no definition that can be labelled. Check --from and --path.")
    _save(context, [pair], options.save)
    return _scored([pair], without_rules, options)


@command(
    Argument("folder", nargs="?", default=".", metavar="PATH", help="a folder of source code (default: this one)"),
    Argument("--count", type=at_least(1), default=8, metavar="N", help="refactors of each kind a round (default: 8)"),
    Argument("--rounds", type=at_least(1), default=3, metavar="N", help="each with the next seed (default: 3)"),
    Argument("--kind", action="append", default=[], help="only this refactor, such as one_token; may be repeated"),
    _SEED,
    *_SCORING,
    example="myc eval refactors src --kind extracted --kind inlined --misses",
)
def eval_refactors(context: Context, options: Namespace) -> Answer:
    """Score the relocator on mechanical refactors of a copy of your code.

    The truth is known by construction, statuses included. The same seed gives the same refactors.
    """
    from myc.corpora.refactors.generating import refactored
    from myc.corpora.refactors.project import read_folder
    from myc.corpora.scoring import rules_named

    without_rules = rules_named(options.without)
    folder = os.path.realpath(context.path(options.folder))
    choices = {"count": options.count, "rounds": options.rounds, "seed": options.seed, "kinds": options.kind}
    pairs = list(refactored(os.path.basename(folder), read_folder(folder), **choices))
    if not any(pair.cases for pair in pairs):
        raise InputError(
            "no_cases", f"{folder} has no Python, TypeScript, JavaScript or Java function that suits. Check the path."
        )
    return _scored(pairs, without_rules, options)


def _save(context: Context, pairs: Iterable[Pair], file: str | None) -> None:
    from pathlib import Path

    from myc.corpora.cases import write_cases

    try:
        if file is not None:
            write_cases(Path(context.path(file)), (case for pair in pairs for case in pair.cases))
    except OSError as error:
        raise InputError("cannot_write", f"Cannot write {file}: {error.strerror}. Choose another file.") from error


def _scored(pairs: Iterable[Pair], without_rules: frozenset[str], options: Namespace) -> Answer:
    from myc.cli.views import scores as score_views
    from myc.corpora.ablation import worth_of_each_rule
    from myc.corpora.scoring import score

    # The pairs are made one at a time, and are kept only if they will be scored again.
    kept = list(pairs) if options.each_rule else None
    report = score(_announced(pairs if kept is None else kept), shallow=options.shallow, without_rules=without_rules)
    data = score_views.report_data(report, options.misses)
    rows = score_views.report_rows(report, options.misses)
    data["without"] = sorted(without_rules)
    if without_rules:
        rows.append(f"Switched off: {', '.join(sorted(without_rules))}.")
    if kept is not None:
        worths = worth_of_each_rule(
            kept, report, shallow=options.shallow, without_rules=without_rules, on_rule=_announce_rule
        )
        data["rules"] = {name: worth._asdict() for name, worth in worths.items()}
        rows += ["", *score_views.worth_rows(worths)]
    return Answer(data, rows)


def _announced(pairs: Iterable[Pair]) -> Iterator[Pair]:
    for pair in pairs:
        _show_progress(f"Scoring {printable(pair.id)}: {counted(len(pair.cases), 'case')}")
        yield pair


def _announce_rule(name: str) -> None:
    _show_progress(f"Scoring without {name}")


def _show_progress(message: str) -> None:
    if sys.stderr.isatty():
        print(message, file=sys.stderr)
