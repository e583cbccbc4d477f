"""How answers look, as JSON and as text. Notes and anchors are here, since most answers hold some."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from myc.anchors.records import Place
from myc.memory.records import Anchor, Note, marks, tag, whereabouts

if TYPE_CHECKING:
    from myc.memory.anchoring import Owner
    from myc.memory.links import Link

# Lists show this much of each note. `myc show` gives the rest.
PREVIEW_CHARACTERS = 600


def anchor_data(anchor: Anchor) -> dict[str, Any]:
    return {
        "id": anchor.id,
        "note": anchor.note,
        "status": anchor.status,
        "weight": anchor.weight,
        **(anchor.place._asdict() if anchor.place else dict.fromkeys(Place._fields)),
        "similarity": anchor.similarity,
        "reason": anchor.reason,
        "origin": {"path": anchor.origin.path, "start": anchor.origin.start, "end": anchor.origin.end},
        "stage": anchor.stage,
        "candidates": [candidate._asdict() for candidate in anchor.candidates],
    }


def note_data(note: Note) -> dict[str, Any]:
    return {
        **note._asdict(),
        "status": note.status,
        "weight": note.weight,
        "anchors": list(map(anchor_data, note.anchors)),
    }


def anchor_text(anchor: Anchor) -> str:
    line = f"{anchor.id}  {anchor.status:10}  {whereabouts(anchor)}  (note {anchor.note})"
    return line if anchor.status == "fresh" else f"{line}\n    {anchor.reason}"


def preview(note: Note | Owner) -> str:
    text = note.text
    if len(text) > PREVIEW_CHARACTERS:
        text = f"{text[:PREVIEW_CHARACTERS]}… ({len(text) - PREVIEW_CHARACTERS:,} more characters: myc show {note.id})"
    return text.replace("\n", "\n    ")


def note_text(note: Note) -> str:
    heading = " ".join(
        filter(None, (note.id, tag(note.status), *marks(note), preview(note), *(f"#{name}" for name in note.tags)))
    )
    places = [
        whereabouts(anchor) + (f" [{anchor.status}]" if anchor.status != note.status else "") for anchor in note.anchors
    ]
    return "\n    ".join([heading, *(f"→ {place}" for place in places)])


def link_text(link: Link) -> str:
    return f"{link.source} {'relates to' if link.kind == 'relates' else link.kind} {link.target}"


def explanation_text(score: float, explanation: dict[str, Any], *, in_full: bool) -> str:
    """Lines to follow a result. A note that the graph brought in always says how."""
    lines = [f"via: {explanation['via']}"] if explanation["via"] else []
    if in_full:
        evidence = (
            f"{name} {explanation[name]:.2f}"
            for name in ("bm25", "coverage", "cosine")
            if explanation[name] is not None
        )
        factors = " × ".join(f"{name} {value:.2f}" for name, value in explanation["factors"].items())
        lines += [f"evidence: {', '.join(evidence) or 'the graph alone'}", f"score {score:.3f} = {factors}"]
    return "".join(f"\n    {line}" for line in lines)
