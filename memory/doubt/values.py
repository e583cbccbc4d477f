"""Compare the values of constants, and show them. A value is a list of tokens, in which strings have double quotes."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from fractions import Fraction

from myc.memory.doubt.vocabulary import roots_of

_LONGEST_SHOWN = 60
# A suffix counts only if it gives a type. The `m` of `10m` may well be minutes.
_DECIMAL = re.compile(r"(\d{1,40}(?:\.\d{0,40})?(?:e\d{1,2})?)(?:[ul]*|[fn])", re.ASCII)
_OTHER_BASE = re.compile(r"(0x[\da-f]{1,40}|0b[01]{1,128}|0o?[0-7]{1,40})[ul]*", re.ASCII)
_UNITS = roots_of(
    "nanosecond microsecond millisecond millis ms second sec minute min hour day week month year"
    " byte kb kib kilobyte mb mib megabyte gb gib gigabyte"
)


def by_value(token: str) -> str:
    """One spelling for `1000`, `1_000`, `1e3` and `0x3E8`. Any other token stays as it is."""
    number = _number(token) if token[:1].isdigit() else None
    return token if number is None else _written(number)


def is_same_value(old: list[str], new: list[str]) -> bool:
    """`300` is also `5 * 60`."""
    return _worked_out(old) == _worked_out(new)


def units_in(tokens: Iterable[str]) -> frozenset[str]:
    """The roots of the units of time and size that these names have."""
    return _UNITS & frozenset().union(*map(roots_of, tokens))


def shown(value: str, other: str = "") -> str:
    """A long value is cut around its first difference from the other."""
    if len(value) > _LONGEST_SHOWN:
        same = next((at for at, (one, two) in enumerate(zip(value, other, strict=False)) if one != two), len(other))
        start = max(min(same, len(value)) - _LONGEST_SHOWN // 3, 0)
        end = start + _LONGEST_SHOWN
        value = "…" * (start > 0) + value[start:end] + "…" * (end < len(value))
    return value if re.fullmatch(r"-?\d[\w.]*|\"[^\"]*\"|'[^']*'", value) else f"`{value}`"


def _worked_out(tokens: list[str]) -> list[str]:
    factors = [_number(token) for token in tokens[::2]]
    if tokens and set(tokens[1::2]) == {"*"} and None not in factors:
        return [_written(math.prod(each for each in factors if each is not None))]
    return list(map(by_value, tokens))


def _number(token: str) -> Fraction | None:
    digits = token.lower().replace("_", "")
    if found := _OTHER_BASE.fullmatch(digits):
        return Fraction(int(found[1], 8 if found[1].isdigit() else 0))
    found = _DECIMAL.fullmatch(digits)
    return Fraction(found[1]) if found else None


def _written(number: Fraction | int) -> str:
    return str(number if number.denominator == 1 else float(number))
