"""Run the steps that read a file's summary from its syntax tree. `docs/adding-a-language.md` lists the captures."""

from __future__ import annotations

from tree_sitter import Node

from myc.grammars.language import Language
from myc.indexer.extraction import definitions, functions, hidden, links, references, units
from myc.indexer.extraction.aliases import Aliases
from myc.indexer.extraction.bindings import Binder
from myc.indexer.extraction.draft import Draft
from myc.indexer.file_summary import FileSummary


def extract(language: Language, source: bytes, root: Node) -> FileSummary:
    draft = Draft(language, source, root)
    aliases = Aliases(draft)
    binder = Binder(draft, aliases)
    # The order matters, because a step may look up the names that the earlier steps have bound.
    definitions.read_definitions(draft)
    links.read_links(draft, aliases)
    functions.read_parameters(draft, binder)
    definitions.read_bases(draft, binder)
    binder.read_variables()
    binder.read_accessors()
    units.read_unit(draft, aliases)
    functions.read_results(draft, binder)
    functions.read_documentation(draft, binder)
    references.read_references(draft, binder)
    hidden.read_hidden_names(draft, binder)
    references.read_guards(draft)
    links.note_unlisted_exports(draft)
    draft.tree.finish()
    return draft.summary
