"""Prime, search and write at 10,000 and 100,000 notes, a tenth of them anchored in Django.

The notes are sentences drawn from Django's own comments and docstrings, so their words are as skewed as real ones.
"""

from __future__ import annotations

import argparse
import random
import re
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from benchmarks import harness
from myc.memory import notes, semantics
from myc.memory.checkout import Checkout
from myc.memory.ranking.prime import prime
from myc.memory.ranking.recall import Method, recall
from myc.workspace.models import chosen_model

SAMPLES = 300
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
    delays = []
    for given in [inputs[0], *inputs]:
        started = time.perf_counter()
        checkout.begin()
        request(given)
        delays.append(1000 * (time.perf_counter() - started))
    median, slow = statistics.median(delays[1:]), statistics.quantiles(delays[1:], n=100, method="inclusive")[-1]
    print(f"{label:34} median {median:6.1f} ms   p99 {slow:6.1f} ms")


def measure(folder: Path, checkout: Checkout, pool: list[str], chance: random.Random, hybrid: bool) -> None:
    plain = (re.findall(r"\b[a-z]+\b", sentence) for sentence in chance.sample(pool, 2 * SAMPLES))
    queries = [" ".join(words[: chance.randint(3, 9)]) for words in plain if len(words) >= 3][:SAMPLES]
    warm("prime", checkout, queries, lambda _: prime(checkout))
    warm("lexical search", checkout, queries, lambda query: recall(checkout, query, method=Method(vector=False)))
    if hybrid:
        semantics.embed_pending(checkout)
        warm("hybrid search", checkout, queries, partial(recall, checkout))
        load = harness.median(
            lambda: harness.measure([sys.executable, "-c", _LOAD_MODEL, str(chosen_model(None).weights)], folder)
        )
        harness.report(
            "myc recall, to a bare model load", harness.median(lambda: harness.myc(folder, "recall", queries[0])), load
        )
    names = ["get_random_string", "parse_cookie", "salted_hmac", "urlsafe_base64_encode"] * 10
    warm(
        "search that names a function",
        checkout,
        names,
        lambda query: recall(checkout, query, method=Method(vector=False)),
    )
    warm("write", checkout, queries, lambda text: notes.remember(checkout, [notes.Draft(text, private=True)]))
    bare = harness.median(lambda: harness.measure([sys.executable, "-c", "import apsw, argparse, json"], folder), 15)
    harness.report("bare Python with apsw", bare, bare)
    for command in (("recall", "--lexical", queries[0]), ("prime",), ("remember", "One more note")):
        harness.report(
            f"myc {' '.join(command[:-1] or command)}", harness.median(partial(harness.myc, folder, *command), 15), bare
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000])
    parser.add_argument(
        "--lexical", action="store_true", help="leave out hybrid search, which takes minutes to embed for"
    )
    options = parser.parse_args()
    chance = random.Random(1)
    with harness.repository(harness.wheel("django", "5.1")) as folder, Checkout(str(folder)) as checkout:
        pool = sentences(folder)
        for stored, size in zip([0, *options.sizes], options.sizes, strict=False):
            print(f"\n{size:,} notes", flush=True)
            fill(checkout, size - stored, pool, chance)
            measure(folder, checkout, pool, chance, hybrid=not options.lexical)


if __name__ == "__main__":
    main()
