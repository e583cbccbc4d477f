"""Which declaration a name denotes.

The evaluator says what a name holds, and so looks through every variable. A use stops at the first declaration: after
`limit = MOST`, the name `limit` is no use of `MOST`. Only imports are looked through.
"""

from __future__ import annotations

from collections.abc import Callable

from myc.grammars.expressions import OWN_CLASS, WHOLE_EXPORT, Expression, bare_name, is_import
from myc.grammars.rules import rules_of
from myc.grammars.uses import use_rules_of
from myc.indexer.file_summary import FILE_END, MODULE, Binding
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.evaluator import Evaluator
from myc.indexer.resolution.project import Entity, File
from myc.indexer.resolution.reasons import ONE_OF_SEVERAL
from myc.indexer.resolution.values import ONLY_TYPES, UNKNOWN, Module, Value, Values, flattened
from myc.indexer.uses.records import Declaration, Meaning, Occurrence, field_name

_NOTHING = Meaning({})
_UNREAD = Meaning({}, may_be_any_member=True, may_be_anything=True)


class Meanings:
    def __init__(self, evaluator: Evaluator, declares: Callable[[Entity, str], bool]) -> None:
        """`declares` says whether a type has a member that its file's summary lacks."""
        self._evaluator = evaluator
        self._classes = evaluator.classes
        self._declares = declares
        self._global_files: dict[str, list[File]] = {}

    def of(self, file: File, scope: int, position: int, expression: Expression, is_type: bool = False) -> Meaning:
        return self._evaluator.memo.ask(lambda: self._of(file, scope, position, expression, is_type), _UNREAD)

    def at(self, file: File, occurrence: Occurrence) -> Meaning:
        place = (file, occurrence.lookup_scope, occurrence.start)
        meaning = self.of(*place, occurrence.expression, is_type=occurrence.action in ("type", "extends"))
        if occurrence.action == "given":
            # A key in a module's exports names a definition, but gives it no value.
            return Meaning({each: doubt for each, doubt in meaning.declarations.items() if "." in each.qualified_name})
        if occurrence.implied_receiver is None or meaning.is_local:
            return meaning
        member = self.of(*place, ("member", occurrence.implied_receiver, bare_name(occurrence.expression) or ""))
        return member if member.declarations or meaning.is_unbound else meaning

    def exported(self, file: File, name: str) -> Meaning:
        module = Module(file.family, (file.path,))
        return self._evaluator.memo.ask(lambda: self._in_module(module, name, is_type=False), _UNREAD)

    def declaration(self, entity: Entity) -> Declaration:
        whole = self._evaluator.memo.ask(lambda: self._classes.whole(entity), entity)
        return _declaration(whole)

    def _of(self, file: File, scope: int, position: int, expression: Expression, is_type: bool) -> Meaning:
        match expression[0]:
            case "name" | "type" | "function":
                form, name = expression
                return self._name(file, scope, position, name, is_type or form == "type")
            case "member":
                _, owner, name = expression
                receivers = self._evaluator.known(file, scope, position, owner) or UNKNOWN
                return _either([self._member(receiver, name, is_type) for receiver in receivers])
            case "within":
                return self._of(file, expression[1], position, expression[2], is_type)
            case "module" | "written" | "scope":
                values = self._evaluator.evaluate(file, scope, position, expression)
                return self._among(tuple(each for value in values for each in self._evaluator.callable(value)))
        return _NOTHING

    def _name(self, file: File, scope: int, position: int, name: str, is_type: bool) -> Meaning:
        scopes, rules = file.summary.scopes, file.rules
        runs_later = False
        while scope >= 0:
            current = scopes[scope]
            definition = file.entity(current.definition) if current.definition >= 0 else None
            is_class = current.kind == "class"
            bindings = current.names.get(name, [])
            if definition and is_class and rules.implicit_self:
                if any(binding.value[0] == "generic" for binding in bindings):
                    return _NOTHING
                if (found := self._own_member(definition, name, is_type)).declarations:
                    return found
                # A class may import a name too.
                bindings = [binding for binding in bindings if self._is_import(file, scope, name, binding)]
            elif definition and is_class and definition.kind != "namespace":
                # At most its own body sees a class's names, and only once they are bound.
                is_a_scope = not runs_later and (rules.explicit_self or definition.kind == "enum")
                seen = is_a_scope and any(binding.holds_from <= position for binding in bindings)
                bindings = [each for each in bindings if seen or each.value[0] == "generic"]
            elif scope != MODULE and rules.shadowing:
                earlier = [binding for binding in bindings if binding.holds_from <= position]
                bindings = earlier[-1:] or [each for each in bindings if each.value[0] == "definition"]
            if is_type and scope != MODULE:
                bindings = [binding for binding in bindings if self._may_be_a_type(file, scope, name, binding)]
            if bindings:
                return self._bound(file, scope, name, bindings, FILE_END if runs_later else position, is_type)
            if rules.implicit_self and definition and definition.definition.owner:
                own_class = self._classes.class_of(definition)
                if own_class and (found := self._own_member(own_class, name, is_type)).declarations:
                    return found
            runs_later = runs_later or current.kind not in ("block", "class")
            scope = current.parent
        return self._evaluator.memo.once(
            ("unbound use", file, name, is_type), lambda: self._unbound(file, name, is_type), _NOTHING
        )

    def _bound(
        self, file: File, scope: int, name: str, bindings: list[Binding], position: int, is_type: bool
    ) -> Meaning:
        """What a name denotes that has these bindings in a scope."""
        if len(bindings) > 1:
            bindings = _in_force(file, bindings, position, is_type)
        meanings = []
        for binding in bindings:
            if binding.value[0] == "definition" or binding.value[0] == "variable":
                meanings.append(self._sure(file.entity(binding.value[1])))
            elif self._is_import(file, scope, name, binding):
                meanings.append(self._imported(file, binding, is_type))
        if meanings:
            return _either(meanings)
        # A plain assignment leaves a name the variable that some other statement has declared.
        for binding in file.summary.scopes[scope].names[name] if not file.rules.shadowing else ():
            if binding.value[0] == "definition" or binding.value[0] == "variable":
                return self._sure(file.entity(binding.value[1]))
        owner = file.summary.scopes[scope].definition
        if scope == MODULE:
            return self._top_level(file, name)
        if file.summary.scopes[scope].kind == "class" and bindings[0].value[0] != "generic":
            return Meaning({self._field(file.entity(owner), name): None})
        around = file.summary.scopes[file.summary.scopes[scope].parent]
        if around.kind == "class" and _declares_a_field(bindings[0], around.names.get(name, [])):
            return self._in_class(self._classes.whole(file.entity(around.definition)), name, is_type)
        return Meaning({}, is_local=True)

    def _top_level(self, file: File, name: str) -> Meaning:
        """A name that its file binds to no definition. In one namespace, that may only announce another file's."""
        defined = file.all_named(name)[-1:]
        if not defined and file.rules.one_namespace:
            namesakes = self._evaluator.project.definitions_named(name, file.family)
            defined = [each for each in namesakes if each.definition.qualified_name == name]
        if defined:
            return _either([self._sure(entity) for entity in defined])
        return Meaning({Declaration(file, name, "field"): None})

    def _imported(self, file: File, binding: Binding, is_type: bool) -> Meaning:
        def follow() -> Meaning:
            return self._of(file, binding.scope, binding.holds_from - 1, binding.value, is_type)

        return self._evaluator.memo.once(("imported use", id(binding), is_type), follow, _NOTHING)

    def _is_import(self, file: File, scope: int, name: str, binding: Binding) -> bool:
        """Some languages import by a path that starts with a name, which reads like any other value."""
        value = binding.value
        if is_import(value):
            return True
        if value[0] != "member" or (value[2] != name and file.summary.scopes[scope].kind not in ("module", "class")):
            return False
        owners = self._evaluator.known(file, binding.scope, binding.holds_from - 1, value[1])
        return any(
            owner.module or (owner.kind == "definition" and owner.entity and owner.entity.kind in ("namespace", "enum"))
            for owner in owners
        )

    def _may_be_a_type(self, file: File, scope: int, name: str, binding: Binding) -> bool:
        if binding.value[0] == "definition":
            return file.entity(binding.value[1]).kind not in FUNCTION_KINDS
        if binding.value[0] == "variable":
            return not file.rules.implicit_self
        return binding.value[0] in ("generic", "alias") or self._is_import(file, scope, name, binding)

    def _unbound(self, file: File, name: str, is_type: bool) -> Meaning:
        if (variable := file.last_named(name)) and variable.kind == "variable":
            return self._sure(variable)
        values = self._evaluator.modules.unbound(file, name)
        found = self._among(values, is_type, name)
        if found.declarations:
            return found
        # The evaluator gives no declaration for what is no symbol, and no value for a variable that nothing binds.
        for star in reversed(file.summary.star_imports):
            for source in self._evaluator.evaluate(file, MODULE, FILE_END, star):
                if (starred := self._member(source, name, is_type)).declarations:
                    return starred
        defined = self._top_level(file, name) if file.rules.one_namespace else _NOTHING
        if defined.declarations and all(each.sort == "variable" for each in defined.declarations):
            return defined
        declared = [
            self._bound(other, MODULE, name, bindings, FILE_END, is_type)
            for other in self._seen_by_all(file.family)
            if (bindings := other.summary.scopes[MODULE].names.get(name))
        ]
        return _either(declared) if declared else found._replace(is_unbound=True)

    def _seen_by_all(self, family: str) -> list[File]:
        """The files that declare names for every other."""
        if family not in self._global_files:
            project, endings = self._evaluator.project, use_rules_of(family).global_declarations
            paths = sorted(path for path in project.paths if path.endswith(endings)) if endings else []
            files = filter(None, map(project.file, paths))
            self._global_files[family] = [
                file for file in files if not (file.summary.exports or file.summary.star_exports)
            ]
        return self._global_files[family]

    def _member(self, receiver: Value, name: str, is_type: bool) -> Meaning:
        if name == OWN_CLASS:
            return _NOTHING
        for holder in receiver.holders:
            if holder.member_bindings(name) or self._evaluator.members.attached(holder, name):
                found = self._in_class(holder, name, is_type)
                if found.declarations and receiver.kind != "instance":
                    return found
        if receiver.module:
            return self._in_module(receiver.module, name, is_type)
        if receiver.kind in ("both", "alias"):
            inside = flattened([receiver]) if receiver.kind == "both" else receiver.inside
            meanings = [self._member(each, name, is_type) for each in self._evaluator.usable(tuple(inside))]
            return next((meaning for meaning in meanings if meaning.declarations), _either(meanings))
        if receiver.entity and receiver.kind != "absent":
            found = self._in_class(receiver.entity, name, is_type, only_bases=receiver.kind == "base_object")
            is_open = receiver.kind == "instance" or receiver.may_be_subclass
            found = found._replace(receivers=(receiver.entity,) if is_open else ())
            if found.declarations:
                return found
            values = self._evaluator.member(receiver, name)
            return self._among(values, is_type, name)._replace(receivers=found.receivers)
        if receiver.kind == "foreign" and not receiver.is_library:
            return _NOTHING
        values = self._evaluator.member(receiver, name)
        found = self._among(values, is_type, name)
        variable = receiver.holders[-1] if receiver.record and receiver.holders else None
        if variable and not found.declarations and self._declares(variable, name):
            return Meaning({field_declaration(variable, name): None})
        # An object literal is known, whatever its entries hold.
        return found._replace(
            may_be_any_member=not receiver.record and any(value.kind == "unknown" for value in values)
        )

    def _in_module(self, module: Module, name: str, is_type: bool) -> Meaning:
        def search() -> Meaning:
            project = self._evaluator.project
            found = []
            for file in filter(None, map(project.file, module.paths)):
                if file.rules.explicit_exports:
                    if exported := file.summary.exports.get(name):
                        return self._of(file, MODULE, FILE_END, exported, is_type)
                elif bindings := file.summary.scopes[MODULE].names.get(name):
                    # What one file imports does not become part of its package.
                    if not (file.summary.packages and is_import(bindings[0].value)):
                        found.append(self._bound(file, MODULE, name, bindings, FILE_END, is_type))
                elif (variable := file.last_named(name)) and variable.kind == "variable":
                    found.append(self._sure(variable))
            if found := [meaning for meaning in found if meaning.declarations]:
                # Where files share a package, build settings may choose between their definitions.
                return _either(found) if rules_of(module.family).open_classes else found[0]
            values = self._evaluator.modules.member(module, name)
            return self._among(values, is_type)._replace(may_be_any_member=False)

        return self._evaluator.memo.once(("module use", module, name, is_type), search, _NOTHING)

    def _own_member(self, own_class: Entity, name: str, is_type: bool) -> Meaning:
        own_class = self._classes.whole(own_class)
        return self._in_class(own_class, name, is_type)._replace(receivers=(own_class,))

    def _in_class(self, own_class: Entity, name: str, is_type: bool, only_bases: bool = False) -> Meaning:
        """A field that a class only assigns is also the field of that name in its bases."""

        def search() -> Meaning:
            found: dict[Declaration, str | None] = {}
            for ancestor in self._evaluator.hierarchy.lineage(own_class).classes[only_bases:]:
                declarations, is_declared = self._in_one_class(ancestor, name, is_type)
                found.update(dict.fromkeys(declarations))
                if is_declared:
                    break
            return Meaning(found)

        return self._evaluator.memo.once(("member use", own_class, name, is_type, only_bases), search, _NOTHING)

    def _in_one_class(self, owner: Entity, name: str, is_type: bool) -> tuple[list[Declaration], bool]:
        """The member that this very class has, and whether the class declares it, which ends the search."""
        assigned = []
        attached = [
            _declaration(value.entity) for value in self._evaluator.members.attached(owner, name) if value.entity
        ]
        for part in self._classes.parts(owner):
            file = part.file
            bindings = [binding for binding in part.member_bindings(name) if binding.value[0] != "generic"]
            named = file.all_named(f"{part.definition.qualified_name}.{name}")
            if file.rules.implicit_self:
                # A constructor's name goes on meaning the class, and only a type can be meant as a type.
                named = [each for each in named if not (each.kind == "method" and name == owner.name)]
                if is_type:
                    named, bindings = [each for each in named if each.kind not in (*FUNCTION_KINDS, "variable")], []
            if named:
                variables = [each for each in named if each.kind == "variable" and file.rules.implicit_self]
                return [_declaration(self._classes.whole((variables or named)[-1]))], True
            if attached and attached[0].sort == "variable":
                break  # The class only declares it.
            if bindings and not is_import(bindings[0].value):
                assigned = [self._field(part, name)]
                if any(binding.is_declared for binding in bindings) and not file.rules.assignments_narrow:
                    return assigned, True
            elif (part.kind == "enum" or not is_type) and self._declares(part, name):
                return [self._field(part, name)], True
        return (attached, True) if attached and not assigned else (assigned, False)

    def _field(self, owner: Entity, name: str) -> Declaration:
        return field_declaration(self._classes.whole(owner), name)

    def _sure(self, entity: Entity) -> Meaning:
        return Meaning({_declaration(self._classes.whole(entity)): None})

    def _among(self, values: Values, is_type: bool = False, name: str | None = None) -> Meaning:
        """The declarations through which the evaluator first reached these values. With `name`, only those so named."""
        entities = []
        for value in values:
            entity = value.holders[0] if value.holders else value.entity if value.kind == "definition" else None
            if entity and (name is None or entity.name in (name, WHOLE_EXPORT)):
                entities.append(entity)
        fitting = [entity for entity in entities if _fits(entity, is_type)]
        return _either([self._sure(entity) for entity in fitting or entities])._replace(
            may_be_any_member=not entities and any(value.kind == "unknown" for value in values),
            may_be_anything=any(value.kind == "lost" and not value.holders for value in values),
        )


