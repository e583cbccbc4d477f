"""Work out what an expression stands for, by scopes, imports, classes and declared types."""

from __future__ import annotations

from collections.abc import Callable, Hashable

from myc.grammars.expressions import Expression
from myc.indexer.facts import Binding, Placed
from myc.indexer.records import FUNCTION_KINDS
from myc.indexer.resolution.hierarchy import Hierarchy
from myc.indexer.resolution.project import File, Project
from myc.indexer.resolution.values import FOREIGN, LOST, UNKNOWN, Entity, Value, Values, union
from myc.indexer.scopes import FILE_END, MODULE

# Real chains of aliases, fields and results stay far below this. Python's stack is the other bound.
LONGEST_CHAIN = 40

# What the methods of foreign collections give, in any of the languages.
_GIVE_AN_ITEM = frozenset({"get", "pop", "popleft", "shift", "find", "at", "setdefault"})
_GIVE_ITEMS = frozenset({"values", "copy", "slice", "filter", "concat", "reverse", "sort"})


class Evaluator:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.hierarchy = Hierarchy(self._bases)
        self._known: dict[Hashable, Values] = {}
        self._open: set[Hashable] = set()
        self._cut_short = 0

    def evaluate(self, file: File, scope: int, position: int, expression: Expression) -> Values:
        def inner(part: Expression = ()) -> Values:
            return self.evaluate(file, scope, position, part or expression[1])

        match expression[0]:
            case "name":
                return self._look_up(file, scope, position, expression[1])
            case "member":
                return union(self.read(owner, expression[2]) for owner in inner())
            case "call":
                return self._call(inner, expression[1])
            case "instance":
                return union(self._instance(value) for value in inner())
            case "definition":
                return (Value("definition", (file, expression[1])),)
            case "written":
                written = file.facts.written.get(expression[1])
                return UNKNOWN if written is None else (Value("definition", (file, written)),)
            case "variable":
                holder = (file, expression[1])
                return tuple(value._replace(holder=value.holder or holder) for value in inner(expression[2]) or UNKNOWN)
            case "self":
                return self._self(file, scope)
            case "super":
                return tuple(Value("super", own.entity) if own.entity else own for own in self._self(file, scope))
            case "module":
                located = self.project.locate(expression[1], file)
                return (
                    (Value("module", detail=(file.family, located)),)
                    if located
                    else LOST
                    if located is None
                    else FOREIGN
                )
            case "either":
                return union(inner(choice) for choice in expression[1:])
            case "record":
                return (Value("record", detail=(file, scope, position, expression[1])),)
            case "sequence" | "mapping":
                return (Value(expression[0], detail=inner()),)
            case "item" | "lookup":
                holds_items = ("sequence",) if expression[0] == "item" else ("sequence", "mapping")
                return union(value.detail if value.kind in holds_items else UNKNOWN for value in inner())
            case "entered":
                return union(self._entered(value) for value in inner())
            case "foreign":
                return FOREIGN
            case "nothing" | "unset":
                return ()
        return UNKNOWN

    def member(self, owner: Value, name: str) -> Values:
        if owner.holder and (attached := self._attached(owner.holder, name)):
            return attached
        if owner.entity and owner.kind != "absent":
            if name == "__class__":
                return (Value("definition", owner.entity),)
            return self._once((owner[:2], name), lambda: self._class_member(owner, name))
        if owner.kind == "module":
            return self._once((owner.detail, name), lambda: self._module_member(owner.detail, name))
        if owner.kind == "record":
            return self._record_member(owner.detail, name)
        if owner.kind in ("foreign", "sequence", "mapping"):
            return FOREIGN
        return LOST if owner.kind == "lost" else UNKNOWN

    def callable(self, value: Value) -> Values:
        """A CommonJS module is called through what it exports as a whole."""
        return self.member(value, "default") if value.kind == "module" else (value,)

    def class_of(self, method: Entity) -> Entity | None:
        file, position = method
        _, qualified_name, _, _, _, parent, owner, _ = file.facts.definitions[position]
        if not owner:
            return (file, parent) if parent in file.facts.members else None
        local = file.by_qualified_name.get(qualified_name.rpartition(".")[0])
        if local is not None:
            return (file, local)
        return next((value.entity for value in self._look_up(file, MODULE, FILE_END, owner.rpartition(".")[2])), None)

    def _once(self, key: Hashable, compute: Callable[[], Values]) -> Values:
        """Remember an answer, unless a cycle or the depth limit shaped it: then it depends on who asked."""
        if key in self._known:
            return self._known[key]
        if key in self._open or len(self._open) > LONGEST_CHAIN:
            self._cut_short += 1
            return () if key in self._open else UNKNOWN
        cut_short = self._cut_short
        self._open.add(key)
        try:
            values = compute()
        finally:
            self._open.remove(key)
        if cut_short == self._cut_short or not self._open:
            self._known[key] = values
        return values

    def _look_up(self, file: File, scope: int, position: int, name: str) -> Values:
        scopes = file.facts.scopes
        runs_later = False
        while scope >= 0:
            around, kind, definition, end, names = scopes[scope]
            if kind == "class" and file.rules.implicit_self:
                if found := self._own_member((file, definition), name):
                    return found
            elif name in names and not (kind == "class" and runs_later and self._hides_members(file, definition)):
                bindings = _in_force(names[name], end if runs_later else position)
                if bindings or kind != "class":
                    return self._bound(file, bindings or names[name])
            is_attached = kind == "function" and file.rules.implicit_self and file.facts.definitions[definition][6]
            if is_attached and (found := self._own_member(self.class_of((file, definition)), name)):
                return found
            runs_later = runs_later or kind not in ("block", "class")
            scope = around
        return self._once((file, name), lambda: self._global(file, name))

    def _own_member(self, own_class: Entity | None, name: str) -> Values:
        """What a bare name means inside a class, where that may be a member."""
        if own_class is None:
            return ()
        found = self.member(Value("instance", own_class), name)
        declares = any(name in file.facts.members.get(at, ()) for file, at in self.hierarchy.lineage(own_class).classes)
        return found if declares or any(value.kind == "definition" for value in found) else ()

    @staticmethod
    def _hides_members(file: File, definition: int) -> bool:
        return file.facts.definitions[definition][2] != "namespace"

    def _bound(self, file: File, bindings: list[Binding]) -> Values:
        def value_of(binding: Binding) -> Values:
            scope, position, expression, _, _ = binding
            if expression[0] in ("definition", "unknown", "self", "foreign"):
                return self.evaluate(file, scope, position, expression)
            # Just before its own end, so that `x = x.next()` reads the earlier `x`.
            return self._once(id(binding), lambda: self.evaluate(file, scope, position - 1, expression))

        return value_of(bindings[0]) if len(bindings) == 1 else union(map(value_of, bindings))

    def _global(self, file: File, name: str) -> Values:
        found = self._starred(file, file.facts.star_imports, name)
        if found is None and file.rules.one_namespace:
            found = self._anywhere(file, name) or None
        if found is None and file.rules.shared_globals and not (file.facts.exports or file.facts.star_exports):
            return LOST
        return FOREIGN if found is None else found

    def _anywhere(self, file: File, name: str) -> Values:
        """The top-level definitions of a name in all the language's files, or else the namespace of that name."""
        visible = [
            (other, at)
            for other, at in self.project.definitions_named(name, file.family)
            if other.facts.definitions[at][1] == name and other.facts.definitions[at][7] != "static"
        ]
        if visible:
            return union(self._exported(other, name) or (Value("definition", (other, at)),) for other, at in visible)
        files = self.project.in_package(name)
        return (Value("module", detail=(file.family, files)),) if files else ()

    def _starred(self, file: File, stars: list[Expression], name: str) -> Values | None:
        """Search the modules that a file takes everything from. The last one wins."""
        doubt = None
        for star in reversed(stars):
            for module in self.evaluate(file, MODULE, FILE_END, star):
                if module.kind == "module" and not self._star_passes(module, name):
                    continue
                found = self.member(module, name)
                if any(value.kind not in ("absent", "foreign", "lost", "unknown") or value.holder for value in found):
                    return found
                doubt = LOST if found == LOST else doubt
        return doubt

    def _star_passes(self, module: Value, name: str) -> bool:
        source = self.project.file(module.detail[1][0])
        if source is None or source.rules.listed_exports is None:
            return True
        listed = source.facts.listed_exports
        return name in listed if listed else not name.startswith("_")

    def _module_member(self, module: tuple[str, tuple[str, ...]], name: str) -> Values:
        family, paths = module
        files = [file for path in paths if (file := self.project.file(path)) and file.family == family]
        for file in files:
            if found := self._exported(file, name):
                return found
        if nested := self.project.modules(family).submodule(paths[0], name):
            return (Value("module", detail=(family, nested)),)
        for file in files:
            stars = file.facts.star_imports if file.rules.listed_exports else file.facts.star_exports
            if found := self._starred(file, stars, name) or ():
                return found
            if file.rules.explicit_exports and name == "default":
                # Importing a CommonJS module's default gives the module.
                return (Value("module", detail=module),)
            if whole := self._exported(file, "default") if file.rules.explicit_exports else ():
                return union(self.member(value, name) for value in whole)
        return (Value("absent"),) if files or paths[0].endswith("/") else LOST

    def _exported(self, file: File, name: str) -> Values:
        if file.rules.explicit_exports:
            exported = file.facts.exports.get(name)
            return self.evaluate(file, MODULE, FILE_END, exported) if exported else ()
        bindings = file.facts.scopes[MODULE][4].get(name)
        return self._bound(file, _in_force(bindings, FILE_END)) if bindings else ()

    def _record_member(self, record: tuple[File, int, int, tuple[tuple[str, Expression], ...]], name: str) -> Values:
        file, scope, position, entries = record
        for key, entry in reversed(entries):
            if key == name:
                return self._once(id(entry), lambda: self.evaluate(file, scope, position, entry))  # noqa: B023
        spreads = [entry for key, entry in entries if key == "*"]
        return (self._starred(file, spreads, name) if scope == MODULE else None) or UNKNOWN

    def _class_member(self, owner: Value, name: str) -> Values:
        assert owner.entity
        lineage = self.hierarchy.lineage(owner.entity)
        fields: list[Values] = []
        for file, definition in lineage.classes[owner.kind == "super" :]:
            bindings = file.facts.members.get(definition, {}).get(name, [])
            if defined := [binding for binding in bindings if binding[2][0] == "definition"]:
                return self._bound(file, defined[-1:])
            if attached := self._attached((file, definition), name):
                return attached
            if declared := [binding for binding in bindings if binding[4]]:
                return self._bound(file, declared[:1])
            if bindings:
                fields.append(self._bound(file, bindings))
                if any(binding[2][0] == "variable" for binding in bindings):
                    break
        if fields:
            return union(fields) or UNKNOWN
        # A mixin may count on a class that it never names.
        return (Value("absent", owner.entity),) if lineage.has_foreign_base or name.startswith("__") else UNKNOWN

    def _attached(self, owner: Entity, name: str) -> Values:
        """A method that is written outside its class or object."""
        file, position = owner
        own_name, qualified_name, *_ = file.facts.definitions[position]
        found = file.by_qualified_name.get(f"{qualified_name}.{name}")
        if found is not None and file.facts.definitions[found][6] and name != own_name:
            return (Value("definition", (file, found)),)
        if not file.rules.open_classes or name == own_name:
            return ()
        namesakes = self.project.definitions_named(f"{own_name}.{name}", file.family)
        return tuple(Value("definition", method) for method in namesakes if self._extends(method, owner))

    def _extends(self, method: Entity, owner: Entity) -> bool:
        """Whether a method in another file belongs to this class."""
        file, position = method
        if file.facts.definitions[position][6]:
            return self.class_of(method) == owner
        is_reopened = file.facts.definitions[position][1].rpartition(".")[0] == owner[0].facts.definitions[owner[1]][1]
        return is_reopened and file is not owner[0] and file.facts.packages == owner[0].facts.packages

    def read(self, owner: Value, name: str) -> Values:
        """Like `member`, but a property gives what its getter returns."""
        values = self.member(owner, name)
        return union(self._getter_result(value, owner) if _is_getter(value) else (value,) for value in values)

    def _getter_result(self, getter: Value, receiver: Value) -> Values:
        assert getter.entity
        file, position = getter.entity
        name = file.facts.definitions[position][1]
        twins = (twin for twin in range(max(position - 2, 0), position + 1) if file.facts.definitions[twin][1] == name)
        return union(self._result((file, twin), receiver) for twin in twins if twin in file.facts.results) or UNKNOWN

    def _call(self, evaluate: Callable[[Expression], Values], callee: Expression) -> Values:
        if callee[0] != "member":
            return union(self._call_value(value, None) for value in evaluate(callee))
        results = []
        for receiver in evaluate(callee[1]):
            if receiver.kind not in ("sequence", "mapping"):
                results += [self._call_value(value, receiver) for value in self.read(receiver, callee[2])]
            elif callee[2] in _GIVE_ITEMS:
                results.append((Value("sequence", detail=receiver.detail),))
            else:
                results.append(receiver.detail if callee[2] in _GIVE_AN_ITEM else UNKNOWN)
        return union(results)

    def _call_value(self, callee: Value, receiver: Value | None) -> Values:
        if callee.kind == "module":
            return union(self._call_value(value, None) for value in self.callable(callee) if value.kind != "module")
        if callee.kind != "definition" or callee.entity is None:
            return UNKNOWN
        file, position = callee.entity
        if file.facts.definitions[position][2] in FUNCTION_KINDS:
            return self._result(callee.entity, receiver)
        return (Value("instance", callee.entity),)

    def _result(self, function: Entity, receiver: Value | None) -> Values:
        file, position = function
        results: list[Placed] = file.facts.results.get(position, [])
        if not results:
            return UNKNOWN
        if receiver and receiver.kind in ("instance", "definition") and all(_is_self(file, r) for r in results):
            return (Value("instance", receiver.entity),)
        return self._once(function, lambda: union(self.evaluate(file, *result) for result in results))

    def _instance(self, of: Value) -> Values:
        if of.kind == "module":
            return union(self._instance(value) for value in self.callable(of) if value.kind != "module")
        if of.kind == "definition":
            return (Value("instance", of.entity),)
        return FOREIGN if of.kind == "foreign" and not of.holder else UNKNOWN

    def _entered(self, manager: Value) -> Values:
        methods = (self.member(manager, name) for name in ("__enter__", "__aenter__"))
        found = [method for choices in methods for method in choices if method.kind == "definition"]
        return union(self._call_value(method, manager) for method in found) or UNKNOWN

    def _self(self, file: File, scope: int) -> Values:
        scopes = file.facts.scopes
        is_static = False
        while scope > MODULE:
            around, kind, definition, _, _ = scopes[scope]
            if kind == "class":
                return (Value("definition" if is_static else "instance", (file, definition)),)
            if kind == "unbound":
                break
            if kind == "function" and not file.rules.explicit_self:
                if scopes[around][1] != "class":
                    return self._self_outside_class(file, definition)
                is_static = file.facts.definitions[definition][7] == "class"
            scope = around
        return UNKNOWN

    def _self_outside_class(self, file: File, function: int) -> Values:
        """`this` in a method that is attached to its owner, or in an old-style constructor function."""
        _, _, kind, _, _, parent, owner, _ = file.facts.definitions[function]
        if owner:
            own = self.class_of((file, function))
        elif kind == "method":
            own = (file, parent) if parent >= 0 and file.facts.definitions[parent][2] == "variable" else None
        else:
            own = (file, function)
        if own and own[0].facts.definitions[own[1]][2] == "variable":
            return self._look_up(own[0], MODULE, FILE_END, own[0].facts.definitions[own[1]][0])
        return (Value("instance", own),) if own else UNKNOWN

    def _bases(self, entity: Entity) -> list[Entity | None]:
        """None stands for a base that is not the project's."""
        file, position = entity
        written = (self.evaluate(file, *base) or UNKNOWN for base in file.facts.bases.get(position, ()))
        values = (value for choices in written for choice in choices for value in self.callable(choice))
        return [value.entity if value.kind in ("definition", "instance") else None for value in values]


def _in_force(bindings: list[Binding], position: int) -> list[Binding]:
    """The bindings that may hold at a position: the last that is sure to have happened, and any since."""
    if len(bindings) == 1:
        return bindings if bindings[0][1] <= position else []
    earlier = [binding for binding in bindings if binding[1] <= position]
    if declared := [binding for binding in earlier if binding[4]]:
        return declared[-1:]
    last_sure = max((index for index, binding in enumerate(earlier) if binding[3] >= position), default=0)
    return earlier[last_sure:]


def _is_getter(value: Value) -> bool:
    if value.kind != "definition" or value.entity is None:
        return False
    return value.entity[0].facts.definitions[value.entity[1]][7] == "getter"


def _is_self(file: File, result: Placed) -> bool:
    return result[2] == ("self",) or (
        file.rules.explicit_self and result[2] in (("name", "self"), ("call", ("name", "cls")))
    )
