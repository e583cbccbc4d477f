"""Read a file's imports, its exports and the packages that it belongs to."""

from __future__ import annotations

from tree_sitter import Node

from myc.grammars.expressions import Expression
from myc.grammars.rules import Link
from myc.indexer.extraction.aliases import Aliases
from myc.indexer.extraction.draft import Draft
from myc.indexer.file_summary import MODULE


def read_links(draft: Draft, aliases: Aliases) -> None:
    variables = {each.content.id: number for number, each in enumerate(draft.outline) if each.kind == "variable"}
    for node in draft.nodes("link"):
        # A file may begin with a definition, which does not get the links of the whole file.
        scope = draft.tree.at(node.start_byte) if node.parent else MODULE
        for link in draft.rules.links(node, draft.read_value):
            if link.kind == "package":
                draft.summary.packages.append(link.name)
            elif link.kind == "export":
                _read_export(draft, aliases, link, scope, variables.get(node.id))
            else:
                _read_import(draft, aliases, link, scope, node)


def note_unlisted_exports(draft: Draft) -> None:
    """A file that names its list of exports more than once may add to the list as it runs."""
    listing = draft.rules.listed_exports
    if listing and draft.summary.listed_exports and draft.source.count(listing.variable.encode()) > 1:
        draft.summary.listed_exports.append("*")


def _read_export(draft: Draft, aliases: Aliases, link: Link, scope: int, variable: int | None) -> None:
    """`variable` is set where the statement that exports a value is also the definition that holds it."""
    exported: Expression = link.expression
    if variable is not None:
        exported = ("variable", variable, exported)
        aliases.add(draft.outline[variable].name, link.name, is_shared=True)
    if scope != MODULE:
        if any(outer.kind == "class" for outer in draft.tree.outwards(scope)):
            return  # It is exported from a namespace, and not from the file.
        exported = ("within", scope, exported)
    if link.name == "*":
        draft.summary.star_exports.append(exported)
    else:
        aliases.note(link.name, link.expression, MODULE, is_shared=True)
        draft.summary.exports[link.name] = exported


def _read_import(draft: Draft, aliases: Aliases, link: Link, scope: int, node: Node) -> None:
    if link.name == "*":
        draft.summary.star_imports.append(link.expression)
        return
    aliases.note(link.name, link.expression, scope, aliases.is_shared(scope))
    position = node.start_byte if draft.rules.shadowing else node.end_byte
    draft.tree.bind(draft.tree.scopes[scope].names, link.name, node, scope, position, link.expression)
