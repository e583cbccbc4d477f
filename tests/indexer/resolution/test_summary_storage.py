"""A summary that has been stored reads back with the same records, each of its own type."""

from collections.abc import Mapping
from pathlib import Path

import pytest

from myc.grammars import language_of, parsing
from myc.indexer.extraction.extractor import extract
from myc.indexer.summary_storage import pack, unpack

SAMPLES = (Path(__file__).parents[3] / "grammars").glob("*/sample/**/*.*")
SOURCES = {f"{path.parent.name}/{path.name}": path.read_bytes() for path in sorted(SAMPLES) if language_of(path.name)}
SOURCES["guards.ts"] = b"function f(a: A | B) { if (a instanceof A) a.items.map((item) => item.run()) }"


def described(part):
    """Records compare equal to plain tuples, so their types are spelled out."""
    if isinstance(part, tuple):
        return type(part).__name__, [described(field) for field in part]
    if isinstance(part, Mapping):
        return {key: described(entry) for key, entry in part.items()}
    return [described(item) for item in part] if isinstance(part, list) else part


def parts_of(summary):
    return described({**vars(summary), "scopes": list(summary.scopes), "definitions": list(summary.definitions)})


@pytest.mark.parametrize("path", SOURCES)
def test_every_part_of_a_summary_survives_storage(path):
    language, source = language_of(path), SOURCES[path]
    summary = extract(language, source, parsing.parse(language, source).root_node)
    assert parts_of(unpack(pack(summary))) == parts_of(summary)
