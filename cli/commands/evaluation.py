"""The `myc eval` commands. They work in scratch repositories, and never open the user's workspace."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.workspace.errors import InputError
from myc.workspace.text import counted, printable

if TYPE_CHECKING:
    from pathlib import Path

    from myc.corpora.cases import Pair
    from myc.corpora.replay import Mode

_SEED = Argument("--seed", type=at_least(0), default=0, metavar="N", help="for the random choices (default: 0)")
_SAVE = Argument("--save", metavar="FILE", help="also write the labels there, one JSON case a line")
_MIRRORS = (
    Argument(
        "--mirrors",
        metavar="DIR",
        help="a folder with each repository's clone as owner+name/repo (default: ~/.cache/myc-corpus/mirrors)",
    ),
    Argument(
        "--repo", action="extend", nargs="+", default=[], metavar="NAME", help="only labels in these repositories"
    ),
)
# What `_settings` reads.
_SCORING = (
    Argument("--misses", action="store_true", help="list each wrong answer, and each edit that was called fresh"),
    Argument("--shallow", action="store_true", help="check in a clone of depth 1, which lacks the older tree"),
    Argument("--squash", action="store_true", help="check in a clone that has the older tree under another commit"),
    Argument("--without", action="append", default=[], metavar="RULE", help="switch a rule off; may be repeated"),
    Argument("--each-rule", action="store_true", help="score again without each rule, and say what each is worth"),
)


class _Settings(NamedTuple):
    mode: Mode
    without_rules: frozenset[str]
    each_rule: bool
    misses: bool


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

    settings = _settings(options)
    cache = Path(context.path(options.cache)) if options.cache else None
    return _scored(labelled_pairs(options.pair, cache), settings)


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

    Labels come from following definitions, blocks, lines and sections commit by commit, while the
    relocator sees only the two ends. The repository is only read.
    """
    from myc.corpora.history.mining import mine

    settings = _settings(options)
    repository = context.path(options.repository)
    sampling = {"per_kind": options.per_kind, "seed": options.seed}
    pair = mine(repository, options.start, options.end, folders=options.path, **sampling)
    if not pair.cases:
        raise InputError("no_cases", "The older end has nothing that can be labelled. Check --from and --path.")
    _save(context, [pair], options.save)
    return _scored([pair], settings)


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

    settings = _settings(options)
    folder = os.path.realpath(context.path(options.folder))
    choices = {"count": options.count, "rounds": options.rounds, "seed": options.seed, "kinds": options.kind}
    pairs = list(refactored(os.path.basename(folder), read_folder(folder), **choices))
    if not any(pair.cases for pair in pairs):
        raise InputError(
            "no_cases", f"{folder} has no Python, TypeScript, JavaScript or Java function that suits. Check the path."
        )
    return _scored(pairs, settings)


@command(
    Argument("labels", metavar="LABELS", help="a file with one labelled span a line, as JSON"),
    *_MIRRORS,
    Argument("--slim", action="store_true", help="only the labelled files, one commit apart: for big repositories"),
    *_SCORING,
    example="myc eval spans labels.jsonl --mirrors ~/mirrors --squash",
)
def eval_spans(context: Context, options: Namespace) -> Answer:
    """Score the relocator on a file of spans that were labelled between real commits.

    Notes are confirmed at the older commit and checked at the newer, with the real history in
    between. The repositories are only read, and nothing is downloaded.
    """
    from pathlib import Path

    from myc.corpora.spans import span_pairs

    settings = _settings(options)
    mirrors = _mirrors(context, options)
    return _scored(span_pairs(Path(context.path(options.labels)), mirrors, options.repo, slim=options.slim), settings)


@command(
    Argument("labels", nargs="?", metavar="LABELS", help="a file with one labelled note a line (default: myc's own)"),
    *_MIRRORS,
    Argument("--misses", action="store_true", help="list each bad note that was spared, and each good one suspected"),
    example="myc eval truth --mirrors ~/mirrors --repo caddy --misses",
)
def eval_truth(context: Context, options: Namespace) -> Answer:
    """Score doubt on notes that are labelled by whether a real change left them true.

    myc's own notes and labels are model-written and model-labelled. The repositories are only read,
    and nothing is downloaded.
    """
    from pathlib import Path

    from myc.cli.views.truth import truth_scores
    from myc.corpora import truth

    file = Path(context.path(options.labels)) if options.labels else truth.LABELS
    return truth_scores(
        list(truth.judged(truth.read_notes(file, options.repo), _mirrors(context, options))), options.misses
    )


def _mirrors(context: Context, options: Namespace) -> Path:
    from pathlib import Path

    from myc.corpora.releases import default_cache

    return Path(context.path(options.mirrors)) if options.mirrors else default_cache() / "mirrors"


def _save(context: Context, pairs: Iterable[Pair], file: str | None) -> None:
    from pathlib import Path

    from myc.corpora.cases import write_cases

    try:
        if file is not None:
            write_cases(Path(context.path(file)), (case for pair in pairs for case in pair.cases))
    except OSError as error:
        raise InputError("cannot_write", f"Cannot write {file}: {error.strerror}. Choose another file.") from error


def _settings(options: Namespace) -> _Settings:
    """Read the flags first, so that a mistake in them does not wait for the labels."""
    from myc.corpora.scoring import rules_named

    if options.shallow and options.squash:
        raise InputError("usage", "--shallow and --squash are different clones. Choose one.")
    mode: Mode = "shallow" if options.shallow else "squash" if options.squash else "full"
    return _Settings(mode, rules_named(options.without), options.each_rule, options.misses)


def _scored(pairs: Iterable[Pair], settings: _Settings) -> Answer:
    from myc.anchors.core.rules import RULE_NAMES
    from myc.cli.views import scores as score_views
    from myc.corpora.scoring import score

    mode, without_rules, each_rule, misses = settings
    measured = RULE_NAMES if each_rule else ()
    report = score(_announced(pairs), mode=mode, without_rules=without_rules, measured_rules=measured)
    data = score_views.report_data(report, misses)
    rows = score_views.report_rows(report, misses)
    data.update(mode=mode, without=sorted(without_rules))
    if without_rules:
        rows.append(f"Switched off: {', '.join(sorted(without_rules))}.")
    if each_rule:
        data["rules"] = {name: worth._asdict() for name, worth in report.worths.items()}
        rows += ["", *score_views.worth_rows(report.worths)]
    return Answer(data, rows)


def _announced(pairs: Iterable[Pair]) -> Iterator[Pair]:
    for pair in pairs:
        if sys.stderr.isatty():
            print(f"Scoring {printable(pair.id)}: {counted(len(pair.cases), 'case')}", file=sys.stderr)
        yield pair
