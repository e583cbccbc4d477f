"""The sources of truth that the evaluation's tables are measured on, and the means to score them on all cores."""

from __future__ import annotations

import argparse
import os
import pickle
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeVar, cast

from myc.corpora.cases import Pair
from myc.corpora.history.mining import mine
from myc.corpora.labelled import LABELS, labelled_pairs
from myc.corpora.refactors.generating import refactored
from myc.corpora.releases import default_cache
from myc.corpora.repositories import mirror_of
from myc.corpora.scoring import Report, merged
from myc.corpora.spans import span_pairs
from myc.workspace.errors import StorageError
from myc.workspace.processes import forked_map
from myc.workspace.toolchain import code_digest

Item = TypeVar("Item")
Made = TypeVar("Made")

ROOT = Path(__file__).parent.parent
TUNING_SPANS = ROOT / "benchmarks" / "tuning_spans.jsonl"
PAGE = ROOT / "docs" / "evaluation.md"
# The code that decides a mined label.
LABELLER = (
    "corpora/history", "corpora/cases.py", "corpora/reading.py", "corpora/text_formats.py",
    "indexer/outline.py", "grammars",
)  # fmt: skip


class History(NamedTuple):
    upstream: str
    start: str
    end: str
    # The folder of its sources. Without one, its tests, settings and prose are mined too.
    folder: str = "."


HISTORIES = (
    History("andialbrecht/sqlparse", "0.1.10", "0.2.4", "sqlparse"),
    History("python-websockets/websockets", "7.0", "10.0", "src"),
    History("encode/starlette", "0.8.0", "0.20.0", "starlette"),
    History("immutable-js/immutable-js", "v3.8.1", "v4.0.0", "src"),
    History("mobxjs/mobx-state-tree", "0.6.3", "1.0.0", "src"),
    History("immerjs/immer", "v3.0.0", "v7.0.0", "src"),
    History("square/retrofit", "parent-2.0.0", "parent-2.6.0", "retrofit/src/main"),
    History("brettwooldridge/HikariCP", "HikariCP-2.4.0", "HikariCP-2.7.0", "src/main"),
)
# Nothing was tuned on these. Once something is, move them above and choose others.
HELD_OUT = (
    History("pallets/jinja", "2.8", "3.0.0"),
    History("sindresorhus/got", "v9.6.0", "v11.8.0", "source"),
    History("google/gson", "gson-parent-2.5", "gson-parent-2.10", "gson/src/main"),
    History("go-chi/chi", "v2.0.0", "v4.0.0"),
    History("akheron/jansson", "v2.0", "v2.8"),
    History("Shopify/liquid", "v4.0.0", "v5.0.0"),
    History("sharkdp/hyperfine", "v1.6.0", "v1.15.0"),
)
# Half of the command's default, since there are many histories.
PER_KIND = 30
# The corpus pairs whose later release is refactored.
REFACTORED = ("click", "reduxjs-toolkit", "axios", "react-native-svg")
ROUNDS = 3
# The project's own sources, by the name that `--source` takes.
TITLES = {
    "corpus": "Labelled corpus",
    "spans": "Model-labelled spans",
    "histories": "Histories",
    "held-out": "Held-out histories",
    "refactors": "Refactors",
}


class Source(NamedTuple):
    name: str
    title: str
    pairs: list[Pair]

    @property
    def is_outside(self) -> bool:
        return self.name not in TITLES


