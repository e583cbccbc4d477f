"""Parse one of today's files for a query, with the limits that the index has."""

from __future__ import annotations

from myc.grammars.code import Code
from myc.indexer import sources
from myc.indexer.index import Index
from myc.indexer.parse_guard import ParseGuard


def read_code(index: Index, path: str) -> Code | None:
    """None for a file in no known language. Raises FileNotFoundError, or Unreadable with the reason."""
    languages = index.languages()
    if languages.language_of(path) is None and not languages.may_be_script(path):
        return None
    data = sources.read_bytes(index.workspace.root, path)
    text = sources.as_text(data)
    code = languages.code(path, text)
    if code and sources.is_minified(code.source_text):
        raise sources.Unreadable("minified")
    if code and ParseGuard(index).unparsable({(path, sources.content_id(data)): text}):
        raise sources.Unreadable("more than the parser can take")
    return code
