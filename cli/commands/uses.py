"""Commands that ask who calls, uses and implements a definition."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command, depth
from myc.cli.views import uses as views
from myc.memory.service import uses

_DEFINITION = Argument(
    "target",
    metavar="TARGET",
    offers=("definition",),
    help="a definition; a name means all its overloads, and path:LINE the innermost one there",
)


@command(
    _DEFINITION,
    Argument("--direction", choices=("in", "out"), default="in", help="its callers (default), or what it calls"),
    Argument("--depth", type=depth, default=1, metavar="N|all", help="follow resolved calls this far (default: 1)"),
    example="myc callers get_random_string --depth 2",
    paged=True,
)
def callers(context: Context, options: Namespace) -> Answer:
    """List the calls of a definition, or the calls that it makes.

    A call is resolved when scopes, imports or types prove it. Possible calls come last, marked `?`.
    In a tree, `↺` marks a definition that is expanded elsewhere. Reading a property is a call.
    """
    found = uses.calls(context.request, options.target, options.direction, options.depth)
    return views.calls(found, options.direction, options.depth)


@command(
    _DEFINITION,
    Argument("--kind", choices=uses.USE_KINDS, help="list only the uses of this kind"),
    example="myc refs MAX_RETRIES\nmyc refs Order.total --kind write",
    paged=True,
)
def refs(context: Context, options: Namespace) -> Answer:
    """List every use of a function, type, constant or field.

    A use is resolved when scopes, imports or types prove it. Possible uses come last, marked `?`.
    """
    return views.refs(uses.refs(context.request, options.target, options.kind))


@command(_DEFINITION, example="myc implementations Storage.save", paged=True)
def implementations(context: Context, options: Namespace) -> Answer:
    """List a type's subclasses and implementers, or a method's overrides."""
    return views.implementations(uses.implementations(context.request, options.target))
