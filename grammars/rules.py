"""What a language's `rules.py` provides: how to read expressions and imports, and where modules live."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol

from myc.grammars.expressions import UNKNOWN, Expression
from myc.grammars.linking import Linking
from myc.grammars.overloading import Overloading

if TYPE_CHECKING:
    from tree_sitter import Node
else:
    # A query must not load the parser. Annotations are evaluated here all the same, because `NamedTuple` compiles each
    # one that is only a string, which would slow the start of every query.
    Node = object

Read = Callable[[Node | None], Expression]
Reader = Callable[[Node, Read], Expression]
# A `conversion` turns one type into another without being named. A `fallback` is an interface's method with a body, or
# one that implements a trait. A `hidden` method is reached only through an interface.
# An `explicit` constructor or conversion runs only where it is named. A `private` method overrides nothing.
Role = Literal[
    "plain",
    "static",
    "class",
    "getter",
    "extension",
    "conversion",
    "fallback",
    "hidden",
    "explicit",
    "macro",
    "private",
]
# What a built-in method passes to a callback: the object that it was called on, an item of that, or something else.
CallbackArgument = Literal["receiver", "item", "foreign", "unknown"]


class Link(NamedTuple):
    """One name that an import or export statement provides. `*` stands for all of a module's.

    A `package` link instead names the package or namespace that the file's definitions belong to.
    """

    kind: Literal["import", "export", "package"]
    name: str
    expression: Expression = UNKNOWN


class Parameter(NamedTuple):
    pattern: Node
    type: Node | None = None
    # TypeScript's `constructor(private x: X)` also declares a field.
    is_field: bool = False
    # TypeScript's `this: X` gives the type of the object that the function runs on, and takes no argument.
    is_own_object: bool = False
    # These four matter only with `Rules.overloading`. The label is what an argument may call the parameter.
    label: str = ""
    is_optional: bool = False
    # Its type is that of the whole collection.
    is_variadic: bool = False
    mode: str = ""


class Guard(NamedTuple):
    """Between two bytes, a test has shown that `subject` is such a value."""

    subject: Expression
    value: Expression
    start: int
    end: int


class Documented(NamedTuple):
    """A type that a comment gives to a name of its own, or to part of the statement that follows it."""

    what: Literal["type", "parameter", "result", "variable"]
    name: str
    value: Expression


class HiddenName(NamedTuple):
    """A name in text that the grammar does not parse as code."""

    position: int
    expression: Expression
    is_called: bool


class ListedExports(NamedTuple):
    """How a module limits what a star import takes from it."""

    # The variable that lists the names.
    variable: str
    # Reads that variable's value. None means that the names are not spelled out.
    read: Callable[[Node], list[str] | None]
    # Names that start with this are taken only if they are listed.
    private_prefix: str


class SpecialMethods(NamedTuple):
    """The names of the methods that run when an object is used with some piece of syntax."""

    call: tuple[str, ...] = ()  # `object()`
    lookup: tuple[str, ...] = ()  # `object[key]`
    iterate: tuple[str, ...] = ()  # `for item in object`
    advance: tuple[str, ...] = ()  # The method or property of an iterator that gives an item.
    enter: tuple[str, ...] = ()  # `with object as entered`
    # The method or field that gives another value, which does whatever the object itself cannot.
    forward: tuple[str, ...] = ()


def _has_double_underscores(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


class Files(Protocol):
    """The project's files, as import rules may see them."""

    @property
    def paths(self) -> Collection[str]: ...

    def read(self, path: str) -> str | None: ...

    def in_package(self, name: str) -> tuple[str, ...]:
        """The files, of any language, that have a `package` link of this name."""


# No files means that the module is not the project's. None means that it may be, but cannot be told.
Located = tuple[str, ...] | None


class Modules(Protocol):
    """Finds modules in one state of one project, and may remember what it learns."""

    def locate(self, specifier: str, importer: str) -> Located:
        """The files that make up the module which `importer` calls `specifier`."""

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        """The files of a module nested in another, where the language has such a thing."""


