"""Prime, search and write at 10,000 and 100,000 notes, a tenth of them anchored in Django.

The notes are sentences drawn from Django's own comments and docstrings, so their words are as skewed as real ones.
"""

from __future__ import annotations

import argparse
import gc
import random
import re
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from benchmarks import harness
from myc.corpora.ranking.corpus import UNANSWERABLE, read_queries
from myc.memory.notes.writing import Draft
from myc.memory.service import models, notes
from myc.memory.service.priming import prime
from myc.memory.service.request import Request
from myc.memory.service.search import recall
from myc.memory.service.stores import Stores
from myc.workspace.environment import Environment
from myc.workspace.root import find_workspace
from myc.workspace.search.embedding import embedder
from myc.workspace.search.models import chosen_model

SAMPLES = 300
RUNS = 11
# For the requests that scan the tree.
FEWER_SAMPLES = 100
_MOVE = ("django/forms/widgets.py", "django/forms/controls.py")
_LOAD_MODEL = "import onnxruntime, sys; onnxruntime.InferenceSession(sys.argv[1])"


def sentences(folder: Path) -> list[str]:
    text = "\n".join(file.read_text() for file in sorted(folder.rglob("*.py")))
    remarks = re.findall(r'"""([\s\S]*?)"""', text) + re.findall(r"(?:^ *# .*\n)+", text, re.MULTILINE)
    prose = (" ".join(remark.replace("#", "").split()) for remark in remarks)
    return sorted({found for remark in prose for found in re.findall(r"[A-Z][\w ,'()-]{30,140}\.(?= |$)", remark)})


def function_names(stores: Stores, chance: random.Random) -> list[str]:
    """Those that a query can name without marking them as code."""
    index = Request(stores).current.index.current()
    names = {s.name for path in index.source_paths() for s in index.symbols_in(path) if s.kind == "function"}
    return chance.sample(sorted(name for name in names if "_" in name.strip("_")), FEWER_SAMPLES)


def fill(stores: Stores, count: int, pool: list[str], chance: random.Random) -> None:
    index = Request(stores).current.index.current()
    symbols = [s for path in sorted(index.source_paths()) for s in index.symbols_in(path) if s.end - s.start < 60]
    drafts = [
        Draft(
            # The number keeps two draws of one sentence from being merged.
            " ".join([*chance.sample(pool, chance.randint(1, 2)), f"({number})"]),
            [f"{s.path}:{s.start}-{s.end}" for s in chance.sample(symbols, number % 10 == 0)],
            private=True,
            kind=chance.choice(["note", "note", "decision"]),
            priority=chance.choice([0, 1, 2, 2, 2, 2, 3, 4]),
        )
        for number in range(count)
    ]
    notes.remember(Request(stores), drafts)
    Request(stores).current.statuses.current()


def warm(label: str, stores: Stores, inputs: Sequence[str], ask: Callable[[Request, str], object]) -> None:
    """On a busy machine only the CPU times say anything about myc."""
    walls, cpus, unscanned = [], [], []
    ask(Request(stores), inputs[0])
    for given in inputs:
        wall, cpu = time.perf_counter(), time.process_time()
        request = Request(stores)
        ask(request, given)
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
        if not request.current.index.is_current:
            unscanned.append(walls[-1])
    series = {"wall": walls, "CPU": cpus}
    if 1 < len(unscanned) < len(walls):
        series[f"wall of the {len(unscanned)} with no scan"] = unscanned
    figures = (
        f"{name} {statistics.median(times):6.1f} {statistics.quantiles(times, n=100, method='inclusive')[-1]:6.1f}"
        for name, times in series.items()
    )
    print(f"{label:42} median, p99 in ms: {'   '.join(figures)}", flush=True)


def lexical(request: Request, query: str) -> object:
    return recall(request, query, lexical=True)


def measure_searches(stores: Stores, queries: list[str], names: list[str], hybrid: bool, state: str = "") -> None:
    warm(f"lexical search{state}", stores, queries, lexical)
    if hybrid:
        warm(f"hybrid search{state}", stores, queries, recall)
    warm(f"search that names a function{state}", stores, names, lexical)


def measure_warm(folder: Path, stores: Stores, queries: list[str], names: list[str], hybrid: bool) -> None:
    warm("prime", stores, queries, lambda request, _: prime(request))
    measure_searches(stores, queries, names, hybrid)
    with watcher(folder):
        measure_searches(stores, queries, names, hybrid, ", watcher")


