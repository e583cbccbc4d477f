"""Record what a file declares besides its definitions, in a language that is linked."""

from __future__ import annotations

from myc.grammars.expressions import last_name
from myc.indexer.extraction.aliases import Aliases
from myc.indexer.extraction.draft import Draft


def read_unit(draft: Draft, aliases: Aliases) -> None:
    if draft.rules.linking is None:
        return
    summary = draft.summary
    unit = summary.unit = draft.rules.linking.unit(draft.nodes("declared"))
    for number, members in summary.members.items():
        definition = summary.definitions[number]
        # Calling another name for a class runs that class's constructor.
        for base in summary.bases.get(number, ()) if definition.kind == "type" else ():
            if original := last_name(base.expression):
                aliases.add(original, definition.name, is_shared=True)
        is_constructed = f"{definition.qualified_name}.{definition.name}" in summary.definitions_by_name or any(
            heading.owner == definition.name for heading in unit.headings.get(definition.name, ())
        )
        # A constructor builds a field under the field's own name, and a search for the field's class must find that.
        for name, bindings in members.items() if is_constructed else ():
            if bindings[0].is_declared and (kind := last_name(bindings[0].value)):
                aliases.add(kind, name, is_shared=True)
