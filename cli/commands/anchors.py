"""The `myc anchor` commands."""

from __future__ import annotations

from argparse import Namespace
from collections import Counter
from collections.abc import Sequence

from myc.anchors.records import WEIGHTS
from myc.cli import views
from myc.cli.command import Answer, Argument, Context, command
from myc.cli.commands.options import TARGET, id_of
from myc.memory import anchoring
from myc.memory.records import Anchor
from myc.workspace.errors import InputError
from myc.workspace.text import counted

_ANCHOR = id_of("an anchor or its note", "anchor", "note", name="anchor")


@command(
    Argument("--strict", action="store_true", help="exit with 1 if any anchor is unverified or gone"),
    Argument("--format", choices=("text", "github", "sarif"), default="text", help="annotations for CI, never cut"),
    example="myc anchor check\nmyc anchor check --strict --format github",
    pages="anchors",
)
def anchor_check(context: Context, options: Namespace) -> Answer:
    """Say where every anchor's code is now.

    The text form lists those in most doubt first.
    """
    anchors = anchoring.check(context.checkout)
    counts = Counter(anchor.status for anchor in anchors)
    footer = f"{counted(len(anchors), 'anchor')}: {', '.join(f'{counts[status]:,} {status}' for status in WEIGHTS)}."
    ordered = anchors if options.json else sorted(anchors, key=lambda anchor: anchor.weight)
    failed = options.strict and counts["unverified"] + counts["gone"] > 0
    if options.strict and not anchors:
        context.warn("There is no anchor to check. Notes reach another clone through `myc sync` and a commit.")
    if options.format == "text" or options.json:
        return _listing(context.page(ordered), footer)._replace(exit_code=int(failed))
    from myc.cli.views.annotations import annotate, as_sarif, as_workflow_commands

    found = annotate(context.checkout, context.page(ordered), strict=options.strict)
    lines = [as_sarif(found)] if options.format == "sarif" else [*as_workflow_commands(found), footer]
    return Answer({}, lines, exit_code=int(failed), style="verbatim")


@command(_ANCHOR, example="myc anchor show a-71c0")
def anchor_show(context: Context, options: Namespace) -> Answer:
    """Compare an anchor's confirmed code with today's, and with each candidate."""
    from myc.memory.comparison import compare

    anchor, origin, confirmed, diffs = compare(context.checkout, options.anchor)
    rows = [views.anchor_text(anchor)]
    for place, diff in diffs:
        rows += ["", f"--- confirmed {origin}", f"+++ {'today' if place == anchor.place else 'candidate'} {place}"]
        rows.append(diff or "(the same text)")
    if not diffs:
        rows += ["", f"--- confirmed {origin}", confirmed]
    comparisons = [{**place._asdict(), "diff": diff} for place, diff in diffs]
    return Answer(
        {"anchors": [views.anchor_data(anchor)], "confirmed": confirmed, "diffs": comparisons}, rows, style="diff"
    )


@command(
    id_of("a note or a task", "note", "task", name="note"), TARGET, example="myc anchor add n-3f9a src/cart.py::total"
)
def anchor_add(context: Context, options: Namespace) -> Answer:
    """Attach a note to more code."""
    return _listing([anchoring.add(context.checkout, options.note, options.target)])


@command(
    Argument("anchor", nargs="?", offers=_ANCHOR.offers, **_ANCHOR.settings),
    Argument(
        "target", nargs="?", metavar="TARGET", offers=TARGET.offers, help="where the code is, if not where myc found it"
    ),
    Argument("--moved", action="store_true", help="confirm every moved anchor instead"),
    example="myc anchor confirm a-71c0\nmyc anchor confirm --moved",
)
def anchor_confirm(context: Context, options: Namespace) -> Answer:
    """Vouch that a note holds for today's code, making its anchor fresh.

    What was confirmed before stays confirmed, so other branches are not affected.
    """
    if options.moved == (options.anchor is not None):
        raise InputError("usage", "Give either an ANCHOR or --moved. See `myc anchor confirm --help`.")
    if options.moved:
        anchors = anchoring.confirm_moved(context.checkout)
    else:
        anchors = [anchoring.confirm(context.checkout, options.anchor, options.target)]
    return _listing(anchors, f"Confirmed {counted(len(anchors), 'anchor')}.")


@command(_ANCHOR, example="myc anchor rm a-71c0")
def anchor_rm(context: Context, options: Namespace) -> Answer:
    """Detach a note from some code. The note stays."""
    anchor = anchoring.remove(context.checkout, options.anchor)
    return Answer({"anchors": [views.anchor_data(anchor)]}, [f"Removed {anchor.id} from {anchor.note}."])


@command(TARGET, example="myc anchor of src/cart.py:10-40", pages="anchors")
def anchor_of(context: Context, options: Namespace) -> Answer:
    """List the anchors that overlap some code, with their notes."""
    anchors = context.page(anchoring.at(context.checkout, options.target))
    rows = (
        f"{views.anchor_text(anchor)}\n    {views.preview(anchoring.owner(context.checkout, anchor.note))}"
        for anchor in anchors
    )
    return _listing(anchors, "" if anchors else f"Nothing is anchored to {options.target}.")._replace(rows=list(rows))


def _listing(anchors: Sequence[Anchor], footer: str = "") -> Answer:
    return Answer({"anchors": list(map(views.anchor_data, anchors))}, map(views.anchor_text, anchors), footer)
