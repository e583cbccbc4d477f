"""Check a small project against its comments, which read as those of a language's sample do.

A callee is written `path::name` where several files define that name.
"""

import re
from collections import Counter

from conftest import split_fixture

from myc.anchors.core.document import Document

VERBS = {"resolved": "calls", "possible": "may call"}


def check_all_calls(repo, fixture):
    repo.write_files(fixture)
    files = split_fixture(fixture)
    symbols = {(path, name) for path, text in files.items() for name, _ in definitions(path, text)}
    counts = Counter(name for _, name in symbols)
    found = {
        (call["path"], call["line"], VERBS[call["confidence"]], f"{path}::{name}" if counts[name] > 1 else name)
        for path, name in symbols
        for call in repo.json("callers", f"{path}::{name}")["calls"]
    }
    expected = {
        (path, number, *written)
        for path, text in files.items()
        for number, line in enumerate(text.split("\n"), 1)
        for written in re.findall(r"(?://|#|;) (calls|may call) ([^\s;]+)", line)
    }
    assert found == expected, f"extra: {found - expected}, missing: {expected - found}"


def definitions(path, text):
    return [(unit.qualified_name, unit.kind) for unit in Document(path, text).units]
