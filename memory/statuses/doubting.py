"""Give each judged anchor its doubt."""

from __future__ import annotations

from myc.anchors.core.document import Span
from myc.anchors.differences.pairing import difference
from myc.anchors.records import Capture
from myc.anchors.relocator import Relocator
from myc.memory.doubt.weighing import weigh
from myc.memory.notes import reading
from myc.memory.notes.view import NoteView
from myc.memory.records import Anchor


def with_doubt(view: NoteView, relocator: Relocator, anchor: Anchor, capture: Capture) -> Anchor:
    if anchor.place is None:
        return anchor._replace(doubt=1.0, suspect=True)
    document = relocator.tree.document(anchor.place.path)
    if anchor.status != "unverified" or document is None:
        return anchor
    text = "".join(note.text for note in reading.with_ids(view, [anchor.note]))
    today = Span(document, anchor.place.start, anchor.place.end)
    level, suspect, changes, renamed = weigh(text, difference(relocator.confirmed_span(capture), today))
    return anchor._replace(doubt=level, suspect=suspect, changes=changes, renamed=renamed)
