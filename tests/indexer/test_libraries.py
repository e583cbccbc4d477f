"""The outlines of standard libraries."""

from pathlib import Path

import pytest

import myc.grammars
from myc.anchors.core.document import Document

OUTLINES = sorted(Path(myc.grammars.__file__).parent.glob("*/library.*"))


@pytest.mark.parametrize("outline", OUTLINES, ids=lambda outline: outline.name)
def test_each_outline_parses_whole(outline):
    document = Document(outline.name, outline.read_text())
    assert document.units
    assert not document.broken


def test_an_outline_gives_types_but_no_symbols_or_callees(repo):
    repo.write("A.java", "import java.util.*;\nclass A { void f(List<A> all) { all.get(0).f(all); } }\n")
    calls = repo.json("callers", "A.f", "--direction", "out")["calls"]
    assert [(call["callee"], call["confidence"]) for call in calls] == [("A.f", "resolved")]
    assert repo.json("symbol", "ArrayList")["symbols"] == []