def measure_model(stores: Stores, texts: list[str]) -> None:
    model = chosen_model(Environment.of_this_process(), None)
    embed = embedder(model, model.identity).embed
    started = time.process_time()
    embed(texts)
    print(f"embedding a sentence: {1000 * (time.process_time() - started) / len(texts):.1f} ms of CPU")
    for kind in UNANSWERABLE:
        asked = [query.text for query in read_queries("tuning") if query.type == kind]
        silent = sum(all(result.weak for result in recall(Request(stores), text).results) for text in asked)
        print(f"nothing but weak matches for {silent} of the ranking corpus's {len(asked)} {kind} queries")


def measure_processes(folder: Path, query: str, hybrid: bool) -> None:
    def myc(*words: str) -> Callable[[], harness.Cost]:
        return partial(harness.myc, folder, *words)

    if hybrid:
        load = partial(
            harness.measure,
            [sys.executable, "-c", _LOAD_MODEL, str(chosen_model(Environment.of_this_process(), None).weights)],
            folder,
        )
        harness.compare({"bare model load": load, "myc recall": myc("recall", query)}, RUNS)
    runs = {
        "bare Python with apsw": partial(harness.bare_python, folder),
        "myc recall --lexical": myc("recall", "--lexical", query),
        "myc prime": myc("prime"),
        "myc remember": myc("remember", "More"),
    }
    harness.compare(runs, RUNS)


def measure_in_doubt(folder: Path, stores: Stores, queries: list[str]) -> None:
    """Code that has moved or gone could be in any file, so prime depends on the whole tree."""
    harness.git(folder, "mv", *_MOVE)
    try:
        print(f"{len(Request(stores).current.statuses.current().doubtful())} anchors are not fresh")
        warm("prime, code moved", stores, queries[:FEWER_SAMPLES], lambda request, _: prime(request))
        with watcher(folder):
            warm("prime, code moved, watcher", stores, queries[:FEWER_SAMPLES], lambda request, _: prime(request))
    finally:
        harness.git(folder, "reset", "-q", "--hard")


@contextmanager
def watcher(folder: Path) -> Iterator[None]:
    harness.myc(folder, "watch", "--detach")
    try:
        yield
    finally:
        harness.myc(folder, "watch", "--stop")


@contextmanager
def store(size: int, keep: Path | None) -> Iterator[Path]:
    with ExitStack() as cleanup:
        folder = keep / str(size) if keep else None
        if folder is None or not folder.exists():
            scratch = cleanup.enter_context(harness.repository(harness.wheel("django", "5.1")))
            folder = shutil.copytree(scratch, folder) if folder else scratch
        if (folder / _MOVE[1]).exists():
            # An earlier run was cut off.
            harness.git(folder, "mv", *reversed(_MOVE))
        with Stores(find_workspace(str(folder))) as stores:
            if not Request(stores).current.notes.count():
                fill(stores, size, sentences(folder), random.Random(1))
        yield folder


def measure(folder: Path, stores: Stores, hybrid: bool) -> None:
    chance, pool = random.Random(2), sentences(folder)
    plain = (re.findall(r"\b[a-z]+\b", text) for text in chance.sample(pool, 2 * SAMPLES))
    queries = [" ".join(words[: chance.randint(3, 9)]) for words in plain if len(words) >= 3][:SAMPLES]
    texts = chance.sample(pool, SAMPLES)
    if hybrid:
        models.embed(Request(stores))
        measure_model(stores, texts)
    measure_warm(folder, stores, queries, function_names(stores, chance), hybrid)
    measure_processes(folder, queries[0], hybrid)
    measure_in_doubt(folder, stores, queries)
    # Last, so that no search has these to embed.
    warm("write", stores, texts, lambda request, text: notes.remember(request, [Draft(text, private=True)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000])
    parser.add_argument("--lexical", action="store_true", help="leave out hybrid search: embedding takes minutes")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the stores here, and use them again")
    options = parser.parse_args()
    # As the command line does for `myc mcp`, the warm process that users have.
    gc.set_threshold(100_000)
    for size in options.sizes:
        print(f"\n{size:,} notes", flush=True)
        with store(size, options.keep) as folder, Stores(find_workspace(str(folder))) as stores:
            measure(folder, stores, hybrid=not options.lexical)


if __name__ == "__main__":
    main()
