"""Print an answer or an error, as text or as JSON."""

from __future__ import annotations

import argparse
import io
import json
import os
import sys
from typing import Any

from myc.cli import colour
from myc.cli.command import Answer
from myc.workspace.errors import MycError, StorageError
from myc.workspace.text import printable

# About 2,000 tokens: enough for most answers, and cheap for an agent to read.
DEFAULT_BUDGET = 8_000


def prepare_streams() -> None:
    """Make the standard streams safe to use, even where they are closed or the locale is plain ASCII."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, mode, errors="backslashreplace"))  # noqa: SIM115
        elif mode == "w" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if stream.encoding == "ascii" else None, errors="backslashreplace")


def write(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise StorageError("cannot_write", f"Cannot write the answer: {error.strerror}.") from error


def complain(text: str) -> None:
    sys.stderr.write(colour.for_stream(text, sys.stderr))
    sys.stderr.flush()


def print_answer(answer: Answer, pages: str | None, options: argparse.Namespace, warnings: list[str]) -> None:
    if options.json:
        print_json(_as_json(answer, pages, options, warnings))
        return
    text = as_text(answer, pages, options)
    if answer.style == "verbatim":
        warnings = warnings + _left_out(answer, options)
    else:
        text = colour.for_stream(text, sys.stdout, is_diff=answer.style == "diff")
    write(text)
    complain("".join(f"warning: {printable(warning)}\n" for warning in warnings))


def as_text(answer: Answer, pages: str | None, options: argparse.Namespace) -> str:
    rows = list(map(printable, answer.rows))
    if pages and answer.style != "verbatim":
        kept = count_within(rows, options.budget or DEFAULT_BUDGET)
        rows[kept:] = [f"… {remark}" for remark in _left_out(answer, options, kept, len(rows) - kept)]
    if answer.footer:
        rows.append(printable(answer.footer))
    return "".join(f"{row}\n" for row in rows)


def print_error(error: MycError, as_json: bool) -> None:
    if as_json:
        print_json({"error": {"code": error.code, "message": error.message}, "warnings": []})
    else:
        complain(f"myc: {printable(error.message)}\n")


def print_json(document: dict[str, Any]) -> None:
    write(f"{json.dumps(document)}\n")


def count_within(rows: list[str], budget: int) -> int:
    for count, row in enumerate(rows):
        budget -= len(row.encode()) + 1
        if budget < 0:
            return count
    return len(rows)


def _as_json(answer: Answer, pages: str | None, options: argparse.Namespace, warnings: list[str]) -> dict[str, Any]:
    if not pages:
        return {**answer.data, "warnings": warnings}
    rows = answer.data[pages]
    kept = count_within(list(map(json.dumps, rows)), options.budget) if options.budget else len(rows)
    return {
        **answer.data,
        pages: rows[:kept],
        "warnings": warnings + _left_out(answer, options, kept, len(rows) - kept),
    }


def _left_out(answer: Answer, options: argparse.Namespace, kept: int = 0, over_budget: int = 0) -> list[str]:
    """One remark at most, since the budget and `--limit` would each name another offset to go on from."""
    count = over_budget + answer.beyond_limit
    if over_budget and not kept:
        return [f"{count:,} left out, because the first alone is over the budget. Raise --budget."]
    if over_budget:
        return [
            f"{count:,} more left out by the budget. Go on with --offset {options.offset + kept}, or raise --budget."
        ]
    if count:
        return [f"{count:,} more left out by --limit. Go on with --offset {options.offset + options.limit}."]
    return []
