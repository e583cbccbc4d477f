"""The watcher on Django with anchors: the delay after a save, its idle cost, and its memory over many edits."""

from __future__ import annotations

import argparse
import ast
import json
import os
import random
import statistics
import subprocess
import time
from functools import cache
from pathlib import Path
from typing import IO

from benchmarks import harness, relocation

ANCHORS = 1_000
IDLE_SECONDS = 20


def resident_mb(process: int) -> float:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(process: int) -> float:
    return int(Path(f"/proc/{process}/schedstat").read_text().split()[0]) / 1e9


def cpu_seconds_of_workers(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def edited(text: str, start: int, end: int, count: int) -> str:
    """Half the edits add a statement inside the anchored lines. The others undo that, and shift the whole file."""
    lines = text.split("\n")
    inside = [
        node
        for node in (ast.walk(ast.parse(text)) if count % 2 else ())
        if isinstance(node, ast.Assign | ast.Return | ast.Expr) and start < node.lineno <= end
        if lines[node.lineno - 1][: node.col_offset].isspace()
    ]
    row, indent = (inside[-1].lineno - 1, inside[-1].col_offset) if inside else (0, 0)
    lines.insert(row, f"{' ' * indent}edited = {count}")
    return "\n".join(lines)


def report_idling(process: int) -> None:
    busy = cpu_seconds(process)
    time.sleep(IDLE_SECONDS)
    print(f"idle: {(cpu_seconds(process) - busy) / IDLE_SECONDS:.3%} of a core, {resident_mb(process):.0f} MB")


def report_saves(folder: Path, targets: list[str], edits: int, process: int, events: IO[bytes]) -> None:
    original = cache(lambda path: (folder / path).read_text())
    delays = []
    busy = cpu_seconds(process) + cpu_seconds_of_workers(process)
    for count, target in enumerate(random.Random(1).choices(targets, k=edits), 1):
        path, _, lines = target.partition(":")
        start, end = map(int, lines.split("-"))
        text = edited(original(path), start, end, count)
        started = time.perf_counter()
        (folder / path).write_text(text)
        while path not in json.loads(events.readline())["paths"]:
            pass
        delays.append(1000 * (time.perf_counter() - started))
        if count % max(edits // 5, 1) == 0:
            print(f"after {count:,} edits: {resident_mb(process):.0f} MB", flush=True)
    slow = statistics.quantiles(delays, n=20)[-1]
    print(f"save to indexed and relocated: median {statistics.median(delays):.0f} ms, p95 {slow:.0f} ms")
    # Unlike the delay, this hardly depends on what else the machine is doing.
    busy = cpu_seconds(process) + cpu_seconds_of_workers(process) - busy
    print(f"CPU per save: mean {1000 * busy / edits:.0f} ms, at a load average of {os.getloadavg()[0]:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=5_000)
    edits = parser.parse_args().edits
    with harness.repository(harness.wheel("django", "5.1")) as folder:

        def query() -> harness.Cost:
            return harness.median(lambda: harness.myc(folder, "symbol", "get_random_string"))

        targets = relocation.targets(folder)[:ANCHORS]
        batch = "\n".join(json.dumps({"text": "A note", "anchors": [target]}) for target in targets)
        harness.myc(folder, "remember", "--batch", "-", stdin=batch)
        unwatched = query()
        harness.report("query, unwatched", unwatched, unwatched)
        with subprocess.Popen([harness.MYC, "watch", "--json"], cwd=folder, stdout=subprocess.PIPE) as watcher:
            try:
                assert watcher.stdout
                watcher.stdout.readline()
                harness.report("query, watched", query(), unwatched)
                report_idling(watcher.pid)
                report_saves(folder, targets, edits, watcher.pid, watcher.stdout)
            finally:
                watcher.terminate()


if __name__ == "__main__":
    main()
