"""Commands that move notes, facts and tasks in and out of this machine."""

from __future__ import annotations

from argparse import Namespace

from myc.cli.command import Answer, Argument, Context, command
from myc.cli.commands.options import DRY_RUN, NOT_SECRET, id_of
from myc.memory.service import sharing
from myc.workspace.text import counted

_MOST_NAMED = 8


@command(
    Argument("--collapse-log", action="store_true", help="have GitHub and GitLab fold the log's JSON in diffs"),
    example="myc sync",
)
def sync(context: Context, options: Namespace) -> Answer:
    """Write new notes, tasks and facts into .myc/, for you to commit.

    An account of the changes goes into .myc/changes/, for reviewers to read in the diff.
    What you pull is taken in by any command. Nothing private is written, and git is never changed.
    """
    synced = sharing.sync(context.request, collapse_log=options.collapse_log)
    published = f"{counted(synced.exported, 'operation')} and {counted(synced.facts, 'fact')}"
    advice = " Commit .myc/ to share them." if synced.exported or synced.facts else ""
    rows = [f"Took in {counted(synced.imported, 'operation')}. Published {published}.{advice}"]
    rows += [f"Reviewers can read {path}" for path in synced.accounts]
    if options.collapse_log:
        rows.append("The log is marked as generated. Commit .myc/.gitattributes.")
    elif synced.is_log_collapsed is False:
        rows.append("`myc sync --collapse-log`, run once for the team, has GitHub and GitLab fold the JSON in diffs.")
    return Answer({name: getattr(synced, name) for name in ("imported", "exported", "facts", "accounts")}, rows)


@command(id_of("a note or a task", "note", "task"), example="myc purge n-3f9a")
def purge(context: Context, options: Namespace) -> Answer:
    """Erase a mistake for good, if it has not been synced yet.

    Of a note or task that has been synced, it erases the edits, comments and captured code that stayed private.
    """
    from myc.memory.service.purging import purge

    erased, kept, operations = purge(context.request, options.id)
    rows = [f"Erased {', '.join(erased)}."] if erased else []
    if kept:
        rows.append(
            f"Erased {counted(operations, 'private operation')} of {kept}. It has been synced, so the rest stays."
        )
    return Answer({"purged": erased, "kept": kept, "operations": operations}, rows)


@command(
    Argument("file", metavar="FILE", help="from `bd export --all`, or - for stdin"),
    DRY_RUN,
    NOT_SECRET,
    example="myc import-beads .beads/issues.jsonl",
)
def import_beads(context: Context, options: Namespace) -> Answer:
    """Import a beads export as tasks and notes.

    Running it again brings in what changed there, and keeps what was edited here.
    """
    from myc.cli.reading import read_input

    text = read_input(None if options.file == "-" else context.path(options.file))
    counts = sharing.import_beads(
        context.request, text, dry_run=options.dry_run, not_secret=options.not_secret
    )._asdict()
    remarks = counts.pop("remarks")
    for remark, names in remarks.items():
        more = f" and {len(names) - _MOST_NAMED:,} more, which --json lists" if len(names) > _MOST_NAMED else ""
        context.warn(f"{remark}: {', '.join(names[:_MOST_NAMED])}{more}.")
    summary = ", ".join(f"{count:,} {name}" for name, count in counts.items())
    return Answer(
        {**counts, "remarks": remarks}, [f"{summary}{' (dry run: nothing was stored)' if options.dry_run else ''}."]
    )
