"""Turn the fates of lines into cases: single lines, and the blocks and sections that a line begins."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping

from myc.anchors.records import Place
from myc.corpora.cases import Case
from myc.corpora.history import step
from myc.corpora.history.kinds import Survivors
from myc.corpora.history.line_step import EDITED_IN_PLACE, key_of, line_likeness, words_of
from myc.corpora.history.lines import Line, LineLineage, is_worth_a_note
from myc.corpora.reading import File

PART_LINES = range(2, 41)
# Its first line vouches for a block or a section, so it may change more than a run of statements may.
PART_KEPT = 0.4
HOST_DELETED = "host_deleted"


def line_cases(lineages: Mapping[Line, LineLineage], survivors: Survivors, dropped: Counter[str]) -> Iterator[Case]:
    for origin, lineage in lineages.items():
        if is_worth_a_note(origin):
            if case := _line_case(lineage, survivors):
                yield case
            else:
                dropped["line changed beyond recognition"] += 1
        last = origin.file.parts.get(origin.number)
        if last and last - origin.number + 1 in PART_LINES:
            case = _part_case(origin.place._replace(end=last), lineage, survivors)
            if case and agrees_with_its_lines(case, origin.file, lineages):
                yield case
            else:
                dropped[f"{origin.file.part_unit} with an unclear extent"] += 1


def _line_case(lineage: LineLineage, survivors: Survivors) -> Case | None:
    """Small edits can add up to another line altogether, so the two ends must be alike too."""
    old, new = lineage.origin, lineage.latest
    if lineage.is_deleted:
        return _deleted(survivors.pair, "line", old.place, lineage)
    similarity = line_likeness(words_of(old.text), words_of(new.text))
    has_same_key = old.file.has_keys and key_of(old.text) is not None
    if not (similarity > EDITED_IN_PLACE or has_same_key) or not new.file.has_substance(new.number):
        return None
    case = survivors.case("line", (old.file, old.place), (new.file, new.place), lineage.evidence)
    return case._replace(similarity=round(similarity, 3))


def _part_case(place: Place, lineage: LineLineage, survivors: Survivors) -> Case | None:
    old, new = lineage.origin, lineage.latest
    unit = old.file.part_unit
    if lineage.is_deleted:
        is_distinctive = len(old.file.tokens_of(place)) >= step.DISTINCTIVE_TOKENS
        return _deleted(survivors.pair, unit, place, lineage) if is_distinctive else None
    last = new.file.parts.get(new.number)
    if last is None:
        return None
    case = survivors.case(unit, (old.file, place), (new.file, new.place._replace(end=last)), lineage.evidence)
    return case if (case.similarity or 0) >= PART_KEPT else None


def agrees_with_its_lines(case: Case, file: File, lineages: Mapping[Line, LineLineage]) -> bool:
    """A deleted span must have lost every line. If some lines now stand outside a span, either place could be right."""
    lines = (Line(file, number) for number in range(case.before.start, case.before.end + 1))
    inner = [lineages.get(line) for line in lines if is_worth_a_note(line)]
    if case.after is None:
        return all(each and each.is_deleted for each in inner)
    path, start, end, _ = case.after
    survived = [each.latest for each in inner if each and not each.is_deleted]
    return all(line.file.path == path and start <= line.number <= end for line in survived)


def _deleted(pair: str, unit: str, place: Place, lineage: LineLineage) -> Case:
    tags = (HOST_DELETED,) if lineage.lost_its_host else ()
    return Case(pair, "deleted", unit, place, None, tags=tags, evidence=tuple(lineage.evidence))
