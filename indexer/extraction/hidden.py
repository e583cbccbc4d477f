"""Record the names that a language finds in text which its grammar does not parse, such as a macro's body."""

from __future__ import annotations

from myc.grammars.expressions import referenced_name
from myc.indexer.extraction.bindings import Binder
from myc.indexer.extraction.draft import Draft
from myc.indexer.file_summary import Reference


def read_hidden_names(draft: Draft, binder: Binder) -> None:
    if draft.rules.hidden_names is None:
        return
    # Where the name of each call that the parser did see starts.
    parsed_calls = {node.start_byte for node in draft.nodes("call") if node.child_count == 0}
    line, counted_to = 1, 0
    for position, expression, is_called in sorted(draft.rules.hidden_names(draft.source)):
        line += draft.source.count(b"\n", counted_to, position)
        counted_to = position
        name, scope = referenced_name(expression), draft.tree.at(position)
        if name and position not in parsed_calls and (is_called or not binder.is_plain_local(name, scope)):
            reference = Reference("call" if is_called else "value", line, scope, position, expression)
            draft.summary.references.setdefault(name, []).append(reference)