class Rules(NamedTuple):
    # How to read each type of node, as a value and as a type annotation. Others are unknown.
    values: Mapping[str, Reader]
    types: Mapping[str, Reader]
    # Reads a node captured as `@link`.
    links: Callable[[Node, Read], Iterable[Link]]
    modules: Callable[[Files], Modules]
    # Reads a node captured as `@parameters`.
    parameters: Callable[[Node], Iterable[Parameter]] = lambda node: ()
    # Splits a destructuring pattern one level, giving each part what it takes from the value.
    unpack: Callable[[Node, Expression], Iterable[tuple[Node, Expression]]] = lambda node, value: ()

    # -- Reading the rest of a file --

    # Tells a method's role from what is written before its name, and from the name.
    role: Callable[[str, str], Role] = lambda header, name: "plain"
    # Writes what tells a function from its overloads, given the function's node. It is part of the function's
    # identity, so it leaves out what may change freely: parameters' names, default values and layout.
    signature: Callable[[Node], str] | None = None
    # The type that is expected of a function where it stands, in a language whose callbacks take theirs from it.
    expected: Callable[[Node, Read], Expression] | None = None
    # Reads a node captured as `@guard`.
    guards: Callable[[Node, Read], Iterable[Guard]] = lambda node, read: ()
    # Reads a node captured as `@documentation`.
    documented: Callable[[Node], Iterable[Documented]] = lambda node: ()
    # Reads a node captured as `@implied`: the calls that a library will make, each with the node that it is listed at.
    implied: Callable[[Node, Read], Iterable[tuple[Node, Expression]]] = lambda node, read: ()
    # Reads a node captured as `@accessors`: each method that a tool generates, with the field that it gives.
    accessors: Callable[[Node], Iterable[tuple[str, str]]] | None = None
    # Finds the names in a source that no query can capture, such as those in a macro's body.
    hidden_names: Callable[[bytes], Iterable[HiddenName]] | None = None

    # -- Modules, and what a name means that no scope binds --

    # Whether other files see only what is exported.
    explicit_exports: bool = False
    # Set where a module can limit what a star import takes from it.
    listed_exports: ListedExports | None = None
    # Whether a name that nothing binds can be another file's, as in scripts that share a page.
    shared_globals: bool = False
    # Whether it is sure to be: every file sees every other's top-level definitions, unless they are `static`.
    one_namespace: bool = False
    # Whether each file that a module is located in is a candidate for that module, and not a part of it.
    rival_files: bool = False
    # Names that no file declares, with what they stand for. `NOTHING` is something of the language's own.
    built_ins: Mapping[str, Expression] = {}
    # The first names of the standard library's modules. With these, types from outside keep their names, and those of
    # the standard library are looked up in the language's `library` file.
    library_modules: tuple[str, ...] = ()
    # The other families whose code this one calls and is called by.
    kin: tuple[str, ...] = ()
    # Set where a call has several callees of one name only because each build has its own. It tells whether two
    # files can be in one build, and a call is sure of every callee for which that holds.
    built_together: Callable[[Files, str, str], bool] | None = None
    # Set where files take each other in as text, and a linker joins their definitions by name.
    linking: Linking | None = None

    # -- Variables and declarations --

    # Whether a declaration makes a new variable from there on, so that `let x = x()` reads an outer `x`.
    shadowing: bool = False
    # Whether a variable with a declared type takes that of a later assignment.
    assignments_narrow: bool = False
    # Whether a type, a namespace and a value may share a name, and a type be declared twice in a scope.
    merged_declarations: bool = False

    # -- The object that a method runs on --

    # Whether a method's first parameter is the object, rather than a keyword such as `this`.
    explicit_self: bool = False
    # With `explicit_self`: the usual name of the first parameter of a method that runs on the class.
    own_class_parameter: str = ""
    # Returned expressions that by convention give an object of the class that the method was called on.
    own_object_results: tuple[Expression, ...] = ()
    # Whether calling an object's own class, as `type(self)()` does, is written mainly for the sake of subclasses.
    own_class_may_differ: bool = False
    # Whether a bare name inside a method may be a member of its class.
    implicit_self: bool = False
    # Whether extensions and lambdas add receivers of their own to that. Each binds `OWN_OBJECT_NAME`.
    implied_receivers: bool = False
    # With `implied_receivers`: the methods of a kindred language that reading a property of some name may run.
    getters: Callable[[str], Iterable[str]] = lambda name: ()

    # -- Classes --

    # What calling a class runs.
    constructors: tuple[str, ...] = ()
    special_methods: SpecialMethods = SpecialMethods()
    # Whether every object has a member of this name, though no class of the project declares it.
    is_universal_member: Callable[[str], bool] = _has_double_underscores
    # Whether other files can add methods to a class: attached by `@owner`, or in a class of the same name.
    open_classes: bool = False
    # Whether classes with one qualified name, in files of the same packages, are parts of one class.
    reopened_classes: bool = False
    # Bases from outside the project that bring no members.
    empty_bases: tuple[str, ...] = ()
    # Bases that make a class an interface, which others meet by having its methods.
    interface_bases: tuple[str, ...] = ()
    # Whether a type meets an interface by having its methods, without naming it.
    implicit_interfaces: bool = False

    # -- Overloads --

    # Whether methods of one name differ by their parameters.
    overloads: bool = False
    # How a call chooses among them. Calls then capture `@arguments`, and are read by `invocation`.
    overloading: Overloading | None = None

    # -- Collections, in a language that keeps no outline of its library --

    # The methods of foreign collections that give one item, and those that give such a collection again.
    give_an_item: Collection[str] = ("get", "pop", "popleft", "shift", "find", "at", "setdefault")
    give_items: Collection[str] = ("values", "copy", "slice", "filter", "concat", "reverse", "sort")
    # Those of `give_items` that give a sequence even when they are called on a mapping.
    give_a_sequence: Collection[str] = ("values",)
    # The methods that give a sequence of pairs, each of a key and an item.
    give_entries: Collection[str] = ("items", "entries")
    # The methods that give a sequence of what their first argument, a function, returns.
    give_results: Collection[str] = ("map",)
    # What built-in methods pass to the callback that is their first argument. It is used only with `expected`.
    built_in_callbacks: Mapping[str, tuple[CallbackArgument, ...]] = {}
    # Whether a loop over a mapping yields each key with its value.
    loops_over_entries: bool = False


