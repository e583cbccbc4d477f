"""Small questions about the files and definitions of a linked language."""

from __future__ import annotations

from functools import lru_cache

from myc.grammars.linking import Linking, Unit
from myc.indexer.file_summary import MODULE
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.project import Entity, File, Project

# That of a file in a kindred language which is not linked.
_NO_UNIT = Unit({}, [], [], [], {}, {}, {}, [], [], {}, {})


def linking_of(file: File) -> Linking:
    assert file.rules.linking
    return file.rules.linking


def unit_of(file: File) -> Unit:
    return file.summary.unit or _NO_UNIT


def has_overloads(project: Project, file: File) -> bool:
    if file.rules.linking is None:
        return False
    language = None if file.is_outline else project.language_of(file.path)
    return language is None or language.name not in file.rules.linking.without_overloads


def is_type(entity: Entity) -> bool:
    return entity.kind not in (*FUNCTION_KINDS, "variable")


def is_macro(entity: Entity) -> bool:
    """One without parameters is listed as a variable, but has no place as one."""
    definition = entity.definition
    return definition.role == "macro" or (entity.kind == "variable" and not definition.owner and not end_of(entity))


def has_macro_members(of_class: Entity) -> bool:
    """Whether a class's own body calls something, which is most often a macro that writes members."""
    return of_class.own_scope() in _scopes_that_call(of_class.file)


@lru_cache(maxsize=64)
def _scopes_that_call(file: File) -> set[int]:
    references = (each for named in file.summary.references.values() for each in named)
    return {each.scope for each in references if each.kind == "call" and each.invocation < 0}


def takes_anything(function: Entity) -> bool:
    """Nothing is kept of the parameters of a macro, or of a function in a kindred language."""
    return is_macro(function) or function.file.rules.linking is None


def comparable_signature(function: Entity) -> str:
    linking, signature = function.file.rules.linking, function.definition.signature
    return linking.comparable(signature) if linking else signature


def end_of(entity: Entity) -> int:
    """The position at which a definition ends. It is 0 for a macro without parameters, whose place is not kept."""
    summary = entity.file.summary
    if entity.number in summary.scope_of:
        return summary.scopes[entity.own_scope()].end
    bindings = summary.scopes[MODULE].names.get(entity.name, ())
    return next((each.holds_from for each in bindings if each.value[:2] == ("variable", entity.number)), 0)


def built_with(file: File, entities: list[Entity]) -> list[Entity]:
    """Leave out those that are for another platform than the file is, unless that leaves none."""
    together = linking_of(file).may_be_built_together
    return [entity for entity in entities if together(file.path, entity.file.path)] or entities
