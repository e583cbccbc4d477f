"""What a language says whose files take each other in as text, and whose definitions a linker joins by name."""

from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Final, NamedTuple

from myc.grammars.expressions import Expressions

if TYPE_CHECKING:
    from tree_sitter import Node
else:
    Node = object

# The name of the namespace that holds all others, and that of one which only its own file can see into.
GLOBAL_NAMESPACE: Final = "::"
UNNAMED_NAMESPACE: Final = ""

# The kind of the symbol that stands for a function which the project only declares.
HEADING: Final = "prototype"

# These stand for types that have no name in the language.
NULL: Final = "nullptr_t"
ZERO: Final = "<zero>"
FUNCTION_POINTER: Final = "<function>"
CLOSURE: Final = "<lambda>"
ANY_ARGUMENTS: Final = "..."

# The modes of a parameter, and those of an argument whose kind is known.
LASTING: Final = "&"
TEMPORARY: Final = "&&"

# Operators that are never written. They make a value constant, copy it so that it is not, and mark a function's result
# as a reference.
CONSTANT: Final = "const"
COPY: Final = "copy"
REFERENCE: Final = "reference"
# Three more, on a name. They keep only its macros, keep only its functions, and let it be any definition if it leads
# to none.
ONLY_MACROS: Final = "macros"
ONLY_FUNCTIONS: Final = "functions"
OR_ANYWHERE: Final = "anywhere"
# What a factory gives. The operands are its name, the type that it is to make, and what the library's own would give.
MADE_BY: Final = "made by"


class Heading(NamedTuple):
    """A function without its body, which C calls a prototype. It is no symbol, but adds to its definition."""

    position: int
    # The line of its name.
    line: int
    # The innermost class around it.
    owner: str
    parameters: int
    # How many of the parameters have a default value.
    optional: int
    is_static: bool
    is_explicit: bool
    # It is written only where the heading has something to add, is a template's, or shares its name.
    signature: str


class Unit(NamedTuple):
    """What one file declares besides its definitions. Positions are bytes."""

    headings: Mapping[str, list[Heading]]
    # The start, the end and the name of each namespace, the outer first.
    namespaces: list[tuple[int, int, str]]
    # The namespaces whose names the file uses without qualifying them.
    opened: list[str]
    # Those that code may be in without saying so, because they are inline or a macro opens them.
    transparent: list[str]
    # For each member of an enumeration, the position at which that ends.
    enumerators: dict[str, int]
    # For each specialization of a template, by the position at which it ends, the types that it is for.
    specializations: dict[int, Expressions]
    # Each place at which a macro is taken back, with the start and the end of the branch that holds that place.
    undefined: dict[str, list[tuple[int, int, int]]]
    # The start and the end of each branch of a conditional compilation. A header's guard is none.
    branches: list[tuple[int, int]]
    # The position of each include, with the specifier of its file.
    includes: list[tuple[int, str]]
    # The position and the line of each macro with parameters that is defined inside a list, and so is no symbol.
    listed_macros: dict[str, list[tuple[int, int]]]
    # The lines of the fields that may be changed even where their object may not.
    changeable: dict[str, list[int]]


class Linking(NamedTuple):
    # Reads all the nodes of a file that are captured as `@declared`.
    unit: Callable[[list[Node]], Unit]
    # The languages of the family in which a name has only one function.
    without_overloads: Collection[str]
    # Whether a path names the platform that its file is for, and whether two files may be in one build.
    is_for_a_platform: Callable[[str], bool]
    may_be_built_together: Callable[[str, str], bool]
    # Whether a path is that of a file which is written to be included.
    is_header: Callable[[str], bool]
    # These read a signature. The first makes those of one function equal, however they spell its types.
    comparable: Callable[[str], str]
    keeps_its_object: Callable[[str], bool]
    takes_a_temporary_object: Callable[[str], bool]
    is_constrained: Callable[[str], bool]
    # What each small number becomes in arithmetic. Any other number converts to any other, but less readily.
    promotions: Mapping[str, str]
    truth: str