@cache
def rules_of(family: str) -> Rules:
    rules: Rules = import_module(f"myc.grammars.{family}.rules").RULES
    return rules


# Generated code chains thousands of calls. Nothing that deep could be resolved anyway.
DEEPEST_EXPRESSION = 24


def reading(readers: Mapping[str, Reader], source: bytes | None = None) -> Read:
    """Make a `Read`. Given the source of the one file that it will read, it takes names from there, which is faster."""
    depth = 0

    def read(node: Node | None) -> Expression:
        nonlocal depth
        if node is None or depth > DEEPEST_EXPRESSION or (reader := readers.get(node.type)) is None:
            return UNKNOWN
        if reader is name and source:  # Names are more than half of all that is read.
            return ("name", source[node.start_byte : node.end_byte].decode())
        depth += 1
        expression = reader(node, read)
        depth -= 1
        return expression

    return read


def text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def field(node: Node, name: str) -> Node | None:
    return node.child_by_field_name(name)


def parts(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


# The readers below cover most nodes of most languages.


def name(node: Node, read: Read) -> Expression:
    return ("name", (node.text or b"").decode())


def inner(node: Node, read: Read) -> Expression:
    """For a node that only wraps another: parentheses, `await`."""
    for child in node.named_children:
        if not child.is_extra:
            return read(child)
    return UNKNOWN


def any_part(node: Node, read: Read) -> Expression:
    return ("either", tuple(map(read, parts(node))))


def constant(expression: Expression) -> Reader:
    return lambda node, read: expression


def through(child: str) -> Reader:
    return lambda node, read: read(node.child_by_field_name(child))


def member(owner: str, attribute: str) -> Reader:
    return lambda node, read: (
        "member",
        read(node.child_by_field_name(owner)),
        text(node.child_by_field_name(attribute)),
    )


def call(callee: str) -> Reader:
    return lambda node, read: ("call", read(node.child_by_field_name(callee)))


def invocation(arguments: str) -> Reader:
    """For a call whose child of this name is captured as `@arguments`."""

    def read_invocation(node: Node, read: Read) -> Expression:
        listed = node.child_by_field_name(arguments)
        return ("invocation", listed.start_byte) if listed else UNKNOWN

    return read_invocation


def dotted(written: str, separator: str = ".") -> Expression:
    """Read `a.b.c` from its text."""
    first, *rest = (part.strip() for part in written.split(separator))
    expression: Expression = ("name", first)
    for part in rest:
        expression = ("member", expression, part)
    return expression


class Packages:
    """Modules for a language whose files declare their package, wherever they lie."""

    def __init__(self, files: Files) -> None:
        self._files = files

    def locate(self, specifier: str, importer: str) -> Located:
        return self._files.in_package(specifier)

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return ()
