"""Whether an object may be changed, where that depends on more than its own type."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT, Expression
from myc.indexer.resolution.linked.predicates import linking_of, unit_of
from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import Values

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Constness:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator

    def is_constant(self, file: File, scope: int, position: int, subject: Expression) -> bool:
        """By its own type, or because it is part of a constant object."""
        values = self._evaluator.evaluate(file, scope, position, subject)
        return any(value.is_constant for value in values) or self._is_made_constant(file, scope, position, subject)

    def applied(self, file: File, scope: int, position: int, subject: Expression, values: Values) -> Values:
        """The values of an expression, with the constness that they get from the object which they are part of."""
        if subject[0] == "sequence":
            return tuple(
                each._replace(inside=self.applied(file, scope, position, subject[1], each.inside)) for each in values
            )
        if self._is_made_constant(file, scope, position, subject):
            return tuple(each._replace(is_constant=True) for each in values)
        return values

    def _is_made_constant(self, file: File, scope: int, position: int, subject: Expression) -> bool:
        if subject == OWN_OBJECT:
            return _is_in_constant_method(file, scope)
        if subject[0] == "member":
            owner, name = subject[1], subject[2]
        elif subject[0] == "name" and _may_be_a_field(file, scope, subject[1]):
            owner, name = OWN_OBJECT, subject[1]
        else:
            return False
        if not self.is_constant(file, scope, position, owner):
            return False
        owners = (each.entity for each in self._evaluator.known(file, scope, position, owner) if each.entity)
        classes = (each for entity in owners for each in self._evaluator.hierarchy.lineage(entity).classes)
        home = next((each for each in classes if each.member_bindings(name)), None)
        if home is None:
            return False
        first, last = home.definition.start, home.definition.end
        return not any(first <= line <= last for line in unit_of(home.file).changeable.get(name, ()))


def _is_in_constant_method(file: File, scope: int) -> bool:
    number = file.enclosing_definition(scope)
    return number >= 0 and linking_of(file).keeps_its_object(file.summary.definitions[number].signature)


def _may_be_a_field(file: File, scope: int, name: str) -> bool:
    scopes = file.summary.scopes
    while scope >= 0 and name not in scopes[scope].names:
        scope = scopes[scope].parent
    return scope < 0 or scopes[scope].kind == "class"
