"""The cost of writing and using a report of 5,000 notes on Django, anchored in 4.2 and read in 5.1."""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from playwright.sync_api import Browser, expect

from benchmarks import harness, relocation
from tests.support.browser import NO_CHROMIUM, chromium, find_chromium

QUERIES = ("q", "query", "models query", "admin options get", "no such words", "")
_PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
# Reading a size forces the layout, which is part of what a keystroke costs.
_SEARCH = """(query) => {
  const search = document.getElementById("search");
  const started = performance.now();
  search.value = query;
  search.dispatchEvent(new Event("input"));
  document.body.offsetHeight;
  return performance.now() - started;
}"""


def use(browser: Browser, report: Path) -> tuple[float, float]:
    """Medians of five, in milliseconds: until the first paint with notes, and for the slowest search."""
    loads, searches = [], []
    for _ in range(5):
        with browser.new_page(offline=True) as page:
            page.goto(report.as_uri())
            loads.append(page.evaluate(_PAINTED))
            searches.append(max(page.evaluate(_SEARCH, query) for query in QUERIES))
    return statistics.median(loads), statistics.median(searches)


def settle(browser: Browser, folder: Path) -> tuple[float, float]:
    """In seconds: until the served page has loaded, and until ten notes that are dropped without a pause are stored."""
    command = [Path(sys.executable).with_name("myc"), "report", "--serve"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as server, browser.new_page() as page:
        try:
            url = json.loads(server.stdout.readline())["url"]
            started = time.perf_counter()
            page.goto(url)
            loaded = time.perf_counter()
            page.keyboard.type("d" * 10)
            expect(page.locator("#saving")).to_have_text("", timeout=600_000)
            expect(page.locator(".problem")).to_have_count(0)
            return loaded - started, time.perf_counter() - loaded
        finally:
            server.terminate()


def main() -> None:
    if not (program := find_chromium()):
        raise SystemExit(NO_CHROMIUM)
    with harness.repository(harness.wheel("django", "4.2")) as folder:
        cold = harness.median(lambda: harness.cold_index(folder), 3)
        harness.report("cold index", cold, cold)
        harness.myc(folder, "report", "--output", ".myc/local/empty.html")
        notes = ({"text": f"A note on {target}", "anchors": [target]} for target in relocation.targets(folder))
        harness.myc(folder, "remember", "--batch", "-", stdin="\n".join(map(json.dumps, notes)))
        harness.commit_tree(folder, harness.wheel("django", "5.1"))
        harness.myc(folder, "anchor", "check")
        for label, seconds in (("report without call graphs", "0"), ("report with every call graph", "600")):
            cost = harness.myc(folder, "report", "--graph-seconds", seconds)
            harness.report(label, cost, cold)
            print(f"    {(folder / cost.json['path']).stat().st_size / 1e6:.1f} MB")
        with chromium(program) as browser:
            empty, _ = use(browser, folder / ".myc/local/empty.html")
            load, search = use(browser, folder / cost.json["path"])
            served, settled = settle(browser, folder)
        print(f"served: load {served:.1f} s, and {settled:.1f} s to store ten answers")
        print(f"load {load:.0f} ms, {load / empty:.1f}× the {empty:.0f} ms of a page without notes")
        print(f"slowest search {search:.0f} ms")


if __name__ == "__main__":
    main()
