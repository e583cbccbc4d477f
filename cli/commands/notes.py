"""Commands that write, find and read notes."""

from __future__ import annotations

from argparse import Namespace

from myc.anchors.records import WEIGHTS
from myc.cli import searching, views
from myc.cli.command import Answer, Argument, Context, at_least, command
from myc.cli.commands.options import ANCHORS, PRIORITY, SESSION, id_of
from myc.cli.output import DEFAULT_BUDGET
from myc.cli.reading import given_text
from myc.memory import notes as library
from myc.memory.records import DEFAULT_PRIORITY, KINDS, Note, marks, tag
from myc.workspace.errors import InputError
from myc.workspace.text import counted

_KIND = Argument("--kind", choices=KINDS, help="a decision, or a plain note")
_TAG = Argument("--tag", action="append", dest="tags", metavar="TAG", help="a one-word label; may be repeated")


@command(
    Argument("text", nargs="?", metavar="TEXT", help="the note, or - for stdin"),
    ANCHORS,
    Argument("--private", action="store_true", help="keep it on this machine; it may then hold secrets"),
    _KIND,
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
        "", options.anchor, options.private, "", options.kind or "note", priority, options.tags or (), options.reach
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
    Argument("--near", metavar="TARGET", help="ask from a place in the code: its notes, its callers' and its callees'"),
    _KIND,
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


@command(id_of("a note, an anchor, a task or an episode"), example="myc show n-3f9a")
def show(context: Context, options: Namespace) -> Answer:
    """Print a note whole, with its anchors and earlier texts, or any other item."""
    if options.id.startswith("a-"):
        from myc.cli.commands.anchors import anchor_show

        return anchor_show.run(context, Namespace(anchor=options.id))
    if options.id.startswith("sess-"):
        from myc.memory.sessions import episodes

        episode = episodes.find(context.checkout.workspace, options.id)
        text = episodes.read(episode)
        heading = f"{episode.id}  {episode.agent} session {episode.session}, saved {episode.time} ({episode.reason})"
        # Agents are told of this command, and a whole transcript would fill their context again.
        end = text.encode()[-DEFAULT_BUDGET:].decode(errors="ignore")
        cut = f"{len(text) - len(end):,} earlier characters left out. Add --json for all, or search {episode.path}."
        return Answer({**episode._asdict(), "text": text}, [heading, end.rstrip("\n")], cut * (end != text))
    from myc.cli.task_views import whole_task
    from myc.memory.tasks import graph

    if graph.is_task(context.checkout, options.id):
        return whole_task(graph.details(context.checkout, options.id))
    return _whole(context, library.show(context.checkout, options.id))


@command(
    id_of("a note or a task"),
    Argument("--text", metavar="TEXT", help="the new text, or - for stdin"),
    _KIND,
    PRIORITY,
    Argument("--tag", action="append", dest="tags", metavar="TAG", help="replaces the tags; may be repeated, or empty"),
    Argument("--title", metavar="TITLE", help="for a task"),
    Argument("--status", choices=("open", "closed"), help="for a task"),
    Argument("--parent", metavar="ID", help="for a task; empty for none"),
    Argument("--comment", metavar="TEXT", help="add one to a task"),
    example='myc update n-3f9a --text "Round once, at the end"',
)
def update(context: Context, options: Namespace) -> Answer:
    """Change a note or a task. The earlier text is kept."""
    from myc.cli.task_views import whole_task
    from myc.memory.tasks import graph

    of_task = {name: getattr(options, name) for name in ("title", "status", "parent", "comment")}
    if graph.is_task(context.checkout, options.id):
        if (
            options.kind
            or options.tags
            or all(value is None for value in (options.text, options.priority, *of_task.values()))
        ):
            raise InputError("usage", "For a task, give --title, --text, --priority, --status, --parent or --comment.")
        description = None if options.text is None else given_text(options.text)
        task = graph.update(context.checkout, options.id, description=description, priority=options.priority, **of_task)
        return whole_task(graph.details(context.checkout, task.id))
    if any(value is not None for value in of_task.values()):
        library.show(context.checkout, options.id)
        raise InputError("usage", "--title, --status, --parent and --comment are for tasks, and this is a note.")
    labels = {"kind": options.kind, "priority": options.priority, "tags": options.tags}
    if options.text is None and all(value is None for value in labels.values()):
        raise InputError("usage", "Say what to change: --text, --kind, --priority or --tag.")
    text = None if options.text is None else given_text(options.text)
    return _whole(context, library.update(context.checkout, options.id, text, **labels))


@command(id_of("a note"), example="myc retract n-3f9a")
def retract(context: Context, options: Namespace) -> Answer:
    """Withdraw a note from every search. `myc show` still reads it."""
    return _whole(context, library.retract(context.checkout, options.id))


@command(
    id_of("a note", "note"),
    id_of("another", "other"),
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
    rows = (f"{'Removed: ' * options.remove}{views.link_text(made)}" for made in found)
    return Answer({"links": [made._asdict() for made in found]}, rows)


def _whole(context: Context, note: Note) -> Answer:
    from myc.memory.links import links_of

    links = links_of(context.checkout, [note.id])
    earlier = library.earlier_texts(context.checkout, note)
    heading = " ".join(
        filter(
            None,
            (note.id, tag(note.status), *marks(note), *(f"#{name}" for name in note.tags), f"written {note.created}"),
        )
    )
    rows = [
        heading,
        note.text,
        *map(views.anchor_text, note.anchors),
        *map(views.link_text, links),
        *(f"earlier: {text}" for text in reversed(earlier)),
    ]
    return Answer(
        {**views.note_data(note), "links": [link._asdict() for link in links], "earlier_texts": earlier}, rows
    )
