"""Where the lines that a link meant are on the other side of a change."""

from myc.anchors.core.change import Change
from myc.anchors.core.document import Span, Unit
from myc.anchors.core.search import Found, Sought, search
from myc.anchors.records import Place

# The place, or None if the code is gone, and whether it is certain.
Verdict = tuple[Place | None, bool]


def relocated(places: list[Place], change: Change) -> dict[Place, Verdict]:
    """Those that cannot be told are left out, as are links that never led to any code."""
    paths = {place.path for place in places}
    old, new = change.before.documents(paths), change.after.documents(paths)
    verdicts: dict[Place, Verdict] = {}
    spans = {}
    for place in places:
        if place.path not in old:
            continue
        span = Span(old[place.path], place.start, min(place.end, len(old[place.path].lines)))
        if span.text.strip() and span.document.copies_of(span.start) == 1 and place.path in new:
            is_in_place = span.text == new[place.path].text_of(span.start, span.end)
            verdicts.update({place: (place, True)} if is_in_place else {})
        if span.text.strip() and place not in verdicts:
            spans[place] = span
    sought = [Sought(head.span if (head := _headed_by(span)) else span) for span in spans.values()]
    for (place, span), found in zip(spans.items(), search(sought, change), strict=True):
        if found.span:
            verdicts[place] = _verdict(span, found)
        elif not (found.tied or found.suspects):
            verdicts[place] = (None, False)
    return verdicts


def _headed_by(span: Span) -> Unit | None:
    """A link to a definition's first line means the definition, whatever has become of that line."""
    units = span.document.starting_near(span.start) if span.line_count == 1 else []
    return units[0] if units else None


def _verdict(old: Span, found: Found) -> Verdict:
    assert found.span
    new, head = found.span, _headed_by(old)
    before, after = head or old.definition, new.definition
    if head:
        is_at_name = old.start != head.start or (head.name_node and head.name_node.start_point[0] + 1 == old.start)
        line = after.name_node.start_point[0] + 1 if is_at_name and after and after.name_node else new.start
        new = Span(new.document, line, line)
    elif old.code and new.code == new:
        # The relocator leaves out the comments and blank lines at the ends.
        start, end = new.start - (old.code.start - old.start), new.end + (old.end - old.code.end)
        whole = Span(new.document, max(start, 1), end)
        new = whole if whole.text.split() == old.text.split() else new
    keeps_name = before is not None and after is not None and before.name == after.name
    return new.place, (keeps_name or new.text.split() == old.text.split()) and not found.candidates
