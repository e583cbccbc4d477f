"""What a module offers to others, and what a name means when no scope binds it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from myc.grammars.expressions import OWN_MODULE, WHOLE_EXPORT, Expression, is_import
from myc.indexer.file_summary import FILE_END, MODULE
from myc.indexer.resolution.project import File, are_kin
from myc.indexer.resolution.values import (
    LIBRARY,
    LOST,
    Module,
    Value,
    Values,
    definition_of,
    is_found,
    module_of,
    union,
)

if TYPE_CHECKING:
    from myc.indexer.resolution.evaluator import Evaluator


class Modules:
    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._project = evaluator.project

    def imported(self, file: File, specifier: str) -> Values:
        located = self._project.locate(specifier, file) if specifier != OWN_MODULE else (file.path,)
        if located is None:
            return LOST
        if located and file.rules.rival_files:
            return union(module_of(file.family, (path,)) for path in located)
        return module_of(file.family, located) if located else self._evaluator.library.module(file, specifier)

    def member(self, module: Module, name: str) -> Values:
        return self._evaluator.memo.once((module, name), lambda: self._member(module, name), ())

    def unbound(self, file: File, name: str) -> Values:
        """What a name means that none of the file's scopes binds."""
        return self._evaluator.memo.once((file, name), lambda: self._unbound(file, name), ())

    def _unbound(self, file: File, name: str) -> Values:
        rules = file.rules
        if rules.linking and not file.is_outline:
            return self._evaluator.linked.lookup.bare(file, MODULE, FILE_END, name, "name")
        if found := self._through_stars(file, file.summary.star_imports, name):
            return found
        if name in rules.built_ins:
            return self._evaluator.evaluate(file, MODULE, 0, rules.built_ins[name]) or LIBRARY
        if rules.one_namespace and (found := self._in_any_file(file.family, name)):
            return found
        return LOST if rules.shared_globals and _is_script(file) else self._evaluator.library.unbound(file, name)

    def _in_any_file(self, family: str, name: str) -> Values:
        """The top-level definitions of a name in all the family's files, or else the namespace of that name."""
        visible = [
            entity
            for entity in self._project.definitions_named(name, family)
            if entity.definition.qualified_name == name and entity.definition.role != "static"
        ]
        if visible:
            return union(self._exported(entity.file, name) or definition_of(entity) for entity in visible)
        paths = self._project.in_package(name)
        return module_of(family, paths) if paths else ()

    def _through_stars(self, file: File, stars: list[Expression], name: str) -> Values:
        """Search the modules that a file takes everything from. The last one wins."""
        may_be_in_lost_module = False
        for star in reversed(stars):
            for source in self._evaluator.evaluate(file, MODULE, FILE_END, star):
                # The outline does not say which module has which name, so it is asked only once the project has failed.
                if source.standard_for:
                    continue
                if source.module and not self._is_taken_by_a_star(source.module, name):
                    continue
                found = self._evaluator.member(source, name)
                if is_found(found):
                    return found
                if found == LOST:
                    may_be_in_lost_module = True
        return LOST if may_be_in_lost_module else ()

    def _is_taken_by_a_star(self, module: Module, name: str) -> bool:
        source = self._project.file(module.paths[0])
        if source is None or source.rules.listed_exports is None:
            return True
        listed = source.summary.listed_exports
        if name in listed:
            return True
        is_list_complete = bool(listed) and "*" not in listed
        return not is_list_complete and not name.startswith(source.rules.listed_exports.private_prefix)

    def _member(self, module: Module, name: str) -> Values:
        if module.namespace is not None:
            return self._evaluator.linked.lookup.member(module, name)
        family, paths = module.family, module.paths
        files = [file for file in map(self._project.file, paths) if file and are_kin(family, file.family)]
        for file in files:
            if found := self._exported(file, name):
                if not file.rules.open_classes:
                    return found
                # Where files share a package, build settings may choose between their definitions.
                peers = (other for other in files if other.summary.packages == file.summary.packages)
                return union(self._exported(peer, name) for peer in peers)
        attached = tuple(function for file in files for function in _attached_to_package(file, name))
        if attached:
            return attached
        if nested := self._project.modules(family).submodule(paths[0], name):
            return module_of(family, nested)
        for file in files:
            # Where exports are only limited by a list, a module offers all that it has imported.
            stars = file.summary.star_imports if file.rules.listed_exports else file.summary.star_exports
            if found := self._through_stars(file, stars, name):
                return found
            if not file.rules.explicit_exports:
                continue
            if name == WHOLE_EXPORT:
                # A module that exports nothing as a whole stands for that itself.
                return module_of(family, paths)
            if whole := self._exported(file, WHOLE_EXPORT):
                return union(self._evaluator.member(value, name) for value in whole)
        is_folder = paths[0].endswith("/")
        return (Value("absent"),) if files or is_folder else LOST

    def _exported(self, file: File, name: str) -> Values:
        if file.rules.explicit_exports:
            exported = file.summary.exports.get(name)
            return self._evaluator.evaluate(file, MODULE, FILE_END, exported) if exported else ()
        bindings = file.summary.scopes[MODULE].names.get(name)
        if bindings and file.summary.packages:
            # What one file imports does not become part of its package.
            bindings = [binding for binding in bindings if not is_import(binding.value)]
        return self._evaluator.names.held(file, bindings, FILE_END) if bindings else ()


def _is_script(file: File) -> bool:
    """Whether a file is no module. Where exports are not spelled out, imports do not make it one."""
    summary = file.summary
    if summary.exports or summary.star_exports:
        return False
    if not file.rules.explicit_exports:
        return True
    return not any(is_import(bindings[0].value) for bindings in summary.scopes[MODULE].names.values())


def _attached_to_package(file: File, name: str) -> list[Value]:
    """The functions that are defined outside their namespace, and name it as their owner."""
    found = (file.last_named(f"{package}.{name}") for package in file.summary.packages)
    return [Value("definition", entity) for entity in found if entity and entity.definition.owner]
