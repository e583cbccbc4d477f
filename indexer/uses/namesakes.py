"""The uses that the evidence does not lead to, but leaves open."""

from __future__ import annotations

from myc.grammars.expressions import referenced_name
from myc.grammars.uses import use_rules_of
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import Entity
from myc.indexer.resolution.reasons import ONLY_THE_NAME, THROUGH_A_BASE
from myc.indexer.uses.records import Declaration, Meaning, Occurrence, field_name


class Namesakes:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def reason(self, occurrence: Occurrence, meaning: Meaning, target: Declaration) -> str | None:
        """Why the occurrence may mean the target all the same. None if it cannot."""
        name = referenced_name(occurrence.expression) or ""
        if occurrence.action == "given" or (field_name(name) if target.sort == "field" else name) != target.name:
            return None
        owner = self.owner_of(target)
        if occurrence.expression[0] == "member" and not meaning.declarations and _extends_a_library(target, owner):
            return ONLY_THE_NAME
        if owner is None and meaning.may_be_any_member and _is_a_getter(target):
            return ONLY_THE_NAME
        if owner is None:
            return ONLY_THE_NAME if meaning.may_be_anything and "." not in target.qualified_name else None
        evaluator = self._evaluator
        ancestors: list[Entity] = evaluator.memo.ask(lambda: evaluator.hierarchy.lineage(owner).classes[1:], [])
        if any(receiver in ancestors for receiver in meaning.receivers) and _may_override(target, meaning):
            return THROUGH_A_BASE
        is_open = meaning.may_be_any_member or (meaning.may_be_anything and occurrence.expression[0] == "member")
        return ONLY_THE_NAME if is_open else None

    def may_be_named_alone(self, target: Declaration) -> bool:
        """Whether it is an enum's member in a language that needs no enum before those."""
        owner = self.owner_of(target)
        is_of_an_enum = target.sort == "field" and (owner is None or owner.kind == "enum")
        return is_of_an_enum and use_rules_of(target.file.family).bare_enum_members

    def owner_of(self, member: Declaration) -> Entity | None:
        """The type or object that has this member. None for anything else."""
        classes = self._evaluator.classes
        entities = member.entities()
        if entities and entities[-1].definition.owner:
            return self._evaluator.memo.ask(lambda: classes.class_of(entities[-1]), None)
        owner = member.owner()
        is_member = owner and (owner.kind == "variable" or owner.number in owner.file.summary.members)
        return self._evaluator.memo.ask(lambda: classes.whole(owner), owner) if owner and is_member else None


def _extends_a_library(target: Declaration, owner: Entity | None) -> bool:
    """Whether it may be added to a type from outside the project, of whose values little is known."""
    for entity in target.entities():
        if entity.definition.owner and (owner is None or owner.file.is_outline):
            return True
        if entity.kind == "variable" and any(each.definition.role == "extension" for each in entity.children()):
            return True
    return False


def _is_a_getter(target: Declaration) -> bool:
    """One in an object literal that has no name has no owner either."""
    return any(entity.definition.role == "getter" for entity in target.entities())


def _may_override(target: Declaration, meaning: Meaning) -> bool:
    """Where fields are declared with their types, a subclass's field only hides its base's."""
    is_data = target.sort != "definition" and any(each.sort != "definition" for each in meaning.declarations)
    return not (is_data and target.file.rules.shadowing)
