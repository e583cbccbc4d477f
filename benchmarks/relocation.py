"""The cost of checking 5,000 anchors on Django, unchanged and across the upgrade from 4.2 to 5.1."""

from __future__ import annotations

import json
import random
from collections import Counter
from pathlib import Path

from benchmarks import harness
from myc.anchors.core.document import Document

ANCHORS = 5_000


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

        def edit() -> None:
            with (folder / "django/db/models/query.py").open("a") as file:
                file.write("\nEDITED = True\n")

        check("first check")
        check("unchanged tree")
        edit()
        check("one file edited")
        harness.git(folder, "checkout", "-q", ".")
        harness.commit_tree(folder, harness.wheel("django", "5.1"))
        check("upgrade to 5.1, with its indexing")
        edit()
        check("one file edited after that")


if __name__ == "__main__":
    main()
