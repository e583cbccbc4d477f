"""What the parts of this package hand to each other."""

from typing import Literal, NamedTuple

from myc.grammars.expressions import Expression
from myc.grammars.uses import Action
from myc.indexer.file_summary import Reference
from myc.indexer.records import UseKind
from myc.indexer.resolution.project import Entity, File

# The kind of a `Symbol` that stands for something which is declared, but is no definition in the index.
FIELD = "field"


def field_name(member: str) -> str:
    """A language whose fields and methods may share a name keeps them apart by a dot, which nobody writes."""
    return member.removeprefix(".")


class Occurrence(NamedTuple):
    """A word that refers to something."""

    action: Action
    line: int
    # From 1, in characters of the file's own line.
    column: int
    # The bytes at which the name starts, and the whole expression that it ends.
    position: int
    start: int
    # The scope that holds it, and the one from which its names are looked up.
    scope: int
    lookup_scope: int
    expression: Expression
    # The call that the file's summary has there, if any.
    call: Reference | None = None
    # The object whose member a bare name may be.
    implied_receiver: Expression | None = None
    # The new name that an import gives it.
    alias: str = ""

    @property
    def kind(self) -> UseKind:
        return "call" if self.call else "write" if self.action == "given" else self.action


class Declaration(NamedTuple):
    """What a name may denote. All overloads are one, and so are all parts of a class and all assignments to a field."""

    file: File
    qualified_name: str
    # In some languages, things of different sorts may share a name.
    sort: Literal["field", "variable", "definition"]

    @property
    def name(self) -> str:
        return self.qualified_name.rpartition(".")[2]

    def entities(self) -> list[Entity]:
        """None for a field."""
        named = self.file.all_named(self.qualified_name) if self.sort != "field" else []
        return [entity for entity in named if (entity.kind == "variable") == (self.sort == "variable")]

    def owner(self) -> Entity | None:
        """The definition in its file that it is named after."""
        return self.file.last_named(self.qualified_name.rpartition(".")[0])


class Meaning(NamedTuple):
    """What is known of the declaration that one occurrence names."""

    # Each with the reason for any doubt.
    declarations: dict[Declaration, str | None]
    # The classes whose subclasses may have a member that answers instead.
    receivers: tuple[Entity, ...] = ()
    # Whether the receiver is unknown, so that any member of that name may be meant.
    may_be_any_member: bool = False
    # Whether the name comes from a module that cannot be found, so that a top-level definition may be meant.
    may_be_anything: bool = False
    # Whether it is a bare name that nothing known binds.
    is_unbound: bool = False
    is_local: bool = False


class Found(NamedTuple):
    file: File
    occurrence: Occurrence
    used: Declaration
    doubt: str | None
    # Set where the use is of another kind than it is written as.
    kind: UseKind | None = None
