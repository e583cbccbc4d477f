"""What doubt adds to the cost of a check, and fingerprints to that of `remember --batch`.

Each step runs twice from the same state: as it is, and in a process in which doubt is switched off. The ratios are of
CPU time, which a busy machine disturbs less than it does the clock.
"""

from __future__ import annotations

import argparse
import json
import re
import shutil
import sys
from pathlib import Path

from benchmarks import harness, relocation

_MAIN = "import sys\nfrom myc.cli.main import main\nsys.exit(main(sys.argv[1:]))"
_NO_DIFFERENCES = """
from myc.anchors import relocator, wide_search
from myc.memory.statuses import judging
relocator.with_difference = wide_search.with_difference = lambda verdict, *_: verdict
judging.Judge._with_doubt = lambda self, entries, *_: entries
"""
_NO_FINGERPRINTS = """
from myc.anchors.capturing import Capturer
Capturer.with_dependencies = lambda self, capture, text: capture
"""


def note_on(folder: Path, target: str) -> str:
    """It names three of the code's own words and a number, as real notes do."""
    path, start, end = re.split(r"[:-](?=\d+(?:-\d+)?$)", target)
    code = "\n".join((folder / path).read_text().split("\n")[int(start) - 1 : int(end)])
    words = [*dict.fromkeys(re.findall(r"\b[A-Za-z]+_\w+", code)), "value", "result", "name"]
    return f"`{words[0]}` checks `{words[len(words) // 3]}` before it uses `{words[len(words) // 2]}`, at most 3 times."


class Twins:
    """Two checkouts that go through the same steps, one of them without doubt."""

    def __init__(self, folder: Path, rounds: int) -> None:
        self.folders = {"with": folder, "without": folder.with_name(f"{folder.name}-without")}
        self._rounds = rounds
        shutil.copytree(folder, self.folders["without"])

    def step(self, label: str, switch: str, *arguments: str, stdin: str = "") -> harness.Cost:
        """The least of several runs counts. Each starts from the same local state."""
        costs: dict[str, list[harness.Cost]] = {side: [] for side in self.folders}
        for folder in self.folders.values():
            shutil.copytree(folder / ".myc", folder / ".git/before", dirs_exist_ok=True)
        for _ in range(1 if stdin else self._rounds):
            for side, folder in self.folders.items():
                shutil.copytree(folder / ".git/before", folder / ".myc", dirs_exist_ok=True)
                program = _MAIN if side == "with" else switch + _MAIN
                costs[side].append(
                    harness.measure([sys.executable, "-c", program, *arguments, "--json"], folder, stdin)
                )
        with_it, without = (min(each, key=lambda cost: cost.cpu) for each in costs.values())
        print(
            f"{label:34} {with_it.cpu:7.3f} CPU s, {without.cpu:7.3f} without: {with_it.cpu / without.cpu:5.2f}×",
            flush=True,
        )
        return with_it


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--anchors", type=int, default=relocation.ANCHORS)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with harness.repository(harness.wheel("django", "4.2")) as folder:
        targets = relocation.targets(folder)[: options.anchors]
        batch = "\n".join(json.dumps({"text": note_on(folder, target), "anchors": [target]}) for target in targets)
        twins = Twins(folder, options.rounds)
        try:
            _measure(twins, batch)
        finally:
            shutil.rmtree(twins.folders["without"])


def _measure(twins: Twins, batch: str) -> None:
    def check(label: str, switch: str = _NO_DIFFERENCES) -> None:
        answer = twins.step(label, switch, "anchor", "check").json
        fresh = sum(anchor["suspect"] and anchor["status"] == "fresh" for anchor in answer["anchors"])
        print(f"    {answer['suspects']:,} suspect, of which {fresh:,} fresh")

    def edit() -> None:
        for folder in twins.folders.values():
            relocation.edit(folder)

    def upgrade(version: str) -> None:
        for folder in twins.folders.values():
            harness.git(folder, "checkout", "-q", ".")
            harness.commit_tree(folder, harness.wheel("django", version))

    for folder in twins.folders.values():
        harness.myc(folder, "index")
    twins.step("remember", _NO_FINGERPRINTS, "remember", "--batch", "-", stdin=batch)
    check("first check")
    check("unchanged tree", switch="")
    edit()
    check("one file edited")
    upgrade("4.2.1")
    check("patch release, with its indexing")
    upgrade("5.1")
    check("upgrade to 5.1, with its indexing")
    edit()
    check("one file edited after that")


if __name__ == "__main__":
    main()
