"""Commands that move notes, facts and tasks between this machine and git."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Context, command
from myc.workspace.text import counted


@command(example="myc sync")
def sync(context: Context, options: Namespace) -> Answer:
    """Publish what is new here into files for git to carry."""
    from myc.memory.facts.tiers import publish

    facts = publish(context.checkout)
    return Answer({"facts": facts}, [f"Published {counted(facts, 'fact')}."])
