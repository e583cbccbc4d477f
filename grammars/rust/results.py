"""What a call gives in Rust, where no definition tells: the method is derived, or it belongs to a pointer."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from myc.grammars.expressions import UNKNOWN, Expression, built_in, last_name

# A pointer is read as what it points to, so these give their receiver unless its type says otherwise.
_GIVE_THE_RECEIVER = ("as_ref", "as_mut", "borrow", "borrow_mut", "deref", "deref_mut", "to_owned", "into_owned")
_VARIANTS = {"Some": "Option", "Ok": "Result"}


def result_of(
    name: str, arguments_at: int, callee: Callable[[], Expression], arguments: Callable[[], Iterator[Expression]]
) -> Expression:
    """`arguments_at` is where the call's parenthesis stands. The callee and arguments are read only if needed."""
    declared: Expression = ("invocation", arguments_at)
    if name in _VARIANTS:
        return built_in(_VARIANTS[name], next(arguments(), UNKNOWN))
    if name == "to_string":
        return built_in("String")
    if name[:1].isupper():
        return constructed(callee())
    if name not in ("clone", "default", "from", *_GIVE_THE_RECEIVER) or (called := callee())[0] != "member":
        return declared
    owner = called[1]
    if name == "clone":
        return next(arguments(), owner)
    return ("typed", declared, owner if name in _GIVE_THE_RECEIVER else ("instance", owner))


def constructed(named: Expression) -> Expression:
    """A struct makes a value of its own type, and a variant one of its enum."""
    return ("instance", named[1] if named[0] == "member" and last_name(named[1])[:1].isupper() else named)


def unwrapped(value: Expression) -> Expression:
    """What `value?` gives."""
    return ("call", ("member", value, "unwrap"))
