"""The watcher on Django with anchors: the delay after a save, its idle cost, and its memory over many edits."""

from __future__ import annotations

import argparse
import json
import os
import random
import statistics
import subprocess
import time
from pathlib import Path

from benchmarks import harness, relocation

ANCHORS = 1_000
IDLE_SECONDS = 20


def resident_mb(process: int) -> float:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(process: int) -> float:
    return int(Path(f"/proc/{process}/schedstat").read_text().split()[0]) / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=5_000)
    edits = parser.parse_args().edits
    with harness.repository(harness.wheel("django", "5.1")) as folder:
        targets = relocation.targets(folder)[:ANCHORS]
        batch = "\n".join(json.dumps({"text": "A note", "anchors": [target]}) for target in targets)
        harness.myc(folder, "remember", "--batch", "-", stdin=batch)
        unwatched = harness.median(lambda: harness.myc(folder, "symbol", "get_random_string"))
        with subprocess.Popen([harness.MYC, "watch", "--json"], cwd=folder, stdout=subprocess.PIPE) as watcher:
            try:
                assert watcher.stdout
                watcher.stdout.readline()
                harness.report("query, unwatched", unwatched, unwatched)
                watched = harness.median(lambda: harness.myc(folder, "symbol", "get_random_string"))
                harness.report("query, watched", watched, unwatched)
                busy = cpu_seconds(watcher.pid)
                time.sleep(IDLE_SECONDS)
                share = (cpu_seconds(watcher.pid) - busy) / IDLE_SECONDS
                print(f"idle: {share:.3%} of a core, {resident_mb(watcher.pid):.0f} MB")
                paths = sorted({target.partition(":")[0] for target in targets})
                delays = []
                for count, path in enumerate(random.Random(1).choices(paths, k=edits), 1):
                    text = (folder / path).read_text()
                    started = time.perf_counter()
                    (folder / path).write_text(
                        text.removeprefix("EDITED = 1\n") if "EDITED" in text else f"EDITED = 1\n{text}"
                    )
                    while path not in json.loads(watcher.stdout.readline())["paths"]:
                        pass
                    delays.append(1000 * (time.perf_counter() - started))
                    if count % (edits // 5) == 0:
                        print(f"after {count:,} edits: {resident_mb(watcher.pid):.0f} MB")
            finally:
                watcher.terminate()
        slow = statistics.quantiles(delays, n=20)[-1]
        print(f"save to indexed and relocated: median {statistics.median(delays):.0f} ms, p95 {slow:.0f} ms")


if __name__ == "__main__":
    main()
