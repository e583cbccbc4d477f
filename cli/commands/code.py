"""Commands that build the index and ask it about code."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command, depth
from myc.cli.views.code import call_text, symbol_data, symbol_text
from myc.workspace.text import counted

_MOST_PROBLEMS_SHOWN = 10


@command(example="myc init")
def init(context: Context, options: Namespace) -> Answer:
    """Set up a workspace here.

    Inside a git repository every command does this by itself. Nothing that git tracks is changed.
    """
    checkout = context.open(or_here=True)
    checkout.log.position()
    root = checkout.workspace.root
    return Answer({"root": root}, [f"myc is ready in {root}. Try `myc index`, or `myc remember TEXT --anchor TARGET`."])


@command(Argument("--full", action="store_true", help="parse every file again"), example="myc index")
def index(context: Context, options: Namespace) -> Answer:
    """Bring the index up to date, and say what was skipped.

    Every query does this by itself. Outside git, the current folder becomes a workspace.
    """
    checkout = context.open(or_here=True)
    summary = checkout.index.summary(checkout.index.refresh(full=options.full, progress=checkout.progress))
    data = summary._asdict()
    rows = []
    for key, problems in (("skipped", summary.skipped), ("partly_parsed", summary.partly_parsed)):
        data[key] = [problem._asdict() for problem in problems]
        fate = key.replace("_", " ")
        rows += [f"{fate} {path}: {reason}" for path, reason in problems[:_MOST_PROBLEMS_SHOWN]]
        if len(problems) > _MOST_PROBLEMS_SHOWN:
            rows.append(f"… and {len(problems) - _MOST_PROBLEMS_SHOWN:,} more {fate}, which --json lists")
    footer = (
        f"Indexed {counted(summary.files, 'file')} ({summary.parsed:,} parsed now), "
        f"{counted(summary.symbols, 'symbol')}; {len(summary.skipped):,} skipped, "
        f"{len(summary.partly_parsed):,} partly parsed, {summary.other_files:,} in no known language."
    )
    return Answer(data, rows, footer)


@command(
    Argument("name", metavar="NAME", offers=("definition",), help="a name, Qualified.name or path::Qualified.name"),
    example="myc symbol Session.commit",
    pages="symbols",
)
def symbol(context: Context, options: Namespace) -> Answer:
    """Find where a name is defined, with the notes anchored there."""
    from myc.memory import code

    found = code.symbols(context.checkout, options.name)
    if not found and (suggestion := context.checkout.targets.suggestion(options.name)):
        context.warn(suggestion)
    shown = context.page(found)
    footer = "" if found else f"No symbol is named {options.name}."
    return Answer({"symbols": list(map(symbol_data, shown))}, map(symbol_text, shown), footer)


@command(
    Argument(
        "target", metavar="TARGET", offers=("definition",), help="a definition; path:LINE means the innermost one there"
    ),
    Argument("--direction", choices=("in", "out"), default="in", help="its callers (default), or what it calls"),
    Argument("--depth", type=depth, default=1, metavar="N|all", help="follow resolved calls this far (default: 1)"),
    example="myc callers get_random_string --depth 2",
    pages="calls",
)
def callers(context: Context, options: Namespace) -> Answer:
    """List the calls of a definition, or the calls that it makes.

    A call is resolved when scopes, imports or types prove it. Possible calls come last, marked `?`.
    In a tree, `↺` marks a definition that is expanded elsewhere.
    """
    from myc.cli.views.call_tree import as_tree
    from myc.memory import code

    target, calls = code.calls(context.checkout, options.target, options.direction, options.depth)
    tree = context.page(as_tree(target.symbol, calls, options.direction))
    shown = [(branch, code.notes_at(context.checkout, branch.call.path, branch.call.line)) for branch in tree]
    resolved = sum(call.confidence == "resolved" for call in calls)
    footer = f"{resolved:,} resolved and {len(calls) - resolved:,} possible: {symbol_text(target)}"
    data = {"target": symbol_data(target), "calls": [{**b.call._asdict(), "notes": notes} for b, notes in shown]}
    return Answer(data, (call_text(b, options.direction, options.depth != 1, notes) for b, notes in shown), footer)
