"""Whatever is done to a file, each of its spans gets a verdict, and a place only within the file."""

import random
from pathlib import Path

import pytest
from support.marked import unmark

from myc.anchors.core import verdicts
from myc.anchors.core.change import Change
from myc.anchors.core.document import Document, Span
from myc.anchors.core.rules import ALL_RULES
from myc.anchors.core.search import Sought, search

SECTIONS = (Path(__file__).parents[1] / "line_cases.txt").read_text(encoding="utf-8").split("\n=== ")[1:]
FILES = [file for section in SECTIONS for file in unmark(section.partition("\n")[2].split("\n---\n")[0])[0].items()]


class OneFile:
    def __init__(self, document):
        self.document = document

    def documents(self, paths):
        return {self.document.path: self.document} if self.document.path in paths else {}


def edited(text, chance):
    lines = text.split("\n")
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randrange(len(lines)), chance.choice(lines)
        half, joined = lines[at][: len(lines[at]) // 2], " ".join(lines[at : at + 2])
        lines[at : at + 1] = chance.choice([[""], [other], [lines[at], other], [half], [joined], [f"  {lines[at]}"]])
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(3))
def test_every_span_gets_a_verdict_within_the_file(seed):
    chance = random.Random(seed)
    for path, text in FILES:
        old, new = Document(path, text), Document(path, edited(text, chance))
        starts = range(1, len(old.lines) + 1)
        spans = [Span(old, start, min(start + chance.choice((0, 0, 1, 3)), len(old.lines))) for start in starts]
        sought = [Sought(span) for span in spans if span.text.strip()]
        results = search(sought, Change(OneFile(old), OneFile(new), lambda _, path=path: [path]))
        for item, found in zip(sought, results, strict=True):
            verdict = verdicts.judge(item, item.span.place, found, ALL_RULES)
            for place in filter(None, (verdict.place, *verdict.candidates)):
                assert 1 <= place.start <= place.end <= len(new.lines), (text, new.text, item.span[1:])
