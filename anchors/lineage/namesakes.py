"""Pair definitions by their names, and overloads by their parameters."""

from __future__ import annotations

from myc.anchors.core.document import Document, Unit
from myc.anchors.core.mapping import UnitMapping
from myc.anchors.core.similarity import in_order
from myc.anchors.core.tokens import tokenize

# An overload that was rewritten is still itself if its parameters are this alike.
SIMILAR_PARAMETERS = 0.6


def by_name(unit: Unit, other: Document) -> Unit | None:
    """The definition in another version of the file that has the same name, and the same parameters if need be."""
    here, there = (
        [each for each in document.units if each.qualified_name == unit.qualified_name]
        for document in (unit.document, other)
    )
    if len(here) == len(there) == 1:
        return there[0] if there[0].is_function == unit.is_function else None
    here, there = ([each for each in units if _parameters(each) == _parameters(unit)] for units in (here, there))
    return there[0] if len(here) == len(there) == 1 else None


def forwarding_overload(old: Unit, new: Unit) -> Unit | None:
    """A new overload that calls its namesake, and whose parameters are nearer to the old one's than the new one's."""
    if old.qualified_name != new.qualified_name:
        return None
    to_beat = in_order(_parameters(old), _parameters(new))
    for other in new.document.units_by_name()[new.qualified_name]:
        is_nearer = in_order(_parameters(old), _parameters(other)) > to_beat
        if is_nearer and new.name_token in other.body and not by_name(other, old.document):
            return other
    return None


def changed_overload(new: Unit, older: Document, mapping: UnitMapping) -> Unit | None:
    """Among the overloads that no other one continues, the one whose parameters are most like the new one's."""
    olds, news = (document.units_by_name().get(new.qualified_name, []) for document in (older, new.document))

    def is_free(old: Unit) -> bool:
        successor = mapping.forward.get(old)
        return not successor or successor not in news or forwarding_overload(old, successor) is new

    free = [old for old in olds if is_free(old) and not by_name(old, new.document)]
    likeness = {old: in_order(_parameters(old), _parameters(new)) for old in free if old.is_function == new.is_function}
    best = max(likeness, key=likeness.__getitem__, default=None)
    return best if best and likeness[best] >= SIMILAR_PARAMETERS else None


def _parameters(unit: Unit) -> list[str]:
    assert unit.name_node and unit.document.syntax
    return tokenize(unit.document.syntax.code[unit.name_node.end_byte : unit.bytes[1]].decode(errors="replace"))
