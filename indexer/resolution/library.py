"""Names from outside the project, and the outline that a language keeps of its standard library.

The outline's classes and methods are read like any others, so that types can be followed through them. They are never
listed as callees.
"""

from __future__ import annotations

from myc.indexer.file_summary import MODULE
from myc.indexer.resolution.project import Entity, File, Project
from myc.indexer.resolution.values import LIBRARY, Value, Values


class Library:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._extensions: dict[File, dict[str, list[Entity]]] = {}

    def named(self, family: str, name: str) -> Values:
        """What the outline defines under a top-level name, or else a foreign thing of that name."""
        for outline in self._project.outlines(family):
            for binding in outline.summary.scopes[MODULE].names.get(name, ()):
                if binding.value[0] == "definition":
                    return (Value("definition", outline.entity(binding.value[1])),)
        return (Value("foreign", is_library=True, name=name),)

    def unbound(self, file: File, name: str) -> Values:
        """What a name means that nothing in the project defines."""
        if not file.rules.library_modules:
            return LIBRARY
        return self.module(file, name) if name in file.rules.library_modules else self.named(file.family, name)

    def module(self, file: File, specifier: str) -> Values:
        """A module that is not the project's. Only the standard library's are looked up in the outline."""
        roots = file.rules.library_modules
        if not roots:
            return LIBRARY
        is_standard = specifier.partition(".")[0].partition(":")[0] in roots
        return (Value("foreign", is_library=True, name=specifier, standard_for=file.family if is_standard else ""),)

    def member(self, owner: Value, name: str) -> Values:
        if not owner.name:
            return LIBRARY
        if owner.standard_for and (found := self.named(owner.standard_for, name))[0].entity:
            return found
        return (owner._replace(name=name),)

    def extensions(self, family: str, name: str) -> list[Entity]:
        found = []
        for outline in self._project.outlines(family):
            if outline not in self._extensions:
                self._extensions[outline] = {}
                for number, definition in enumerate(outline.summary.definitions):
                    if definition.role == "extension":
                        self._extensions[outline].setdefault(definition.name, []).append(outline.entity(number))
            found += self._extensions[outline].get(name, [])
        return found
