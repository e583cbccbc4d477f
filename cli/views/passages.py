"""How passages look."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from myc.workspace.text import counted, quoted, stacked

if TYPE_CHECKING:
    from myc.cli.answer import Answer
    from myc.memory.ranking.passages import Explanation, Passage

_LABELS = {
    "decision": "[decision record]",
    "old decision": "[decision record, no longer in force]",
    "instructions": "[instructions for agents]",
    "changelog": "[changelog]",
    "upgrade guide": "[upgrade guide, may name old code]",
    "old docs": "[of one version or date, may name old code]",
    "translation": "[translation]",
}
_MOST_HEADINGS = 3


def passage_data(passage: Passage) -> dict[str, Any]:
    if not passage.outdated:
        return passage._asdict()
    from myc.cli.views.docs import reference_data

    return passage._asdict() | {"outdated": list(map(reference_data, passage.outdated))}


def passage_text(passage: Passage) -> str:
    subject = " › ".join(passage.headings[-_MOST_HEADINGS:]) or (passage.symbol and f"on {passage.symbol}")
    place = f"{passage.path}:{passage.start}-{passage.end}"
    heading = "  ".join(
        filter(None, (place, subject, _LABELS.get(passage.kind), "[weak match]" if passage.weak else ""))
    )
    return stacked(heading, quoted(f"    > {_unindented(passage.text)}"), *_outdated_lines(passage))


def within(passages: list[Passage], budget: int, *, as_json: bool = False) -> tuple[list[Passage], list[str]]:
    """The first ones that fit whole in so many bytes, and a remark if that is not all."""
    for count, passage in enumerate(passages):
        budget -= len((json.dumps(passage_data(passage)) if as_json else passage_text(passage)).encode()) + 1
        if budget < 0:
            place = f"{passage.path}:{passage.start}-{passage.end}"
            left_out = counted(len(passages) - count, "passage")
            return passages[:count], [f"{left_out} left out by the budget, starting with {place}. Raise --budget."]
    return passages, []


def explanation_text(explained: Explanation) -> str:
    verdict = {
        "evidence": "quoted",
        "all words": "quoted for having all the words",
        "subject": "quoted for its subject",
        None: "the nearest passage, not quoted",
    }[explained.quoted_for]
    words = f"has {', '.join(explained.held) or 'related words'}; lacks {', '.join(explained.missing) or 'none'}"
    evidence = f"evidence {explained.evidence:.2f}, floor {explained.floor:.2f}"
    return f"{explained.path}:{explained.start}-{explained.end} is {verdict}: {evidence}; {words}"


def with_count(indexed: Answer, count: int) -> Answer:
    """The answer of `myc index`, with the number of passages."""
    rows = [*indexed.rows, f"{counted(count, 'passage')} of docs and comments."]
    return indexed._replace(data={**indexed.data, "passages": count}, rows=rows)


def _outdated_lines(passage: Passage) -> list[str]:
    if not passage.outdated:
        return []
    from myc.cli.views.docs import fate

    return list(dict.fromkeys(f"    outdated: {each.text} is {fate(each)}" for each in passage.outdated))


def _unindented(text: str) -> str:
    lines = text.split("\n")
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return "\n".join(line[margin:] for line in lines)
