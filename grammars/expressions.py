"""The small, language-neutral form in which the index remembers what a name stands for.

An expression is a plain tuple whose first item names its form, so that a file's worth of them loads in microseconds.
Each form has a type of its own below. After a test of the first item, mypy knows the types of the others.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, Literal, TypeAlias

NameForm = Literal["name", "type", "function"]

if TYPE_CHECKING:
    Expression: TypeAlias = (
        # ("name", "f")                a name, to be looked up in the scopes
        # ("type", "T")                the same, stepping over variables and functions of that name
        # ("function", "f")            the same, stepping over variables
        tuple[NameForm, str]
        # ("module", "a.b")            a module, as the import spells it
        # ("built_in", "int")          a type of the language or its standard library, whatever the project defines
        | tuple[Literal["module", "built_in"], str]
        # ("member", owner, "f")       owner.f
        | tuple[Literal["member"], "Expression", str]
        # ("call", callee)             what calling it gives
        | tuple[Literal["call"], "Expression"]
        # ("call", callee, (a,), (T,)) the same, with the arguments and type arguments that a generic callee needs
        | tuple[Literal["call"], "Expression", "Expressions", "Expressions"]
        # ("invocation", 120)          what the call gives whose `@arguments` start at this byte
        | tuple[Literal["invocation"], int]
        # ("instance", type)           a value of that type
        | tuple[Literal["instance"], "Expression"]
        # ("applied", type, (a, b))    a generic type with these arguments
        | tuple[Literal["applied"], "Expression", "Expressions"]
        # ("either", (a, b))           any of these
        # ("both", (a, b))             a value of all these types at once
        # ("tuple", (a, b))            a tuple of these. As a callback's type, the values that it is passed
        # ("widest", (a, b))           what arithmetic on these gives
        | tuple[Literal["either", "both", "tuple", "widest"], "Expressions"]
        # ("operator", "+", (a, b))    what an operator gives, in a language with `Rules.linking`
        | tuple[Literal["operator"], str, "Expressions"]
        # ("sequence", item)           a foreign collection of such items
        # ("mapping", item)            a foreign dictionary with such values
        # ("alias", value)             a name for the type of that value
        # ("predicate", value)         the result of a function that tests for the type of that value
        | tuple[Literal["sequence", "mapping", "alias", "predicate"], "Expression"]
        # ("item", collection)         what a loop over it yields
        # ("lookup", collection)       collection[key]
        # ("entered", manager)         what `with manager` gives
        # ("guard", call)              the type that the call tests for, if any
        | tuple[Literal["item", "lookup", "entered", "guard"], "Expression"]
        # ("element", collection, 0)   collection[0]
        # ("argument", call, 0)        the type that the callee declares for its first argument
        | tuple[Literal["element", "argument"], "Expression", int]
        # ("record", (("f", a), ...))  an object literal. The key `*` spreads another object into it
        | tuple[Literal["record"], tuple[tuple[str, "Expression"], ...]]
        # ("generic", 120, bound)      a type parameter that is declared at this byte
        | tuple[Literal["generic"], int, "Expression"]
        # ("redeclared", 120, bound, type, 0)  the same, where it is another name for the first parameter of a type
        | tuple[Literal["redeclared"], int, "Expression", "Expression", int]
        # ("library", name, a, b)      `a` if the name is not the project's, as built-ins are not, and else `b`
        | tuple[Literal["library"], "Expression", "Expression", "Expression"]
        # ("typed", declared, value)   a variable with both a type and a value: the first, unless it says too little
        | tuple[Literal["typed"], "Expression", "Expression"]
        # ("perhaps", a, b, "why")     `a`, but a call of it may run `b`, as a call of a wrapper does
        | tuple[Literal["perhaps"], "Expression", "Expression", str]
        # ("picked", member)           a member that is taken from its object, and may be called without it
        | tuple[Literal["picked"], "Expression"]
        # ("written", 120)             the definition that ends at this byte, for one that is written in place
        # ("scope", 100)               the function or class that starts at this byte, named or not
        | tuple[Literal["written", "scope"], int]
        # ("inside", 120, value)       a value to be read at the end of the block that ends at this byte
        | tuple[Literal["inside"], int, "Expression"]
        # The constants below.
        | tuple[Literal["own_object", "base_object", "foreign", "nothing", "unset", "unknown"]]
        # The remaining forms are made by extraction, and never by a language's rules.
        # ("definition", 3)            the file's fourth definition
        | tuple[Literal["definition"], int]
        # ("variable", 3, value)       the same, where it is a variable that holds `value`
        # ("within", 5, value)         a value to be read in scope 5
        | tuple[Literal["variable", "within"], int, "Expression"]
        # ("parameter", 5, 0)          the first parameter of the function in scope 5, by the type expected of it
        | tuple[Literal["parameter"], int, int]
    )
else:
    # Building the union would slow the start of every command.
    Expression = tuple

Expressions: TypeAlias = tuple[Expression, ...]

# The object that a method runs on, and the same object seen from its base classes.
OWN_OBJECT: Expression = ("own_object",)
BASE_OBJECT: Expression = ("base_object",)
# Known to come from outside the project: a literal, a built-in.
FOREIGN: Expression = ("foreign",)
# `None` or `null`. Nothing can be called on it, so it does not cloud the other choices.
NOTHING: Expression = ("nothing",)
# A variable declared without a value. Later assignments say what it holds.
UNSET: Expression = ("unset",)
UNKNOWN: Expression = ("unknown",)

# These names are reserved in every language. One that spells them otherwise translates them in its rules.
# The member that gives an object's class.
OWN_CLASS: Final = "__class__"
# A function that binds this name says what object it runs on.
OWN_OBJECT_NAME: Final = "this"
# The name under which the index lists a call of `BASE_OBJECT` itself.
BASE_OBJECT_NAME: Final = "super"
# The member of a module that holds what the module exports as a whole.
WHOLE_EXPORT: Final = "default"
# What a file calls the module that it is itself.
OWN_MODULE: Final = "<this module>"

# The class of the object that a method runs on.
CLASS_OF_OWN_OBJECT: Expression = ("member", OWN_OBJECT, OWN_CLASS)


def extending(type_name: str) -> str:
    """The package of the files that give bases to a type of this name, which they do not define.

    Such a base is captured with an `@owner`, in a scope that binds `OWN_OBJECT_NAME` to a value of the type.
    """
    return f"extending {type_name}"


def built_in(name: str, *arguments: Expression) -> Expression:
    """A value of one of the language's own types."""
    named: Expression = ("built_in", name)
    return ("instance", ("applied", named, arguments) if arguments else named)


def accessor_name(method: str) -> str:
    """The member under which a class keeps the field that a generated method gives. No real name can clash with it."""
    return f"{method}()"


def bare_name(expression: Expression) -> str | None:
    """The name, if the expression is nothing but a name."""
    match expression[0]:
        case "name" | "type" | "function":
            return expression[1]
    return None


def referenced_name(expression: Expression) -> str | None:
    """The `b` of `b` or of `a.b`. None for any other expression."""
    match expression[0]:
        case "member":
            return expression[2]
        case "name" | "type" | "function":
            return expression[1]
    return None


def last_name(expression: Expression) -> str:
    """The `B` of `a.B<T>`, or nothing."""
    while expression[0] == "instance" or expression[0] == "applied" or expression[0] == "library":
        expression = expression[1]
    return referenced_name(expression) or ""


def last_names(expression: Expression) -> list[str]:
    """The same for each of several choices, as where all of a class's bases are read at once."""
    return list(map(last_name, expression[1])) if expression[0] == "either" else [last_name(expression)]


def is_import(expression: Expression) -> bool:
    while expression[0] == "member":
        expression = expression[1]
    return expression[0] == "module"
