"""Turn what a search found into a status, with its evidence in plain words."""

from __future__ import annotations

from myc.anchors.core import extents, similarity
from myc.anchors.core.document import Document, Span
from myc.anchors.core.equivalence import is_same_code, is_same_comment
from myc.anchors.core.rescues import SpanInBrokenFile
from myc.anchors.core.rules import BROKEN_FILE_RESCUES, NO_BASELINE_VETOES, Rules
from myc.anchors.core.search import Found, Sought
from myc.anchors.core.tokens import words_of
from myc.anchors.core.vetoes import ConfirmedSpan
from myc.anchors.records import Place, Verdict

# A broken file that holds this share of a span's words may well hold the span.
MAY_HIDE = 0.7
IN_PLACE = "the same code, in the same place"
UNDER_SOMETHING_ELSE = "the same lines, but under something else"
LESS_SURE = "less sure"
UNCHANGED_OUTSIDE = "the file is outside the sparse checkout, and git has it unchanged"


def judge(confirmed: Sought, origin: Place, found: Found, rules: Rules) -> Verdict:
    """`found` may have been reached by way of later versions. The status always compares with the confirmed one."""
    old, new = confirmed.span, found.span
    if new is None:
        return _not_placed(old, origin, found, rules)
    if old.document.is_plain_excerpt and origin.symbol is None:
        new = new._replace(document=new.document.prose)
    elif not confirmed.whole_file and new.place.symbol == old.place.symbol and _shows_its_symbol(old, origin):
        # The myc that made the capture may have read no symbols in the file, or other ones.
        origin = origin._replace(symbol=old.place.symbol)
    if _may_be_misparsed(old, origin, new) and (verdict := _despite_the_parse(old, origin, new.document, rules)):
        return verdict
    if _is_newly_broken(old, new):
        return _in_broken_file(new.document, new)
    return _placed(confirmed, origin, found, new)


def without_baseline(
    confirmed: Sought, origin: Place, verdict: Verdict, rules: Rules, why: str | None = None
) -> Verdict:
    """Where the old tree is missing, old code cannot be told from new. So claim less, and say why."""
    place = verdict.place
    if verdict.suspects or (place and place.identity == origin.identity):
        return verdict
    is_vetoed = not rules.survivors(NO_BASELINE_VETOES, ConfirmedSpan(confirmed.span, origin), [verdict])
    if is_vetoed or verdict.status == "gone":
        verdict = _gone("in the files most likely to hold it", (place,) if place else verdict.candidates)
    return less_sure(verdict, why or "this clone lacks the tree in which it was confirmed")


def less_sure(verdict: Verdict, why: str) -> Verdict:
    return verdict._replace(reason=f"{verdict.reason} ({LESS_SURE}: {why})")


def _shows_its_symbol(old: Span, origin: Place) -> bool:
    """An excerpt that was cut short may lack the outer definitions."""
    symbol = old.place.symbol
    return not old.document.is_excerpt or bool(symbol and not (origin.symbol or "").endswith(f".{symbol}"))


def _not_placed(old: Span, origin: Place, found: Found, rules: Rules) -> Verdict:
    suspects = [document for document in found.suspects if _may_hide(document, old)]
    if suspects:
        return _despite_the_parse(old, origin, suspects[0], rules) or _in_broken_file(suspects[0], None)
    candidates = tuple(span.place for span in found.candidates)
    if not found.tied:
        return _gone("in any file changed since it was confirmed", candidates)
    listed = ", ".join(map(str, candidates))
    if len(candidates) > 1:
        reason = f"{len(candidates)} candidates tie: {listed}"
    else:
        reason = f"other old code has as good a claim to {listed}"
    return Verdict("unverified", None, None, reason, found.stage, candidates)


def _gone(searched: str, candidates: tuple[Place, ...]) -> Verdict:
    reason = f"not in its file, nor {searched}"
    if candidates:
        reason += f"; {candidates[0]} resembles it, but there is too little to show that it is the same code"
    return Verdict("gone", None, None, reason, "not found", candidates)


