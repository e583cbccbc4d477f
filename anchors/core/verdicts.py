"""Turn what a search found into a status, with its evidence in plain words."""

from __future__ import annotations

from myc.anchors.core import extents, similarity
from myc.anchors.core.document import Document, Span, words_of
from myc.anchors.core.equivalence import is_same_code, is_same_comment
from myc.anchors.core.search import Found, Sought
from myc.anchors.records import Place, Verdict

# A broken file that holds this share of a span's words may well hold the span.
MAY_HIDE = 0.7
# A capture lists the code that was about this much like it. Anything less alike may have been there all along.
KNOWN_TO_BE_NEW = 0.5
IN_PLACE = "the same code, in the same place"


def judge(confirmed: Sought, origin: Place, found: Found) -> Verdict:
    """`found` may have been reached by way of later versions. The status compares with the confirmed one."""
    old = confirmed.span
    candidates = tuple(span.place for span in found.candidates)
    if found.span and _is_misfiled(old, origin, found.span) and (verdict := _by_text(old, origin, found.span.document)):
        return verdict
    if found.span and not _is_newly_broken(old, found.span):
        return _placed(confirmed, origin, found, found.span)
    suspects = [found.span.document] if found.span else [d for d in found.suspects if _may_hide(d, old)]
    if suspects:
        return _in_broken_file(old, origin, suspects[0], found.span)
    if found.tied:
        listed = ", ".join(map(str, candidates))
        reason = (
            f"{len(candidates)} candidates tie: {listed}"
            if len(candidates) > 1
            else f"other old code has as good a claim to {listed}"
        )
        return Verdict("unverified", None, None, reason, found.stage, candidates)
    return _gone("in any file changed since it was confirmed", candidates)


def without_baseline(confirmed: Sought, origin: Place, verdict: Verdict) -> Verdict:
    """Where the old tree is missing, old code cannot be told from new. So claim less, and say why."""
    place = verdict.place
    if verdict.suspects or (place and place.identity == origin.identity):
        return verdict
    is_unlike = place and _own_name(place) != _own_name(origin) and (verdict.similarity or 0) < KNOWN_TO_BE_NEW
    # A capture lists no lookalikes of a comment, so one in other code may be an old twin.
    is_stray_comment = confirmed.span.code is None and verdict.stage == "block elsewhere"
    if is_unlike or is_stray_comment or verdict.status == "gone":
        verdict = _gone("in the files most likely to hold it", (place,) if place else verdict.candidates)
    return verdict._replace(reason=f"{verdict.reason} (less sure: this clone lacks the tree in which it was confirmed)")


def _gone(searched: str, candidates: tuple[Place, ...]) -> Verdict:
    reason = f"not in its file, nor {searched}"
    if candidates:
        reason += f"; {candidates[0]} resembles it, but there is too little to show that it is the same code"
    return Verdict("gone", None, None, reason, "not found", candidates)


def _own_name(place: Place) -> str:
    return (place.symbol or "").rpartition(".")[2]


def _placed(confirmed: Sought, origin: Place, found: Found, new: Span) -> Verdict:
    old = confirmed.span
    if confirmed.whole_file:
        place = Place(new.document.path, new.start, new.end)
    else:
        new = _without_decorators(old, new)
        place = _with_margins(old, new).place
    if old.code is None or new.code is None:
        same = is_same_comment(old, new)
        old, new = (Span(span.document.prose, span.start, span.end) for span in (old, new))
    else:
        old, new = old.code, new.code
        same = is_same_code(old, new)
    journey = _journey(origin, place)
    if same and found.stage == "block in place" and extents.nesting(old) != extents.nesting(new):
        return Verdict("unverified", place, 1.0, "the same lines, indented under something else", found.stage)
    if same and found.stage == "merged":
        return Verdict(
            "unverified", place, 1.0, f"the same code, {journey}, but a copy of it went there too", found.stage
        )
    if same and not journey:
        return Verdict("fresh", place, 1.0, IN_PLACE, found.stage)
    if same:
        return Verdict("moved", place, 1.0, f"the same code, {journey}", found.stage)
    alike = min(round(similarity.in_order(old.document.tokens(*old[1:]), new.document.tokens(*new[1:])), 2), 0.99)
    reason = f"{f'{journey}, and edited' if journey else 'edited in place'} ({alike:.0%} alike)"
    if journey and found.clues:
        reason += f": {', '.join(found.clues)}"
    return Verdict("unverified", place, alike, reason, found.stage)


