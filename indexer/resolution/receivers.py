"""The objects that code runs on without naming them, and what a bare name means among them.

It serves the languages with `Rules.implied_receivers`. There, a bare name is a local variable if it can be, then a
member of a receiver from the inside out, and only then something at the top level.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_OBJECT_NAME, NameForm, accessor_name
from myc.indexer.file_summary import MODULE
from myc.indexer.resolution.lambdas import Lambdas
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.top_level import TopLevel, is_function
from myc.indexer.resolution.values import UNKNOWN, Value, Values, as_returned, flattened, is_found, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Receivers:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self.top_level = TopLevel(evaluator)
        self._lambdas = Lambdas(evaluator)

    def around(self, file: File, scope: int, position: int) -> Iterator[Values]:
        """From the inside out. Each is worked out only when it is asked for."""
        evaluator = self._evaluator
        guards = [each for each in file.summary.guards.get(OWN_OBJECT_NAME, ()) if each.start <= position < each.end]
        while scope > MODULE:
            parent, kind, definition, _, names = file.summary.scopes[scope]
            found: Values = ()
            if kind == "class":
                found = (Value("instance", evaluator.classes.whole(file.entity(definition))),)
            elif OWN_OBJECT_NAME in names and kind == "unbound":
                found = self._lambdas.receiver(file, scope)
            elif OWN_OBJECT_NAME in names:
                found = evaluator.names.bound(file, names[OWN_OBJECT_NAME])
            # A test of the object's type is about the innermost receiver of the place where the test is written.
            if found and guards and all(each.proven.scope >= scope for each in guards):
                found = evaluator.names.narrowed(file, position, OWN_OBJECT_NAME, ("name", OWN_OBJECT_NAME), found, [])
                guards = []
            if found:
                yield found
            scope = parent

    def look_up(self, file: File, scope: int, position: int, name: str, form: NameForm) -> Values:
        evaluator = self._evaluator
        if form == "type":
            return self.top_level.not_a_function(evaluator.names.look_up(file, scope, position, name, form))
        if (local := self.local(file, scope, position, name)) is not None:
            return local
        for receivers in self.around(file, scope, position):
            members = (self._own_member(file, each, name, form) for each in flattened(evaluator.usable(receivers)))
            if found := union(filter(None, members)):
                return evaluator.names.narrowed(file, position, name, ("name", name), found, [])
        found = evaluator.names.look_up(file, MODULE, position, name, form)
        is_named_here = name in file.summary.scopes[MODULE].names or name in file.rules.library_modules
        if name[:1].islower() and not (is_named_here or is_found(found)):
            # It is a property of a receiver or a base that is not known, and may hold anything.
            return UNKNOWN
        return self.top_level.not_a_function(found) if form == "name" else found

    def local(self, file: File, scope: int, position: int, name: str) -> Values | None:
        """None if no function around the place binds the name."""
        while scope > MODULE:
            parent, kind, _, _, names = file.summary.scopes[scope]
            bindings = names.get(name, []) if kind != "class" else []
            is_bound = any(each.holds_from <= position or each.value[0] == "definition" for each in bindings)
            if is_bound and not self._lambdas.is_unused_parameter(file, scope, bindings[-1]):
                return self._evaluator.names.look_up(file, scope, position, name)
            scope = parent
        return None

    def property_of(self, file: File, owner: Value, name: str) -> Values:
        """What `owner.name` gives. It may be a getter in a kindred language, or a property that extends the type."""
        if found := self._own_member(file, owner, name, "name"):
            return found
        if owner.kind == "instance" and (extension := self.top_level.variable(file, name)):
            return extension
        return self._evaluator.read(owner, name)

    def can_reach(self, file: File, scope: int, position: int, extension: Entity) -> bool:
        """Whether an extension is in scope. One that is a member needs an object of its class too."""
        evaluator = self._evaluator
        if extension in self.top_level.definitions(file, extension.name):
            return True
        if extension.definition.parent not in extension.file.summary.members:
            return extension.file is file
        home = evaluator.classes.whole(extension.file.entity(extension.definition.parent))
        for receivers in self.around(file, scope, position):
            for each in flattened(evaluator.usable(receivers)):
                if each.entity and home in evaluator.hierarchy.lineage(each.entity).classes:
                    return True
        return False

    def _own_member(self, file: File, owner: Value, name: str, form: NameForm) -> Values:
        """Nothing, unless the object surely has such a member."""
        evaluator = self._evaluator
        if owner.entity is None or owner.kind == "absent":
            return ()
        if form == "function":
            methods = evaluator.member(owner, name)
            return methods if is_found(methods) else ()
        found = evaluator.read(owner, name)
        if not any(map(is_function, found)) and (is_found(found) or self._declares(owner.entity, name)):
            return found or UNKNOWN
        if is_found(generated := evaluator.member(owner, accessor_name(name))):
            return as_returned(generated)
        for getter in file.rules.getters(name):
            for method in filter(is_function, evaluator.member(owner, getter)):
                if method.entity and not method.entity.file.rules.implied_receivers:
                    return evaluator.functions.result(method.entity.file.rules, method, owner)
        return ()

    def _declares(self, of_class: Entity, name: str) -> bool:
        return any(each.member_bindings(name) for each in self._evaluator.hierarchy.lineage(of_class).classes)