def _placed(confirmed: Sought, origin: Place, found: Found, new: Span) -> Verdict:
    old = confirmed.span
    if confirmed.whole_file:
        place = Place(new.document.path, new.start, new.end)
    else:
        new = _without_decorators(old, new)
        place = with_margins(old, new).place
    if old.code is None or new.code is None:
        is_same = is_same_comment(old, new)
        old, new = old._replace(document=old.document.prose), new._replace(document=new.document.prose)
    else:
        old, new = old.code, new.code
        is_same = is_same_code(old, new)
    move = _describe_move(origin, place)
    if not is_same:
        return _edited(old, new, place, move, found)
    if found.stage == "block in place" and (found.is_rehomed or extents.is_nested_otherwise(old, new)):
        return Verdict("unverified", place, 1.0, UNDER_SOMETHING_ELSE, found.stage)
    if found.stage == "merged":
        return Verdict("unverified", place, 1.0, f"the same code, {move}, but a copy of it went there too", found.stage)
    if move:
        return Verdict("moved", place, 1.0, f"the same code, {move}", found.stage)
    return Verdict("fresh", place, 1.0, IN_PLACE, found.stage)


def _edited(old: Span, new: Span, place: Place, move: str, found: Found) -> Verdict:
    old_tokens, new_tokens = old.document.tokens(old.start, old.end), new.document.tokens(new.start, new.end)
    # These tokens leave out types and modifiers, so they can be equal though the code is not.
    alike = min(round(similarity.in_order(old_tokens, new_tokens), 2), 0.99)
    what_happened = f"{move}, and edited" if move else "edited in place"
    reason = f"{what_happened} ({alike:.0%} alike)"
    if move and found.clues:
        reason += f": {', '.join(found.clues)}"
    return Verdict("unverified", place, alike, reason, found.stage)


def _describe_move(origin: Place, place: Place) -> str:
    """Empty if the path and the symbol are what they were."""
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
        lines_above_name = before.name_node.start_point[0] + 1 - old.start
        return new._replace(start=max(after.name_node.start_point[0] + 1 - lines_above_name, after.start))
    return new


def with_margins(old: Span, new: Span) -> Span:
    """Give back the comments and blank lines that the anchor had at its ends, where they still are."""
    code = old.code or old
    document, start, end = new

    def is_margin(line: int) -> bool:
        return 1 <= line <= len(document.lines) and not document.has_code(line)

    for _ in range(code.start - old.start):
        if is_margin(start - 1):
            start -= 1
    for _ in range(old.end - code.end):
        if is_margin(end + 1):
            end += 1
    return Span(document, start, end)


def _is_newly_broken(old: Span, new: Span) -> bool:
    if new.touches(new.document.conflicts) and not old.touches(old.document.conflicts):
        return True
    if not new.document.has_grammar:
        # The grammars of the general languages lack so much that an error there is no sign of a half-typed edit.
        return False
    return new.touches(new.document.broken) and not old.touches(old.document.broken) and old.text != new.text


def _may_hide(document: Document, old: Span) -> bool:
    words = words_of(old.text)
    return document.path == old.document.path or len(words & document.words) >= MAY_HIDE * max(len(words), 1)


def _may_be_misparsed(old: Span, origin: Place, new: Span) -> bool:
    """Whether a half-typed edit further up may be all that put the span in another container."""
    document = new.document
    if len(document.broken) <= len(old.document.broken) or new.place.symbol == origin.symbol:
        return False
    if any(unit.span.touches(document.broken) for unit in new.host.with_ancestors()[:-1]):
        return True
    # The parser may also have lost one of the span's old containers, or have ended it early.
    starts = {unit.qualified_name: unit.start for unit in document.units}
    for container in old.host.with_ancestors()[:-1]:
        start = starts.get(container.qualified_name)
        if start is None or (start <= new.start and Span(document, start, new.start).touches(document.broken)):
            return True
    return False


def _despite_the_parse(old: Span, origin: Place, document: Document, rules: Rules) -> Verdict | None:
    """The verdict for a span that a rescue finds in its own file, although that file does not parse."""
    if document.path != origin.path:
        return None
    found = rules.first_pick(BROKEN_FILE_RESCUES, SpanInBrokenFile(old, document), [])
    if not found:
        return None
    place = origin._replace(start=found[0].start, end=found[0].end)
    return Verdict("fresh", place, 1.0, "the same lines, in a file that does not parse", "same text")


def _in_broken_file(document: Document, guess: Span | None) -> Verdict:
    faults = [lines for lines in document.broken if guess is None or guess.touches([lines])]
    kind = "a merge conflict" if faults[0] in document.conflicts else "a syntax error"
    reason = f"cannot tell: {document.path} has {kind} at line {faults[0][0]}"
    return Verdict("unverified", None, None, reason, "broken file", (guess.place,) if guess else (), (document.path,))
