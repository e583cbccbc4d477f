"""Asking and adding at 100,000 facts, in a warm process."""

from __future__ import annotations

import random
import tempfile
import time
from pathlib import Path

from benchmarks.recall import warm
from myc.memory.facts import FOLDER
from myc.memory.service import facts
from myc.memory.service.request import Request

FACTS = 100_000
SUBJECTS = 20_000
SAMPLES = 500


def main() -> None:
    chance = random.Random(1)

    def thing() -> str:
        return f"service-{chance.randrange(SUBJECTS)}"

    def line() -> str:
        return f"{thing()} {chance.choice(['calls', 'owns', 'reads', 'replaces'])} {thing()}"

    with tempfile.TemporaryDirectory() as folder, Request.open(folder, or_here=True) as first:
        # As in a fresh clone of a project whose older facts have been evicted.
        cold = Path(folder, FOLDER, "cold.xs3")
        cold.parent.mkdir(parents=True)
        cold.write_text("".join(f"{line()}\n" for _ in range(FACTS)))
        start = time.process_time()
        facts.ask(first, thing())
        print(f"first index: {time.process_time() - start:.1f} s of CPU", flush=True)
        terms = [thing() for _ in range(SAMPLES)]
        warm("ask by subject", first.stores, terms, facts.ask)
        warm(
            "ask by predicate and object",
            first.stores,
            terms,
            lambda request, term: facts.ask(request, "?", "calls", term),
        )
        warm("ask, two hops", first.stores, terms, lambda request, term: facts.ask(request, term, "calls", hops=2))
        warm("add", first.stores, [line() for _ in range(SAMPLES)], lambda request, new: facts.add(request, [new]))


if __name__ == "__main__":
    main()
