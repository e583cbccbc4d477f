"""Prime, search and write at 10,000 and 100,000 notes, a tenth of them anchored in Django.

The notes are sentences drawn from Django's own comments and docstrings, so their words are as skewed as real ones.
"""

from __future__ import annotations

import argparse
import random
import re
import shutil
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks import harness
from myc.memory import notes, semantics
from myc.memory.checkout import Checkout
from myc.memory.ranking.prime import prime
from myc.memory.ranking.recall import Method, recall
from myc.workspace.models import chosen_model

SAMPLES = 300
RUNS = 7
NAMES = ["get_random_string", "parse_cookie", "salted_hmac", "urlsafe_base64_encode"]
_LOAD_MODEL = "import onnxruntime, sys; onnxruntime.InferenceSession(sys.argv[1])"


def sentences(folder: Path) -> list[str]:
    text = "\n".join(file.read_text() for file in sorted(folder.rglob("*.py")))
    remarks = re.findall(r'"""([\s\S]*?)"""', text) + re.findall(r"(?:^ *# .*\n)+", text, re.MULTILINE)
    prose = (" ".join(remark.replace("#", "").split()) for remark in remarks)
    return sorted({found for remark in prose for found in re.findall(r"[A-Z][\w ,'()-]{30,140}\.(?= |$)", remark)})


def fill(checkout: Checkout, count: int, pool: list[str], chance: random.Random) -> None:
    index = checkout.current_index()
    symbols = [s for path in sorted(index.source_paths()) for s in index.symbols_in(path) if s.end - s.start < 60]
    drafts = [
        notes.Draft(
            " ".join(chance.sample(pool, chance.randint(1, 2))),
            [f"{s.path}:{s.start}-{s.end}" for s in chance.sample(symbols, number % 10 == 0)],
            private=True,
            kind=chance.choice(["note", "note", "decision"]),
            priority=chance.choice([0, 1, 2, 2, 2, 2, 3, 4]),
        )
        for number in range(count)
    ]
    notes.remember(checkout, drafts)
    checkout.current_places()


def warm(label: str, checkout: Checkout, inputs: Sequence[str], request: Callable[[str], object]) -> None:
    """On a busy machine only the CPU times say anything about myc."""
    walls, cpus, unscanned = [], [], []
    request(inputs[0])
    for given in inputs:
        wall, cpu = time.perf_counter(), time.process_time()
        checkout.begin()
        request(given)
        walls.append(1000 * (time.perf_counter() - wall))
        cpus.append(1000 * (time.process_time() - cpu))
        if not checkout.has_scanned:
            unscanned.append(cpus[-1])
    figures = (
        f"{name} {statistics.median(times):6.1f} {statistics.quantiles(times, n=100, method='inclusive')[-1]:6.1f}"
        for name, times in (("wall", walls), ("CPU", cpus), (f"CPU of the {len(unscanned)} with no scan", unscanned))
        if len(times) > 1
    )
    print(f"{label:34} median, p99 in ms: {'   '.join(figures)}", flush=True)


def lexical(checkout: Checkout, query: str) -> object:
    return recall(checkout, query, method=Method(vector=False))


def measure_warm(checkout: Checkout, queries: list[str], hybrid: bool) -> None:
    warm("prime", checkout, queries, lambda _: prime(checkout))
    warm("lexical search", checkout, queries, partial(lexical, checkout))
    if hybrid:
        semantics.embed_pending(checkout)
        warm("hybrid search", checkout, queries, partial(recall, checkout))
    warm("search that names a function", checkout, NAMES * 5, partial(lexical, checkout))
    warm("write", checkout, queries, lambda text: notes.remember(checkout, [notes.Draft(text, private=True)]))


def measure_processes(folder: Path, query: str, hybrid: bool) -> None:
    def compare(yardstick: str, script: list[str], commands: dict[str, list[str]]) -> None:
        bare = harness.median(partial(harness.measure, [sys.executable, "-c", *script], folder), RUNS)
        harness.report(yardstick, bare, bare)
        for label, command in commands.items():
            harness.report(f"myc {label}", harness.median(partial(harness.myc, folder, *command), RUNS), bare)

    if hybrid:
        compare("bare model load", [_LOAD_MODEL, str(chosen_model(None).weights)], {"recall": ["recall", query]})
    fast = {"recall --lexical": ["recall", "--lexical", query], "prime": ["prime"], "remember": ["remember", "More"]}
    compare("bare Python with apsw", ["import apsw, argparse, json"], fast)


def measure_in_doubt(folder: Path, checkout: Checkout, queries: list[str]) -> None:
    """Code that has moved or gone could be in any file, so these answers depend on the whole tree."""

    def measure(state: str) -> None:
        warm(f"prime, {state}", checkout, queries[:100], lambda _: prime(checkout))
        warm(f"lexical search, {state}", checkout, queries, partial(lexical, checkout))

    harness.git(folder, "mv", "django/forms/widgets.py", "django/forms/controls.py")
    try:
        checkout.begin()
        print(f"{len(checkout.current_places().standings())} anchors are not fresh")
        measure("no watcher")
        harness.myc(folder, "watch", "--detach")
        measure("watcher")
    finally:
        harness.myc(folder, "watch", "--stop")
        harness.git(folder, "reset", "-q", "--hard")


@contextmanager
def store(size: int, keep: Path | None) -> Iterator[Path]:
    with harness.repository(harness.wheel("django", "5.1")) as scratch:
        folder = keep / str(size) if keep else scratch
        if keep and not folder.exists():
            shutil.copytree(scratch, folder)
        with Checkout(str(folder)) as checkout:
            if not notes.count_retrievable(checkout):
                fill(checkout, size, sentences(folder), random.Random(1))
        yield folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000])
    parser.add_argument("--lexical", action="store_true", help="leave out hybrid search: embedding takes minutes")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the stores here, and use them again")
    options = parser.parse_args()
    for size in options.sizes:
        print(f"\n{size:,} notes", flush=True)
        with store(size, options.keep) as folder, Checkout(str(folder)) as checkout:
            chance = random.Random(2)
            plain = (re.findall(r"\b[a-z]+\b", text) for text in chance.sample(sentences(folder), 2 * SAMPLES))
            queries = [" ".join(words[: chance.randint(3, 9)]) for words in plain if len(words) >= 3][:SAMPLES]
            measure_warm(checkout, queries, hybrid=not options.lexical)
            measure_processes(folder, queries[0], hybrid=not options.lexical)
            measure_in_doubt(folder, checkout, queries)


if __name__ == "__main__":
    main()
