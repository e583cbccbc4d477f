"""The small, language-neutral form in which the index remembers what a name stands for.

Expressions are plain tuples, so that a file's worth of them loads in microseconds:

    ("name", "f")               a name, to be looked up in the scopes
    ("type", "T")               the same, stepping over variables and functions of that name
    ("function", "f")           the same, stepping over variables
    ("member", owner, "f")      owner.f
    ("call", callee)            what calling it gives. Tuples of arguments and of type arguments may follow
    ("instance", type)          a value of that type
    ("applied", type, a, ...)   a generic type with these arguments
    ("module", "a.b")           a module, as the import spells it
    ("either", a, b, ...)       any of these
    ("both", a, b, ...)         a value of all these types at once
    ("sequence", item)          a foreign collection of such items
    ("mapping", item)           a foreign dictionary with such values
    ("tuple", a, b, ...)        a tuple of these. As a callback's type, the values that it is passed
    ("record", (("f", a), ...)) an object literal. The key `*` spreads another
    ("item", collection)        what a loop over it yields
    ("lookup", collection)      collection[key]
    ("element", collection, 0)  collection[0]
    ("entered", manager)        what `with manager` gives
    ("alias", value)            a name for the type of that value
    ("generic", 120, bound)     a type parameter that is declared at this byte
    ("predicate", value)        the result of a function that tests for the type of that value
    ("guard", call)             the type that the call tests for, if any
    ("argument", call, 0)       the type that the callee declares for its first argument
    ("library", name, a, b)     `a` if the name is not the project's, as built-ins are not, and else `b`
    ("written", 120)            the definition that ends at this byte, for one written in place
    ("scope", 100)              the function or class that starts at this byte, named or not

Extraction adds these:

    ("definition", 3)           the file's fourth definition
    ("variable", 3, value)      the same, where it is a variable that holds `value`
    ("typed", declared, value)  a variable with both a type and a value
    ("parameter", 5, 0)         the first parameter of the function in scope 5, by the type that is expected of it
    ("within", 5, value)        a value to be read in scope 5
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

NAMES = ("name", "type", "function")
# The member that gives an object's class.
OWN_CLASS = "__class__"
# A parameter of this name says what `this` is.
THIS = "this"
# What a file calls the module that it is itself.
OWN_MODULE = "<this module>"


def last_name(expression: Expression) -> str:
    """The `B` of `a.B<T>`, or nothing."""
    while expression[0] in ("instance", "applied", "library"):
        expression = expression[1]
    return expression[-1] if expression[0] in (*NAMES, "member") else ""


def is_import(expression: Expression) -> bool:
    while expression[0] == "member":
        expression = expression[1]
    return bool(expression[0] == "module")