def _journey(origin: Place, place: Place) -> str:
    steps = []
    if place.path != origin.path:
        steps.append(f"moved from {origin.path}")
    if place.symbol != origin.symbol:
        steps.append(f"now {place.symbol or 'at the top level'}, was {origin.symbol or 'at the top level'}")
    return ", ".join(steps)


def _without_decorators(old: Span, new: Span) -> Span:
    """If the anchor left a definition's decorators out, leave them out now too."""
    before, after = old.definition, new.definition
    if before and after and after.name_node and old.start > before.start:
        assert before.name_node
        kept = before.name_node.start_point[0] + 1 - old.start
        return new._replace(start=max(after.name_node.start_point[0] + 1 - kept, after.start))
    return new


def _with_margins(old: Span, new: Span) -> Span:
    """Give back the comments and blank lines that the anchor had at its ends, where they still are."""
    code = old.code or old
    document, start, end = new

    def is_margin(line: int) -> bool:
        return 1 <= line <= len(document.lines) and not document.has_code(line)

    for _ in range(code.start - old.start):
        start -= is_margin(start - 1)
    for _ in range(old.end - code.end):
        end += is_margin(end + 1)
    return Span(document, start, end)


def _is_newly_broken(old: Span, new: Span) -> bool:
    if _touches(new.document.conflicts, new) and not _touches(old.document.conflicts, old):
        return True
    return _touches(new.document.broken, new) and not _touches(old.document.broken, old) and old.text != new.text


def _touches(stretches: list[tuple[int, int]], span: Span) -> bool:
    return any(start <= span.end and span.start <= end for start, end in stretches)


def _may_hide(document: Document, old: Span) -> bool:
    words = words_of(old.text)
    return document.path == old.document.path or len(words & document.words) >= MAY_HIDE * max(len(words), 1)


def _is_misfiled(old: Span, origin: Place, new: Span) -> bool:
    """Whether a half-typed edit further up may be all that put the span in another container."""
    document = new.document
    if len(document.broken) <= len(old.document.broken) or new.place.symbol == origin.symbol:
        return False
    containers = new.host.with_ancestors()[:-1]
    is_in_a_fault = any(_touches(document.broken, unit.span) for unit in containers)
    return is_in_a_fault or not {unit.name for unit in old.host.with_ancestors()[:-1]} <= {
        unit.name for unit in document.units
    }


def _by_text(old: Span, origin: Place, document: Document) -> Verdict | None:
    """The parser cannot be trusted in a broken file, but the very same lines, standing once in their own file, can."""
    text, lines = f"\n{old.text}\n", f"\n{document.text}\n"
    if document.path != origin.path or not lines.count(text) == 1 == f"\n{old.document.text}\n".count(text):
        return None
    start = lines.count("\n", 0, lines.index(text)) + 1
    span = Span(document, start, start + old.end - old.start)
    if _touches(document.conflicts, span):
        return None
    place = origin._replace(start=span.start, end=span.end)
    return Verdict("fresh", place, 1.0, "the same lines, in a file that does not parse", "same text")


def _in_broken_file(old: Span, origin: Place, document: Document, guess: Span | None) -> Verdict:
    if guess is None and (verdict := _by_text(old, origin, document)):
        return verdict
    near = [stretch for stretch in document.broken if guess is None or _touches([stretch], guess)]
    fault = "a merge conflict" if near[0] in document.conflicts else "a syntax error"
    reason = f"cannot tell: {document.path} has {fault} at line {near[0][0]}"
    return Verdict("unverified", None, None, reason, "broken file", (guess.place,) if guess else (), (document.path,))
