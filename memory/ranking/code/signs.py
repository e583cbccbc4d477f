"""A sign is a number for each file or entry, and 0 for those that it leaves out. A score is their weighted sum."""

from collections.abc import Collection, Mapping

Signs = dict[str, Mapping[int, float]]


def scores(signs: Signs, weights: Mapping[str, float], among: Collection[int]) -> dict[int, float]:
    totals = dict.fromkeys(among, 0.0)
    for name, values in signs.items():
        weight = weights[name]
        for number in totals.keys() & values.keys():
            totals[number] += weight * values[number]
    return totals


def scaled(values: Mapping[int, float], factor: float) -> dict[int, float]:
    return {number: value * factor for number, value in values.items()}


def in_tens(values: Mapping[int, float]) -> dict[int, float]:
    """A sum over a query's words is about ten for a good match. This brings it to the size of the other signs."""
    return scaled(values, 0.1)


def relative(values: Mapping[int, float]) -> dict[int, float]:
    """The highest becomes 1."""
    return scaled(values, 1 / (max(values.values(), default=0.0) or 1.0))


def best_of(of_entries: Mapping[int, float], file_of: Mapping[int, int]) -> dict[int, float]:
    """Each file gets the value of its best entry."""
    best: dict[int, float] = {}
    for entry, value in of_entries.items():
        if value > best.get(file_of[entry], 0.0):
            best[file_of[entry]] = value
    return best
