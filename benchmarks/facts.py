"""Asking and adding at 100,000 facts, in a warm process."""

from __future__ import annotations

import random
import tempfile
import time
from pathlib import Path

from benchmarks.recall import warm
from myc.memory.checkout import Checkout
from myc.memory.facts import FOLDER, asking, tiers

FACTS = 100_000
SUBJECTS = 20_000
SAMPLES = 500


def main() -> None:
    chance = random.Random(1)

    def thing() -> str:
        return f"service-{chance.randrange(SUBJECTS)}"

    def line() -> str:
        return f"{thing()} {chance.choice(['calls', 'owns', 'reads', 'replaces'])} {thing()}"

    with tempfile.TemporaryDirectory() as folder, Checkout(folder, or_here=True) as checkout:
        # As in a fresh clone of a project whose older facts have been evicted.
        cold = Path(folder, FOLDER, "cold.xs3")
        cold.parent.mkdir(parents=True)
        cold.write_text("".join(f"{line()}\n" for _ in range(FACTS)))
        start = time.process_time()
        asking.ask(checkout, (thing(), None, None))
        print(f"first index: {time.process_time() - start:.1f} s of CPU", flush=True)
        terms = [thing() for _ in range(SAMPLES)]
        warm("ask by subject", checkout, terms, lambda term: asking.ask(checkout, (term, None, None)))
        warm("ask by predicate and object", checkout, terms, lambda term: asking.ask(checkout, (None, "calls", term)))
        warm("ask, two hops", checkout, terms, lambda term: asking.ask(checkout, (term, "calls", None), hops=2))
        warm("add", checkout, [line() for _ in range(SAMPLES)], lambda new: tiers.add(checkout, [new]))


if __name__ == "__main__":
    main()
