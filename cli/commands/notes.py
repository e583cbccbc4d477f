"""Commands that write, find and read notes."""

from __future__ import annotations

from argparse import Namespace

from myc.anchors.records import WEIGHTS
from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.cli.commands.options import ANCHORS, KIND, LEXICAL, NOT_SECRET, PRIORITY, SESSION, id_of
from myc.cli.reading import given_text
from myc.cli.views import notes as views
from myc.memory.notes.writing import Draft
from myc.memory.records import DEFAULT_PRIORITY
from myc.memory.service import notes as service
from myc.workspace.errors import InputError

_TAG = Argument("--tag", action="append", dest="tags", metavar="TAG", help="a one-word label; may be repeated")


@command(
    Argument("text", nargs="?", metavar="TEXT", help="the note, or - for stdin"),
    ANCHORS,
    Argument(
        "--passage",
        metavar="PATH:START-END",
        help="make the note from a passage that recall or why quoted; TEXT and --anchor replace its own",
    ),
    Argument("--private", action="store_true", help="keep it on this machine; it may then hold secrets"),
    NOT_SECRET,
    KIND,
    PRIORITY,
    _TAG,
    Argument("--reach", choices=("project", "session"), default="project", help="who sees it (default: project)"),
    SESSION,
    Argument("--batch", metavar="FILE", help='read lines of {"text", "anchors"} from FILE, or - for stdin'),
    example='myc remember "Round per line, as the tax office does" --anchor src/cart.py::total',
)
def remember(context: Context, options: Namespace) -> Answer:
    """Store a note, attached to the code that it describes.

    A repeat of a stored note is merged into it. A batch is stored whole or not at all.
    """
    from myc.cli.views import remembering as stored_views
    from myc.memory.service.remembering import store

    priority = DEFAULT_PRIORITY if options.priority is None else options.priority
    labelled = Draft(
        "",
        options.anchor,
        options.private,
        kind=options.kind or "note",
        priority=priority,
        tags=options.tags or (),
        reach=options.reach,
        not_secret=options.not_secret,
    )
    if options.batch is None:
        if options.text is None and options.passage is None:
            raise InputError("usage", "Give the note's TEXT, or --batch FILE, or --passage. See `myc remember --help`.")
        text = "" if options.text is None else given_text(options.text)
        draft = labelled._replace(text=text, passage=options.passage)
        return stored_views.one(store(context.request, [draft])[0])
    if options.text is not None or options.anchor:
        raise InputError("usage", "--batch takes texts and anchors from its lines. Leave out TEXT and --anchor.")
    if options.passage is not None:
        raise InputError("usage", '--batch takes passages from its lines, as {"passage": "..."}. Leave out --passage.')
    from myc.cli.batch import read_batch

    drafts = read_batch(None if options.batch == "-" else context.path(options.batch), labelled)
    if not drafts:
        context.warn("The batch is empty.")
    return stored_views.batch(store(context.request, drafts))


@command(
    Argument("query", nargs="*", metavar="QUERY", help="words, names or a question"),
    Argument(
        "--near",
        metavar="TARGET",
        offers=("definition",),
        help="ask from a place in the code: its notes, and those on its users and on what it uses",
    ),
    KIND,
    _TAG,
    LEXICAL,
    Argument("--explain", action="store_true", help="show the evidence and each factor of the score"),
    SESSION,
    example='myc recall "why do we round per line"',
    paged=True,
)
def recall(context: Context, options: Namespace) -> Answer:
    """Search the notes, and say where each one's code is now.

    A note whose code has moved, changed or gone ranks lower. Ten results are given by default. One that has little in
    common with the question is marked as weak. Passages of the project's docs and comments follow the notes.
    """
    from myc.cli.background import embed_the_rest
    from myc.cli.views.search import recalled
    from myc.memory.service.search import answer

    request, query = context.request, " ".join(options.query)
    found = answer(
        request, query, near=options.near, kind=options.kind, tags=options.tags or (), lexical=options.lexical
    )
    if found.unembedded:
        embed_the_rest(request)
    return recalled(found, options.offset, explain=options.explain, budget=request.paging.budget)


@command(
    Argument("--budget", type=at_least(0), metavar="BYTES", help="the most to print (default: 4000)"),
    SESSION,
    example="myc prime --budget 2000",
)
def prime(context: Context, options: Namespace) -> Answer:
    """Print the notes that an agent should start with, within a budget.

    Notes whose code is gone are left out, and the footer counts them. With no notes, it gives a short orientation.
    """
    from myc.memory.service.priming import prime

    return views.primed(prime(context.request, options.budget))


@command(
    Argument(
        "--status",
        choices=(*WEIGHTS, "suspect", "none", "retracted", "superseded"),
        metavar="S",
        help="one of: %(choices)s",
    ),
    Argument("--all-branches", action="store_true", help="also those that only other branches carry, and where"),
    SESSION,
    example="myc notes --status unverified",
    paged=True,
)
def notes(context: Context, options: Namespace) -> Answer:
    """List the notes, oldest first."""
    return views.listing(service.listed(context.request, options.status, all_branches=options.all_branches))


@command(id_of("a note", "note"), example="myc retract n-3f9a")
def retract(context: Context, options: Namespace) -> Answer:
    """Withdraw a note from every search. `myc show` still reads it."""
    return views.whole(service.retract(context.request, options.id))


@command(id_of("a note", "note"), example="myc restore n-3f9a")
def restore(context: Context, options: Namespace) -> Answer:
    """Undo a retraction, or adopt a note from another branch."""
    return views.whole(service.restore(context.request, options.id))


@command(
    id_of("a note", "note", name="note"),
    id_of("another", "note", name="other"),
    Argument("--supersedes", action="store_true", help="NOTE replaces OTHER, which leaves every search"),
    Argument("--remove", action="store_true", help="undo the links between the two"),
    example="myc link n-3f9a n-77b1 --supersedes",
)
def link(context: Context, options: Namespace) -> Answer:
    """Link two notes, so that finding one brings up the other."""
    if options.remove:
        found = service.unlink(context.request, options.note, options.other)
    else:
        found = [
            service.link(
                context.request, options.note, options.other, "supersedes" if options.supersedes else "relates"
            )
        ]
    rows = (f"{'Removed: ' if options.remove else ''}{views.link_text(made)}" for made in found)
    return Answer({"links": [made._asdict() for made in found]}, rows)
