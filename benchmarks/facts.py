"""Asking and adding at 100,000 facts, in a warm process."""

from __future__ import annotations

import random
import tempfile

from benchmarks.recall import warm
from myc.memory.checkout import Checkout
from myc.memory.facts import asking, tiers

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
        tiers.add(checkout, [line() for _ in range(FACTS)])
        terms = [thing() for _ in range(SAMPLES)]
        warm("ask by subject", checkout, terms, lambda term: asking.ask(checkout, (term, None, None)))
        warm("ask by predicate and object", checkout, terms, lambda term: asking.ask(checkout, (None, "calls", term)))
        warm("ask, two hops", checkout, terms, lambda term: asking.ask(checkout, (term, "calls", None), hops=2))
        warm("add", checkout, [line() for _ in range(SAMPLES)], lambda new: tiers.add(checkout, [new]))


if __name__ == "__main__":
    main()
