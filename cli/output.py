"""Print an answer or an error, as text or as JSON."""

from __future__ import annotations

import argparse
import json
import sys
from typing import Any

from myc.cli.command import Answer
from myc.workspace.errors import MycError
from myc.workspace.text import printable

# About 2,000 tokens: enough for most answers, and cheap for an agent to read.
DEFAULT_BUDGET = 8_000


def print_answer(answer: Answer, pages: str | None, options: argparse.Namespace, warnings: list[str]) -> None:
    if options.json:
        data = answer.data
        if pages and options.budget:
            kept = _count_within([json.dumps(row) for row in data[pages]], options.budget)
            if kept < len(data[pages]):
                warnings = [*warnings, _left_out(len(data[pages]) - kept, options.offset + kept)]
            data = {**data, pages: data[pages][:kept]}
        print_json({**data, "warnings": warnings})
        return
    rows = list(map(printable, answer.rows))
    if pages:
        kept = _count_within(rows, options.budget or DEFAULT_BUDGET)
        if kept < len(rows):
            rows[kept:] = [f"… {_left_out(len(rows) - kept, options.offset + kept)}"]
    sys.stdout.write("".join(f"{row}\n" for row in [*rows, *filter(None, [printable(answer.footer)])]))
    sys.stdout.flush()
    sys.stderr.write("".join(f"warning: {printable(warning)}\n" for warning in warnings))


def print_error(error: MycError, as_json: bool) -> None:
    if as_json:
        print_json({"error": {"code": error.code, "message": error.message}, "warnings": []})
    else:
        print(f"myc: {printable(error.message)}", file=sys.stderr)


def print_json(document: dict[str, Any]) -> None:
    print(json.dumps(document), flush=True)


def _count_within(rows: list[str], budget: int) -> int:
    for count, row in enumerate(rows):
        budget -= len(row.encode()) + 1
        if budget < 0:
            return count
    return len(rows)


def _left_out(count: int, offset: int) -> str:
    return f"{count:,} more left out by the budget. Go on with --offset {offset}, or raise --budget."
