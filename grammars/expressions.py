"""The small, language-neutral form in which the index remembers what a name stands for.

Expressions are plain tuples, so that a file's worth of them loads in microseconds:

    ("name", "f")               a name, to be looked up in the scopes
    ("member", owner, "f")      owner.f
    ("call", callee)            what calling it gives
    ("instance", type)          a value of that type
    ("module", "a.b")           a module, as the import spells it
    ("either", a, b, ...)       any of these
    ("sequence", item)          a foreign collection of such items
    ("mapping", item)           a foreign dictionary with such values
    ("record", (("f", a), ...)) an object literal. The key `*` spreads another
    ("item", collection)        what a loop over it yields
    ("lookup", collection)      collection[key]
    ("entered", manager)        what `with manager` gives
    ("definition", 3)           the file's fourth definition
    ("written", 120)            the definition that ends at this byte, for one written in place
    ("variable", 3, value)      the same, where it is a variable that holds `value`
"""

from typing import Any

Expression = tuple[Any, ...]

# The object that a method runs on, and the same object seen from its base classes.
SELF: Expression = ("self",)
SUPER: Expression = ("super",)
# Known to come from outside the project: a literal, a built-in.
FOREIGN: Expression = ("foreign",)
# `None` or `null`. Nothing can be called on it, so it does not cloud the other choices.
NOTHING: Expression = ("nothing",)
# A variable declared without a value. Later assignments say what it holds.
UNSET: Expression = ("unset",)
UNKNOWN: Expression = ("unknown",)
