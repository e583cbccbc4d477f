"""Commands that build the index and ask it about code."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command
from myc.cli.views import code as views
from myc.memory.service import code


@command(example="myc init")
def init(context: Context, options: Namespace) -> Answer:
    """Set up a workspace here.

    Inside a git repository every command does this by itself. Nothing that git tracks is changed.
    """
    root = code.init(context.open(or_here=True))
    return Answer({"root": root}, [f"myc is ready in {root}. Try `myc index`, or `myc remember TEXT --anchor TARGET`."])


@command(
    Argument("--full", action="store_true", help="parse every file again"),
    Argument("--passages", action="store_true", help="also read all docs and comments now, and not when first asked"),
    example="myc index",
)
def index(context: Context, options: Namespace) -> Answer:
    """Bring the index up to date, and say what was skipped.

    Every query does this by itself. Outside git, the current folder becomes a workspace.
    """
    request = context.open(or_here=True)
    answer = views.indexed(code.index(request, full=options.full))
    if not options.passages:
        return answer
    from myc.cli.views.passages import with_count
    from myc.memory.service.passages import read_all

    return with_count(answer, read_all(request))


@command(
    Argument("name", metavar="NAME", offers=("definition",), help="a name, Qualified.name or path::Qualified.name"),
    example="myc symbol Session.commit",
    paged=True,
)
def symbol(context: Context, options: Namespace) -> Answer:
    """Find where a name is defined, with the notes anchored there."""
    return views.symbols(code.symbols(context.request, options.name), options.name)
