"""Commands that write, find and read notes."""

from __future__ import annotations

from argparse import Namespace

from myc.anchors.records import WEIGHTS
from myc.cli import views
from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.cli.reading import given_text
from myc.memory import notes as library
from myc.memory import prime as priming
from myc.memory.records import Note, tag
from myc.workspace.errors import InputError
from myc.workspace.text import counted

_ID = Argument("id", metavar="ID", help="an id, or the start of it")
_DEFAULT_RESULTS = 10


@command(
    Argument("text", nargs="?", metavar="TEXT", help="the note, or - for stdin"),
    Argument("--anchor", action="append", default=[], metavar="TARGET", help="the code it is about; may be repeated"),
    Argument("--private", action="store_true", help="keep it on this machine; it may then hold secrets"),
    Argument("--batch", metavar="FILE", help='read lines of {"text", "anchors"} from FILE, or - for stdin'),
    example='myc remember "Round per line, as the tax office does" --anchor src/cart.py::total',
)
def remember(context: Context, options: Namespace) -> Answer:
    """Store a note, attached to the code that it describes.

    A batch is stored whole or not at all.
    """
    if options.batch is None:
        if options.text is None:
            raise InputError("usage", "Give the note's TEXT, or --batch FILE. See `myc remember --help`.")
        draft = library.Draft(given_text(options.text), options.anchor, options.private)
        (note,) = library.remember(context.checkout, [draft])
        return Answer(views.note_data(note), [f"Remembered {note.id}", *map(views.anchor_text, note.anchors)])
    if options.text is not None or options.anchor:
        raise InputError("usage", "--batch takes texts and anchors from its lines. Leave out TEXT and --anchor.")
    from myc.cli.batch import read_batch

    drafts = read_batch(None if options.batch == "-" else context.path(options.batch), options.private)
    if not drafts:
        context.warn("The batch is empty.")
    stored = library.remember(context.checkout, drafts)
    anchors = sum(len(note.anchors) for note in stored)
    footer = f"Remembered {counted(len(stored), 'note')} with {counted(anchors, 'anchor')}."
    return Answer({"notes": list(map(views.note_data, stored))}, footer=footer)


@command(
    Argument("query", nargs="+", metavar="QUERY", help="words, names or a question"),
    example='myc recall "why do we round per line"',
    pages="results",
)
def recall(context: Context, options: Namespace) -> Answer:
    """Search the notes, and say where each one's code is now.

    A note whose code has moved, changed or gone ranks lower. Ten results are given by default.
    """
    from myc.memory.recall import recall

    last = options.offset + (options.limit or _DEFAULT_RESULTS)
    mode, results, matches = recall(context.checkout, " ".join(options.query), last)
    if matches > last:
        context.warn(f"{matches - last:,} weaker matches left out. Go on with --offset {last}.")
    results = results[options.offset :]
    data = [{**views.note_data(note), "score": round(score, 6)} for note, score in results]
    rows = (views.note_text(note) for note, _ in results)
    return Answer({"mode": mode, "results": data}, rows, "" if matches else "No note matches.")


@command(
    Argument("--budget", type=at_least(0), default=priming.DEFAULT_BUDGET, metavar="BYTES", help="default %(default)s"),
    example="myc prime --budget 2000",
)
def prime(context: Context, options: Namespace) -> Answer:
    """Print the notes that an agent should start with, within a budget.

    Notes whose code is gone are left out, and the footer counts them.
    """
    primed = priming.prime(context.checkout, options.budget)
    data = {"notes": list(map(views.note_data, primed.notes)), "hidden": primed.hidden._asdict()}
    return Answer(data, footer=primed.text.removesuffix("\n") or "No notes yet. `myc remember` stores one.")


@command(
    Argument("--status", choices=(*WEIGHTS, "none", "retracted"), metavar="S", help="one of: %(choices)s"),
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


@command(_ID, example="myc show n-3f9a")
def show(context: Context, options: Namespace) -> Answer:
    """Print a note whole, with its anchors and its earlier texts."""
    return _whole(context, library.show(context.checkout, options.id))


@command(
    _ID,
    Argument("--text", required=True, metavar="TEXT", help="the new text, or - for stdin"),
    example='myc update n-3f9a --text "Round once, at the end"',
)
def update(context: Context, options: Namespace) -> Answer:
    """Change a note's text. The earlier text is kept."""
    return _whole(context, library.update(context.checkout, options.id, given_text(options.text)))


@command(_ID, example="myc retract n-3f9a")
def retract(context: Context, options: Namespace) -> Answer:
    """Withdraw a note from every search. `myc show` still reads it."""
    return _whole(context, library.retract(context.checkout, options.id))


def _whole(context: Context, note: Note) -> Answer:
    earlier = library.earlier_texts(context.checkout, note)
    heading = " ".join(filter(None, (note.id, tag(note.status), *views.marks(note), f"written {note.created}")))
    rows = [
        heading,
        note.text,
        *map(views.anchor_text, note.anchors),
        *(f"earlier: {text}" for text in reversed(earlier)),
    ]
    return Answer({**views.note_data(note), "earlier_texts": earlier}, rows)