def parser_of_sources(description: str | None, default: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("mirrors", type=Path, help="a folder with each repository's clone as owner+name/repo")
    parser.add_argument(
        "labels", nargs="*", metavar="[TITLE=]LABELS", help="a file of other people's labels, as `myc eval spans` reads"
    )
    parser.add_argument(
        "--source",
        nargs="*",
        choices=TITLES,
        default=default,
        help=f"the project's own sources; with no name, only the files of labels (default: {' '.join(default)})",
    )
    return parser


def chosen_sources(options: argparse.Namespace, *, for_tuning: bool = False) -> list[Source]:
    """The files of labels are read first, so that a mistake in one is reported at once."""
    outside = []
    for argument in options.labels:
        title, _, file = ("", "", argument) if Path(argument).exists() else argument.rpartition("=")
        outside.append(Source(argument, title or Path(file).stem, span_pairs(Path(file), options.mirrors)))
    names = [name for name in TITLES if name in options.source]
    own = [Source(name, TITLES[name], _own_pairs(name, options.mirrors, for_tuning)) for name in names]
    return own + outside


def scored(title: str, pairs: Sequence[Pair], score: Callable[[list[Pair]], Report]) -> Report:
    started = os.times()
    report = merged(_on_all_cores(lambda pair: score([pair]), pairs))
    *cpu, wall = (now - then for now, then in zip(os.times(), started, strict=True))
    print(f"{title}: {len(report.results):,} cases in {wall:.0f} s, with {sum(cpu):.0f} s of CPU", file=sys.stderr)
    return report


def markdown(rows: Iterable[Sequence[str]], names: int = 1) -> str:
    """The first `names` columns stand to the left, and the figures to the right."""
    headings, *body = rows
    rule = ["---"] * names + ["--:"] * (len(headings) - names)
    return "\n".join(f"| {' | '.join(' '.join(cell.split()) for cell in row)} |" for row in (headings, rule, *body))


def publish(section: str, text: str, *, is_complete: bool) -> None:
    """Print the text, and put it between the page's marks for that section unless it lacks some sources."""
    print(f"\n{text}\n")
    opening, closing = f"<!-- {section}: start -->\n", f"<!-- {section}: end -->\n"
    head, has_opening, rest = PAGE.read_text(encoding="utf-8").partition(opening)
    _, has_closing, tail = rest.partition(closing)
    if not is_complete:
        print(f"{PAGE.name} keeps its {section}, since this run left some sources out.", file=sys.stderr)
    elif not (has_opening and has_closing):
        print(f"{PAGE.name} was not changed: it lacks {opening.strip()} or {closing.strip()}.", file=sys.stderr)
    else:
        PAGE.write_text(f"{head}{opening}{text}\n{closing}{tail}", encoding="utf-8")


def _own_pairs(name: str, mirrors: Path, for_tuning: bool) -> list[Pair]:
    if name == "corpus":
        return list(labelled_pairs())
    if name == "spans":
        # Whatever is used to choose rules is no longer held out. Those labels are many, so only their files are read.
        return span_pairs(TUNING_SPANS if for_tuning else LABELS / "spans.jsonl", mirrors, slim=for_tuning)
    if name == "refactors":
        return [pair for pairs in _on_all_cores(_refactored, list(labelled_pairs(REFACTORED))) for pair in pairs]
    histories = HELD_OUT if name == "held-out" else HISTORIES
    folders = mirror_of(mirrors, [history.upstream for history in histories])
    return _on_all_cores(partial(_mined, folders), histories)


def _mined(folders: dict[str, str], history: History) -> Pair:
    """Mining takes longer than scoring, so its result is kept until the labeller changes."""
    upstream, start, end, folder = history
    name = upstream.partition("/")[2]
    made_from = (history, PER_KIND, code_digest(*(str(ROOT / path) for path in LABELLER)))
    cached = default_cache() / "mined" / f"{name}.pickle"
    with suppress(FileNotFoundError, EOFError, pickle.UnpicklingError), cached.open("rb") as file:
        if pickle.load(file) == repr(made_from):
            return cast(Pair, pickle.load(file))
    pair = mine(folders[upstream], start, end, folders=[folder], per_kind=PER_KIND, name=name)
    cached.parent.mkdir(parents=True, exist_ok=True)
    cached.write_bytes(pickle.dumps(repr(made_from)) + pickle.dumps(pair))
    return pair


def _refactored(pair: Pair) -> list[Pair]:
    return list(refactored(next(filter(pair.id.startswith, REFACTORED)), pair.after, rounds=ROUNDS))


def _on_all_cores(work: Callable[[Item], Made], items: Sequence[Item]) -> list[Made]:
    def stop(item: Item) -> NoReturn:
        raise StorageError("worker_died", f"The worker for pair {items.index(item) + 1} died. Is memory short?")

    return list(forked_map(work, items, stop))
