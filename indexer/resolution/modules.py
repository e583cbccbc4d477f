"""What a module offers to others, and what a name means when no scope binds it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_MODULE, Expression, is_import
from myc.indexer.file_summary import BOUND, FILE_END, MODULE, OWNER, QUALIFIED_NAME, ROLE, VALUE
from myc.indexer.resolution.project import File
from myc.indexer.resolution.values import LIBRARY, LOST, Value, Values, is_found, one, union

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator

# A family of languages, and the module's files.
Module = tuple[str, tuple[str, ...]]


class Modules:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._project = evaluator.project

    def imported(self, file: File, specifier: str) -> Values:
        located = self._project.locate(specifier, file) if specifier != OWN_MODULE else (file.path,)
        if located is None:
            return LOST
        return one("module", (file.family, located)) if located else LIBRARY

    def member(self, module: Module, name: str) -> Values:
        return self._evaluator.memo.once((module, name), lambda: self._member(module, name), ())

    def unbound(self, file: File, name: str) -> Values:
        return self._evaluator.memo.once((file, name), lambda: self._unbound(file, name), ())

    def _unbound(self, file: File, name: str) -> Values:
        facts, rules = file.facts, file.rules
        if found := self._starred(file, facts.star_imports, name):
            return found
        if name in rules.built_ins:
            return self._evaluator.evaluate(file, MODULE, 0, rules.built_ins[name]) or LIBRARY
        if rules.one_namespace and (found := self._anywhere(file, name)):
            return found
        return LOST if rules.shared_globals and _is_script(file) else LIBRARY

    def _anywhere(self, file: File, name: str) -> Values:
        """The top-level definitions of a name in all the language's files, or else the namespace of that name."""
        visible = [
            (other, at)
            for other, at in self._project.definitions_named(name, file.family)
            if other.facts.definitions[at][QUALIFIED_NAME] == name and other.facts.definitions[at][ROLE] != "static"
        ]
        if visible:
            return union(self._exported(other, name) or (Value("definition", (other, at)),) for other, at in visible)
        files = self._project.in_package(name)
        return one("module", (file.family, files)) if files else ()

    def _starred(self, file: File, stars: list[Expression], name: str) -> Values:
        """Search the modules that a file takes everything from. The last one wins."""
        doubt: Values = ()
        for star in reversed(stars):
            for module in self._evaluator.evaluate(file, MODULE, FILE_END, star):
                if module.kind == "module" and not self._star_passes(module.detail, name):
                    continue
                found = self._evaluator.member(module, name)
                if is_found(found):
                    return found
                doubt = LOST if found == LOST else doubt
        return doubt

    def _star_passes(self, module: Module, name: str) -> bool:
        source = self._project.file(module[1][0])
        if source is None or source.rules.listed_exports is None:
            return True
        listed = source.facts.listed_exports
        return name in listed or ((not listed or "*" in listed) and not name.startswith("_"))

    def _member(self, module: Module, name: str) -> Values:
        family, paths = module
        files = [file for path in paths if (file := self._project.file(path)) and file.family == family]
        for file in files:
            if found := self._exported(file, name):
                # Where files share a package, build settings may choose between their definitions.
                peers = (other for other in files if other.facts.packages == file.facts.packages)
                return union(self._exported(peer, name) for peer in peers) if file.rules.open_classes else found
        if attached := [method for file in files for method in _attached_to_package(file, name)]:
            return tuple(attached)
        if nested := self._project.modules(family).submodule(paths[0], name):
            return one("module", (family, nested))
        for file in files:
            stars = file.facts.star_imports if file.rules.listed_exports else file.facts.star_exports
            if found := self._starred(file, stars, name):
                return found
            if file.rules.explicit_exports and name == "default":
                # Importing a CommonJS module's default gives the module.
                return one("module", module)
            if whole := self._exported(file, "default") if file.rules.explicit_exports else ():
                return union(self._evaluator.member(value, name) for value in whole)
        return (Value("absent"),) if files or paths[0].endswith("/") else LOST

    def _exported(self, file: File, name: str) -> Values:
        if file.rules.explicit_exports:
            exported = file.facts.exports.get(name)
            return self._evaluator.evaluate(file, MODULE, FILE_END, exported) if exported else ()
        bindings = file.facts.scopes[MODULE][BOUND].get(name, [])
        if file.facts.packages:
            # What one file imports is not its package's.
            bindings = [binding for binding in bindings if not is_import(binding[VALUE])]
        return self._evaluator.names.held(file, bindings, FILE_END) if bindings else ()


def _is_script(file: File) -> bool:
    """Whether a file is no module. Where exports are not spelled out, imports do not make it one."""
    facts = file.facts
    has_imports = file.rules.explicit_exports and any(
        is_import(each[0][VALUE]) for each in facts.scopes[MODULE][BOUND].values()
    )
    return not (facts.exports or facts.star_exports or has_imports)


def _attached_to_package(file: File, name: str) -> list[Value]:
    """C++ may define a function outside its namespace, as `void space::name()`."""
    found = (file.by_qualified_name.get(f"{package}.{name}") for package in file.facts.packages)
    return [Value("definition", (file, at)) for at in found if at is not None and file.facts.definitions[at][OWNER]]
