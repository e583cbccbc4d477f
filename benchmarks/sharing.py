"""`ready` at 100,000 tasks, a clone taking in 100,000 operations, and the import of a beads export."""

from __future__ import annotations

import argparse
import random
import tempfile
from pathlib import Path

from benchmarks import harness
from benchmarks.recall import warm
from myc.cli import arguments, output
from myc.cli.command import Context
from myc.memory.checkout import Checkout
from myc.memory.sharing.syncing import sync
from myc.memory.storage.log import Edit, new_id
from myc.memory.tasks import claims

TASKS = 100_000


def tasks(chance: random.Random) -> list[Edit]:
    """A third have a parent, a third a blocker, and half are closed."""
    edits: list[Edit] = []
    for number in range(TASKS):
        fields = {
            "title": f"Task {number}",
            "priority": chance.randrange(5),
            "status": chance.choice(["open", "closed"]),
        }
        if edits and number % 3:
            other = chance.choice(edits).item
            fields |= {"parent": other} if number % 3 == 1 else {f"needs:{other}": True}
        edits.append(Edit("task", new_id("task"), fields, private=False))
    return edits


def page(checkout: Checkout) -> str:
    """What `myc ready` prints, and what the MCP server answers."""
    command = arguments.load("ready")
    options = arguments.parser_for("ready", command).read([])
    context = Context(checkout.workspace.root, options)
    context.checkout = checkout
    return output.as_text(command.run(context, options), command.pages, options)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beads", type=Path, metavar="FILE", help="a real export to time as well")
    export = parser.parse_args().beads
    with tempfile.TemporaryDirectory() as scratch:
        origin, clone, empty = (Path(scratch, name) for name in ("origin", "clone", "empty"))
        for folder in (origin, empty):
            harness.git(Path(scratch), "init", "-q", str(folder))
        bare = harness.median(lambda: harness.myc(empty, "ready"))
        harness.report("ready, with no tasks", bare, bare)
        if export:
            harness.report("import-beads", harness.myc(empty, "import-beads", str(export.absolute())), bare)
        with Checkout(str(origin)) as checkout:
            checkout.log.write(tasks(random.Random(1)))
            sync(checkout)
            warm("ready, a page of text", checkout, [""] * 200, lambda _: page(checkout))
            warm("ready, all of them", checkout, [""] * 10, lambda _: claims.ready(checkout))
            warm("ready --claim", checkout, [""] * 200, lambda _: claims.claim(checkout))
        harness.git(origin, "add", "-A")
        harness.git(origin, "commit", "-qm", "Tasks")
        harness.git(origin, "clone", "-q", ".", str(clone))
        harness.report("a clone's first command", harness.myc(clone, "ready", "--limit", "1"), bare)


if __name__ == "__main__":
    main()
