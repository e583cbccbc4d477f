"""What the indexer's answers are made of."""

from typing import Literal, NamedTuple

CLASS_KINDS = frozenset({"class", "interface", "struct", "enum", "trait", "type"})
FUNCTION_KINDS = frozenset({"function", "method"})

Confidence = Literal["resolved", "possible"]
Direction = Literal["in", "out"]
UseKind = Literal["call", "read", "write", "type", "import", "extends"]


class Symbol(NamedTuple):
    name: str
    qualified_name: str
    kind: str
    path: str
    start: int
    end: int

    def answers_to(self, name: str) -> bool:
        """Whether `name` is its qualified name, or the end of that after a dot."""
        return f".{self.qualified_name}".endswith(f".{name}")


class DefinitionId(NamedTuple):
    """Names exactly one definition, even among overloads. It holds no line, so it outlasts edits around it."""

    path: str
    qualified_name: str
    # What the language tells overloads apart by, such as `(int,String)`. Empty for anything but a function, and in
    # languages whose rules write no signatures.
    signature: str
    # How many earlier definitions in the file have the same name and signature, as the branches of an `#if` may.
    occurrence: int = 0


class Call(NamedTuple):
    """One call site. `line` is that of the called name."""

    path: str
    line: int
    caller: str
    callee: str
    confidence: Confidence
    # Where the callee is defined. None when too many definitions share its name to list them.
    callee_path: str | None
    # Why a possible call is not certain.
    reason: str | None
    # How many calls lie between this one and the symbol that was asked about, counting from 1.
    depth: int = 1


class Use(NamedTuple):
    """One place that names a definition or a field."""

    path: str
    line: int
    # From 1, in characters.
    column: int
    kind: UseKind
    # The qualified name of the definition whose code it is, or `<module>`.
    holder: str
    confidence: Confidence
    # Why a possible use is not certain.
    reason: str | None
    # The qualified name of what is used, and where that is defined. None when too many share its name to list them.
    used: str
    used_path: str | None
    # How many uses lie between this one and the symbol that was asked about, counting from 1.
    depth: int = 1


class Problem(NamedTuple):
    path: str
    reason: str


class IndexSummary(NamedTuple):
    # Source files in the index, and those of them parsed in this run.
    files: int
    parsed: int
    symbols: int
    skipped: list[Problem]
    partly_parsed: list[Problem]
    # Files in no known language. They take anchors, but have no symbols.
    other_files: int
