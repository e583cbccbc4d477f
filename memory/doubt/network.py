"""Turn a change's signs into the odds that it has made the note false.

Signs matter in combination: a removed clause is grave only if the note is about it. So this is a small network with
one hidden layer. `benchmarks/fit_doubt.py` fits it and writes `weights.json`.
"""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from functools import cache
from math import exp, tanh
from operator import mul

WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "weights.json")
# The odds against a note whose code has changed, before any one change is looked at.
BASE_ODDS = 0.01


def odds(signs: Mapping[str, float]) -> float:
    weights = _weights()
    known = [name for name in signs if name in weights]
    values = [1.0, *(signs[name] for name in known)]
    by_unit = zip(weights["BIAS"], *(weights[name] for name in known), strict=True)
    hidden = [1.0, *(tanh(sum(map(mul, unit, values))) for unit in by_unit)]
    return exp(sum(map(mul, weights["OUTPUT"], hidden)))


@cache
def _weights() -> dict[str, list[float]]:
    """For each sign, its weight in each hidden unit. `OUTPUT` has a bias, and then the weights of those units."""
    with open(WEIGHTS_FILE, encoding="utf-8") as file:
        weights: dict[str, list[float]] = json.load(file)
    return weights
