"""The `myc anchor` commands."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command
from myc.cli.commands.options import ANCHOR_TARGET, CI_FORMAT, SINCE, TARGET, id_of
from myc.cli.views import anchors as views
from myc.memory.service import anchors
from myc.workspace.errors import InputError
from myc.workspace.text import counted

_ANCHOR = id_of("an anchor or its note", "anchor", "note", name="anchor")


@command(
    SINCE,
    Argument(
        "--fail-on",
        choices=("suspect", "unverified", "gone"),
        action="append",
        help="exit with 1 if any anchor is this; `unverified` includes `gone`",
    ),
    Argument("--strict", action="store_true", help="exit with 1 if any anchor is unverified or gone"),
    CI_FORMAT,
    example="myc anchor check\nmyc anchor check --since origin/main --fail-on suspect --format github",
    paged=True,
)
def anchor_check(context: Context, options: Namespace) -> Answer:
    """Say where every anchor's code is now, and which notes may no longer hold.

    The text form lists those in most doubt first. If REV is a branch that has moved on, the change is taken from where
    HEAD parted from it.
    """
    fail_on = [*(options.fail_on or ()), *(["unverified"] if options.strict else ())]
    found = anchors.check(context.request, most_doubtful_first=not options.json, since=options.since, fail_on=fail_on)
    answer = views.checked(found, options.since)._replace(exit_code=int(found.has_failed))
    if options.format == "text" or options.json:
        return answer
    from myc.cli.views.anchor_annotations import RULES, annotate
    from myc.cli.views.annotations import for_ci

    annotations = annotate(anchors.shared_in_doubt(context.request, found.anchors.rows), found.failing)
    return for_ci(answer, options.format, annotations, RULES)


@command(_ANCHOR, example="myc anchor show a-71c0")
def anchor_show(context: Context, options: Namespace) -> Answer:
    """Compare an anchor's confirmed code with today's, and with each candidate."""
    return views.compared(anchors.compare(context.request, options.anchor))


@command(
    id_of("a note or a task", "note", "task", name="note"),
    ANCHOR_TARGET,
    example="myc anchor add n-3f9a src/cart.py::total",
)
def anchor_add(context: Context, options: Namespace) -> Answer:
    """Attach a note to more code."""
    return views.listing([anchors.add(context.request, options.note, options.target)])


@command(
    Argument("anchor", nargs="?", offers=_ANCHOR.offers, **_ANCHOR.settings),
    Argument(
        "target", nargs="?", metavar="TARGET", offers=TARGET.offers, help="where the code is, if not where myc found it"
    ),
    Argument("--moved", action="store_true", help="confirm every moved anchor that is not suspect instead"),
    example="myc anchor confirm a-71c0\nmyc anchor confirm --moved",
)
def anchor_confirm(context: Context, options: Namespace) -> Answer:
    """Vouch that a note holds for today's code, making its anchor fresh and clearing its doubt.

    What was confirmed before stays confirmed, so other branches are not affected.
    """
    if options.moved == (options.anchor is not None):
        raise InputError("usage", "Give either an ANCHOR or --moved. See `myc anchor confirm --help`.")
    if options.moved:
        confirmed = anchors.confirm_moved(context.request)
    else:
        confirmed = [anchors.confirm(context.request, options.anchor, options.target)]
    return views.listing(confirmed, f"Confirmed {counted(len(confirmed), 'anchor')}.")


@command(_ANCHOR, example="myc anchor rm a-71c0")
def anchor_rm(context: Context, options: Namespace) -> Answer:
    """Detach a note from some code. The note stays."""
    anchor = anchors.remove(context.request, options.anchor)
    return Answer({"anchors": [views.anchor_data(anchor)]}, [f"Removed {anchor.id} from {anchor.note}."])


@command(ANCHOR_TARGET, example="myc anchor of src/cart.py:10-40", paged=True)
def anchor_of(context: Context, options: Namespace) -> Answer:
    """List the anchors that overlap some code, with their notes."""
    return views.at_target(anchors.at(context.request, options.target), options.target)
