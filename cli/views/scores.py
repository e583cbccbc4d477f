"""How an evaluation's report looks, as text and as JSON."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from myc.cli.views.anchors import anchor_data
from myc.corpora.cases import ANY_STATUS, case_data
from myc.corpora.scoring import GROUPINGS, Report, Result, Tally, Worth
from myc.workspace.text import counted, stacked

HEADINGS = ("cases", "correct", "missed", "false bind", "conf. wrong", "wrong status", "fresh", "by name", "by ratio")
_LEGEND = (
    "The last two columns are baselines, as correct / false bind: the same path and qualified name,"
    " and the best fuzzy ratio."
)
_WORTH_LEGEND = "A rule mends the cases that are right only with it, and breaks those that are right only without it."


def report_data(report: Report, misses: bool) -> dict[str, Any]:
    data: dict[str, Any] = {"total": report.total._asdict()}
    for grouping in GROUPINGS:
        data[f"by_{grouping}"] = {name: tally._asdict() for name, tally in report.by(grouping).items()}
    data["seconds"] = {pair: round(seconds, 3) for pair, seconds in report.seconds.items()}
    data["milliseconds_per_anchor"] = round(report.milliseconds_per_anchor, 2)
    data["dropped"] = dict(report.dropped)
    if misses:
        data["misses"] = [
            {"fault": result.fault, "case": case_data(result.case), "anchor": _anchor_data(result)}
            for result in report.faults
        ]
    return data


def report_rows(report: Report, misses: bool) -> list[str]:
    sections = {"": {"all": report.total, **report.by("unit")}}
    sections.update({grouping: report.by(grouping) for grouping in GROUPINGS if grouping != "unit"})
    tables = [table(heading, tallies) for heading, tallies in sections.items()]
    widths = _column_widths([row for rows in tables for row in rows])
    lines = [*map(_fault_text, report.faults), ""] if misses and report.faults else []
    for rows in tables:
        lines += [_aligned(row, widths) for row in rows]
        lines.append("")
    return [*lines, _LEGEND, summary(report)]


def worth_rows(worths: Mapping[str, Worth]) -> list[str]:
    rows = [["rule", "mended", "broken", "false binds prevented"]]
    for name, worth in worths.items():
        rows.append([name, *(f"{count:,}" for count in worth)])
    widths = _column_widths(rows)
    return [*(_aligned(row, widths) for row in rows), "", _WORTH_LEGEND]


def summary(report: Report) -> str:
    text = f"Checking took {report.milliseconds_per_anchor:.1f} ms per anchor, indexing included."
    if dropped := report.dropped.total():
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in report.dropped.most_common())
        text += f" {counted(dropped, 'span')} got no label: {reasons}."
    return text


def table(heading: str, tallies: Mapping[str, Tally]) -> list[list[str]]:
    return [[heading, *HEADINGS], *([name, *cells(tally)] for name, tally in tallies.items())]


def _column_widths(rows: list[list[str]]) -> list[int]:
    return [max(map(len, column)) for column in zip(*rows, strict=True)]


def _aligned(row: list[str], widths: list[int]) -> str:
    """The first cell is a name and stands to the left. The others are figures and stand to the right."""
    return "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])


def cells(tally: Tally) -> list[str]:
    shares = [count / max(tally.cases, 1) for count in tally]
    own, (name_correct, name_false, ratio_correct, ratio_false) = shares[1:7], shares[7:]
    baselines = f"{name_correct:.0%} / {name_false:3.0%}", f"{ratio_correct:.0%} / {ratio_false:3.0%}"
    return [f"{tally.cases:,}", *(f"{share:.1%}" for share in own), *baselines]


def _anchor_data(result: Result) -> dict[str, Any]:
    return {**anchor_data(result.anchor), "stage": result.anchor.stage}


def _fault_text(result: Result) -> str:
    case, anchor = result.case, result.anchor
    expected = f"{case.after} {case.after.symbol or ''}" if case.after else "nowhere"
    found = f"{anchor.place} {anchor.place.symbol or ''}" if anchor.place else "nowhere"
    statuses = "" if case.statuses == ANY_STATUS else " or ".join(case.statuses)
    about = " ".join([case.unit, case.kind, *case.tags])
    return stacked(
        f"{result.fault}  {case.id} {case.before.symbol or ''}  ({about})",
        f"    expected {expected}  {statuses}".rstrip(),
        f"    got      {found}  {anchor.status}, by {anchor.stage}: {anchor.reason}",
    )