def field_declaration(owner: Entity, name: str) -> Declaration:
    return Declaration(owner.file, f"{owner.definition.qualified_name}.{field_name(name)}", "field")


def _declaration(entity: Entity) -> Declaration:
    name = entity.definition.qualified_name
    return Declaration(entity.file, name, "variable" if entity.kind == "variable" else "definition")


def _declares_a_field(parameter: Binding, of_its_class: list[Binding]) -> bool:
    """A constructor's parameter that is also a field binds both at one place."""
    return any((each.scope, each.holds_from) == (parameter.scope, parameter.holds_from) for each in of_its_class)


def _fits(entity: Entity, is_type: bool) -> bool:
    """Whether a definition is the one to pick, where a type and a value share a name."""
    if is_type:
        return entity.kind not in (*FUNCTION_KINDS, "variable")
    return entity.kind not in ONLY_TYPES


def _in_force(file: File, bindings: list[Binding], position: int, is_type: bool) -> list[Binding]:
    """The last binding that is sure to have run, and any since."""

    def fits(binding: Binding) -> bool:
        value = binding.value
        return _fits(file.entity(value[1]), is_type) if value[0] == "definition" or value[0] == "variable" else True

    if file.rules.merged_declarations or file.rules.shadowing:
        bindings = [binding for binding in bindings if fits(binding)] or bindings
    earlier = [binding for binding in bindings if binding.holds_from <= position]
    last_sure = max((at for at, binding in enumerate(earlier) if binding.sure_until >= position), default=0)
    return earlier[last_sure:] or bindings


def _either(choices: list[Meaning]) -> Meaning:
    """A declaration is sure if every choice that may lead into the project leads to it."""
    if len(choices) == 1:
        return choices[0]
    open_choices = [choice for choice in choices if choice.declarations or choice.may_be_any_member]
    declarations: dict[Declaration, str | None] = {}
    for choice in choices:
        for declaration, doubt in choice.declarations.items():
            is_sure = all(any(each[:2] == declaration[:2] for each in other.declarations) for other in open_choices)
            declarations[declaration] = doubt if is_sure else ONE_OF_SEVERAL
    return Meaning(
        declarations,
        tuple(receiver for choice in choices for receiver in choice.receivers),
        any(choice.may_be_any_member for choice in choices),
        any(choice.may_be_anything for choice in choices),
    )
