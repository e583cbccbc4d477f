"""Whole-process cost of indexing and querying, as ratios to a bare one-core parse in the same run."""

from __future__ import annotations

import argparse
import itertools
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks import harness
from benchmarks.harness import Cost

CODEGRAPH = "@colbymchenry/codegraph@1.6.1"
_QUIET = {"DO_NOT_TRACK": "1", "CODEGRAPH_TELEMETRY": "0", "CODEGRAPH_NO_UPDATE_CHECK": "1", "CODEGRAPH_NO_DAEMON": "1"}
_edits = itertools.count()


def edit(file: Path) -> None:
    with file.open("a") as stream:
        stream.write(f"\nEDITED = {next(_edits)}\n")


def run_myc(folder: Path, edited: str, symbols: list[str], times: int) -> float:
    """Return the cold index's CPU seconds per line, which other work on the machine disturbs less than wall time."""
    bare = harness.bare_parse(folder)
    harness.report("bare parse", bare, bare)
    cold = harness.median(lambda: harness.cold_index(folder), times)
    harness.report("cold index", cold, bare)
    harness.report("no change", harness.median(lambda: harness.myc(folder, "index")), bare)

    def after_an_edit() -> Cost:
        edit(folder / edited)
        return harness.myc(folder, "index")

    harness.report("one file changed", harness.median(after_an_edit), bare)
    for symbol in symbols:
        cost = harness.median(partial(harness.myc, folder, "callers", symbol))
        harness.report(f"callers {symbol.rpartition(':')[2]} ({len(cost.json['calls']):,})", cost, bare)
    harness.report("first map", harness.myc(folder, "map"), bare)
    harness.report("map again", harness.myc(folder, "map"), bare)
    lines = sum(file.read_bytes().count(b"\n") for file in folder.rglob("*.py"))
    print(f"{lines:,} lines of Python, index {megabytes(folder / '.myc'):.1f} MB, load {os.getloadavg()[0]:.1f}\n")
    return cold.cpu / lines


def run_codegraph(folder: Path, edited: str, symbol: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", home, CODEGRAPH], check=True)
        os.environ.update(_QUIET, HOME=home)
        program = f"{home}/node_modules/.bin/codegraph"
        bare = harness.bare_parse(folder)
        harness.report("codegraph cold index", harness.measure([program, "init", "-y", "."], folder), bare)
        harness.report(
            "codegraph no change", harness.median(lambda: harness.measure([program, "sync"], folder), 3), bare
        )
        edit(folder / edited)
        harness.report("codegraph one file changed", harness.measure([program, "sync"], folder), bare)
        harness.report(
            "codegraph callers", harness.median(lambda: harness.measure([program, "callers", symbol], folder), 3), bare
        )
        print(f"index {megabytes(folder / '.codegraph'):.1f} MB")


def megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="also Home Assistant, a million lines")
    parser.add_argument("--peer", action="store_true", help="also codegraph, which needs npm")
    options = parser.parse_args()
    edited = "django/db/models/query.py"
    with harness.repository(harness.wheel("django", "5.1")) as django:
        per_line = run_myc(django, edited, ["get_random_string", "QuerySet.filter", "gettext_lazy"], times=3)
        if options.large:
            with harness.repository(harness.wheel("homeassistant", "2024.12.5")) as folder:
                large = run_myc(folder, "homeassistant/core.py", ["async_track_time_interval"], times=1)
            print(f"CPU time per line is {large / per_line:.2f}× Django's.\n")
        if options.peer:
            run_codegraph(django, edited, "get_random_string")


if __name__ == "__main__":
    main()
