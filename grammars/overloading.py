"""What a language says so that a call can be matched to one of several overloads."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from myc.grammars.expressions import Expression

if TYPE_CHECKING:
    from tree_sitter import Node
else:
    Node = object


class Argument(NamedTuple):
    value: Expression
    # The parameter that it names, as in `f(size: 3)`.
    label: str = ""
    # Whether it is for the last parameter wherever it stands, as a block after the parentheses is.
    is_trailing: bool = False
    # A word such as `ref`, which its parameter must have too.
    mode: str = ""
    # Whether it is a collection whose items are passed one by one.
    is_spread: bool = False


class Overloading(NamedTuple):
    """A language that has this record is statically typed: a variable has its declared type, whatever it holds.

    Types from outside the project go by their simple names here.
    """

    # Both read the node that is captured as `@arguments`.
    arguments: Callable[[Node, Callable[[Node | None], Expression]], Iterable[Argument]]
    type_arguments: Callable[[Node], Iterable[Expression]] = lambda node: ()
    # The types that nothing derives from, each with those that it converts to by itself, the nearest first.
    conversions: Mapping[str, tuple[str, ...]] = {}
    # The types that take any value.
    any_type: Collection[str] = ()
    # The types that do not take a null value.
    never_null: Collection[str] = ()
    # The result of a function that gives nothing.
    no_result: str = "void"
    # The types that arithmetic gives, from the narrowest up to text. Any other operand is converted first.
    arithmetic: tuple[str, ...] = ()
    # Whether a type parameter takes its argument's own type, and so fits better than a base class does.
    exact_type_parameters: bool = False
    # Whether a type argument that a call leaves out must follow from its arguments, and never from its use.
    infers_from_arguments: bool = False
    # Whether a variadic overload is tried only when no other fits at all.
    spreads_last: bool = False
    # Whether a class's methods hide all those of the same name in its bases.
    hides_inherited: bool = False
    # Whether an argument must have its parameter's label, and not only may.
    labels_required: bool = False
    # Whether a class may be made by a constructor of one of its ancestors.
    inherits_constructors: bool = False
    # Whether a function may stand for an interface that has one abstract method.
    single_method_interfaces: bool = False
    # Whether methods share a name only by implementing traits. Those are captured as `@fallback`, and give way to the
    # type's own. A method that has no rival is then the one meant, whatever the arguments seem to be.
    by_traits: bool = False
    # The exceptions: methods for which macros and the library write further overloads, which no file shows.
    open_ended: Collection[str] = ()
    # Whether `Box` and `Box<T>` may be two classes.
    generic_namesakes: bool = False
