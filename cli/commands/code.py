"""Commands that build the index and ask it about code."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command, depth
from myc.cli.views import code as views
from myc.memory.service import code


@command(example="myc init")
def init(context: Context, options: Namespace) -> Answer:
    """Set up a workspace here.

    Inside a git repository every command does this by itself. Nothing that git tracks is changed.
    """
    root = code.init(context.open(or_here=True))
    return Answer({"root": root}, [f"myc is ready in {root}. Try `myc index`, or `myc remember TEXT --anchor TARGET`."])


@command(Argument("--full", action="store_true", help="parse every file again"), example="myc index")
def index(context: Context, options: Namespace) -> Answer:
    """Bring the index up to date, and say what was skipped.

    Every query does this by itself. Outside git, the current folder becomes a workspace.
    """
    return views.indexed(code.index(context.open(or_here=True), full=options.full))


@command(
    Argument("name", metavar="NAME", offers=("definition",), help="a name, Qualified.name or path::Qualified.name"),
    example="myc symbol Session.commit",
    paged=True,
)
def symbol(context: Context, options: Namespace) -> Answer:
    """Find where a name is defined, with the notes anchored there."""
    return views.symbols(code.symbols(context.request, options.name), options.name)


@command(
    Argument(
        "target", metavar="TARGET", offers=("definition",), help="a definition; path:LINE means the innermost one there"
    ),
    Argument("--direction", choices=("in", "out"), default="in", help="its callers (default), or what it calls"),
    Argument("--depth", type=depth, default=1, metavar="N|all", help="follow resolved calls this far (default: 1)"),
    example="myc callers get_random_string --depth 2",
    paged=True,
)
def callers(context: Context, options: Namespace) -> Answer:
    """List the calls of a definition, or the calls that it makes.

    A call is resolved when scopes, imports or types prove it. Possible calls come last, marked `?`.
    In a tree, `↺` marks a definition that is expanded elsewhere.
    """
    found = code.calls(context.request, options.target, options.direction, options.depth)
    return views.calls(found, options.direction, options.depth)
