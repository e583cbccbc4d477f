"""The cost of checking 5,000 anchors on Django, unchanged and across the upgrade from 4.2 to 5.1."""

from __future__ import annotations

import json
import random
import time
from collections import Counter
from pathlib import Path

from benchmarks import harness
from myc.anchors.core.document import Document
from myc.memory.service.request import Request

ANCHORS = 5_000
EDITED = "django/db/models/query.py"


def targets(folder: Path) -> list[str]:
    """Definitions, and one in five a statement inside a function."""
    chance = random.Random(1)
    found = []
    for file in sorted(folder.rglob("*.py")):
        for unit in Document(file.name, file.read_text()).units:
            start, end = unit.start, unit.end
            if unit.is_function and unit.node and chance.random() < 0.25:
                statement = chance.choice(unit.node.children[-1].named_children)
                start, end = statement.start_point[0] + 1, statement.end_point[0] + 1
            if unit.kind != "variable":
                found.append(f"{file.relative_to(folder)}:{start}-{end}")
    return chance.sample(found, ANCHORS)


def edit(folder: Path) -> None:
    with (folder / EDITED).open("a") as file:
        file.write("\nEDITED = True\n")


def warm_save(folder: Path) -> None:
    """What a watcher or a server pays for each save, once the index has caught up."""
    costs = []
    with Request.open(folder) as first:
        for _ in range(5):
            edit(folder)
            current = Request(first.stores).current
            current.index.current()
            statuses = current.statuses
            started = time.process_time()
            judged = statuses.catch_up()
            costs.append(time.process_time() - started)
    print(f"a save in a warm process: {min(costs) * 1000:.0f} CPU ms for {len(judged)} anchors")


def main() -> None:
    with harness.repository(harness.wheel("django", "4.2")) as folder:
        cold = harness.median(lambda: harness.cold_index(folder), 3)
        harness.report("cold index", cold, cold)
        batch = "\n".join(json.dumps({"text": "A note", "anchors": [target]}) for target in targets(folder))
        harness.report(f"remember {ANCHORS:,}", harness.myc(folder, "remember", "--batch", "-", stdin=batch), cold)

        def check(label: str) -> None:
            cost = harness.myc(folder, "anchor", "check")
            harness.report(label, cost, cold)
            print("   ", dict(Counter(anchor["status"] for anchor in cost.json["anchors"]).most_common()))

        check("first check")
        check("unchanged tree")
        edit(folder)
        check("one file edited")
        warm_save(folder)
        harness.git(folder, "checkout", "-q", ".")
        harness.commit_tree(folder, harness.wheel("django", "5.1"))
        check("upgrade to 5.1, with its indexing")
        edit(folder)
        check("one file edited after that")
        warm_save(folder)


if __name__ == "__main__":
    main()
