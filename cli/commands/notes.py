"""Commands that write, find and read notes."""

from __future__ import annotations

from argparse import Namespace

from myc.anchors.records import WEIGHTS
from myc.cli import searching, views
from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.cli.commands.options import ANCHORS, KIND, PRIORITY, SESSION, id_of
from myc.cli.reading import given_text
from myc.memory import notes as library
from myc.memory.records import DEFAULT_PRIORITY
from myc.workspace.errors import InputError
from myc.workspace.text import counted

_TAG = Argument("--tag", action="append", dest="tags", metavar="TAG", help="a one-word label; may be repeated")


@command(
    Argument("text", nargs="?", metavar="TEXT", help="the note, or - for stdin"),
    ANCHORS,
    Argument("--private", action="store_true", help="keep it on this machine; it may then hold secrets"),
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

    A batch is stored whole or not at all.
    """
    priority = DEFAULT_PRIORITY if options.priority is None else options.priority
    labelled = library.Draft(
        "",
        options.anchor,
        options.private,
        kind=options.kind or "note",
        priority=priority,
        tags=options.tags or (),
        reach=options.reach,
    )
    if options.batch is None:
        if options.text is None:
            raise InputError("usage", "Give the note's TEXT, or --batch FILE. See `myc remember --help`.")
        draft = labelled._replace(text=given_text(options.text))
        (note,) = library.remember(context.checkout, [draft])
        return Answer(views.note_data(note), [f"Remembered {note.id}", *map(views.anchor_text, note.anchors)])
    if options.text is not None or options.anchor:
        raise InputError("usage", "--batch takes texts and anchors from its lines. Leave out TEXT and --anchor.")
    from myc.cli.batch import read_batch

    drafts = read_batch(None if options.batch == "-" else context.path(options.batch), labelled)
    if not drafts:
        context.warn("The batch is empty.")
    stored = library.remember(context.checkout, drafts)
    anchors = sum(len(note.anchors) for note in stored)
    footer = f"Remembered {counted(len(stored), 'note')} with {counted(anchors, 'anchor')}."
    return Answer({"notes": list(map(views.note_data, stored))}, footer=footer)


@command(
    Argument("query", nargs="*", metavar="QUERY", help="words, names or a question"),
    Argument(
        "--near",
        metavar="TARGET",
        offers=("definition",),
        help="ask from a place in the code: its notes, its callers' and its callees'",
    ),
    KIND,
    _TAG,
    searching.LEXICAL,
    Argument("--explain", action="store_true", help="show the evidence and each factor of the score"),
    SESSION,
    example='myc recall "why do we round per line"',
    pages="results",
)
def recall(context: Context, options: Namespace) -> Answer:
    """Search the notes, and say where each one's code is now.

    A note whose code has moved, changed or gone ranks lower. Ten results are given by default.
    """
    from myc.memory.ranking.recall import Method, recall

    limit = options.limit or searching.DEFAULT_RESULTS
    method = Method(vector=not options.lexical)
    mode, results, has_more = recall(
        context.checkout,
        " ".join(options.query),
        limit,
        method,
        near=options.near,
        kind=options.kind,
        tags=options.tags or (),
        offset=options.offset,
    )
    data, rows = [], []
    for note, score, explanation in results:
        data.append(
            {**views.note_data(note), "score": round(score, 6), **({"explain": explanation} if options.explain else {})}
        )
        rows.append(views.note_text(note) + views.explanation_text(score, explanation, in_full=options.explain))
    outcome = "" if results else "No more notes match." if options.offset else "No note matches."
    footer = searching.finish(context, mode, has_more and options.offset + limit, outcome)
    return Answer({"mode": mode, "results": data}, rows, footer)


@command(
    Argument("--budget", type=at_least(0), metavar="BYTES", help="the most to print (default: 4000)"),
    SESSION,
    example="myc prime --budget 2000",
)
def prime(context: Context, options: Namespace) -> Answer:
    """Print the notes that an agent should start with, within a budget.

    Notes whose code is gone are left out, and the footer counts them.
    """
    from myc.memory.ranking.prime import DEFAULT_BUDGET, prime

    primed = prime(context.checkout, DEFAULT_BUDGET if options.budget is None else options.budget)
    data = {
        "notes": list(map(views.note_data, primed.notes)),
        "hidden": primed.hidden._asdict(),
        "pins": primed.pins.splitlines(),
        "claimed": primed.claimed.splitlines(),
    }
    return Answer(data, footer=primed.text.removesuffix("\n") or "No notes yet. `myc remember` stores one.")


@command(
    Argument(
        "--status", choices=(*WEIGHTS, "none", "retracted", "superseded"), metavar="S", help="one of: %(choices)s"
    ),
    SESSION,
    example="myc notes --status unverified",
    pages="notes",
)
def notes(context: Context, options: Namespace) -> Answer:
    """List the notes, oldest first."""
    found = library.list_notes(context.checkout, options.status)
    shown = context.page(found)
    return Answer(
        {"notes": list(map(views.note_data, shown))}, map(views.note_text, shown), f"{counted(len(found), 'note')}."
    )


@command(id_of("a note", "note"), example="myc retract n-3f9a")
def retract(context: Context, options: Namespace) -> Answer:
    """Withdraw a note from every search. `myc show` still reads it."""
    from myc.cli.views.items import whole_note

    return whole_note(context.checkout, library.retract(context.checkout, options.id))


@command(
    id_of("a note", "note", name="note"),
    id_of("another", "note", name="other"),
    Argument("--supersedes", action="store_true", help="NOTE replaces OTHER, which leaves every search"),
    Argument("--remove", action="store_true", help="undo the links between the two"),
    example="myc link n-3f9a n-77b1 --supersedes",
)
def link(context: Context, options: Namespace) -> Answer:
    """Link two notes, so that finding one brings up the other."""
    from myc.memory import links

    if options.remove:
        found = links.unlink(context.checkout, options.note, options.other)
    else:
        kind: links.LinkKind = "supersedes" if options.supersedes else "relates"
        found = [links.link(context.checkout, options.note, options.other, kind)]
    rows = (f"{'Removed: ' if options.remove else ''}{views.link_text(made)}" for made in found)
    return Answer({"links": [made._asdict() for made in found]}, rows)
