"""Whole-process cost of indexing and querying, as ratios to a bare one-core parse in the same run."""

from __future__ import annotations

import argparse
import itertools
import os
import shutil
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
    """Return the cold index's seconds per line."""
    myc = partial(harness.myc, folder)

    def after_an_edit() -> Cost:
        edit(folder / edited)
        return myc("index")

    runs = {
        "bare parse": partial(harness.bare_parse, folder),
        "cold index": partial(harness.cold_index, folder),
        "no change": partial(myc, "index"),
        "one file changed": after_an_edit,
        **{f"callers {symbol}": partial(myc, "callers", symbol) for symbol in symbols},
        "first map": partial(myc, "map"),
        "map again": partial(myc, "map"),
    }
    costs = harness.compare(runs, times)
    calls = ", ".join(f"{len(costs[f'callers {symbol}'].json['calls']):,}" for symbol in symbols)
    lines = sum(file.read_bytes().count(b"\n") for file in folder.rglob("*.py"))
    size = megabytes(folder / ".myc")
    print(f"{lines:,} lines of Python, {calls} calls, {size:.1f} MB, load {os.getloadavg()[0]:.1f}\n")
    return costs["cold index"].wall / lines


def run_codegraph(folder: Path, edited: str, symbol: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", home, CODEGRAPH], check=True)
        os.environ.update(_QUIET, HOME=home)

        def codegraph(*words: str) -> Cost:
            return harness.measure([f"{home}/node_modules/.bin/codegraph", *words], folder)

        def cold() -> Cost:
            shutil.rmtree(folder / ".codegraph", ignore_errors=True)
            return codegraph("init", "-y", ".")

        def after_an_edit() -> Cost:
            edit(folder / edited)
            return codegraph("sync")

        runs = {
            "bare parse": partial(harness.bare_parse, folder),
            "codegraph cold index": cold,
            "codegraph no change": partial(codegraph, "sync"),
            "codegraph one file changed": after_an_edit,
            "codegraph callers": partial(codegraph, "callers", symbol),
        }
        harness.compare(runs, 3)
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
        per_line = run_myc(django, edited, ["get_random_string", "QuerySet.filter", "gettext_lazy"], times=5)
        if options.large:
            with harness.repository(harness.wheel("homeassistant", "2024.12.5")) as folder:
                large = run_myc(folder, "homeassistant/core.py", ["async_track_time_interval"], times=3)
            print(f"Time per line is {large / per_line:.2f}× Django's.\n")
        if options.peer:
            run_codegraph(django, edited, "get_random_string")


if __name__ == "__main__":
    main()
