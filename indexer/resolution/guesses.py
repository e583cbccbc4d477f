"""Keep beside a value what a call of it may run. A guess adds possible calls, and changes no other answer."""

from __future__ import annotations

from myc.indexer.resolution.values import UNKNOWN, Value, Values

# Values of any other kind are data, whatever they were made from.
_MAY_BE_A_WRAPPER = ("unknown", "function", "definition", "foreign", "lost", "both")


def with_guesses(values: Values, guessed: list[Value], reason: str) -> Values:
    may_run = []
    for guess in guessed:
        if guess.kind in ("definition", "function") or guess.may_run or guess.wraps_a_function:
            may_run += [(holder, reason) for holder in guess.holders]
        # No search by name could follow a function that another has returned.
        if guess.kind == "definition" and guess.entity and not guess.returned:
            may_run.append((guess.entity, reason))
        may_run += guess.may_run
    wraps_a_function = any(guess.kind == "function" or guess.wraps_a_function for guess in guessed)
    name = next((guess.picked for guess in guessed if guess.picked), "")
    return tuple(
        value._replace(may_run=(*value.may_run, *may_run), wraps_a_function=wraps_a_function, picked=name)
        if value.kind in _MAY_BE_A_WRAPPER
        else value
        for value in values or UNKNOWN
    )


def kept(declared: Values, assigned: Values) -> Values:
    """A variable's declared type does not change what its value wraps."""
    for source in assigned:
        if source.may_run or source.wraps_a_function:
            return tuple(
                value._replace(may_run=source.may_run, wraps_a_function=source.wraps_a_function) for value in declared
            )
    return declared


def picked(values: Values, name: str) -> Values:
    """A member of an unknown object may be any method of its name, also once it is held in a variable."""
    return tuple(
        value._replace(picked=name) if value.kind in ("unknown", "function") and not value.holders else value
        for value in values
    )
