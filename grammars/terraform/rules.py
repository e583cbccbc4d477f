"""Link Terraform's addresses to their definitions. A module is a folder, whose files share all their names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from posixpath import dirname, join, normpath
from typing import TYPE_CHECKING

from myc.grammars.expressions import Expression
from myc.grammars.readers import child, children
from myc.grammars.rules import Files, Link, Located, Read, Rules, text
from myc.grammars.terraform.naming import block_naming

if TYPE_CHECKING:
    from tree_sitter import Node

OWN_FOLDER: Expression = ("module", "./")


class _Folders:
    def __init__(self, files: Files) -> None:
        self._paths: dict[str, list[str]] = defaultdict(list)
        # An override only adds to a block that another file defines, so that one comes first.
        for path in sorted(files.paths, key=lambda path: (path.endswith("override.tf"), path)):
            if path.endswith((".tf", ".tofu")):
                self._paths[dirname(path) or "."].append(path)

    def locate(self, specifier: str, importer: str) -> Located:
        """Any other source is a registry's or another repository's."""
        if not f"{specifier}/".startswith(("./", "../")):
            return ()
        return tuple(self._paths.get(normpath(join(dirname(importer), specifier)), ()))

    def submodule(self, module: str, name: str) -> tuple[str, ...]:
        return ()


def source_of_module(name: str) -> Expression:
    """The folder that the block `module "name"` calls."""
    return ("member", OWN_FOLDER, f"module.{name}/")


def _links(file: Node, read: Read) -> Iterator[Link]:
    """A variable is found by its address anyway."""
    for block in children(child(file, "body"), "block"):
        named = block_naming(block)
        if named is None or named.kind == "variable":
            continue
        address = f"{named.owner}.{named.name}"
        yield Link("import", address, ("written", block.end_byte))
        for attribute in children(child(block, "body"), "attribute") if named.kind == "module" else ():
            if text(child(attribute, "identifier")) == "source":
                yield Link("import", f"{address}/", ("module", text(child(attribute, "expression")).strip('"')))


RULES = Rules(values={}, types={}, links=_links, modules=_Folders)
