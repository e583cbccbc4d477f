"""Expressions for calls that only a library makes, and that are therefore no more than possible."""

from __future__ import annotations

from myc.grammars.expressions import FOREIGN, Expression, referenced_name
from myc.grammars.readers import offering

THROUGH_A_WRAPPER = "through a wrapper"
LOADED_LAZILY = "loaded lazily"
NAMED_IN_A_STRING = "named in a string"
QUEUED = "queued as a task"


def wrapping(result: Expression, wrapped: Expression) -> Expression:
    return ("perhaps", result, wrapped, THROUGH_A_WRAPPER)


def possible_call(callee: Expression, reason: str, name: str = "") -> Expression:
    """For `Rules.implied`. The call is listed under `name`, which is by default the callee's last."""
    name = name or referenced_name(callee) or ""
    return ("member", offering(name, ("perhaps", FOREIGN, callee, reason)), name)


def named_member(owner: Expression, name: str) -> Expression:
    """The possible call of a member that a string names. On an unknown owner, it may be any method of that name."""
    return possible_call(("picked", ("member", owner, name)), NAMED_IN_A_STRING, name)
