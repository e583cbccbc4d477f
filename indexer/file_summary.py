"""What one file says about names: its definitions, its scopes, what each name is bound to, and its references.

Extraction writes a summary from one syntax tree, and resolution reads the summaries of many files. Positions are byte
offsets. Scopes and definitions refer to each other by their numbers within the file, and -1 means that there is none.
"""

from collections.abc import Iterator, MutableMapping
from typing import Literal, NamedTuple, Protocol, TypeVar

from myc.grammars.expressions import Expression, is_import, last_name, last_names
from myc.grammars.linking import Unit
from myc.grammars.overloading import Argument
from myc.grammars.rules import Role

# The number of the outermost scope.
MODULE = 0
# A position past the last byte of any file.
FILE_END = 1 << 30

# A `closure` runs on the same object as the code around it. An `unbound` function runs on one that cannot be known.
ScopeKind = Literal["module", "class", "function", "closure", "unbound", "block"]
# A name is either called, or handed on as a value.
ReferenceKind = Literal["call", "value"]


class Definition(NamedTuple):
    name: str
    qualified_name: str
    kind: str
    # Its first and last line.
    start: int
    end: int
    # The definition that holds it, or -1.
    parent: int
    # The type that a method is attached to, where it is written outside that type.
    owner: str
    role: Role
    # With the path and the qualified name, these two make up its `DefinitionId`.
    signature: str
    occurrence: int


class Placed(NamedTuple):
    """An expression, with the place from which its names are looked up."""

    scope: int
    position: int
    expression: Expression


class Binding(NamedTuple):
    """One statement's gift of a value or a type to a name."""

    # The scope in which the value is read. It need not be the scope that has the name.
    scope: int
    holds_from: int
    value: Expression
    # The end of the block that holds the statement. Code after that may run without the statement having run.
    sure_until: int = FILE_END
    # Whether the value is a declared type, which goes on holding after later assignments.
    is_declared: bool = False


# Each name's bindings, in the order in which they take hold.
Bindings = MutableMapping[str, list[Binding]]


class Scope(NamedTuple):
    # The scope around it, or -1.
    parent: int
    kind: ScopeKind
    # The definition that opens it, or -1.
    definition: int
    end: int
    names: Bindings


class Reference(NamedTuple):
    kind: ReferenceKind
    line: int
    scope: int
    position: int
    # What is named.
    expression: Expression
    # For a call in a language with overloads, its key in `FileSummary.invocations`.
    invocation: int = -1


class Invocation(NamedTuple):
    """A call. Its arguments are read from the same place as its callee."""

    callee: Placed
    arguments: list[Argument]
    type_arguments: list[Expression]


class Taken(NamedTuple):
    """How a parameter takes its argument."""

    label: str
    is_optional: bool
    is_variadic: bool
    mode: str


class TypeGuard(NamedTuple):
    """Between the positions `start` and `end`, a test has shown that `subject` is of the type `proven`."""

    subject: Expression
    proven: Placed
    start: int
    end: int


Item = TypeVar("Item", covariant=True)


class Numbered(Protocol[Item]):
    """A list while a file is being read. In a stored summary, each item is loaded when it is first asked for."""

    def __getitem__(self, number: int, /) -> Item: ...
    def __iter__(self) -> Iterator[Item]: ...
    def __len__(self) -> int: ...


class FileSummary:
    def __init__(self, scopes: Numbered[Scope], scope_of: dict[int, int]) -> None:
        self.definitions: Numbered[Definition] = []
        # The numbers of the definitions that have each qualified name.
        self.definitions_by_name: dict[str, list[int]] = {}
        self.scopes = scopes
        # The scope that each definition opens. A variable opens none.
        self.scope_of = scope_of
        # By the last name in the expression.
        self.references: MutableMapping[str, list[Reference]] = {}
        # For each name, the other names that it goes by here, each with whether other files may use that alias.
        self.aliases: dict[str, list[tuple[str, bool]]] = {}
        self.exports: dict[str, Expression] = {}
        # The modules from which the file takes every name, and those whose every name it passes on.
        self.star_imports: list[Expression] = []
        self.star_exports: list[Expression] = []
        # What a star import takes from this file, where the file says so. `*` stands for names that it adds as it runs.
        self.listed_exports: list[str] = []
        self.packages: list[str] = []
        # These two are by definition. Members are a class's own names and its instances' fields.
        self.members: MutableMapping[int, Bindings] = {}
        self.bases: MutableMapping[int, list[Placed]] = {}
        # These three are by a function's scope. The last is the type that the code around the function expects of it.
        self.results: MutableMapping[int, list[Placed]] = {}
        self.parameter_types: MutableMapping[int, list[Placed]] = {}
        self.expected_types: MutableMapping[int, Placed] = {}
        # An expression refers to a definition or a function that is written inside it by one of these positions.
        self.definition_ending_at: dict[int, int] = {}
        self.scope_starting_at: dict[int, int] = {}
        # By the last name of what is tested.
        self.guards: MutableMapping[str, list[TypeGuard]] = {}
        # These two are kept in languages with overloads: by a function's scope, and by where a call's arguments start.
        self.parameters: MutableMapping[int, list[Taken]] = {}
        self.invocations: MutableMapping[int, Invocation] = {}
        # Kept in languages that are linked.
        self.unit: Unit | None = None

    def is_imported(self, name: str) -> bool:
        """Whether a top-level name is bound by imports alone."""
        bindings = self.scopes[MODULE].names.get(name, [])
        return bool(bindings) and all(is_import(binding.value) for binding in bindings)

    def is_local(self, definition: int) -> bool:
        """Whether a definition is written inside a function, and so cannot be named from outside."""
        # A variable opens no scope, so it is judged by the nearest definition around it that does.
        while definition >= 0 and definition not in self.scope_of:
            definition = self.definitions[definition].parent
            if definition in self.scope_of and self.scopes[self.scope_of[definition]].kind != "class":
                return True
        scope = self.scopes[self.scope_of[definition]].parent if definition >= 0 else MODULE
        while scope > MODULE and self.scopes[scope].kind in ("class", "block"):
            scope = self.scopes[scope].parent
        return scope > MODULE

    def mentions(self) -> tuple[str, ...]:
        """The names under which the index lists this file."""
        names = {*self.references, *self.aliases}
        names.update(map(package_mention, self.packages))
        if self.unit:
            names.update(include_mention(star[1]) for star in self.star_imports if star[0] == "module")
            names.update(map(transparent_mention, self.unit.transparent))
        for bases in self.bases.values():
            names.update(filter(None, (name for base in bases for name in last_names(base.expression))))
            if len(bases) > 1:
                names.update(mixin_mention(last_name(base.expression)) for base in bases)
        return tuple(sorted(names))


def package_mention(name: str) -> str:
    """What a file in this package is listed under. No real name has a space, so none can clash with it."""
    return f"package {name}"


def include_mention(path: str) -> str:
    """What a file is listed under if it includes one of this name, in any folder."""
    return f"include {path.rpartition('/')[2].lstrip('<')}"


def transparent_mention(name: str) -> str:
    """What a file is listed under if it makes this a namespace that code may be in without saying so."""
    return f"transparent {name}"


def mixin_mention(name: str) -> str:
    """What a file is listed under if one of its classes has this base among several."""
    return f"mixin {name}"
