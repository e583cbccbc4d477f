"""Where on its line a call's name stands. A summary holds only where the called expression starts."""

from __future__ import annotations

from myc.grammars.expressions import bare_name, referenced_name
from myc.indexer.file_summary import Reference
from myc.indexer.resolution.project import File
from myc.indexer.uses.parses import Parses
from myc.indexer.uses.texts import Texts, positions_of, word_of


def column_of(file: File, reference: Reference, texts: Texts, parses: Parses) -> int:
    """From 1, in characters. A call that does not spell its name is placed where it starts."""
    code = texts.code(file.path)
    if code is None or not texts.is_current(file.path):
        return 1
    name = referenced_name(reference.expression) or ""
    word = word_of(name)
    start, end = texts.span(file.path, reference.line, reference.line)
    start = max(start, reference.position)
    found = list(positions_of(word, code.source, start, end))
    if len(found) > 1 and not bare_name(reference.expression):
        found = [
            each.position
            for each in parses.occurrences(file, word)
            if each.call == reference or (each.start, each.expression) == (reference.position, reference.expression)
        ] or found
    position = found[0] if found else start
    marks = name.partition(word)[0].encode() if word else b""
    if marks != b"." and code.source.endswith(marks, 0, position):
        position -= len(marks)
    return (code.column(position) or 0) + 1
